-- A short pass of each fuzzer, with a fixed seed. `make fuzz` does the long one.
local fuzz = require "spec.robustness.fuzz"

local RUNS = 250

describe("the fuzzer", function()
  for _, name in ipairs(fuzz.names()) do
    it("finds nothing in " .. name, function()
      local target = require("spec.robustness.fuzz.targets." .. name)
      local next_input, accepted = fuzz.inputs(target, 1), 0
      for run = 1, RUNS do
        local input = next_input()
        local problem, parsed = fuzz.judge(target, input)
        if problem or not parsed and run <= #target.seeds then
          error(("run %d: %s, from %q"):format(run, problem or "a seed was refused", input:sub(1, 2000)))
        end
        accepted = accepted + (parsed and 1 or 0)
      end
      assert.is_true(accepted > RUNS / 10 and accepted < RUNS * 0.9, accepted .. " inputs parsed")
    end)
  end

  it("tells a raw error and a NaN from a refusal", function()
    local target = require "spec.robustness.fuzz.targets.svg_data"
    assert.same({ nil, false }, { fuzz.judge(target, "M") })
    assert.matches("a raw error", (fuzz.judge({ call = target.call, parse = string.rep }, {})))
    local broken = setmetatable({}, {
      __index = function()
        return function()
          return 0 / 0
        end
      end,
    })
    assert.matches("not finite", (fuzz.judge({ parse = assert, use = target.use }, broken)))
  end)
end)
