-- Tells what a file is, by its extension or else by what it holds. Private.
local root = (...):match("^(.*)%.cli%.auto_scene%.[^.]*$")
local check = require(root .. ".base.check")
local file = require(root .. ".io.file")
local is_aseprite = require(root .. ".formats.sheet").is_aseprite
local is_gzip = require(root .. ".io.inflate").is_gzip
local midi = require(root .. ".formats.midi")
local new_scope = require(root .. ".scene.scope")
local refuse_foreign = require(root .. ".formats.foreign")
local run_program = require(root .. ".scene.program")
local show = require(root .. ".cli.auto_scene.show")
local to_utf8 = require(root .. ".native.core").to_utf8
local STAGE_KEYS = require(root .. ".stage.setup").KEYS

-- stylua: ignore
local EXTENSIONS = {
  glb = "model", gltf = "model", vrm = "model", vrma = "model", bvh = "model", svg = "svg", svgz = "svg",
  rpy = "renpy", png = "image", jpg = "image", jpeg = "image", webp = "image", ase = "sheet", aseprite = "sheet",
}

-- stylua: ignore
local STARTS = {
  { "^glTF", "model" }, { "^%s*[Hh][Ii][Ee][Rr][Aa][Rr][Cc][Hh][Yy]%s", "model" }, { "^%s*<", "svg" },
  { "^%s*{", "sheet" }, { "^[%w_$ \t.]-=?%s*%(%s*%(", "renpy" }, { "^%s*%$", "renpy" }, { "^%s*define%s", "renpy" },
}

local OBJECTS = {
  ["an anim.Path"] = "path",
  ["an anim.Routine"] = "routine",
  ["an anim.Climb"] = "climb",
  ["an anim.Tempo"] = "tempo",
}
local ROUTINE_KEYS = check.keys("bpm", "lag", "shape", "steps", "spot", "elbow", "knee", "footwork", "poses")
local BODY_PARTS = check.keys("hip", "spine", "head", "arm")

---@param bytes string
---@return string? kind nil for Lua
local function by_content(bytes)
  if bytes:find("^\137PNG") or bytes:find("^\255\216\255") or bytes:find("^RIFF....WEBP") then
    return "image"
  elseif is_aseprite(bytes) then
    return "sheet"
  elseif midi.find(bytes) then
    return "tempo"
  elseif is_gzip(bytes) then
    return "svg"
  end
  local text = to_utf8(bytes)
  local start = ("\n" .. text:sub(1, 4096)):gsub("\n%s*#[^\n]*", ""):gsub("#[^\n]*", ""):gsub("^%s+", "")
  for _, row in ipairs(STARTS) do
    if start:find(row[1]) then
      return row[2] == "sheet" and text:find('"asset"%s*:') and not text:find('"frames"%s*:') and "model" or row[2]
    end
  end
end

---@param data any
---@return string
local function by_keys(data)
  local object = OBJECTS[check.describe(data)]
  if object or type(data) ~= "table" then
    return object or "scene"
  end
  local is_routine = false
  for key in next, data do
    if STAGE_KEYS[key] then
      return "scene"
    end
    is_routine = is_routine or ROUTINE_KEYS[key] or BODY_PARTS[tostring(key):match("^(%a+)_") or ""]
  end
  local first = type(data[1]) == "table" and data[1]
  if data.offset and data.bpm or first and first.beat then
    return "tempo"
  elseif data.zones or first and (first.zone or first.moves) then
    return "climb"
  elseif first and first[1] and (first.bars or first.beats or first.section) then
    return "choreography"
  elseif data.width and data.height or data.frame_width or data.sheets or type(data.frames) == "table" then
    return "sheet"
  end
  return first and "path" or is_routine and "routine" or "scene"
end

---Reads a list of paths' tuples, as `anim path` prints for a whole SVG file.
---@param name string
---@param data table
---@return anim.SvgPaths
local function read_drawing(name, data)
  local paths, made = setmetatable({}, { __name = "anim.SvgPaths" }), {}
  for key, tuples in pairs(data) do
    made[tuples] = made[tuples] or show.from(("%s: path %s"):format(name, key), require(root).path, tuples)
    paths[key] = made[tuples]
  end
  return paths
end

---A Lua file is run to see what it gives. One that fails counts as a scene, whose loader says why.
---@param name string
---@param folder? string where a Lua file's own files are; by default beside it
---@return "scene"|"model"|"svg"|"sheet"|"routine"|"path"|"climb"|"renpy"|"image"|"tempo" kind
---@return any data what a Lua file gives
return function(name, folder)
  local extension = (name:match("%.(%w+)$") or ""):lower()
  if EXTENSIONS[extension] then
    return EXTENSIONS[extension]
  end
  local bytes = file.read(name, "anim")
  if extension ~= "lua" then
    refuse_foreign(bytes, "anim: " .. name)
  end
  local kind = extension ~= "lua" and by_content(bytes) or extension == "json" and "sheet"
  if kind then
    return kind
  elseif extension == "fbx" or extension == "blend" or extension == "obj" then
    error(name .. ": export it as glTF first", 0)
  elseif extension ~= "lua" and bytes:sub(1, 512):find("[\1-\8]") and not bytes:find("^[\27\254\255]") then
    error(name .. ": it is not a scene, model, sheet, SVG file or image", 0)
  end
  local scope = new_scope(name, folder or name:match("^.*[/\\]") or "")
  local ran, data = scope:try(function()
    return (run_program(bytes, name, scope))
  end)
  scope.group:clear()
  if not ran then
    return "scene"
  end
  kind = by_keys(data)
  if kind == "path" and type(data) == "table" and type(data[1][1]) == "table" and type(data[1][1][1]) == "table" then
    return "svg", read_drawing(name, data)
  elseif kind == "choreography" then
    return "routine", show.from(name, require(root).choreography, data)
  end
  return kind, data
end
