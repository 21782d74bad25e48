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
    local frame, list = game(library.group(), count)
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

---@param name string
---@param items integer
---@param target [number, number]
---@param setup fun(count: integer): bench.Sides
---@return bench.Row
local function row(name, items, target, setup)
  return {
    name = name,
    against = against,
    items = items,
    target = against == "flux" and target or nil,
    scales = true,
    setup = function(scale)
      return setup(COUNT * scale)
    end,
  }
end

return {
  row("update 10,000 tweens of two fields", COUNT, { 10, 12 }, updating),
  row("the same values in a buffer", COUNT, { 500, 100 }, in_a_buffer),
  row("make a tween and update it once", COUNT, { 5, 4 }, function(count)
    return afresh(count, function() end, function(group, list)
      start(group, list)
      group:update(DT)
    end)
  end),
  row("stop one of 10,000", STOPS, { 300, 50 }, stopping),
  row("a game's 10,000 mixed tweens, 1% new in each frame", COUNT * FRAMES, { 5, 5 }, in_a_game),
}
