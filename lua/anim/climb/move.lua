-- A move: the player of one climb. A cursor follows its time from one event to the next. It hangs
-- by setting its own rate to 0, which is a state that groups already know how to wait for and finish.
local root = (...):match("^(.*)%.climb%.[^.]*$")
local check = require(root .. ".base.check")
local climber = require(root .. ".climb.climber")
local core = require(root .. ".native.ffi.init")
local getmetatable = require(root .. ".native.getmetatable")
local player = require(root .. ".time.player.init")
local sprites = require(root .. ".sprite.sprite")

local MOMENT = require(root .. ".time.moment").MOMENT
local warp_at = core.metatables["anim.Warp"].methods.at

---@class anim.Move: anim.Player
---@field _row anim.ClimbRow
---@field _events table<string, boolean> the names that `on` takes
---@field _fade? number
---@field _height? number
---@field _clip? anim.Clip plays in place of the key poses
---@field _skeleton? anim.Skeleton its character's
---@field _climbers? table<anim.Skeleton, anim.Climber>
---@field _posed? anim.Pose the last that `apply` was given
---@field _poser anim.Climber for that pose
---@field _from number[]
---@field _edge number[]
---@field _to number[]
---@field _dimensions integer
---@field _warp userdata
---@field _path anim.Path
---@field _seconds number its whole length; its playhead's `duration` is cut short by a cancel
---@field _cursor integer the first of the row's cues that is still to come
---@field _next number|false the time of that cue
---@field _hold integer the cue after which it hangs, or 0
---@field _hung number|false the time at which it hangs
---@field _pace number the rate that it goes on with after that
---@field _cancelled boolean
---@field _listeners table<string, function>
---@field _sprite anim.Sprite|false
---@field _tag anim.Tag
---@field _tag_options anim.SpriteOptions
---@field _tag_seconds number the sprite's length while it plays that tag for this move
local Move, Head = player.kind("Move")
local set_speed, resume = Move.speed, Move.resume
Head.writes = true -- to its sprite

---@param self anim.Move
---@param cursor integer
local function set_cursor(self, cursor)
  local name = self._row.cues[cursor]
  self._cursor, self._next = cursor, name ~= nil and self._row.events[name] * self._seconds
end

---Puts the cursor where a seek leaves it: events at this very time are still to come, but for those
---at the very end.
---@param self anim.Move
---@param time number
local function locate(self, time)
  local ended = time >= self._seconds
  set_cursor(self, 1)
  while self._next and (ended or self._next < time - MOMENT) do
    set_cursor(self, self._cursor + 1)
  end
end

---@param self anim.Move
---@return boolean
local function hangs(self)
  return self._hung ~= false and self[1].rate == 0
end

---@param seconds number
---@return number t path time
function Move:_progress(seconds)
  return seconds <= 0 and 0 or seconds >= self._seconds and 1 or seconds / self._seconds
end
local progress = Move._progress

---While the move stands still, the game may play another tag, such as one for hanging.
---@param self anim.Move
---@param time number
---@param moved boolean
local function show_sprite(self, time, moved)
  local sprite = self._sprite --[[@as anim.Sprite]]
  local ours = sprites.first_tag(sprite) == self._tag and sprite:duration() == self._tag_seconds
  if moved and not ours then
    sprite:play(self._tag, self._tag_options)
  end
  if moved or ours and time < self._seconds then
    sprite:seek(time)
  end
end

---@param head anim.Playhead
---@param time number
---@param before? number
---@return number x
---@return number y
---@return number? z
function Head.show(head, time, before)
  local self = head.object
  if self._cancelled then
    time, head.time = head.duration, head.duration
  elseif not (self._hung and math.abs(time - self._hung) <= MOMENT) then
    if self._hung then -- something else has moved it from its hold
      self._hung, head.rate = false, self._pace
    end
    if not before or head.rate < 0 and time < before then
      locate(self, time)
    end
  end
  if self._sprite then
    show_sprite(self, time, time ~= before)
  end
  return warp_at(self._warp, self._path, progress(self, time))
end

---@return number? time
function Head:cue()
  return self.rate >= 0 and self.object._next or nil
end

---@param head anim.Playhead
---@return function? fn
---@return anim.Move self
function Head.take_cue(head)
  local self = head.object
  local cursor = self._cursor
  set_cursor(self, cursor + 1)
  if cursor == self._hold then
    self._hung, self._pace, head.rate = head.time, head.rate, 0.0
  end
  return self._listeners[self._row.cues[cursor]], self
end

---@param sprite anim.Sprite
---@return boolean whether it is playing this sprite in its own time
function Head:leads(sprite)
  return self.object._sprite == sprite and sprites.first_tag(sprite) == self.object._tag
end

---Where the feet are at a time. This leaves its own clock alone.
---@param seconds number
---@return number x
---@return number y
---@return number? z in 3D
function Move:at(seconds)
  if getmetatable(self) ~= Move or type(seconds) ~= "number" or seconds - seconds ~= 0 then
    check.object(self, Move, "move:at")
    check.number(seconds, "move:at", "seconds")
  end
  return warp_at(self._warp, self._path, progress(self, seconds))
end

---Where the feet are now, for when a group or a timeline drives it.
---@return number x
---@return number y
---@return number? z in 3D
function Move:position()
  check.object(self, Move, "move:position")[1]:catch_up()
  return warp_at(self._warp, self._path, progress(self, self[1].time))
end

---Writes a humanoid's whole pose for a time, from the row's clip or else its key poses.
---@param pose anim.Pose
---@param seconds? number its own time by default
---@return anim.Pose pose
function Move:apply(pose, seconds)
  local call = "move:apply"
  check.object(self, Move, call)
  if not check.is(pose, "anim.Pose") then
    check.expected(pose, call, "pose", "an anim.Pose")
  elseif pose ~= self._posed then -- asking for its skeleton would break a compiled loop
    self._posed, self._poser = pose, climber.of(self, pose:skeleton(), call, "pose")
  end
  seconds = seconds == nil and climber.now(self) or check.number(seconds, call, "seconds")
  return (self._poser:_apply(pose, seconds))
end

---Adds a callback for an event. An event that only other rows of the table have never comes.
---@param name string
---@param fn fun(move: anim.Move, name: string)
---@return anim.Move self
function Move:on(name, fn)
  local call = "move:on"
  check.object(self, Move, call)
  if not self._events[check.type(name, "string", call, "name")] then
    check.fail(call, "unknown event %s%s", check.describe(name), check.hint(name, check.names(self._events)))
  end
  check.callable(fn, call, "fn")
  local earlier = self._listeners[name]
  self._listeners[name] = function(move)
    if earlier then
      earlier(move)
    end
    fn(move, name)
  end
  return self
end

---Whether it hangs at its `hold`.
---@return boolean
function Move:holding()
  return hangs(check.object(self, Move, "move:holding"))
end

---Ends a pause, or else goes on from its hold.
---@return anim.Move self
function Move:resume()
  if check.object(self, Move, "move:resume")[1].paused then
    resume(self)
  elseif hangs(self) then
    set_speed(self, self._pace)
    self._hung = false
  end
  return self
end

---Ends it for good where it is, with no more events. It does nothing once the move is over.
---@return anim.Move self
function Move:cancel()
  check.object(self, Move, "move:cancel")[1]:catch_up()
  if not self._cancelled and (self[1].time < self._seconds or self._next) then
    self._cancelled, self._hung, self._next, self._sprite = true, false, false, false
    self[1].duration, self[1].oncomplete = self[1].time, false
    set_speed(self, 1)
  end
  return self
end

---@return boolean
function Move:cancelled()
  return check.object(self, Move, "move:cancelled")._cancelled
end

---Sets the playback rate; 0 holds, and below 0 runs backwards, with no events. A move that hangs
---takes the rate up when it resumes.
---@param rate number a multiple of real time
---@return anim.Move self
function Move:speed(rate)
  check.object(self, Move, "move:speed")
  if hangs(self) or self._cancelled then
    self._pace = check.number(rate, "move:speed", "rate") + 0.0
    return self
  end
  return (set_speed(self, rate))
end

---@return number seconds at speed 1, without the time that it hangs
function Move:duration()
  return check.object(self, Move, "move:duration")._seconds
end

local moves = {}

---@param self table with a row, and the points of the ledge
---@param hold string? the event at which it hangs
---@return anim.Move
function moves.new(self, hold)
  local row = self._row
  self._warp, self._path = core.warp(self._from, self._edge, self._to, self._dimensions), row.path
  self._seconds, self._hold, self._hung, self._pace = row.duration, 0, false, 1.0
  self._cancelled, self._listeners, self._sprite = false, {}, false
  for i, name in ipairs(row.cues) do
    -- Events that share the hold's time all come before it hangs.
    self._hold = row.events[name] == row.events[hold] and i or self._hold
  end
  set_cursor(self, 1)
  return (player.new(Move, Head, {}, row.duration, self))
end

---Plays a tag on a sprite, which then keeps to a move's time.
---@param self anim.Move
---@param sprite anim.Sprite
---@param tag anim.Tag
function moves.lead(self, sprite, tag)
  self._tag_options = { duration = self._seconds, loop = false, restart = true }
  sprite:play(tag, self._tag_options):seek(self[1].time)
  self._sprite, self._tag, self._tag_seconds = sprite, tag, sprite:duration()
end

---@param self anim.Move
---@return anim.Situation
function moves.situation(self)
  return self._row.situation
end

---@param self anim.Move
---@return anim.ClimbOptions options that start it again
---@return table clock plain data, for `restore`
function moves.save(self)
  local function copy(point)
    return { point[1], point[2], self._dimensions == 3 and point[3] or nil }
  end
  local head, options = self[1], { from = copy(self._from), edge = copy(self._edge), to = copy(self._to) }
  options.height, options.hold = self._height, self._row.cues[self._hold] or false
  -- stylua: ignore
  return options, {
    time = head.time, rate = hangs(self) and self._pace or head.rate, cursor = self._cursor, hangs = hangs(self),
    paused = head.paused, cancelled = self._cancelled,
  }
end

---@param self anim.Move which has not been cancelled
---@param clock any
---@param call string
---@return anim.Move self
function moves.restore(self, clock, call)
  local head, place = self[1], "saved, move, clock"
  local time = check.not_negative(check.type(clock, "table", call, place).time, call, place .. ", time")
  local rate = check.number(clock.rate, call, place .. ", rate") + 0.0
  local cursor = check.integer(clock.cursor, 1, #self._row.cues + 1, call, place .. ", cursor")
  self._hung, head.rate, head.paused = false, rate, clock.paused == true
  head:seek(time)
  set_cursor(self, cursor)
  if clock.hangs then
    self._hung, self._pace, head.rate = head.time, rate, 0.0
  end
  return clock.cancelled and self:cancel() or self
end

return moves
