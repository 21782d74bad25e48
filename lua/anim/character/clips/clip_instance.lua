-- One playing of a clip: its time, and the pose and the travel that it gives. Private.
local root = (...):match("^(.*)%.character%.clips%.[^.]*$")
local add = require(root .. ".character.clips.add")
local cross_fade = require(root .. ".character.cross_fade")
local events = require(root .. ".character.clips.events")
local smooth_weight = require(root .. ".character.smooth_weight")
local beat_sync = require(root .. ".character.beat_sync")
local root_motion = require(root .. ".character.clips.root_motion")

---What `character:play` was asked for.
---@class anim.ClipSettings
---@field source? any the clip or the blend, as it was given
---@field clip? anim.Playable for the character's skeleton; with none, the instance stands for a stop
---@field loop? boolean
---@field speed? number
---@field beat? anim.Beat
---@field beats? number
---@field events? anim.ClipEvents
---@field motion? anim.RootMotion|true true for a blend, whose clips each have their own
---@field share? number the `weight` option
---@field start? number the `time` option
---@field sync? boolean
---@field restart? boolean

---@class anim.ClipInstance: anim.ClipSettings, anim.BeatSync, anim.Waypoint
---@field weight anim.SmoothWeight of its fade over the instances before it
---@field history? anim.Buffer of its fade
---@field strength? anim.SmoothWeight how much of it shows, once it has had a `share` below 1
---@field whole? anim.Pose what it would then show at full strength
---@field whole_history? anim.Buffer of the blend toward that
---@field mean number of `weight` over the last step, by which its travel counts
---@field mean_strength number likewise
---@field label? any what a body knows it by
---@field time number within the clip
---@field before number its time when it was last shown
---@field rate number clip seconds a second, when it last moved; 0 until it has
---@field laps number that the last step went into
---@field cue number see events.lua
---@field shown boolean whether it has been through an update

local clip_instance = {}

local MOMENT = require(root .. ".native.core").moment

-- Seconds. Past this, a double no longer tells where in a lap a step ends.
local LONGEST = 1e15

---@param settings anim.ClipSettings
---@return anim.ClipInstance
function clip_instance.new(settings)
  local clip = settings.clip
  return {
    source = settings.source,
    clip = clip,
    loop = settings.loop,
    speed = settings.speed,
    beat = settings.beat,
    beats = settings.beats,
    events = settings.events,
    motion = settings.motion,
    weight = smooth_weight.new(0),
    time = clip and settings.speed < 0 and clip.duration or 0,
    before = 0,
    mean = 0,
    mean_strength = 1,
    rate = 0,
    laps = 0,
    cue = 0,
    shown = false,
    x = 0,
    y = 0,
    z = 0,
    turn = 0,
  }
end

---Seeks, and fires no events. A loop that follows a beat goes to the beat's position instead.
---@param self anim.ClipInstance
---@param time number
---@param scratch anim.Pose
function clip_instance.place(self, time, scratch)
  local count = self.beat and beat_sync.join(self)
  self.time = count and self.loop and count / self.beats % 1 * self.clip.duration or time
  self.laps, self.before = 0, self.time
  events.aim(self, true)
  if self.motion and not self.clip.show then
    root_motion.remove(self.motion, self.clip:apply(scratch:reset(), self.time), self.time, self)
  end
end

---Eases toward another weight.
---@param self anim.ClipInstance
---@param share number
---@param fade number
---@param scratch anim.Pose
function clip_instance.weigh(self, share, fade, scratch)
  if share < 1 and not self.strength then
    self.whole, self.whole_history = scratch:skeleton():pose(), cross_fade.new(scratch)
    self.strength = smooth_weight.new(1)
  end
  self.share = share
  if self.strength then
    smooth_weight.to(self.strength, share, fade)
  end
end

---Whether it has come to the end toward which it runs.
---@param self anim.ClipInstance
---@return boolean
function clip_instance.done(self)
  return self.shown and not self.loop and self.time == (self.speed < 0 and 0 or self.clip.duration)
end

---@param self anim.ClipInstance
---@param dt number
function clip_instance.step(self, dt)
  local duration, rate = self.clip.duration, self.clip.period and self.speed / self.clip:period() or self.speed
  local step = dt * rate
  if self.strength then
    self.mean_strength = smooth_weight.mean(self.strength, dt)
    smooth_weight.step(self.strength, dt)
  end
  if self.beat then
    step, rate = beat_sync.step(self, dt) / self.beats * duration, self.beat:bpm() / 60 / self.beats * duration
    rate = duration > 0 and rate or 1
  end
  local time = self.time + (step > LONGEST and LONGEST or step < -LONGEST and -LONGEST or step)
  if rate ~= 0 then
    self.rate = rate
  end
  self.laps = 0
  if not self.loop then
    time = step > 0 and time > duration - MOMENT and duration or step < 0 and time < MOMENT and 0 or time
  elseif time < 0 or time >= duration then
    local within = time % duration
    self.laps, time = math.floor((time - within) / duration + 0.5) + 0.0, within
    events.wrap(self, self.laps)
  end
  self.time = time
end

---@param self anim.ClipInstance
---@param pose anim.Pose
---@param additive anim.Additive
---@return number x, number y, number z, number turn its travel since the last frame
local function show_whole(self, pose, additive)
  if self.clip.show then
    local x, y, z, turn = self.clip:show(self, pose, additive)
    self.before = self.time
    return x, y, z, turn
  elseif additive then
    add(self.clip, pose, self.time, additive)
  else
    self.clip:apply(pose, self.time)
  end
  if not self.motion then
    return 0, 0, 0, 0
  end
  local x, y, z, turn = root_motion.step(self.motion, pose, self.time, self.laps, self)
  return x, y, z, turn
end

---@param self anim.ClipInstance
---@param pose anim.Pose
---@param additive anim.Additive
---@return number x, number y, number z, number turn its travel since the last frame
function clip_instance.show(self, pose, additive)
  self.shown = true
  local strength = self.strength and self.strength.value or 1
  local x, y, z, turn = show_whole(self, strength < 1 and self.whole:copy(pose) or pose, additive)
  if strength < 1 then
    cross_fade.blend(pose, self.whole, strength, self.whole_history)
  end
  return x * self.mean_strength, y * self.mean_strength, z * self.mean_strength, turn * self.mean_strength
end

return clip_instance
