-- Poses a body from a climb's key poses. Private.
local root = (...):match("^(.*)%.climb%.[^.]*$")
local body = require(root .. ".climb.body")
local keys = require(root .. ".climb.keys")
local rotation = require(root .. ".rig.rotation")

-- As in body.lua.
local jit = rawget(_G, "jit")
if jit then
  jit.off(true, true)
end

local multiply, sin, cos, max = rotation.multiply, math.sin, math.cos, math.max

local keyed = {}

---Each role, parents first, and the role that its angles turn it from. The feet go by the ground.
-- stylua: ignore
local LINKS = {
  { "hips" }, { "spine1", "hips" }, { "spine2", "spine1" }, { "spine3", "spine2" }, { "neck", "spine3" },
  { "head", "neck" },
  { "upper_arm_l", "spine3" }, { "forearm_l", "upper_arm_l" }, { "hand_l", "forearm_l" },
  { "upper_arm_r", "spine3" }, { "forearm_r", "upper_arm_r" }, { "hand_r", "forearm_r" },
  { "thigh_l", "hips" }, { "shin_l", "thigh_l" }, { "foot_l" },
  { "thigh_r", "hips" }, { "shin_r", "thigh_r" }, { "foot_r" },
}

---A place for the hips is never lower than this above the feet's lowest, so a low ledge is not knelt at.
local LOWEST_HIPS = 0.66

local UNTURNED, attitudes, span = { 0.0, 0.0, 0.0, 1.0 }, {}, { share = 0.0, before = 0.0, after = 0.0 }
keyed.ROLES = {}
for i, link in ipairs(LINKS) do
  keyed.ROLES[i], attitudes[link[1]] = link[1], { 0.0, 0.0, 0.0, 1.0 }
end

local function turn_joints(figure, pose, angles)
  for i = 1, #LINKS do
    local role = LINKS[i][1]
    local axes, parent, q = angles[role], attitudes[LINKS[i][2]] or UNTURNED, attitudes[role]
    local a, b, c = keys.read(span, axes[1]) / 2, keys.read(span, axes[2]) / 2, keys.read(span, axes[3]) / 2
    local x, y, z, w = multiply(0, sin(b), 0, cos(b), multiply(sin(a), 0, 0, cos(a), 0, 0, sin(c), cos(c)))
    q[1], q[2], q[3], q[4] = multiply(parent[1], parent[2], parent[3], parent[4], x, y, z, w)
  end
  -- The top of a short spine takes the whole bend.
  local joints = figure.joints
  local chest = joints.spine3 or joints.spine2 or joints.spine1
  for i = 1, #LINKS do
    local role = LINKS[i][1]
    local joint = joints[role]
    if joint then
      local q = attitudes[joint == chest and "spine3" or role]
      body.orient(figure, pose, joint, q[1], q[2], q[3], q[4])
    end
  end
end

---One key's place. `free` is where the joint is without one, and `lift` is added to one.
local function coordinate(place, scene, axis, free, lift, lowest)
  return place and max(scene[place.anchor][axis] + place[4 - axis], lowest) + lift or free
end

local function follow(places, scene, axis, free, lift, lowest)
  local a = coordinate(places[span[1]], scene, axis, free, lift, lowest)
  local b = coordinate(places[span[2]], scene, axis, free, lift, lowest)
  local c = coordinate(places[span[3]], scene, axis, free, lift, lowest)
  return (keys.curve(span, a, b, c, coordinate(places[span[4]], scene, axis, free, lift, lowest)))
end

---Turns the joints, places the hips, and tells the scene where the feet go.
---@param figure anim.ClimbBody
---@param pose anim.Pose in the stance
---@param scene anim.ClimbScene
---@param poses anim.ClimbKeys
---@param time number of the path
function keyed.apply(figure, pose, scene, poses, time)
  keys.locate(poses.times, time, span)
  local home, floor, anywhere = figure.home, math.min(scene.from[2], 0), -math.huge
  local x, y, z = body.between(figure, pose, figure.legs)
  local places = poses.places.hips
  x = follow(places, scene, 1, x + home[1], 0.0, anywhere)
  y = follow(places, scene, 2, y + home[2], 0.0, floor + LOWEST_HIPS)
  z = follow(places, scene, 3, z + home[3], 0.0, anywhere)
  turn_joints(figure, pose, poses.angles)
  local now_x, now_y, now_z = body.between(figure, pose, figure.legs)
  body.shift(figure, pose, x - now_x, y - now_y, z - now_z)

  for i = 1, #figure.legs do
    local leg = figure.legs[i]
    local step = scene[leg.role]
    places, x, y, z = poses.places[leg.role], body.point(figure, pose, leg.tip)
    step.x = follow(places, scene, 1, x, leg.x, anywhere)
    step.y = follow(places, scene, 2, y, leg.y, floor)
    step.z = follow(places, scene, 3, z, leg.z, anywhere)
    step.weight = keys.read(span, poses.placed[leg.role])
  end
end

return keyed
