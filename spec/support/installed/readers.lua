-- Reads a model, a sheet and an SVG file with an installed anim. It runs beside examples/assets.
local anim = require "anim"

local floats = anim.buffer({ 0, 2, 0, 0, 0, 6, 0, 0 })
local model = anim.parse_model(
  [[{
    "asset": { "version": "2.0" },
    "nodes": [{ "name": "cart" }],
    "animations": [{ "name": "Roll", "samplers": [{ "input": 0, "output": 1 }],
                     "channels": [{ "sampler": 0, "target": { "node": 0, "path": "translation" } }] }],
    "accessors": [{ "bufferView": 0, "componentType": 5126, "type": "SCALAR", "count": 2 },
                  { "bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 2, "byteOffset": 8 }],
    "bufferViews": [{ "buffer": 0, "byteLength": 32 }],
    "buffers": [{ "uri": "cart.bin", "byteLength": 32 }]
  }]],
  { files = { ["cart.bin"] = floats:bytes() } }
)
local pose = model.skeleton:pose()
model.clips.Roll:apply(pose, 0.5)
assert(pose:world("cart") == 1.5)

assert(anim.load_sheet("assets/slime.json").tags.hop)
assert(anim.load_svg("assets/garden.svg").flight:length() > 0)

print("the readers work")
