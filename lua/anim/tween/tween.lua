-- A tween: the task that moves fields to their goals. Its rows of plain numbers go into batches. It writes its
-- fields by itself at its end, and all along if it has a curve, a Lua easing or a setter. Private.
local root = (...):match("^(.*)%.tween%.[^.]*$")
local batches = require(root .. ".tween.batch")
local code = require(root .. ".tween.code")
local core = require(root .. ".native.ffi.init")
local easing = require(root .. ".tween.easing")
local field_index = require(root .. ".tween.field_index")
local getmetatable = require(root .. ".native.getmetatable")
local ordered_set = require(root .. ".base.ordered_set")
local rows = require(root .. ".tween.row")
local shapes = require(root .. ".tween.shape")
local start = require(root .. ".tween.start")
local tasks = require(root .. ".time.task")
local values = require(root .. ".tween.values.init")

local MOMENT, WHOLE, EMPTY, DONE = require(root .. ".time.moment").MOMENT, values.WHOLE, shapes.EMPTY, tasks.DONE
local share_of, blend, ease, batch_add, batch_remove =
  core.tween_share, values.blend, values.ease, batches.add, batches.remove
local huge, setmetatable = math.huge, setmetatable

---@class anim.Tween: anim.Task, anim.FieldRow, anim.Manner
---@field mirror integer -1 for ping-pong, else 1
---@field additive boolean
---@field plain boolean it is one row of numbers, alone on its table, and only eased or delayed; see `open`
---@field tree? anim.GoalTree a goal that is walked when it starts, since the tables in its target may be replaced
---@field first? anim.GoalTree its start values
---@field ready boolean whether it has claimed its fields and read their start values
---@field jumps? boolean it need not begin at what its fields have, since it has a curve or has been sought
---@field path? anim.PathValues of `anim.follow`
local Tween = tasks.kind()
Tween.ease, Tween.native, Tween.mirror = easing.resolve("quad_out", "anim", "easing"), true, 1
Tween.relative, Tween.additive, Tween.plain = false, false, true
Tween.call, Tween.place = "anim.update", "the result of a tween's easing"

local tweens = {}

---Makes a tween with no fields, which is not yet added to its group.
---@param group anim.GroupState
---@param target any
---@param seconds number
---@return anim.Tween
function tweens.new(group, target, seconds)
  -- Every key that it is sure to need, since growing a table is slow.
  -- stylua: ignore
  return setmetatable({
    0, 0, 0, 0, 0, 0, 0, 0, state = DONE, order = 0, event = false, group = group, schedule = group.schedule,
    start = 0.0, target = target, duration = seconds + 0.0, shape = EMPTY, page = false, slot = 0, ready = false,
  }, Tween)
end

---@param task anim.Task
---@return boolean
function tweens.is(task)
  return getmetatable(task) == Tween
end

---For a plain tween, code that is written for its shape does at once what start.lua and `write` do field by field.
---@return string? problem
function Tween:open()
  local target, shape, pace = self.target, self.shape, self.pace
  local read = self.plain and self.group.targets[target] == self and (shape.read or code.reader(shape))
  if read and read(self, target) then
    self.ready = true
    if pace > 0 and self.duration >= MOMENT * pace and not batch_add(self, self) then
      self:unbatch()
    end
    return nil
  end
  self.plain = false
  local problem = start.open(self)
  if problem or not self.event then
    return problem
  end
  self.ready = true
  if self.writes or not self.native then
    self:unbatch()
    self.shown = self.schedule.now
  else
    self:retimed()
  end
  if self.jumps then
    self:write(tasks.elapsed(self))
  end
end

function Tween:sought()
  if not self.ready then
    self.plain, self.jumps = false, true
  end
end

---@param self anim.Tween
local function leave_batches(self)
  local row = self ---@type anim.FieldRow?
  while row do
    if row.page then
      batch_remove(row)
    end
    row = row.next_row
  end
end

---From now on it writes its fields by itself.
function Tween:unbatch()
  ordered_set.add(self.schedule.writers, self)
  self.plain, self.writes = false, true
  leave_batches(self)
end

---Puts its rows in their batches. It is in none while it is paused.
function Tween:retimed()
  local pace, row = self.pace, self.ready and not self.writes and self ---@type number, anim.FieldRow|false|nil
  while row do
    if row.page then
      batch_remove(row)
    end
    if pace > 0 and self.duration >= MOMENT * pace and row.shape ~= EMPTY and not batch_add(self, row) then
      return self:unbatch()
    end
    row = row.next_row
  end
end

---Leaves a field to a newer tween.
---@param row anim.FieldRow
---@param key any
function Tween:give_up(row, key)
  local batched = row.page
  if batched then
    batch_remove(row)
  end
  rows.remove(row, key)
  if batched and row.shape ~= EMPTY then
    batch_add(self, row)
  end
end

---@param elapsed number
function Tween:write(elapsed)
  local t = share_of(elapsed, self.duration, self.passes * self.mirror, self.schedule.now)
  local eased, row = ease(self, t), self.ready and self ---@type number, anim.FieldRow|false|nil
  while row do
    local holder, shape, offsets = row.target, row.shape, row.offsets
    local keys = shape.keys
    for i = 1, #keys do
      if row.shape ~= shape then -- a setter has stopped it, or taken a field
        break
      end
      local key, from, value = keys[i], row[2 * i - 1], row[2 * i]
      if not from then
        value = value(eased, t, holder)
      else
        value = blend(from, value, eased)
      end
      local offset = offsets and offsets[key]
      if offset and self.additive then
        field_index.add(row, key, value)
      elseif key ~= WHOLE then
        holder[key] = offset and value + offset or value
      end
    end
    row = row.next_row
  end
end

---@param ended boolean
function Tween:close(ended)
  if self.plain then
    local shape = self.shape
    if self.page then
      batch_remove(self)
    end
    self.shape = EMPTY
    return ended and self.ready and shape.finish(self, self.target)
  end
  leave_batches(self)
  local row = self ---@type anim.FieldRow?
  while row do
    if row.shared then
      field_index.release(row)
    end
    row = row.next_row
  end
  if ended then
    self:write(huge)
  end
  -- A write that is under way finds its rows empty, and a handle keeps nothing alive.
  row = self
  while row do
    row.shape, row = EMPTY, row.next_row
  end
  self.next_row, self.shared, self.tree, self.first, self.ease, self.path = nil, nil, nil, nil, nil, nil
  self[2], self[4], self[6], self[8] = 0, 0, 0, 0
end

return tweens
