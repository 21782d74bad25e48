local anim = require "anim"
local support = require "spec.support"

local near, raises = support.near, support.raises

local function parse(body, attributes, options)
  local text = '<svg xmlns="http://www.w3.org/2000/svg" %s>\n%s\n</svg>'
  return anim.parse_svg(text:format(attributes or 'viewBox="0 0 200 100"', body), options)
end

local function starts_at(path, x, y, message)
  near({ x, y }, { path:at(0) }, 1e-6, message)
end

describe("an SVG style sheet", function()
  -- "@7" stands for a declaration that moves the shape to x = 7.
  for sheet, x in pairs({
    ["path { @7 }"] = 7,
    [".moved { @7 } path { @8 }"] = 7,
    ["#route { @7 } .moved.far.moved { @8 }"] = 7,
    [".far { @7 } .moved { @8 }"] = 8,
    ["path { @7 !important } #route { @8 }"] = 7,
    ["rect, path.far#route { @7 }"] = 7,
    ["rect.far, .move, #Route, .moved.near { @7 }"] = 5,
    ["svg .moved { @7 }"] = 7,
    [":root>.layer > * { @7 }"] = 7,
    ["svg > path, path g { @7 }"] = 5,
    ["g { @7 }"] = 12,
    ["/* path { @9 } */ path { fill: red; /* ; } */ @7; }"] = 7,
    ['path { content: "} /*"; fill: url(a/*b;c); @7 }'] = 7,
    ["<![CDATA[ @charset 'x'; @font-face { src: url(a) } path { @7 } ]]>"] = 7,
    ["path { TRANSFORM: None }"] = 0,
    ["path { translate: 2px; scale: 3 }"] = 17,
    ["path { d: path('M1 0h1') }"] = 6,
    ["path { @7"] = 7,
  }) do
    it("applies " .. sheet, function()
      local shape = '<g class="layer"><path id="route" class=" moved far" transform="translate(5)" d="M0 0H10"/></g>'
      local css = sheet:gsub("@(%d)", "transform: translate(%1px, 0)")
      local paths = parse(shape .. "<defs><style>" .. css .. "</style></defs>")
      starts_at(paths.route, x, 0)
      assert.same({}, paths.unsupported)
    end)
  end

  it("yields to a style attribute, unless it is important", function()
    local body = '<style>#a { x: 1px %s }</style><rect id="a" x="3" style="/* x: 9px; */ x: 2px"/>'
    starts_at(parse(body:format("")).a, 2, 0)
    starts_at(parse(body:format("! important")).a, 1, 0)
    starts_at(parse('<rect x="10" transform="scale(2)" style="/* c */transform:none"/>')[1], 10, 0)
  end)

  it("names the rules that could move a shape and are not applied", function()
    local paths = parse([[<style>
      a:hover { fill: red } @media print { path { stroke: none } }
      path:first-child, [id=a] { scale: 2 } @keyframes spin { to { transform: rotate(1turn) } } @import "b.css";
    </style><path id="a" d="M1 1"/>]])
    starts_at(paths.a, 1, 1)
    assert.equal(4, #paths.unsupported)
    assert.equal('line 2: the style rule "path:first-child" is not applied', paths.unsupported[1])
    assert.matches("@keyframes spin", paths.unsupported[3])
  end)
end)

describe("an SVG transform", function()
  local ABOUT_CENTRE = 'style="transform-box: fill-box; transform-origin: 50% 50%"'

  it("turns a shape about its own box", function()
    local rect = '<rect x="10" y="10" width="40" height="20" %s/>'
    starts_at(parse(rect:format('transform="rotate(90)" ' .. ABOUT_CENTRE))[1], 40, 0)
    starts_at(parse(rect:format('style="transform-box: fill-box; transform: scale(2)"'))[1], 10, 10)
    starts_at(parse(rect:format('style="transform-box: fill-box; transform: translate(50%, 100%)"'))[1], 30, 30)
  end)

  it("turns a group about the box of what it shows", function()
    local inside = '<line x2="10"/><line y2="10" transform="translate(40 10)"/><line x2="999" display="none"/>'
    starts_at(parse(('<g transform="rotate(180)" %s>%s</g>'):format(ABOUT_CENTRE, inside))[1], 40, 20)
  end)

  it("on the root acts on the viewport, about its centre", function()
    local rect = '<rect x="10" width="9" height="9"/>'
    starts_at(parse(rect, 'viewBox="0 0 200 200" transform="translate(50 0)"')[1], 60, 0)
    starts_at(parse(rect, 'viewBox="0 0 200 200" width="400" height="400" transform="translate(50 0)"')[1], 35, 0)
    starts_at(parse(rect, 'viewBox="0 0 200 100" style="transform: scaleX(-1)"')[1], 190, 0)
    starts_at(parse(rect, 'viewBox="0 0 200 200" transform="translate(50)"', { fit = { 100, 100 } })[1], 30, 0)
  end)
end)

describe("an SVG length in rem", function()
  it("goes by the root's font", function()
    starts_at(parse('<g font-size="5"><rect x="1rem" y="1em"/></g>', 'font-size="32"')[1], 32, 5)
    starts_at(parse('<style>:root { font: bold 2rem/3 serif }</style><rect x="1rem"/>')[1], 32, 0)
  end)
end)

describe("an SVG shape's name", function()
  it("is the artist's, as Illustrator and Affinity keep it", function()
    local paths = parse([[<line id="bee_x5F_route"/><line id="moth_route" data-name="moth route"/>
      <line id="_x31_st_x20AC_"/><line id="a-b" serif:id="a b" xmlns:serif="http://www.serif.com/"/>]])
    for index, name in ipairs({ "bee_route", "moth route", "1st€", "a b" }) do
      assert.equal(paths[index], paths[name])
    end
    assert.is_true(paths.bee_x5F_route == paths[1] and paths.moth_route == paths[2])
  end)

  it("has its spaces back, and no count, in a file from Illustrator", function()
    local text = '<svg><line id="left_door_x5F_a_1_"/><line id="left_door_x5F_a_2_"/></svg>'
    local paths = anim.parse_svg("<!-- Generator: Adobe Illustrator 24.0.0 -->" .. text)
    assert.equal(paths[1], paths["left door_a"])
    assert.is_nil(anim.parse_svg(text)["left door_a"])
  end)

  it("is never taken from it by a name that was worked out", function()
    local paths = parse('<line id="a_x5F_b"/><line id="a_b"/>')
    assert.equal(paths[2], paths.a_b)
  end)
end)

describe("a broken SVG shape", function()
  for body, cause in pairs({
    ['<path id="bad" d="M10 20 L30 40 L50"/>'] = "<path>: character",
    ['<circle id="bad" r="-4"/>'] = "<circle>: r: ",
    ['<line id="bad" x1="1e20"/>'] = "<line>: ",
    ['<g transform="turn(3)"><line/><g><line id="bad"/></g></g>'] = "<g>: transform: ",
    ['<line id="bad" transform="scale(2)" style="transform-box: stroke-box"/>'] = "<line>: transform-box: ",
    ['<use id="bad" href="#bad"/>'] = '<use>: "#bad" leads back',
    ['<use href="#c"/><defs><g id="g"><g id="c"><use id="bad" href="#g"/></g></g></defs>'] = '<use>: "#g" leads back',
  }) do
    it("leaves the others, and raises when it is asked for: " .. body, function()
      local paths = parse(body .. '<path id="route" d="M0 0H9"/>')
      assert.is_true(#paths == 1 and paths.route == paths[1])
      assert.equal(1, #paths.unsupported)
      assert.matches("^line 2: <%a+> is left out: ", paths.unsupported[1])
      raises(function()
        print(paths.bad)
      end, "anim.parse_svg:2: " .. cause)
    end)
  end
end)

describe("what an SVG file holds besides shapes", function()
  it("is named once for each kind, and is no key for pairs", function()
    local paths = parse('<text/><text/>\n<image/><line id="unsupported"><animateMotion/></line>')
    assert.same({
      "line 2: <text>: text is left out: turn it into paths",
      "line 3: <image>: images are left out",
      "line 3: <animateMotion>: animation is not played",
    }, paths.unsupported)
    assert.is_nil(next(paths, 1))
  end)
end)
