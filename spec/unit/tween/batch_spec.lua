-- A tween with a named easing runs in a batch, and one with a Lua easing writes by itself. Nothing may show which.
local anim = require "anim"
local support = require "spec.support"

local KEYS = { "x", "y", "angle", "alpha", 1, "odd key" }
local EASINGS = { "linear", "sine_in_out", "expo_out", "elastic_out", "ease-in", "steps(3)", math.sqrt }
local type_of = rawget(math, "type") or type

---Plays at random, and logs all that can be seen.
---@param seed integer
---@param plain boolean if false, each easing is wrapped in a Lua function
---@param crowd integer how many long tweens there are besides
local function play(seed, plain, crowd)
  local g, random, log, handles, objects = anim.group(), support.random(seed), {}, {}, {}
  local function pick(list)
    return list[random.int(1, #list)]
  end
  local function ease(spec)
    local curve = anim.ease(spec)
    return plain and spec or function(t)
      return curve(t)
    end
  end
  local function to(target, seconds, goal)
    return g:to(target, seconds, goal):ease(ease("quad_out"))
  end
  local function look(object)
    for _, key in ipairs(KEYS) do
      log[#log + 1] = object[key]
    end
  end
  for i = 1, random.int(2, 24) do
    objects[i] = { i, x = i, y = -i, angle = 0.5, alpha = 1, ["odd key"] = 0 }
  end
  for i = 1, crowd do
    to({ x = 0 }, 50 + i, { x = 1 })
  end

  local act
  local function make()
    local goal, first, number = {}, random.int(1, 3), #handles + 1
    for i = first, random() < 0.1 and #KEYS or first + random.int(0, 2) do
      goal[KEYS[i]] = random() < 0.5 and random.int(0, 9) or random(0, 9)
    end
    local handle = to(pick(objects), random.int(0, 12) / 8, goal)
    handles[number] = handle
    if random() < 0.5 then
      handle:ease(ease(pick(EASINGS)))
    end
    if random() < 0.3 then
      handle:delay(random.int(0, 4) / 8)
    end
    if random() < 0.4 then
      handle:oncomplete(function(target)
        log[#log + 1] = number
        look(target)
        if random() < 0.1 then
          handle:after(0.25, { y = 3 })
        end
        act()
      end)
    end
  end
  local function make_timer()
    local number, left = #handles + 1, random() < 0.3 and random.int(1, 5)
    local handle = g[left and "every" or "timer"](g, random.int(left and 1 or 0, 4) / 8, function(timer)
      log[#log + 1] = number + (timer == handles[number] and 0.25 or 0) + (timer:done() and 0.5 or 0)
      look(pick(objects))
      left = left and left - 1
      if left == 0 then
        timer:stop()
      end
      act()
    end)
    handles[number] = handle
  end
  -- stylua: ignore
  local methods = {
    { "stop" }, { "stop" }, { "stop" }, { "done" }, { "done" }, { "finish" }, { "pause" }, { "resume" }, { "speed", 2 },
    { "ease", "linear" }, { "delay", 0.25 }, { "relative" }, { "tag", "a" }, { "after", 0.5, { y = 9 } },
  }
  function act()
    local choice = random.int(1, 22)
    if choice <= 12 or not handles[1] then
      make()
    elseif choice == 13 then
      g[random() < 0.5 and "stop" or "finish"](g, pick(objects))
    elseif choice == 14 then
      pick(objects).y = random(0, 9)
    elseif choice <= 16 then
      make_timer()
    else
      local handle, method = handles[math.max(1, #handles - random.int(0, 8))], pick(methods)
      local ok, result = pcall(handle[method[1]], handle, method[2], method[3])
      log[#log + 1] = (ok and 1 or 0) + (result == true and 2 or 0)
    end
  end

  for _ = 1, 30 do
    for _ = 1, random.int(0, 6) do
      act()
    end
    g:update(random() < 0.5 and random.int(0, 4) / 8 or random(0, 0.4))
    for _, object in ipairs(objects) do
      look(object)
    end
    log[#log + 1] = g:count()
  end
  return log
end

describe("a tween in a batch", function()
  local rounds = 20

  it("does all that one which writes by itself does", function()
    for seed = 1, rounds do
      support.near(play(seed, false, 0), play(seed, true, 0), 1e-9, "seed " .. seed)
    end
  end)

  it("does so in a crowd too", function()
    for seed = 1, rounds / 4 do
      support.near(play(seed, false, 520), play(seed, true, 520), 1e-9, "seed " .. seed)
    end
  end)

  it("ends on an integer that it was given", function()
    local g, o, large = anim.group(), { x = 0, y = 0, z = 0 }, rawget(math, "maxinteger") or 2 ^ 60
    g:to(o, 1, { x = 3, y = 4.0 })
    g:to(o, 1, { z = large })
    g:update(1)
    assert.same({ type_of(3), type_of(4.0), large }, { type_of(o.x), type_of(o.y), o.z })
  end)

  it("can be sent to a new goal in every frame", function()
    local g, o, expected = anim.group(), { x = 0 }, 0
    for frame = 1, 200 do
      g:to(o, 1, { x = frame }):ease("linear")
      g:update(1 / 64)
      expected = expected + (frame - expected) / 64
      assert.near(expected, o.x, 1e-9)
    end
  end)

  it("names a field that has gone by the time that it starts", function()
    local g, o = anim.group(), { x = 0 }
    local handle = g:to(o, 1, { x = 1 }):delay(1)
    o.x = nil
    assert.error_matches(function()
      g:update(2)
    end, 'cannot start: target, field "x"')
    assert.same({ true, 0 }, { handle:done(), g:count() })
  end)

  it("keeps its values while most of a crowd goes", function()
    local g, objects, handles = anim.group(), {}, {}
    for i = 1, 1000 do
      objects[i] = { x = 0, y = 0 }
      handles[i] = g:to(objects[i], 4, { x = i, y = -i }):ease("linear")
    end
    g:update(1)
    for i = 1, 1000 do
      if i % 50 ~= 0 then
        handles[i]:stop()
      end
    end
    g:update(1)
    g:update(1)
    for i, object in ipairs(objects) do
      local share = i % 50 == 0 and 0.75 or 0.25
      assert.same({ x = i * share, y = -i * share }, object)
    end
  end)
end)

describe("a tween made after a clear", function()
  local function start(g, o)
    g:clear()
    g:to(o, 8, { x = 8 }):ease("linear")
  end

  it("gets none of the time that a failed update left", function()
    local g, o = anim.group(), { x = 0 }
    g:timer(1, error)
    assert.is_false((pcall(g.update, g, 5)))
    start(g, o)
    g:update(1)
    assert.equal(1, o.x)
  end)

  it("gets the rest of the update whose callback made it", function()
    local g, o = anim.group(), { x = 0 }
    g:timer(1, function()
      start(g, o)
    end)
    g:update(5)
    g:update(1)
    assert.equal(5, o.x)
  end)
end)

describe("a player that raises as it starts", function()
  local g, broken
  before_each(function()
    local function no()
      return false
    end
    local child = { update = no, done = no, duration = no }
    function child.seek()
      assert(not broken, "broken")
    end
    g, broken = anim.group(), false
    g:add(anim.timeline({ { call = no }, { child, 1 } }))
    broken = true
    assert.error_matches(function()
      g:update(1)
    end, "broken")
  end)

  it("goes with a clear", function()
    g:clear()
    g:update(1)
    assert.equal(0, g:count())
  end)

  it("plays on after another step's finish", function()
    g:to({ x = 0 }, 1, { x = 1 }):finish()
    broken = false
    g:update(2)
    assert.equal(0, g:count())
  end)
end)

describe("tweens with made-up keys and easings", function()
  it("work past any number of them", function()
    local g, objects = anim.group(), {}
    for i = 1, 300 do
      objects[i] = { ["k" .. i] = 0, x = 0 }
      g:to(objects[i], 1, { ["k" .. i] = 2 * i, x = 2 * i }):ease(("steps(%d)"):format(2 * i))
    end
    g:update(0.5)
    for i, object in ipairs(objects) do
      assert.same({ ["k" .. i] = i, x = i }, object)
    end
  end)
end)
