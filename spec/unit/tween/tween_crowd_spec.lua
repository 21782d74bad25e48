-- Thousands of steps at once. The work is counted in Lua instructions, and not timed.
local anim = require "anim"
local support = require "spec.support"

local function nothing() end

-- Each scene takes a count, and holds its own result to what that count gives.
local SCENES = {}

-- Each callback there must see all of its own target, which is the whole crowd.
local QUADRATIC = { ["tweens of one table's fields, with callbacks"] = true }

SCENES["tweens of one field, with callbacks"] = function(count)
  local g, o, ended = anim.group(), { x = 0 }, 0
  for i = 1, count do
    g:to(o, 1 + i / count, { x = i }):oncomplete(function()
      ended = ended + 1
    end)
  end
  g:update(3)
  assert.same({ count, count }, { o.x, ended })
end

SCENES["tweens of one table's fields, with callbacks"] = function(count)
  local g, o = anim.group(), {}
  for i = 1, count do
    o[i] = 0
    g:to(o, 1 + i / count, { [i] = i }):oncomplete(nothing)
  end
  g:update(3)
  assert.equal(count, o[count])
end

SCENES["values that start one after another"] = function(count)
  local g, ended = anim.group(), 0
  for i = 1, count do
    g:value(0, 1, 2, function(value)
      ended = ended + (value == 1 and 1 or 0)
    end):delay(i / count)
  end
  g:update(4)
  assert.equal(count, ended)
end

SCENES["a chain with Lua easings and callbacks"] = function(count)
  local g, o = anim.group(), { x = 0 }
  local step = g:to(o, 1, { x = 0 })
  for i = 1, count do
    step = step:after(1, { x = i }):ease(math.sqrt):oncomplete(nothing)
  end
  g:update(count + 1)
  assert.equal(count, o.x)
end

SCENES["finishing a step that many follow"] = function(count)
  local g, last = anim.group { exact = false }, 0
  local first = g:timer(1, nothing)
  for i = count, 1, -1 do
    first:after({ x = 0 }, i, { x = i }):oncomplete(function(o)
      last = o.x == last + 1 and o.x or last
    end)
  end
  first:finish()
  assert.equal(count, last)
end

SCENES["skipping a script that waits for many chains"] = function(count)
  local g, last = anim.group(), 0
  local scene = g:script(function()
    local all = {}
    for i = count, 1, -1 do
      all[i] = anim.to({ x = 0 }, 1, { x = -1 }):delay(i):after(2, { x = i }):oncomplete(function(o)
        last = o.x == last + 1 and o.x or last
      end)
    end
    anim.wait(all)
  end)
  scene:skip()
  assert.same({ count, 0 }, { last, g:count() })
end

SCENES["skipping a script that has started many scripts"] = function(count)
  local g, woken = anim.group(), 0
  local scene = g:script(function()
    for i = 1, count do
      anim.script(function()
        anim.wait(i)
        woken = woken + 1
      end)
    end
    anim.wait(count / 2)
  end)
  scene:skip()
  assert.same({ count, 0 }, { woken, g:count() })
end

SCENES["a timeline of many targets, players and calls"] = function(count)
  local path, steps, seen = anim.path { { { 0, 0 } }, { { 1, 1 } } }, {}, 0
  for i = 1, count do
    local o, motion = { x = 0 }, anim.motion(path, 1)
    steps[#steps + 1] = { o, 1, { x = i } }
    steps[#steps + 1] = { motion }
    steps[#steps + 1] = {
      call = function()
        seen = seen + (o.x == i and motion:done() and 1 or 0)
      end,
    }
  end
  anim.timeline(steps):skip()
  assert.equal(count, seen)
end

local function work(scene, count)
  local ticks = 0
  debug.sethook(function()
    ticks = ticks + 1
  end, "", 1000)
  local ok, problem = pcall(scene, count)
  debug.sethook()
  assert(ok, problem)
  return ticks
end

describe("a crowd of tweens", function()
  for name, scene in pairs(SCENES) do
    it("is right: " .. name, function()
      scene(600)
    end)

    -- Compiled code calls no hooks.
    if not (rawget(_G, "jit") or QUADRATIC[name]) then
      it("takes work in proportion to its size #once: " .. name, function()
        assert.is_true(work(scene, 2000) < 2.6 * work(scene, 1000))
      end)
    end
  end

  it("is left by a skip as watching leaves it", function()
    local function play(skipped)
      local g, random, objects, log, handles = anim.group(), support.random(7), {}, {}, {}
      local scene = g:script(function()
        for i = 1, 700 do
          objects[i] = { x = i }
          local other, choice = random.int(1, i), random.int(1, 5)
          handles[i] = anim.to(objects[i], random(1, 9), { x = -i }):delay(random(0, 2)):oncomplete(function()
            log[#log + 1] = i
            if choice == 1 then
              handles[other]:stop()
            elseif choice == 2 then
              handles[other]:speed(0.5)
            elseif choice == 3 then
              anim.to(objects[other], 3, { x = 1000 })
            elseif choice == 4 then
              handles[other]:finish()
            end
          end)
        end
        anim.wait(5)
        anim.wait(function()
          return false
        end, { skip = false })
      end)
      if skipped then
        scene:skip()
      else
        g:update(5)
      end
      g:update(0.5)
      for i, object in ipairs(objects) do
        objects[i] = object.x
      end
      return objects, log
    end
    local watched, watched_log = play(false)
    local skipped, skipped_log = play(true)
    assert.same(watched_log, skipped_log)
    support.near(watched, skipped, 1e-6)
  end)
end)
