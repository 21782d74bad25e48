local anim = require "anim"
local rig = require "spec.support.bodies.rig"

local function stage_of(actor)
  return anim.stage({ camera = { position = { 0, 2, 8 } }, actors = { actor } })
end

describe("anim.formation", function()
  it("keeps neighbours one spacing apart", function()
    for _, name in ipairs({ "line", "grid", "wedge", "circle" }) do
      local places, nearest = anim.formation(name, 9, 2), math.huge
      for i, a in ipairs(places) do
        for k = 1, i - 1 do
          nearest = math.min(nearest, math.sqrt((a.x - places[k].x) ^ 2 + (a.z - places[k].z) ^ 2))
        end
      end
      assert.equal(9, #places)
      assert.near(2, nearest, 1e-9)
    end
  end)

  it("names what it refuses", function()
    assert.error_matches(function()
      anim.formation("ring", 3)
    end, "anim.formation: formation: .*circle")
  end)
end)

describe("a crowd on a stage", function()
  it("stands in its formation, and dances in canon", function()
    local crowd = { crowd = { count = 3, formation = "line", canon = 0.5 }, dance = "groove" }
    stage_of(crowd):update(2)
    local groove, bpm = anim.routine(anim.routines.groove), anim.routines.groove.bpm
    for i, member in ipairs(crowd.members) do
      local expected = groove:apply(anim.humanoid():pose(), 2 - (i - 1) * 0.5 * 60 / bpm)
      assert.equal((i - 2) * 1.5, member.x)
      assert.near(0, rig.distance(rig.place(expected, "hand_l"), rig.place(member.character.pose, "hand_l")), 1e-3)
    end
  end)

  it("hands on a new dance and layer, and leaves with its members", function()
    local crowd = { crowd = { formation = { { x = 1 }, { z = -2, yaw = 1 } } }, dance = "cheer" }
    local stage = stage_of(crowd):update(1)
    crowd.dance, crowd.layer = false, 3
    stage:update(1)
    local member = crowd.members[2]
    assert.same({ -2, 1, 3, 3 }, { member.z, member.yaw, member.layer, #stage:order() })
    local rest = rig.place(anim.humanoid():pose(), "hand_l")
    assert.near(0, rig.distance(rest, rig.place(member.character.pose, "hand_l")), 1e-4)
    assert.equal(0, #stage:remove(crowd):order())
    stage:add(crowd)
    assert.equal(3, #stage:order())
  end)

  it("is spaced by its members' height in 2D, with the back row higher and drawn first", function()
    local crowd = { crowd = { count = 4, figure = { height = 100 } } }
    local order, members = anim.stage({ actors = { crowd } }):order(), crowd.members
    assert.near(45, members[2].x - members[1].x, 5)
    assert.is_true(members[3].y < members[1].y)
    assert.equal(members[3], order[2])
  end)

  it("names a member's fault, and leaves none behind", function()
    local stage = anim.stage()
    assert.error_matches(function()
      stage:add({ name = "band", crowd = { count = 2, scale = "big" } })
    end, "band.*member 1.*scale")
    assert.equal(0, #stage:order())
  end)
end)
