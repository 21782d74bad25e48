local anim = require "anim"
local figures = require "spec.support.bodies.character"
local rig = require "spec.support.bodies.rig"
local support = require "spec.support"

local pi = math.pi

local function rooted()
  return anim.skeleton({
    { name = "root" },
    { name = "hips", parent = "root", position = { 0, 1, 0 } },
    roles = { hips = "hips" },
  })
end

-- A quarter of a circle of radius 2 to the left, from `start`, with a swing of the heading on top.
local function arc(skeleton, joint, height, start, swing)
  local places, turns = { joint, "position" }, { joint, "rotation" }
  for i = 0, 60 do
    local angle = pi / 2 * i / 60
    places[i + 3] = { start + 2 - 2 * math.cos(angle), height, 2 * math.sin(angle) }
    turns[i + 3] = rig.about(2, angle + swing * math.sin(2 * pi * i / 60))
  end
  return figures.clip(skeleton, "Arc", 1, places, turns)
end

local function walk(hero, seconds, frames, update)
  local x, z, yaw = 0, 0, 0
  for _ = 1, frames do
    (update or hero.update)(hero, seconds / frames)
    local dx, _, dz = hero:travel()
    x, z = x + dx * math.cos(yaw) + dz * math.sin(yaw), z - dx * math.sin(yaw) + dz * math.cos(yaw)
    yaw = yaw + hero:turn()
  end
  return { x, z, yaw }
end

describe("root motion", function()
  local skeleton = anim.humanoid()

  it("comes back to the start after four quarter circles, at any frame rate", function()
    for _, clip in ipairs({ arc(skeleton, "hips", 1, 5, 0.2), arc(rooted(), "root", 0, 0, 0) }) do
      for _, frames in ipairs({ 1, 3, 7, 240 }) do
        local function go(seconds, speed)
          return walk(anim.character(clip.skeleton):play(clip, { root_motion = true, speed = speed }), seconds, frames)
        end
        support.near({ 0, 0, 2 * pi }, go(4), 1e-4)
        support.near({ 2 + math.sqrt(2), math.sqrt(2), 0.75 * pi }, go(1.5), 1e-4)
        support.near({ 4, 0, -pi }, go(2, -1), 1e-4)
      end
    end
  end)

  it("leaves the hips their swing, and no more", function()
    local hero = anim.character(skeleton):play(arc(skeleton, "hips", 1, 5, 0.2), { root_motion = true })
    assert.near(0.2, figures.angle(hero:update(1.25), "hips", 2), 1e-4)
    support.near({ 0, 1, 0 }, rig.place(hero.pose, "hips"), 1e-5)
  end)

  it("turns in a blend, in a mirror, and across a group's events", function()
    local clip, hero = arc(skeleton, "hips", 1, 0, 0), anim.character(skeleton)
    support.near({ 4, 0, pi }, walk(hero:play(hero:blend({ [clip] = 0 }), { root_motion = true }), 2, 7), 1e-3)
    hero = anim.character(skeleton):play(clip, { root_motion = true, mirror = true })
    support.near({ -4, 0, -pi }, walk(hero, 2, 7), 1e-4)
    local group = anim.group()
    hero = anim.character(skeleton):play(clip, { root_motion = true, events = { [0.3] = function() end } })
    group:add(hero)
    local function update(_, dt)
      group:update(dt)
    end
    support.near({ 4, 0, pi }, walk(hero, 2, 2, update), 1e-4)
  end)

  it("gives no turn for a straight capture that ends in mid-swing", function()
    local clip = figures.clip(skeleton, "Cut", 1, figures.turns("hips", 2, 0, 0.2), figures.turns("thigh_l", 1, 0, 0.5))
    assert.same({ 0, 0, 0 }, walk(anim.character(skeleton):play(clip, { root_motion = true }), 3, 9))
  end)

  it("takes a root bone's travel, and leaves the hips their sway", function()
    local nodes = rooted()
    local sway = { "hips", "position", { 0, 1, 0 }, { 0.08, 1, 0 }, { 0, 1, 0 } }
    local clip = figures.clip(nodes, "Go", 1, { "root", "position", { 0, 0, 0 }, { 0, 0, 1 } }, sway)
    local hero = anim.character(nodes):play(clip, { root_motion = true })
    support.near({ 0, 0.5, 0 }, walk(hero, 0.5, 1), 1e-6)
    support.near({ 0.08, 1, 0 }, rig.place(hero.pose, "hips"), 1e-6)
  end)

  it("goes by the hips if the root bone only wobbles", function()
    local nodes = rooted()
    local wobble = { "root", "position", { 0, 0, 0 }, { 0.05, 0, 0 }, { 0, 0, 0 } }
    local clip = figures.clip(nodes, "Go", 1, wobble, { "hips", "position", { 0, 1, 0 }, { 0, 1, 2 } })
    support.near({ 0, 4, 0 }, walk(anim.character(nodes):play(clip, { root_motion = true }), 2, 5), 1e-5)
  end)
end)

describe("an additive clip from the rest pose", function()
  it("adds a held expression once", function()
    local face =
      anim.skeleton({ { name = "head" }, morphs = { "smile", { name = "happy", targets = { smile = 0.5 } } } })
    local keys = { morph = "happy", part = "morph", times = anim.buffer({ 0, 1 }), values = anim.buffer({ 1, 1 }) }
    keys.interpolation = "linear"
    local clip = require("anim.rig.clip").new("spec", face, nil, { keys })
    assert.near(0.5, anim.character(face):play(clip, { additive = "rest" }):update(0.5):morph("smile"), 1e-6)
  end)

  it("adds a held pose, alone or in a blend", function()
    local model = figures.model()
    local crouch = { "hips", "position", { 0, 0.8, 0 }, { 0, 0.8, 0 } }
    local lean = figures.clip(model.skeleton, "Lean", 1, figures.turns("spine1", 1, 0.3, 0.5), crouch)
    for _, blended in ipairs({ false, true }) do
      local hero = anim.character(model):play("Bow", { speed = 0 })
      hero:play(blended and hero:blend({ [lean] = 0 }) or lean, { additive = "rest" }):update(0.5)
      assert.near(1.4, figures.angle(hero.pose, "spine1", 1), 1e-4)
      support.near({ 0, 0.8, 0 }, rig.place(hero.pose, "hips"), 1e-6)
    end
    assert.error_matches(function()
      anim.character(model):play(lean, { additive = "bind" })
    end, 'additive: expected a boolean or "rest"')
  end)
end)
