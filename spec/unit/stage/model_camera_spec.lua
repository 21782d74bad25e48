local anim = require "anim"
local gltf = require "spec.support.bodies.gltf"
local render = require "anim.render"
local rig = require "spec.support.bodies.rig"
local support = require "spec.support"

-- "Side" looks along -X from x = 4, and its clip takes it to x = 8.
local function set()
  local file = gltf.card({ doubleSided = true })
  local json = file.json
  json.cameras = { { type = "perspective", perspective = { yfov = 0.5, znear = 0.25, zfar = 50 } } }
  json.nodes[2] = { name = "Front", camera = 0, translation = { 0, 0, 9 } }
  json.nodes[3] = { name = "Side", camera = 0, translation = { 4, 0, 0 }, rotation = rig.about(2, math.pi / 2) }
  file:clip("Dolly", "translation", { 0, 2 }, file:accessor("VEC3", { 4, 0, 0, 8, 0, 0 }))
  json.animations[1].channels[1].target.node = 2
  return (file:parse())
end

describe("a glTF's camera #renderer", function()
  it("is a stage's camera as it stands", function()
    local model = set()
    support.near({ 3, 0, 0 }, model.cameras.Side.target, 1e-6)
    assert.same({}, model.unsupported)
    local picture =
      render.picture(anim.stage({ size = { 50, 50 }, camera = model.cameras[1], actors = { { model = model } } }))
    -- The card's edge is 25 / (9 tan 0.25) = 10.9 pixels from the middle.
    assert.same({ 1, 0 }, { select(4, picture:get(34, 25)), (select(4, picture:get(37, 25))) })
  end)

  it("moves with its clip and its actor, and cuts by name", function()
    local actors = { { name = "set", model = set(), clip = "Dolly", y = 1, scale = 2 } }
    local stage = anim.stage({ size = { 8, 8 }, camera = { actor = "set", name = "Side" }, actors = actors })
    stage:update(1)
    render.picture(stage)
    support.near({ 12, 1, 0 }, stage.camera.position, 1e-5)
    support.near({ 10, 1, 0 }, stage.camera.target, 1e-5)
    assert.same({ 0.5, 0.5, 100 }, { stage.camera.fov, stage.camera.near, stage.camera.far })
    stage.camera.name = "Front"
    render.picture(stage)
    support.near({ 0, 1, 18 }, stage.camera.position, 1e-5)
    stage.camera.name = "Frnt"
    assert.error_matches(function()
      render.picture(stage)
    end, 'the model has no camera "Frnt" %(did you mean "Front"')
  end)
end)
