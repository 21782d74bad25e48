-- Climbs: picking a row, playing a move, and posing a humanoid on it.
local anim = require "anim"

local CALLS = 1000
local climb = anim.climb(anim.climbs.default)

local function start()
  return climb:start("chest_jump", { from = { 0, 0, 0 }, edge = { 0, 1.3, 0.4 }, to = { 0, 1.3, 0.8 }, height = 1.8 })
end

local function selecting()
  local contact, found = { ledge = 0, height = 1.8, forward = 3, rise = 2 }, nil
  return {
    ours = function()
      for i = 1, CALLS do
        contact.ledge = 0.2 + 2 * i / CALLS
        found = climb:select(contact)
      end
    end,
    check = function()
      assert(found and found.name == "head_jump")
    end,
  }
end

local function playing()
  local move, height = start(), nil
  local dt = move:duration() / CALLS
  return {
    ours = function()
      move:seek(0)
      for _ = 1, CALLS do
        height = select(2, move:update(dt))
      end
    end,
    check = function()
      assert(move:done() and height == 1.3)
    end,
  }
end

local function posing()
  local move, pose = start(), anim.humanoid():pose()
  local dt = move:duration() / CALLS
  return {
    ours = function()
      for i = 1, CALLS do
        move:apply(pose, i * dt)
      end
    end,
    check = function()
      local _, hand = move:apply(pose, 0.5):world("hand_l")
      assert(math.abs(select(2, move:at(0.5)) + hand - 1.3) < 0.01, "the hand is not on the edge")
    end,
  }
end

return {
  { name = "climb:select", items = CALLS, setup = selecting },
  { name = "a climb, move:update", items = CALLS, setup = playing },
  { name = "a climbing humanoid, move:apply", items = CALLS, setup = posing },
}
