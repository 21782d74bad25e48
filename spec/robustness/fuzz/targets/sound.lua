local sound_length = require "anim.io.sound_length"
local wav = require("spec.support.sounds").wav

local function ogg_page(position, packet)
  return "OggS\0\0" .. position .. ("\0"):rep(18) .. "\1" .. string.char(#packet) .. packet
end

local MP3_FRAME = "\255\251\16\0" .. ("\0"):rep(100)

return {
  call = "stage:sound",
  seeds = {
    wav(0.004),
    ogg_page("\0\0", "\1vorbis\0\0\0\0\1\68\172\0\0") .. ogg_page("\0\9", "sound"),
    ogg_page("\0\0", "OpusHead\1\1\56\1") .. ogg_page("\0\9", "sound"),
    "fLaC\0\0\0\34" .. ("\0"):rep(10) .. "\10\196\64\240\0\1\0\0",
    "ID3\4\0\0\0\0\0\2ab" .. MP3_FRAME:sub(1, 36) .. "Info" .. MP3_FRAME:sub(41) .. MP3_FRAME:rep(3),
  },
  format = {
    dictionary = "RIFF fmt data OggS OpusHead fLaC ID3 Xing Info",
    parts = { "%a%a%a+", "OggS[^O]*", "\255\251[^\255]*" },
    slots = { "(%a%a%a%a)....(.)" },
    values = { "\0\0\0\0", "\255\255\255\255", "\255\255\255\127", "\1\0\0\0" },
  },
  parse = function(bytes)
    return { length = sound_length(bytes) or error("stage:sound: its length is unknown") }
  end,
  use = function(sound)
    assert(sound.length >= 0 and sound.length < math.huge, "a length is not finite")
  end,
}
