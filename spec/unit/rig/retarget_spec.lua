local anim = require "anim"
local make = require "spec.support.bodies.clip"
local rig = require "spec.support.bodies.rig"
local support = require "spec.support"

local near, raises, about = support.near, support.raises, rig.about
local IDENTITY = { 0, 0, 0, 1 }

-- The built-in figure, fitted, under a root that turns and scales it. A seed gives it random joint axes.
local function figure(options)
  local random = support.random(options.seed or 1)
  local joints = rig.humanoid_joints(options.seed and function()
    return rig.random_rotation(random)
  end)
  local size = options.size or 1
  joints[#joints + 1] = { name = "scene", rotation = options.turn, scale = { size, size, size } }
  joints[1].parent, joints.fit = #joints, true
  if options.change then
    options.change(joints)
  end
  return anim.skeleton(joints)
end

-- Takes a joint out of a figure with plain axes, and keeps the others where they were.
local function remove(joints, name)
  local names, gone = {}, nil
  for i, joint in ipairs(joints) do
    names[i], gone = joint.name, joint.name == name and i or gone
  end
  for _, joint in ipairs(joints) do
    joint.parent = names[joint.parent] or joint.parent
  end
  local old = table.remove(joints, gone)
  for _, joint in ipairs(joints) do
    for axis = 1, joint.parent == name and 3 or 0 do
      joint.parent, joint.position[axis] = old.parent, joint.position[axis] + old.position[axis]
    end
  end
end

local function stride(skeleton)
  local channels = { { "hips", "position", "linear", { 0, 1 }, { { 0, 1, 0 }, { 0.2, 0.9, 2 } } } }
  local random, stance = support.random(5), skeleton:pose("stance")
  for joint = 1, skeleton:count() - 1 do
    local keys = { { stance:rotation(joint) }, rig.mul(about(1, random(-1, 1)), about(2, random(-1, 1))) }
    channels[#channels + 1] = { joint, "rotation", "linear", { 0, 1 }, keys }
  end
  return make(skeleton, channels)
end

local function both(clip, target, seconds)
  return clip:apply(clip.skeleton:pose(), seconds), clip:retarget(target):apply(target:pose(), seconds)
end

describe("a retargeted clip", function()
  local plain = figure {}
  local walk = stride(plain)

  it("is the same motion in other axes, units and joint axes, there and back", function()
    local turn = rig.mul(about(1, math.pi / 2), about(2, math.pi))
    local other = figure { seed = 3, size = 100, turn = turn }
    for _, seconds in ipairs({ 0, 0.37, 1 }) do
      local source, target = both(walk, other, seconds)
      local back = walk:retarget(other):retarget(plain):apply(plain:pose(), seconds)
      for joint = 1, plain:count() - 1 do
        local x, y, z = source:world(joint)
        near(rig.rotate(turn, { x * 100, y * 100, z * 100 }), rig.place(target, joint), 0.02, plain:name(joint))
        near({ x, y, z }, rig.place(back, joint), 2e-4, plain:name(joint))
      end
    end
  end)

  it("puts the arms of a T pose where the clip has them, past a joint with no role", function()
    local other = figure {
      change = function(joints)
        joints[#joints + 1] = { name = "collar", parent = "spine3", rotation = IDENTITY }
        joints[7].parent, joints[7].rotation = "collar", about(3, math.pi / 2)
        joints[10].rotation = about(3, -math.pi / 2)
      end,
    }
    local pose = other:pose():set_rotation("collar", 0, 1, 0, 1)
    walk:retarget(other):apply(pose, 0.5)
    for _, hand in ipairs({ "hand_l", "hand_r" }) do
      near(rig.place(walk:apply(plain:pose(), 0.5), hand), rig.place(pose, hand), 1e-3)
    end
  end)

  it("keeps the chest and head when roles are missing on either side", function()
    local short = figure {
      change = function(joints)
        remove(joints, "spine3")
        remove(joints, "neck")
      end,
    }
    local source, target = both(walk, short, 1)
    rig.same_rotation(rig.facing(source, "spine3"), rig.facing(target, "spine2"), 1e-5)
    rig.same_rotation(rig.facing(source, "head"), rig.facing(target, "head"), 1e-5)
    source, target = both(stride(short), plain, 1)
    rig.same_rotation(rig.facing(source, "spine2"), rig.facing(target, "spine3"), 1e-5)
    rig.same_rotation(rig.facing(source, "head"), rig.facing(target, "head"), 1e-5)
  end)

  it("stands on the ground when its source rests with its hips at the origin", function()
    local capture = figure {
      change = function(joints)
        joints[1].position = { 0, 0, 0 }
      end,
    }
    local clip = make(capture, { { "hips", "position", "linear", { 0, 1 }, { { 0, 7, 0 }, { 0, 7, 3 } } } })
    near({ 0, 1, 3 }, rig.place(clip:retarget(plain):apply(plain:pose(), 1), "hips"), 1e-3)
  end)

  it("keeps steps sharp", function()
    local clip = make(plain, { { "head", "rotation", "step", { 0, 0.5 }, { IDENTITY, about(2, 1) } } })
    local other = figure {}
    rig.same_rotation(IDENTITY, rig.facing(select(2, both(clip, other, 0.4999)), "head"), 1e-5)
    rig.same_rotation(about(2, 1), rig.facing(select(2, both(clip, other, 0.5)), "head"), 1e-5)
  end)

  it("keeps its name and length, is made once, and does not keep its skeleton alive", function()
    local held = setmetatable({}, { __mode = "v" })
    local function borrow()
      local other = figure {}
      local clip = walk:retarget(other)
      assert.is_true(clip == walk:retarget(other) and clip.skeleton == other and walk:retarget(plain) == walk)
      assert.same({ "take", 1 }, { clip.name, clip.duration })
      held[1] = other
    end
    coroutine.wrap(borrow)()
    collectgarbage()
    collectgarbage()
    assert.is_nil(held[1])
  end)

  it("needs two humanoids", function()
    local prop = anim.skeleton { { name = "lid" } }
    raises(function()
      walk:retarget(prop)
    end, "clip:retarget: skeleton: it is not a humanoid: it has no hips")
    raises(function()
      make(prop, {}):retarget(plain)
    end, "clip:retarget: the clip's own skeleton is not a humanoid")
    raises(function()
      walk:retarget()
    end, "clip:retarget: skeleton: expected an anim.Skeleton, got nil")
  end)
end)
