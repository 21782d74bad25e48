-- A small game in a new LuaJIT with the default room for machine code, beside one with the command's limits.
local jit = rawget(_G, "jit")

local MINUTES = 3

---@param options string
---@return number seconds
---@return integer flushes
local function play(options)
  local child = assert(io.popen(("luajit %s bench/support/small_game.lua"):format(options)))
  local seconds, flushes = child:read("*n", "*n")
  child:close()
  return assert(seconds, "the game failed"), flushes
end

---@return bench.Sides
local function setup()
  local flushes, flushes_with_room
  return {
    self_timed = true,
    ours = function()
      local seconds
      seconds, flushes = play("")
      return seconds
    end,
    baseline = function()
      local seconds
      seconds, flushes_with_room = play([[-e 'require("anim.cli.system").raise_jit_limits()']])
      return seconds
    end,
    check = function()
      print(("The game flushed its traces %d times in %d minutes."):format(flushes, MINUTES))
      assert(flushes_with_room == 0, "it does not fit within the command's limits")
    end,
  }
end

local row =
  { name = "a small game's frame", against = "more room", items = MINUTES * 3600, at_most = 1.2, setup = setup }
return jit and jit.status() and { row } or {}
