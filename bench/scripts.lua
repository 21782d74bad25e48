-- Work that must grow in proportion to its size: skipping many scripts, and a timeline of many players.
local anim = require "anim"

local SCRIPTS, PLAYERS = 300, 500
local LINE = anim.path { { { 0, 0 } }, { { 1, 1 } } }

---@param count integer
---@return bench.Sides
local function skipping(count)
  local story
  return {
    before = function()
      story = anim.group():script(function()
        local all = {}
        for i = 1, count do
          all[i] = anim.script(function()
            anim.wait(anim.to({ x = 0 }, 1 + i / count, { x = 1 }))
            anim.wait(0.5)
          end)
        end
        anim.wait(all)
      end)
    end,
    ours = function()
      story:skip()
    end,
    check = function()
      assert(story:done(), "the skip has not ended")
    end,
  }
end

---@param count integer
---@return bench.Sides
local function playing(count)
  local steps = {}
  for i = 1, count do
    steps[i] = { anim.motion(LINE, 0.1) }
  end
  local timeline = anim.timeline(steps)
  return {
    before = function()
      timeline:seek(0)
    end,
    ours = function()
      for _ = 1, count do
        timeline:update(0.1)
      end
    end,
    check = function()
      assert(steps[count][1]:done(), "the last player has not ended")
    end,
  }
end

---@param name string
---@param items integer
---@param setup fun(count: integer): bench.Sides
---@return bench.Row
local function row(name, items, setup)
  return {
    name = name,
    items = items,
    scales = true,
    setup = function(scale)
      return setup(items * scale)
    end,
  }
end

return { row("skip 300 scripts", SCRIPTS, skipping), row("play a timeline of 500 players", PLAYERS, playing) }
