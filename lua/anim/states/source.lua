-- How a body moves through time, by hand or in a group: from one change of state, or one event of what it plays, to
-- the next. Private.
local root = (...):match("^(.*)%.states%.[^.]*$")
local actions = require(root .. ".states.action")
local callbacks = require(root .. ".time.callbacks")
local machine = require(root .. ".states.machine")

local MOMENT, huge = require(root .. ".time.moment").MOMENT, math.huge
local CALL = "body:update"

---@class anim.BodyState: anim.Source
---@field states anim.StateTable
---@field target anim.StateTarget
---@field params table
---@field row anim.StateRow
---@field via anim.StateRow|false the clip that it is going through on the way to that row
---@field fade number of the last change
---@field time number seconds since that clip, or the row, began to show
---@field carry number
---@field direction anim.Direction2D|false
---@field action anim.ActionState|false the one that plays
---@field waiting table<anim.StateRow, anim.ActionState|false> those that have been fired, and cannot start yet
---@field fired integer how many there have been
---@field frame integer names the last update: a group's count, or one below 0 by hand
---@field by_hand integer the last of those below 0
---@field entered table<string, integer|false> the update in which each span last began
---@field calls any[] the callbacks that are due, each followed by its argument
local Source = { writes = true, by_frames = true }

---@param source anim.Source|false
---@return number seconds
local function until_event(source)
  return source and source:until_event() or huge
end

---@param self anim.BodyState
---@return anim.Source source of its climb or its target, whichever has the sooner event
---@return number seconds until that
local function sooner(self)
  local move, gap = machine.move(self), until_event(machine.target_source(self))
  local climbing = until_event(move and move[1])
  if move and climbing <= gap then
    return move[1], climbing
  end
  return self.target.source, gap
end

---Whether it has its target still, and has not been released or replaced.
---@return boolean
function Source:leading()
  return self.target.source.leader == self
end

---@return number? seconds
function Source:until_event()
  if self.calls[1] then
    return 0
  elseif self:leading() then
    local change, _, gap = machine.until_change(self), sooner(self)
    gap = change < gap and change or gap
    return gap < huge and gap or nil
  end
end

---@return number seconds
function Source:until_end()
  return self:leading() and huge or 0
end

---Changes the state if need be. That waits for events that are due, which a change of clip would drop.
function Source:settle()
  if self:leading() and select(2, sooner(self)) > MOMENT then
    machine.decide(self, CALL)
  end
end

---@param dt number
---@param frame? integer
function Source:advance(dt, frame)
  self.frame = frame or self.frame
  if not self:leading() then
    return
  elseif dt == 0 then
    self:settle()
    return machine.step(self, 0)
  end
  repeat
    machine.decide(self, CALL)
    local gap = machine.until_change(self)
    gap = gap < dt - MOMENT and gap or dt
    machine.step(self, gap)
    dt = dt - gap
  until dt == 0
end

---@param frame? integer
---@return function? fn
---@return any argument
function Source:take_event(frame)
  self.frame = frame or self.frame
  if not self.calls[1] and self:leading() then
    local gap = self:until_event() or 0
    if gap > 0 then
      self:advance(gap)
    end
    local source, lead = sooner(self)
    if lead <= MOMENT then
      return source:take_event(self.frame)
    end
    machine.decide(self, CALL)
  end
  if self.calls[1] then
    local fn = table.remove(self.calls, 1)
    return fn, table.remove(self.calls, 1)
  end
end

---Moves on by hand, and fires the events on the way.
---@param dt number
function Source:play(dt)
  self.by_hand = self.by_hand - 1
  self.frame = self.by_hand
  self:settle()
  if self.owed == 0 and self:leading() and (self:until_event() or huge) > dt + MOMENT then
    machine.step(self, dt)
  else
    self.owed = self.owed + dt
    self:fire("update")
    dt, self.owed = math.max(0.0, self.owed), 0
    self:advance(dt)
  end
  self:fire("update") -- those of a clip that follows a beat are known only now
  self:changed()
end

function Source:drop_events()
  self.calls = {}
  self.target.source:drop_events()
end

---@param listeners anim.Listeners|false
---@param argument string
function Source:queue(listeners, argument)
  local calls = self.calls
  for i = 1, callbacks.count(listeners) do
    calls[#calls + 1], calls[#calls + 2] = callbacks.get(listeners, i), argument
  end
  self:changed()
end

---Ends an action before its time. A climb that is to count as finished goes to its end.
---@param action anim.ActionState
---@param result anim.ActionResult
---@param call string
function Source:end_action(action, result, call)
  if not action.result then
    if action.move and result == "finished" then
      action.move:seek(action.move:duration())
    end
    actions.finish(action, (action == self.action or result == "finished") and result or "forgotten")
    machine.decide(self, call)
    self:changed()
  end
end

---Ends its actions, and lets go of its target.
function Source:release()
  if self:leading() then
    if self.action then
      actions.finish(self.action, "interrupted")
    end
    for _, row in ipairs(self.states.actions) do
      if self.waiting[row] then
        actions.finish(self.waiting[row] --[[@as anim.ActionState]], "forgotten")
      end
    end
    self.target.source.leader = false
    self:changed()
  end
end

return Source
