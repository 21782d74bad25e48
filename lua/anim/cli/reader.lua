-- Reads a file of any kind that the command knows, with the library's own checks. Private.
local root = (...):match("^(.*)%.cli%.[^.]*$")
local anim = require(root .. ".init")
local arguments = require(root .. ".cli.arguments")
local check = require(root .. ".base.check")
local lua_sheet = require(root .. ".cli.lua_sheet")
local file = require(root .. ".io.file")
local auto_scene = require(root .. ".cli.auto_scene.init")

local reader = {}

---@param name string
---@return anim.Scene
function reader.scene(name)
  return (anim.load_scene(name, { folder = arguments.folder_of(name) }))
end

---@param name string
---@return string kind as auto_scene.kind names it
---@return any thing what the library makes of the file
function reader.read(name)
  local kind, data = auto_scene.kind(name, arguments.folder_of(name))
  if kind == "scene" then
    return kind, reader.scene(name)
  elseif kind == "renpy" then
    return kind, anim.renpy_path(file.read(name, "anim"))
  elseif data == nil then
    return kind, anim["load_" .. kind](name)
  elseif check.describe(data):find("^an anim%.") then
    return kind, data
  elseif kind ~= "sheet" then
    return kind, anim[kind](data)
  end
  return kind, lua_sheet(name, data)
end

---@param paths anim.SvgPaths
---@return string[][] names of each shape, sorted
function reader.shape_names(paths)
  local names, by_path = {}, {}
  for index, path in ipairs(paths) do
    names[index] = {}
    by_path[path] = names[index]
  end
  for name, path in pairs(paths) do
    if type(name) == "string" then
      table.insert(by_path[path], name)
    end
  end
  for _, list in ipairs(names) do
    table.sort(list)
  end
  return names
end

return reader
