-- Every call that the manual means for each frame: spec/support/frame/init.lua lists them.
local anim = require "anim"
local calls = require "spec.support.frame"
local hooks = require "spec.hooks"
local support = require "spec.support"

local WARM, STEADY, HOT = 70, 70, 400

local function allocations(fn, count)
  return hooks.allocations(function()
    for i = 1, count do
      fn(i)
    end
  end)
end

-- LuaJIT's choice of traces is partly by chance, and a real hindrance is there every time.
local function hindrance(fn, large)
  local find = require "spec.support.luajit.traces"
  local first = find(fn, HOT, large)
  return first and find(fn, HOT, large) and find(fn, HOT, large) and first
end

describe("the measures of a frame", function()
  it("see garbage", function()
    local kept
    assert.is_true(support.garbage(function(i)
      kept = { i }
    end) > 16)
    assert.is_table(kept)
  end)

  it("see the core allocate", function()
    local line = { { { 0, 0 } }, { { 1, 1 } } }
    assert.is_true(allocations(function()
      anim.path(line)
    end, 5) >= 5)
    local path = anim.path(line)
    local function measure()
      path:length()
    end
    assert.is_true(allocations(measure, 1) > 0) -- the first builds a table
    assert.equal(0, allocations(measure, 1))
  end)

  if anim.info().ffi then
    it("see a stitch and an abort", function()
      assert.matches(
        "a stitch at .*per_frame_spec",
        hindrance(function()
          anim.threads()
        end)
      )
      assert.matches(
        "NYI",
        hindrance(function(i)
          return function()
            return i
          end
        end)
      )
    end)
  end
end)

for _, subject in ipairs(calls) do
  describe("in a steady frame of " .. subject.name .. ",", function()
    local made = subject.make()
    local names = {}
    for name in pairs(made) do
      names[#names + 1] = name
    end
    table.sort(names)

    for _, name in ipairs(names) do
      local compiles = anim.info().ffi and not (subject.uncompiled or {})[name]
      it(name .. " makes no garbage and allocates nothing" .. (compiles and ", and compiles" or ""), function()
        local fn = made[name]
        allocations(fn, WARM)
        assert.equal(0, allocations(fn, STEADY), "blocks from the core's allocator")
        assert.equal(0, support.garbage(fn, STEADY), "bytes of garbage a call")
        -- Which loop grows hot first goes by addresses, so one unlucky try is allowed.
        assert.is_nil(compiles and hindrance(fn, subject.large) and hindrance(fn, subject.large) or nil)
      end)
    end
  end)
end
