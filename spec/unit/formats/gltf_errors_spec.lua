local anim = require "anim"
local dkjson = require "dkjson"
local files = require "spec.support.files"
local gltf = require "spec.support.bodies.gltf"
local support = require "spec.support"

local function refuses(bytes, ...)
  support.raises(function()
    anim.parse_model(bytes)
  end, "anim.parse_model: ", ...)
end

describe("a wrong model", function()
  -- Each sets one value of a good file: its path, the value, and what the error must say.
  for _, case in ipairs({
    { "asset version", "1.0", 'asset: the file is glTF "1.0"' },
    { "asset minVersion", "2.1", 'asset: the file is glTF "2.1"' },
    { "extensionsRequired", { "KHR_draco_mesh_compression" }, "KHR_draco_mesh_compression is not supported" },
    { "nodes 2 children", { 2 }, "its own ancestor, in a cycle" },
    { "nodes 1 children", { 0 }, "nodes[0]: it is its own ancestor" },
    { "nodes 1 children", { 1 }, "nodes[1] has two parents" },
    { "nodes 1 children", { 3 }, "nodes[0].children[0]: the index 3 is out of range: the file has 3 nodes" },
    { "nodes 1 mesh", -1, "nodes[0].mesh: the index -1 is out of range" },
    { "nodes 1 translation", { 1, 2 }, "nodes[0].translation: expected 3 numbers, got 2" },
    { "nodes 1 scale", { 1, 1e300, 1 }, "nodes[0].scale[1]: expected a number that fits a float" },
    { "nodes 1 name", 7, "nodes[0].name: expected a string, got 7" },
    { "buffers 1 byteLength", 1e9, "buffers[0]: the data is cut short" },
    { "bufferViews 1 byteLength", 2e9, "bufferViews[0]: it ends at byte 2000000000" },
    { "bufferViews 1 byteStride", 4, "accessors[0]: a byteStride of 4 is less" },
    { "accessors 1 count", 2e9, "accessors[0]: a count of 2000000000 needs" },
    { "accessors 1 count", 1e18, "accessors[0].count: expected a whole number" },
    { "accessors 1 byteOffset", 40, "accessors[0]: a byteOffset of 40 is past the end" },
    { "accessors 1", { type = "VEC3", componentType = 5126, count = 5e7 }, "larger than a file of this size" },
    { "accessors 1 type", "VEC2", "attributes.POSITION: expected an accessor of VEC3" },
    { "accessors 2 count", 2, "attributes.TEXCOORD_0: it has 2 elements, but POSITION has 3" },
    { "accessors 5 componentType", 5122, "indices: expected unsigned integers" },
    { "accessors 5 bufferView", 3, "indices: element 1: the index 16256 is out of range" },
    { "accessors 6 count", 1, "skins[0]: it has 2 joints, but only 1 inverseBindMatrices" },
    { "accessors 7 count", 1, "animations[0].samplers[0]: 2 keys need 2 values" },
    { "skins 1 joints", { 1 }, "a vertex's joint 1 is out of range: skins[0] has 1 joints" },
    { "meshes 1 primitives 1 attributes WEIGHTS_0", nil, "must come in pairs" },
    { "animations 1 channels 1 sampler", 1, "animations[0].channels[0].sampler: the index 1 is out of range" },
    { "animations 1 samplers 1 interpolation", "SMOOTH", "expected one of STEP, LINEAR, CUBICSPLINE" },
    { "animations 1 channels 1 target path", "Scale", "target.path: expected translation, rotation, scale or weights" },
    {
      "extensionsRequired",
      { "EXT_meshopt_compression" },
      "run: npx @gltf-transform/cli copy model.glb model-plain.glb",
    },
    { "extensionsRequired", { "ACME_geometry" }, "ACME_geometry is not supported: export the model without it" },
  }) do
    it("is refused for its " .. case[1] .. ": " .. case[3], function()
      local file = gltf.arm()
      local parent, key = file, "json"
      for part in case[1]:gmatch("%S+") do
        parent, key = parent[key], tonumber(part) or part
      end
      parent[key] = case[2]
      refuses(file:glb(), support.unpack(case, 3, 4))
    end)
  end

  it("is refused for NaN in its data", function()
    local file = gltf.arm()
    file.binary = "\0\0\192\127" .. file.binary:sub(5)
    refuses(file:glb(), "accessors[0]: element 0: expected a finite number")
  end)

  it("cannot reach outside its folder", function()
    local file = gltf.arm()
    for _, uri in ipairs({ "../a.bin", "a/../../a.bin", "%2e%2E%2fa.bin", "..\\a.bin", "/a.bin", "C:\\a.bin" }) do
      refuses(file:text(uri), "buffers[0].uri", "outside the model's folder")
    end
    for _, uri in ipairs({ "https://example.invalid/a.bin", "file:///a.bin", "//example.invalid/a.bin" }) do
      refuses(file:text(uri), "buffers[0].uri", "is a URL")
    end
    refuses(file:text("a%00.bin"), "not a file's name")
    refuses(file:text("a.bin"), '"a.bin" is not among the option `files`')
    refuses(file:text("data:;base64,AA*A"), "character 3 of the data is not base64")
  end)

  it("is refused when it is cut at any byte #once", function()
    local small = gltf.new()
    small:clip("a", "scale", { 0 }, small:accessor("VEC3", { 1, 1, 1 }))
    for _, bytes in ipairs({ small:glb(), small:text() }) do
      for size = 1, #bytes - 1 do
        local ok, problem = pcall(anim.parse_model, bytes:sub(1, size))
        assert(not ok and problem:find("anim.parse_model: .*cut short"), problem)
      end
    end
  end)

  it("loads or names the cause, whatever type stands anywhere #once", function()
    local file, tried = gltf.arm(), 0
    local function vary(parent)
      for key, value in pairs(parent) do
        for _, wrong in ipairs({ "x", -1, 0.5, 1e10, true, {}, { { 1 } }, { a = 1 }, dkjson.null }) do
          parent[key], tried = wrong, tried + 1
          local ok, problem = pcall(anim.parse_model, file:glb())
          assert(ok or problem:find("^[^:]*_spec.lua:%d+: anim.parse_model: "), problem)
        end
        parent[key] = value
        if type(value) == "table" then
          vary(value)
        end
      end
    end
    vary(file.json)
    assert.is_true(tried > 1000)
  end)

  it("is told apart from other files", function()
    refuses("", "empty")
    refuses(
      "Kaydara FBX Binary  \0\26\0",
      "FBX",
      "export the model as glTF",
      "assimp export model.fbx model.glb -fglb2"
    )
    refuses("; FBX 7.4.0 project file\n", "export the model as glTF")
    refuses("version https://git-lfs.github.com/spec/v1\n", "Git LFS")
    refuses("\137PNG\r\n", "not glTF or BVH")
    refuses("\255\254{\0}\0", "asset: it is missing")
    refuses("{}", "asset: it is missing")
    refuses(gltf.arm():text() .. " {}", "more after its end")
    refuses('{"asset":{"version":"2.0"}}', "nodes: the file has none")
  end)

  it("may nest 256 levels, and no more", function()
    local function nested(depth)
      local extras = ("["):rep(depth - 1) .. '"[\\"["' .. ("]"):rep(depth - 1)
      return '{"asset":{"version":"2.0"},"nodes":[{}],"extras":' .. extras .. "}"
    end
    assert.equal(1, anim.parse_model(nested(256)).skeleton:count())
    refuses(nested(257), "limit of 256 levels")
  end)

  it("is named in the error, as is a missing side file", function()
    files.in_folder(function(folder)
      files.write(folder .. "/hero.gltf", gltf.arm():text("gone.bin"))
      support.raises(function()
        anim.load_model(folder .. "/hero.gltf")
      end, "anim.load_model: ", "hero.gltf: buffers[0].uri: ", "gone.bin: cannot read it")
    end)
  end)

  it("comes after wrong arguments", function()
    refuses(nil, "bytes: expected a string")
    local cases = { ['mean "roles"'] = { role = {} }, ["files: "] = { files = 1 }, ["roles: "] = { roles = 1 } }
    for cause, options in pairs(cases) do
      support.raises(function()
        anim.parse_model("{}", options)
      end, cause)
    end
  end)

  it("says when dkjson is missing", function()
    local bytes, path = gltf.arm():glb(), package.path
    anim.parse_model(bytes)
    package.loaded.dkjson, package.path = nil, ""
    finally(function()
      package.loaded.dkjson, package.path = dkjson, path
    end)
    refuses(bytes, "needs dkjson")
  end)
end)
