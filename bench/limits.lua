-- How long an update takes to reach the limit on callbacks, and be refused.
local anim = require "anim"

local function nothing() end

---Each gives what to update, and by how many seconds.
---@type [string, fun(group: anim.Group): any, number][]
local CASES = {
  {
    "a repeating timer",
    function(group)
      group:every(1e-7, nothing)
      return group, 1
    end,
  },
  {
    "a timer that starts itself",
    function(group)
      local function again()
        group:timer(0, again)
      end
      again()
      return group, 1
    end,
  },
  {
    "a sprite's frames",
    function()
      return anim.grid({ width = 32, height = 8, columns = 4 }):sprite():onframe(nothing), 1e7
    end,
  },
  {
    "a looping timeline",
    function()
      return anim.timeline({ { wait = 1e-3 }, { call = nothing } }):loop(), 1e4
    end,
  },
  {
    "a tween that starts itself",
    function(group)
      local target = { x = 0 }
      local function again()
        group:to(target, 0, { x = 1 }):oncomplete(again)
      end
      again()
      return group, 1
    end,
  },
  {
    "a script that waits for no time",
    function(group)
      group:script(function()
        while true do
          anim.wait(0)
        end
      end)
      return group, 1
    end,
  },
}

local rows = {}
for i, case in ipairs(CASES) do
  rows[i] = {
    name = "a million callbacks: " .. case[1],
    items = 1,
    under = 1,
    setup = function()
      local problem
      return {
        ours = function()
          local thing, seconds = case[2](anim.group())
          problem = select(2, pcall(thing.update, thing, seconds))
        end,
        check = function()
          assert(tostring(problem):find("past the limit", 1, true))
        end,
      }
    end,
  }
end
return rows
