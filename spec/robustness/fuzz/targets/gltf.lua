local anim = require "anim"
local files = require "spec.support.files"
local gltf = require "spec.support.bodies.gltf"
local json_format = require "spec.robustness.fuzz.json"
local mutate = require "spec.robustness.fuzz.mutate"
local use = require "spec.robustness.fuzz.use"
local vrm = require "spec.support.bodies.vrm"

-- stylua: ignore
local BINARY = gltf.pack({
  0, 0, 0, 1, 1, 0, 0, 2, 0, -- at byte 0: positions
  1, 0, 0, 0, 0.5, 0.5, 0, 0, 0, 1, 0, 0, -- 36: weights, and rotations
  0, 1, 2, -- 84: times
  1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1, -- 96: matrices
}) .. gltf.pack({ 0, 1, 2, 0, 0, 1, 0, 0, 1, 0, 0, 0, 1, 1, 0, 0 }, gltf.UINT8) -- 224: indices; 228: joints

local function document(members)
  return ([[{"asset":{"version":"2.0"},"buffers":[{"byteLength":240}],
"bufferViews":[{"buffer":0,"byteLength":240},{"buffer":0,"byteOffset":224,"byteStride":4,"byteLength":16}],
"accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"},
{"bufferView":0,"byteOffset":36,"componentType":5126,"count":3,"type":"VEC4"},
{"bufferView":0,"byteOffset":84,"componentType":5126,"count":3,"type":"SCALAR"},%s}]]):format(members)
end

local SKINNED = document([[{"bufferView":0,"byteOffset":96,"componentType":5126,"count":2,"type":"MAT4"},
{"bufferView":0,"byteOffset":224,"componentType":5121,"count":3,"type":"SCALAR"},
{"bufferView":1,"byteOffset":4,"componentType":5121,"count":3,"type":"VEC4"}],
"nodes":[{"skin":0,"mesh":0},{"translation":[0,1,0],"scale":[1,2,1],"name":"lower"},
{"rotation":[0,0,0.6,0.8],"children":[1],"name":"upper"}],"skins":[{"inverseBindMatrices":3,"joints":[2,1]}],
"meshes":[{"primitives":[{"indices":4,"attributes":{"JOINTS_0":5,"WEIGHTS_0":1,"NORMAL":0,"POSITION":0}}]}],
"scene":0,"scenes":[{"nodes":[0,2]}],"animations":[{"samplers":[{"input":2,"output":1}],
"channels":[{"sampler":0,"target":{"node":2,"path":"rotation"}}]}] ]])

local PAINTED = document([[{"bufferView":1,"normalized":true,"componentType":5123,"count":3,"type":"VEC2"},
{"sparse":{"count":2,"indices":{"bufferView":0,"byteOffset":224,"componentType":5121},"values":{"bufferView":0}},
"componentType":5122,"count":3,"type":"VEC3"}],
"nodes":[{"matrix":[0,2,0,0,1,0,0,0,0,0,1,0,4,5,6,1],"weights":[2],"mesh":0}],
"meshes":[{"weights":[0.5],"primitives":[{"mode":5,"material":0,"targets":[{"POSITION":4}],
"attributes":{"TEXCOORD_0":3,"COLOR_0":0,"POSITION":0}}]}],"textures":[{"source":0}],
"images":[{"bufferView":1},{"uri":"data:image/png;base64,QUJD"},{"uri":"a/../b%20c.png"}],
"materials":[{"alphaMode":"MASK","pbrMetallicRoughness":{"baseColorFactor":[1,1,0,1],"baseColorTexture":{"index":0,
"extensions":{"KHR_texture_transform":{"offset":[1,0],"scale":[2,2],"rotation":1}}}}}] ]])

local ANIMATED = document([[{"bufferView":0,"componentType":5126,"count":9,"type":"VEC3"},
{"bufferView":0,"byteOffset":20,"componentType":5126,"count":9,"type":"VEC4"}],
"nodes":[{"name":"Hips","children":[1]},{"translation":[0,1,0],"children":[2]},{"name":"Head"}],
"extensions":{"VRM":{"humanoid":{"humanBones":[{"bone":"hips","node":0},{"bone":"spine","node":1}]}}},
"animations":[{"name":"a","samplers":[{"interpolation":"CUBICSPLINE","input":2,"output":3},
{"interpolation":"CUBICSPLINE","input":2,"output":4},{"interpolation":"STEP","input":2,"output":0}],
"channels":[{"sampler":0,"target":{"node":0,"path":"translation"}},{"sampler":1,"target":{"node":1,"path":"rotation"}},
{"sampler":2,"target":{"node":1,"path":"scale"}},{"sampler":2,"target":{"node":2,"path":"weights"}}]}] ]])

local EXTENDED = document([[{"bufferView":0,"byteOffset":36,"componentType":5126,"count":4,"type":"VEC3"},
{"bufferView":0,"componentType":5126,"count":4,"type":"VEC2"}],
"extensionsUsed":["KHR_animation_pointer"],"extensionsRequired":["KHR_lights_punctual"],"cameras":[{}],
"nodes":[{"mesh":0,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":0,"ROTATION":1,"SCALE":0}}}}],
"meshes":[{"primitives":[{"mode":6,"material":0,"attributes":{"TEXCOORD_0":4,"POSITION":3}}]}],
"samplers":[{"wrapS":33648,"magFilter":9728}],"images":[{"uri":"../a.webp"}],
"textures":[{"sampler":0,"extensions":{"EXT_texture_webp":{"source":0}}}],
"materials":[{"emissiveFactor":[1,0,1],"emissiveTexture":{"index":0},
"extensions":{"KHR_materials_emissive_strength":{"emissiveStrength":2}}}],
"animations":[{"samplers":[{"input":2,"output":0}],"channels":[{"sampler":0,"target":{"path":"pointer",
"extensions":{"KHR_animation_pointer":{"pointer":"/nodes/0/scale"}}}}]}] ]])

local WORDS = [["SCALAR" "VEC2" "VEC3" "VEC4" "MAT2" "MAT3" "MAT4" 5120 5121 5122 5123 5125 5126 "LINEAR" "STEP"
"CUBICSPLINE" "scale" "rotation" "translation" "weights" "data:," "data:;base64,A" "../a" "a.bin" 0 1 2 3 4 5 6]]

local function join(text, binary)
  local chunks = gltf.pack({ #text }, gltf.UINT32) .. "JSON" .. text
  chunks = chunks .. gltf.pack({ #binary }, gltf.UINT32) .. "BIN\0" .. binary
  return "glTF" .. gltf.pack({ 2, 12 + #chunks }, gltf.UINT32) .. chunks
end

-- Gives the JSON, and the binary chunk if it is a GLB.
local function split(bytes)
  local ends = bytes:find("^glTF") and bytes:find("BIN\0", 21, true)
  return ends and bytes:sub(21, ends - 5) or bytes, ends and bytes:sub(ends + 4)
end

local EMBEDDED = SKINNED:gsub('{"byteLength"', '{"uri":"' .. gltf.data_uri(BINARY) .. '","byteLength"')

local VRM_0, VRM_1, VRMA = vrm.file(0):glb(), vrm.file(1):glb(), vrm.animation("blink"):glb()

return {
  call = "anim.parse_model",
  seeds = {
    join(SKINNED, BINARY),
    join(PAINTED, BINARY),
    join(ANIMATED, BINARY),
    join(EXTENDED, BINARY),
    EMBEDDED,
    VRM_0,
    VRM_1,
    VRMA,
  },
  samples = "%.gl[bt]f?$",
  -- A side file becomes the binary chunk.
  adopt = function(bytes, folder)
    local before, side, after = bytes:match('^({.*)"uri"%s*:%s*"([^"]*%.bin)"(.*)')
    return side and join((before .. '"name":""' .. after):gsub("%s+", " "), files.read(folder .. "/" .. side)) or bytes
  end,
  format = json_format(SKINNED .. PAINTED .. ANIMATED .. EXTENDED .. split(VRM_0) .. split(VRM_1), WORDS),
  mutate = function(random, bytes, format, donor)
    local way, text, binary = random(), split(bytes)
    if way < 0.04 then
      return mutate.binary(random, bytes, way < 0.03 and 20 or #bytes)
    elseif way < 0.3 and binary then
      return join(text, mutate.binary(random, binary))
    end
    text = mutate.text(random, text, format, (split(donor)))
    return binary and join(text, binary) or text
  end,
  parse = function(bytes)
    return (anim.parse_model(bytes, { files = { ["a.bin"] = BINARY } }))
  end,
  use = use.model,
}
