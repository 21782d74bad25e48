-- Finds the strides in a looping clip, from how its feet pass each other. Private.
--
-- One foot's lead over the other rises and falls once in a stride. Its strongest harmonic over the clip counts the
-- strides, and that harmonic's peak is the left footfall. Noise and a shuffle of the feet barely move it.
local root = (...):match("^(.*)%.character%.clips%.[^.]*$")
local core = require(root .. ".native.core")
local rotation = require(root .. ".rig.rotation")

---@class anim.Footfalls
---@field strides integer in the clip, each of two steps; 1 if it has none
---@field first number|false the share of the clip that comes before the left foot first lands; false if it never does

local footfalls = {}

local NONE = { strides = 1, first = false }
local RATE, FEWEST, MOST, MOST_STRIDES = 30, 32, 512, 32
---Metres. Feet that swing by less than this are standing.
local SHORTEST = 0.04

---@return number[][] samples of the left foot's x, y and z from the right one's, in the figure's axes and metres
local function sample(clip, left, right)
  local pose, samples = clip.skeleton:pose(), {}
  local qx, qy, qz, qw, metre = clip.skeleton:figure()
  local count = math.max(FEWEST, math.min(math.ceil(clip.duration * RATE), MOST))
  for i = 1, count do
    clip:apply(pose, clip.duration * (i - 1) / count)
    local ax, ay, az = pose:world(left)
    local bx, by, bz = pose:world(right)
    samples[i] = { rotation.turn(-qx, -qy, -qz, qw, (ax - bx) / metre, (ay - by) / metre, (az - bz) / metre) }
  end
  return samples
end

---@return number cosine
---@return number sine
local function harmonic(samples, axis, order)
  local cosine, sine = 0, 0
  for i, each in ipairs(samples) do
    local angle = 2 * math.pi * order * (i - 1) / #samples
    cosine, sine = cosine + each[axis] * math.cos(angle), sine + each[axis] * math.sin(angle)
  end
  return 2 * cosine / #samples, 2 * sine / #samples
end

local atan2 = rawget(math, "atan2") or math.atan

---@param samples number[][]
---@return anim.Footfalls
local function measure(samples)
  local best, found = SHORTEST ^ 2, NONE
  for order = 1, math.min(MOST_STRIDES, math.floor(#samples / 4)) do
    local rise_cosine, rise_sine = harmonic(samples, 2, order)
    for axis = 3, 1, -2 do -- ahead, or else sideways
      local cosine, sine = harmonic(samples, axis, order)
      local power = cosine ^ 2 + sine ^ 2
      if power > best then
        -- A foot is higher while it swings. So if the left one is higher as it loses its lead, the walk goes the
        -- other way, and the footfall is at the trough.
        local way = sine * rise_cosine - cosine * rise_sine < -0.02 * power and -1 or 1
        best, found = power, { strides = order, first = atan2(way * sine, way * cosine) / (2 * math.pi) % 1 / order }
      end
    end
  end
  return found
end

---@type table<anim.Playable, anim.Footfalls>
local measured = setmetatable({}, { __mode = "k" })

---@param clip anim.Playable
---@return anim.Footfalls
function footfalls.of(clip)
  if not (clip.footfalls or measured[clip]) then
    local left, right = core.role_joint(clip.skeleton, "foot_l"), core.role_joint(clip.skeleton, "foot_r")
    measured[clip] = left and right and measure(sample(clip, left, right)) or NONE
  end
  return clip.footfalls or measured[clip]
end

---Where one clip is in step with another: at the same point of a stride, or else the same share of its length.
---@param from anim.Playable
---@param time number in that
---@param to anim.Playable
---@return number time
function footfalls.match(from, time, to)
  local old, new, share = footfalls.of(from), footfalls.of(to), from.duration > 0 and time / from.duration or 0
  if old.first and new.first and from ~= to then
    share = (new.first + (share - old.first) * old.strides % 1 / new.strides) % 1
  end
  return share * to.duration
end

return footfalls
