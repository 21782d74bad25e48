local anim = require "anim"
local export = require "spec.support.aseprite_export"
local files = require "spec.support.files"
local json_format = require "spec.robustness.fuzz.json"
local use = require "spec.robustness.fuzz.use"

local ASEPRITE = [[{"frames": [
{"filename": "a", "duration": 100, "frame": {"x": 0, "y": 0, "w": 8, "h": 8}},
{"duration": 30, "frame": {"x": 8, "y": 0, "w": 8, "h": 8}},
{"duration": 250, "frame": {"x": 16, "y": 0, "w": 8, "h": 8}}],
"meta": {"image": "a.png", "slices": [{"name": "hit", "color": "#0000ffff", "keys": [
{"frame": 1, "bounds": {"x": 0, "y": 1, "w": 4, "h": 4}, "pivot": {"x": 2, "y": 4}}]}], "frameTags": [
{"name": "walk", "direction": "pingpong", "repeat": "3", "from": 0, "to": 2},
{"name": "idle", "direction": "reverse", "from": 1, "to": 1}]}}]]

local TEXTURE_PACKER = [[{"animations": {"run": ["b", "a", "b"], "stand": ["a"]}, "frames": {
"a": {"rotated": true, "trimmed": true, "spriteSourceSize": {"x": 1, "y": 2, "w": 4, "h": 6},
"sourceSize": {"w": 8, "h": 9}, "frame": {"x": 0, "y": 0, "w": 4, "h": 6}},
"b": {"frame": {"x": 6, "y": 0, "w": 8, "h": 9}}}, "meta": {"image": "a.png"}}]]

local PHASER = [[{"textures": [{"image": "a.png", "scale": 1, "frames": [{"filename": "a", "anchor": {"x": 0, "y": 1},
"frame": {"x": 0, "y": 0, "w": 8, "h": 9}}]}, {"image": "b.png", "frames": []}],
"meta": {"related_multi_packs": ["b"]}}]]

local TAGS = { { name = "idle", from = 0, to = 1 }, { name = "run", from = 2, to = 3 } }
local HERO = { title = "hero", frames = 4, tags = TAGS, layers = { "a", "b" }, empty = { [1] = true } }
local SLIME = { title = "slime", frames = 2, tags = { TAGS[1] }, layers = { "a" } }
local LAYERS = { { name = "a", cels = { { frame = 0, zIndex = 1 } } }, { name = "b", blendMode = "screen" } }

return {
  call = "anim.parse_sheet",
  seeds = {
    ASEPRITE,
    TEXTURE_PACKER,
    PHASER,
    files.read("examples/assets/slime.json"),
    export({ HERO, SLIME }, { ignore_empty = true }),
    export({ HERO, SLIME }, { split_tags = true, split_layers = true, meta = { layers = LAYERS } }),
    (export({ HERO }, { format = "{tag}_{tagframe}", ignore_empty = true, array = true })),
  },
  samples = "%.json$",
  format = json_format(ASEPRITE .. TEXTURE_PACKER, '"forward" "pingpong_reverse" "pingpong" "a" "2147483647" ["a"]'),
  parse = function(bytes)
    return (anim.parse_sheet(bytes))
  end,
  use = use.sheet,
}
