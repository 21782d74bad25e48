-- anim.sheet and anim.grid: sheets from Lua data, or from other sheets.
local root = (...):match("^(.*)%.sprite%.[^.]*$")
local check = require(root .. ".base.check")
local frame_data = require(root .. ".sprite.frames")
local grid = require(root .. ".sprite.grid")
local sheet = require(root .. ".sprite.sheet")
local tag_data = require(root .. ".sprite.tags")

local CALL = "anim.sheet"
local KEYS = check.keys("frames", "sheets", "fps", "tags", "slices", "image", "images", "user_data")

---@class anim.SheetOptions
---@field frames? table[] each with the fields of an anim.Frame, or as `{ x, y, w, h }`
---@field sheets? table<integer|string, anim.Sheet> to join, in place of `frames` and `image`
---@field fps? number for frames that have no duration; 10 by default
---@field tags? table by name, or a list of tags with names; `{ 1, 4 }` is short for `from` and `to`
---@field slices? table by name, or a list of slices with names
---@field image? any a file's name, an anim.Image or one of LÖVE's pictures
---@field images? any[] one for each page
---@field user_data? anim.UserData

---@param frame anim.Frame
---@param pages integer[] the new page for each old one
---@return table
local function moved_frame(frame, pages)
  local copy = check.copy(frame)
  copy.page, copy.layers = pages[frame.page], frame.layers and {}
  for i, layer in ipairs(frame.layers or {}) do
    copy.layers[i] = moved_frame(layer, pages)
  end
  return copy
end

---@param tag anim.Tag
---@param shift integer
---@param file? string
---@return table
local function moved_tag(tag, shift, file)
  local copy = check.copy(tag)
  copy.from, copy.to, copy.file, copy.frames = tag.from + shift, tag.to + shift, file or tag.file, tag.frames and {}
  for i, frame in ipairs(tag.frames or {}) do
    copy.frames[i] = frame + shift
  end
  return copy
end

---@param slice anim.Slice
---@param shift integer
---@param stop? integer the frame at which the next sheet starts
---@return table
local function moved_slice(slice, shift, stop)
  local keys = {}
  for i, key in ipairs(slice.keys) do
    keys[i] = check.copy(key)
    keys[i].frame = key.frame + shift
  end
  keys[#keys + 1] = stop and { frame = stop, w = 0, h = 0 }
  return { name = slice.name, keys = keys, user_data = slice.user_data }
end

---Sheets that have the same image share a page.
---@param data anim.SheetData
---@param part anim.Sheet
---@param page_of table<any, integer>
---@return integer[] pages the new page for each of the part's
local function add_pages(data, part, page_of)
  local pages = {}
  for page = 1, part.pages do
    local image = part.images[page] or {}
    if not page_of[image] then
      data.pages = data.pages + 1
      page_of[image], data.images[data.pages] = data.pages, part.images[page]
    end
    pages[page] = page_of[image]
  end
  return pages
end

---@param data anim.SheetData to fill
---@param sheets any
local function join(data, sheets)
  local keys, page_of, owner_of, wholes = frame_data.keys_of(sheets, CALL, "sheets"), {}, {}, {}
  data.frames, data.images, data.pages, data.unsupported = {}, {}, 0, {}
  for i, key in ipairs(keys) do
    local place, name = "sheets: " .. check.describe(key), type(key) == "string" and key or nil
    local part, shift = sheet.check(sheets[key], CALL, place), #data.frames
    if (part.image == nil) ~= (sheets[keys[1]].image == nil) then
      check.fail(CALL, "%s: give an image to all of the sheets, or to none", place)
    end
    local pages = add_pages(data, part, page_of)
    for j, frame in ipairs(part.frames) do
      data.frames[shift + j] = moved_frame(frame, pages)
    end
    for _, tag in ipairs(part.tags) do
      owner_of[tag.name] = owner_of[tag.name] or key
      if owner_of[tag.name] ~= key and not name then
        check.fail(
          CALL,
          "%s: another sheet has the tag %s too, so give the sheets names",
          place,
          check.describe(tag.name)
        )
      end
      table.insert(data.tags, moved_tag(tag, shift, name))
    end
    for _, slice in ipairs(part.slices) do
      table.insert(data.slices, moved_slice(slice, shift, keys[i + 1] and #data.frames + 1))
    end
    for _, sentence in ipairs(part.unsupported) do
      table.insert(data.unsupported, sentence)
    end
    wholes[#wholes + 1] = name and { name = name, from = shift + 1, to = #data.frames }
  end
  for _, whole in ipairs(wholes) do
    data.tags[#data.tags + 1] = not owner_of[whole.name] and whole or nil
  end
end

local from_data = {}

---@param options anim.SheetOptions
---@return anim.Sheet
function from_data.sheet(options)
  check.options(check.type(options, "table", CALL, "argument 1"), KEYS, CALL)
  local data = {
    frames = options.frames,
    fps = options.fps,
    tags = tag_data.list(options.tags, CALL),
    slices = frame_data.by_name(options.slices, CALL, "slice"),
    images = options.images == nil and { options.image } or check.list(options.images, CALL, "images"),
    user_data = options.user_data,
  }
  if options.images ~= nil and options.image ~= nil then
    check.fail(CALL, "give image or images, not both")
  elseif options.sheets ~= nil then
    if options.frames ~= nil or options.fps ~= nil or data.images[1] ~= nil then
      check.fail(CALL, "sheets: they bring their own frames, fps and images")
    end
    join(data, options.sheets)
  end
  return (sheet.new(CALL, data))
end

---@param options anim.GridOptions
---@return anim.Sheet
function from_data.grid(options)
  return (grid(options))
end

---@param options table for `anim.sheet` or for `anim.grid`
---@param locate fun(name: string): string gives the path of an image that it names
---@return anim.Sheet
function from_data.grid_or_sheet(options, locate)
  if type(options.frames) == "table" or options.sheets ~= nil then
    return (from_data.sheet(options))
  end
  return (grid(options, locate))
end

return from_data
