local anim = require "anim"
local files = require "spec.support.files"
local gltf = require "spec.support.bodies.gltf"
local support = require "spec.support"

local near, list, H = support.near, gltf.list, math.sqrt(0.5)
local TRIANGLE = { 0, 0, 0, 1, 0, 0, 0, 1, 0 }

describe("glTF nodes", function()
  it("are joints at their index plus 1, with children first and names missing or repeated", function()
    local skeleton = gltf
      .new({ { name = "a", translation = { 1, 0, 0 } }, { children = { 0 }, scale = { 2, 2, 2 } }, { name = "a" } })
      :parse().skeleton
    assert.same({ 3, 1, 2 }, { skeleton:count(), skeleton:index("a"), skeleton:parent(1) })
    assert.is_nil(skeleton:name(2))
    assert.equal(2, (skeleton:pose():world(1)))
  end)

  it("have their quaternions made unit length", function()
    near({ 0, 0, H, H }, { gltf.new({ { rotation = { 0, 0, 3, 3 } } }):parse().skeleton:pose():rotation(1) }, 1e-6)
  end)

  it("keep their matrices, with mirrors and scales of 0", function()
    local random, joints, nodes = support.random(4), {}, {}
    for i = 0, 127 do
      local scale, rotation = {}, { random(-1, 1), random(-1, 1), random(-1, 1), i < 64 and random(-1, 1) or 0 }
      for k = 1, 3 do
        scale[k] = ({ 1, 0, -2, 0.01 })[math.floor(i / 4 ^ (k - 1)) % 4 + 1]
      end
      joints[i + 1] = { name = "j" .. i, position = { i, 1, 2 }, rotation = rotation, scale = scale }
    end
    local matrices = list(anim.skeleton(joints):pose():matrices(anim.buffer(16 * 128)))
    for i = 1, 128 do
      nodes[i] = { matrix = { support.unpack(matrices, 16 * i - 15, 16 * i) } }
    end
    near(matrices, list(gltf.new(nodes):parse().skeleton:pose():matrices(anim.buffer(16 * 128))), 1e-5)
  end)
end)

describe("glTF clips", function()
  local function sample(file, part, seconds)
    local model = file:parse()
    local pose = model.skeleton:pose()
    model.clips[1]:apply(pose, seconds)
    return { pose[part](pose, 1) }
  end

  it("hold their first key, and last until their last", function()
    assert.same({ 5, 0, 0 }, sample(gltf.arm(), "position", 0))
    assert.same({ 7, 0, 0 }, sample(gltf.arm(), "position", 1.5))
    assert.equal(2, gltf.arm():parse().clips.Move.duration)
  end)

  it("step", function()
    local file = gltf.new()
    file:clip(nil, "scale", { 0, 1 }, file:accessor("VEC3", { 1, 2, 3, 4, 5, 6 }), "STEP")
    assert.same({ 1, 2, 3 }, sample(file, "scale", 0.99))
  end)

  it("turn the short way, from quantised keys too", function()
    local file = gltf.new()
    local keys = file:accessor("VEC4", { 0, 0, 23170, -23170, 0, 0, 0, 32767 }, gltf.INT16, true)
    local q = sample(file:clip(nil, "rotation", { 0, 1 }, keys), "rotation", 0.5)
    assert.near(1, math.abs(-0.38268 * q[3] + 0.92388 * q[4]), 1e-5)
  end)

  it("follow a cubic spline at unit length", function()
    local file, keys = gltf.new(), {}
    for i = 1, 24 do
      keys[i] = i == 8 and 1 or (i == 19 or i == 20) and H or 0
    end
    file:clip(nil, "rotation", { 0, 1 }, file:accessor("VEC4", keys), "CUBICSPLINE")
    near({ 0, 0, 0.38268, 0.92388 }, sample(file, "rotation", 0.5), 1e-5)
  end)

  it("are listed in order, and a repeated name means the first", function()
    local file = gltf.new()
    local key = file:accessor("VEC3", { 1, 1, 1 })
    file:clip("b", "scale", { 0 }, key):clip("b", "scale", { 3 }, key):clip("1", "weights", { 5 }, key)
    local clips = file:parse().clips
    assert.same({ 3, 0, 3, 5 }, { #clips, clips.b.duration, clips[2].duration, clips[3].duration })
    assert.equal(clips[3], clips["1"])
  end)
end)

describe("glTF accessors", function()
  local function positions(file, accessor)
    return list(file:mesh({ attributes = { POSITION = accessor } }):parse().meshes[1].positions)
  end

  it("read every component type, plain and normalised", function()
    for _, case in ipairs({
      { gltf.INT8, { -128, -127, 127 }, { -1, -1, 1 } },
      { gltf.UINT8, { 0, 51, 255 }, { 0, 0.2, 1 } },
      { gltf.INT16, { -32768, 0, 32767 }, { -1, 0, 1 } },
      { gltf.UINT16, { 0, 13107, 65535 }, { 0, 0.2, 1 } },
    }) do
      local plain, normalised = gltf.new(), gltf.new()
      assert.same(case[2], positions(plain, plain:accessor("VEC3", case[2], case[1])))
      near(case[3], positions(normalised, normalised:accessor("VEC3", case[2], case[1], true)), 1e-7)
    end
  end)

  it("follow a stride and an offset, and need no padding at the end", function()
    local file = gltf.new()
    local view = file:view(gltf.pack({ 9, 9, 1, 2, 3, 9, 4, 5, 6 }, gltf.INT16), 8)
    local accessor = { type = "VEC3", componentType = gltf.INT16, count = 2, bufferView = view, byteOffset = 4 }
    assert.same({ 1, 2, 3, 4, 5, 6 }, positions(file, file:add(accessor)))
  end)

  it("are patched by sparse values, over data or over zeros", function()
    for _, base in ipairs({ TRIANGLE, false }) do
      local file = gltf.new()
      local sparse = {
        count = 1,
        indices = { bufferView = file:view("\9\1"), byteOffset = 1, componentType = gltf.UINT8 },
        values = { bufferView = file:view(gltf.pack({ 7, 8, 9 })) },
      }
      local view = base and file:view(gltf.pack(base)) or nil
      local accessor = { type = "VEC3", componentType = gltf.FLOAT, count = 3, bufferView = view, sparse = sparse }
      assert.same({ 0, 0, 0, 7, 8, 9, 0, base and 1 or 0, 0 }, positions(file, file:add(accessor)))
      sparse.indices.byteOffset = 0
      support.raises(function()
        anim.parse_model(file:glb())
      end, "accessors[0].sparse: the index 9 is out of range")
    end
  end)

  it("pad the columns of small matrices", function()
    local file = gltf.new()
    file:add({ type = "MAT3", componentType = gltf.UINT8, count = 2, bufferView = file:view(("x"):rep(23)) })
    assert.equal(1, file:parse().skeleton:count())
    file.json.bufferViews[1].byteLength = 18
    support.raises(function()
      anim.parse_model(file:glb())
    end, "needs 23 bytes")
  end)
end)

describe("glTF meshes", function()
  it("have their indices, UVs, colour and texture", function()
    local mesh = gltf.arm():parse().meshes[1]
    assert.same({ "body", 1, 3, "skin" }, { mesh.name, mesh.joint, mesh.vertex_count, mesh.material })
    assert.same({ 1, 2, 3 }, mesh.indices)
    assert.same({ 0, 0, 1, 0, 0, 1 }, list(mesh.uvs))
    assert.same({ 0, 0, 1, 0, 0, 1, 0, 0, 1 }, list(mesh.normals))
    assert.same({ 1, 0.5, 0.25, 1 }, mesh.color)
    assert.equal("picture", mesh.texture:bytes())
  end)

  it("turn strips and fans into triangles, and leave out lines", function()
    for mode, indices in pairs({ [5] = { 1, 2, 3, 2, 4, 3 }, [6] = { 2, 3, 1, 3, 4, 1 }, [1] = false }) do
      local file = gltf.new()
      local corners = file:accessor("VEC3", { 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0 })
      local mesh = file:mesh({ attributes = { POSITION = corners, NORMAL = corners }, mode = mode }):parse().meshes[1]
      assert.same(indices, mesh and mesh.indices or false)
    end
  end)

  it("take their default morphs, vertex colours and texture transform", function()
    local file = gltf.arm()
    local json, primitive = file.json, file.json.meshes[1].primitives[1]
    primitive.attributes.COLOR_0 = file:accessor("VEC3", TRIANGLE)
    primitive.targets, json.meshes[1].weights = { { POSITION = file:accessor("VEC3", TRIANGLE) } }, { 0.5 }
    local move = { scale = { 2, 3 }, rotation = math.pi / 2, offset = { 10, 20 } }
    json.materials[1].pbrMetallicRoughness.baseColorTexture.extensions = { KHR_texture_transform = move }
    local mesh = file:parse().meshes[1]
    assert.same({ 0, 0, 0, 1.5, 1, 0, 0, 2.5, 0 }, list(mesh.positions))
    assert.same({ 0, 0, 0, 1, 1, 0, 0, 1, 0, 1, 0, 1 }, list(mesh.colors))
    near({ 10, 20, 10, 18, 13, 20 }, list(mesh.uvs), 1e-5)
    json.nodes[1].weights = { 1 }
    assert.equal(2, file:parse().meshes[1].positions[4])
  end)

  it("are those of the scene", function()
    local file = gltf.arm()
    file.json.scenes[2], file.json.scene = { nodes = { 2 } }, 1
    assert.same({}, file:parse().meshes)
  end)

  it("decode their texture when asked #renderer", function()
    local file = gltf.arm()
    files.in_folder(function(folder)
      file.json.images = { { uri = "a.png" } }
      files.write(folder .. "/m.glb", file:glb())
      local texture = anim.load_model(folder .. "/m.glb").meshes[1].texture
      assert.equal("a.png", texture.file)
      support.raises(function()
        texture:bytes()
      end, "images[0].uri", "a.png: cannot read it")
      anim.image(3, 2):save(folder .. "/a.png")
      assert.same({ 3, 2 }, { texture:image():size() })
    end)
  end)
end)

describe("a model's file", function()
  local function works(model)
    assert.same({ 0, 0, 0, 1, 1, 0, 0, 2, 0 }, list(model.meshes[1].positions))
  end

  it("may embed its data, with any padding, and have a byte order mark", function()
    for extra = 0, 2 do
      local file = gltf.arm()
      file.binary = file.binary .. ("\255"):rep(extra)
      works(anim.parse_model("\239\187\191\r\n" .. file:text() .. "\r\n"))
      works(anim.parse_model(file:text((gltf.data_uri(file.binary):gsub("=", ""):gsub("%+", "%%2B")))))
    end
  end)

  it("may have nulls, and chunks that it does not know", function()
    works(anim.parse_model((gltf.arm():text():gsub("^{", '{"extensions":null,'))))
    local chunks = gltf.arm():glb():sub(13) .. "\4\0\0\0MOREmore"
    works(anim.parse_model("glTF" .. gltf.pack({ 2, 12 + #chunks }, gltf.UINT32) .. chunks))
  end)

  it("finds side files, whatever it is called", function()
    local file = gltf.arm()
    files.in_folder(function(folder)
      files.write(folder .. "/a b+é.bin", file.binary)
      files.write(folder .. "/model.bvh", file:text("./sub/../a%20b+%C3%A9.bin"))
      works(anim.load_model(folder .. "/model.bvh"))
    end)
    works(anim.parse_model(file:text("sub\\a.bin"), { files = { ["sub/a.bin"] = file.binary } }))
    works(anim.parse_model(file:text("a.bin"), {
      files = function(path)
        return path == "a.bin" and file.binary
      end,
    }))
  end)

  it("takes roles from a .rig.json, unless they are given", function()
    for _, name in ipairs({ "hero.rig.json", "hero.glb.rig.json" }) do
      files.in_folder(function(folder)
        local hero = folder .. "/hero.glb"
        files.write(hero, gltf.arm():glb())
        files.write(folder .. "/" .. name, '\239\187\191{ "DEF-hips": "upper", "head": 2, "neck": null }')
        local skeleton = anim.load_model(hero).skeleton
        assert.same({ "upper", "lower" }, { skeleton:role("hips"), skeleton:role("head") })
        assert.equal("body", anim.load_model(hero, { roles = { head = "body" } }).skeleton:role("head"))
        for text, cause in pairs({ ['{"hips": "uper"}'] = 'did you mean "upper"', ['{"hips": '] = "cut short" }) do
          files.write(folder .. "/" .. name, text)
          support.raises(function()
            anim.load_model(hero)
          end, name, cause)
        end
      end)
    end
  end)

  it("takes roles from VRM 0 and 1, under those that are given", function()
    local old = { { bone = "hips", node = 2 }, { bone = "leftLowerArm", node = 1 }, { bone = "neck", node = -1 } }
    local new = { hips = { node = 2 }, leftLowerArm = { node = 1 }, jaw = { node = 0 } }
    for name, bones in pairs({ VRM = old, VRMC_vrm = new }) do
      local file = gltf.arm()
      file.json.extensionsRequired, file.json.extensions = { name }, { [name] = { humanoid = { humanBones = bones } } }
      local skeleton = file:parse().skeleton
      assert.same({ "upper", "lower" }, { skeleton:role("hips"), skeleton:role("forearm_l") })
      skeleton = file:parse({ roles = { ["DEF-head"] = "lower" } }).skeleton
      assert.same({ "upper", "lower" }, { skeleton:role("hips"), skeleton:role("head"), skeleton:role("forearm_l") })
    end
  end)
end)
