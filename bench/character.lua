-- Whole characters, as a game drives them. There is no baseline: no plain Lua does this job.
local anim = require "anim"
local make_clip = require "spec.support.bodies.clip"

local COUNT, KEYS, RATE, DT = 200, 61, 30, 1 / 60

---The built-in figure with fingers and a ponytail: 52 joints.
---@return anim.Skeleton
local function figure()
  local body, joints = anim.humanoid(), {}
  local rest = body:pose()
  for i = 1, body:count() do
    joints[i] = { name = body:name(i), parent = body:parent(i), position = { rest:position(i) } }
  end
  local function chain(name, parent, links, start)
    for i = 1, links do
      local position = i == 1 and start or { 0, -0.02 * links, -0.01 }
      joints[#joints + 1] = { name = name .. i, parent = i == 1 and parent or name .. i - 1, position = position }
    end
  end
  for finger = 1, 10 do
    chain("finger" .. finger .. "_", finger <= 5 and "hand_l" or "hand_r", 3, { 0, -0.08, finger % 5 * 0.02 - 0.04 })
  end
  chain("hair", "head", 4, { 0, 0.1, -0.12 })
  return anim.skeleton(joints)
end

---A loop in which every joint but the hair turns on every key.
---@param skeleton anim.Skeleton
---@param swings integer
---@return anim.Clip
local function capture(skeleton, swings)
  local channels = {}
  for joint = 1, skeleton:index("hair1") - 1 do
    local times, turns = {}, {}
    for key = 1, KEYS do
      local angle = 2 * math.pi * swings * (key - 1) / (KEYS - 1) + joint * swings
      times[key], turns[key] = (key - 1) / RATE, { 0.1 * math.sin(angle), 0.05 * math.cos(angle), 0, 1 }
    end
    channels[joint] = { joint, "rotation", "linear", times, turns }
  end
  return make_clip(skeleton, channels)
end

---@param name string
---@param busy boolean whether each also looks, reaches, and changes its clip once a second
---@return bench.Row
local function row(name, busy)
  local function setup(scale)
    local skeleton, heroes, frame = figure(), {}, 0
    local gaits, wave = { capture(skeleton, 2), capture(skeleton, 3) }, capture(skeleton, 1)
    local arm, out = skeleton:mask({ upper_arm_r = 1 }), anim.buffer(16 * skeleton:count())
    for i = 1, COUNT * scale do
      local hero = anim.character(skeleton):play(gaits[1]):play(wave, { mask = arm }):dance(anim.routines.groove)
      hero:spring({ "hair1", "hair2", "hair3", "hair4", radius = 0.02 }):collider({ "head", radius = 0.11 })
      if busy then
        hero:look_at("head", { 1, 1.6, 3 }, { limit = 1 }):reach("hand_l", { 0.3, 1.2, 0.3 }, { pole = { 1, 1, -1 } })
      end
      hero:update(0.5 + i * 0.618 % 0.5)
      heroes[i] = hero
    end
    local function update()
      frame = frame + 1
      for i = frame % 60 + 1, busy and #heroes or 0, 60 do
        heroes[i]:play(gaits[math.floor(frame / 60 + 1) % 2 + 1])
      end
      for i = 1, #heroes do
        heroes[i]:place(i, 0, frame * DT):update(DT):matrices(out)
      end
    end
    -- From here on, as many fades end as start, so the quickest round is a typical one.
    for _ = 1, 12 do
      update()
    end
    return {
      ours = update,
      check = function()
        local hero = heroes[#heroes]
        local at, x, y, z = 16 * skeleton:index("hair4"), hero.pose:world("hair4")
        assert(math.abs(out[at - 3] - x) + math.abs(out[at - 2] - y) + math.abs(out[at - 1] - z) < 1e-4, "no matrices")
        assert(math.abs(hero.pose:rotation("hair1")) > 1e-3, "the hair does not swing")
      end,
    }
  end
  return { name = name, items = COUNT, scales = true, setup = setup }
end

---@type bench.Row[]
return {
  row("one of 200 characters: two clips, a dance, springs", false),
  row("the same, with cross-fades and two IK goals", true),
}
