-- anim.load_model and anim.parse_model: tell a file's format, and find what lies beside it.
local root = (...):match("^(.*)%.formats%.[^.]*$")
local check = require(root .. ".base.check")
local confined = require(root .. ".io.confined")
local file = require(root .. ".io.file")
local json = require(root .. ".io.json")
local find_file = require(root .. ".io.side_file")
local observers = require(root .. ".base.observers")
local refuse_foreign = require(root .. ".formats.foreign")
local to_utf8 = require(root .. ".native.core").to_utf8

local LOAD_KEYS, PARSE_KEYS = check.keys("roles"), check.keys("roles", "files")
local HEAD_BYTES = 4096
local WINDOWS = package.config:sub(1, 1) == "\\"

---Takes a path from the model's folder. Only a texture's may lead out of it.
---@alias anim.SideFileReader fun(path: string, call: string, is_texture?: boolean): string

---@class anim.ModelSource
---@field bytes string
---@field name? string of the file
---@field call string with the file's name, if there is one
---@field roles table?
---@field side_file anim.SideFileReader
---@field conversion fun(from: string, to: string): string a converter's two arguments, given their names' endings

---@param name string
---@return string word that a shell takes as that file's name
local function shell_word(name)
  name = name:gsub("^%-", "./-")
  if not name:find(WINDOWS and "[^%w_./:\\-]" or "[^%w_./-]") then
    return name
  end
  return WINDOWS and '"' .. name .. '"' or "'" .. name:gsub("'", "'\\''") .. "'"
end

---@param name string? the model's
---@return fun(from: string, to: string): string
local function conversion_of(name)
  return function(from, to)
    local input = name or ("model" .. from)
    return shell_word(input) .. " " .. shell_word(input:gsub("%.[^./\\]*$", "") .. to)
  end
end

---@param source anim.ModelSource
---@return "gltf"|"bvh"
local function format_of(source)
  local bytes, call = source.bytes, source.call
  refuse_foreign(bytes, call)
  local head = to_utf8(bytes:sub(1, HEAD_BYTES)):gsub("^%s+", "")
  if #bytes == 0 then
    check.fail(call, "the file is empty")
  elseif ("glTF"):sub(1, #bytes) == bytes:sub(1, 4) or head:find("^{") then
    return "gltf"
  elseif head:find("^Kaydara FBX") or head:find("^; FBX") or head:find("FBXHeaderExtension", 1, true) then
    check.fail(
      call,
      "FBX is not read: export the model as glTF, or run: assimp export %s -fglb2",
      source.conversion(".fbx", ".glb")
    )
  elseif head:find("^version https://git%-lfs") then
    check.fail(call, "it is a Git LFS pointer, not the model: run `git lfs pull`")
  elseif not head:find("[Hh][Ii][Ee][Rr][Aa][Rr][Cc][Hh][Yy]") and not head:find("^ROOT%s") then
    check.fail(call, "it is not glTF or BVH, or it is cut short")
  end
  return "bvh"
end

---Where each glTF model came from. A file's bytes are not held, but read again.
---@type table<anim.Model, { name: string?, bytes: string?, size: integer, side_file: anim.SideFileReader }>
local gltf_sources = setmetatable({}, { __mode = "k" })

---@param source anim.ModelSource
---@return anim.Model
local function read(source)
  local model
  if format_of(source) == "gltf" then
    model = require(root .. ".formats.gltf.init")(source)
    local bytes = not source.name and source.bytes or nil
    gltf_sources[model] = { name = source.name, bytes = bytes, size = #source.bytes, side_file = source.side_file }
  else
    model = require(root .. ".formats.bvh")(source.bytes, source.call, source.roles)
  end
  for _, clip in ipairs(model.clips) do
    if clip.name and not model.clips[clip.name] then
      model.clips[clip.name] = clip
    end
  end
  return (observers.note_loaded(model, source.name))
end

---@param name string
---@return string? bytes nil only if there is no such file
local function read_if_there(name)
  local ok, result = pcall(file.read, name, "anim.load_model")
  if not ok and file.exists(file.place and file.place:path(name) or name) then
    return (file.read(name, "anim.load_model"))
  end
  return ok and result or nil
end

---@param name string the model's
---@return table? roles from hero.rig.json or hero.glb.rig.json
---@return string? rig_name
local function roles_beside(name)
  for _, stem in ipairs({ name:gsub("%.[^./\\]*$", ""), name }) do
    local text, rig_name = find_file(stem, ".rig.json", read_if_there)
    if text then
      local roles = {}
      for role, joint in pairs(json.decode(text, "anim.load_model: " .. rig_name)) do
        roles[role] = json.type(joint) ~= "null" and joint
      end
      return roles, rig_name
    end
  end
end

local model = {}

---@param loaded anim.Model
---@param call string
---@return { bytes: string, side_file: anim.SideFileReader }? source nil unless it was read from glTF
function model.gltf_source(loaded, call)
  local known = gltf_sources[loaded]
  if not known then
    return nil
  end
  local bytes = known.bytes or file.read(known.name, call)
  if #bytes ~= known.size then
    check.fail(call, "%s: it has changed since the model was loaded", known.name)
  end
  return { bytes = bytes, side_file = known.side_file }
end

---@param name string
---@param options? anim.ModelOptions
---@return anim.Model
function model.load(name, options)
  local call = "anim.load_model"
  local roles, rig_name = check.options(options, LOAD_KEYS, call).roles, nil
  local bytes = file.read(name, call)
  if roles == nil then
    roles, rig_name = roles_beside(name)
  else
    check.type(roles, "table", call, "roles")
  end
  local loaded = read({
    bytes = bytes,
    name = name,
    call = call .. ": " .. name .. (rig_name and (" (with %s)"):format(rig_name:match("[^/\\]*$")) or ""),
    roles = roles,
    side_file = confined.beside(name),
    conversion = conversion_of(name),
  })
  return loaded
end

---@param bytes string
---@param options? anim.ParseModelOptions
---@return anim.Model
function model.parse(bytes, options)
  local call = "anim.parse_model"
  file.check_bytes(bytes, call, "bytes")
  options = check.options(options, PARSE_KEYS, call)
  local files = options.files
  if options.roles ~= nil then
    check.type(options.roles, "table", call, "roles")
  end
  if files ~= nil and type(files) ~= "table" and type(files) ~= "function" then
    check.expected(files, call, "files", "a table or a function")
  end
  local function side_file(path, place)
    if type(files) == "function" and path:find("^%.%./") then
      local cause = "%s is outside the model's folder, so `files` must be a table that lists it"
      check.fail(place, cause, check.describe(path))
    end
    local found = type(files) == "function" and files(path) or type(files) == "table" and files[path]
    if not found then
      check.fail(place, "the side file %s is not among the option `files`", check.describe(path))
    end
    return (file.check_bytes(found, place, "files, " .. path))
  end
  local parsed =
    read({ bytes = bytes, call = call, roles = options.roles, side_file = side_file, conversion = conversion_of(nil) })
  return parsed
end

return model
