local anim = require "anim"
local use_text = require "spec.robustness.fuzz.use_text"

local LINE = "Wait.{pause=0.5} {color=#fc4}{wave=2}Łódź{/wave}{/color} {{ {speed=3}{shake}now{/shake}{/speed}\r\n"

return {
  call = "anim.layout_text",
  seeds = {
    LINE,
    "{cps=*2}「こんにちは」{w=.25}と言った。{/cps}{cps=9}well-known\tworld",
    "مرحبا {color=#ff000080}بالعالم (anim 12){/color} e\204\129 שָׁלוֹם क्षि 👩‍👩‍👧 🇵🇱",
  },
  format = {
    dictionary = LINE,
    parts = { "%b{}", "[{}]", "[\194-\244][\128-\191]+", " " },
    slots = { "(=)[^}]*(})", "({/?)%a+([=}])" },
    values = { "", "0", "*0", "1e9", "-1", "999999", "0.001", "#f", "#12345", "wave", "color", "cps", "{", "/" },
  },
  parse = function(text)
    local options = { markup = true, wrap = #text % 7 * 20, reveal = 0.9 }
    return { text = text, options = options, laid_out = anim.layout_text(text, options) }
  end,
  use = function(parsed)
    use_text(parsed.text, parsed.options)
    local escaped = anim.escape_markup(parsed.text)
    assert(#escaped > 4096 or anim.layout_text(escaped, parsed.options):plain() == parsed.text, "escaping changed it")
  end,
}
