-- What callbacks and scripts see of the fields, at any size, and what that costs.
local anim = require "anim"
local support = require "spec.support"

local function nothing() end

local function add_particles(g, count)
  local random = support.random(count)
  local function spark(o)
    g:to(o, random(0.5, 1.5), { x = random() }):oncomplete(spark)
  end
  for _ = 1, count do
    spark { x = 0 }
  end
end

describe("a group", function()
  it("shows a timer a ship at the timer's moment, among 2,000 particles", function()
    local g, ship, calls = anim.group(), { x = 0 }, 0
    add_particles(g, 2000)
    g:to(ship, 10, { x = 6000 }):ease("linear")
    g:every(0.07, function()
      calls = calls + 1
      assert.near(calls * 42, ship.x, 1e-6)
    end)
    for _ = 1, 60 do
      g:update(1 / 60)
    end
    assert.equal(14, calls)
  end)

  it("shows a skipped script what a watched one sees, among 600 tweens", function()
    for _, skipped in ipairs({ false, true }) do
      local g, hero, seen = anim.group(), { x = 0 }, nil
      local script = g:script(function()
        for _ = 1, 600 do
          anim.to({ y = 0 }, 5, { y = 1 })
        end
        anim.to(hero, 4, { x = 400 }):ease("linear")
        anim.wait(3)
        seen = hero.x
      end)
      if skipped then
        script:skip()
      end
      g:update(9)
      assert.near(300, seen, 1e-9)
    end
  end)

  it("makes a pass only for a moment at which the user's code runs", function()
    local g, passes = anim.group(), 0
    g:value(0, 1, 100, function()
      passes = passes + 1
    end)
    g:update(0)
    local steps = {}
    for i = 1, 20 do
      steps[i] = g:to({ x = 0 }, i / 10, { x = 1 }):delay(i / 100):tag("t"):after(0.1, { x = 0 })
    end
    g:script(function()
      anim.wait(steps)
    end)
    g:timer(5, nothing)
    g:timer(5, nothing)
    passes = 0
    g:update(9)
    assert.equal(3, passes) -- the script, the two timers, and the end of the update
  end)

  it("starts a tween from what a timeline has at that moment", function()
    local g, o = anim.group(), { x = 0 }
    g:add(anim.timeline { { o, 1, { x = 8 }, ease = "linear" } })
    g:to(o, 2, { x = 0 }):ease("linear"):delay(0.5)
    g:update(0.25)
    g:update(1.25)
    assert.equal(2, o.x)
  end)
end)

describe("a group that is not exact", function()
  it("brings up a callback's own target and no other, at any size", function()
    for _, count in ipairs({ 0, 2000 }) do
      local g, own, other, seen = anim.group { exact = false }, { x = 0, color = { 0 } }, { x = 0 }, nil
      add_particles(g, count)
      for key = 1, 40 do
        own[key] = 0
        g:to(own, 4, { [key] = 4 }):ease("linear")
      end
      g:to(own, 4, { color = { 4 } }):ease("linear")
      g:to(other, 4, { x = 4 }):ease("linear")
      g:to(own, 1.5, { x = 1 }):oncomplete(function()
        seen = { own[1], own[40], own.color[1], other.x }
      end)
      g:update(1)
      g:update(1)
      assert.same({ 1.5, 1.5, 1.5, 1 }, seen)
    end
  end)

  it("keeps what a callback writes to another target", function()
    local g, a, b = anim.group { exact = false }, { x = 0 }, { x = 0 }
    g:to(a, 4, { x = 4 })
    g:to(b, 4, { x = 4 })
    g:timer(1, function()
      a.x, b.x = 50, 50
      g:stop(a)
      g:to(b, 2, { x = 60 }):ease("linear")
    end)
    g:update(2)
    assert.same({ 50, 55 }, { a.x, b.x })
  end)
end)
