local anim = require "anim"
local support = require "spec.support"

describe("a tween", function()
  local g, o, log
  before_each(function()
    g, o, log = anim.group(), { x = 0, y = 0 }, {}
  end)

  local function to(seconds, goal, target)
    return g:to(target or o, seconds, goal):ease("linear")
  end

  local function note(text)
    return function()
      log[#log + 1] = text
    end
  end

  describe("in the cases that others get wrong", function()
    it("carries time through a delay", function()
      to(1, { x = 100 }):delay(0.25)
      g:update(0.75)
      assert.equal(50, o.x)
    end)

    it("carries time into the next step", function()
      to(1, { x = 10 }):after(1, { x = 20 }):ease("linear")
      g:update(1.5)
      assert.equal(15, o.x)
    end)

    it("keeps the beat when it restarts itself", function()
      local beats = 0
      local function again()
        to(60 / 128, { x = beats }):oncomplete(function()
          beats = beats + 1
          again()
        end)
      end
      again()
      for _ = 1, 180 * 60 do
        g:update(1 / 60)
      end
      assert.equal(384, beats)
    end)

    it("may stop others from its callback", function()
      local a, b = { x = 0 }, { x = 0 }
      local first, second = to(1, { x = 10 }, a), to(1, { x = 10 }, b)
      to(0.5, { x = 1 }):oncomplete(function()
        first:stop()
        second:stop()
        log[#log + 1], b.x = "C", -1
      end)
      g:update(0.75)
      g:update(1)
      assert.same({ { "C" }, 5, -1, 0 }, { log, a.x, b.x, g:count() })
    end)

    it("stops as a whole chain, from any handle and during any step", function()
      for during = 1, 3 do
        for which = 1, 3 do
          o.x, log = 0, {}
          local handles = { to(1, { x = 1 }):onstart(note(1)) }
          for i = 2, 3 do
            handles[i] = handles[i - 1]:after(1, { x = i }):ease("linear"):onstart(note(i))
          end
          g:update(during - 0.5)
          assert.is_false(handles[1]:done())
          handles[which]:stop()
          g:update(9)
          assert.same({ during, during - 0.5, true }, { #log, o.x, handles[3]:done() })
        end
      end
    end)

    it("ends exactly at its goal", function()
      o.x = 0.7
      to(1, { x = 0.1 })
      g:to(o, 1, { y = 1000 }):ease("expo_out")
      g:update(1.01)
      assert.same({ 0.1, "1000" }, { o.x, tostring(o.y) })
    end)

    it("may take no time", function()
      to(0, { x = 1 }):oncomplete(note("done"))
      g:update(0)
      g:update(0)
      assert.same({ 1, { "done" } }, { o.x, log })
    end)

    it("may not repeat for ever in no time", function()
      support.raises(function()
        g:every(0, print)
      end, "group:every: seconds", "zero length")
      support.raises(function()
        to(0, { x = 1 }):loop()
      end, "tween:loop", "zero length")
    end)

    it("gives a field to the newer of two made in one frame", function()
      to(2, { x = 100 })
      to(1, { x = 200 })
      g:update(3)
      assert.equal(200, o.x)
    end)

    it("fires timers in order of time", function()
      for _, tenths in ipairs({ 5, 2, 8, 1, 7, 3, 6, 4 }) do
        g:timer(tenths / 10, note(tenths))
      end
      g:update(1)
      assert.same({ 1, 2, 3, 4, 5, 6, 7, 8 }, log)
    end)

    it("ping-pongs for ever", function()
      to(1, { x = 10 }):loop():pingpong()
      g:update(3.25)
      assert.equal(7.5, o.x)
    end)

    it("turns the short way when asked", function()
      local long, short, degrees = { a = math.rad(350) }, { a = math.rad(350) }, { a = 350 }
      to(1, { a = math.rad(10) }, long)
      to(1, { a = math.rad(10) }, short):shortest("a")
      to(1, { a = 10 }, degrees):shortest("a", 360)
      g:update(0.5)
      support.near({ math.pi, 0, 0 }, { long.a, short.a, degrees.a }, 1e-12)
      g:update(0.5)
      assert.equal(math.rad(10), short.a)
    end)
  end)

  it("eases out by default, and follows every easing", function()
    g:to(o, 1, { x = 1 })
    local each = {}
    for _, name in ipairs({ "steps(4)", "ease-in-out", support.unpack(require("anim.tween.easing").names) }) do
      each[name] = { once = 2, looped = 2, n = 2 }
      g:to(each[name], 1, { once = 6, n = 2 }):ease(name)
      g:to(each[name], 0.25, { looped = 6 }):ease(name):loop(9)
    end
    g:update(0.3)
    assert.near(0.51, o.x, 1e-12)
    for name, values in pairs(each) do
      local ease = anim.ease(name)
      support.near({ 2 + 4 * ease(0.3), 2 + 4 * ease(0.2), 2 }, { values.once, values.looped, values.n }, 1e-9, name)
    end
  end)

  it("takes a Lua function as its easing", function()
    g:to(o, 1, { x = 8 }):ease(math.sqrt)
    g:update(0.25)
    assert.equal(4, o.x)
  end)

  it("ends after ten steps of 0.1, and ties go in order of creation", function()
    to(0.1, { x = 1 }):after(0.2, { x = 2 }):oncomplete(note("chain"))
    g:timer(0.3, note("timer"))
    local handle = to(1, { y = 1 })
    for _ = 1, 10 do
      assert.is_false(handle:done())
      g:update(0.1)
    end
    assert.same({ true, 1, { "chain", "timer" } }, { handle:done(), o.y, log })
  end)

  it("reads its start values when it starts", function()
    local late = { x = 0 }
    to(1, { x = 10 })
    to(1, { x = 10 }, late):delay(1)
    o.x = 6
    g:update(0.5)
    assert.equal(8, o.x)
    late.x = 2
    g:update(1)
    assert.equal(6, late.x)
  end)

  it("takes a field over at its own moment, and leaves the older the rest", function()
    to(2, { x = 20, y = 20 }):oncomplete(note("older")):after(1, { x = 5 })
    to(0.5, { x = 0 }):delay(1)
    g:update(1.25)
    assert.same({ x = 5, y = 12.5 }, o)
    g:update(0.75)
    assert.same({ { x = 0, y = 20 }, { "older" } }, { o, log })
    g:update(1)
    assert.equal(5, o.x)
  end)

  it("starts from a value that the game has just set, over an older tween's", function()
    to(10, { x = 100 })
    g:update(1)
    o.x = 50
    to(1, { x = 60 })
    g:update(0.5)
    assert.equal(55, o.x)
  end)

  it("shows a callback every field as it is at that moment", function()
    to(1, { x = 10 })
    g:timer(0.3, function()
      log[1] = o.x
    end)
    g:update(5)
    assert.near(3, log[1], 1e-12)
  end)

  it("does so in a crowd too, for a few events, its own target, or an exact group", function()
    for _, case in ipairs({ { timers = 2 }, { timers = 20, exact = true }, { timers = 20, own = true } }) do
      local group, crowd, seen = anim.group { exact = case.exact }, {}, {}
      for i = 1, 600 do
        crowd[i] = { x = 0, y = 0 }
        group:to(crowd[i], 100, { x = 100 }):ease("linear")
      end
      for i = 1, case.timers do
        group:to(case.own and crowd[i] or {}, i, case.own and { y = 1 } or {}):oncomplete(function()
          seen[i] = crowd[i].x
        end)
      end
      group:update(0)
      group:update(50)
      for i = 1, case.timers do
        assert.near(i, seen[i], 1e-9)
      end
    end
  end)

  it("changes nested tables in place, and owns their fields however they are reached", function()
    local color = { 0, 0, 0 }
    o.color = color
    to(1, { x = 4, color = { 1, 0.5 } })
    to(1, { [2] = -1 }, color)
    g:update(0.5)
    assert.same({ 0.5, -0.5, 0 }, color)
    assert.equal(color, o.color)
  end)

  it("works through metamethods, and on a buffer's elements", function()
    local hidden, buffer = { x = 2 }, anim.buffer(2)
    to(1, { x = 4 }, setmetatable({}, { __index = hidden, __newindex = hidden }))
    to(1, { [2] = 8 }, buffer)
    g:update(0.5)
    assert.same({ 3, 4 }, { hidden.x, buffer[2] })
  end)

  if rawget(_G, "jit") then
    it("works on FFI structs, however often they are reached", function()
      local bodies = require("ffi").new("struct { struct { double x; } at; float x; }[2]")
      to(4, { at = { x = 100 }, x = 8 }, bodies[1])
      to(1, { x = 2 }, bodies[1].at)
      g:update(2)
      assert.same({ 2, 4 }, { bodies[1].at.x, bodies[1].x })
      g:stop(bodies[1])
      assert.equal(0, g:count())
      support.raises(function()
        to(1, { z = 1 }, bodies[0])
      end, 'field "z"')
    end)
  end

  it("tweens a whole buffer, of any length, alike on each instruction set", function()
    support.same_on_each_simd(function()
      local random, bytes = support.random(1), {}
      for count = 0, 19 do
        local values, goal, expected = anim.buffer(count), anim.buffer(count), {}
        for i = 1, count do
          values[i], goal[i] = random(-9, 9), random(-9, 9)
          expected[i] = values[i] + (goal[i] - values[i]) * 0.75
        end
        g:to(count % 2 == 0 and values or support.love_data(values), 1, goal)
        g:update(0.5)
        for i = 1, count do
          assert.near(expected[i], values[i], 1e-5)
        end
        bytes[#bytes + 1] = values:bytes()
        g:update(0.5)
        assert.equal(goal:bytes(), values:bytes())
      end
      return bytes
    end)
  end)

  it("gives the same fields on each instruction set", function()
    support.same_on_each_simd(function()
      local group, random, list = anim.group(), support.random(2), {}
      for i, name in ipairs(require("anim.tween.easing").names) do
        list[i] = { x = random(), y = random() }
        group:to(list[i], random(0.2, 2), { x = 5, y = -5 }):ease(name):loop(i % 3 + 1):pingpong()
      end
      group:update(0.7)
      return list
    end)
  end)

  it("writes from_to's start at once, and goes from it after the delay", function()
    g:from_to(o, 1, { x = 10, z = 2 }, { x = 20, z = 4 }):ease("linear"):delay(1)
    assert.same({ x = 10, y = 0, z = 2 }, o)
    o.x = -1
    g:update(1.5)
    assert.same({ x = 15, y = 0, z = 3 }, o)
  end)

  it("loops, ends where its last pass does, and can be relative", function()
    o.x, o.y = 1, 1
    to(1, { x = 2 }):relative():loop(3):oncomplete(note("x"))
    to(1, { y = 5 }):loop(2):pingpong():onstart(note("start")):oncomplete(note("y"))
    g:update(1.5)
    assert.same({ x = 2, y = 3 }, o)
    g:update(9)
    assert.same({ { x = 3, y = 1 }, { "start", "y", "x" } }, { o, log })
  end)

  it("passes a year at once in a loop", function()
    to(0.5, { x = 10 }):loop():pingpong()
    g:update(365 * 86400 + 0.75)
    assert.near(5, o.x, 1e-6)
  end)

  it("pauses and changes speed, as a chain", function()
    local handle = to(1, { x = 10 })
    handle:after(1, { x = 20 }):ease("linear"):delay(1)
    g:update(0.5)
    handle:pause()
    o.x = -1
    g:update(100)
    assert.equal(-1, o.x)
    handle:speed(2):resume()
    g:update(1)
    assert.near(15, o.x, 1e-9)
  end)

  it("finishes at once with its callbacks, also by tag and by target", function()
    local other = { x = 0 }
    to(1, { x = 1 }):oncomplete(note(1)):tag("t"):after(other, 1, { x = 2 }):onstart(note(2)):oncomplete(note(3))
    to(1, { y = 7 }):loop():delay(5)
    g:update(0.5)
    g:finish("t")
    assert.same({ 1, 2, { 1, 2, 3 }, 1 }, { o.x, other.x, log, g:count() })
    g:finish(o)
    assert.same({ 7, 0 }, { o.y, g:count() })
  end)

  it("stops by tag, by target and by id, and gives way to a new holder of its id", function()
    local a = to(1, { x = 1 }):tag("ui")
    local b = g:timer(1, note("b")):tag("ui"):tag("other")
    local c, d = g:timer(1, note("c")):id("hint"), g:timer(2, note("d")):id("hint")
    local e = g:timer(1, note("e")):after(o, 1, { y = 1 })
    g:stop("ui")
    assert.same({ true, true, true, false, false }, { a:done(), b:done(), c:done(), d:done(), e:done() })
    g:stop(o)
    g:update(3)
    assert.same({ { x = 0, y = 0 }, { "d" } }, { o, log })
  end)

  it("can be followed from its own callback, and keeps its tag", function()
    local handle = to(1, { x = 1 }):tag("t")
    handle:oncomplete(function()
      handle:after(2, { x = 5 }):ease("linear")
    end)
    g:update(2)
    g:stop("t")
    g:update(2)
    assert.equal(3, o.x)
  end)

  it("calls onupdate once a frame, and before oncomplete", function()
    to(1, { x = 4 }):oncomplete(note("done")):onupdate(function(target)
      log[#log + 1] = target.x
    end)
    for _ = 1, 3 do
      g:update(0.75)
    end
    assert.same({ 3, 4, "done" }, log)
  end)

  it("loses nothing to a callback that raises", function()
    to(1, { x = 1 }):oncomplete(error):oncomplete(note("second")):after(2, { x = 3 }):ease("linear")
    g:timer(1.5, note("timer"))
    assert.equal(o, select(2, pcall(g.update, g, 2)))
    g:update(0)
    assert.same({ 2, { "second", "timer" } }, { o.x, log })
  end)

  it("gets the limit's error from a callback that re-arms itself in no time #once", function()
    local function again()
      g:timer(0, again)
    end
    again()
    support.raises(function()
      g:update(1)
    end, "group:update", "1,000,000 callbacks")
    g:clear()
    to(1, { x = 1 })
    g:update(1)
    assert.equal(1, o.x)
  end)

  it("names what it refuses, and changes nothing", function()
    o.name, o.color, o.bad = "hero", { 0 }, 0 / 0
    local cycle = {}
    cycle.again = cycle
    for text, args in pairs({
      ['target, field "z": expected a finite number, got nil'] = { o, 1, { z = 1 } },
      ['target, field "name": expected a finite number, got "hero"'] = { o, 1, { x = 1, name = 1 } },
      ['target, field "bad": expected a finite number, got NaN'] = { o, 1, { bad = 1 } },
      ['target, field "color[2]"'] = { o, 1, { color = { 1, 1 } } },
      ['target, field "name": expected a table'] = { o, 1, { name = { 1 } } },
      ['goal, field "x": expected a finite number, got NaN'] = { o, 1, { x = 0 / 0 } },
      ['goal, field "x": expected a number, got "1"'] = { o, 1, { x = "1" } },
      ["seconds: expected a number that is not negative, got -1"] = { o, -1, { x = 1 } },
      ["seconds: expected a finite number, got infinity"] = { o, math.huge, { x = 1 } },
      ["goal: expected a table, got nil"] = { o, 1 },
      ["goal: it is nested past the limit"] = { o, 1, cycle },
      ["target: expected a table, a userdata or an FFI struct, got 5"] = { 5, 1, { x = 1 } },
      ["goal: expected a buffer of 2 floats"] = { anim.buffer(2), 1, anim.buffer(3) },
    }) do
      support.raises(function()
        g:to(support.unpack(args))
      end, "group:to: " .. text)
    end
    assert.equal(0, g:count())
    for text, call in pairs({
      ["tween:ease: easing"] = { "ease", "quad_outt" },
      ["tween:delay: seconds"] = { "delay", -1 },
      ["tween:loop: passes"] = { "loop", 1.5 },
      ["tween:speed: rate"] = { "speed", 0 / 0 },
      ["tween:oncomplete: callback"] = { "oncomplete", 5 },
      ['the goal has no field "angle"'] = { "shortest", "angle" },
      ["only anim.follow"] = { "orient" },
      ["tween:tag: name"] = { "tag" },
    }) do
      local handle = g:to({ x = 0 }, 1, { x = 1 })
      support.raises(function()
        handle[call[1]](handle, call[2])
      end, text)
      support.raises(function()
        handle[call[1]]()
      end, "self", "colon")
    end
    for _, dt in ipairs({ -1, 0 / 0, "1" }) do
      support.raises(function()
        g:update(dt)
      end, "group:update: dt")
    end
  end)

  it("refuses set-up once it runs, and a field that has gone by its start", function()
    local handle = to(1, { x = 1 })
    to(1, { y = 1 }):delay(1)
    g:update(0.5)
    support.raises(function()
      handle:ease("sine_in")
    end, "tween:ease", "already started")
    o.y = nil
    support.raises(function()
      g:update(1)
    end, 'field "y"', "got nil")
    g:update(0)
    assert.same({ { x = 1 }, 0 }, { o, g:count() })
  end)

  it("runs on with no handle, and holds nothing once it is done", function()
    local weak, handles = setmetatable({}, { __mode = "v" }), {}
    local function start(i)
      local target = { x = 0, at = { 0 } }
      local function callback()
        return target
      end
      weak[i], handles[i] = target, g:to(target, 1, i > 2 and { at = { 1 } } or { x = 1 }):oncomplete(callback)
    end
    for i = 1, 4 do
      start(i)
    end
    g:update(0.5)
    collectgarbage()
    assert.equal(0.75, weak[1].x)
    handles[2]:stop()
    handles[4]:stop()
    g:update(1)
    collectgarbage()
    collectgarbage()
    assert.same({}, weak)
  end)

  it("leaves memory where it began after a million #once", function()
    local function used()
      support.forget_traces()
      collectgarbage()
      collectgarbage()
      return collectgarbage("count")
    end
    to(1, { x = 1 }):loop()
    g:update(0)
    local before = used()
    for _ = 1, 4 do
      for i = 1, 250000 do
        local handle = g:to({ x = 0 }, 1 + i % 7, { x = 1 })
        if i % 50 == 0 then
          handle:tag("some"):id(i):oncomplete(type)
        end
      end
      g:update(4)
      g:update(4)
    end
    -- LuaJIT's traces count too.
    assert.is_true(used() - before < 400)
  end)

  it("makes no garbage in a steady update", function()
    local path = anim.path { { { 0, 0 } }, { { 9, 9 } } }
    for i = 1, 100 do
      g:to({ x = 0, [i] = 0 }, 1e4, { x = 1, [i] = 1 }):ease(i % 2 == 0 and "sine_in" or "quad_in")
    end
    to(0.1, { x = 1 }):loop():onupdate(type)
    g:to(o, 1e4, { y = 1 }):ease(math.sqrt)
    g:to(anim.buffer(9), 1e4, anim.buffer(9))
    g:follow({}, 1e4, path)
    g:value(0, 1, 1e4, type)
    g:typewrite({}, "text", "slow", 1e-4)
    g:every(0.02, type)
    g:add(anim.timeline({ { { x = 0 }, 0.1, { x = 1 } }, { call = type } }):loop())
    g:script(function()
      anim.wait(function() end)
    end)
    assert.equal(
      0,
      support.garbage(function()
        g:update(1 / 60)
      end)
    )
  end)
end)
