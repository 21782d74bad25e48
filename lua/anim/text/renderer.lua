-- What text takes from the renderer's module, where there is one: shaping, outlines and the system's font. Private.
local root = (...):match("^(.*)%.text%.[^.]*$")
local file = require(root .. ".io.file")
local host = require(root .. ".io.host")
local read_face = require(root .. ".text.sfnt")

local RASTER = root .. ".native.raster"

local renderer = {}

-- A game does not look for it, so that it shows its maker what it will show its players.
if not host.game_files() then
  pcall(require, root .. ".native.raster")
end

---@return table<string, any>? raster
function renderer.get()
  local raster = package.loaded[RASTER]
  return type(raster) == "table" and raster or nil
end

---@type anim.Face?
local system_face

---@return anim.Face? face DejaVu Sans, or the system's stand-in for it
function renderer.system_face()
  local path = not system_face and renderer.get() and renderer.get().system_font()
  if path then
    system_face = read_face(file.read_path(path, "the default font"), path, "the default font")
  end
  return system_face
end

---The file that draws a face. The default font has none of its own.
---@param face anim.Face
---@return anim.Face
function renderer.outlines(face)
  if face.host_font then
    error("font: only LÖVE's canvas can draw a LÖVE Font; give the name of its file", 0)
  end
  return face.bytes and face or renderer.system_face() or error("there is no default font: install DejaVu Sans", 0)
end

local opened = setmetatable({}, { __mode = "k" })

---@param face anim.Face with a file
---@return userdata typeface for the renderer's calls
function renderer.typeface(face)
  opened[face] = opened[face] or renderer.get().typeface(face.bytes)
  return opened[face]
end

return renderer
