-- Reading SVG path data takes time in proportion to its length.
local anim = require "anim"

-- Five segments, as a minifier writes them, which end 40 to the right of their start.
local MOTIF = "c2.5-8.25 7.5-8.25 10 0s7.5 8.25 10 0l5.5-3.125q2.25-4 4.5 3.125h10"

---@param segments integer
---@return string
local function data(segments)
  return "M0 0" .. MOTIF:rep(math.floor(segments / 5))
end

return {
  {
    name = "anim.svg_path, 100,000 segments",
    against = "10,000 segments",
    items = 100000,
    at_most = 15,
    setup = function()
      local long_data, short_data = data(100000), data(10000)
      local long, short
      return {
        before = function()
          collectgarbage()
        end,
        ours = function()
          long = anim.svg_path(long_data)
        end,
        baseline = function()
          short = anim.svg_path(short_data)
        end,
        check = function()
          assert(long:at(1) == 800000 and short:at(1) == 80000)
          assert(math.abs(long:length() / short:length() - 10) < 1e-4)
        end,
      }
    end,
  },
}
