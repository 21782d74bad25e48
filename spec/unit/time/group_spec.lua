local anim = require "anim"
local support = require "spec.support"

describe("a group", function()
  local g, o, log
  before_each(function()
    g, o, log = anim.group(), { x = 0 }, {}
  end)

  it("is a world of its own, apart from the default one", function()
    anim.to(o, 1, { x = 1 })
    g:update(1)
    assert.equal(0, o.x)
    anim.update(0.5)
    assert.equal(0.75, o.x)
    anim.clear()
    anim.update(1)
    assert.equal(0.75, o.x)
    support.raises(function()
      anim.to(o, 1, { y = 1 })
    end, "anim.to: target")
  end)

  it("pauses and changes speed, from a callback too", function()
    g:to(o, 10, { x = 10 }):ease("linear")
    g:timer(1, function()
      g:speed(0.5)
    end)
    g:timer(3, function()
      g:pause()
    end)
    g:update(3)
    assert.near(2, o.x, 1e-12)
    g:update(100)
    g:update(100)
    assert.near(3, o.x, 1e-12)
    g:resume():update(2)
    assert.near(4, o.x, 1e-12)
  end)

  it("repeats a timer without drift, and gives it its handle", function()
    local count = 0
    g:every(0.1, function(handle)
      count = count + 1
      if count == 1000 then
        handle:stop()
      end
    end)
    g:every(1, function()
      log[#log + 1] = count
    end)
      :loop(3)
      :delay(1)
    g:update(99.95)
    assert.same({ 999, { 20, 30, 40 }, 1 }, { count, log, g:count() })
    g:update(50)
    assert.same({ 1000, 0 }, { count, g:count() })
  end)

  it("feeds a value to a setter", function()
    g:value(2, 4, 1, function(value)
      log[#log + 1] = value
    end):ease("linear")
    g:update(0.5)
    g:update(0.75)
    assert.same({ 2, 3, 4 }, log)
  end)

  it("types whole UTF-8 characters, and a new line replaces the old", function()
    g:typewrite(o, "text", "né日本😀", 10)
    for i = 1, 6 do
      g:update(0.1)
      log[i] = o.text
    end
    assert.same({ "n", "né", "né日", "né日本", "né日本😀", "né日本😀" }, log)
    g:typewrite(o, "text", "a long line", 1)
    g:typewrite(o, "text", "hi", 10)
    g:update(20)
    assert.equal("hi", o.text)
  end)

  it("follows a path as a motion does, and can face along it", function()
    local path = anim.path { { { 0, 0 } }, { { 100, 0 }, { 50, 80 } } }
    local options = { size = { 10, 20 }, ease = "sine_in", loop = true }
    local moved = { x = 5, y = 5 }
    g:follow(o, 2, path, options):orient(1)
    g:follow(moved, 1, path):relative()
    g:update(2.5)
    support.near({ anim.motion(path, 2, options):at(2.5) }, { o.x, o.y }, 1e-9)
    assert.near(path:angle(anim.ease("sine_in")(0.25)) + 1, o.angle, 1e-9)
    assert.same({ x = 105, y = 5 }, moved)
  end)

  it("drives a player until it is done, and heeds its seeks and speed", function()
    local motion = g:add(anim.motion({ { { 0, 0 } }, { { 10, 0 } } }, 2))
    g:update(1)
    assert.equal(1, motion:time())
    motion:seek(0):speed(0.5)
    g:update(3)
    assert.same({ 1.5, 1 }, { motion:time(), g:count() })
    g:update(1)
    assert.same({ true, 0 }, { motion:done(), g:count() })
  end)

  it("drives a player of the user's own", function()
    local own = { time = 0, seek = print, duration = print }
    function own:update(dt)
      self.time = self.time + dt
    end
    function own:done()
      return self.time >= 1
    end
    g:add(own)
    for _ = 1, 4 do
      g:update(0.5)
    end
    assert.same({ 1, 0 }, { own.time, g:count() })
  end)

  it("names what it refuses", function()
    for text, call in pairs({
      ["group:timer: callback: expected a function"] = { "timer", 1 },
      ["group:every: seconds"] = { "every", -1, print },
      ["group:value: to"] = { "value", 0, 0 / 0, 1, print },
      ["group:typewrite: text"] = { "typewrite", o, "text", 5 },
      ["group:typewrite: rate"] = { "typewrite", o, "text", "a", 0 },
      ["group:follow: "] = { "follow", o, 1, {} },
      ["group:from_to: start"] = { "from_to", o, 1, { x = "a" }, { x = 1 } },
      ["group:add: player"] = { "add", o },
      ["group:stop: argument 1"] = { "stop" },
      ["group:speed: rate"] = { "speed", -1 },
      ["group:script: script"] = { "script" },
    }) do
      support.raises(function()
        g[call[1]](g, support.unpack(call, 2))
      end, text)
      support.raises(function()
        g[call[1]](o)
      end, "self: expected an anim.Group")
    end
    assert.equal(0, g:count())
  end)
end)
