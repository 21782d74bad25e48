local anim = require "anim"
local command = require "spec.support.command"
local gltf = require "spec.support.bodies.gltf"

describe("anim bake #once", function()
  local place
  before_each(function()
    place = command.place()
    local file = gltf.arm()
    place:write("arm.gltf", file:text("keys.glb"))
    place:write("keys.glb", file.binary)
  end)
  after_each(function()
    place:remove()
  end)

  it("writes a clip to its very end, and a dance for as long as is asked", function()
    place:ok("anim bake arm.gltf --clip Move -o out.glb")
    local model = anim.parse_model(place:read("out.glb"))
    assert.same({ "Move 2", 2 }, { model.clips[2].name, model.clips[2].duration })
    assert.near(9, (model.clips[2]:apply(model.skeleton:pose(), 2):position("body")), 1e-5)
    place:write("figure.bvh", anim.bake(anim.character(anim.humanoid()), { duration = 0, format = "bvh" }))
    place:ok("anim bake figure.bvh --dance groove --duration 0.5 --fps 10 -o out.bvh")
    assert.matches("Frames: 6\nFrame Time: 0.1\n", place:read("out.bvh"), 1, true)
  end)

  it("refuses another format, nothing to bake, and to write over a side file", function()
    command.fails(2, { ".glb, .vrm or .bvh" }, place:shell("anim bake arm.gltf --clip Move -o out.fbx"))
    command.fails(2, { "--dance" }, place:shell("anim bake arm.gltf -o out.glb"))
    command.fails(1, { "input" }, place:shell("anim bake arm.gltf --clip Move -o keys.glb"))
  end)
end)
