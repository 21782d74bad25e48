-- Writes the platformer's .aseprite files. From the checkout's root, with the library on Lua's paths:
--   lua5.4 scripts/platformer-art/init.lua
local aseprite_file = require "spec.support.aseprite_file"
local files = require "spec.support.files"
local pixels = require "scripts.platformer-art.pixels"

local JELLY = { 0xf0a8ff, 0xc76ef0, 0xc76ef0, 0x8f45c9 }
local EYES, COLORS = { "we..we", "ee..ee", "ee..ee", "..ee.." }, { e = 0x1b1430, w = 0xffffff }

local slime = {
  width = 32,
  height = 24,
  depth = 8,
  palette = pixels.palette,
  frames = {},
  tags = { { name = "idle", from = 1, to = 6 } },
  slices = { { name = "body", keys = { { x = 7, y = 7, w = 18, h = 16, pivot = { 9, 16 } } } } },
}
for i = 1, 6 do
  local bounce = math.sin(i * math.pi / 3)
  local half, tall = 10 - bounce, 14 + 2 * bounce
  local part = pixels.part(32, 24):fill(function(x, y)
    local across, up = (x - 16) / half, (23 - y) / tall
    local inside = up > 0 and across ^ 2 + ((up - 0.25) / 0.75) ^ 2 < 1
    return inside and JELLY[math.max(1, math.min(math.ceil(3.6 - 3 * up - across), #JELLY))] or nil
  end)
  part:stamp(EYES, COLORS, 10, 23 - 0.6 * tall):stamp({ "ww", ".w" }, COLORS, 18, 25.5 - tall)
  slime.frames[i] = { duration = 120, cels = { part:outline():cel(1) } }
end

files.write("examples/love/platformer/hero.aseprite", aseprite_file(require "scripts.platformer-art.hero"))
files.write("examples/love/platformer/slime.aseprite", aseprite_file(slime))
