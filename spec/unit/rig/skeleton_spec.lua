local anim = require "anim"
local rig = require "spec.support.bodies.rig"
local support = require "spec.support"

local function refuses(data, ...)
  support.raises(function()
    anim.skeleton(data)
  end, "anim.skeleton: ", ...)
end

local function chain(names)
  local joints = {}
  for i, name in ipairs(names) do
    joints[i] = { name = name, parent = names[i - 1] }
  end
  return joints
end

describe("skeleton", function()
  it("keeps joints in the order given, children first too", function()
    local skeleton = anim.skeleton {
      { name = "tip", parent = "base", position = { 0, 1, 0 } },
      { name = "base", position = { 1, 0, 0 }, rotation = rig.about(3, math.pi / 2), scale = { 2, 2, 2 } },
    }
    assert.same({ 2, "tip", 2, 2 }, { skeleton:count(), skeleton:name(1), skeleton:index("base"), skeleton:parent(1) })
    assert.is_nil(skeleton:parent("base"))
    assert.is_nil(skeleton:find("tail"))
    support.near({ -1, 0, 0 }, rig.place(skeleton:pose(), "tip"), 1e-6)
  end)

  it("takes a name before a role, and the first of a repeated name", function()
    local skeleton = anim.skeleton { { name = "a" }, { name = "head" }, { name = "a" }, roles = { head = 3 } }
    assert.same({ 1, 2, "a" }, { skeleton:index("a"), skeleton:index("head"), skeleton:role("head") })
  end)

  it("copies its table", function()
    local data = { { name = "a", position = { 1, 2, 3 } } }
    local skeleton = anim.skeleton(data)
    data[1].name, data[1].position[1] = "b", 9
    assert.same({ 1, 2, 3 }, { skeleton:pose():position("a") })
  end)

  it("has a built-in figure with hanging arms and its right at -X", function()
    local pose = anim.humanoid():pose()
    assert.same({ 0, 1, 0 }, rig.place(pose, "hips"))
    assert.is_true(pose:world("hand_r") < 0 and pose:world("hand_l") > 0)
    assert.is_true(rig.place(pose, "hand_l")[2] < 1)
    assert.equal("foot_r", anim.humanoid():role("foot_r"))
  end)

  it("finds roles by Rigify's names, for games and stock", function()
    local game = anim.skeleton(chain { "root", "DEF-hips", "DEF-spine.001", "DEF-head", "DEF-forearm.R" })
    assert.same({ "DEF-hips", "DEF-spine.001" }, { game:role("hips"), game:role("spine1") })
    assert.same({ 4, 5 }, { game:index("head"), game:index("forearm_r") })
    assert.is_nil(game:role("neck"))
    local stock = anim.skeleton(chain { "DEF-spine", "DEF-spine.004", "DEF-spine.005", "DEF-spine.006" })
    assert.same({ 1, 2, 4 }, { stock:index("hips"), stock:index("neck"), stock:index("head") })
  end)

  it("lets a roles table override, under either kind of key, or take a role away", function()
    local data = chain { "pelvis", "hips", "skull", "neck" }
    data.roles = { hips = "pelvis", ["DEF-head"] = "skull", neck = false }
    local skeleton = anim.skeleton(data)
    assert.same({ "pelvis", "skull" }, { skeleton:role("hips"), skeleton:role("head") })
    assert.is_nil(skeleton:role("neck"))
  end)

  it("handles a chain as long as the limit, and refuses one more #once", function()
    local joints = {}
    for i = 1, 65535 do
      joints[i] = { name = "j" .. i, parent = i < 65535 and i + 1 or nil, position = { 0, 1, 0 } }
    end
    local pose = anim.skeleton(joints):pose()
    assert.same({ 0, 65535, 0 }, rig.place(pose, "j1"))
    assert.equal(65535, pose:matrices()[14])
    joints[65536] = { name = "more" }
    refuses(joints, "65536 joints", "limit of 65535")
  end)

  it("names the place and the cause of bad data", function()
    refuses(nil, "expected a table, got nil")
    refuses({}, "at least one joint")
    refuses({ {} }, "joint 1, name: expected a string")
    refuses({ 5 }, "joint 1: expected a table")
    refuses({ { name = "a\0b" } }, "joint 1, name", "zero byte")
    refuses({ { name = "a", postion = {} } }, 'joint 1: unknown key "postion" (did you mean "position"?)')
    refuses({ { name = "a" }, role = {} }, 'unknown key "role" (did you mean "roles"?)')
    refuses({ { name = "a", position = { 0, 1 } } }, "joint 1, position: expected 3 numbers, got 2")
    refuses({ { name = "a", scale = { 1, 0 / 0, 1 } } }, "joint 1, scale, value 2", "NaN")
    refuses({ { name = "a", position = { 1e300, 0, 0 } } }, "joint 1, position", "32-bit")
    refuses({ { name = "a", rotation = { 0, 0, 0, 0 } } }, 'joint 1 ("a"), rotation', "length 0")
    refuses({ { name = "hips" }, { name = "b", parent = "hip" } }, 'joint 2 ("b"), parent: unknown joint "hip"', "hips")
    refuses({ { name = "a", parent = 2 } }, "parent: expected a whole number from 1 to 1")
    refuses({ { name = "a", parent = "a" } }, 'joint 1 ("a")', "cycle")
    refuses(
      { { name = "a", parent = "b" }, { name = "b", parent = "c" }, { name = "c", parent = "b" } },
      '"b"',
      "cycle"
    )
    refuses({ { name = "a" }, roles = { hip = "a" } }, 'unknown role "hip" (did you mean "hips"?)')
    refuses({ { name = "a" }, roles = { hips = "b" } }, 'roles, hips: unknown joint "b"')
    refuses({ { name = "a" }, roles = { hips = "a", head = "a" } }, "the same joint")
    refuses({ { name = "a" }, fit = "yes" }, "fit: expected")
  end)

  it("names a bad joint, role or mask", function()
    local skeleton = anim.humanoid()
    local function fails(method, argument, ...)
      support.raises(function()
        skeleton[method](skeleton, argument)
      end, "skeleton:" .. method .. ": ", ...)
    end
    fails("index", "haed", 'unknown joint "haed" (did you mean "head"?)')
    fails("name", 19, "from 1 to 18, got 19")
    fails("parent", 1.5, "got 1.5")
    fails("find", {}, "a joint's name, role or index")
    fails("role", "tail", 'unknown role "tail"')
    fails("mask", nil, "weights: expected a table")
    fails("mask", { tail = 1 }, 'unknown joint "tail"')
    fails("mask", { head = 2 }, '"head"', "from 0 to 1, got 2")
    fails("mask", { head = "1" }, '"head": expected a number')
    fails("mask", { hips = 1, [1] = 0 }, "the same joint")
  end)
end)
