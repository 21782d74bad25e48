local anim = require "anim"
local use = require "spec.robustness.fuzz.use"

local SCRIPT = [[
define swoop = (  # a comment
    ((0.1, 0.5, 0.5, 1.0),),
    ((400, 300, "center", u'bottom'), (550, 450, 0, 0), 0.4), \
    [(absolute(700.5), 3e2, 10, 20), (250, -150), (.25, +1.), 0.9],
    ((0, 0),),
)]]

local OPTIONS = { { area = { 800, 600 } }, { area = { 1, 1 }, anchor = { 0.5, 1 }, pace = "constant" } }

return {
  call = "anim.renpy_path",
  seeds = {
    SCRIPT,
    "(((100, 300),), ((400, 300), (550, 450)), ((700, 300), (250, 150)))",
    "$ p = [((0, 0), 0.0), ((10, 0), (5, 5), (7, -5), 0.5), ((10, 10), 1.0)]",
    "((0.0, 0.0),), ((1.0, 0.5), (0.5, 1.0)),",
  },
  format = {
    dictionary = SCRIPT,
    parts = { "%b(),", "%([^()]*%),", "[%d.]+, *", "[][()]" },
    slots = { "([(,] ?)[%w.]+([,)])" },
    values = { "()", "[]", "(1, 2)", "''", "'left'", '"50%"', '"1e999px"', "absolute(1)", "absolute(", "None", "- 1" },
  },
  parse = function(text)
    return (anim.renpy_path(text, OPTIONS[#text % #OPTIONS + 1]))
  end,
  use = use.path,
}
