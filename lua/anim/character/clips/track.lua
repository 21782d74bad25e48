-- Clips that cross-fade on the same joints: a stack of clip instances, in which a stop is an instance
-- with no clip. Private.
local root = (...):match("^(.*)%.character%.clips%.[^.]*$")
local cross_fade = require(root .. ".character.cross_fade")
local events = require(root .. ".character.clips.events")
local fold = require(root .. ".character.fold")
local footfalls = require(root .. ".character.clips.footfalls")
local smooth_weight = require(root .. ".character.smooth_weight")
local read = require(root .. ".character.read")
local stack = require(root .. ".character.stack")
local clip_instance = require(root .. ".character.clips.clip_instance")

---@class anim.ClipTrack
---@field [integer] anim.ClipInstance the first has weight 1, and the last is the one that plays
---@field mask? anim.Mask
---@field history? anim.Buffer of its blend over the tracks below
---@field additive anim.Additive
---@field covered boolean whether a fade has ended in the last step
---@field out any with `x`, `y`, `z` and `turn`, the pose and the travel of the instances so far
---@field x number
---@field y number
---@field z number
---@field turn number

local track = {}

track.SILENCE = {}

---@param mask? anim.Mask
---@param additive anim.Additive
---@return anim.ClipTrack
function track.new(mask, additive)
  local silence = clip_instance.new(track.SILENCE)
  smooth_weight.to(silence.weight, 1, 0)
  return { silence, mask = mask, additive = additive, covered = false, out = false, x = 0, y = 0, z = 0, turn = 0 }
end

---Whether an instance can take these settings without a jump.
---@param playing anim.ClipInstance
---@param settings anim.ClipSettings
local function matches(playing, settings)
  if playing.clip ~= settings.clip or not playing.clip then
    return playing.clip == settings.clip
  end
  return not settings.restart
    and playing.motion == settings.motion
    and playing.beat == settings.beat
    and playing.beats == settings.beats
    and (playing.loop == settings.loop or not playing.beat)
    and not (clip_instance.done(playing) and (playing.speed < 0) == (settings.speed < 0))
end

---The instance whose time a new one continues: the same clip still playing, or a loop still fading out.
---@param self anim.ClipTrack
---@param settings anim.ClipSettings
---@return anim.ClipInstance?
local function predecessor(self, settings)
  for i = #self, 1, -1 do
    local old = self[i]
    if old.clip == settings.clip and (old.loop and settings.loop or i == #self and not clip_instance.done(old)) then
      return old
    end
  end
end

---@param self anim.ClipTrack
---@param settings anim.ClipSettings
---@param scratch anim.Pose
---@param leader? anim.ClipInstance the one to start in step with
---@return anim.ClipInstance
function track.push(self, settings, scratch, leader)
  local new = clip_instance.new(settings)
  new.history = cross_fade.new(scratch)
  if new.clip then
    local old = leader or not (settings.restart or settings.start) and predecessor(self, settings)
    local time = leader and footfalls.match(leader.clip, leader.time, new.clip) or old and old.time or settings.start
    clip_instance.place(new, time or new.time, scratch)
    clip_instance.weigh(new, settings.share, 0, scratch)
    if old and old.shown and time == new.time then
      events.aim(new, false)
    end
  end
  self[#self + 1] = new
  return new
end

---@param self? anim.ClipTrack
---@return anim.ClipInstance? instance the one that plays, unless that has ended
local function current(self)
  local top = self and self[#self]
  return top and top.clip and not clip_instance.done(top) and top or nil
end

---@param self anim.ClipTrack
---@param settings anim.ClipSettings
---@param fade number
---@param scratch anim.Pose
---@param body? anim.ClipTrack the whole body's, which `sync` goes by if this one is silent
function track.play(self, settings, fade, scratch, body)
  local leader = settings.sync and (current(self) or current(body)) or nil
  if not stack.unwind(self, matches, settings) then
    track.push(self, settings, scratch, leader)
  elseif settings.clip then
    local top = self[#self]
    top.loop, top.speed = settings.loop, settings.speed
    events.replace(top, settings.events)
    clip_instance.weigh(top, settings.share, fade, scratch)
  end
  stack.fade_in(self, fade)
end

---@param self anim.ClipTrack
local function step(i, _, self, dt)
  if self[i].clip then
    clip_instance.step(self[i], dt)
  end
end

---@param self anim.ClipTrack
---@return boolean covered whether this instance or one before it has faded right in
local function step_fading(i, covered, self, dt)
  step(i, nil, self, dt)
  self[i].mean = smooth_weight.mean(self[i].weight, dt)
  return smooth_weight.step(self[i].weight, dt) >= 1 or covered
end

---@param self anim.ClipTrack
---@param dt number
---@param scratch anim.Pose
function track.step(self, dt, scratch)
  step(1, nil, self, dt)
  -- The whole body's instances are dropped only once they have been shown, since they travel up to their last moment.
  self.covered = self[2] and fold(2, #self, step_fading, false, self, dt) or false
  if self.covered and (self.mask or self.additive) then
    stack.sweep(self)
  end
  local top = self[#self]
  if top.out_of_sync and top.loop then
    -- The music has jumped. Cross-fade to a second instance that is in step with it.
    if top.shown then
      track.push(self, top, scratch)
      smooth_weight.to(self[#self].weight, 1, math.max(read.FADE, top.weight.left))
      stack.sweep(self)
    else
      clip_instance.place(top, top.time, scratch)
    end
  end
end

---@param playing anim.ClipInstance
---@param into anim.Pose
---@param under anim.Pose
---@param silence anim.Pose
---@param additive anim.Additive
---@return number x, number y, number z, number turn
local function show(playing, into, under, silence, additive)
  if not playing.clip then
    into:copy(silence)
    return 0, 0, 0, 0
  end
  local x, y, z, turn = clip_instance.show(playing, into:copy(under), additive)
  return x, y, z, turn
end

---Fades an instance in over those before it, which `self.out` shows.
---@param self anim.ClipTrack
local function cover(i, self, under, silence, scratch)
  local playing = self[i]
  local weight, x, y, z, turn = playing.mean, show(playing, scratch, under, silence, self.additive)
  cross_fade.blend(self.out, scratch, playing.weight.value, playing.history)
  self.x, self.y, self.z =
    self.x + (x - self.x) * weight, self.y + (y - self.y) * weight, self.z + (z - self.z) * weight
  self.turn = self.turn + (turn - self.turn) * weight
  return self
end

---@param self anim.ClipTrack
---@param out anim.Pose
---@param under anim.Pose what its clips are applied to
---@param silence anim.Pose what shows when none plays
---@param scratch anim.Pose
---@return number x, number y, number z, number turn the travel since the last frame
function track.show(self, out, under, silence, scratch)
  local x, y, z, turn = show(self[1], out, under, silence, self.additive)
  if not self[2] then
    return x, y, z, turn
  end
  self.out, self.x, self.y, self.z, self.turn = out, x, y, z, turn
  fold(2, #self, cover, self, under, silence, scratch)
  if self.covered then
    stack.sweep(self)
  end
  return self.x, self.y, self.z, self.turn
end

return track
