-- Targets that run code of their own.
local anim = require "anim"

local function proxy(on_set, on_get)
  local data = { x = 0, y = 0 }
  local meta = {}
  function meta.__index(_, key)
    if on_get then
      on_get()
    end
    return data[key]
  end
  function meta.__newindex(_, key, value)
    on_set(value)
    data[key] = value
  end
  return setmetatable({}, meta), data
end

local function once(fn)
  local called = false
  return function()
    if not called then
      called = true
      fn()
    end
  end
end

describe("a target with a setter", function()
  local g
  before_each(function()
    g = anim.group()
  end)

  it("does not hold up the others by raising", function()
    local o, fired = { x = 0 }, false
    local broken = g:to(proxy(error), 9, { x = 1 })
    g:to(o, 1, { x = 1 }):oncomplete(function()
      fired = true
    end)
    for _ = 1, 4 do
      assert.is_false((pcall(g.update, g, 0.5)))
    end
    assert.same({ 1, true }, { o.x, fired })
    broken:stop()
    g:update(1)
    assert.equal(0, g:count())
  end)

  it("may stop one tween and start another", function()
    local old, new = { x = 0, y = 0 }, { x = 500, y = 500 }
    local swap = once(function()
      g:stop(old)
      g:to(new, 1, { x = 600, y = 600 })
    end)
    g:to(proxy(swap), 1, { x = 1, y = 1 })
    g:to(old, 1, { x = 1, y = 1 })
    g:update(0.5)
    assert.same({ { x = 0.75, y = 0.75 }, { x = 500, y = 500 } }, { old, new })
  end)

  it("may update another group", function()
    local other, o = anim.group(), { x = 0, y = 0 }
    other:to({ x = 7, y = 7 }, 9, { x = 8, y = 8 })
    local target, data = proxy(function()
      other:update(0)
    end)
    g:to(target, 1, { x = 1, y = 1 })
    g:to(o, 1, { x = 1, y = 1 })
    g:update(0.5)
    assert.same({ { x = 0.75, y = 0.75 }, { x = 0.75, y = 0.75 } }, { data, o })
  end)

  it("may start a tween from its getter", function()
    local o = { x = 5 }
    local start = once(function()
      g:to(o, 1, { x = 6 })
    end)
    local target, data = proxy(type, start)
    g:to(target, 1, { x = 1 })
    g:update(0.5)
    assert.same({ 0.75, 5.75 }, { data.x, o.x })
  end)
end)

describe("a plain tween", function()
  it("writes nothing while a pause keeps it from starting", function()
    local g, o = anim.group(), { x = 0 }
    g:timer(1, function()
      g:to(o, 1, { x = 3 })
      o.x = 2
      g:pause()
    end)
    g:update(1.5)
    assert.equal(2, o.x)
  end)

  it("is found by its target among thousands that are new", function()
    local g, objects = anim.group(), { { x = 0 } }
    g:to(objects[1], 1, { x = 1 })
    g:update(0)
    for i = 2, 1500 do
      objects[i] = { x = 0 }
      g:to(objects[i], 1, { x = 1 })
    end
    g:to(objects[3], 0.5, { x = 7 })
    g:stop(objects[1])
    g:stop(objects[2])
    g:update(1)
    assert.same({ 0, 0, 7, 1 }, { objects[1].x, objects[2].x, objects[3].x, objects[4].x })
  end)
end)

describe("a callback of a finish inside a script", function()
  it("cannot wait", function()
    local g = anim.group()
    local function finish_a_waiter()
      anim
        .timer(1, function()
          anim.wait(1)
        end)
        :finish()
    end
    assert.error_matches(function()
      g:script(finish_a_waiter)
    end, "not in a callback")
  end)
end)
