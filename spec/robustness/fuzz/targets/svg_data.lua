local anim = require "anim"
local use = require "spec.robustness.fuzz.use"

local EVERY_COMMAND = "M10 20L30 40H50V60C1 2 3 4 5 6S7 8 9 10Q11 12 13 14T15 16A20 10 30 1 0 40 50Z"
  .. "m1,2l3-4h.5v6e1c1 1 -1 1 0 0s0 0 0 0q5 0 0 0t1 1a5 5 0 0110 0a0 0 0 0 0 1 1a1 1 0 1 1 0 0z"

return {
  call = "anim.svg_path",
  seeds = { EVERY_COMMAND, "M0 0", "M0 0A50 25 -30 1 1 1 0", "M0 0C100 100 0 100 100 0", "m1 1 2 2zm3 3zl4 4" },
  samples = "%.svg$",
  adopt = function(bytes)
    return bytes:match('%sd="([^"]*)"')
  end,
  format = {
    dictionary = EVERY_COMMAND,
    parts = { "%a[^%a]*", "%a", "[%d.]+[ ,]" },
    slots = { "(%d)[ ,]+(%d)", "(%d)%a([%d-])" },
    values = { ",", " , ", ",,", "-", "+", ".", "e", "e-", "E+", "\n", "z", "Zz", "M", "t", "s", "a" },
  },
  parse = function(text)
    return (anim.svg_path(text))
  end,
  use = use.path,
}
