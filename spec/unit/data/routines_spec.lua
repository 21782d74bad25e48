local anim = require "anim"
local rig = require "spec.support.bodies.rig"

local FRAMES = 48

-- Calls fn with the pose at each frame of a pass.
local function each_frame(data, fn)
  local routine, pose = anim.routine(data), anim.humanoid():pose()
  for frame = 0, FRAMES - 1 do
    fn(routine:apply(pose:reset(), frame / FRAMES * data.beats * 60 / data.bpm))
  end
end

local function points(pose, from, to, first)
  local a, b, list = rig.place(pose, from), rig.place(pose, to), {}
  for t = first or 0, 1, 0.25 do
    list[#list + 1] = { a[1] + (b[1] - a[1]) * t, a[2] + (b[2] - a[2]) * t, a[3] + (b[3] - a[3]) * t }
  end
  return list
end

local function gap(these, those)
  local least = math.huge
  for _, a in ipairs(these) do
    for _, b in ipairs(those) do
      least = math.min(least, rig.distance(a, b))
    end
  end
  return least
end

describe("the built-in routines #once", function()
  it("are sixteen plain tables, each under its name", function()
    local count = 0
    for name, data in pairs(anim.routines) do
      count = count + 1
      assert.equal(name, data.name)
      assert.is_nil(getmetatable(data))
    end
    assert.equal(16, count)
    assert.near(2 * math.pi, anim.routines.twirl.turn, 1e-9)
  end)

  for name, data in pairs(anim.routines) do
    it(name .. " keeps its arms out of its body", function()
      local ARM = 0.04
      each_frame(data, function(pose)
        local body = {
          { points(pose, "hips", "spine2"), 0.14 },
          { points(pose, "spine2", "spine3"), 0.14 },
          { points(pose, "neck", "head"), 0.13 },
          { points(pose, "thigh_l", "shin_l"), 0.075 },
          { points(pose, "thigh_r", "shin_r"), 0.075 },
        }
        for _, side in ipairs({ "_l", "_r" }) do
          for _, part in ipairs(body) do
            assert.is_true(gap(points(pose, "upper_arm" .. side, "forearm" .. side, 0.5), part[1]) > part[2] + ARM)
            assert.is_true(gap(points(pose, "forearm" .. side, "hand" .. side), part[1]) > part[2] + ARM)
          end
        end
      end)
    end)

    it(name .. " folds its elbows forward and its knees back", function()
      each_frame(data, function(pose)
        for _, side in ipairs({ "_l", "_r" }) do
          assert.is_true(rig.rotate({ pose:rotation("forearm" .. side) }, { 0, -1, 0 })[3] > -1e-6)
          assert.is_true(rig.rotate({ pose:rotation("shin" .. side) }, { 0, -1, 0 })[3] < 1e-6)
        end
      end)
    end)
  end
end)
