-- Whatever plays has the same methods, and a group can drive it.
local anim = require "anim"
local new_clip = require "spec.support.bodies.clip"
local support = require "spec.support"

local LINE = { { { 0, 0 } }, { { 10, 0 } } }

local function nothing() end

local function slide(skeleton)
  return new_clip(skeleton, { { 1, "position", "linear", { 0, 1 }, { { 0, 1, 0 }, { 1, 1, 0 } } } })
end

-- Each lasts 2 seconds, in the group that it is given.
local KINDS = {
  tween = function(g)
    return g:to({ x = 0 }, 2, { x = 1 })
  end,
  timer = function(g)
    return g:timer(2, nothing)
  end,
  ["repeating timer"] = function(g)
    return g:every(0.5, nothing):loop(4)
  end,
  timeline = function(g)
    return g:add(anim.timeline { { { x = 0 }, 2, { x = 1 } } })
  end,
  motion = function(g)
    return g:add(anim.motion(LINE, 2))
  end,
  sprite = function(g)
    return g:add(anim.grid({ width = 4, height = 1, columns = 4, fps = 2 }):sprite(nil, { loop = false }))
  end,
  climb = function(g)
    local table = { zones = { all = { 0, 9 } }, { name = "up", zone = "all", moves = { "jump_on" }, duration = 2 } }
    return g:add(anim.climb(table):start("up", { from = { 0, 0 }, to = { 1, -1 } }))
  end,
}

for name, make in pairs(KINDS) do
  describe("a " .. name, function()
    local g, playing, ends
    before_each(function()
      g, ends = anim.group(), {}
      playing = make(g)
      local clock = g:timer(1000, nothing)
      playing:oncomplete(function()
        ends[#ends + 1] = clock:time()
      end)
    end)

    it("tells its time, and completes once at its own moment", function()
      assert.same({ 0, 2, false }, { playing:time(), playing:duration(), playing:done() })
      g:update(0.5)
      assert.equal(0.5, playing:time())
      g:update(9)
      g:update(9)
      assert.same({ 2, true, { 2 }, 1 }, { playing:time(), playing:done(), ends, g:count() })
    end)

    it("pauses, and resumes at its speed", function()
      playing:speed(2)
      g:update(0.25)
      assert.equal(playing, playing:pause())
      g:update(5)
      assert.same({ 0.5, false }, { playing:time(), playing:done() })
      playing:resume()
      g:update(5)
      assert.same({ 6 }, ends)
    end)

    it("seeks forwards and back", function()
      assert.equal(1.5, playing:seek(1.5):time())
      g:update(0.25)
      assert.equal(0.5, playing:seek(0.5):time())
      g:update(9)
      assert.same({ 1.75 }, ends)
    end)

    it("is done, with no callback, after a seek past its end", function()
      assert.same({ 2, true }, { playing:seek(9):time(), playing:done() })
      g:update(1)
      assert.same({ {}, 1 }, { ends, g:count() })
    end)

    it("can be scrubbed to its end and back while it is paused", function()
      playing:pause():seek(2):seek(1)
      g:update(1)
      assert.same({ 1, false }, { playing:time(), playing:done() })
    end)

    it("finishes with its callback, even when paused", function()
      g:update(0.5)
      g:finish(playing:pause())
      assert.same({ { 0.5 }, true }, { ends, playing:done() })
    end)
  end)
end

describe("a player that is updated by hand", function()
  it("completes each time that it comes to an end, and the time left over carries on", function()
    local laps = 0
    local motion = anim.motion(LINE, 1):oncomplete(function(self)
      laps = laps + 1
      self:seek(0)
    end)
    assert.near(5, motion:update(3.5), 1e-9)
    assert.equal(3, laps)
    motion:speed(-1):update(0.25)
    assert.equal(3, laps)
  end)

  it("stays paused on its quick way", function()
    local motion, sprite = anim.motion(LINE, 9), anim.grid({ width = 2, height = 1, columns = 2, fps = 1 }):sprite()
    for _, player in ipairs({ motion, sprite }) do
      player:update(0.125)
      player:update(0.125)
      player:pause():update(0.125)
      player:update(0.125)
      assert.equal(0.25, player:time())
    end
  end)

  it("completes inside a timeline, which the callback may be added after", function()
    local log = {}
    local motion, inner = anim.motion(LINE, 1), anim.timeline { { wait = 1 } }
    local outer = anim.timeline { { motion }, { inner }, { wait = 1 } }
    for _, player in ipairs({ outer, inner, motion }) do
      player:oncomplete(function(self)
        log[#log + 1] = self == player and outer:time()
      end)
    end
    outer:update(9)
    assert.same({ 1, 2, 3 }, log)
  end)
end)

describe("a seek", function()
  it("writes a tween's fields, and ends its delay", function()
    local g, o = anim.group(), { x = 0 }
    g:to(o, 2, { x = 8 }):ease("linear"):delay(5):seek(0.5)
    assert.equal(2, o.x)
    g:update(0.5)
    assert.equal(4, o.x)
  end)

  it("has a step that waits its turn start from there", function()
    local g, o = anim.group(), { x = 0 }
    g:timer(1, nothing):after(o, 4, { x = 4 }):ease("linear"):seek(2)
    g:update(1.5)
    assert.equal(2.5, o.x)
  end)

  it("shows where a step that waited starts from, to a callback of that moment", function()
    local g, o, seen = anim.group(), { x = 0, y = 0 }, {}
    local function look()
      seen[#seen + 1] = o.x + o.y
    end
    local first = g:timer(1, look)
    first:after(o, 4, { x = 4 }):ease("linear"):seek(2):onstart(look)
    first:after(o, 4, { y = { 10, 0, times = { 0, 1 } } }):onstart(look)
    g:update(1.5)
    assert.same({ 0, 2, 12 }, seen)
  end)

  it("is not to the end of a step that is then made longer", function()
    local g, ended = anim.group(), false
    g:timer(1, nothing):after({ x = 0 }, 1, { x = 1 }):seek(1):loop(3):oncomplete(function()
      ended = true
    end)
    g:update(9)
    assert.is_true(ended)
  end)

  it("to the end of a paused tween ends a wait for it", function()
    local g = anim.group()
    local tween = g:to({ x = 0 }, 1, { x = 1 }):pause()
    local script = g:script(function()
      anim.wait(tween)
    end)
    tween:seek(1)
    g:update(0)
    assert.is_true(script:done())
  end)

  it("passes over a timer's calls", function()
    local g, calls = anim.group(), 0
    g:every(1, function()
      calls = calls + 1
    end):seek(5)
    g:update(1.5)
    assert.equal(2, calls)
  end)
end)

describe("a group", function()
  local function at_any_rate(expected, total, fill)
    for _, frames in ipairs({ 1, 7, 120 }) do
      local g, log = anim.group(), {}
      local clock = g:timer(1000, nothing)
      fill(g, function(value)
        log[#log + 1], log[#log + 2] = value, clock:time()
      end)
      for _ = 1, frames do
        g:update(total / frames)
      end
      support.near(expected, log, 1e-6, frames .. " frames")
    end
  end

  it("drives a beat, whose callbacks fall among its own", function()
    at_any_rate({ 0, 0, 1.5, 0.75, 2, 1, 3, 1.5, 4, 2 }, 2.1, function(g, note)
      local beat = g:add(anim.beat { bpm = 120 })
      beat:every(2, note)
      g:every(0.75, function()
        note(beat:beats())
      end)
    end)
  end)

  it("times the short last beat of a track", function()
    at_any_rate({ 0, 0, 1, 1, 2, 1.5, 3, 2.5 }, 2.6, function(g, note)
      g:add(anim.beat { bpm = 60, length = 1.5 }):every(1, note)
    end)
  end)

  it("has a beat follow the music that it asks for", function()
    local g, position = anim.group(), 0
    local beat = g:add(anim.beat {
      bpm = 60,
      position = function()
        return position
      end,
    })
    g:every(0.003, nothing)
    for frame = 1, 120 do
      position = math.min(frame, 60) / 60
      g:update(1 / 60)
    end
    assert.near(1, beat:beats(), 0.1)
  end)

  it("drives a character, whose events fall among its own", function()
    at_any_rate({ 0.25, 0.5, 0.5, 0.75, 0.25, 1.5 }, 1.6, function(g, note)
      local clip = slide(anim.humanoid())
      local hero = g:add(anim.character(clip.skeleton))
      local function heard(_, time)
        assert.near(time, select(2, hero:playing()), 1e-6)
        note(time)
      end
      g:timer(0.25, function()
        hero:play(clip, { events = { [0.25] = heard } })
      end)
      g:timer(0.75, function()
        note((select(2, hero:playing())))
      end)
    end)
  end)

  it("leaves a character alone once it is stopped, and a stage does not move it twice", function()
    local stage = anim.stage { actors = { { name = "hero", figure = true } } }
    local hero = stage:find("hero").character
    stage.group:add(hero:play(slide(hero.skeleton)))
    stage:update(0.25)
    assert.near(0.25, select(2, hero:playing()), 1e-9)
    stage.group:stop(hero)
    stage.group:update(0.25)
    assert.near(0.25, select(2, hero:playing()), 1e-9)
  end)
end)
