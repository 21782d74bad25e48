-- A playhead is the state of a player: its time, its speed and its end. A kind of player extends it with what it
-- shows, and when its events fall. Private.
local root = (...):match("^(.*)%.time%.player%.[^.]*$")
local callbacks = require(root .. ".time.callbacks")
local moment = require(root .. ".time.moment")
local sources = require(root .. ".time.player.source")

local MOMENT, add_time, huge = moment.MOMENT, moment.add_time, math.huge

---A new one has the fields down to `calm`; its class has the defaults of the rest.
---@class anim.Playhead: anim.Source
---@field time number
---@field carry number what rounding has dropped from `time`
---@field rate number
---@field duration number
---@field calm number a time before which playing on meets no event and no end; a kind of player may raise it
---@field rewinds boolean whether time goes on below 0
---@field paused boolean
---@field oncomplete anim.Listeners|false
---@field completed number how many of those have been called since it came to its end
---@field parents? table<anim.PlayheadParent, boolean> the timelines that have it as a step
---@field leads? fun(self: anim.Playhead, other: anim.Player): boolean whether it keeps another to its own time
---@field cue? fun(self: anim.Playhead): number? the time of its next event, in the way that it runs
---@field take_cue? fun(self: anim.Playhead): function?, any passes that event, and gives its callback
local Playhead = sources.kind("player", {})
Playhead.rewinds, Playhead.paused, Playhead.oncomplete, Playhead.completed = false, false, false, 0

---@class anim.PlayheadParent
---@field lay_out fun(self: anim.PlayheadParent) places its steps anew

---Shows the state at a time, and gives what `update` returns.
---@param time number
---@param before? number the time that an update came from; nil after a seek
---@return any ...
function Playhead:show(time, before) end -- luacheck: no unused args

---@return number seconds of one pass, if it loops for ever; else its duration
function Playhead:lap()
  return self.duration
end

---@param self anim.Playhead
---@param time number
---@param carry number
local function set_time(self, time, carry)
  if time >= self.duration - MOMENT and (time >= self.time or time > self.duration) then
    time, carry = self.duration, 0
  elseif time <= MOMENT and (time <= self.time or time < 0) and not self.rewinds then
    time, carry = 0, 0
  end
  self.time, self.carry = time, carry
end

---Moves to a time as playing would, but leaves the events on the way to be taken.
---@param time number
---@return any ...
function Playhead:place(time)
  local before = self.time
  set_time(self, time, 0)
  return self:show(self.time, before)
end

---@param dt number
---@return any ...
function Playhead:advance(dt)
  local before = self.time
  set_time(self, add_time(before, self.carry, self.paused and 0 or dt * self.rate))
  return self:show(self.time, before)
end

---@return boolean whether it stands at the end toward which it runs
function Playhead:at_end()
  if self.rate < 0 then
    return self.time <= 0 and not self.rewinds
  end
  return self.time >= self.duration
end

---@return boolean
function Playhead:done()
  return self:at_end() and (self.rate < 0 or not (self.cue and self:cue()))
end

---Jumps to a time, with no events. A jump to the end passes that too.
---@param time number
function Playhead:seek(time)
  set_time(self, time, 0)
  if self.oncomplete then
    self.completed = self.duration > 0 and self:at_end() and huge or 0
  end
  self:show(self.time)
end

---@return number? time of its next event: one of its kind's, or its end if a callback waits for that
function Playhead:next_cue()
  local cue = self.cue and self:cue()
  if cue or not self.oncomplete then
    return cue
  elseif not self:at_end() then
    self.completed = 0
  end
  local ending = self.rate >= 0 and self.duration or self.rewinds and huge or 0
  return ending < huge and callbacks.get(self.oncomplete, self.completed + 1) and ending or nil
end

---Passes the event at which it stands.
---@return function? fn
---@return any argument
function Playhead:pass_cue()
  if self.cue and self:cue() then
    return self:take_cue()
  end
  self.completed = self.completed + 1
  return callbacks.get(self.oncomplete, self.completed), self.object
end

---@return number? seconds
function Playhead:until_event()
  local cue = (self.cue or self.oncomplete) and self:next_cue()
  if cue then
    return (self.paused or self.rate == 0) and huge or math.max(0, (cue - self.time) / self.rate)
  end
end

---@return function? fn
---@return any argument
function Playhead:take_event()
  self:place(self:next_cue() or self.time)
  return self:pass_cue()
end

---@return number seconds
function Playhead:until_end()
  if self:at_end() then
    return 0
  elseif self.paused or self.rate < 0 and self.rewinds then
    return huge
  end
  return self.rate < 0 and self.time / -self.rate or (self.duration - self.time) / self.rate
end

function Playhead:reach_end()
  self:place(self.rate < 0 and 0 or self.duration)
end

function Playhead:unblock()
  self.paused, self.rate = false, self.rate == 0 and 1.0 or self.rate
end

---Forgets how long it was to be calm.
function Playhead:stir()
  self.calm = -huge
  if self.driver then
    self.driver.fresh = -huge
  end
end

local changed = Playhead.changed

function Playhead:changed()
  self:stir()
  changed(self)
end

---Tells the timelines that have it as a step that its speed, its length or its callbacks have changed.
function Playhead:tell_parents()
  for parent in pairs(self.parents or {}) do
    parent:lay_out()
  end
end

---@param rate number
function Playhead:set_rate(rate)
  self:catch_up()
  local old = self.rate
  self.rate = rate + 0.0 -- a product of two integers would wrap round on Lua 5.4
  self:changed()
  if self.parents and rate ~= old then
    self:tell_parents()
  end
end

---@param self anim.Playhead
---@param ... any
---@return any ...
local function after_change(self, ...)
  self:changed()
  return ...
end

---Moves on by hand, and fires the events on the way.
---@param dt number
---@return any ...
function Playhead:play(dt)
  if not (self.driver or self.owed ~= 0 or self:until_event()) then
    return self:advance(dt)
  end
  self:catch_up()
  self.owed = self.owed + dt
  self:fire("update")
  dt, self.owed = math.max(0, self.owed), 0
  return after_change(self, self:advance(dt))
end

return Playhead
