local anim = require "anim"
local files = require "spec.support.files"
local read_gif = require "spec.support.gif"

local function run(example, ...)
  local env = setmetatable({ arg = { ... }, print = function() end }, { __index = _G })
  local chunk = assert(loadfile("examples/" .. example, "t", env))
  local setfenv = rawget(_G, "setfenv")
  return (setfenv and setfenv(chunk, env) or chunk)()
end

describe("the examples #once", function()
  it("write a demo that loops every 8 seconds, moves in every frame, and is small", function()
    files.in_folder(function(folder)
      run("demo.lua", folder .. "/demo.gif")
      local bytes = files.read(folder .. "/demo.gif")
      local gif = read_gif(bytes)
      assert.same({ 800, true }, { gif.ticks, gif.loops })
      assert.is_true(#bytes < 1.8e6)
      for _, frame in ipairs(gif) do
        assert.is_true(frame.box[3] > 100)
      end
    end)
  end)

  it("write a cutscene that plays to its end", function()
    files.in_folder(function(folder)
      run("cutscene.lua", folder .. "/cutscene.gif", folder .. "/still.png")
      -- The opening, two lines with the waking between them, and the dance.
      local seconds = 4.1 + (1.3 + 35 / 28) + 0.6 + (1.3 + 36 / 28) + 6.4
      assert.equal(math.ceil(seconds * 20) * 5, read_gif(files.read(folder .. "/cutscene.gif")).ticks)
      assert.same({ 480, 270 }, { anim.load_image(folder .. "/still.png"):size() })
    end)
  end)

  it("write a chart of the easings", function()
    files.in_folder(function(folder)
      run("easings.lua", folder .. "/easings.png")
      assert.same({ 828, 292 }, { anim.load_image(folder .. "/easings.png"):size() })
    end)
  end)

  it("write a sheet of a routine", function()
    files.in_folder(function(folder, list)
      run("routines.lua", folder, "robot")
      assert.same({ "robot.png", "routines.gif" }, list())
      assert.same({ 1280, 490 }, { anim.load_image(folder .. "/robot.png"):size() })
      assert.equal(600, read_gif(files.read(folder .. "/routines.gif")).ticks)
    end)
  end)
end)
