-- anim.grid: a sheet from an image that is cut into even cells.
local root = (...):match("^(.*)%.sprite%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.core")
local sheet = require(root .. ".sprite.sheet")

local CALL = "anim.grid"
local KEYS = check.keys("width", "height", "columns", "rows", "frames", "margin", "spacing", "fps", "tags", "image")

---@class anim.GridOptions
---@field width number of the whole image
---@field height number of the whole image
---@field columns? integer 1 by default
---@field rows? integer 1 by default
---@field frames? integer how many cells are used, if the last row is not full
---@field margin? number round the edge of the image
---@field spacing? number between cells
---@field fps? number 10 by default
---@field tags? table by name, or a list of tags with names; `{ 1, 4 }` is short for `from` and `to`
---@field image? string

---@param data any
---@param name? string
---@return any tag as a sheet takes it
local function read_tag(data, name)
  if type(data) ~= "table" then
    check.expected(data, CALL, name and "tag " .. check.describe(name) or "tags", "a table")
  end
  local tag = {}
  for key, value in pairs(data) do
    tag[key] = value
  end
  if tag[1] ~= nil and tag.from == nil and tag.to == nil then
    tag.from, tag.to, tag[1], tag[2] = tag[1], tag[2] == nil and tag[1] or tag[2], nil, nil
  end
  tag.name = name or tag.name
  return tag
end

---Those in a list keep their order, and those that are keyed by name follow in the order of their names.
---@param given table
---@return table[]
local function read_tags(given)
  local tags, names = {}, {}
  for i, data in ipairs(check.type(given, "table", CALL, "tags")) do
    tags[i] = read_tag(data)
  end
  for key in pairs(given) do
    if type(key) == "string" then
      names[#names + 1] = key
    elseif not tags[key] then
      check.fail(CALL, "tags: unknown key %s", check.describe(key))
    end
  end
  table.sort(names)
  for _, name in ipairs(names) do
    tags[#tags + 1] = read_tag(given[name], name)
  end
  return tags
end

---@param options table
---@param side string
---@param cells integer
---@param margin number
---@param spacing number
---@return number size of a cell, in whole pixels
local function cell_size(options, side, cells, margin, spacing)
  local size = (check.positive(options[side], CALL, side) - 2.0 * margin - (cells - 1.0) * spacing) / cells
  if size <= 0 then
    check.fail(CALL, "%s: the margin and the spacing leave no room for the frames", side)
  elseif size % 1 ~= 0 then
    local cause = "%s: %s pixels in %d %s make cells of %s, not whole pixels: check the count, margin and spacing"
    local lines = side == "width" and "columns" or "rows"
    check.fail(CALL, cause, side, check.describe(options[side]), cells, lines, check.describe(size))
  end
  return size < 2 ^ 31 and math.floor(size) or size
end

---@param options anim.GridOptions
---@return anim.Sheet
return function(options)
  check.options(check.type(options, "table", CALL, "argument 1"), KEYS, CALL)
  local most = core.most_frames
  local columns = options.columns == nil and 1 or check.integer(options.columns, 1, most, CALL, "columns")
  local rows = options.rows == nil and 1 or check.integer(options.rows, 1, most, CALL, "rows")
  if columns * rows > most then
    check.fail(CALL, "%d columns of %d rows is past the limit of %d frames", columns, rows, most)
  end
  local count = columns * rows
  count = options.frames == nil and count or check.integer(options.frames, 1, count, CALL, "frames")
  local margin = options.margin == nil and 0 or check.not_negative(options.margin, CALL, "margin")
  local spacing = options.spacing == nil and 0 or check.not_negative(options.spacing, CALL, "spacing")
  local duration = options.fps ~= nil and 1 / check.positive(options.fps, CALL, "fps") or nil
  local w = cell_size(options, "width", columns, margin, spacing)
  local h = cell_size(options, "height", rows, margin, spacing)
  local frames = {}
  for i = 0, count - 1 do
    local x, y = margin + i % columns * (w + spacing), margin + math.floor(i / columns) * (h + spacing)
    frames[i + 1] = { x = x, y = y, w = w, h = h, duration = duration }
  end
  local tags = options.tags ~= nil and read_tags(options.tags) or nil
  return (sheet.new(CALL, { frames = frames, tags = tags, images = { options.image } }))
end
