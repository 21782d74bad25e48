-- A tween: the task that moves fields to their goals. Its rows of plain numbers go into batches. It writes its
-- fields by itself at its end, and all along if it has a curve, a Lua easing or a setter. Private.
local root = (...):match("^(.*)%.tween%.[^.]*$")
local batches = require(root .. ".tween.batch")
local core = require(root .. ".native.ffi.init")
local easing = require(root .. ".tween.easing")
local field_index = require(root .. ".tween.field_index")
local getmetatable = require(root .. ".native.getmetatable")
local goals = require(root .. ".tween.goal")
local ordered_set = require(root .. ".base.ordered_set")
local rows = require(root .. ".tween.row")
local shapes = require(root .. ".tween.shape")
local target_index = require(root .. ".time.target_index")
local tasks = require(root .. ".time.task")
local values = require(root .. ".tween.values.init")

local MOMENT, WHOLE, EMPTY, DONE = require(root .. ".time.moment").MOMENT, values.WHOLE, shapes.EMPTY, tasks.DONE
local share_of, blend, ease, batch_add, batch_remove =
  core.tween_share, values.blend, values.ease, batches.add, batches.remove
local huge, rawget, type = math.huge, rawget, type

---@class anim.Tween: anim.Task, anim.FieldRow, anim.Manner
---@field mirror integer -1 for ping-pong, else 1
---@field additive boolean
---@field flat boolean whether its target is a table, and its goals are plain numbers in that table
---@field tree? anim.GoalTree a goal that is walked when it starts, since the tables in its target may be replaced
---@field first? anim.GoalTree its start values
---@field ready boolean whether it has claimed its fields and read their start values
---@field path? anim.PathValues of `anim.follow`
local Tween = tasks.kind()
Tween.ease, Tween.native, Tween.mirror = easing.resolve("quad_out", "anim", "easing"), true, 1
Tween.relative, Tween.additive, Tween.flat = false, false, true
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

---Gives a tween a row for each table that its tree reaches.
---@param self anim.Tween
---@return string? problem
local function list_fields(self)
  local last = self ---@type anim.FieldRow
  return goals.walk(self.target, self.tree, function(holder, key, goal)
    if not rawequal(holder, self.target) and not rawequal(holder, last.target) then
      self.holders = self.holders or {}
      self.holders[#self.holders + 1] = holder
      target_index.add(self.group.targets, holder, self)
    end
    last = rows.append(self, last, holder, key, goal)
  end)
end

---Writes a tween's start values.
---@param self anim.Tween
---@return string? problem
function tweens.write_start(self)
  return goals.walk(self.target, self.first, function(holder, key, value)
    local entry = target_index.entry(self.group.targets, holder)
    local offset = entry and entry.fields and field_index.offset(entry.fields, key)
    holder[key] = offset and value + offset or value
  end)
end

---Whether storing in a field may run the user's code. Such a field cannot be in a batch, since that code may raise,
---or stop and start tweens, in the middle of it.
---@param holder any
---@param key any
---@return boolean
local function has_setter(holder, key)
  if type(holder) ~= "table" then
    return type(holder) == "userdata"
  elseif rawget(holder, key) ~= nil then
    return false
  end
  local meta = getmetatable(holder)
  return type(meta) ~= "table" or rawget(meta, "__newindex") ~= nil
end

---Reads a field's start value, and settles how it moves.
---@param self anim.Tween
---@param row anim.FieldRow
---@param i integer
---@return string? problem
local function open_field(self, row, i)
  local holder, key, goal = row.target, row.shape.keys[i], row[2 * i]
  local number, from = type(goal) == "number", nil
  local adds = self.additive and (number or goal.numeric)
  local offset = not self.additive and row.shared and field_index.offset(row.shared, key)
  if values.needs_number(goal, self) then
    from = holder[key]
    if type(from) ~= "number" or from - from ~= 0 then
      return (goals.refuse(from, goals.name("", key)))
    end
    from = adds and 0 or offset and from - offset or from
  elseif goal.reads then
    from = goal.copy(holder)
  end
  if adds or offset and (number or goal.numeric) then
    row.offsets = row.offsets or {}
    row.offsets[key] = offset or 0
  end
  row[2 * i - 1], row[2 * i] = values.begin(goal, from, self, key)
  if row.offsets or not number or has_setter(holder, key) then
    self.writes = true
  end
end

---@return string? problem
function Tween:open()
  local problem = self.tree and list_fields(self)
  local row = not problem and self ---@type anim.FieldRow|false|nil
  while row do
    if self.additive or self.group.targets[row.target] ~= self then
      field_index.claim(self, row)
    end
    row = row.next_row
  end
  problem = problem or self.first and self.event and tweens.write_start(self) or nil
  problem = problem or self.tree and self.event and goals.walk(self.target, self.tree, tweens.refuse) or nil
  local plain = self.flat and not (self.relative or self.turns)
  row = not problem and self
  while row do
    local holder, shape = row.target, row.shape
    local keys = shape.keys
    for i = 1, #keys do
      local from = plain and not row.shared and rawget(holder, keys[i])
      if type(from) == "number" and from - from == 0 then -- as open_field would leave it
        row[2 * i - 1] = from
      elseif not problem and row.shape == shape then
        problem = open_field(self, row, i)
      end
    end
    row = row.next_row
  end
  if problem or not self.event then -- a getter may have stopped it
    return problem
  end
  self.ready = true
  if self.writes or not self.native then
    self:unbatch()
    self.shown = self.schedule.now
    if not self.flat and not self.tree then
      self:write(tasks.elapsed(self))
    end
  else
    self:retimed()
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
  self.writes = true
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

---@param self anim.Tween
---@param t number the share of a pass
local function write_at(self, t)
  local eased, row = t == 1 and 1 or ease(self, t), self.ready and self ---@type number, anim.FieldRow|false|nil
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
      elseif eased ~= 1 then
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

---@param elapsed number
function Tween:write(elapsed)
  write_at(self, share_of(elapsed, self.duration, self.passes * self.mirror, self.schedule.now))
end

---@param ended boolean
function Tween:close(ended)
  local row = self ---@type anim.FieldRow?
  while row do
    if row.page then
      batch_remove(row)
    end
    if row.shared then
      field_index.release(row)
    end
    row = row.next_row
  end
  if ended and self.mirror > 0 then
    write_at(self, 1)
  elseif ended then
    self:write(huge)
  end
  self.shape = EMPTY
  if self.writes or self.next_row or self.shared or not self.flat or not self.native then
    -- A write that is under way finds its rows empty. The rest is so that a handle keeps nothing alive.
    row = self.next_row
    while row do
      row.shape, row = EMPTY, row.next_row
    end
    self.next_row, self.shared, self.tree, self.first, self.ease, self.path = nil, nil, nil, nil, nil, nil
    self[2], self[4], self[6], self[8] = 0, 0, 0, 0
  end
end

---@param holder any
---@param key any
---@param name string
---@return string? problem why a field cannot be tweened
function tweens.refuse(holder, key, _, name)
  if goals.is_constant(holder, key) then
    return ('target, field "%s": it is constant'):format(name)
  end
  return (goals.refuse(goals.read(holder, key), name))
end

return tweens
