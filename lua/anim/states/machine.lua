-- Which row a body is in: choosing it, changing to it, and moving on within it. Private.
local root = (...):match("^(.*)%.states%.[^.]*$")
local actions = require(root .. ".states.action")
local facing = require(root .. ".states.facing")
local moment = require(root .. ".time.moment")
local params = require(root .. ".states.params")

local MOMENT, huge, floor = moment.MOMENT, math.huge, math.floor

---An action may start in the last moment of its buffer, with inputs that are only set after that moment's update. So
---it is forgotten this much later.
local GRACE = 4 * MOMENT

---What shows a body's rows: a sprite or a character.
---@class anim.StateTarget
---@field source anim.Source
---@field flipped boolean
---@field play fun(self, row: anim.StateRow, direction: anim.Direction2D|false, x: number, y: number, fade: number?)
---@field steer fun(self, row: anim.StateRow, direction: anim.Direction2D|false, x: number, y: number)
---@field check_climb fun(self, row: anim.StateRow, situation: anim.Situation, call: string)
---@field climb fun(self, row: anim.StateRow, direction: anim.Direction2D|false, move: anim.Move, fade: number)
---@field position fun(self): number, number, boolean seconds in the clip; its length; whether it loops
---@field pace fun(self): number how fast the game lets it play
---@field save fun(self): table
---@field read fun(self, saved: any, body: anim.BodyState, call: string): function checks it; gives what restores it

local machine = {}

---@param self anim.BodyState
---@return anim.Move|false move that of the climb on show
function machine.move(self)
  return self.action and not self.via and self.action.move
end

---@param self anim.BodyState
---@return number seconds until the clip that it goes through, or its action, is over
local function until_over(self)
  local move = machine.move(self)
  if move then
    return move[1]:until_end()
  elseif not (self.via or self.action) then
    return huge
  end
  local _, length = self.target:position()
  local left = length / (self.via or self.row).speed - self.time
  return left <= MOMENT and 0 or left / self.target:pace()
end

---@param self anim.BodyState
---@return number seconds until time alone changes something
function machine.until_change(self)
  local gap, rows = until_over(self), self.states.actions
  for i = 1, #rows do
    local action = self.waiting[rows[i]]
    gap = action and math.min(gap, action.left + GRACE) or gap
  end
  return math.max(0, gap)
end

---@param self anim.BodyState
---@return anim.StateRow
local function winner(self)
  local rows = self.states.rows
  for i = 1, #rows - 1 do
    local row = rows[i]
    if self.action and self.row == row then
      return row
    elseif (not row.action or self.waiting[row]) and (not row.when or row.when(self.params)) then
      return row
    end
  end
  return rows[#rows]
end

---@param self anim.BodyState
---@param to anim.StateRow
---@return number fade
---@return anim.StateRow|false via
local function transition(self, to)
  local fade, from = to.fade or self.states.fade, self.row
  for _, each in ipairs(from and self.states.transitions or {}) do
    if (each.from or from) == from and (each.to or to) == to then
      return each.fade or fade, each.via or false
    end
  end
  return fade, false
end

---Starts to show its row, or the clip that leads to it.
---@param self anim.BodyState
---@param x number with `y`, the point in the row's blend
---@param y number
local function show(self, x, y)
  local move = machine.move(self)
  self.time, self.carry = 0.0, 0.0
  if move then
    self.target:climb(self.row, self.direction, move, self.fade)
  else
    self.target:play(self.via or self.row, self.direction, x, y, self.fade)
  end
end

---Ends what time has ended.
---@param self anim.BodyState
local function expire(self)
  local rows = self.states.actions
  if self.action and not self.via and until_over(self) <= MOMENT then
    local move = self.action.move
    actions.finish(self.action, move and move:cancelled() and "interrupted" or "finished")
  end
  for i = 1, #rows do
    local action = self.waiting[rows[i]]
    if action and action.left + GRACE <= MOMENT then
      actions.finish(action, "forgotten")
    end
  end
end

---Reads the game's table, and goes to the first row that holds. If reading raises, the row stays as it is.
---@param self anim.BodyState
---@param call string
function machine.decide(self, call)
  expire(self)
  local row, turns, direction, x, y = winner(self), self.states.facing, self.direction, 0.0, 0.0
  local changes = row ~= self.row or row.action and not self.action
  if turns and (changes or not row.action) then
    direction = facing.turn(turns, direction --[[@as anim.Direction2D]], params.read(turns.by, self.params, call))
  end
  if row.by then
    x, y = params.read(row.by, self.params, call)
  end
  if changes then
    if self.action then
      actions.finish(self.action, "interrupted")
    end
    self.fade, self.via = transition(self, row)
    self.row, self.direction = row, direction
    if row.action then
      self.action, self.waiting[row] = self.waiting[row], false
    end
    show(self, x, y)
  elseif self.via and until_over(self) <= MOMENT then
    self.via, self.direction = false, direction
    show(self, x, y)
  elseif not self.via and not row.action then
    self.direction = direction
    self.target:steer(row, direction, x, y)
  end
end

---@param self anim.BodyState
---@return number seconds in the clip of its row
---@return number length
---@return boolean loops
local function position(self)
  local move = machine.move(self)
  if move then
    return move[1].time, move:duration(), false
  end
  return self.target:position()
end

---@param self anim.BodyState
---@param name string
---@return boolean
function machine.during(self, name)
  local spans = self.row.spans
  for i = 1, self.via and 0 or #spans do
    if spans[i].name == name then
      local time, length, loops = position(self)
      time = loops and (time + MOMENT) % length or time + MOMENT
      return time >= spans[i].from and time < spans[i].to
    end
  end
  return false
end

---Notes the spans that start within a step.
---@param self anim.BodyState
---@param dt number above 0
local function enter_spans(self, dt)
  local spans, move = self.row.spans, machine.move(self)
  local time, length, loops = position(self)
  local rate = move and (move[1].paused and 0 or move[1].rate) or self.target:pace() * self.row.speed
  local first, last = time + (self.time == 0 and -MOMENT or MOMENT), time + dt * rate + MOMENT
  for i = 1, rate > 0 and #spans or 0 do
    local from = spans[i].from
    if loops and floor((last - from) / length) > floor((first - from) / length) or first < from and from <= last then
      self.entered[spans[i].name] = self.frame
    end
  end
end

---@param self anim.BodyState
---@return anim.Source|false source of the sprite or character, unless a climb keeps that to its own time
function machine.target_source(self)
  local move, source = machine.move(self), self.target.source
  return not (move and move[1]:leads(source.object)) and source
end

---Moves on, by no more than `until_change`.
---@param self anim.BodyState
---@param dt number
function machine.step(self, dt)
  local rows, move, source = self.states.actions, machine.move(self), machine.target_source(self)
  if dt > 0 and self.row.spans[1] and not self.via then
    enter_spans(self, dt)
  end
  self.time, self.carry = moment.add_time(self.time, self.carry, dt * self.target:pace())
  for i = 1, #rows do
    local action = self.waiting[rows[i]]
    if action then
      action.left = action.left - dt
    end
  end
  if move then
    move[1]:advance(dt)
  end
  if source and machine.target_source(self) then
    source:advance(dt, self.frame)
  end
end

return machine
