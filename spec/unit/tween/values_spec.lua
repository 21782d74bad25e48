-- anim.from, keyframes, additive tweens and spare arguments.
local anim = require "anim"
local support = require "spec.support"

local g, o
before_each(function()
  g, o = anim.group(), { x = 0, y = 0 }
end)

describe("anim.from", function()
  it("writes its start at once, and goes back to what the target had", function()
    o.x, o.color = 10, { 1, 1 }
    g:from(o, 2, { x = 0, color = { [2] = 0 } }):ease("linear"):delay(1)
    assert.same({ x = 0, y = 0, color = { 1, 0 } }, o)
    g:update(2)
    assert.same({ x = 5, y = 0, color = { 1, 0.5 } }, o)
    g:update(1)
    assert.same({ x = 10, y = 0, color = { 1, 1 } }, o)
  end)

  it("takes a buffer", function()
    local buffer = anim.buffer { 4, 8 }
    g:from(buffer, 1, anim.buffer(2)):ease("linear")
    assert.equal(0, buffer[2])
    g:update(0.5)
    assert.same({ 2, 4 }, { buffer[1], buffer[2] })
  end)

  it("changes nothing if the target lacks a field", function()
    support.raises(function()
      g:from(o, 1, { x = 5, z = 1 })
    end, 'group:from: target, field "z"')
    assert.same({ { x = 0, y = 0 }, 0 }, { o, g:count() })
  end)
end)

describe("keyframes", function()
  -- The field at each time, which a tween and a timeline must agree on.
  local function sample(keys, ease, times, first)
    local played, sought, seen, now = { x = first or 0 }, { x = first or 0 }, {}, 0
    g:to(played, 6, { x = keys }):ease(ease)
    local timeline = anim.timeline { { sought, 6, { x = keys }, ease = ease } }
    for i, time in ipairs(times) do
      g:update(time - now)
      timeline:seek(time)
      assert.near(played.x, sought.x, 1e-9)
      seen[i], now = played.x, time
    end
    return seen
  end

  it("go through each key in equal times, with the easing on each leg", function()
    support.near({ 4, 6, 3, 0, 3 }, sample({ 6, 0, 3 }, "linear", { 1, 2, 3, 4, 6 }, 2), 1e-12)
    support.near({ 1.5, 4.5, 0.75 }, sample({ 6, 0, 3 }, "quad_in", { 1, 3, 5 }), 1e-12)
  end)

  it("take times, jump where two are the same, and hold after the last", function()
    local keys = { 1, 4, 9, 5, times = { 0, 0.25, 0.25, 0.5 } }
    support.near({ 2, 9, 7, 5, 5 }, sample(keys, "linear", { 0.5, 1.5, 2.25, 4, 6 }), 1e-12)
  end)

  it("can be smooth: through each key, with no corner, and no overshoot", function()
    for seed = 1, 30 do
      local random, keys = support.random(seed), { [0] = 0, times = { [0] = 0 }, smooth = true }
      local given = { times = {}, smooth = true }
      for i = 1, 4 do
        keys[i], keys.times[i] = random(-9, 9), i == 4 and 1 or (i + random(-0.3, 0.3)) / 4
        given[i], given.times[i] = keys[i], keys.times[i]
      end
      for i = 1, 3 do
        local at, h = keys.times[i] * 6, 1e-5
        local middle = (keys.times[i] + keys.times[i - 1]) * 3
        local between, before, on, after = support.unpack(sample(given, "linear", { middle, at - h, at, at + h }))
        assert.near(keys[i], on, 1e-9)
        assert.near((on - before) / h, (after - on) / h, 1e-2)
        assert.is_true((between - keys[i]) * (between - keys[i - 1]) <= 0)
      end
    end
    support.near({ 1, 3.5, 6 }, sample({ 2, 4, 6, smooth = true }, "linear", { 1, 3.5, 6 }), 1e-12)
  end)

  it("can be nested, relative, started elsewhere, and turn the short way", function()
    o.x, o.color, o.angle = 10, { 0, 0 }, 350
    g:to(o, 2, { color = { { 1, 0 }, 4 } }):ease("linear")
    g:to(o, 2, { x = { 2, -2 } }):ease("linear"):relative()
    g:from_to(o, 2, { z = 4 }, { z = { 8, 0 } }):ease("linear")
    g:to(o, 2, { angle = { 10, 340 } }):ease("linear"):shortest("angle", 360)
    g:update(0.5)
    assert.same({ x = 11, y = 0, z = 6, color = { 0.5, 1 }, angle = 360 }, o)
    g:update(2)
    assert.same({ x = 8, y = 0, z = 0, color = { 0, 4 }, angle = 340 }, o)
  end)

  it("follow an earlier step of a timeline that first gives the field a number", function()
    anim.timeline({ { o, set = { z = 2 } }, { o, 2, { z = { 4, 0 } }, ease = "linear" } }):seek(0.5)
    assert.equal(3, o.z)
  end)

  it("name their faults", function()
    for text, keys in pairs({
      ["the list is empty"] = {},
      ['key 2: expected a number, got "a"'] = { 1, "a" },
      ['unknown key "smoth"'] = { 1, smoth = true },
      ["times: expected 2, one for each key, got 1"] = { 1, 2, times = { 1 } },
      ["times[2]: expected a share of the seconds, from 0.5 to 1"] = { 1, 2, times = { 0.5, 0.2 } },
    }) do
      support.raises(function()
        g:to(o, 1, { x = keys })
      end, 'group:to: goal, field "x"', text)
    end
  end)
end)

describe("an additive tween", function()
  it("adds to the game's own writes", function()
    g:to(o, 1, { x = -20 }):ease("linear"):additive()
    for frame = 1, 8 do
      o.x = o.x + 1
      g:update(0.25)
      assert.equal(frame - 5 * math.min(frame, 4), o.x)
    end
  end)

  it("is counted once by a tween that goes back to the present values", function()
    g:to(o, 1, { x = 10 }):ease("linear"):additive()
    g:update(0.5)
    g:from(o, 1, { x = -50 })
    g:update(2)
    assert.equal(10, o.x)
  end)

  it("adds only what those still under way have added to a tween that takes over", function()
    g:to(o, 1, { x = 3 }):ease("linear"):additive()
    g:to(o, 4, { x = 8 }):ease("linear"):additive()
    g:to(o, 1, { x = 100 }):delay(2)
    g:update(1.5)
    g:update(9)
    assert.equal(108, o.x)
  end)

  it("leaves a tween that takes over in mid-shake at its goal", function()
    g:to(o, 2, { x = { 8, 0 } }):additive()
    g:to(o, 3, { x = 100 }):delay(1)
    g:update(1)
    assert.equal(8, o.x)
    g:update(9)
    assert.near(100, o.x, 1e-12)
  end)

  it("keeps what it has added when it is stopped, and may follow a path", function()
    local knock = g:to(o, 4, { x = 4 }):ease("linear"):additive()
    g:follow(o, 2, { { { 50, 50 } }, { { 60, 70 } } }):additive()
    g:update(1)
    knock:stop()
    g:update(9)
    support.near({ 11, 20 }, { o.x, o.y }, 1e-9)
  end)

  it("is the sum of its parts, in any order of making and at any frame rate", function()
    for seed = 1, 40 do
      local random, group, box, parts = support.random(seed), anim.group(), { x = 0 }, {}
      local function share(part, time)
        return math.max(0, math.min(1, (time - part.delay) / part.seconds))
      end
      local owner = random.int(1, 4)
      for i = 1, 4 do
        parts[i] = { delay = i == owner and 0 or random(0, 1), seconds = random(0.1, 2), change = random(-9, 9) }
        local tween = group:to(box, parts[i].seconds, { x = parts[i].change }):ease("linear"):delay(parts[i].delay)
        if i ~= owner then
          tween:additive()
        end
      end
      local time = 0
      while time < 3 do
        local dt, sum = random(0, 0.6), 0
        group:update(dt)
        time = time + dt
        for _, part in ipairs(parts) do
          sum = sum + part.change * share(part, time)
        end
        assert.near(sum, box.x, 1e-9)
      end
    end
  end)

  it("is refused for what is not numbers in fields", function()
    for _, handle in ipairs({ g:timer(1, print), g:typewrite(o, "text", "a"), g:from(o, 1, { x = 1 }) }) do
      support.raises(function()
        handle:additive()
      end, "tween:additive")
    end
  end)
end)

describe("a spare argument", function()
  it("raises with the right form, and starts nothing", function()
    for form, call in pairs({
      ["group:to(target, seconds, goal):ease(easing):oncomplete(fn)"] = { "to", o, 1, { x = 1 }, "linear", print },
      ["group:to("] = { "to", o, 1, { x = 1 }, nil, print },
      ["group:every(seconds, fn):loop(count)"] = { "every", 1, print, 3 },
      ["group:timer(seconds, fn)"] = { "timer", 1, print, print },
      ["group:from("] = { "from", o, 1, { x = 1 }, { x = 2 } },
    }) do
      support.raises(function()
        g[call[1]](g, call[2], call[3], call[4], call[5], call[6])
      end, "too many arguments", form)
    end
    assert.same({ 0, 0 }, { g:count(), o.x })
    local handle = g:to(o, 1, { x = 1 })
    for form, call in pairs({
      [":oncomplete(fn) for a callback"] = { "finish", print },
      ["tween:after([target,] seconds, goal)"] = { "after", 1, { x = 0 }, "linear" },
      ["tween:oncomplete(fn)"] = { "oncomplete", print, 5 },
      ["tween:pingpong()"] = { "pingpong", false },
    }) do
      support.raises(function()
        handle[call[1]](handle, support.unpack(call, 2))
      end, "too many arguments", form)
    end
    assert.is_false(handle:done())
  end)
end)
