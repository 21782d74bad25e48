-- A batch is the rows of a schedule that have the same easing and the same shape. C has their numbers, and computes
-- them with SIMD (see src/core/tween/batch.h). This file has their tables, in the same order. Private.
local root = (...):match("^(.*)%.tween%.[^.]*$")
local code = require(root .. ".tween.code")
local core = require(root .. ".native.ffi.init")
local ordered_set = require(root .. ".base.ordered_set")
local shapes = require(root .. ".tween.shape")

local Numbers = core.metatables["anim.Batch"].methods
local add, remove, EMPTY = Numbers.add, Numbers.remove, shapes.EMPTY

-- A batch that has stood empty for so many passes is let go.
local MOST_IDLE = 256

---As many rows as C gives values for in one call. Its array part has their tables.
---@class anim.BatchPage
---@field [integer] any
---@field rows (anim.FieldRow|false)[]
---@field keys any[] for rows whose shape is not shared
---@field batch anim.Batch
---@field first integer how many rows come before it
---@field count integer

---@class anim.Batch: anim.Writer
---@field [integer] anim.BatchPage
---@field numbers userdata
---@field store anim.Store
---@field size integer of a page
---@field last anim.BatchPage the last that has rows, or else the first
---@field pages integer how many there are up to that one
---@field idle integer
---@field schedule anim.Schedule
---@field shape anim.Shape
---@field ease function
local Batch = {}
Batch.__index = Batch

local batches = {}

---@param now number
function Batch:show(now)
  if self.last.count > 0 then
    local store, numbers = self.store, self.numbers
    for i = 1, self.pages do
      local page = self[i]
      if page then
        store(page, numbers, page.first, now)
      end
    end
  elseif self.idle < MOST_IDLE then
    self.idle = self.idle + 1
  else
    self.schedule.batch_index[self.shape][self.ease] = nil
    ordered_set.remove(self.schedule.batches, self)
  end
end

---@param batch anim.Batch
---@param number integer
---@return anim.BatchPage
local function page_at(batch, number)
  batch[number] = batch[number] or { rows = {}, keys = {}, batch = batch, first = (number - 1) * batch.size, count = 0 }
  return batch[number]
end

---@param schedule anim.Schedule
---@param shape anim.Shape
---@param ease function
---@return anim.Batch? batch nil if the host cannot compile its store
local function new_batch(schedule, shape, ease)
  local numbers, size = core.batch(ease, math.max(1, #shape.keys))
  size = core.ffi and core.batch_ffi_rows or size
  shape.store = shape.store or code.store(shape, size)
  if shape.store then
    -- stylua: ignore
    local batch = setmetatable({
      numbers = numbers, store = shape.store, size = size, last = false, pages = 1, idle = 0,
      schedule = schedule, shape = shape, ease = ease,
    }, Batch)
    batch.last = page_at(batch, 1)
    schedule.batch_index[shape] = schedule.batch_index[shape] or {}
    ordered_set.add(schedule.batches, batch)
    schedule.batch_index[shape][ease] = batch
    return batch
  end
end

---Puts a row of plain numbers in its batch.
---@param tween anim.Tween
---@param row anim.FieldRow one of its rows
---@return boolean added false if there can be no batches
function batches.add(tween, row)
  local schedule, shape, ease, holder = tween.schedule, row.shape, tween.ease, row.target
  local common = shape.shared and shape or EMPTY
  local by_ease = schedule.batch_index[common]
  local batch = by_ease and by_ease[ease] or new_batch(schedule, common, ease)
  if not batch then
    return false
  end
  local page, pages = batch.last, batch.pages
  if page.count == batch.size then
    page, pages = page_at(batch, pages + 1), pages + 1
  end
  local place = page.count + 1
  if page[place] == nil then -- takes the memory before C has the row
    page.rows[place] = false
    page[place] = false
  end
  if common == EMPTY then
    page.keys[place] = shape.keys[1]
  end
  -- stylua: ignore
  add(
    batch.numbers, holder, tween.start, tween.pace / tween.duration, tween.passes * tween.mirror,
    row[1], row[2], row[3], row[4], row[5], row[6], row[7], row[8]
  )
  page[place], page.rows[place], page.count, row.page, row.slot = holder, row, place, page, place
  if place == 1 then
    batch.last, batch.pages, batch.idle = page, pages, 0
  end
  return true
end

---Takes a row out of its batch. The last row fills the gap.
---@param row anim.FieldRow one that has a page
function batches.remove(row)
  local page = row.page --[[@as anim.BatchPage]]
  local place = row.slot
  local batch = page.batch
  local last = batch.last
  local count = last.count
  remove(batch.numbers, page.first + place)
  local moved = last.rows[count] --[[@as anim.FieldRow]]
  page[place], page.rows[place], moved.page, moved.slot = last[count], moved, page, place
  if batch.shape == EMPTY then
    page.keys[place] = last.keys[count]
    last.keys[count] = false
  end
  last[count], last.rows[count], last.count, row.page = false, false, count - 1, false
  local pages = batch.pages
  if count == 1 and pages > 1 then -- one empty page is kept, so that a count that wavers takes no memory
    batch.last, batch.pages = batch[pages - 1], pages - 1
    if batch[pages + 1] then
      batch[pages + 1] = nil
    end
  end
end

return batches
