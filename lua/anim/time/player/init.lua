-- The methods that every player has. A player is the public face of a playhead, which it keeps at index 1.
local root = (...):gsub("%.init$", ""):match("^(.*)%.time%.player$")
local Playhead = require(root .. ".time.player.playhead")
local callbacks = require(root .. ".time.callbacks")
local check = require(root .. ".base.check")
local getmetatable = require(root .. ".native.getmetatable")
local sources = require(root .. ".time.player.source")

local huge = math.huge

---@class anim.Player
---@field [1] anim.Playhead
local Player = {}

local player = {}

---@type table<table, boolean>
local classes = setmetatable({}, { __mode = "k" })

---Makes the two classes of a kind of player.
---@param name string such as "Motion"
---@return table public
---@return table playhead
function player.kind(name)
  local public = check.copy(Player)
  public.__name, public.__index, classes[public] = "anim." .. name, public, true
  return public, sources.kind(name:lower(), public, Playhead)
end

---Makes a player at time 0.
---@param public table from player.kind
---@param class table likewise
---@param head table becomes its playhead
---@param duration number seconds; math.huge for a loop, which can also run backwards for ever
---@param object? table becomes the player
---@return any player
function player.new(public, class, head, duration, object)
  object = object or { head }
  object[1] = head
  head.object, head.time, head.carry, head.rate, head.calm = object, 0, 0, 1.0, -huge
  head.duration, head.rewinds = duration, duration == huge
  setmetatable(head, class)
  return setmetatable(object, public)
end

---@param value any
---@return anim.Playhead? head nil if it is not one of our players
function player.head_of(value)
  return classes[getmetatable(value)] and value[1] or nil
end

local METHODS = { "update", "seek", "duration", "done" }

---Whether a value is one of our players, or a table that the user has given the same methods.
---@param value any
---@return boolean
function player.acts_as_one(value)
  if classes[getmetatable(value)] then
    return true
  elseif type(value) ~= "table" or type(value.update) ~= "function" then
    return false
  end
  for _, method in ipairs(METHODS) do
    if type(value[method]) ~= "function" then
      return false
    end
  end
  return true
end

---@param self any
---@param method string
---@return anim.Playhead head brought up to the present moment
local function head_of(self, method)
  if not classes[getmetatable(self)] then
    check.expected(self, "player:" .. method, "self", "a player")
  end
  local head = self[1]
  if head.driver then
    head.driver:catch_up()
  end
  return head
end

---@param head anim.Playhead
---@param value any
---@param method string
---@param place string
local function check_number(head, value, method, place)
  if type(value) ~= "number" or value - value ~= 0 then
    check.number(value, head.name .. ":" .. method, place)
  end
end

---Moves on by `dt` times the speed, and fires the events on the way, in order.
---@param dt number seconds, not negative
---@return any ... what this kind of player shows at its new time
function Player:update(dt)
  local head = head_of(self, "update")
  if not (type(dt) == "number" and dt >= 0 and dt < huge) then
    check.not_negative(dt, head.name .. ":update", "dt")
  end
  local reach = head.time + dt * head.rate
  if reach - reach ~= 0 and head.duration == huge then
    check.fail(head.name .. ":update", "dt: the time would no longer be finite")
  end
  return head:play(dt)
end

---Jumps to a time, which is held to the player's length. It fires no events.
---@generic T
---@param self T
---@param seconds number
---@return T self
function Player.seek(self, seconds)
  local head = head_of(self, "seek")
  check_number(head, seconds, "seek", "seconds")
  head:seek(seconds)
  head:changed()
  return self
end

---Sets the playback rate; 0 holds, and below 0 runs backwards.
---@generic T
---@param self T
---@param rate number a multiple of real time
---@return T self
function Player.speed(self, rate)
  local head = head_of(self, "speed")
  check_number(head, rate, "speed", "rate")
  head:set_rate(rate)
  return self
end

---Holds it where it is, and keeps its speed.
---@generic T
---@param self T
---@return T self
function Player.pause(self)
  local head = head_of(self, "pause")
  head.paused = true
  head:changed()
  return self
end

---@generic T
---@param self T
---@return T self
function Player.resume(self)
  local head = head_of(self, "resume")
  head.paused = false
  head:changed()
  return self
end

---Adds a callback for each time that playing brings it to its end.
---@generic T
---@param self T
---@param fn fun(player: T)
---@return T self
function Player.oncomplete(self, fn, spare)
  local head = head_of(self, "oncomplete")
  local call = head.name .. ":oncomplete"
  check.no_spare(call, "(fn)", spare)
  if head.completed == 0 and head.duration > 0 and head:done() then
    head.completed = huge
  end
  head.oncomplete = callbacks.append(head.oncomplete, fn, call)
  head:changed()
  head:tell_parents()
  return self
end

---@return number seconds where it stands
function Player:time()
  return head_of(self, "time").time
end

---@return number seconds at speed 1; math.huge if it loops for ever
function Player:duration()
  return head_of(self, "duration").duration
end

---Whether it has reached the end toward which it runs.
---@return boolean
function Player:done()
  return (head_of(self, "done"):done())
end

return player
