-- What fuzzing has found, each cut down to its cause. Those that were slow are in limits_spec.lua.
local anim = require "anim"
local gltf = require "spec.support.bodies.gltf"
local support = require "spec.support"

local function refuses(file, ...)
  local bytes = type(file) == "string" and file or file:glb()
  support.raises(function()
    anim.parse_model(bytes)
  end, "anim.parse_model: ", ...)
end

local function chain(count, scale)
  local nodes = {}
  for i = 1, count do
    nodes[i] = { scale = { scale, scale, scale }, translation = { 1, 0, 0 }, children = i < count and { i } or nil }
  end
  return gltf.new(nodes)
end

describe("a model whose numbers each fit a float", function()
  it("is refused if scales overflow down a chain, and read if they do not", function()
    refuses(chain(14, 1000), "joint 13: ", "limit of 1e36")
    local x = chain(11, 1000):parse().skeleton:pose():world(11)
    assert.near(1.001001, x / 1e30, 1e-5)
  end)

  it("is refused if a clip's keys or tangents overflow", function()
    local file = chain(3, 1e9)
    refuses(file:clip("a", "scale", { 0, 1 }, file:accessor("VEC3", { 1, 1, 1, 1, 1e30, 1 })), "joint 2: ", "1e36")
    local cubic = { 0, 0, 0, 0, 0, 0, 1e30, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0 }
    file = gltf.new()
    refuses(
      file:clip("a", "translation", { 0, 1e10 }, file:accessor("VEC3", cubic), "CUBICSPLINE"),
      "joint 1: ",
      "1e36"
    )
    local joints = "ROOT a { CHANNELS 1 Xscale JOINT b { CHANNELS 1 Xscale } }"
    refuses("HIERARCHY " .. joints .. " MOTION Frames: 2 Frame Time: 1\n1 1\n1e20 1e20", "joint 2: ", "1e36")
  end)

  it("is refused if skinning, a morph or a texture's transform overflows", function()
    local place = "meshes[0].primitives[0]: "
    local file = gltf.arm()
    file.json.nodes[3].scale = { 1e20, 1e20, 1e20 }
    refuses(file, place, "1e36")

    file = gltf.arm()
    file.json.meshes[1].weights, file.json.meshes[1].primitives[1].targets = { 3e38 }, { { POSITION = 0 } }
    refuses(file, place, "1e36")

    file = gltf.arm()
    local move = { scale = { 3e38, 1 }, offset = { 3e38, 0 } }
    file.json.materials[1].pbrMetallicRoughness.baseColorTexture.extensions = { KHR_texture_transform = move }
    refuses(file, place, "UVs too large")
  end)
end)

describe("a path", function()
  it("reverses with a time at the least that is allowed", function()
    local path = anim.renpy_path("[((0, 0), -1e15), ((10, 0), 1)]"):reverse()
    assert.same({ 10, 0 }, { path:at(0) })
  end)
end)

describe("the look at a text's nesting", function()
  local OPEN = ("[(<g>"):rep(300)

  it("passes over strings and comments", function()
    local frames = '"frames":[{"frame":{"x":0,"y":0,"w":1,"h":1}}]'
    assert.equal(1, #anim.parse_sheet(('{"a":"\\"%s",/*%s*/ //%s\n%s}'):format(OPEN, OPEN, OPEN, frames)).frames)
    assert.equal(5, anim.renpy_path("((0, 0),), # " .. OPEN .. "\n((3, 4),)"):length())
  end)

  it("does so in an SVG file", function()
    local svg = '<!DOCTYPE svg [<!--\'--><!ENTITY e "%s">]><svg><!--%s--><![CDATA[%s]]><?a %s?>%s</svg>'
    assert.equal(300, #anim.parse_svg(svg:format(OPEN, OPEN, OPEN, OPEN, ('<path id=">"/>'):rep(300))))
  end)
end)

describe("an SVG file", function()
  it("may declare a prefix at each of its levels", function()
    local nested = ('<g xmlns:a="b">'):rep(250) .. '<path d="M0 0h5"/>' .. ("</g>"):rep(250)
    assert.equal(5, anim.parse_svg("<svg>" .. nested .. "</svg>")[1]:length())
  end)

  it("measures each copy of a shape in its own viewport and font", function()
    local paths = anim.parse_svg([[<svg><defs><line id="a" x2="50%" y2="1em"/></defs>
      <svg width="6"><use href="#a" font-size="4"/><use href="#a" font-size="0"/></svg>
      <svg width="8"><use href="#a" font-size="0"/></svg></svg>]])
    assert.same({ 5, 3, 4 }, { paths[1]:length(), paths[2]:length(), paths[3]:length() })
  end)
end)
