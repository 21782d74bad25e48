-- anim.load_model and anim.parse_model: tell a file's format, and find what lies beside it.
local root = (...):match("^(.*)%.formats%.[^.]*$")
local check = require(root .. ".base.check")
local file = require(root .. ".io.file")
local json = require(root .. ".io.json")
local find_file = require(root .. ".io.side_file")

local LOAD_KEYS, PARSE_KEYS = check.keys("roles"), check.keys("roles", "files")
local HEAD_BYTES = 4096

---@class anim.ModelSource
---@field bytes string
---@field call string with the file's name, if there is one
---@field roles table?
---@field side_file fun(path: string, call: string): string

---@param bytes string
---@param call string
---@return "gltf"|"bvh"
local function format_of(bytes, call)
  -- With no zero bytes, text in UTF-16 is known too.
  local head = bytes:sub(1, HEAD_BYTES):gsub("%z", ""):gsub("^[\239\187\191\254\255%s]+", "")
  if #bytes == 0 then
    check.fail(call, "the file is empty")
  elseif ("glTF"):sub(1, #bytes) == bytes:sub(1, 4) or head:find("^{") then
    return "gltf"
  elseif head:find("^Kaydara FBX") or head:find("^; FBX") or head:find("FBXHeaderExtension", 1, true) then
    check.fail(call, "FBX is not read: export the model as glTF (.glb), as Blender can")
  elseif head:find("^version https://git%-lfs") then
    check.fail(call, "it is a Git LFS pointer, not the model: run `git lfs pull`")
  elseif not head:find("[Hh][Ii][Ee][Rr][Aa][Rr][Cc][Hh][Yy]") and not head:find("^ROOT%s") then
    check.fail(call, "it is not glTF or BVH, or it is cut short")
  end
  return "bvh"
end

---@param source anim.ModelSource
---@return anim.Model
local function read(source)
  local model
  if format_of(source.bytes, source.call) == "gltf" then
    model = require(root .. ".formats.gltf.init")(source)
  else
    model = require(root .. ".formats.bvh")(source.bytes, source.call, source.roles)
  end
  for _, clip in ipairs(model.clips) do
    if clip.name and not model.clips[clip.name] then
      model.clips[clip.name] = clip
    end
  end
  return model
end

---@param name string the model's
---@return table? roles from hero.rig.json or hero.glb.rig.json
---@return string? rig_name
local function roles_beside(name)
  for _, stem in ipairs({ name:gsub("%.[^./\\]*$", ""), name }) do
    local text, rig_name = find_file(stem, ".rig.json")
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

---@param name string
---@param options? anim.ModelOptions
---@return anim.Model
function model.load(name, options)
  local call = "anim.load_model"
  local roles, rig_name = check.options(options, LOAD_KEYS, call).roles, nil
  local bytes, folder = file.read(name, call), name:match("^.*[/\\]") or ""
  if roles == nil then
    roles, rig_name = roles_beside(name)
  else
    check.type(roles, "table", call, "roles")
  end
  local loaded = read({
    bytes = bytes,
    call = call .. ": " .. name .. (rig_name and (" (with %s)"):format(rig_name:match("[^/\\]*$")) or ""),
    roles = roles,
    side_file = function(path, place)
      return find_file(folder .. path) or file.read(folder .. path, place)
    end,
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
    local found = type(files) == "function" and files(path) or type(files) == "table" and files[path]
    if not found then
      check.fail(place, "the side file %s is not among the option `files`", check.describe(path))
    end
    return (file.check_bytes(found, place, "files, " .. path))
  end
  local parsed = read({ bytes = bytes, call = call, roles = options.roles, side_file = side_file })
  return parsed
end

return model
