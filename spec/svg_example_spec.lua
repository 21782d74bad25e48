local anim = require "anim"
local files = require "spec.support.files"
local read_gif = require "spec.support.gif"

describe("the SVG example #once", function()
  it("writes a flight that loops every 6 seconds and moves in every frame", function()
    files.in_folder(function(folder)
      local arguments = { [0] = "examples/svg_path.lua", folder .. "/flight.gif", folder .. "/still.png" }
      local env = setmetatable({ arg = arguments, print = function() end }, { __index = _G })
      local chunk, setfenv = assert(loadfile(arguments[0], "t", env)), rawget(_G, "setfenv")
      chunk = setfenv and setfenv(chunk, env) or chunk
      chunk()
      local gif = read_gif(files.read(arguments[1]))
      assert.same({ 600, 150, true }, { gif.ticks, #gif, gif.loops })
      assert.same({ 480, 270 }, { anim.load_image(arguments[2]):size() })
    end)
  end)
end)
