-- How a character moves through time, by hand or in a group: its pose, and then the events of its clips. Private.
local root = (...):match("^(.*)%.character%.[^.]*$")
local clips = require(root .. ".character.clips.init")
local dancing = require(root .. ".character.dancing")
local events = require(root .. ".character.clips.events")
local face = require(root .. ".character.face")
local goals = require(root .. ".character.goals")
local ground = require(root .. ".character.ground")
local idle = require(root .. ".character.idle")
local layers = require(root .. ".character.layers")
local root_motion = require(root .. ".character.clips.root_motion")
local sources = require(root .. ".time.player.source")

---@param self anim.Character
---@param dt number
local function show_clips(self, dt)
  local stance, planted = dancing.step(self._dancing, dt)
  clips.show(self, idle.pose(self._idle, stance, planted, self._mix))
end

---@param self anim.Character
local function show_dance(self)
  dancing.show(self._dancing, self._pose, self._scratch)
end

---@param self anim.Character
---@param dt number
local function swing(self, dt)
  if self._springs then
    self._springs:update(self._pose, dt)
  end
end

-- A whole update has more constants than LuaJIT allows in one trace. In a loop, each stage gets its own trace.
---@type fun(self: anim.Character, dt: number)[]
local STAGES = { clips.step, show_clips, layers.update, show_dance, ground.update, goals.update, face.update, swing }

---@class anim.CharacterSource: anim.Source
---@field object anim.Character
---@field frame integer|false the group's update in which it last moved
---@field stale boolean whether a clip has been played since it last moved
---@field fn function? the event that has been taken
---@field time number and its time in the clip
local Source = {}

---A group may move it several times in one update, and its travel is then their sum.
---@param dt number
---@param frame? integer|false
function Source:advance(dt, frame)
  local character = self.object
  local x, y, z, turn, adds = character._x, character._y, character._z, character._turn, frame == self.frame
  character._updated, self.stale, self.frame = true, false, frame or false
  for i = 1, #STAGES do
    STAGES[i](character, dt)
  end
  if adds then
    local dx, dy, dz = character._x, character._y, character._z
    if turn ~= 0 then
      dx, dy, dz = root_motion.after_turn(character.skeleton, turn, dx, dy, dz)
    end
    character._x, character._y, character._z, character._turn = x + dx, y + dy, z + dz, turn + character._turn
  end
end

---@return number? seconds
function Source:until_event()
  if self.stale and (self.driver or self.leader) then
    return 0 -- a new clip's events are known once it has been through an update
  end
  local instance = clips.next_event(self.object)
  return instance and math.max(0, events.lead(instance) --[[@as number]])
end

---@param self anim.CharacterSource
local function call_event(self)
  self.fn(self.object, self.time)
end

---@param frame? integer
---@return function? fn
---@return anim.CharacterSource? self
function Source:take_event(frame)
  local gap = self:until_event() --[[@as number]]
  if frame and gap > 0 or self.stale and (self.driver or self.leader) then
    self:advance(gap, frame or self.frame)
  end
  local instance = clips.next_event(self.object)
  if instance and events.lead(instance) <= 0 then
    self.fn, self.time = events.take(instance)
    return self.fn and call_event, self
  end
end

function Source:drop_events()
  clips.drop_events(self.object)
end

---@param Character table the class of characters
---@return fun(character: anim.Character): anim.CharacterSource new
return function(Character)
  local class = sources.kind("character", Character)
  class.writes, class.by_frames = true, true
  for name, method in pairs(Source) do
    class[name] = method
  end
  return function(character)
    return setmetatable({ object = character, frame = false, stale = true, fn = false, time = 0, owed = 0 }, class)
  end
end
