-- A character's IK goals. Each joint that has one keeps a stack of them, in which a stop is a goal
-- with no target. Private.
local root = (...):match("^(.*)%.character%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.ffi.init")
local cross_fade = require(root .. ".character.cross_fade")
local fold = require(root .. ".character.fold")
local smooth_weight = require(root .. ".character.smooth_weight")
local read = require(root .. ".character.read")
local stack = require(root .. ".character.stack")
local targets = require(root .. ".character.target")
local tree = require(root .. ".rig.tree")

---@class anim.Goal
---@field target? anim.Target
---@field pole? anim.Target
---@field axis? number[]
---@field limit? number
---@field history? anim.Buffer of its fade
---@field turn_history? anim.Buffer if it turns its joint only part of the way
---@field share? number the `weight` that it was given
---@field weight anim.SmoothWeight of its fade over the goals before it

---@class anim.Limb
---@field [integer] anim.Goal
---@field joint integer
---@field upper? integer with `middle`, for a reach; a look has neither
---@field middle? integer
---@field rank number its place in the order of solving

local goals = {}

local REACH, LOOK = check.keys("fade", "weight", "pole"), check.keys("fade", "weight", "axis", "limit")

-- A part of a turn changes sides as the target passes behind the joint. So while the whole turn is
-- over WIDE_TURN radians, or at its limit, the joint follows at TURN_SPEED radians a second at most.
local WIDE_TURN, TURN_SPEED = 2, 4

-- Rigs may have twist joints between these, so they are not simply the tip's parents.
local CHAINS = {
  hand_l = { "upper_arm_l", "forearm_l" },
  hand_r = { "upper_arm_r", "forearm_r" },
  foot_l = { "thigh_l", "shin_l" },
  foot_r = { "thigh_r", "shin_r" },
}

local joint_of = core.role_joint
local check_target, same_target, keep, locate = targets.check, targets.same, targets.keep, targets.locate

---@param parents anim.Parents of the tip, and of the joints above it
---@return integer upper, integer middle
local function chain_to(skeleton, parents, tip, call)
  for role, chain in pairs(CHAINS) do
    local upper, middle = joint_of(skeleton, chain[1]), joint_of(skeleton, chain[2])
    if joint_of(skeleton, role) == tip and tree.path(parents, middle, tip) and tree.path(parents, upper, middle) then
      return upper, middle
    end
  end
  local middle = parents[tip]
  local upper = middle and parents[middle]
  if not upper then
    check.fail(call, "joint: %s needs two joints above it to bend", check.describe(skeleton:name(tip) or tip))
  end
  return upper, middle
end

---A turn of the spine moves the arms, and a parent its child. So looks go first, from the top down.
---@param character anim.Character
---@return anim.Limb
local function add_limb(character, joint, reaches, call)
  local skeleton, limbs = character.skeleton, character._limbs
  local limb = { { weight = smooth_weight.new(1) }, joint = joint, rank = reaches and skeleton:count() or 0 }
  local parents = {}
  while joint do
    parents[joint] = skeleton:parent(joint)
    joint, limb.rank = parents[joint], limb.rank + 1
  end
  if reaches then
    limb.upper, limb.middle = chain_to(skeleton, parents, limb.joint, call)
  end
  local at = #limbs + 1
  while at > 1 and limbs[at - 1].rank > limb.rank do
    at = at - 1
  end
  table.insert(limbs, at, limb)
  return limb
end

---@param goal anim.Goal
---@param wanted anim.Goal
local function matches(goal, wanted)
  if not (goal.target and wanted.target) then
    return goal.target == wanted.target
  end
  return goal.share == wanted.share
    and goal.limit == wanted.limit
    and same_target(goal.target, wanted.target)
    and same_target(goal.pole, wanted.pole)
    and same_target(goal.axis, wanted.axis)
end

---Reused for the arguments, so that a call in every frame makes no garbage.
local asked = {}

---@param target any
---@param options table
---@param call string
---@return anim.Goal wanted which holds the caller's own tables, until the next call
local function read_goal(target, options, call)
  local axis = options.axis ~= nil and check_target(check.type(options.axis, "table", call, "axis"), call, "axis")
    or nil
  if axis and math.abs(axis[1]) + math.abs(axis[2]) + math.abs(axis[3]) < 1e-6 then
    check.fail(call, "axis: it has no length")
  end
  check_target(target, call, "target")
  local pole = check_target(options.pole, call, "pole")
  local limit = options.limit ~= nil and check.not_negative(options.limit, call, "limit") or nil
  asked.target, asked.pole, asked.axis, asked.limit, asked.share = target, pole, axis, limit, read.weight(options, call)
  return asked
end

---@param wanted anim.Goal
---@param pose anim.Pose
---@return anim.Goal
local function new_goal(wanted, pose)
  return {
    target = keep(wanted.target),
    pole = keep(wanted.pole),
    axis = keep(wanted.axis),
    limit = wanted.limit,
    share = wanted.share,
    weight = smooth_weight.new(0),
    history = cross_fade.new(pose),
    turn_history = wanted.target and (wanted.share < 1 or wanted.limit) and core.buffer(core.turn_history) or nil,
  }
end

---@param character anim.Character
---@param reaches boolean a reach, or else a look
---@param joint any
---@param target any
---@param options any
---@param call string
function goals.set(character, reaches, joint, target, options, call)
  joint = read.joint(character.skeleton, joint, call)
  options = check.options(options, reaches and REACH or LOOK, call)
  local fade, wanted = read.fade(options, call), read_goal(target, options, call)
  local limb
  for _, each in ipairs(character._limbs) do
    limb = each.joint == joint and (each.upper ~= nil) == reaches and each or limb
  end
  limb = limb or add_limb(character, joint, reaches, call)
  if not stack.unwind(limb, matches, wanted) then
    limb[#limb + 1] = new_goal(wanted, character._pose)
  end
  wanted.target, wanted.pole = nil, nil -- a function may hold the character
  stack.fade_in(limb, fade)
end

---@param character anim.Character
---@param limb anim.Limb
---@param goal anim.Goal
---@param pose anim.Pose
local function solve(character, limb, goal, pose)
  local x, y, z = locate(goal.target, character)
  local aim = goal.pole or goal.axis
  local ax, ay, az
  if aim then
    ax, ay, az = locate(aim, character)
  end
  if limb.upper then
    core.reach(pose, limb.upper, limb.middle, limb.joint, x, y, z, goal.share, ax, ay, az)
  else
    core.gaze(pose, limb.joint, x, y, z, goal.share, goal.limit or math.pi, ax, ay, az)
  end
end

---Fades a goal in over those before it. A goal's function may have dropped it.
---@param character anim.Character
---@param limb anim.Limb
local function fade_in_goal(i, _, character, limb, dt)
  local goal, into = limb[i], i == 1 and character._mix or character._scratch
  into:copy(character._pose)
  if goal and goal.target then
    solve(character, limb, goal, into)
    if goal.turn_history then
      local wide = 0.99 * goal.share * math.min(goal.limit or WIDE_TURN, WIDE_TURN) -- a margin for rounding
      local step = TURN_SPEED * math.min(dt, 10)
      core.limit_turn(into, character._pose, limb.upper or limb.joint, wide, step, goal.turn_history)
    end
  end
  if goal and i > 1 then
    cross_fade.blend(character._mix, into, goal.weight.value, goal.history)
  end
end

---@param character anim.Character
local function update(i, _, character, dt)
  local limb = character._limbs[i]
  if limb[2] then
    stack.step(limb, dt)
  end
  if limb[2] or limb[1].turn_history then
    fold(1, #limb, fade_in_goal, nil, character, limb, dt)
    character._pose:copy(character._mix)
  elseif limb[1].target then
    solve(character, limb, limb[1], character._pose)
  end
end

---@param character anim.Character
---@param dt number
function goals.update(character, dt)
  fold(1, #character._limbs, update, nil, character, dt)
end

return goals
