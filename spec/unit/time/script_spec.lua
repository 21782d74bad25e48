local anim = require "anim"
local support = require "spec.support"

describe("a script", function()
  local g, o, log
  before_each(function()
    g, o, log = anim.group(), { x = 0, y = 0 }, {}
  end)

  local function say(text)
    log[#log + 1] = text
  end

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
