-- anim.load_sheet and anim.parse_sheet: Aseprite's own files, and the JSON of atlases.
local root = (...):match("^(.*)%.formats%.[^.]*$")
local check = require(root .. ".base.check")
local file = require(root .. ".io.file")
local observers = require(root .. ".base.observers")
local sheet = require(root .. ".sprite.sheet")

---@class anim.SheetFileOptions
---@field layers? string|string[] the layers and groups of an .aseprite file to show, in place of the visible ones
---@field ignore_layers? string|string[] those to leave out

local OPTIONS = check.keys("layers", "ignore_layers")

---@return anim.SheetData data with nothing in it
---@return fun(sentence: string) note adds to its `unsupported`, once
local function new_data()
  local data, told = { frames = {}, tags = {}, slices = {}, images = {}, unsupported = {} }, {}
  return data,
    function(sentence)
      data.unsupported[#data.unsupported + 1], told[sentence] = not told[sentence] and sentence or nil, true
    end
end

local reader = {}

---@param bytes string
---@return boolean
function reader.is_aseprite(bytes)
  return bytes:sub(5, 6) == "\224\165"
end

---@param bytes string
---@param options anim.SheetFileOptions
---@param call string
---@param name? string of its file
---@return anim.Sheet
local function read(bytes, options, call, name)
  local data, note = new_data()
  local place = name and call .. ": " .. name or call
  if reader.is_aseprite(bytes) then
    require(root .. ".formats.aseprite.init")(data, bytes, options, place, note)
  elseif next(options) then
    check.fail(place, "layers can be chosen only in an .aseprite file, and this is not one")
  elseif name then
    require(root .. ".formats.atlas.init").load(data, name, bytes, call, note)
  else
    require(root .. ".formats.atlas.init").parse(data, bytes, call, note)
  end
  return (observers.note_loaded(sheet.new(place, data), name))
end

---@param name string
---@param options? anim.SheetFileOptions
---@return anim.Sheet
function reader.load(name, options)
  local call = "anim.load_sheet"
  options = check.options(options, OPTIONS, call)
  return (read(file.read(name, call), options, call, name))
end

---@param bytes string
---@param options? anim.SheetFileOptions
---@return anim.Sheet
function reader.parse(bytes, options)
  local call = "anim.parse_sheet"
  return (read(file.check_bytes(bytes, call, "bytes"), check.options(options, OPTIONS, call), call))
end

return reader
