-- A blend as it plays: like a clip of length 1, whose time is the phase that its clips share. Private.
local root = (...):match("^(.*)%.character%.clips%.[^.]*$")
local add = require(root .. ".character.clips.add")
local footfalls = require(root .. ".character.clips.footfalls")
local root_motion = require(root .. ".character.clips.root_motion")

local floor = math.floor

---@class anim.MixPart: anim.Waypoint
---@field clip anim.Playable
---@field source anim.Clip as it was given
---@field laps number that it plays in one cycle
---@field first number the share of it at which the cycle starts
---@field motion? anim.RootMotion
---@field phase number|false at which its waypoint was measured

---@class anim.Mix: anim.Playable
---@field [integer] anim.MixPart
---@field blend anim.Blend
---@field loop boolean
---@field under anim.Pose
---@field scratch anim.Pose
local Mix = { duration = 1 }
Mix.__index = Mix

---A cycle of more strides than this takes the most that any of its clips has, and the others are stretched to fit.
local MOST_STRIDES = 64

---@return number seconds of one cycle: the weighted mean of its clips'
function Mix:period()
  local weights, seconds = self.blend._weights, 0
  for i = 1, #self do
    seconds = seconds + weights[i] * self[i].clip.duration * self[i].laps
  end
  return seconds > 1e-6 and seconds or 1 -- poses alone have no length
end

---@param self anim.Mix
---@param part anim.MixPart
---@param phase number
---@return number seconds in its clip
---@return number laps that lie before that
local function time_of(self, part, phase)
  local place = phase * part.laps + part.first
  local laps = self.loop and floor(place) or 0
  return (place - laps) * part.clip.duration, laps
end

---Applies a part with root motion.
---@param self anim.Mix
---@param part anim.MixPart
---@param pose anim.Pose
---@param instance anim.ClipInstance
---@return number x, number y, number z, number turn its travel since the instance was last shown
local function travel(self, part, pose, instance)
  part.motion = part.motion or root_motion.of(part.clip)
  local before, laps_before = time_of(self, part, instance.before)
  if part.phase ~= instance.before then
    root_motion.remove(part.motion, part.clip:apply(pose, before), before, part)
    pose:copy(self.under)
  end
  local seconds, laps = time_of(self, part, instance.time)
  part.phase, laps = instance.time, laps - laps_before + instance.laps * part.laps
  local x, y, z, turn = root_motion.step(part.motion, part.clip:apply(pose, seconds), seconds, laps, part)
  return x, y, z, turn
end

---@param instance anim.ClipInstance
---@param pose anim.Pose
---@param additive anim.Additive
---@return number x, number y, number z, number turn the weighted mean of its clips' travel
function Mix:show(instance, pose, additive)
  local weights, sum, x, y, z, turn = self.blend._weights, 0, 0, 0, 0, 0
  self.under:copy(pose)
  for i = 1, #self do
    local part, weight = self[i], weights[i]
    if weight > 0 then
      local into = sum == 0 and pose or self.scratch:copy(self.under)
      if instance.motion then
        local dx, dy, dz, turned = travel(self, part, into, instance)
        x, y, z, turn = x + weight * dx, y + weight * dy, z + weight * dz, turn + weight * turned
      elseif additive then
        add(part.clip, into, (time_of(self, part, instance.time)), additive)
      else
        part.clip:apply(into, (time_of(self, part, instance.time)))
      end
      sum = sum + weight
      if into ~= pose then
        pose:blend(into, weight / sum)
      end
    end
  end
  return x, y, z, turn
end

---@param index integer of a part
---@param seconds number in its clip
---@return number[] phases at which it is there
function Mix:phases(index, seconds)
  local part, phases = self[index], {}
  local share = part.clip.duration > 0 and seconds / part.clip.duration or 0
  for lap = 1, part.laps do
    phases[lap] = self.loop and ((share - part.first) % 1 + lap - 1) / part.laps or math.min(share, 1)
  end
  return phases
end

---@param counts integer[]
---@return integer strides the fewest in which each clip plays a whole number of times
local function common(counts)
  local most = 1
  for _, count in ipairs(counts) do
    most = math.max(most, count)
  end
  for strides = most, MOST_STRIDES, most do
    local fits = true
    for _, count in ipairs(counts) do
      fits = fits and strides % count == 0
    end
    if fits then
      return strides
    end
  end
  return most
end

---@param blend anim.Blend
---@param clips anim.Playable[] fitted to the character, one for each of the blend's
---@param loop boolean if not, each plays from its start to its end
---@return anim.Mix
return function(blend, clips, loop)
  local skeleton, counts, steps = clips[1].skeleton, {}, false
  ---@type table
  local self = { blend = blend, loop = loop, skeleton = skeleton, under = skeleton:pose(), scratch = skeleton:pose() }
  for i, clip in ipairs(clips) do
    local found = loop and footfalls.of(clip) or { strides = 1 }
    self[i] = { clip = clip, source = blend._sources[i], first = found.first or 0, phase = false }
    counts[i], steps = found.strides, steps or found.first and true or false
  end
  self.footfalls = { strides = common(counts), first = steps and 0 }
  for i, count in ipairs(counts) do
    self[i].laps = floor(self.footfalls.strides / count + 0.5)
  end
  return setmetatable(self, Mix)
end
