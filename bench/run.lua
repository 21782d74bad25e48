-- Times the parts named on the command line, each beside its baseline. A part is a file here that
-- returns a list of rows.
package.path = "./?.lua;" .. package.path
local anim = require "anim"
local now = require("bench.native").now

---@class bench.Sides
---@field ours fun() one round through the public API
---@field baseline fun() the same work, done the other way
---@field check fun() runs after a round of each, and raises unless their values agree
---@field before? fun(side: "ours"|"baseline") runs before each round, outside the timing

---@class bench.Row
---@field name string
---@field against string the baseline's name
---@field items integer what a round's time is divided by
---@field target? [number, number] times faster than the baseline, on Lua 5.4 and on LuaJIT
---@field at_most? number or else: times the baseline's cost
---@field setup fun(): bench.Sides

local SECONDS = tonumber(os.getenv("BENCH_SECONDS") or "") or 0.6
local LEAST_ROUNDS = 5
local jit = rawget(_G, "jit")

---Alternates the sides and keeps the least time of each, since noise only ever adds.
---@param sides bench.Sides
---@return number ours seconds
---@return number baseline seconds
local function measure(sides)
  local best = { ours = math.huge, baseline = math.huge }
  local function round(side)
    if sides.before then
      sides.before(side)
    end
    local work, from = sides[side], now()
    work()
    best[side] = math.min(best[side], now() - from)
  end
  round("ours")
  round("baseline")
  sides.check()
  local rounds, stop = 0, now() + SECONDS
  while rounds < LEAST_ROUNDS or now() < stop do
    -- Twice each, so that one round of a side finds its own data in the cache.
    round("ours")
    round("ours")
    round("baseline")
    round("baseline")
    rounds = rounds + 1
  end
  return best.ours, best.baseline
end

---@param seconds number
---@return string
local function show(seconds)
  if seconds < 1e-6 then
    return ("%.2f ns"):format(seconds * 1e9)
  end
  return seconds < 1e-3 and ("%.2f us"):format(seconds * 1e6) or ("%.2f ms"):format(seconds * 1e3)
end

---@return string
local function cpu()
  local file = io.open("/proc/cpuinfo")
  if not file then
    return "unknown CPU"
  end
  local name = file:read("*a"):match("model name%s*: ([^\n]+)")
  file:close()
  return name or "unknown CPU"
end

local LINE = "%-46s %10s %10s %-12s %13s %8s  %s"

---@param row bench.Row
local function report(row)
  collectgarbage()
  local ours, baseline = measure(row.setup())
  local ratio, target, share = ("%.1fx faster"):format(baseline / ours), "", nil
  if row.at_most then
    ratio, target = ("%.1fx as long"):format(ours / baseline), ("<= %g"):format(row.at_most)
    share = row.at_most * baseline / ours
  elseif row.target then
    local wanted = row.target[jit and 2 or 1]
    target, share = (">= %g"):format(wanted), baseline / ours / wanted
  end
  local verdict = share and (share >= 1 and "met" or ("MISSED (%.0f%%)"):format(share * 100)) or ""
  print(LINE:format(row.name, show(ours / row.items), show(baseline / row.items), row.against, ratio, target, verdict))
end

local info = anim.info()
print(("\n%s, %s, %s, %s"):format(jit and jit.version or _VERSION, cpu(), info.simd, info.ffi and "FFI" or "C API"))
print(LINE:format("work", "anim", "baseline", "", "ratio", "target", ""))
for _, part in ipairs(arg) do
  for _, row in ipairs(require("bench." .. part)) do
    report(row)
  end
end
