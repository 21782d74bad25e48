local anim = require "anim"
local figures = require "spec.support.bodies.character"
local climber = require "spec.support.bodies.climber"
local rig = require "spec.support.bodies.rig"
local support = require "spec.support"

local DEFAULT = anim.climbs.default
local climb, humanoid = anim.climb(DEFAULT), anim.humanoid()
local SOLID = { "hips", "head", "thigh_l", "shin_l", "foot_l", "thigh_r", "shin_r", "foot_r", "forearm_l", "forearm_r" }

local function middle(row)
  local zone = DEFAULT.zones[row.zone]
  return (zone[1] + zone[2]) / 2 * 1.8
end

-- A move toward +Z, with the edge over the origin.
local function start(name, ledge, more, table)
  local options = { from = { 0, 0, -0.4 }, edge = { 0, ledge, 0 }, to = { 0, ledge, 0.35 }, height = 1.8 }
  for key, value in pairs(more or {}) do
    options[key] = value or nil
  end
  return ((table or climb):start(name, options))
end

local function custom(row)
  row.name, row.zone, row.moves = "own", "any", { "jump_on" }
  return (anim.climb { zones = { any = { 0.1, 1.3 } }, row })
end

-- A ledge in the row's zone: any size, place and heading, in 3D or in 2D, with Y up or down.
local function random_ledge(random, row, share)
  local zone, height, flat = DEFAULT.zones[row.zone], 10 ^ random(0, 2.5), random() < 0.5
  local yaw = flat and (random.int(0, 1) - 0.5) * math.pi or random(-3, 3)
  local ledge = { height = height, up = flat and random.int(0, 1) * 2 - 1 or 1, x = math.sin(yaw), z = math.cos(yaw) }
  ledge.edge = { random(-9, 9) * height, random(-9, 9) * height, flat and 0 or random(-9, 9) * height }
  local function point(ahead, above)
    local edge = ledge.edge
    local z = not flat and edge[3] + ledge.z * ahead * height or nil
    return { edge[1] + ledge.x * ahead * height, edge[2] + above * height * ledge.up, z }
  end
  local from = point(-random(0.05, 0.5), -(zone[1] + (zone[2] - zone[1]) * share))
  local options = { from = from, edge = point(0, 0), to = point(random(0.1, 0.4), 0), height = height }
  return climb:start(row.name, options), ledge
end

local function holds_and_keeps_out(skeleton, seed, shares, steps, thickest_palm)
  local random, pose = support.random(seed), skeleton:pose()
  for _, row in ipairs(DEFAULT) do
    for _, share in ipairs(shares) do
      local move, ledge = random_ledge(random, row, share)
      local place, body, edge = climber.placer(move, pose, ledge.up), anim.climber(move, skeleton), ledge.edge
      local miss, depth, held = 0, -math.huge, 0
      local palm = (select(2, body:hold("hand_l")) - edge[2]) * ledge.up
      assert.near(0, palm / ledge.height, thickest_palm or 1e-6)
      for step = 0, steps do
        local seconds = move:duration() * step / steps
        move:apply(pose, seconds)
        for i = 1, body:gripping(seconds) and 2 or 0 do
          local left = (i == 1 and 0.25 or -0.25) * ledge.height / 1.8
          local hold = { edge[1] + left * ledge.z, edge[2] + palm * ledge.up, edge[3] - left * ledge.x }
          miss, held = math.max(miss, rig.distance(hold, place(i == 1 and "hand_l" or "hand_r", seconds))), held + 1
        end
        for _, role in ipairs(SOLID) do
          local p = place(skeleton:role(role) and role or "hips", seconds)
          local inside = (p[1] - edge[1]) * ledge.x + (p[3] - edge[3]) * ledge.z
          depth = math.max(depth, math.min(inside, (edge[2] - p[2]) * ledge.up))
        end
      end
      assert.equal(row.name ~= "knees", held > 0, row.name)
      assert.near(0, miss / ledge.height, 0.002, row.name .. ": a hand is off its hold")
      assert.is_true(depth < 0.005 * ledge.height, row.name .. ": a joint is in the ledge")
    end
  end
end

describe("move:apply", function()
  it("holds the hands within a tenth of the 2% bound, and the body out of the ledge", function()
    holds_and_keeps_out(humanoid, 1, { 0, 1 }, 16)
    holds_and_keeps_out(climber.odd_skeleton(support.random(2)), 3, { 0, 1 }, 12)
  end)

  it("does so all through each zone #once", function()
    holds_and_keeps_out(humanoid, 4, { 0, 0.2, 0.4, 0.6, 0.8, 1 }, 70)
  end)

  local folder = os.getenv("ANIM_SAMPLES")
  local with_samples = folder and it or pending
  with_samples("does so on rigs from real exporters (ANIM_SAMPLES) #once", function()
    for seed, name in ipairs({ "CesiumMan", "RiggedFigure", "mixamo_named", "unreal_named" }) do
      local skeleton = anim.load_model(("%s/gltf/%s.glb"):format(folder, name)).skeleton
      holds_and_keeps_out(skeleton, seed, { 0, 0.5, 1 }, 30, 0.03)
    end
  end)

  it("keeps the elbows out when the feet start close to the wall", function()
    local pose = humanoid:pose()
    for _, row in ipairs(DEFAULT) do
      for _, gap in ipairs({ 0, 0.1, 0.2 }) do
        local ledge = DEFAULT.zones[row.zone][2] * 1.8
        local move = start(row.name, ledge, { from = { 0, 0, -gap } })
        local place = climber.placer(move, pose)
        for step = 0, 20 do
          move:apply(pose, step / 80)
          local elbow = place("forearm_r", step / 80)
          assert.is_true(math.min(elbow[3], ledge - elbow[2]) < 0.005, row.name)
        end
      end
    end
  end)

  it("takes a row that inherits from another as that row", function()
    local heir = anim.climb { zones = DEFAULT.zones, setmetatable({ name = "own" }, { __index = DEFAULT[4] }) }
    assert.equal("chest", heir:select({ ledge = 1.3, height = 1.8, forward = 1, rise = 0 }).zone)
    local close = { from = { 0, 0, 0 } }
    local own = start("own", 1.3, close, heir):apply(humanoid:pose(), 0)
    assert.same({ start("chest_jump", 1.3, close):apply(humanoid:pose(), 0):world("hips") }, { own:world("hips") })
  end)

  it("keeps the clips that it was started with", function()
    local clips = { knees = figures.clip(humanoid, "knees", 1, figures.turns("head", 2, 1, 1)) }
    local move = start("knees", 0.4, { clips = clips })
    clips.knees = nil
    rig.same_rotation(rig.about(2, 1), { move:apply(humanoid:pose()):rotation("head") }, 1e-5)
  end)

  it("moves no joint by a jump #once", function()
    local pose, before = humanoid:pose(), humanoid:pose()
    for _, row in ipairs(DEFAULT) do
      for _, ratio in ipairs(DEFAULT.zones[row.zone]) do
        local move, widest = start(row.name, ratio * 1.8), 0
        move:apply(pose, 0)
        for step = 1, math.ceil(move:duration() * 500) do
          before:copy(pose)
          widest = math.max(widest, climber.widest_turn(before, move:apply(pose, step / 500)))
          assert(rig.distance(rig.place(before, "hips"), rig.place(pose, "hips")) < 0.03, row.name)
        end
        assert.near(0, widest, 0.15, row.name)
      end
    end
  end)

  it("ends in the stance, and depends on the time alone", function()
    local skeleton = climber.odd_skeleton(support.random(5))
    local pose, other, stance = skeleton:pose(), skeleton:pose(), skeleton:pose("stance")
    for _, row in ipairs(DEFAULT) do
      local move = start(row.name, middle(row))
      assert.equal(pose, move:apply(pose, 1e9))
      for joint = 1, skeleton:count() do
        support.near(rig.place(stance, joint), rig.place(pose, joint), 0.2, row.name)
      end
      move:apply(pose, 0.4)
      start(row.name, middle(row)):seek(0.4):apply(other)
      assert.same({ pose:world("foot_l") }, { other:world("foot_l") })
    end
  end)

  it("sags in a drop before it rises, and in nothing else", function()
    local pose = humanoid:pose()
    for _, row in ipairs(DEFAULT) do
      local move, lowest = start(row.name, middle(row)), math.huge
      local place = climber.placer(move, move:apply(pose, 0))
      local first = place("hips", 0)[2]
      for step = 1, 10 do
        move:apply(pose, move:duration() * step / 25)
        lowest = math.min(lowest, place("hips", move:duration() * step / 25)[2])
      end
      assert.equal(row.name:find("_drop") ~= nil, lowest < first - 0.1, row.name)
    end
  end)

  it("gives each row a different shape", function()
    local a, b = humanoid:pose(), humanoid:pose()
    for i, one in ipairs(DEFAULT) do
      for j = 1, i - 1 do
        local first, second, apart = start(one.name, 1.5), start(DEFAULT[j].name, 1.5), 0
        for step = 1, 4 do
          first:apply(a, first:duration() * step / 5)
          apart = math.max(apart, climber.widest_turn(a, second:apply(b, second:duration() * step / 5)))
        end
        assert.is_true(apart > 0.8, one.name .. " is like " .. DEFAULT[j].name)
      end
    end
  end)

  it("leaves the ground in a jump, which has no ledge", function()
    local pose = humanoid:pose()
    for _, jump in pairs(climb.jumps) do
      local move = climb:start(jump, { from = { 0, 0 }, to = { 1, 0.5 } })
      assert.near(0.08, rig.place(move:apply(pose, 0.1), "foot_l")[2], 0.01)
      assert.is_true(rig.place(pose, "hips")[2] < 0.95)
      assert.is_true(rig.place(move:apply(pose, 9), "hand_l")[2] > 1.4)
      assert.is_false(anim.climber(move):gripping(0.3))
    end
  end)

  it("reads angles and places from a row's keys, which it copies", function()
    local keys = {
      { 0, head = 0.2, upper_arm = { 0, 0, 0.5 } },
      { 1, head = 0.6, hips = { to = { 0, 0.7 } }, foot = { to = { 0.1, 0, 0.2 } } },
    }
    local move, pose =
      start("own", 0.5, { from = { 0, 0, -2 } }, custom { duration = 2, poses = keys }), humanoid:pose()
    keys[1].head = 3
    move:apply(pose, 0)
    rig.same_rotation(rig.about(1, 0.2), { pose:rotation("head") }, 1e-5)
    rig.same_rotation(rig.about(3, 0.5), { pose:rotation("upper_arm_l") }, 1e-5)
    rig.same_rotation(rig.about(3, -0.5), { pose:rotation("upper_arm_r") }, 1e-5)
    rig.same_rotation(rig.about(1, 0.4), { move:apply(pose, 1):rotation("head") }, 1e-5)
    support.near({ 0.1, 0.7, 0 }, rig.place(move:apply(pose, 2), "thigh_l"), 1e-4)
    support.near({ 0.3, 0.08, 0.1 }, rig.place(pose, "foot_l"), 1e-4)
    support.near({ -0.3, 0.08, 0.1 }, rig.place(pose, "foot_r"), 1e-4)
  end)

  it("stretches a clip to the duration without its travel, and still holds the hands", function()
    local rise = { "hips", "position", { 0, 1, 0 }, { 0, 2.2, 0.7 } }
    local clip = figures.clip(humanoid, "chest_jump", 4, figures.turns("head", 2, 0, 1), rise)
    local hero = anim.character { skeleton = humanoid, clips = { chest_jump = clip } }
    for _, source in ipairs({ { clips = { chest_jump = clip } }, { character = hero } }) do
      local move, pose = start("chest_jump", 1.3, source), humanoid:pose()
      local seconds = move:duration() / 2
      rig.same_rotation(rig.about(2, 0.5), { move:apply(pose, seconds):rotation("head") }, 1e-5)
      support.near({ 0.25, 1.3, 0 }, climber.placer(move, pose)("hand_l", seconds), 1e-3)
      support.near({ 0, 1, 0 }, rig.place(move:apply(pose, 9), "hips"), 1e-4)
    end
  end)

  it("leaves out limbs that are missing or have no length", function()
    local joints = { { name = "hips" }, { name = "thigh_r", parent = 1 }, { name = "shin_r", parent = 2 } }
    joints[4] = { name = "foot_r", parent = 3 }
    local pose = start("head_jump", 2):apply(anim.skeleton(joints):pose(), 0)
    support.near({ 0, 0.95, 0 }, rig.place(pose, "hips"), 1e-5)
  end)

  it("makes no garbage", function()
    local hero, pose = anim.character(humanoid), humanoid:pose()
    local move = start("head_drop", 2, { character = hero })
    local bytes = support.garbage(function(i)
      move:seek(i / 10):apply(pose, i / 9)
      hero:update(0.01)
      anim.climber(move):gripping()
    end, 20)
    assert.equal(0, bytes)
  end)

  it("names what it refuses", function()
    local move, pose = start("knees", 0.4), humanoid:pose()
    local stick = anim.skeleton({ { name = "stick" } }):pose()
    -- stylua: ignore start
    support.raises(function() move:apply({}, 0) end, "move:apply: pose: expected an anim.Pose")
    support.raises(function() move:apply(pose, 0 / 0) end, "move:apply: seconds")
    support.raises(function() move:apply(stick, 0) end, "move:apply: pose: expected a humanoid")
    support.raises(function() start("knees", 0.4, { height = 1e-300 }):apply(pose, 0) end, "height", "too small")
    support.raises(function() start("knees", 0.4, { clips = { knees = 1 } }) end, 'climb:start: clips, "knees"')
    support.raises(function() start("knees", 0.4, { clips = 1 }) end, "climb:start: clips: expected a table")
    support.raises(function() start("knees", 0.4, { character = pose }) end, "climb:start: character")
    support.raises(function() anim.climber(pose) end, "anim.climber: move")
    support.raises(function() anim.climber(move, pose) end, "anim.climber: skeleton")
    support.raises(function() anim.climber(move):hold("foot_l") end, "climber:hold: hand")
    support.raises(function() anim.climber(move).facing() end, "climber:facing: self")
    -- stylua: ignore end
  end)

  it("names the row, the key and the role of a mistake in the poses", function()
    for message, poses in pairs({
      [": expected at least one key"] = {},
      [": unknown key 3"] = { { 0 }, [3] = { 1 } },
      [', key 1: unknown key "hed" (did you mean "head"?)'] = { { 0, hed = 1 } },
      [", key 1, time: expected a number from 0 to 1"] = { { 2 } },
      [", key 2, time: expected a time after"] = { { 0.5 }, { 0.5 } },
      [", key 1, foot: expected an angle or a table"] = { { 0, foot = "up" } },
      [', key 1, head: unknown key "edge"'] = { { 0, head = { edge = { 0, 0 } } } },
      [", key 1, hips: it has two places"] = { { 0, hips = { edge = {}, to = {} } } },
      [", key 1, hips, to: expected a finite number"] = { { 0, hips = { to = { 0 / 0 } } } },
    }) do
      support.raises(function()
        custom { poses = poses }
      end, 'row 1 ("own"), poses' .. message)
    end
  end)
end)

describe("anim.climber", function()
  it("gives the heading, the holds and the scale", function()
    local body = anim.climber(climb:start("chest_jump", { from = { 100, 200 }, to = { 80, 173 }, height = 36 }))
    support.near({ -math.pi / 2, 36, 20 }, { body:facing(), body:height(), body:scale() }, 1e-9)
    support.near({ 90, 173, 5 }, { body:hold("hand_l") }, 1e-9)
    support.near({ 90, 173, -5 }, { body:hold("hand_r") }, 1e-9)
  end)

  it("grips from grab to release, and not once cancelled", function()
    local move = start("own", 1, nil, custom { duration = 1, events = { grab = 0.2, release = 0.6 } })
    local body = anim.climber(move)
    assert.same(
      { false, true, true, false },
      { body:gripping(0.19), body:gripping(0.2), body:gripping(0.6), body:gripping(0.61) }
    )
    move:update(0.3)
    assert.is_true(body:gripping())
    move:cancel()
    assert.is_false(body:gripping())
  end)

  it("with no height, tries the model's units, then metres, then the middle of the zone", function()
    local centimetres = climber.odd_skeleton(support.random(6))
    for ledge, height in pairs({ [130] = 180, [1.3] = 1.8, [29.8] = 40 }) do
      assert.near(height, anim.climber(start("chest_jump", ledge, { height = false }), centimetres):height(), 1e-3)
    end
  end)

  it("guesses by the bounds of the table's own zones", function()
    for _, case in ipairs({ { 1.5, 2.5, 48 }, { 0.1, 0.3, 480 }, { 2, 1e9, 32 }, { -1, 1, 192 }, { -2, -1, 1.8 } }) do
      local own = anim.climb { zones = { head = { case[1], case[2] } }, DEFAULT[6] }
      assert.near(case[3], anim.climber(own:start("head_jump", { from = { 0, 96 }, to = { 20, 0 } })):height(), 1e-6)
    end
  end)
end)

describe("a move's character", function()
  it("fades out of it in the time given", function()
    local function bend_after(fade)
      local hero = anim.character(humanoid)
      local move = start("head_jump", 2, { character = hero, fade = fade })
      move:update(1)
      hero:update(1)
      move:cancel()
      hero:update(0)
      local _, _, _, w = hero:update(0.1):rotation("forearm_l")
      return 1 - math.abs(w)
    end
    assert.near(0, bend_after(0.05), 1e-6)
    assert.is_true(bend_after(2) > 0.01)
    support.raises(function()
      bend_after(-1)
    end, "climb:start: fade")
  end)

  -- Plays at 240 frames a second, and gives the widest turn of a joint in one frame.
  local function play(hero, player, seconds, each)
    local before, widest = humanoid:pose(), 0
    for _ = 1, math.floor(seconds * 240) do
      before:copy(hero.pose)
      player:update(1 / 240)
      widest = math.max(widest, climber.widest_turn(before, hero:update(1 / 240)))
      if each then
        each()
      end
    end
    return widest
  end

  local function walker()
    local hero = anim.character(humanoid):play(figures.clip(humanoid, "idle", 1, figures.turns("forearm_l", 1, -1, -1)))
    hero:update(0)
    return hero
  end

  local function holds(move, hero)
    local place, body = climber.placer(move, hero.pose), anim.climber(move)
    return function()
      if body:gripping() then
        support.near({ body:hold("hand_r") }, place("hand_r", move:time()), 1e-3)
      end
    end
  end

  it("blends in from a jump, holds on, and blends out to its own clip #once", function()
    for _, row in ipairs(DEFAULT) do
      local hero = walker()
      local jump = climb:start("forward", { from = { 0, -0.3, -2 }, to = { 0, 0, -0.4 }, character = hero })
      local widest = play(hero, jump, 0.55)
      local move = start(row.name, middle(row), { character = hero })
      widest = math.max(widest, play(hero, move, move:duration() + 0.4, holds(move, hero)))
      assert.near(0, widest, 0.3, row.name)
      assert.near(0, climber.widest_turn(walker().pose, hero.pose), 2e-3)
    end
  end)

  it("holds on by the grab at any speed, and lets go smoothly when cancelled", function()
    local hero = walker()
    local move = start("head_jump", 2, { character = hero }):speed(3)
    play(hero, move, 0.2, holds(move, hero))
    assert.near(0, play(hero, move:cancel(), 0.4), 0.1)
    assert.near(0, climber.widest_turn(walker().pose, hero.pose), 2e-3)
  end)

  it("plays moves that were made ahead in their turn", function()
    local hero = walker()
    local jump = climb:start("up", { from = { 0, -0.4, -0.4 }, to = { 0, 0, -0.4 }, character = hero })
    local move = start("head_jump_up", 2, { character = hero })
    local both = anim.timeline { { jump }, { move } }
    play(hero, both, 0.2)
    assert.near(0, climber.widest_turn(jump:apply(humanoid:pose()), hero.pose), 2e-3)
    play(hero, both, 0.8, holds(move, hero))
    assert.is_true(anim.climber(move):gripping())
  end)
end)
