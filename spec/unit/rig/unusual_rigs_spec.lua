local anim = require "anim"
local rig = require "spec.support.bodies.rig"
local support = require "spec.support"

local HUMANOID = anim.humanoid()
local MIXAMO = { "Hips", "Spine", "Spine1", "Spine2", "Neck", "Head" }
for _, parts in ipairs({ { "Arm", "ForeArm", "Hand" }, { "UpLeg", "Leg", "Foot" } }) do
  for _, side in ipairs({ "Left", "Right" }) do
    for _, part in ipairs(parts) do
      table.insert(MIXAMO, side .. part)
    end
  end
end

local function nameless()
  local joints = rig.humanoid_joints()
  for i, joint in ipairs(joints) do
    joint.name = "bone" .. i
  end
  return joints
end

-- Hangs `count` joints in a row from `parent`, and gives the last.
local function add_chain(joints, parent, count, step)
  for _ = 1, count do
    table.insert(joints, { name = "bone" .. #joints + 1, parent = parent, position = step })
    parent = #joints
  end
  return parent
end

-- Puts a joint at `place` between a role and its parent.
local function insert_above(joints, role, place)
  local joint = joints[HUMANOID:index(role)]
  local x, y, z = joint.position[1], joint.position[2], joint.position[3]
  joint.parent = add_chain(joints, joint.parent, 1, place or { x / 2, y / 2, z / 2 })
  place = joints[#joints].position
  joint.position = { x - place[1], y - place[2], z - place[3] }
end

-- The figure's joints start after `before` others.
local function has_every_role(joints, before)
  local skeleton = anim.skeleton(joints)
  for i = 1, HUMANOID:count() do
    assert.equal(i + (before or 0), skeleton:find(HUMANOID:name(i)), HUMANOID:name(i))
  end
end

describe("roles by name", function()
  it("pass over a prefix of the character's own, and an exporter's numbers", function()
    for _, format in ipairs({ "Bob_%s", "mixamorig:%s_0%d", "Bob%s.00%d" }) do
      local joints = nameless()
      for i, joint in ipairs(joints) do
        joint.name, joint.position = format:format(MIXAMO[i], i), nil
      end
      has_every_role(joints)
    end
  end)

  it("pass over meshes that are named after parts of the body", function()
    for _, prefix in ipairs({ "", "mixamorig:" }) do
      local joints = { { name = "Head" }, { name = "Hips" }, { name = "Head", parent = 9 } }
      for i, joint in ipairs(nameless()) do
        joint.name, joint.parent = prefix .. MIXAMO[i], joint.parent and joint.parent + 3
        table.insert(joints, joint)
      end
      has_every_role(joints, 3)
      assert.equal(4, require("anim.native.core").role_joint(anim.skeleton(joints), "hips"))
    end
  end)
end)

describe("roles by shape", function()
  it("pass over twist joints", function()
    local joints = nameless()
    for _, part in ipairs({ "forearm", "hand", "shin", "foot" }) do
      insert_above(joints, part .. "_l")
      insert_above(joints, part .. "_r")
    end
    has_every_role(joints)
  end)

  it("pass over a sword in one hand, and a cape", function()
    local joints = nameless()
    add_chain(joints, HUMANOID:index("hand_r"), 2, { 0, 0, 0.4 })
    add_chain(joints, add_chain(joints, HUMANOID:index("spine3"), 1, { 0, 0.1, -0.1 }), 5, { 0, -0.2, 0 })
    has_every_role(joints)
  end)

  it("take the chains with fingers for arms, though wings are longer", function()
    local joints = nameless()
    for suffix, side in pairs({ _l = 1, _r = -1 }) do
      add_chain(joints, HUMANOID:index("spine3"), 4, { 0.3 * side, 0, -0.1 })
      for finger = -1, 1 do
        add_chain(joints, HUMANOID:index("hand" .. suffix), 2, { 0, -0.04, 0.02 * finger })
      end
    end
    has_every_role(joints)
  end)

  it("do not take a long collar bone for an upper arm", function()
    local joints = nameless()
    insert_above(joints, "upper_arm_l", { 0, -0.1, 0 })
    insert_above(joints, "upper_arm_r", { 0, -0.1, 0 })
    has_every_role(joints)
  end)
end)

describe("a fitted rig that neither names nor shape explain", function()
  it("has its hips and spine found between the limbs that the caller names", function()
    local joints = nameless()
    joints[HUMANOID:index("forearm_l")].position = { 0, -0.6, 0 }
    joints.fit = true
    assert.is_nil(anim.skeleton(joints):role("hips"))
    joints.roles = {}
    for i = HUMANOID:index("neck"), HUMANOID:count() do
      joints.roles[HUMANOID:name(i)] = i
    end
    has_every_role(joints)
  end)
end)

describe("a rig whose legs and spine meet only at a root on the floor", function()
  it("is fitted", function()
    local joints = rig.humanoid_joints()
    for _, joint in ipairs(joints) do
      joint.position[2] = joint.position[2] + (joint.parent == 1 and 1 or joint.parent and 0 or -1)
    end
    joints[HUMANOID:index("upper_arm_l")].rotation = rig.about(3, 1.5)
    joints[1].scale, joints.fit = { 100, 100, 100 }, true
    local skeleton = anim.skeleton(joints)
    support.near({ 0, 0, 0, 1, 100 }, { skeleton:figure() }, 1e-3)
    support.near({ 26, 91, 0 }, rig.place(skeleton:pose("stance"), "hand_l"), 1e-3)
  end)
end)
