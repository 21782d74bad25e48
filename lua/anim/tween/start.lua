-- How a tween starts: it lists its fields, takes them from older tweens, and reads their start values. Private.
local root = (...):match("^(.*)%.tween%.[^.]*$")
local field_index = require(root .. ".tween.field_index")
local getmetatable = require(root .. ".native.getmetatable")
local goals = require(root .. ".tween.goal")
local rows = require(root .. ".tween.row")
local target_index = require(root .. ".time.target_index")
local values = require(root .. ".tween.values.init")

local start = {}

---@param holder any
---@param key any
---@param name string
---@return string? problem why a field cannot be tweened
function start.refuse(holder, key, _, name)
  if goals.is_constant(holder, key) then
    return ('target, field "%s": it is constant'):format(name)
  end
  return (goals.refuse(goals.read(holder, key), name))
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
function start.write(self)
  return goals.walk(self.target, self.first, function(holder, key, value)
    local offset = field_index.offset(self.group, holder, key)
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
  local offset = not self.additive and row.shared and field_index.offset(self.group, holder, key)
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
  if not number then
    self.writes, self.jumps = true, true
  elseif row.offsets or has_setter(holder, key) then
    self.writes = true
  end
end

---A getter or a setter may stop the tween on the way, which takes its event.
---@param self anim.Tween
---@return string? problem
function start.open(self)
  local problem = self.tree and list_fields(self)
  local row = not problem and self ---@type anim.FieldRow|false|nil
  while row do
    if self.additive or self.group.targets[row.target] ~= self then
      field_index.claim(self, row)
    end
    row = row.next_row
  end
  problem = problem or self.first and self.event and start.write(self) or nil
  problem = problem or self.tree and self.event and goals.walk(self.target, self.tree, start.refuse) or nil
  row = self
  while row and not problem do
    local shape = row.shape
    for i = 1, #shape.keys do
      problem = problem or row.shape == shape and open_field(self, row, i) or nil
    end
    row = row.next_row
  end
  return problem
end

return start
