local anim = require "anim"
local baseline = require "bench.baseline.dance"

local CALLS, DANCERS = 200, 1024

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
  {
    name = "1,024 dancers, crowd:apply",
    against = "plain Lua",
    items = DANCERS,
    target = { 150, 25 },
    setup = function()
      local crowd, apply, figures = anim.crowd(anim.humanoid(), DANCERS), baseline.routine(baseline.full), {}
      for i = 1, DANCERS do
        crowd:set(i, baseline.full, i * 0.0173, 0.9)
        figures[i] = baseline.figure(anim.humanoid():pose())
      end
      -- The baseline is spared going back to the stance, which the crowd does each time.
      return {
        ours = function()
          crowd:apply(1.3)
        end,
        baseline = function()
          for i = 1, DANCERS do
            apply(figures[i], 1.3 + i * 0.0173, 0.9)
          end
        end,
        check = function()
          for i = 1, DANCERS do
            baseline.agree(figures[i], function(role)
              return crowd:rotation(i, role)
            end)
          end
        end,
      }
    end,
  },
}
