-- Inputs past each limit. A case makes its input, and gives the call to make with it.
local anim = require "anim"
local files = require "spec.support.files"
local gltf = require "spec.support.bodies.gltf"

local MIB = 1024 * 1024
local LIMITS = {}

local function case(name, refusal, make)
  LIMITS[#LIMITS + 1] = { name = name, refusal = refusal, make = make }
end

local function list(count, item)
  local items = {}
  for i = 1, count do
    items[i] = item
  end
  return items
end

local function svg(inside)
  return "<svg>" .. inside .. "</svg>"
end

local function model(members)
  return '{"asset":{"version":"2.0"},' .. members .. "}"
end

local function bvh(joints, frames)
  return ("HIERARCHY ROOT a { CHANNELS 1 Xrotation %s } MOTION Frames: %s Frame Time: 1\n0\n"):format(joints, frames)
end

local SEGMENTS = "limit of 1,000,000 segments"
case("segments in a table", "segments is past the limit", function()
  return "path", list(1000001, { { 0, 0 } })
end)
case("points of a spline", "past the limit", function()
  return "spline", list(1000001, { 0, 0 })
end)
case("segments in SVG data", SEGMENTS, function()
  return "svg_path", "M0 0" .. ("c1 2 3 4 5 6"):rep(1000000)
end)
case("segments that arcs make", SEGMENTS, function()
  return "svg_path", "M0 0" .. ("a9 9 0 1 1 1 0"):rep(300000)
end)
case("segments in an SVG path", SEGMENTS, function()
  return "parse_svg", svg('<path d="M0 0' .. ("h1"):rep(1000000) .. '"/>')
end)
case("segments in an SVG polyline", SEGMENTS, function()
  return "parse_svg", svg('<polyline points="' .. ("1.5,2 "):rep(1000001) .. '"/>')
end)
case("points in many shapes", "limit of 1,500,000 points", function()
  local long = '<path d="M0 0' .. ("h1"):rep(999999) .. '"/>'
  return "parse_svg", svg(long:rep(3))
end)
case("bytes of tuples", "limit of 1 MiB for tuples", function()
  return "renpy_path", "(" .. ("((1, 2), (3, 4)),\n"):rep(1000001) .. ")"
end)

case("joints in a table", "limit of 65535", function()
  return "skeleton", list(65536, {})
end)
case("joints in BVH", "limit of 65535", function()
  return "parse_model", bvh(("JOINT b { OFFSET 0 0 0 }"):rep(65535), 1)
end)
case("joints in glTF", "limit of 65535", function()
  return "parse_model",
    model('"nodes":[' .. ('{"name":"b","translation":[0,1,0],"rotation":[0,0,0,1]},'):rep(65535) .. "{}]")
end)
case("millions of joints in glTF", "limit of 65535", function()
  return "parse_model", model('"nodes":[' .. ("{},"):rep(5000000) .. "{}]")
end)

case("an image's side", "limit of 16384", function()
  return "image", 16384, 16385
end)
case("a PNG's side", "limit of 16384", function()
  return "parse_image", "\137PNG\r\n\26\n\0\0\0\13IHDR\0\0\64\1\0\0\64\1\8\6\0\0\0...."
end)
case("a JPEG's side", "limit of 16384", function()
  return "parse_image", "\255\216\255\192\0\17\8\255\255\255\255\3........."
end)
case("floats in a buffer", "268435456", function()
  return "buffer", 268435457
end)
case("figures in a crowd", "limit of 1000000", function()
  return "crowd", anim.humanoid(), 1000001
end)
case("frames in a flipbook", "1048576", function()
  return "flipbook", { texture = { durations = list(1048577, 1) } }
end)
case("frames in a grid", "limit of 1048576", function()
  return "grid", { width = 1, height = 1, columns = 1025, rows = 1024 }
end)
case("glare's radius", "radius: 257 is past the limit of 256", function()
  return "glare", anim.image(1920, 1080), { radius = 257 }
end)
case("glare's spread", "spread: 65 is past the limit of 64", function()
  return "glare", anim.image(1920, 1080), { spread = 65 }
end)

local FILE = "limit of 256 MiB"
local function large_file(name)
  local handle = assert(io.open(name, "wb"))
  assert(handle:seek("set", 256 * MIB) and handle:write(" ") and handle:close())
  return name
end
for _, kind in ipairs({ "image", "model", "scene", "sheet", "svg" }) do
  case("a file for load_" .. kind, FILE, function(folder)
    return "load_" .. kind, large_file(folder .. "/large.lua")
  end)
end
for _, call in ipairs({ "parse_image", "parse_model", "parse_scene", "parse_sheet", "parse_svg" }) do
  case("bytes for " .. call, FILE, function()
    return call, (" "):rep(1024):rep(256 * 1024 + 1)
  end)
end
case("a model's side file", FILE, function(folder)
  large_file(folder .. "/large.bin")
  files.write(folder .. "/a.gltf", model('"nodes":[{}],"buffers":[{"uri":"large.bin","byteLength":4}]'))
  return "load_model", folder .. "/a.gltf"
end)

local NESTING = "limit of 256"
case("nesting in glTF", NESTING, function()
  return "parse_model", model('"extras":' .. ("["):rep(MIB))
end)
case("nesting in a sheet", NESTING, function()
  return "parse_sheet", ('{"a":'):rep(MIB)
end)
case("nesting in JSON behind comments", NESTING, function()
  return "parse_sheet", '{ /* " */ "a":' .. ("[ // ]\n"):rep(MIB)
end)
case("nesting in XML", NESTING, function()
  return "parse_svg", "<svg>" .. ("<g>"):rep(3 * MIB)
end)
case("nesting at the end of a long XML file", NESTING, function()
  return "parse_svg", "<svg>" .. ('<rect x="1" y="2" width="3" height="4"/>'):rep(90000) .. ("<g>"):rep(300)
end)
case("nesting at the end of long tuples", NESTING, function()
  return "renpy_path", ("((1, 2), (3, 4)),\n"):rep(50000) .. ("("):rep(300)
end)
case("nesting in tuples", NESTING, function()
  return "renpy_path", ("("):rep(MIB)
end)
case("nesting in BVH", NESTING, function()
  return "parse_model", bvh(("JOINT b {"):rep(MIB), 1)
end)

-- A call, the limit of its format, and how the text starts.
for _, text in ipairs({
  { "parse_model", 64, "BVH", "HIERARCHY" },
  { "parse_model", 16, "JSON", "{" },
  { "parse_sheet", 8, "a sheet", "{" },
  { "parse_svg", 16, "SVG", "<svg>" },
}) do
  case("bytes of " .. text[3], ("limit of %d MiB for %s"):format(text[2], text[3]), function()
    return text[1], text[4] .. (" "):rep(text[2] * MIB)
  end)
end
case("objects in JSON", "limit of 1,000,000 objects", function()
  return "parse_model", model('"extras":[' .. ("{},"):rep(1000000) .. "0]")
end)
case("style rules", "limit of 256 KiB of selectors", function()
  return "parse_svg", svg("<style>" .. ("a,"):rep(MIB) .. "a{x:0}</style>")
end)
case("style rules that match everything", "limit of 2,000,000 steps", function()
  return "parse_svg", svg("<style>a " .. ("g "):rep(30) .. "{x:0}</style>" .. ("<g>"):rep(99) .. ("</g>"):rep(99))
end)
case("boxes within boxes", "fill-box measures past the limit", function()
  local open = '<g transform="scale(1)" transform-box="fill-box">'
  return "parse_svg", svg(open:rep(99) .. "<line/>" .. ("</g>"):rep(99))
end)

case("callbacks of a timer", "1,000,000 callbacks", function()
  anim.every(1e-9, function() end)
  return "update", 1
end)

case("elements in XML", "limit of 100,000 elements", function()
  return "parse_svg", svg(('<rect x="1" y="2" width="3" height="4"/>'):rep(100000))
end)
case("entities that multiply", "an entity expands", function()
  local entities = '<!ENTITY e0 "M0 0h1">'
  for i = 1, 12 do
    entities = entities .. ('<!ENTITY e%d "%s">'):format(i, ("&e" .. i - 1 .. ";"):rep(10))
  end
  return "parse_svg", "<!DOCTYPE svg [" .. entities .. "]>" .. svg('<path d="&e12;"/>')
end)
case("default attributes that multiply", "default attributes expand", function()
  local defaults = {}
  for i = 1, 3000 do
    defaults[i] = (' a%d CDATA "x"'):format(i)
  end
  return "parse_svg", "<!DOCTYPE svg [<!ATTLIST g" .. table.concat(defaults) .. ">]>" .. svg(("<g/>"):rep(10000))
end)
case("copies that multiply", "use makes copies past the limit", function()
  local groups = '<path id="g0"/>'
  for i = 1, 40 do
    groups = groups .. ('<g id="g%d">%s</g>'):format(i, ('<use href="#g' .. i - 1 .. '"/>'):rep(2))
  end
  return "parse_svg", svg(groups)
end)
for _, shape in ipairs({
  { "lines", '<path id="p" d="M0 0' .. ("h1"):rep(80000) .. '"/>' },
  { "arcs", '<path id="p" d="M0 0' .. ("a9 9 0 1 1 1 0"):rep(10000) .. '"/>' },
  { "a polygon", '<polygon id="p" points="' .. ("-1-2"):rep(41000) .. '"/>' },
}) do
  case("copies of " .. shape[1], "limit of 1,500,000 points", function()
    return "parse_svg", svg(shape[2] .. ('<use href="#p"/>'):rep(100))
  end)
end

case("a GLB that claims 4 GiB", "it claims 4294967295 bytes", function()
  return "parse_model", "glTF" .. gltf.pack({ 2, 2 ^ 32 - 1 }, gltf.UINT32)
end)
case("a chunk that claims 4 GiB", "the chunk at byte 12 is cut short", function()
  return "parse_model", "glTF" .. gltf.pack({ 2, 20, 2 ^ 32 - 1 }, gltf.UINT32) .. "JSON"
end)
case("a buffer that claims 2 GiB", "byteLength is 2147483647", function()
  return "parse_model", model('"nodes":[{}],"buffers":[{"uri":"data:,a","byteLength":2147483647}]')
end)
case("an accessor that claims more than its view", "a count of 2147483647 needs", function()
  local file = gltf.arm()
  file.json.accessors[1].count = 2147483647
  return "parse_model", file:glb()
end)
case("an accessor of zeros that claims 24 GiB", "larger than a file of this size can hold", function()
  local file = gltf.new()
  local zeros = file:add({ type = "VEC3", componentType = gltf.FLOAT, count = 2147483647 })
  return "parse_model", file:mesh({ attributes = { POSITION = zeros } }):text()
end)
-- A model of 8 MiB, whose accessors have no data.
local function padded(make)
  return function()
    local file = gltf.new()
    file:view((" "):rep(8 * MIB))
    make(file, function(kind, count, component)
      return file:add({ type = kind, componentType = component or gltf.FLOAT, count = count })
    end)
    return "parse_model", file:glb()
  end
end
local function too_many_vertices(file, zeros)
  file:mesh({ attributes = { POSITION = zeros("VEC3", 16777217) } })
end
local function too_many_influences(file, zeros)
  local attributes = { POSITION = zeros("VEC3", 1000000) }
  for set = 0, 8 do
    attributes["JOINTS_" .. set] = zeros("VEC4", 1000000, gltf.UINT8)
    attributes["WEIGHTS_" .. set] = zeros("VEC4", 1000000)
  end
  file:mesh({ attributes = attributes }).json.skins, file.json.nodes[1].skin = { { joints = { 0 } } }, 0
end
local function too_many_numbers(file, zeros)
  local primitives = file:mesh({}).json.meshes[1].primitives
  for i = 1, 40 do
    primitives[i] = { attributes = { POSITION = zeros("VEC3", 1000000) } }
  end
end
local function too_many_keys(file, zeros)
  file:view((" "):rep(16 * MIB))
  file:clip("a", "scale", { 0 }, zeros("VEC3", 67108865))
  file.json.animations[1].samplers[1].input = zeros("SCALAR", 67108865)
end
case("vertices in a mesh", "16777217 vertices is past the limit", padded(too_many_vertices))
case("joints of a vertex", "36 joints a vertex is past the limit", padded(too_many_influences))
case("numbers in the last mesh of many", "larger than a file of this size can hold", padded(too_many_numbers))
case("keys in a clip", "67108865 keys in a clip is past the limit", padded(too_many_keys))
case("a BVH that claims frames", "Frames: says 2000000000", function()
  return "parse_model", bvh("", "2000000000")
end)
case("a BVH that claims channels", "expected a channel", function()
  return "parse_model", bvh("JOINT b { CHANNELS 2000000000 }", 1)
end)
case("a tag that claims frames", "outside the frames", function()
  local tags = '"meta":{"frameTags":[{"name":"a","from":0,"to":2147483647}]}'
  return "parse_sheet", '{"frames":[{"frame":{"x":0,"y":0,"w":1,"h":1}}],' .. tags .. "}"
end)
case("a PNG that claims 1 GiB", "cannot hold 16384 x 16384", function()
  return "parse_image", "\137PNG\r\n\26\n\0\0\0\13IHDR\0\0\64\0\0\0\64\0\8\6\0\0\0...."
end)

return LIMITS
