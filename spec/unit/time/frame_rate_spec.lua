-- Random scenes, played in different ways that must come to the same thing.
local anim = require "anim"
local support = require "spec.support"

local SCENES = tonumber(os.getenv("ANIM_SCENES") or "") or 60
local EASES = { "linear", "quad_out", "back_in_out", "sine_in", math.sqrt }
local KEYS = { "x", "y", "z" }
local PATH = anim.path { { { 0, 0 } }, { { 9, 2 }, { 3, 7 } } }

-- A scene's choices all come from its own generator, so they stay the same only while its callbacks
-- come in the same order.
local function new_scene(seed)
  local scene = { random = support.random(seed), objects = {}, log = {}, handles = {}, budget = 40 }
  for i = 1, 4 do
    scene.objects[i] = { x = i, y = 0, z = -i }
  end
  return scene
end

local function pick(scene, list)
  return list[scene.random.int(1, #list)]
end

-- Mostly tenths, so that many things fall on one moment.
local function seconds(scene)
  return scene.random() < 0.7 and scene.random.int(0, 12) / 10 or scene.random(0, 1.2)
end

local function goal(scene)
  return { [pick(scene, KEYS)] = scene.random(-9, 9), [pick(scene, KEYS)] = scene.random(-9, 9) }
end

local function record(scene, id)
  local log = scene.log
  log[#log + 1] = id
  for _, object in ipairs(scene.objects) do
    log[#log + 1], log[#log + 2], log[#log + 3] = object.x, object.y, object.z
  end
end

local function random_timeline(scene, callback, depth)
  local random, steps = scene.random, {}
  for i = 1, random.int(1, 6) do
    local kind, object = random.int(1, depth > 0 and 6 or 5), pick(scene, scene.objects)
    if kind == 1 then
      steps[i] = { call = callback() }
    elseif kind == 2 then
      steps[i] = { object, set = goal(scene) }
    elseif kind == 3 then
      steps[i] = { object, seconds(scene), path = PATH }
    elseif kind == 6 then
      local inner = random_timeline(scene, callback, depth - 1):speed(pick(scene, { 1, 2 }))
      steps[i] = { inner:duration() > 0 and inner:loop(random.int(1, 2)) or inner }
    else
      steps[i] =
        { each = { object, pick(scene, scene.objects) }, seconds(scene), goal(scene), stagger = seconds(scene) }
      steps[i].ease = pick(scene, EASES)
    end
    steps[i].at = pick(scene, { false, false, "<", "+=0.2", seconds(scene) }) or nil
  end
  return anim.timeline(steps)
end

local act

local function callback_of(scene, group)
  local id = scene.random.int(1, 1e6)
  return function()
    record(scene, id)
    act(scene, group)
  end
end

local function random_tween(scene, group)
  local random, object = scene.random, pick(scene, scene.objects)
  local duration = seconds(scene)
  local handle = random() < 0.1 and group:follow(object, duration, PATH) or group:to(object, duration, goal(scene))
  for _ = 1, random.int(0, 3) do
    local option = random.int(1, 9)
    if option == 9 then
      handle:additive()
    elseif option == 1 then
      handle:delay(seconds(scene))
    elseif option == 2 then
      handle:loop((duration == 0 or scene.finite or random() < 0.7) and random.int(1, 3) or nil):pingpong()
    elseif option == 3 then
      handle:relative()
    elseif option == 4 then
      handle:onstart(callback_of(scene, group))
    elseif option == 5 then
      duration = seconds(scene)
      handle = handle:after(pick(scene, scene.objects), duration, goal(scene))
    elseif option == 6 then
      handle:ease(pick(scene, EASES))
    else
      handle:oncomplete(callback_of(scene, group))
    end
  end
  return handle
end

local function random_script(scene, group)
  return group:script(function()
    for _ = 1, scene.random.int(1, 4) do
      act(scene, group)
      local wait = scene.random() < 0.3 and anim.wait_any or anim.wait
      wait(seconds(scene), random_tween(scene, group))
      record(scene, 0)
    end
  end)
end

function act(scene, group)
  scene.budget = scene.budget - 1
  local random, handles = scene.random, scene.handles
  local choice, old = scene.budget > 0 and random.int(1, scene.finite and 9 or 13) or 0, pick(scene, handles)
  if choice >= 1 and choice <= 4 then
    handles[#handles + 1] = random_tween(scene, group)
  elseif choice == 5 then
    handles[#handles + 1] = group:every(0.1 + seconds(scene), callback_of(scene, group)):loop(random.int(1, 3))
  elseif choice == 6 then
    random_script(scene, group)
  elseif choice == 7 and old then
    old:stop()
  elseif choice == 8 and old then
    old:speed(pick(scene, { 0.5, 2 }))
  elseif choice == 9 then
    -- A timeline has objects of its own, since it does not take part in who owns a field.
    local shared, own = scene.objects, { x = 0, y = 0, z = 0 }
    scene.objects = { own }
    group:add(random_timeline(scene, function()
      local id, more = random.int(1, 1e6), callback_of(scene, group)
      return function()
        scene.log[#scene.log + 1] = id + own.x + own.y
        more()
      end
    end, 1))
    scene.objects = shared
  elseif choice == 10 and old then
    old[pick(scene, { "pause", "resume", "finish" })](old)
  elseif choice == 11 then
    group:stop(pick(scene, scene.objects))
  elseif choice == 12 then
    group:speed(pick(scene, { 0.5, 1, 2 }))
  elseif choice == 13 then
    handles[#handles + 1] = group:timer(seconds(scene), callback_of(scene, group)):id("one")
  end
end

local function cut_up(total, seed, fn)
  local random = support.random(seed)
  while total > 0 do
    local dt = math.min(total, ({ 0.1, 1 / 60, 0, random(0, 0.4) })[random.int(1, 4)])
    fn(dt)
    total = total - dt
  end
end

-- A square root magnifies rounding next to a start.
local TOLERANCE = 1e-5

describe("a random scene", function()
  -- Thousands of tweens that end and start all the time, beside the scene's own.
  local function add_crowd(group, count)
    local random = support.random(count)
    for _ = 1, count do
      group:to({ x = 0, y = 0 }, random(0.1, 3), { x = 1 }):delay(random(0, 1)):after(random(0.1, 3), { x = 0, y = 1 })
    end
  end

  for crowd, scenes in pairs({ [0] = SCENES, [3000] = math.ceil(SCENES / 20) }) do
    it(("gives the same values and callbacks in one step as in many, among %d tweens"):format(crowd), function()
      local callbacks = 0
      for seed = 1, scenes do
        local logs = {}
        for way = 1, 3 do
          local scene, group = new_scene(seed), anim.group()
          add_crowd(group, way < 3 and crowd or 0)
          for _ = 1, 8 do
            act(scene, group)
          end
          if way ~= 2 then
            group:update(4.05)
          else
            cut_up(4.05, seed, function(dt)
              group:update(dt)
            end)
          end
          record(scene, crowd == 0 and group:count() or 0)
          logs[way] = scene.log
        end
        support.near(logs[1], logs[2], TOLERANCE, "seed " .. seed)
        support.near(logs[1], logs[3], TOLERANCE, "with no crowd, seed " .. seed)
        callbacks = callbacks + #logs[1] / 13
      end
      assert.is_true(callbacks > scenes * 5)
    end)

    it(("ends a skipped script as a watched one ends, among %d tweens"):format(crowd), function()
      for seed = 1, scenes do
        local logs = {}
        for way = 1, 2 do
          local scene, group = new_scene(seed), anim.group()
          scene.finite = true
          local script = group:script(function()
            add_crowd(group, crowd)
            anim.wait(random_script(scene, group))
          end)
          group:update(seed % 5 * 0.13)
          if way == 1 then
            script:skip()
          else
            group:update(1000)
          end
          record(scene, group:count())
          logs[way] = scene.log
        end
        support.near(logs[1], logs[2], TOLERANCE, "seed " .. seed)
      end
    end)
  end
end)

describe("a random timeline", function()
  local function play(seed, fn)
    local scene = new_scene(seed)
    local timeline = random_timeline(scene, function()
      local id = scene.random.int(1, 1e6)
      return function()
        record(scene, id)
      end
    end, 2)
    if seed % 3 == 0 and timeline:duration() > 0 then
      timeline:loop(2)
    end
    fn(timeline, scene, timeline:duration())
    record(scene, timeline:time())
    return scene.log
  end

  it("ends any series of seeks and plays as one seek does", function()
    for seed = 1, SCENES do
      local random = support.random(seed)
      local share = random()
      local once = play(seed, function(timeline, _, duration)
        timeline:seek(duration * share)
      end)
      local wandering = play(seed, function(timeline, scene, duration)
        for _ = 1, 6 do
          timeline:seek(random(-1, duration + 1)):speed(random(-2, 2)):update(random())
        end
        scene.log = {}
        timeline:seek(duration * share)
      end)
      local watched = play(seed, function(timeline, scene, duration)
        cut_up(duration * share + 1e-12, seed, function(dt)
          timeline:update(dt)
        end)
        scene.log = {}
      end)
      support.near(once, wandering, 0, "seed " .. seed)
      support.near(once, watched, TOLERANCE, "seed " .. seed)
    end
  end)

  it("ends a skip as watching does, with the same calls", function()
    for seed = 1, SCENES do
      local watched = play(seed, function(timeline, _, duration)
        cut_up(duration + 0.1, seed, function(dt)
          timeline:update(dt)
        end)
      end)
      local skipped = play(seed, function(timeline, _, duration)
        timeline:update(duration * (seed % 4) / 5)
        timeline:skip()
      end)
      support.near(watched, skipped, TOLERANCE, "seed " .. seed)
    end
  end)
end)
