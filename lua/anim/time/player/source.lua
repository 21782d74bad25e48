-- A source is anything with events of its own that can be updated by hand or driven by a group: a player, a beat or
-- a character. Its public object keeps it at index 1. Private.
local root = (...):match("^(.*)%.time%.player%.[^.]*$")
local callbacks = require(root .. ".time.callbacks")
local check = require(root .. ".base.check")
local getmetatable = require(root .. ".native.getmetatable")

local MOMENT, huge = require(root .. ".time.moment").MOMENT, math.huge

---A kind of source supplies the first three methods. Its seconds are those that `update` takes.
---@class anim.Source
---@field until_event fun(self: anim.Source): number? seconds nil if none is to come
---@field take_event fun(self: anim.Source, frame: integer?): function?, any passes that event
---@field advance fun(self: anim.Source, dt: number, frame: integer?, whole: boolean?): ... plays on
---@field object table the public one
---@field name string such as "sprite", for errors
---@field writes boolean whether a group must move it in each pass; if not, it catches up when it is read
---@field by_frames? boolean whether only `advance` can bring an event, so that its driver must look again after each
---@field driver anim.Driver|false the task through which a group drives it
---@field leader anim.Source|false another source that moves it on, as a body does its sprite
---@field release? fun(self: anim.Source) a leader lets go of what it moves
---@field owed number seconds of an update that are not yet played, while its callbacks run
local Source = { writes = false, by_frames = false, driver = false, leader = false, owed = 0 }

---@return number seconds until it is done
function Source:until_end() -- luacheck: no self
  return huge
end

---Goes to its end, once `until_end` has passed.
function Source:reach_end() end -- luacheck: no self

---Takes away any pause, for a `finish`.
function Source:unblock() end -- luacheck: no self

---@return any[]? holders the tables whose fields it writes, as far as it knows
function Source:holders() end -- luacheck: no self

---Call this before reading it or changing it by hand.
function Source:catch_up()
  if self.driver then
    self.driver:catch_up()
  end
end

---Call this after a change that may have moved its next event.
function Source:changed()
  if self.driver then
    self.driver:replan()
  elseif self.leader then
    self.leader:changed()
  end
end

---Calls the events that fall in the time that it is owed, in order. A callback may raise, or move it.
---@param method string the public one, for an error
---@param all? boolean whether to go on for as long as there are any
function Source:fire(method, all)
  for count = 0, callbacks.LIMIT do
    local gap = self:until_event()
    if not gap or not all and gap > self.owed + MOMENT then
      return
    elseif count == callbacks.LIMIT then
      break
    end
    self.owed = all and 0 or self.owed - gap
    local fn, argument = self:take_event()
    self:changed()
    if fn then
      fn(argument)
    end
  end
  self.owed = 0
  self:drop_events()
  callbacks.fail_at_limit(self.name .. ":" .. method)
end

---It is past the limit of callbacks.
function Source:drop_events() end -- luacheck: no self

local sources = {}

---@type table<table, boolean> the classes of the public objects
local classes = setmetatable({}, { __mode = "k" })

---Makes the class of a kind of source.
---@param name string
---@param public table the class of its public objects
---@param base? table
---@return table
function sources.kind(name, public, base)
  local class = check.copy(base or Source)
  class.__index, class.name, classes[public] = class, name, true
  return class
end

---@param value any
---@return anim.Source? source nil if it has none
function sources.of(value)
  return classes[getmetatable(value)] and value[1] or nil
end

---@param value any
---@return boolean whether a group or a leader drives it
function sources.is_driven(value)
  return classes[getmetatable(value)] and (value[1].driver or value[1].leader) and true or false
end

return sources
