local anim = require "anim"
local dkjson = require "dkjson"
local figures = require "spec.support.bodies.character"
local gltf = require "spec.support.bodies.gltf"
local rig = require "spec.support.bodies.rig"
local split_glb = require "anim.formats.gltf.glb"
local support = require "spec.support"
local vrm = require "spec.support.bodies.vrm"

local function document_of(bytes)
  return (dkjson.decode((split_glb(bytes, "spec"))))
end

-- Bakes a second of a new character, and checks each frame against another.
local function round_trip(new, format, compare)
  local bytes, hero = anim.bake(new(), { duration = 1, fps = 10, format = format }), new()
  local model = anim.parse_model(bytes)
  assert.near(1, model.clips[#model.clips].duration, 1e-6)
  for i = 0, 10 do
    local want, got = hero:update(i > 0 and 0.1 or 0), model.clips[#model.clips]:apply(model.skeleton:pose(), i / 10)
    for joint = 1, model.skeleton:count() do
      local same = format == "bvh" and model.skeleton:name(joint) or joint
      support.near(rig.place(want, same), rig.place(got, joint), 1e-4)
    end
    if compare then
      compare(want, got)
    end
  end
  return bytes, model
end

-- Turns a joint about all its axes, and moves it.
local function tumbling(model, joint)
  return function()
    local time = 0
    return anim.character(model):layer(function(pose, dt)
      time = time + dt
      pose:set_rotation(joint, math.sin(5 * time), math.cos(3 * time), time, math.cos(7 * time))
      pose:set_position(joint, time, 1, 0)
    end, { fade = 0 })
  end
end

describe("anim.bake", function()
  it("adds a last clip to a GLB, and keeps the rest of the file", function()
    local file = gltf.arm()
    file.json.nodes[3].matrix = { 2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 1, 2, 3, 1 }
    file.json.extras = { n = 3, list = {}, object = setmetatable({}, { __jsontype = "object" }), none = dkjson.null }
    local new = tumbling(file:parse(), 3)
    local bytes, model = round_trip(new, "glb")
    local document, text = document_of(bytes), split_glb(bytes, "spec")
    assert.same({ "Move", "Baked" }, { model.clips[1].name, model.clips[2].name })
    assert.same(file.json.materials, document.materials)
    assert.same({ nil, { 2, 2, 2 } }, { document.nodes[3].matrix, document.nodes[3].scale })
    assert.matches('"extras":{"list":[],"n":3,"none":null,"object":{}}', text, 1, true)
    assert.equal(bytes, anim.bake(new(), { duration = 1, fps = 10 }))
    assert.equal("Baked 2", anim.parse_model(anim.bake(anim.character(model), { duration = 0 })).clips[3].name)
  end)

  it("moves side files inside", function()
    local file = gltf.arm()
    file.json.images[1] = { uri = "a%20b.png" }
    local model =
      anim.parse_model(file:text("k.bin"), { files = { ["k.bin"] = file.binary, ["a b.png"] = "\137PNG!" } })
    local bytes = round_trip(tumbling(model, 2), "glb")
    assert.equal("image/png", document_of(bytes).images[1].mimeType)
    assert.matches("\137PNG!", bytes, 1, true)
  end)

  it("keeps a VRM's facing, and writes its expressions as weights", function()
    for version = 0, 1 do
      local model = vrm.file(version):parse()
      local top, most = model.skeleton:count(), 0
      while model.skeleton:parent(top) do
        top = model.skeleton:parent(top)
      end
      local function new()
        return tumbling(model, top)():express("happy", 1, { fade = 1 })
      end
      round_trip(new, "glb", function(want, got)
        for _, morph in ipairs(model.meshes[1].morphs) do
          assert.near(want:morph(morph), got:morph(morph), 1e-6)
          most = math.max(most, got:morph(morph))
        end
      end)
      assert.is_true(most > 0.1)
    end
  end)

  it("writes BVH for a dance, and for joints with rest rotations, scales and several roots", function()
    round_trip(function()
      return anim.character(figures.model()):play("Stride", { loop = false }):dance(anim.routines.groove)
    end, "bvh")
    local nodes = anim.skeleton({
      { name = "a", rotation = rig.about(1, 1), scale = { 2, 2, 2 } },
      { name = "b", parent = "a", position = { 0, 1, 0 }, rotation = rig.about(3, 2) },
      { name = "c", parent = "b", position = { 1, 1, 0 } },
      { name = "loose", position = { 3, 0, 0 } },
    })
    round_trip(tumbling(nodes, "a"), "bvh")
    round_trip(tumbling(nodes, "b"), "bvh")
  end)

  it("names what it cannot do, and leaves the character alone", function()
    local hero = anim.character(figures.model()):play("Walk")
    for cause, options in pairs({
      ["bake it as BVH"] = { duration = 1 },
      ["duration: .* past the limit"] = { duration = 1e9, format = "bvh" },
      ["format: "] = { duration = 1, format = "fbx" },
    }) do
      assert.error_matches(function()
        anim.bake(hero, options)
      end, "anim.bake: .*" .. cause)
    end
    assert.equal(0, (select(2, hero:playing())))
  end)
end)
