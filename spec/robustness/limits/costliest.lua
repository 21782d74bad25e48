-- The texts that cost most to load, each just under its limit. A case gives the call and its argument.
local limits = require "anim.io.limits"

local CASES = {}

local function case(name, make, refusal)
  CASES[#CASES + 1] = { name = name, make = make, refusal = refusal }
end

---A head, as many of `item` as the format's limit leaves room for, and a tail.
local function filled(format, head, item, tail)
  return head .. item:rep(math.floor((limits.BYTES[format] - #head - #tail) / #item)) .. tail
end

local NESTED = ("["):rep(250) .. ("]"):rep(250) .. ","
local MODEL = '{"asset":{"version":"2.0"},"nodes":[{}],'
for _, list in ipairs({ "scenes", "materials" }) do
  case("glTF of empty " .. list, function()
    local head = ('%s"%s":[%s{}],"extras":['):format(MODEL, list, ("{},"):rep(999990))
    return "parse_model", filled("JSON", head, "0,", "0]}")
  end)
end
case("glTF of nested arrays, to be refused", function()
  return "parse_model", filled("JSON", MODEL .. '"extras":[', NESTED, "0]}")
end, "limit of 1,000,000 objects")
case("glTF with 127 MiB embedded", function()
  local buffer = '"buffers":[{"byteLength":3,"uri":"data:;base64,' .. ("AAAA"):rep(127 * 2 ^ 18) .. '"}]}'
  return "parse_model", MODEL .. buffer
end)

local FRAME = '{"frame":{"x":0,"y":0,"w":1,"h":1}}'
case("a sheet of nested arrays", function()
  return "parse_sheet", filled("a sheet", '{"frames":{"a":' .. FRAME .. '},"more":[' .. NESTED:rep(3990), "0,", "0]}")
end)
case("a sheet of frames", function()
  return "parse_sheet", filled("a sheet", '{"frames":[', FRAME .. ",", FRAME .. "]}")
end)
case("a sheet of tags", function()
  local tag = '{"name":"","from":0,"to":0}'
  return "parse_sheet", filled("a sheet", '{"frames":[' .. FRAME .. '],"meta":{"frameTags":[', tag .. ",", tag .. "]}}")
end)

case("SVG of attributes", function()
  local attributes = {}
  for i = 1, 52 * 52 do
    local first, second = math.floor((i - 1) / 52), (i - 1) % 52
    attributes[i] = (' %c%c=""'):format(first + (first < 26 and 65 or 71), second + (second < 26 and 65 or 71))
  end
  return "parse_svg", filled("SVG", "<svg>", "<g" .. table.concat(attributes) .. "/>", "</svg>")
end)
case("SVG of elements, copies and points", function()
  local long = '<path d="M0 0' .. ("t1 1"):rep(374000) .. '"/>'
  local lines = ('<line x2="1" style="x:1" transform="scale(2)" a="" b="" c="" d="" e="" f="" g="" h=""/>'):rep(99000)
  return "parse_svg", ('<svg>%s<g id="a">%s</g><use href="#a"/></svg>'):format(long:rep(2), lines)
end)
case("SVG of a list of numbers", function()
  return "parse_svg", filled("SVG", '<svg><line/><polygon points="', "1a", '"/></svg>')
end)
case("SVG of a style sheet", function()
  return "parse_svg", filled("SVG", "<svg><style>" .. ("a{x:0}"):rep(200000), "'!'", "</style></svg>")
end)

case("BVH of one channel", function()
  local frames = math.floor(limits.BYTES.BVH / 2) - 100
  local head = "HIERARCHY ROOT a { CHANNELS 1 Xrotation } MOTION Frames: %d Frame Time: 1\n"
  return "parse_model", head:format(frames) .. ("0\n"):rep(frames)
end)
case("BVH of joints with two channels", function()
  local joints, frames =
    ("JOINT b { CHANNELS 2 Xrotation Xposition }"):rep(100), math.floor(limits.BYTES.BVH / 400) - 20
  local head = "HIERARCHY ROOT a { %s } MOTION Frames: %d Frame Time: 1\n"
  return "parse_model", head:format(joints, frames) .. (("1 "):rep(199) .. "1\n"):rep(frames)
end)

case("tuples", function()
  return "renpy_path", filled("tuples", "(", "((1,2),),", ")")
end)

return CASES
