-- Compiles and runs seeded functions that call `next` with most registers in use, which is what brings out the fault
-- that lua/anim/native/old_luajit.lua avoids. Raises if a compiled one gives another result than it did at first.

local random = math.random
local LOADS, USES = { "T[%d]", "T[%d].x", "o[%d]" }, { "out[%d] = a%d", "if T[%d] == a%d then n = n + 1 end" }
local FUNCTION = [[
local T, out = ...
return function(o, t)
  local n = 0
  %s
  local k, v = next(t) out[1] = v
  k, v = next(t, k) out[2] = v
  %s
  if next(t, k) ~= nil then return end
  %s
  return n
end]]
local DRIVER = "local f, o, t = ... local first = f(o, t) for _ = 1, 200 do assert(f(o, t) == first) end"

local function source()
  local count, loads = random(12, 22), {}
  for i = 1, count do
    loads[i] = ("local a%d = %s"):format(i, LOADS[random(1, #LOADS)]:format(i))
  end
  local function uses()
    local lines = {}
    for i = 1, random(0, count) do
      lines[i] = USES[random(1, #USES)]:format(random(1, count), random(1, count))
    end
    return table.concat(lines, " ")
  end
  return FUNCTION:format(table.concat(loads, " "), uses(), uses())
end

return function(count, compile)
  math.randomseed(1)
  for round = 1, count do
    local tables, strings, out = {}, {}, {}
    for i = 1, 30 do
      tables[i], strings[i], out[i] = { x = {} }, "s" .. i, "s" .. i
    end
    assert(load(DRIVER))(assert(compile(source(), "=anim.walk"))(tables, out), strings, { a = "x", b = "y" })
    if round % 50 == 0 then
      rawget(_G, "jit").flush()
    end
  end
end
