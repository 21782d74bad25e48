-- Images, sheets, models and tempo maps, each loaded once and shared for as long as anything holds it. Private.
local root = (...):match("^(.*)%.stage%.[^.]*$")
local check = require(root .. ".base.check")
local error_context = require(root .. ".base.error_context")
local file = require(root .. ".io.file")
local find_file = require(root .. ".io.side_file")
local getmetatable = require(root .. ".native.getmetatable")
local host = require(root .. ".io.host")

local WEAK = { __mode = "kv" }

---@param name string
---@return table
local function part(name)
  return (require(root .. "." .. name))
end

---@param value any
---@param name string
---@return boolean
local function is(value, name)
  local class = getmetatable(value)
  return check.is(value, name) or type(class) == "table" and class.__name == name
end

local KINDS = {
  image = {
    what = "a file's name or an anim.Image",
    load = function(name)
      return (part("io.image_file").load(name))
    end,
    accepts = function(value)
      return is(value, "anim.Image")
    end,
  },
  sheet = {
    what = "a file's name, an anim.Sheet or the table of a grid",
    load = function(name)
      return (part("formats.sheet").load(name))
    end,
    accepts = function(value)
      return is(value, "anim.Sheet")
    end,
    build = function(data, locate)
      return (part("sprite.from_data").grid_or_sheet(data, locate))
    end,
  },
  tempo = {
    what = "a MIDI file's name, an anim.Tempo or its table",
    load = function(name)
      return (part("formats.midi").load(name))
    end,
    accepts = function(value)
      return is(value, "anim.Tempo")
    end,
  },
  model = {
    what = "a file's name or a model",
    load = function(name)
      return (part("formats.model").load(name))
    end,
    accepts = function(value)
      return type(value) == "table" and is(value.skeleton, "anim.Skeleton") and type(value.clips) == "table"
    end,
  },
}

local asset_cache = {}

---What has been loaded, by the place that it was read from. Each scene is a place of its own; so scenes
---do not mistake each other's files, and one that is loaded again reads afresh.
local caches = setmetatable({}, { __mode = "k" })

---@param kind table
---@return table assets by their sources
local function cache_of(kind)
  local place = file.place or file
  local kinds = caches[place] or {}
  caches[place], kinds[kind] = kinds, kinds[kind] or setmetatable({}, WEAK)
  return kinds[kind]
end

---@param kind table
---@param make function
---@param source any
---@param place string
---@return any asset
local function once(kind, make, source, place)
  local cache = cache_of(kind)
  local asset = cache[source] or error_context.call(place, make, source)
  cache[source] = asset
  return asset
end

---@param folder? string
---@param name string
---@return string
local function resolve(folder, name)
  if folder and folder ~= "" and name ~= "" and not file.is_absolute(name) then
    name = folder:gsub("[/\\]$", "") .. "/" .. name
  end
  return (name:gsub("/%./", "/"):gsub("^%./", ""))
end

---@param picture any
---@return anim.Image
local function copy_from_love(picture)
  return (host.copy_image(picture, ""))
end

---A sheet that was read from a file has found its image already, but a grid's is as the user wrote it.
---@param folder? string
---@param source any one of a sheet's images
---@param place string
---@return anim.Image
local function image_of(folder, source, place)
  if is(source, "anim.Image") then
    return source
  elseif host.is_picture(source) then
    return (once(KINDS.image, copy_from_love, source, place))
  end
  local kind, name = KINDS.image, check.type(source, "string", place, "its image")
  local near, stated, cache = resolve(folder, name), resolve(nil, name), cache_of(kind)
  local as_stated = near == stated
    or not cache[near]
      and (stated:sub(1, #near - #stated) == near:sub(1, #near - #stated) or not find_file(near))
      and (cache[stated] or find_file(stated))
  return once(kind, kind.load, as_stated and stated or near, place)
end

---@param folder? string
---@param kind table
---@return fun(data: table): any
local function build_in(folder, kind)
  return function(data)
    return (kind.build(data, function(name)
      return resolve(folder, name)
    end))
  end
end

---@alias anim.AssetKind "image"|"sheet"|"sheet_image"|"model"|"tempo"|"path"
---@alias anim.AssetLoader fun(kind: anim.AssetKind, source: any, place?: string): any

---@param folder? string what relative names go from
---@return anim.AssetLoader
function asset_cache.from(folder)
  return function(name, source, place)
    local kind = KINDS[name]
    place = place or name
    if name == "sheet_image" then
      return (image_of(folder, source, place))
    elseif name == "path" then
      return (resolve(folder, source))
    elseif type(source) == "string" then
      return (once(kind, kind.load, resolve(folder, source), place))
    elseif kind.accepts(source) then
      return source
    elseif name == "image" and host.is_picture(source) then
      return (once(kind, copy_from_love, source, place))
    elseif not (kind.build and type(source) == "table" and not getmetatable(source)) then
      check.fail(place, "expected %s, got %s", kind.what, check.describe(source))
    end
    return (once(kind, build_in(folder, kind), source, place))
  end
end

return asset_cache
