-- The parts of glTF 2.0 that are read, with their types, and a check of a whole file against them.
-- Afterwards every index is in range, and nulls and absent lists need no care. Private.
local root = (...):match("^(.*)%.model%.[^.]*$")
local check = require(root .. ".check")
local json = require(root .. ".model.json")

local FLOAT_MAX = 3.4028234e38

---A rule gives the value to keep, or nil, the cause, and the path from the value to the fault.
---@alias anim.GltfRule fun(value: any, document: table): any, string?, string?

local function expected(what, value)
  return nil, ("expected %s, got %s"):format(what, json.describe(value))
end

---@return anim.GltfRule
local function plain(kind, what)
  return function(value)
    if type(value) == kind then
      return value
    end
    return expected(what, value)
  end
end

local text, boolean = plain("string", "a string"), plain("boolean", "true or false")

local function number(value)
  if type(value) == "number" and value >= -FLOAT_MAX and value <= FLOAT_MAX then
    return value
  end
  return expected("a number that fits a float", value)
end

---@return anim.GltfRule
local function whole(low, high)
  high = high or 2147483647
  return function(value)
    if type(value) == "number" and value >= low and value <= high and value % 1 == 0 then
      return math.floor(value)
    end
    return expected(("a whole number from %d to %d"):format(low, high), value)
  end
end

local size, count = whole(0), whole(1)

---@return anim.GltfRule
local function one_of(...)
  local known, what = check.keys(...), "one of " .. table.concat({ ... }, ", ")
  return function(value)
    if known[value] then
      return value
    end
    return expected(what, value)
  end
end

---@return anim.GltfRule
local function index(list)
  return function(value, document)
    local length = json.type(document[list]) == "array" and #document[list] or 0
    if type(value) ~= "number" or value % 1 ~= 0 then
      return expected("an index into " .. list, value)
    elseif value < 0 or value >= length then
      return nil, ("the index %s is out of range: the file has %d %s"):format(check.describe(value), length, list)
    end
    return math.floor(value)
  end
end

---@return anim.GltfRule
local function array(rule, length)
  return function(value, document)
    if json.type(value) ~= "array" then
      return expected("an array", value)
    elseif length and #value ~= length then
      return nil, ("expected %d numbers, got %d"):format(length, #value)
    end
    local items = {}
    for i = 1, #value do
      local item, cause, path = rule(value[i], document)
      if cause then
        return nil, cause, ("[%d]%s"):format(i - 1, path or "")
      end
      items[i] = item
    end
    return items
  end
end

---An object's fields, checked in the order given as key, rule, key, rule. A key that ends in "!" is
---required, and one that ends in "*" is an array that may be absent.
---@return anim.GltfRule
local function object(...)
  local given, keys, marks, rules = { ... }, {}, {}, {}
  for i = 1, #given / 2 do
    keys[i], marks[i] = given[2 * i - 1]:match("^(.-)([!*]?)$")
    rules[i] = marks[i] == "*" and array(given[2 * i]) or given[2 * i]
  end
  return function(value, document)
    if json.type(value) ~= "object" then
      return expected("an object", value)
    end
    local fields = {}
    for i, key in ipairs(keys) do
      if value[key] ~= nil and json.type(value[key]) ~= "null" then
        local field, cause, path = rules[i](value[key], document)
        if cause then
          return nil, cause, "." .. key .. (path or "")
        end
        fields[key] = field
      elseif marks[i] == "!" then
        return nil, "it is missing", "." .. key
      elseif marks[i] == "*" then
        fields[key] = {}
      end
    end
    return fields
  end
end

---An object with any keys.
---@return anim.GltfRule
local function map(rule)
  return function(value, document)
    if json.type(value) ~= "object" then
      return expected("an object", value)
    end
    local fields = {}
    for _, key in ipairs(check.names(value)) do
      if json.type(value[key]) ~= "null" then
        local field, cause, path = rule(value[key], document)
        if cause then
          return nil, cause, "." .. key .. (path or "")
        end
        fields[key] = field
      end
    end
    return fields
  end
end

local node, accessor, view = index("nodes"), index("accessors"), index("bufferViews")
local pair, vector, four = array(number, 2), array(number, 3), array(number, 4)

-- stylua: ignore start
local HEADER = object("asset!", object("version!", text, "minVersion", text), "extensionsRequired*", text)

local TEXTURE_USE = object(
  "index!", index("textures"), "texCoord", size,
  "extensions", object(
    "KHR_texture_transform", object("offset", pair, "rotation", number, "scale", pair, "texCoord", size)))

local VRM_1 = object("humanoid", object("humanBones", map(object("node!", node))))

local DOCUMENT = object(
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
  "textures*", object("source", index("images")),
  "materials*", object(
    "name", text, "doubleSided", boolean,
    "pbrMetallicRoughness", object("baseColorFactor", four, "baseColorTexture", TEXTURE_USE),
    "extensions", object(
      "KHR_materials_pbrSpecularGlossiness", object("diffuseFactor", four, "diffuseTexture", TEXTURE_USE))),
  "meshes*", object(
    "name", text, "weights*", number,
    "primitives*", object(
      "attributes!", map(accessor), "targets*", map(accessor),
      "indices", accessor, "material", index("materials"), "mode", whole(0, 6))),
  "skins*", object("joints!", array(node), "inverseBindMatrices", accessor, "skeleton", node),
  "nodes*", object(
    "name", text, "children*", node, "mesh", index("meshes"), "skin", index("skins"), "weights", array(number),
    "matrix", array(number, 16), "translation", vector, "rotation", four, "scale", vector),
  "scenes*", object("nodes*", node),
  "scene", index("scenes"),
  "animations*", object(
    "name", text,
    "samplers*", object(
      "input!", accessor, "output!", accessor, "interpolation", one_of("STEP", "LINEAR", "CUBICSPLINE")),
    "channels*", object("sampler!", size, "target!", object("node", node, "path!", text))),
  "extensions", object(
    "VRM", object("humanoid", object("humanBones*", object("bone", text, "node", whole(-1)))),
    "VRMC_vrm", VRM_1,
    "VRMC_vrm_animation", VRM_1))
-- stylua: ignore end

local EXTENSIONS = check.keys(
  "KHR_materials_pbrSpecularGlossiness",
  "KHR_materials_unlit",
  "KHR_mesh_quantization",
  "KHR_texture_transform",
  "VRM",
  "VRMC_vrm",
  "VRMC_vrm_animation"
)

---@param rule anim.GltfRule
---@param document table
---@param call string
---@return table
local function checked(rule, document, call)
  local kept, cause, path = rule(document, document)
  if cause then
    check.fail(call, "%s: %s", assert(path):sub(2), cause)
  end
  return kept
end

---@param document table from json.decode
---@param call string
---@return table document with only the fields above
return function(document, call)
  local header = checked(HEADER, document, call)
  local version, least = header.asset.version, header.asset.minVersion or "2.0"
  if not version:find("^2%.%d") or least ~= "2.0" then
    local needed = least ~= "2.0" and least or version
    check.fail(call, "asset: the file is glTF %s, and only 2.0 is read", check.describe(needed))
  end
  for _, name in ipairs(header.extensionsRequired) do
    if not EXTENSIONS[name] then
      check.fail(call, "extensionsRequired: %s is not supported: export the model without it", name:sub(1, 80))
    end
  end
  return (checked(DOCUMENT, document, call))
end
