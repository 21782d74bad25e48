local anim = require "anim"
local gltf = require "spec.support.bodies.gltf"
local support = require "spec.support"

local near, list, H = support.near, gltf.list, math.sqrt(0.5)

local function posed(model, mesh, pose)
  return list(mesh:skin(pose or model.skeleton:pose(), anim.buffer(3 * mesh.vertex_count)))
end

describe("a glTF mesh with no normals", function()
  it("has each face's own, on copies of the vertices that faces share", function()
    local file = gltf.new()
    local points = file:accessor("VEC3", { 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1 })
    local indices = file:accessor("SCALAR", { 0, 1, 2, 0, 2, 3 }, gltf.UINT8)
    local mesh = file:mesh({ attributes = { POSITION = points }, indices = indices }):parse().meshes[1]
    assert.same({ 1, 2, 3, 5, 6, 4 }, mesh.indices)
    assert.same({ 0, 0, 1, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0, 0, 1, 0, 0 }, list(mesh.normals))
    assert.equal(4, gltf.card({ name = "flat" }):parse().meshes[1].vertex_count)
  end)

  it("keeps every attribute of every corner", function()
    local random, file = support.random(5), gltf.arm()
    local primitive, given, corners = file.json.meshes[1].primitives[1], {}, {}
    local FIELDS =
      { positions = "POSITION", uvs = "TEXCOORD_0", colors = "COLOR_0", weights = "WEIGHTS_0", joints = "JOINTS_0" }
    local widths = { positions = 3, uvs = 2, colors = 4, weights = 4, joints = 4 }
    for _, field in ipairs({ "positions", "uvs", "colors", "weights", "joints" }) do
      given[field] = {}
      for i = 1, 9 * widths[field] do
        given[field][i] = field == "joints" and math.floor(2 * random()) or random()
      end
      local component = field == "joints" and gltf.UINT8 or nil
      primitive.attributes[FIELDS[field]] = file:accessor("VEC" .. widths[field], given[field], component)
    end
    for i = 1, 60 do
      corners[i] = math.floor(3 * random()) + 3 * (i % 3)
    end
    primitive.indices = file:accessor("SCALAR", corners, gltf.UINT8)
    local mesh = file:parse().meshes[1]
    for i, corner in ipairs(corners) do
      local vertex, first = mesh.indices[i] - 1, mesh.indices[i - (i - 1) % 3] - 1
      for field, width in pairs(widths) do
        for k = 1, width do
          assert.near(given[field][corner * width + k], mesh[field][vertex * width + k], 1e-6)
        end
      end
      local height = 0
      for k = 1, 3 do
        height = height
          + mesh.normals[3 * vertex + k] * (mesh.positions[3 * vertex + k] - mesh.positions[3 * first + k])
        assert.near(mesh.normals[3 * first + k], mesh.normals[3 * vertex + k], 1e-4)
      end
      assert.near(0, height, 1e-4)
    end
  end)
end)

describe("a glTF material", function()
  it("gives its samplers, and its emission times its strength", function()
    local boost = { KHR_materials_emissive_strength = { emissiveStrength = 4 } }
    local material = { emissiveFactor = { 0, 0.5, 1 }, emissiveTexture = { index = 0 }, extensions = boost }
    local mesh = gltf.card(material):texture("a", { wrapS = 33648, wrapT = 33071, magFilter = 9728 }):parse().meshes[1]
    local texture = mesh.emissive_texture
    assert.same({ 0, 2, 4 }, mesh.emissive)
    assert.same(
      { "a", "mirror", "clamp", "nearest" },
      { texture:bytes(), texture.wrap_u, texture.wrap_v, texture.filter }
    )
    assert.same({ 0, 1, 1, 1, 1, 0, 0, 0 }, list(mesh.emissive_uvs))
  end)

  it("takes a WebP where there is no other image", function()
    local file =
      gltf.card({ pbrMetallicRoughness = { baseColorTexture = { index = 0 } } }):texture("png"):texture("webp")
    file.json.textures[1].extensions = { EXT_texture_webp = { source = 1 } }
    assert.equal("png", file:parse().meshes[1].texture:bytes())
    file.json.textures[1].source = nil
    assert.equal("webp", file:parse().meshes[1].texture:bytes())
  end)
end)

describe("KHR_animation_pointer", function()
  local function pointing(pointer)
    local file = gltf.new()
    file:clip("Slide", "pointer", { 0, 1 }, file:accessor("VEC3", { 0, 0, 0, 5, 0, 0 }))
    local target = { path = "pointer", extensions = { KHR_animation_pointer = { pointer = pointer } } }
    file.json.animations[1].channels[1].target = target
    return file
  end

  it("moves a node", function()
    local model = pointing("/nodes/0/translation"):parse()
    assert.equal(2.5, (model.clips.Slide:apply(model.skeleton:pose(), 0.5):position(1)))
    assert.same({}, model.unsupported)
  end)

  it("is named, and counts toward the duration, if it points elsewhere", function()
    local model = pointing("/materials/0/emissiveFactor"):parse()
    assert.same({ "Channels that animate materials are not played." }, model.unsupported)
    assert.equal(1, model.clips.Slide.duration)
  end)

  it("must point at a node that is there", function()
    support.raises(function()
      anim.parse_model(pointing("/nodes/1/scale"):glb())
    end, "animations[0].channels[0].target", "out of range")
  end)
end)

describe("EXT_mesh_gpu_instancing", function()
  it("gives a mesh for each instance, which is scaled, turned, moved and then follows its node", function()
    local file = gltf.card({ name = "leaf" })
    local attributes = {
      TRANSLATION = file:accessor("VEC3", { 0, 0, 0, 5, 0, 0 }),
      ROTATION = file:accessor("VEC4", { 0, 0, 0, 1, 0, 0, H, H }),
      SCALE = file:accessor("VEC3", { 1, 1, 1, 2, 1, 1 }),
    }
    file.json.nodes[1].translation = { 0, 0, 7 }
    file.json.nodes[1].extensions = { EXT_mesh_gpu_instancing = { attributes = attributes } }
    local model = file:parse()
    assert.equal(2, #model.meshes)
    near({ -1, -1, 7, 1, -1, 7, 1, 1, 7, -1, 1, 7 }, posed(model, model.meshes[1]), 1e-6)
    near({ 6, -2, 7, 6, 2, 7, 4, 2, 7, 4, -2, 7 }, posed(model, model.meshes[2]), 1e-5)
    file.json.accessors[attributes.SCALE + 1].count = 1
    support.raises(function()
      anim.parse_model(file:glb())
    end, "nodes[0].extensions.EXT_mesh_gpu_instancing", "SCALE has 1 instances")
    attributes.TRANSLATION = file:add({ type = "VEC3", componentType = gltf.FLOAT, count = 1e5 })
    support.raises(function()
      anim.parse_model(file:glb())
    end, "larger than a file of this size")
  end)
end)

describe("a VRM 0.x", function()
  it("is the same model half a turn about Y, at rest and in its clips", function()
    local file = gltf.arm()
    file.json.nodes[3].translation, file.json.nodes[3].rotation = { 1, 2, 3 }, { 0.1, 0.2, 0.3, 0.9 }
    file:clip("Turn", "rotation", { 0, 1 }, file:accessor("VEC4", { H, 0, 0, H, 0.5, -0.5, 0.5, 0.5 }))
    for _, animation in ipairs(file.json.animations) do
      animation.channels[1].target.node = 2
    end
    file.json.extensions = { VRMC_vrm = { specVersion = "1.0" } }
    local new = file:parse()
    file.json.extensions = { VRM = { specVersion = "0.0" } }
    local old = file:parse()
    for clip = 0, 2 do
      local function at(model)
        local pose = model.skeleton:pose()
        return posed(model, model.meshes[1], clip > 0 and model.clips[clip]:apply(pose, 0.4) or pose)
      end
      local expected = at(new)
      for i = 1, #expected, 3 do
        expected[i], expected[i + 2] = -expected[i], -expected[i + 2]
      end
      near(expected, at(old), 1e-5)
    end
  end)
end)

describe("model.unsupported", function()
  it("is empty when all plays", function()
    assert.same({}, gltf.arm():parse().unsupported)
    local bvh = "HIERARCHY ROOT a { OFFSET 0 0 0 CHANNELS 1 Xposition } MOTION Frames: 1 Frame Time: 0.1\n0"
    assert.same({}, anim.parse_model(bvh).unsupported)
  end)

  it("names shear, and no other matrix", function()
    local matrix = { 0, 2, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 4, 5, 6, 1 }
    assert.same({}, gltf.new({ { matrix = matrix } }):parse().unsupported)
    matrix[1] = 1
    assert.same({ "The shear in a node's matrix is dropped." }, gltf.new({ { matrix = matrix } }):parse().unsupported)
  end)

  it("names each kind once, and no required extension for looks refuses the clips", function()
    local file = gltf.arm()
    local json, primitives = file.json, file.json.meshes[1].primitives
    json.extensionsRequired = { "KHR_lights_punctual", "EXT_texture_webp", "KHR_texture_basisu", "KHR_materials_sheen" }
    json.extensionsUsed = { "KHR_materials_sheen", "ACME_fur\27", "KHR_draco_mesh_compression" }
    json.extensions, json.cameras =
      { KHR_lights_punctual = { lights = { { type = "point" } } } }, { { type = "perspective" } }
    json.textures[1] = { extensions = { KHR_texture_basisu = { source = 0 } } }
    primitives[1].targets = { { POSITION = 0 } }
    primitives[2], primitives[3] =
      { attributes = { POSITION = 0 }, mode = 0 }, { attributes = { POSITION = 0 }, mode = 1 }
    local model = file:parse()
    assert.equal(2, model.clips.Move.duration)
    assert.same({
      "Points and lines are not drawn.",
      "Textures with no PNG, JPEG or WebP image, such as KTX2, are not shown.",
      "Lights are not used.",
      "The extension KHR_materials_sheen is ignored.",
      "The extension ACME_fur? is ignored.",
      "Cameras with no perspective are not used.",
    }, model.unsupported)
  end)
end)
