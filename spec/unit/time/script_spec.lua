local anim = require "anim"
local support = require "spec.support"

describe("a script", function()
  local g, other, o, log
  before_each(function()
    g, other, o, log = anim.group(), anim.group(), { x = 0, y = 0 }, {}
  end)

  local function say(text)
    log[#log + 1] = text
  end

  it("keeps from its child what a timer starts after stopping itself", function()
    local child
    local parent = g:script(function()
      child = anim.script(function()
        anim.wait(100)
      end)
      anim.every(1, function(timer)
        timer:stop()
        anim.to(o, 4, { x = 4 }):ease("linear")
      end)
    end)
    g:update(2)
    child:stop()
    g:update(1)
    parent:stop()
    assert.same({ 2, 0 }, { o.x, g:count() })
  end)

  it("is skipped past a wait that has just ended in another group", function()
    local scene
    local timer = other:timer(5, function() end)
    local inner = other:script(function()
      anim.wait(timer)
      anim.wait(1)
    end)
    timer:stop()
    assert.is_true(g:script(function()
      anim.wait(inner)
    end)
      :skip()
      :done())

    scene = g:script(function()
      anim.wait(other:timer(1, function() end):after(o, 1, { x = 1 }):oncomplete(function()
        scene:skip()
      end))
      anim.wait(1)
    end)
    other:update(2)
    assert.is_true(scene:done())
  end)

  it("does four waits of 0.25 in one update of 1", function()
    local scene = g:script(function()
      for i = 1, 4 do
        anim.wait(0.25)
        say(i)
      end
    end)
    g:update(1)
    assert.same({ { 1, 2, 3, 4 }, true, 0 }, { log, scene:done(), g:count() })
  end)

  it("waits for all of a tween, a timeline and a script, in its own group", function()
    g:script(function()
      local child = anim.script(function()
        anim.wait(3)
      end)
      anim.wait(anim.to(o, 1, { x = 1 }), anim.timeline { { o, 2, { y = 1 } } }, child)
      anim.to(o, 2, { x = 5 }):ease("linear")
    end)
    g:update(4)
    assert.same({ x = 3, y = 1 }, o)
  end)

  it("waits for a condition, a frame at a time", function()
    local function pressed()
      return o.pressed
    end
    g:script(function()
      for i = 1, 2 do
        anim.wait(pressed)
        say(i)
      end
    end)
    g:update(1)
    o.pressed = true
    g:update(0)
    assert.same({ 1 }, log)
  end)

  it("waits for the first of several, and says which", function()
    g:script(function()
      say(anim.wait_any(function() end, 5, anim.to(o, 1, { x = 1 })))
      say(anim.wait_any(2, function() end))
    end)
    g:update(3)
    assert.same({ { 3, 1 }, 0 }, { log, g:count() })
  end)

  it("goes on when what it waits for is stopped", function()
    local handle = g:to(o, 9, { x = 1 })
    g:script(function()
      anim.wait(handle)
      anim.wait(handle)
      say("on")
    end)
    handle:stop()
    g:update(0)
    assert.same({ "on" }, log)
  end)

  it("skips to the state that watching would leave, and moves nothing else", function()
    local bystander = { x = 0 }
    g:to(bystander, 10, { x = 10 }):ease("linear")
    local scene = g:script(function()
      say("A")
      anim.to(o, 4, { x = 4 }):ease("linear")
      anim.wait(1)
      say(anim.skipping() and "B" or "loud")
      anim.wait(function() end)
      anim.wait(anim.to(o, 1, { x = 10 }):relative())
      anim.to(o, 5, { y = 1 }):oncomplete(function()
        say("C")
      end)
    end)
    g:update(0.5)
    scene:skip()
    assert.same({ { "A", "B", "C" }, { x = 11, y = 1 }, true }, { log, o, scene:done() })
    g:update(0.5)
    assert.same({ 1, 1, false }, { bystander.x, g:count(), anim.skipping() })
  end)

  it("halts a skip at a choice", function()
    local scene = g:script(function()
      anim.wait(5)
      say("asked")
      anim.wait(function()
        return o.chosen
      end, { skip = false })
      say("chosen")
      anim.wait(5)
    end)
    scene:skip():skip()
    assert.same({ { "asked" }, false }, { log, scene:done() })
    o.chosen = true
    g:update(0)
    assert.is_true(scene:skip():done())
  end)

  it("skips past what never ends, and leaves it playing", function()
    local function bob()
      anim.to(o, 1, { y = 1 - o.y }):oncomplete(bob)
    end
    local scene = g:script(function()
      bob()
      anim.wait(anim.to(o, 1, { x = 1 }):loop())
    end)
    assert.is_true(scene:skip():done())
    assert.equal(2, g:count())
  end)

  it("stops what it started, through callbacks and other scripts too", function()
    local scene = g:script(function()
      anim.timer(1, function()
        anim.every(1, say)
      end)
      anim.script(function()
        anim.to(o, 4, { x = 4 }):ease("linear")
      end)
      anim.wait(9)
    end)
    g:to(o, 4, { y = 4 })
    g:update(1.5)
    scene:stop()
    g:update(9)
    assert.same({ { x = 1.5, y = 4 }, {}, 0 }, { o, log, g:count() })
  end)

  it("can stop and skip itself", function()
    g:script(function(scene)
      scene:stop()
      anim.wait(anim.to(o, 1, { x = 1 }))
      say("stopped")
    end)
    g:script(function(scene)
      scene:skip()
      anim.wait(100)
      say("skipped")
    end)
    assert.same({ { "skipped" }, 0 }, { log, g:count() })
  end)

  local turn = 0
  for how, go_on in pairs({
    ["as it ends"] = function(state)
      anim.wait(1)
      anim.script(state)
    end,
    ["from a timer"] = function(state)
      anim.every(1, function(timer)
        anim.script(state)
        timer:stop()
      end)
    end,
    ["in two groups by turns"] = function(state)
      anim.wait(1)
      turn = turn + 1
      local group = turn % 2 == 0 and g or other
      group:script(state)
    end,
  }) do
    it("may start its successor for ever " .. how .. ", in no more memory, and the first stops the last", function()
      local scripts = setmetatable({}, { __mode = "k" })
      local function state(script)
        scripts[script[1].owner] = true
        go_on(state)
      end
      local first = g:script(state)
      for _ = 1, 1000 do
        g:update(1)
        other:update(1)
      end
      support.forget_traces()
      collectgarbage()
      collectgarbage()
      local kept = 0
      for _ in pairs(scripts) do
        kept = kept + 1
      end
      assert.is_true(kept < 5)
      first:stop()
      assert.equal(0, g:count() + other:count())
    end)
  end

  it("stops only its own, though its starter has ended", function()
    local child
    local parent = g:script(function()
      anim.to(o, 4, { y = 4 }):ease("linear")
      child = anim.script(function()
        anim.wait(anim.to(o, 4, { x = 4 }):ease("linear"))
      end)
    end)
    g:update(1)
    child:stop()
    g:update(1)
    parent:stop()
    g:update(1)
    assert.same({ x = 1, y = 2 }, o)
  end)

  it("stops a deep line of scripts that each leave something running", function()
    local function state()
      anim.every(1e9, print)
      anim.wait(1)
      anim.script(state)
    end
    local first = g:script(state)
    g:update(5000)
    first:stop()
    assert.equal(0, g:count())
  end)

  it("passes over a wait for a script that waits for it", function()
    local first
    local second = g:script(function()
      anim.wait(1)
      anim.wait(first)
      say("second")
    end)
    first = g:script(function()
      anim.wait(second)
      say("first")
    end)
    assert.is_true(first:skip():done())
    assert.same({ "second", "first" }, log)
  end)

  it("takes along another group's tween only while it waits for that", function()
    local handle = other:to(o, 10, { x = 10 }):ease("linear")
    g:script(function()
      anim.wait_any(handle, 2)
      anim.wait(5)
    end):skip()
    other:update(1)
    assert.near(3, o.x, 1e-9)
  end)

  if rawget(_G, "jit") or _VERSION ~= "Lua 5.1" then -- plain 5.1 cannot yield through pcall
    it("is not skipping, and plays on, while a callback of the skip has yielded", function()
      local script = g:script(function()
        anim.to(o, 4, { x = 4 }):ease("linear")
        anim.timer(1, function()
          coroutine.yield()
          say(anim.skipping())
        end)
        anim.wait(4)
      end)
      local line = anim.timeline { { wait = 1 }, { call = coroutine.yield }, { wait = 1 } }
      local skip = coroutine.wrap(script.skip)
      skip(script)
      coroutine.wrap(line.skip)(line)
      local outside = anim.to({ x = 0 }, 1, { x = 1 })
      g:update(1)
      line:update(0.5)
      assert.same({ false, 2, 2, 1.5 }, { anim.skipping(), o.x, g:count(), line:time() })
      outside:stop()
      skip()
      assert.same({ { true }, 4, true, false }, { log, o.x, script:done(), anim.skipping() })
    end)
  end

  if rawget(coroutine, "close") then
    it("closes its variables when it is stopped, inner scripts first, and when it raises", function()
      local guarded = assert(load([[
        local say, name, body = ...
        return function(script)
          local _ <close> = setmetatable({}, { __close = function() say(name) end })
          body(script)
          require("anim").wait(9)
        end]]))
      g:script(guarded(say, "outer", function()
        anim.script(guarded(say, "inner", type))
      end)):stop()
      g:script(guarded(say, "itself", function(script)
        script:stop()
      end))
      assert.is_false(pcall(g.script, g, guarded(say, "raised", error)))
      g:script(guarded(error, "broken", type))
      g:script(guarded(say, "cleared", type))
      assert.error_matches(function()
        g:clear()
      end, "broken")
      assert.same({ { "inner", "outer", "itself", "raised", "cleared" }, 0 }, { log, g:count() })
    end)
  end

  it("keeps its own traceback in an error, and the group goes on", function()
    local function open_door()
      error("it is locked")
    end
    local scene = g:script(function()
      anim.wait(1)
      open_door()
      say("never")
    end)
    g:to(o, 2, { x = 1 })
    support.raises(function()
      g:update(2)
    end, "it is locked", "stack traceback", "open_door")
    g:update(0)
    assert.same({ true, 1 }, { scene:done(), o.x })
  end)

  it("refuses a wait outside a script, or for the wrong thing", function()
    support.raises(function()
      anim.wait(1)
    end, "anim.wait", "only inside a script")
    for text, args in pairs({
      ["seconds: expected a number that is not negative"] = { -1 },
      ['argument 2: expected seconds, a tween, a player, a script or a function, got "1"'] = { 1, "1" },
      ['unknown key "skp"'] = { 1, { skp = false } },
      ["argument 1: expected"] = {},
    }) do
      support.raises(function()
        g:script(function()
          anim.wait(support.unpack(args))
        end)
      end, "anim.wait: " .. text)
    end
    assert.equal(0, g:count())
  end)
end)
