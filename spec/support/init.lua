-- Helpers for the specs.
local assert = require "luassert"
local core = require "anim.native.core"

local support = {}

support.unpack = rawget(table, "unpack") or rawget(_G, "unpack")

-- A generator that gives the same numbers on every runtime: random() is in 0..1, random(a, b) in
-- a..b, and random.int(a, b) whole. Park and Miller's, whose products are exact in doubles.
function support.random(seed)
  local state = seed * 7919.0 % 2147483646 + 1
  local function unit()
    state = state * 48271 % 2147483647
    return (state - 1) / 2147483646
  end
  unit()
  return setmetatable({
    int = function(low, high)
      return low + math.floor(unit() * (high - low + 1))
    end,
  }, {
    __call = function(_, low, high)
      return low and low + unit() * (high - low) or unit()
    end,
  })
end

-- Holds two lists of numbers to a tolerance.
function support.near(expected, actual, tolerance, label)
  assert.equal(#expected, #actual, label)
  for i = 1, #expected do
    local close = math.abs(expected[i] - actual[i]) <= tolerance
    if not close then
      error(("%s: value %d: expected %.9g, got %.9g"):format(label or "list", i, expected[i], actual[i]), 2)
    end
  end
end

-- fn must raise at a line of a spec, with each of the texts in its message. It must not end in a
-- tail call, which would drop that line.
function support.raises(fn, ...)
  local ok, message = pcall(fn)
  assert.is_false(ok, "expected an error with: " .. table.concat({ ... }, ", "))
  assert.matches("^[^:]*_spec%.lua:%d+: ", message)
  for _, text in ipairs({ ... }) do
    assert.is_truthy(message:find(text, 1, true), ("%q is not in %q"):format(text, message))
  end
  return message
end

-- Drops what LuaJIT has compiled for other specs, which would blur a measure of memory.
function support.forget_traces()
  local jit = rawget(_G, "jit")
  if jit then
    jit.flush()
  end
end

-- Bytes of garbage that one call of fn makes, once it is warm. The least of several rounds,
-- because LuaJIT's traces count as memory too.
function support.garbage(fn, calls)
  calls = calls or 200
  local least = math.huge
  support.forget_traces()
  collectgarbage()
  collectgarbage("stop")
  for _ = 1, 60 do
    local before = collectgarbage("count")
    for i = 1, calls do
      fn(i)
    end
    least = math.min(least, collectgarbage("count") - before)
    if least == 0 then
      break
    end
  end
  collectgarbage("restart")
  return least * 1024 / calls
end

-- Runs fn with each instruction set that the CPU has. Each must return what the scalar one does.
function support.same_on_each_simd(fn)
  local hooks = require "spec.hooks"
  local before, results = core.simd(), {}
  local ok, problem = pcall(function()
    for _, name in ipairs({ "scalar", "sse2", "avx2", "avx512", "neon", "simd128" }) do
      if hooks.set_simd(name) then
        results[name] = { fn(name) }
      end
    end
  end)
  hooks.set_simd(before)
  assert(ok, problem)
  assert.is_not_nil(results.scalar[1], "there is no result to compare")
  for name, result in pairs(results) do
    assert.same(results.scalar, result, name .. " differs from scalar")
  end
end

-- An object that acts as a LÖVE Data over a buffer's memory.
function support.love_data(buffer)
  return {
    getPointer = function()
      return buffer:pointer()
    end,
    getSize = function()
      return #buffer * 4
    end,
  }
end

return support
