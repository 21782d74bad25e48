-- A body as plain data: tables, strings, booleans and finite numbers. Private.
local root = (...):match("^(.*)%.states%.[^.]*$")
local actions = require(root .. ".states.action")
local check = require(root .. ".base.check")
local climbing = require(root .. ".states.climbing")
local facing = require(root .. ".states.facing")
local machine = require(root .. ".states.machine")
local rows = require(root .. ".states.row")

local saving = {}

---@param action anim.ActionState
---@return table
local function save_action(action)
  local move = action.move and climbing.save(action.row, action.move) or nil
  return { state = action.row.name, serial = action.serial, left = action.left, move = move }
end

---@param self anim.BodyState
---@return table saved
function saving.save(self)
  local saved = {
    state = self.row.name,
    via = self.via and self.via.index or nil,
    fade = self.fade,
    time = self.time,
    facing = self.direction and self.direction.name or nil,
    action = self.action and save_action(self.action) or nil,
    waiting = {},
    fired = self.fired,
    entered = {},
    [self.target.source.name] = self.target:save(),
  }
  for _, row in ipairs(self.states.actions) do
    saved.waiting[#saved.waiting + 1] = self.waiting[row] and save_action(self.waiting[row]) or nil
  end
  for name, frame in pairs(self.entered) do
    saved.entered[name] = frame == self.frame or nil
  end
  return saved
end

---@param self anim.BodyState
---@param saved any
---@param call string
---@param place string
---@return anim.ActionState action a new one
local function load_action(self, saved, call, place)
  local row = rows.find(self.states, check.type(saved, "table", call, place).state, call, place)
  if not row.action then
    check.fail(call, "%s: %s is no action", place, row.place)
  end
  local move = row.climb and climbing.load(self, row, saved.move, call)
  local action = actions.new(self, row, check.integer(saved.serial, 1, 2 ^ 53, call, place .. ", serial"), move)
  action.left = check.number(saved.left, call, place .. ", left")
  return action
end

---Where a firing that was saved is still under way, it keeps its handle, and so its callbacks and those who wait for
---it. The others that are under way end.
---@param self anim.BodyState
---@param loaded anim.ActionState[] is changed to have those that are kept
---@param call string
local function keep_handles(self, loaded, call)
  local live = { self.action or nil }
  for _, row in ipairs(self.states.actions) do
    live[#live + 1] = self.waiting[row] or nil
  end
  for _, old in ipairs(live) do
    local kept = false
    for i, new in ipairs(loaded) do
      local same = not kept and old.row == new.row and old.serial == new.serial
      if same and (not old.move or climbing.follow(old.row, old.move, new.move, call)) then
        loaded[i], old.left, kept = old, new.left, true
      end
    end
    if not kept then
      actions.finish(old, old == self.action and "interrupted" or "forgotten")
    end
  end
end

---Checks it all before it changes anything.
---@param self anim.BodyState
---@param saved any
---@param call string
function saving.restore(self, saved, call)
  local states, loaded = self.states, {}
  local row = rows.find(states, check.type(saved, "table", call, "saved").state, call, "saved, state")
  local via = saved.via ~= nil
    and states.shown[check.integer(saved.via, #states.rows + 1, #states.shown, call, "saved, via")]
  local direction = states.facing and facing.find(states.facing, saved.facing, call, "saved, facing") or false
  local fade, time =
    check.not_negative(saved.fade, call, "saved, fade"), check.not_negative(saved.time, call, "saved, time")
  local fired = check.integer(saved.fired, 0, 2 ^ 53, call, "saved, fired")
  local entered, seen = check.type(saved.entered, "table", call, "saved, entered"), {}
  for i, each in ipairs(check.list(saved.waiting, call, "saved, waiting")) do
    loaded[i] = load_action(self, each, call, "saved, waiting")
    if seen[loaded[i].row] then
      check.fail(call, "saved, waiting: %s is there twice", loaded[i].row.place)
    end
    seen[loaded[i].row] = true
  end
  local count = #loaded
  if saved.action ~= nil then
    loaded[count + 1] = load_action(self, saved.action, call, "saved, action")
    if loaded[count + 1].row ~= row then
      check.fail(call, "saved, action: it is not of the state %s", check.describe(row.name))
    end
  end
  local restore_target = self.target:read(saved[self.target.source.name], self, call)

  keep_handles(self, loaded, call)
  self.row, self.via, self.direction, self.fade, self.time, self.carry = row, via, direction, fade, time, 0
  self.action, self.fired = loaded[count + 1] or false, fired
  for _, each in ipairs(states.actions) do
    self.waiting[each] = false
  end
  for i = 1, count do
    self.waiting[loaded[i].row] = loaded[i]
  end
  for name in pairs(self.entered) do
    self.entered[name] = entered[name] == true and self.frame
  end
  restore_target(machine.move(self))
end

return saving
