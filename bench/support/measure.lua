-- Times one row of the benchmark, and weighs the memory that anim's side of it holds.
local anim = require "anim"
local native = require "bench.native"

local now = native.now
local jit = rawget(_G, "jit")

local LEAST_ROUNDS = 5
local PATIENCE = 3 -- a slow row with a target stops short of LEAST_ROUNDS after this many times its share

---@class bench.Result
---@field ours number seconds an item
---@field baseline? number seconds an item
---@field bytes number what anim's side holds, in Lua and in C

---Bytes in use. LuaJIT has an allocator of its own, and Lua 5.4 takes its memory from malloc.
---@return number
local function in_use()
  if jit then
    jit.flush() -- traces keep their constants alive, and one row's would shape the next one's
  end
  collectgarbage()
  collectgarbage() -- what has a finaliser takes two cycles
  local lua, heap = collectgarbage("count") * 1024, native.heap()
  return jit and lua + heap or math.max(lua, heap)
end

---Alternates the sides and keeps the least time of each, since noise only ever adds.
---@param sides bench.Sides
---@param seconds number
---@param patience number times `seconds` that slow rounds may take; at 0 the first ones will do
---@return { ours: number, baseline: number? }
local function race(sides, seconds, patience)
  local best = {}
  local function round(side)
    local work = sides[side]
    if not work then
      return
    end
    if sides.before then
      sides.before(side)
    end
    local from = now()
    local own = work()
    local took = sides.self_timed and own or now() - from
    best[side] = math.min(best[side] or math.huge, took)
  end
  local start = now()
  round("ours")
  round("baseline")
  sides.check()
  if patience == 0 and now() - start > seconds then
    return best
  end
  local rounds, from = 0, now()
  repeat
    -- Twice each, so that one round of a side finds its own data in the cache.
    round("ours")
    round("ours")
    round("baseline")
    round("baseline")
    rounds = rounds + 1
  until now() - from > seconds * (rounds < LEAST_ROUNDS and math.max(patience, 1) or 1)
  return best
end

---@param row bench.Row
---@param scale integer
---@param seconds number how long to go on for
---@return bench.Result
return function(row, scale, seconds)
  local before, threads = in_use(), anim.threads()
  local kept = row.setup(scale)
  local patience = jit and not jit.status() and 0 or (row.target or row.at_most) and PATIENCE or 1
  local best, items = race(kept, seconds, patience), row.items * scale
  if kept.close then
    kept.close()
  end
  for name in pairs(kept) do
    if name ~= "ours" then
      kept[name] = nil -- so that the baseline's memory is not counted
    end
  end
  local bytes = in_use() - before
  kept.ours = nil
  anim.threads(threads) -- a row may set its own
  return { ours = best.ours / items, baseline = best.baseline and best.baseline / items, bytes = bytes }
end
