local anim = require "anim"
local figure = require "anim.figure"
local render = require "anim.render"
local rig = require "spec.support.bodies.rig"
local support = require "spec.support"

local BLACK = { 0, 0, 0 }
local MARKED =
  { left = { 1, 0, 0 }, right = { 0, 1, 0 }, hair = { 0, 0, 1 }, skin = BLACK, shirt = BLACK, trousers = BLACK }

-- 50 pixels a metre, with the floor at y = 100.
local function draw(pose, options)
  local all = { x = 40, y = 100, height = 90, pitch = 0, shadow = false, colors = MARKED }
  for key, value in pairs(options or {}) do
    all[key] = value
  end
  local canvas = render.canvas(80, 110)
  figure.draw(canvas, pose, all)
  return canvas:picture():bytes()
end

-- The amount of one channel, its mean x, and the first and last rows that have much of it.
local function survey(bytes, channel)
  local total, sum_x, top, bottom = 0, 0, nil, nil
  for i = 0, #bytes / 4 - 1 do
    local amount = bytes:byte(4 * i + channel) / 255
    total, sum_x = total + amount, sum_x + amount * (i % 80)
    if amount > 0.5 then
      top, bottom = top or math.floor(i / 80), math.floor(i / 80) + 1
    end
  end
  return { total = total, x = sum_x / total, top = top, bottom = bottom }
end

describe("figure", function()
  local pose
  before_each(function()
    pose = anim.humanoid():pose()
  end)

  it("stands on the floor at its height, with its left on the viewer's right", function()
    local front = draw(pose)
    support.near({ 10, 100 }, { survey(front, 4).top, survey(front, 4).bottom }, 1)
    assert.is_true(survey(front, 1).x > 45 and survey(front, 2).x < 35)
    assert.is_true(survey(draw(pose, { yaw = math.pi }), 1).x < 35)
  end)

  it("hides the far arm, and turns its hair away from where it looks", function()
    local side = draw(pose, { yaw = math.pi / 2 })
    assert.is_true(survey(side, 2).total > 4 * survey(side, 1).total)
    assert.is_true(survey(side, 3).x < 39)
    local facing = survey(draw(pose), 3).total
    pose:set_rotation("head", 0, 1, 0, 0)
    assert.is_true(survey(draw(pose), 3).total > 1.5 * facing)
  end)

  it("grounds the lower foot when asked, and casts a shadow", function()
    pose:set_position("hips", 0, 1.1, 0)
    assert.near(95, survey(draw(pose), 4).bottom, 1)
    assert.near(100, survey(draw(pose, { ground = true }), 4).bottom, 1)
    local bare, shaded = draw(pose, { pitch = 0.3 }), draw(pose, { pitch = 0.3, shadow = true })
    assert.is_true(survey(shaded, 4).total > survey(bare, 4).total + 20)
  end)

  it("looks the same on a rig with other units and other local axes", function()
    local humanoid, joints = anim.humanoid(), {}
    for j = 1, humanoid:count() do
      local x, y, z = pose:position(j)
      local parent = humanoid:parent(j)
      -- The root is turned a quarter about X, and each offset is turned back.
      joints[j] = parent and { parent = humanoid:name(parent), position = { 100 * x, 100 * z, -100 * y } }
        or { position = { 100 * x, 100 * y, 100 * z }, rotation = { 0.5 ^ 0.5, 0, 0, 0.5 ^ 0.5 } }
      joints[j].name = humanoid:name(j)
    end
    local ours, theirs = draw(pose, { yaw = 0.7 }), draw(anim.skeleton(joints):pose(), { yaw = 0.7 })
    for channel = 1, 4 do
      assert.near(survey(ours, channel).total, survey(theirs, channel).total, 3)
      assert.near(survey(ours, channel).x, survey(theirs, channel).x, 0.3)
    end
  end)

  it("draws what a partial skeleton has", function()
    local lone = anim.skeleton { { name = "hips", position = { 0, 1, 0 } } }
    local seen = survey(draw(lone:pose(), { ground = true, shadow = true }), 4)
    assert.is_true(seen.top > 40 and seen.bottom < 60)
  end)

  it("needs only the canvas interface, and makes no garbage", function()
    local canvas, calls = {}, { push = 0, pop = 0, polygon = 0 }
    for name in ("color line polygon circle push pop translate scale"):gmatch("%S+") do
      canvas[name] = function(self)
        calls[name] = (calls[name] or 0) + 1
        return self
      end
    end
    function canvas.size()
      return 100, 100
    end
    local garbage = support.garbage(function()
      figure.draw(canvas, pose)
    end, 5)
    assert.is_true(calls.polygon > 0 and calls.push == calls.pop)
    assert.is_true(garbage == 0 or rawget(_G, "jit") ~= nil and require("jit").status())
  end)

  it("draws a fitted rig upright and at one size, whatever its axes and units", function()
    local joints = rig.humanoid_joints()
    joints[1].parent, joints.fit = "scene", true
    local turn = rig.mul(rig.about(1, math.pi / 2), rig.about(2, math.pi))
    joints[#joints + 1] = { name = "scene", rotation = turn, scale = { 100, 100, 100 } }
    local plain, fitted = draw(pose), draw(anim.skeleton(joints):pose())
    for channel = 1, 4 do
      local a, b = survey(plain, channel), survey(fitted, channel)
      support.near({ a.x, a.top, a.bottom }, { b.x, b.top, b.bottom }, 1)
    end
  end)

  it("draws props behind the body and in its hands, at points of model space", function()
    local function disc(canvas, project)
      local x, y = project(0, 1.3, 0)
      canvas:color(0, 0, 1):circle(x, y, 0.08)
    end
    local bare = survey(draw(pose), 3)
    assert.same(bare, survey(draw(pose, { behind = disc }), 3))
    assert.near(39, survey(draw(pose, { held = disc }), 3).bottom, 1)
  end)

  it("fades as one piece", function()
    local solid, faded = draw(pose, { yaw = 1 }), draw(pose, { yaw = 1, alpha = 0.4 })
    local expected = solid:gsub("...(.)", function(alpha)
      return string.char(math.floor(alpha:byte() * 0.4 + 0.5))
    end)
    assert.equal(expected, (faded:gsub("...(.)", "%1")))
    assert.equal(0, survey(draw(pose, { alpha = 0 }), 4).total)
  end)

  it("names what is wrong, and leaves the canvas as it was", function()
    local canvas = render.canvas(8, 8)
    for cause, arguments in pairs {
      ["canvas: expected a canvas"] = { pose, pose },
      ["pose: expected an anim.Pose"] = { canvas, anim.humanoid() },
      ["no joint with a role"] = { canvas, anim.skeleton({ { name = "wheel" } }):pose() },
      ['did you mean "yaw"'] = { canvas, pose, { yow = 1 } },
      ["yaw: expected a finite number"] = { canvas, pose, { yaw = 0 / 0 } },
      ["alpha: expected a number"] = { canvas, pose, { alpha = "half" } },
      ["ground: expected true or false"] = { canvas, pose, { ground = 1 } },
      ["colors, hair"] = { canvas, pose, { colors = { hair = "red" } } },
    } do
      support.raises(function()
        figure.draw(support.unpack(arguments))
      end, "figure.draw", cause)
    end
    assert.has_error(function()
      figure.draw(canvas, pose, { height = 1e9, alpha = 0.5 })
    end)
    assert.error_matches(function()
      canvas:pop_group()
    end, "no group")
    assert.error_matches(function()
      canvas:pop()
    end, "more pops")
  end)
end)
