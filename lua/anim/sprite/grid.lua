-- A sheet from an image that is cut into even cells. Private.
local root = (...):match("^(.*)%.sprite%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.core")
local frame_data = require(root .. ".sprite.frames")
local image_size = require(root .. ".sprite.picture").image_size
local sheet = require(root .. ".sprite.sheet")
local tag_data = require(root .. ".sprite.tags")

local CALL = "anim.grid"
-- stylua: ignore
local KEYS = check.keys(
  "width", "height", "frame_width", "frame_height", "columns", "rows", "frames", "left", "top", "margin", "spacing",
  "fps", "tags", "slices", "image"
)
local ACROSS = { side = "width", cell = "frame_width", count = "columns", start = "left" }
local DOWN = { side = "height", cell = "frame_height", count = "rows", start = "top" }

---@class anim.GridOptions
---@field width? number of the whole image; by default, that of `image`
---@field height? number of the whole image
---@field frame_width? number of a cell
---@field frame_height? number of a cell
---@field columns? integer as many as fit, with `frame_width`; else 1
---@field rows? integer as many as fit, with `frame_height`; else 1
---@field frames? integer how many cells are used, if the last row is not full
---@field left? number where the grid starts in the image
---@field top? number
---@field margin? number round the edge of the grid
---@field spacing? number between cells
---@field fps? number 10 by default
---@field tags? table by name, or a list of tags with names; `{ 1, 4 }` is short for `from` and `to`
---@field slices? table by name, or a list of slices with names
---@field image? any a file's name, an anim.Image or one of LÖVE's pictures

---@param options table
---@param key string
---@return number pixels
local function gap(options, key)
  return options[key] == nil and 0 or check.not_negative(options[key], CALL, key)
end

---@param options table
---@param axis table ACROSS or DOWN
---@param count integer
---@param side any of the image
---@return number size of a cell, in whole pixels
local function share_out(options, axis, count, side)
  local room = check.positive(side, CALL, axis.side) - gap(options, axis.start) - 2.0 * gap(options, "margin")
  local size = (room - (count - 1.0) * gap(options, "spacing")) / count
  if size <= 0 then
    check.fail(CALL, "%s: the margin and the spacing leave no room for the frames", axis.side)
  elseif size % 1 ~= 0 then
    local cause = "%s: %s pixels in %d %s make cells of %s, not whole pixels: check the count, margin and spacing"
    check.fail(CALL, cause, axis.side, check.describe(side), count, axis.count, check.describe(size))
  end
  return size < 2 ^ 31 and math.floor(size) or size
end

---@param options table
---@param axis table ACROSS or DOWN
---@param side any of the image; nil if it is not known
---@return integer count of cells
---@return number size of one
---@return number start of the first
local function read_axis(options, axis, side)
  local count, size = options[axis.count], options[axis.cell]
  local start, spacing = gap(options, axis.start) + gap(options, "margin"), gap(options, "spacing")
  count = count ~= nil and check.integer(count, 1, core.most_frames, CALL, axis.count) or nil
  if size == nil then
    return count or 1, share_out(options, axis, count or 1, side), start
  end
  size = check.integer(size, 1, 2147483647, CALL, axis.cell)
  if count and side == nil then
    return count, size, start
  end
  local fit = math.floor((check.positive(side, CALL, axis.side) - start + spacing) / (size + spacing))
  if fit < (count or 1) then
    local cause = "%s: %s pixels have no room for %d %s of %d"
    check.fail(CALL, cause, axis.side, check.describe(side), count or 1, axis.count, size)
  end
  return count or check.integer(fit, 1, core.most_frames, CALL, axis.count), size, start
end

---@param options table
---@param locate? fun(name: string): string
---@return any width
---@return any height
local function read_size(options, locate)
  local width, height, image = options.width, options.height, options.image
  local lacks_width = width == nil and not (options.frame_width and options.columns)
  local lacks_height = height == nil and not (options.frame_height and options.rows)
  if image == nil or not (lacks_width or lacks_height) then
    return width, height
  end
  local across, down = image_size(locate and type(image) == "string" and locate(image) or image, CALL)
  return width == nil and across or width, height == nil and down or height
end

---Turns a tag's `cells`, which are pairs of columns and rows, into its `frames`.
---@param tag table
---@param columns integer
---@param rows integer
local function read_cells(tag, columns, rows)
  local call, frames = CALL .. ": tag " .. check.describe(tag.name), {}
  local cells = check.list(tag.cells, call, "cells")
  if tag.frames ~= nil or tag.from ~= nil or tag.to ~= nil then
    check.fail(call, "give cells or frames, not both")
  end
  for i = 1, math.max(1, #cells), 2 do
    local left, right, across = tag_data.range(cells[i], columns, call, "cells: column")
    local top, bottom, down = tag_data.range(cells[i + 1], rows, call, "cells: row")
    for row = top, bottom, down do
      for column = left, right, across do
        frames[#frames + 1] = (row - 1) * columns + column
      end
    end
    if #frames > core.most_frames then
      check.fail(call, "cells: they are past the limit of %d frames", core.most_frames)
    end
  end
  tag.frames, tag.cells = frames, nil
end

---@param columns any
---@param rows any
local function check_cells(columns, rows)
  if type(columns) == "number" and type(rows) == "number" and (columns + 0.0) * rows > core.most_frames then
    local cause = "%s columns of %s rows is past the limit of %d frames"
    check.fail(CALL, cause, check.describe(columns), check.describe(rows), core.most_frames)
  end
end

---@param options anim.GridOptions
---@param locate? fun(name: string): string where to read its image, if that has to be measured
---@return anim.Sheet
return function(options, locate)
  check.options(check.type(options, "table", CALL, "argument 1"), KEYS, CALL)
  check_cells(options.columns, options.rows)
  local width, height = read_size(options, locate)
  local columns, w, left = read_axis(options, ACROSS, width)
  local rows, h, top = read_axis(options, DOWN, height)
  local count, spacing = columns * rows, gap(options, "spacing")
  check_cells(columns, rows)
  count = options.frames == nil and count or check.integer(options.frames, 1, count, CALL, "frames")
  local frames, tags = {}, tag_data.list(options.tags, CALL)
  for i = 0, count - 1 do
    frames[i + 1] = { left + i % columns * (w + spacing), top + math.floor(i / columns) * (h + spacing), w, h }
  end
  for _, tag in ipairs(tags) do
    if tag.cells ~= nil then
      read_cells(tag, columns, rows)
    end
  end
  local slices = frame_data.by_name(options.slices, CALL, "slice")
  return (
    sheet.new(CALL, { frames = frames, fps = options.fps, tags = tags, slices = slices, images = { options.image } })
  )
end
