local anim = require "anim"
local baseline = require "bench.baseline.dance"

local CALLS = 200

---@type bench.Row[]
return {
  {
    name = "one dancer, routine:apply",
    against = "plain Lua",
    items = CALLS,
    target = { 40, 8 },
    setup = function()
      local pose, routine = anim.humanoid():pose(), anim.routine(baseline.full)
      local figure, apply = baseline.figure(pose), baseline.routine(baseline.full)
      return {
        ours = function()
          for i = 1, CALLS do
            routine:apply(pose, i * 0.0173, 0.9)
          end
        end,
        baseline = function()
          for i = 1, CALLS do
            apply(figure, i * 0.0173, 0.9)
          end
        end,
        check = function()
          baseline.agree(figure, function(role)
            return pose:rotation(role)
          end)
          assert(math.abs(figure.x - pose:position("hips")) < 1e-4, "the baseline's hips disagree")
        end,
      }
    end,
  },
}
