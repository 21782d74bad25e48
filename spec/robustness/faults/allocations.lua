-- Arguments: [MOST [PATTERN]]. Refuses each allocation of each case in turn: all of the core's, and at
-- most MOST of Lua's, evenly spread. PATTERN picks cases by name.
--
-- A case sets the scene afresh and gives two functions: `act`, whose allocations are refused, and
-- `look(result)`, which uses what there is and describes it. After a refusal, a case that
--   makes    something can make it again,
--   changes  something has left it as it was, and can change it again,
--   plays    something has lost nothing: playing on comes to the same end. If `look` gives a second
--            text, only that must be the same after a refusal to Lua.
local common = require "spec.robustness.faults.common"
local host = require "host"

local most, wanted = ...
local jit = rawget(_G, "jit")

-- How many in a row are refused: one, and all. Lua 5.4 collects and asks again before it gives up.
local RUNS = { core = { 1, -1 }, lua = { jit and 1 or 2, -1 } }

local place -- of the last refusal

local function descend(depth)
  return depth > 0 and 1 + descend(depth - 1) or 0
end

-- Lua's stack is grown first, and not let shrink: no Lua code can be safe if any call may fail.
local function refusing(source, skip, run, act)
  collectgarbage("stop")
  descend(200)
  local refused, ok, result = host.refusing(source, skip, run, act)
  collectgarbage("restart")
  place = refused
  return refused, ok, result
end

local function trial(kind, case, source, skip, run, outcome)
  local act, look = case()
  local refused, ok, result = refusing(source, skip, run, act)
  if not ok then
    assert(refused and tostring(result):find("memory"), "an unclear error: " .. tostring(result))
    assert(source == "lua" or result:find("%a[.:][%a_]+:.*out of memory"), result)
    result = nil
    if kind == "changes" then
      common.equal(outcome.before, look(), "left half changed")
      act, look = case()
      ok, result = select(2, refusing(source, skip, run, act))
    end
    if kind ~= "plays" and not ok then
      result = act()
    end
  end
  local all, essentials = look(result)
  if essentials and source == "lua" then
    common.equal(outcome.essentials, essentials, "afterwards")
  else
    common.equal(outcome.after, all, "afterwards")
  end
end

-- The first count of allocations that is enough for the case, to a power of 2.
local function enough(case, source)
  local count = 1
  while refusing(source, count, -1, (case())) do
    count = count * 2
  end
  return count
end

local refusals, problems = { core = 0, lua = 0 }, {}

local function try_all(name, kind, case)
  local act, look = case()
  local outcome = { before = kind == "changes" and select(2, case())() }
  outcome.after, outcome.essentials = look(act())
  assert(outcome.before ~= outcome.after, name .. " changes nothing")
  for _, source in ipairs({ "core", "lua" }) do
    local stride = source == "lua" and tonumber(most) and math.ceil(enough(case, source) / most) or 1
    for offset, run in ipairs(RUNS[source]) do
      for skip = math.floor(stride * (offset - 1) / 2), math.huge, stride do
        local ok, problem = pcall(trial, kind, case, source, skip, run, outcome)
        assert(ok or place, problem)
        if not place then
          break
        elseif not (ok or problems[place]) then
          problems[place] = true
          print(("%s: %s's allocation %d, at %s:\n  %s"):format(name, source, skip + 1, place, problem))
        end
        refusals[source] = refusals[source] + 1
      end
    end
  end
end

local function warm(case)
  local act, look = case()
  look(act())
end

local cases = {}
for _, part in ipairs({ "space", "bodies", "time", "pictures" }) do
  for kind, named in pairs(require("spec.robustness.faults.cases." .. part)) do
    for name, case in pairs(named) do
      cases[#cases + 1] = name:find(wanted or "") and { name = name, kind = kind, make = case } or nil
    end
  end
end
table.sort(cases, function(a, b)
  return a.name < b.name
end)

-- LuaJIT's own traces are not safe against a refusal. The FFI route stays, having been chosen.
if jit then
  jit.off()
  jit.flush()
end

for _, case in ipairs(cases) do
  warm(case.make)
end
common.collect()
local blocks = host.memory()
for _, case in ipairs(cases) do
  try_all(case.name, case.kind, case.make)
end
common.collect()
common.equal(blocks, host.memory(), "blocks in use")
assert(not next(problems) and refusals.core + refusals.lua > 0)
print(("%d cases survive %d refusals to the core and %d to Lua"):format(#cases, refusals.core, refusals.lua))
