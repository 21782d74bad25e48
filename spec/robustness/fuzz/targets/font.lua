local anim = require "anim"
local fonts = require "spec.support.fonts"
local use_text = require "spec.robustness.fuzz.use_text"

local BYTES = { 0, 1, 2, 4, 9, 12, 127, 128, 255 }

return {
  call = "anim.parse_font",
  seeds = { fonts.tiny(97, 99), fonts.tiny(0x1F600, 0x1F601), fonts.kerned("GPOS"), fonts.kerned("kern") },
  mutate = function(random, bytes)
    for _ = 1, random.int(1, 3) do
      local at, byte = random.int(1, #bytes), random() < 0.5 and BYTES[random.int(1, #BYTES)] or random.int(0, 255)
      bytes = bytes:sub(1, at - 1) .. string.char(byte) .. (random() < 0.03 and "" or bytes:sub(at + 1))
    end
    return bytes
  end,
  parse = function(bytes)
    return (anim.parse_font(bytes))
  end,
  use = function(font)
    use_text("abc ba 😀\nab\204\129c", { font = font, wrap = 30 })
  end,
}
