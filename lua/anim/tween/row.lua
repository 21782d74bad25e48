-- A tween keeps its fields in rows. A row is up to four fields of one table, and the tween is itself its first row,
-- so most tweens are a single table. Private.
local root = (...):match("^(.*)%.tween%.[^.]*$")
local shapes = require(root .. ".tween.shape")

---Its array part has two slots for each key: the start value, and the goal. A goal that is not a number is an
---anim.Value until the tween starts. Then it is that value's curve, and the start value is false.
---@class anim.FieldRow
---@field [integer] any
---@field target any the table that has the fields
---@field shape anim.Shape their keys
---@field page anim.BatchPage|false
---@field slot integer its place in that page
---@field next_row? anim.FieldRow
---@field tween? anim.Tween unless it is the tween itself
---@field shared? anim.FieldOwners those of its table, if other tweens have been on that
---@field offsets? table<any, number> by key: what additive tweens have added; for one of those, what it has

local rows = {}

---Adds a field to a tween that has not started.
---@param tween anim.Tween
---@param last anim.FieldRow its last row
---@param holder any
---@param key any
---@param goal number|anim.Value
---@return anim.FieldRow last
function rows.append(tween, last, holder, key, goal)
  local shape = rawequal(last.target, holder) and shapes.extend(last.shape, key) or nil
  if not shape then
    shape = shapes.extend(shapes.EMPTY, key) --[[@as anim.Shape]]
    last.next_row = { 0, 0, 0, 0, 0, 0, 0, 0, target = holder, shape = shape, page = false, slot = 0, tween = tween }
    last = last.next_row --[[@as anim.FieldRow]]
  end
  last.shape, last[2 * #shape.keys] = shape, goal
  return last
end

---Takes a field out of a row that is in no batch.
---@param row anim.FieldRow
---@param key any
function rows.remove(row, key)
  local old = row.shape.keys
  row.shape = shapes.without(row.shape, key)
  local at = 1
  for i, each in ipairs(old) do
    if each ~= key then
      row[at], row[at + 1], at = row[2 * i - 1], row[2 * i], at + 2
    end
  end
end

return rows
