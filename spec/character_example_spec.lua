local anim = require "anim"
local files = require "spec.support.files"
local read_gif = require "spec.support.gif"
local rig = require "spec.support.rig"

describe("the character example #once", function()
  it("has a walk whose feet keep their place while they are flat on the floor", function()
    local model = anim.parse_model((require "examples.character.walker"))
    local walk, pose = model.clips[1], model.skeleton:pose()
    local early = rig.place(walk:apply(pose, 0.15 * walk.duration), "foot_l")
    local late = rig.place(walk:apply(pose, 0.35 * walk.duration), "foot_l")
    assert.near(0, rig.distance(early, late), 0.005)
    assert.near(0.08, late[2], 0.005)
  end)

  it("writes a film of eight cycles, and a still", function()
    files.in_folder(function(folder)
      local env = setmetatable({ arg = { folder .. "/film.gif", folder .. "/still.png" } }, { __index = _G })
      local chunk, setfenv = assert(loadfile("examples/character.lua", "t", env)), rawget(_G, "setfenv")
      local run = setfenv and setfenv(chunk, env) or chunk
      run()
      assert.equal(880, read_gif(files.read(folder .. "/film.gif")).ticks)
      assert.same({ 320, 300 }, { anim.load_image(folder .. "/still.png"):size() })
    end)
  end)
end)
