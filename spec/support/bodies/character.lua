-- Small clips and rigs to test characters on.
local anim = require "anim"
local clip = require "anim.rig.clip"
local rig = require "spec.support.bodies.rig"

local figures = {}

-- A clip from { joint, part, value, value, ... } lists, with keys spread evenly over its length.
function figures.clip(skeleton, name, seconds, ...)
  local channels = {}
  for i, keys in ipairs({ ... }) do
    local times, values = {}, {}
    for k = 3, #keys do
      times[k - 2] = seconds * (k - 3) / math.max(1, #keys - 3)
      for _, value in ipairs(keys[k]) do
        values[#values + 1] = value
      end
    end
    channels[i] = {
      joint = skeleton:index(keys[1]),
      part = keys[2],
      interpolation = "linear",
      times = anim.buffer(times),
      values = anim.buffer(values),
    }
  end
  return clip.new("spec", skeleton, name, channels)
end

-- A channel that turns a joint about an axis through the given angles.
function figures.turns(joint, axis, ...)
  local keys = { joint, "rotation" }
  for i, angle in ipairs({ ... }) do
    keys[i + 2] = rig.about(axis, angle)
  end
  return keys
end

-- The built-in figure with clips. All but Stride and Nod end as they start.
function figures.model()
  local skeleton, turns = anim.humanoid(), figures.turns
  local clips = {
    figures.clip(skeleton, "Walk", 1, turns("thigh_l", 1, 0, 0.5, 0, -0.5, 0), turns("upper_arm_r", 1, 0, 0.4, 0)),
    figures.clip(skeleton, "Bow", 2, turns("spine1", 1, 1, 1.2, 1), turns("upper_arm_r", 1, -1, -1)),
    figures.clip(skeleton, "Nod", 1, turns("head", 1, 0.2, 0.7)),
    figures.clip(skeleton, "Stride", 1, { "hips", "position", { 0, 1, 0 }, { 0.1, 1.2, 1 }, { 0, 1, 2 } }),
    figures.clip(skeleton, "Spin", 2, turns("hips", 2, 0, math.pi / 2, math.pi, 1.5 * math.pi, 2 * math.pi)),
  }
  for _, each in ipairs(clips) do
    clips[each.name] = each
  end
  return { skeleton = skeleton, clips = clips, meshes = {} }
end

-- The angle of a joint that has turned about one axis.
function figures.angle(pose, joint, axis)
  local q = { pose:rotation(joint) }
  return 2 * math.asin(q[axis]) * (q[4] < 0 and -1 or 1)
end

-- The largest turn of any joint, in radians, or move, between two poses.
function figures.gap(a, b)
  local most = 0
  for joint = 1, a:skeleton():count() do
    local q = rig.mul(rig.inverse({ a:rotation(joint) }), { b:rotation(joint) })
    local turn = 2 * math.asin(math.min(1, math.sqrt(q[1] ^ 2 + q[2] ^ 2 + q[3] ^ 2)))
    local move = rig.distance({ a:position(joint) }, { b:position(joint) })
    assert(turn == turn and move == move, "a pose holds NaN")
    most = math.max(most, turn, move)
  end
  return most
end

-- Runs for some seconds at 60 frames a second, and gives the largest gap between two frames.
function figures.run(hero, seconds, each_frame)
  local before, most = hero.skeleton:pose(), 0
  for frame = 1, math.floor(seconds * 60 + 0.5) do
    before:copy(hero.pose)
    if each_frame then
      each_frame(frame)
    end
    most = math.max(most, figures.gap(before, hero:update(1 / 60)))
  end
  return most
end

return figures
