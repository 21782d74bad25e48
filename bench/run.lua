-- Times the parts named on the command line, each beside its baseline. A part is a file here that
-- returns a list of rows. ROWS picks those whose names hold a text; "|" separates several.
package.path = "./?.lua;./?/init.lua;" .. package.path
local anim = require "anim"
local measure = require "bench.support.measure"

---@class bench.Sides
---@field ours fun(): number? one round through the public API
---@field baseline? fun(): number? the same work, done the other way
---@field check fun() runs after a round of each, and raises unless their values agree
---@field before? fun(side: "ours"|"baseline") runs before each round, outside the timing
---@field close? fun() runs after the last round
---@field self_timed? boolean a round returns the seconds that it took

---@class bench.Row
---@field name string
---@field against? string the baseline's name
---@field items integer what a round's time is divided by, at scale 1
---@field target? [number, number] times faster than the baseline, on Lua 5.4 and on LuaJIT
---@field at_most? number or else: times the baseline's cost
---@field under? number or else: seconds an item
---@field scales? boolean whether to run it again at ten times the size
---@field setup fun(scale: integer): bench.Sides

local jit = rawget(_G, "jit")
local interpreted = jit and not jit.status() -- which has no targets
local SECONDS = tonumber(os.getenv("BENCH_SECONDS") or "") or (interpreted and 0.08 or 0.3)
local LARGE, MOST_TIME, MOST_GROWTH = 10, 15, 12
local NOISE = 32 * 1024 -- bytes: less than this is lost among the allocator's own
local LINE = "%-56s %10s %10s %-16s %15s %9s  %s"

local met, missed = 0, {}

---@param seconds? number
---@return string
local function time(seconds)
  if not seconds then
    return ""
  elseif seconds < 1e-6 then
    return ("%.2f ns"):format(seconds * 1e9)
  end
  return seconds < 1e-3 and ("%.2f us"):format(seconds * 1e6) or ("%.2f ms"):format(seconds * 1e3)
end

---@param bytes number
---@return string
local function size(bytes)
  return bytes < 2 ^ 20 and ("%.0f KB"):format(math.max(bytes, 0) / 2 ^ 10) or ("%.1f MB"):format(bytes / 2 ^ 20)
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

---Prints a line of the table, and counts its verdict.
---@param name string for the closing list
---@param cells string[] the first five columns
---@param target? string
---@param share? number how much of the target was reached
local function put(name, cells, target, share)
  local verdict = ""
  if share and share >= 1 then
    met, verdict = met + 1, "met"
  elseif share then
    verdict = ("MISSED (%d%%)"):format(math.floor(share * 100))
    missed[#missed + 1] = name
  end
  print((LINE:format(cells[1], cells[2], cells[3], cells[4], cells[5], target or "", verdict):gsub(" +$", "")))
  io.stdout:flush()
end

---@param row bench.Row
---@param result bench.Result
---@return string
local function ratio(row, result)
  if not result.baseline then
    return ""
  end
  local cost = result.ours / result.baseline
  if row.at_most then
    return ("%.1fx as long"):format(cost)
  end
  return cost > 1 and ("%.2fx slower"):format(cost) or ("%.1fx faster"):format(1 / cost)
end

---At ten times the size a target is halved. A row that has none must keep half of its lead, or with no
---baseline may take fifteen times as long.
---@param row bench.Row
---@param result bench.Result
---@param small? bench.Result at the usual size, if `result` is at the larger
---@return string? target
---@return number? share
local function judge(row, result, small)
  local slack = small and 2 or 1
  local gain = result.baseline and result.baseline / result.ours
  local wanted = row.target and row.target[jit and 2 or 1] or small and gain and small.baseline / small.ours
  local under = row.under or small and small.ours
  if interpreted then
    return nil, nil
  elseif gain and row.at_most then
    return ("<= %g"):format(row.at_most * slack), row.at_most * slack * gain
  elseif gain and wanted then
    return (">= %.4g"):format(wanted / slack), gain * slack / wanted
  elseif under then
    slack = row.under and slack or MOST_TIME / LARGE
    return "< " .. time(under * slack):gsub("%.00", ""), under * slack / result.ours
  end
end

---@param row bench.Row
local function report(row)
  local function cells(label, result)
    local against = result.baseline and row.against or ""
    return { label, time(result.ours), time(result.baseline), against, ratio(row, result) }
  end
  if row.scales and not row.against and not interpreted then
    measure(row, 1, 0) -- or the modules that load on first use would count as its memory
  end
  local small = measure(row, 1, SECONDS)
  put(row.name, cells(row.name, small), judge(row, small))
  if row.scales and not interpreted then
    local large = measure(row, LARGE, SECONDS)
    put(row.name .. ", at ten times the size", cells("  at ten times the size", large), judge(row, large, small))
    local growth = math.max(large.bytes, NOISE) / math.max(small.bytes, NOISE)
    local line = { "  its memory", size(large.bytes), size(small.bytes), "the usual size", ("%.1fx"):format(growth) }
    put(row.name .. ", memory", line, "<= " .. MOST_GROWTH, MOST_GROWTH / growth)
  end
end

---@param name string
---@return boolean
local function chosen(name)
  local texts = os.getenv("ROWS") or ""
  for text in texts:gmatch("[^|]+") do
    if name:find(text, 1, true) then
      return true
    end
  end
  return texts == ""
end

local info = anim.info()
local runtime = jit and jit.version .. (interpreted and " with its compiler off" or "") or _VERSION
print(("\n%s, %s, %s, %s"):format(runtime, cpu(), info.simd, info.ffi and "FFI" or "C API"))
put("", { "work", "anim", "baseline", "", "ratio" }, "target")
for _, part in ipairs(arg) do
  for _, row in ipairs(require("bench." .. part)) do
    if chosen(row.name) then
      report(row)
    end
  end
end
print(interpreted and runtime .. " has no targets" or ("%s: %d targets met, %d missed"):format(runtime, met, #missed))
for _, name in ipairs(missed) do
  print("  missed: " .. name)
end
