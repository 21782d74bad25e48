-- The parts of glTF 2.0 that are read, with their types, and a check of a whole file against them.
-- Afterwards every index is in range, and nulls and absent lists need no care. Private.
local root = (...):match("^(.*)%.formats%.gltf%.[^.]*$")
local check = require(root .. ".base.check")
local extensions = require(root .. ".formats.gltf.extensions")
local json = require(root .. ".io.json")
local rules = require(root .. ".io.json_rules")
local vrm = require(root .. ".formats.gltf.vrm_schema")

local array, map, object, one_of, whole = rules.array, rules.map, rules.object, rules.one_of, rules.whole
local boolean, number, text, checked = rules.boolean, rules.number, rules.text, rules.checked
local NODE_PATHS = check.keys("translation", "rotation", "scale", "weights")
local size, count = whole(0), whole(1)

---@return anim.JsonRule
local function index(list)
  return function(value, document)
    local length = json.type(document[list]) == "array" and #document[list] or 0
    if type(value) ~= "number" or value % 1 ~= 0 then
      return rules.expected("an index into " .. list, value)
    elseif value < 0 or value >= length then
      return nil, ("the index %s is out of range: the file has %d %s"):format(check.describe(value), length, list)
    end
    return math.floor(value)
  end
end

---For what is not read, but named as unsupported.
local function present()
  return true
end

local NAMES = object("targetNames", array(text))

---`extras` may hold anything, so it counts only if it has a list of names.
local function extras(value, document)
  return (NAMES(value, document))
end

local LENS = object("name", text, "perspective", object("yfov!", number, "znear!", number, "zfar", number))

---A camera that is wrong is named as unsupported, and does not spoil the model.
local function camera(value, document)
  return LENS(value, document) or {}
end

local node, accessor, view = index("nodes"), index("accessors"), index("bufferViews")
local pair, vector, four = array(number, 2), array(number, 3), array(number, 4)

-- stylua: ignore start
local HEADER = object("asset!", object("version!", text, "minVersion", text), "extensionsRequired*", text)

local TEXTURE_USE = object(
  "index!", index("textures"), "texCoord", size,
  "extensions", object(
    "KHR_texture_transform", object("offset", pair, "rotation", number, "scale", pair, "texCoord", size)))

local VRM_1 = object(
  "humanoid", object("humanBones", map(object("node!", node))), "expressions", vrm.expressions, "lookAt", vrm.lookAt)

local VRM_0 = object(
  "humanoid", object("humanBones*", object("bone", text, "node", whole(-1))),
  "blendShapeMaster", vrm.blendShapeMaster, "firstPerson", vrm.firstPerson,
  "secondaryAnimation", vrm.secondaryAnimation, "materialProperties", vrm.materialProperties)

local DOCUMENT = object(
  "extensionsUsed*", text, "extensionsRequired*", text, "cameras*", camera,
  "buffers*", object("uri", text, "byteLength!", size),
  "bufferViews*", object(
    "buffer!", index("buffers"), "byteOffset", size, "byteLength!", size, "byteStride", whole(0, 252)),
  "accessors*", object(
    "bufferView", view, "byteOffset", size, "count!", count, "normalized", boolean,
    "componentType!", one_of(5120, 5121, 5122, 5123, 5125, 5126),
    "type!", one_of("SCALAR", "VEC2", "VEC3", "VEC4", "MAT2", "MAT3", "MAT4"),
    "sparse", object(
      "count!", count,
      "indices!", object("bufferView!", view, "byteOffset", size, "componentType!", one_of(5121, 5123, 5125)),
      "values!", object("bufferView!", view, "byteOffset", size))),
  "images*", object("name", text, "uri", text, "mimeType", text, "bufferView", view),
  "samplers*", object("magFilter", size, "minFilter", size, "wrapS", size, "wrapT", size),
  "textures*", object(
    "source", index("images"), "sampler", index("samplers"),
    "extensions", object("EXT_texture_webp", object("source", index("images")))),
  "materials*", object(
    "name", text, "doubleSided", boolean, "alphaMode", one_of("OPAQUE", "MASK", "BLEND"), "alphaCutoff", number,
    "pbrMetallicRoughness", object(
      "baseColorFactor", four, "baseColorTexture", TEXTURE_USE, "metallicRoughnessTexture", present),
    "emissiveFactor", vector, "emissiveTexture", TEXTURE_USE, "normalTexture", present, "occlusionTexture", present,
    "extensions", object(
      "KHR_materials_emissive_strength", object("emissiveStrength", number),
      "KHR_materials_unlit", object(), "VRMC_materials_mtoon", vrm.mtoon,
      "KHR_materials_pbrSpecularGlossiness", object("diffuseFactor", four, "diffuseTexture", TEXTURE_USE))),
  "meshes*", object(
    "name", text, "weights*", number, "extras", extras,
    "primitives*", object(
      "attributes!", map(accessor), "targets*", map(accessor), "extras", extras,
      "indices", accessor, "material", index("materials"), "mode", whole(0, 6))),
  "skins*", object("joints!", array(node), "inverseBindMatrices", accessor, "skeleton", node),
  "nodes*", object(
    "name", text, "children*", node, "mesh", index("meshes"), "skin", index("skins"), "weights", array(number),
    "camera", size, "matrix", array(number, 16), "translation", vector, "rotation", four, "scale", vector,
    "extensions", object(
      "EXT_mesh_gpu_instancing",
      object("attributes!", object("TRANSLATION", accessor, "ROTATION", accessor, "SCALE", accessor)))),
  "scenes*", object("nodes*", node),
  "scene", index("scenes"),
  "animations*", object(
    "name", text,
    "samplers*", object(
      "input!", accessor, "output!", accessor, "interpolation", one_of("STEP", "LINEAR", "CUBICSPLINE")),
    "channels*", object(
      "sampler!", size,
      "target!", object(
        "node", node, "path!", text, "extensions", object("KHR_animation_pointer", object("pointer!", text))))),
  "extensions", object(
    "KHR_lights_punctual", present,
    "VRM", VRM_0,
    "VRMC_springBone", vrm.springBone,
    "VRMC_vrm", VRM_1,
    "VRMC_vrm_animation", VRM_1))
-- stylua: ignore end

---Gives a channel that points at a node the plain target that means the same.
---@param document table
---@param call string
local function resolve_pointers(document, call)
  for a, animation in ipairs(document.animations) do
    for c, channel in ipairs(animation.channels) do
      local target = channel.target
      local given = target.path == "pointer" and target.extensions and target.extensions.KHR_animation_pointer
      local digits, path, element = (given and given.pointer or ""):match("^/nodes/(%d+)/(%a+)/?(%d*)$")
      if given then
        target.pointer, target.node = given.pointer, nil
      end
      if NODE_PATHS[path] and (element == "" or path == "weights") then
        if tonumber(digits) >= #document.nodes then
          local cause = "animations[%d].channels[%d].target: the pointer %s is out of range: the file has %d nodes"
          check.fail(call, cause, a - 1, c - 1, check.describe(target.pointer), #document.nodes)
        end
        target.node, target.path, target.element = tonumber(digits), path, tonumber(element)
      end
    end
  end
end

---@param document table from json.decode
---@param source anim.ModelSource
---@return table document with only the fields above, each mesh's `target_count`, and pointers and WebP images
---in the plain fields
return function(document, source)
  local call = source.call
  local header = checked(HEADER, document, call)
  local version, least = header.asset.version, header.asset.minVersion or "2.0"
  if not version:find("^2%.%d") or least ~= "2.0" then
    local needed = least ~= "2.0" and least or version
    check.fail(call, "asset: the file is glTF %s, and only 2.0 is read", check.describe(needed))
  end
  for _, name in ipairs(header.extensionsRequired) do
    extensions.require(name, source)
  end
  document = checked(DOCUMENT, document, call)
  resolve_pointers(document, call)
  for _, mesh in ipairs(document.meshes) do
    mesh.target_count = 0
    for _, primitive in ipairs(mesh.primitives) do
      mesh.target_count = math.max(mesh.target_count, #primitive.targets)
    end
  end
  -- LÖVE cannot decode a WebP, so a plain image beside it comes first.
  for _, texture in ipairs(document.textures) do
    local webp = texture.extensions and texture.extensions.EXT_texture_webp
    texture.source = texture.source or webp and webp.source
  end
  return document
end
