-- Tweens beside flux, when the variable FLUX names a folder that holds flux.lua. Without it, the
-- baseline is a plain Lua loop, and the rows have no targets.
local anim = require "anim"
local game = require "bench.support.tween_game"
local now = require("bench.native").now

local COUNT, DT = 10000, 1 / 60
local LONG = 1e5 -- seconds: no tween ends while it is timed

local folder = os.getenv("FLUX")
local flux = folder and folder ~= "" and dofile(folder .. "/flux.lua") or require "bench.baseline.tween"
local against = folder and folder ~= "" and "flux" or "plain Lua"

---@param count integer
---@return { x: number, y: number }[]
local function objects(count)
  local list = {}
  for i = 1, count do
    list[i] = { x = i + 0.5, y = -i + 0.5 }
  end
  return list
end

---@param group table ours or the baseline's
---@param list table[]
---@param handles? table[]
local function start(group, list, handles)
  for i = 1, #list do
    local handle = group:to(list[i], LONG + i % 97, { x = 1000, y = 500 })
    if handles then
      handles[i] = handle
    end
  end
end

---@param ours table[]
---@param theirs table[]
local function agree(ours, theirs)
  for i = 1, #ours do
    local apart = math.abs(ours[i].x - theirs[i].x) + math.abs(ours[i].y - theirs[i].y)
    assert(apart < 1e-9 and ours[i].y ~= -i + 0.5, "the tweens disagree")
  end
end

---@param group table
---@param peer table
---@param check fun()
---@return bench.Sides
local function frames_of(group, peer, check)
  return {
    ours = function()
      group:update(DT)
    end,
    baseline = function()
      peer:update(DT)
    end,
    check = check,
  }
end

---@param count integer
---@return bench.Sides
local function updating(count)
  local group, peer, ours, theirs = anim.group(), flux.group(), objects(count), objects(count)
  start(group, ours)
  start(peer, theirs)
  return frames_of(group, peer, function()
    agree(ours, theirs)
  end)
end

---@param count integer
---@return bench.Sides
local function in_a_buffer(count)
  local group, peer, theirs = anim.group(), flux.group(), objects(count)
  local values, goal = anim.buffer(count * 2), anim.buffer(count * 2)
  for i, object in ipairs(theirs) do
    values[i * 2 - 1], values[i * 2], goal[i * 2 - 1], goal[i * 2] = object.x, object.y, 1000, 500
    peer:to(object, 600, { x = 1000, y = 500 })
  end
  group:to(values, 600, goal)
  return frames_of(group, peer, function()
    for i, object in ipairs(theirs) do
      assert(math.abs(values[i * 2] - object.y) < 2e-7 * count, "the buffer disagrees")
    end
  end)
end

---Each round gets new groups and objects, and starts with no garbage of the other side's.
---@param count integer
---@param prepare fun(group: table, list: table[], handles: table[])
---@param work fun(group: table, list: table[], handles: table[]): number?
---@return bench.Sides
local function afresh(count, prepare, work)
  local lists, group, handles = {}, {}, {}
  local function side(name)
    return function()
      return work(group, lists[name], handles)
    end
  end
  return {
    before = function(name)
      group, lists[name], handles = (name == "ours" and anim or flux).group(), objects(count), {}
      collectgarbage()
      prepare(group, lists[name], handles)
    end,
    ours = side("ours"),
    baseline = side("baseline"),
    check = function()
      agree(lists.ours, lists.baseline)
    end,
  }
end

local STOPS, FRAMES = 1000, 4

---flux searches its whole list for each, so a larger group has fewer stopped. The time is scaled to
---the number that the runner expects.
---@param count integer
---@return bench.Sides
local function stopping(count)
  local scale = count / COUNT
  local sides = afresh(count, function(group, list, handles)
    start(group, list, handles)
    group:update(DT)
  end, function(_, _, handles)
    local from = now()
    for i = 1, math.floor(STOPS / scale) do
      handles[i * 7919 % count + 1]:stop()
    end
    return (now() - from) * scale * scale
  end)
  sides.self_timed = true
  return sides
end

---flux's expo, elastic and back differ a little from Penner's, hence the tolerance.
---@param count integer
---@return bench.Sides
local function in_a_game(count)
  local function side(library)
    local frame, list = game.new(library.group(), count)
    frame()
    return function()
      for _ = 1, FRAMES do
        frame()
      end
    end, list
  end
  local ours, our_objects = side(anim)
  if against ~= "flux" then
    return { ours = ours, check = function() end }
  end
  local baseline, their_objects = side(flux)
  return {
    ours = ours,
    baseline = baseline,
    check = function()
      for i, object in ipairs(our_objects) do
        for key, value in pairs(object) do
          assert(type(value) ~= "number" or math.abs(value - their_objects[i][key]) < 0.25, "the games disagree")
        end
      end
    end,
  }
end

local function nothing() end

---Each way to make a tween, as it is written for us and for flux.
---@type table<string, fun(group: table, object: table, seconds: number, ours: boolean)>
local MAKERS = {}

function MAKERS.plain(group, object, seconds)
  group:to(object, seconds, { x = 1000, y = 500 })
end

function MAKERS.set_up(group, object, seconds)
  group:to(object, seconds, { x = 1000, y = 500 }):ease("sineinout"):onstart(nothing):oncomplete(nothing)
end

---flux has no tags, so it makes a plain tween.
function MAKERS.tagged(group, object, seconds, ours)
  local tween = group:to(object, seconds, { x = 1000, y = 500 })
  if ours then
    tween:tag("level")
  end
end

function MAKERS.chained(group, object, seconds)
  local first = group:to(object, seconds, { x = 1000, y = 500 }):oncomplete(nothing)
  first:after(seconds, { x = 0, y = 0 }):oncomplete(nothing)
end

---@param maker string
---@return fun(count: integer): bench.Sides
local function making(maker)
  local make = MAKERS[maker]
  return function(count)
    return afresh(count, nothing, function(group, list)
      local ours = group.script ~= nil
      for i = 1, #list do
        make(group, list[i], LONG + i % 97, ours)
      end
      group:update(DT)
    end)
  end
end

local CHAINS, PARTICLES, PARTICLE_FRAMES = 200, 2000, 30
local PARTICLE_STEPS = PARTICLES * PARTICLE_FRAMES

---Each chain has lengths of its own, from 0.2 to 0.5 s a step, so each callback has its own moment.
---@param count integer
---@return bench.Sides
local function chains(count)
  return afresh(math.floor(count / COUNT * CHAINS), nothing, function(group, list)
    for i = 1, #list do
      MAKERS.chained(group, list[i], 0.2 + i * 0.618 % 0.3, false)
    end
    for _ = 1, 64 do
      group:update(DT)
    end
  end)
end

---@param exact boolean
---@param life number seconds on average; at 1, about 33 end in each frame
---@return fun(count: integer): bench.Sides
local function particles(exact, life)
  return function(count)
    local ends = {}
    local function side(name, group)
      local roll = game.random()
      for _, object in ipairs(objects(count / COUNT * PARTICLES)) do
        local function again()
          ends[name] = (ends[name] or 0) + 1
          group:to(object, (0.5 + roll(1e6) / 1e6) * life, { x = roll(800), y = roll(600) }):oncomplete(again)
        end
        again()
      end
      local function frames()
        for _ = 1, PARTICLE_FRAMES do
          group:update(DT)
        end
      end
      for _ = 1, 6 * life do
        frames()
      end
      return frames
    end
    return {
      ours = side("ours", anim.group({ exact = exact })),
      baseline = side("baseline", flux.group()),
      check = function()
        assert(math.abs(ends.ours / ends.baseline - 1) < 0.05, "the particles disagree")
      end,
    }
  end
end

---@param name string
---@param items integer
---@param target [number, number]
---@param setup fun(count: integer): bench.Sides
---@param quadratic? boolean whether each item has a callback, which costs a pass over all of them
---@return bench.Row
local function row(name, items, target, setup, quadratic)
  return {
    name = name,
    against = against,
    items = items,
    target = against == "flux" and target or nil,
    scales = not quadratic,
    setup = function(scale)
      return setup(COUNT * scale)
    end,
  }
end

local rows = {
  row("update 10,000 tweens of two fields", COUNT, { 10, 10 }, updating),
  row("the same values in a buffer", COUNT, { 500, 100 }, in_a_buffer),
  row("make a tween and update it once", COUNT, { 2, 2 }, making("plain")),
  row("stop one of 10,000", STOPS, { 100, 20 }, stopping),
  row("a game's 10,000 mixed tweens, 1% new in each frame", COUNT * FRAMES, { 5, 5 }, in_a_game),
}

if against == "flux" then -- the plain Lua loop has no callbacks
  local function add(...)
    rows[#rows + 1] = row(...)
  end
  add("make one with an easing and callbacks", COUNT, { 2, 2 }, making("set_up"))
  add("make one with a tag", COUNT, { 2, 2 }, making("tagged"))
  add("make a chain of two with callbacks", COUNT, { 2, 2 }, making("chained"))
  add("200 chains of two with callbacks, from making to end", CHAINS, { 2, 2 }, chains, true)
  add("2,000 particles that restart from a callback every 2 s", PARTICLE_STEPS, { 1.5, 1.5 }, particles(true, 2), true)
  add("the same with exact = false", PARTICLE_STEPS, { 8, 4 }, particles(false, 2))
  add("2,000 particles that restart every second", PARTICLE_STEPS, { 1.5, 1.5 }, particles(true, 1), true)
end
return rows
