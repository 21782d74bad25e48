local anim = require "anim"
local files = require "spec.support.files"
local support = require "spec.support"

local near, raises = support.near, support.raises

local function wrap(body, attributes)
  return ('<svg xmlns="http://www.w3.org/2000/svg" %s>\n%s\n</svg>'):format(attributes or 'viewBox="0 0 200 100"', body)
end

local function parse(body, attributes, options)
  return anim.parse_svg(wrap(body, attributes), options)
end

local function is_at(path, t, x, y)
  near({ x, y }, { path:at(t) }, 1e-3)
end

local function refuses(bytes, ...)
  raises(function()
    anim.parse_svg(bytes)
  end, ...)
end

describe("SVG shapes", function()
  it("start and run as SVG 2 says", function()
    for _, case in ipairs({
      { '<line x1="1" y1="2" x2="9" y2="2"/>', 8, 1, 2, 3, 2 },
      { '<polyline points="0,0 4-0,4 4 7"/>', 8, 0, 0, 2, 0 },
      { '<polygon points="0 0 4 0 4 3"/>', 12, 0, 0, 3, 0 },
      { '<rect x="1" y="2" width="6" height="2"/>', 16, 1, 2, 5, 2 },
      { '<rect width="10" height="10" ry="2"/>', 24 + 4 * math.pi, 2, 0, 10, 2 },
      { '<rect width="10" height="10" rx="99"/>', 10 * math.pi, 5, 0, 10, 5 },
      { '<rect width="10" height="10" rx="3" ry="0"/>', 40, 0, 0, 10, 0 },
      { '<circle cx="1" cy="2" r="5"/>', 10 * math.pi, 6, 2, 1, 7 },
      { '<ellipse rx="2" ry="1"/>', 9.6884482, 2, 0, 0, 1 },
      { '<ellipse rx="auto" ry="1"/>', 2 * math.pi, 1, 0, 0, 1 },
      { '<circle cx="3" cy="4"/>', 0, 3, 4, 3, 4 },
      { '<path d="M3 4"/>', 0, 3, 4, 3, 4 },
      { '<path d=""/>', 0, 0, 0, 0, 0 },
      { "<polygon/>", 0, 0, 0, 0, 0 },
    }) do
      local path = parse(case[1])[1]
      assert.near(case[2], path:length(), 1e-3, case[1])
      is_at(path, 0, case[3], case[4])
      is_at(path, 0.25, case[5], case[6])
    end
  end)

  it("take units and percentages", function()
    for text, x in pairs({ ["1in"] = 96, ["25.4mm"] = 96, ["2.54cm"] = 96, ["72pt"] = 96, ["6pc"] = 96 }) do
      is_at(parse(('<line x1="%s"/>'):format(text))[1], 0, x, 0)
    end
    is_at(parse('<line x1="50%" y1=" 1e1% "/>')[1], 0, 100, 10)
    is_at(parse('<circle r="10%"/>')[1], 0, math.sqrt(250), 0)
    is_at(parse('<g style="font-size:10px"><line font-size="200%" x1="2em" y1="1ex"/></g>')[1], 0, 40, 10)
  end)

  it("go through every transform", function()
    for text, point in pairs({
      [""] = { 1, 2 },
      ["translate(10)"] = { 11, 2 },
      ["translate(10,20)scale(2)"] = { 12, 24 },
      [" scale( 2 -1 ) , translate(.5.5) "] = { 3, -2.5 },
      ["rotate(90)"] = { -2, 1 },
      ["rotate(180 5 5)"] = { 9, 8 },
      ["skewX(45)"] = { 3, 2 },
      ["skewY(45)"] = { 1, 3 },
      ["matrix(1 2 3 4 5 6)"] = { 12, 16 },
      ["translateY(10%) rotate(0.25turn)"] = { -2, 11 },
    }) do
      is_at(parse(('<line x1="1" y1="2" transform="%s"/>'):format(text))[1], 0, point[1], point[2])
    end
    is_at(parse('<g transform="translate(10,20)"><g transform="scale(2)"><path d="M1 1h1"/></g></g>')[1], 0, 12, 22)
    is_at(parse('<line transform="scale(9)" style="transform: scale(-1); transform-origin: center"/>')[1], 0, 200, 100)
  end)

  it("are placed by nested viewports", function()
    for aspect, box in pairs({
      [""] = { 11, 2, 31, 22 },
      ["none"] = { 1, 2, 41, 22 },
      ["xMaxYMin"] = { 21, 2, 41, 22 },
      ["defer xMinYMax slice"] = { 1, -18, 41, 22 },
    }) do
      local body = '<svg x="1" y="2" width="20%%" height="20" viewBox="5 5 10 10" preserveAspectRatio="%s">%s</svg>'
      near(box, { parse(body:format(aspect, '<rect x="5" y="5" width="100%" height="10"/>'))[1]:bounds() }, 1e-4)
    end
  end)

  it("are fitted into a size", function()
    local line, fit = '<line x1="10" y1="20" x2="210" y2="120"/>', { fit = { 100, 100 } }
    near({ 10, 20, 210, 120 }, { parse(line, 'width="5mm" viewBox="10 20 200 100"')[1]:bounds() }, 1e-4)
    near({ 0, 25, 100, 75 }, { parse(line, 'viewBox="10 20 200 100"', fit)[1]:bounds() }, 1e-4)
    is_at(parse(line, 'width="200" height="150pt"', fit)[1], 0, 5, 10)
    raises(function()
      parse(line, 'width="100%" height="100%"', fit)
    end, "fit needs a viewBox")
  end)

  it("are named, listed when hidden, and not listed in definitions", function()
    local body = '<line id="a" inkscape:label="é b" display="none"/><line id="c" inkscape:label="a"/><x:line id="x"/>'
    for _, tag in ipairs({ "defs", "symbol", "marker", "clipPath", "mask", "pattern" }) do
      body = body .. ('<%s><line id="unused"/></%s>'):format(tag, tag)
    end
    local paths = parse(body)
    assert.equal(2, #paths)
    assert.is_true(paths.a == paths[1] and paths["é b"] == paths[1] and paths.c == paths[2])
    assert.is_nil(paths.unused)
  end)

  it("are copied by use", function()
    local paths = parse([[
      <use id="early" href="#a" x="1" y="2" transform="scale(2)"/>
      <line id="a" x1="1"/>
      <defs><g id="g" transform="translate(0 5)"><line id="b"/><use xlink:href="#a"/></g></defs>
      <use href="#g" x="10"/> <use href="#gone"/> <use href="other.svg#a"/>
      <symbol id="s" viewBox="0 0 1 1"><line x1="1" y1="1"/></symbol>
      <use id="big" href="#s" x="3" width="20" height="20"/>]])
    assert.equal(5, #paths)
    assert.same({
      'line 5: <use> is left out: there is no "#gone" in this file',
      'line 5: <use> is left out: there is no "other.svg#a" in this file',
    }, paths.unsupported)
    is_at(paths.early, 0, 4, 4)
    is_at(paths.a, 0, 1, 0)
    is_at(paths.b, 0, 10, 5)
    is_at(paths[4], 0, 11, 5)
    is_at(paths.big, 0, 23, 20)
  end)
end)

describe("SVG files", function()
  it("may have any prefixes, and Illustrator's entities", function()
    local paths = anim.parse_svg([[
      <?xml version="1.0"?>
      <!DOCTYPE svg [ <!ENTITY ns_svg "http://www.w3.org/2000/svg"> <!ENTITY far "7"> ]>
      <s:svg xmlns:s="&ns_svg;" xmlns="urn:other" xmlns:l="http://www.w3.org/1999/xlink"
          xmlns:i="http://www.inkscape.org/namespaces/inkscape">
        <line/><s:switch><s:foreignObject/><s:g><s:line id="a" x1="&far;"/></s:g></s:switch>
        <s:use l:href="#a" y="1" i:label="copy"/>
      </s:svg>]])
    assert.equal(2, #paths)
    is_at(paths.copy, 0, 7, 1)
  end)

  it("never bring in an external entity", function()
    files.in_folder(function(folder)
      files.write(folder .. "/more.xml", "<line/>")
      local head = ('<!DOCTYPE svg [<!ENTITY more SYSTEM "%s/more.xml">]>'):format(folder)
      assert.equal(1, #anim.parse_svg(head .. wrap("&more;<line/>")))
    end)
  end)

  it("read the same in each encoding, whatever is declared", function()
    local function text(encoding, name)
      return ('<?xml version="1.0" encoding="%s"?>\n'):format(encoding) .. wrap('<path id="' .. name .. '" d="M1\n2"/>')
    end
    local wide = text("UTF-8", "\233")
    for _, bytes in ipairs({
      "\239\187\191" .. text("UTF-8", "é"):gsub("\n", "\r\n"),
      text("utf-16", "é"),
      text("ISO-8859-1", "\233"),
      text("windows-1252", "\233"),
      "\255\254" .. wide:gsub(".", "%0\0"),
      "\254\255" .. wide:gsub(".", "\0%0"),
      (text("UTF-16", "\233"):gsub(".", "%0\0")),
    }) do
      files.in_folder(function(folder)
        files.write(folder .. "/é b.SVG", bytes)
        is_at(anim.load_svg(folder .. "/é b.SVG")["é"], 0, 1, 2)
      end)
    end
  end)

  it("are refused with the file and the line", function()
    files.in_folder(function(folder)
      files.write(folder .. "/bad.svg", wrap("\n<g>"))
      raises(function()
        anim.load_svg(folder .. "/bad.svg")
      end, "anim.load_svg: ", "bad.svg:4: ", "mismatched tag")
    end)
    refuses("", "empty")
    refuses("\31\139\8" .. ("\0"):rep(20) .. "\1\0\0\1", "inflates past the limit of 16 MiB")
    refuses("<html/>", ":1: it is not SVG")
    refuses("<svg>\n<g>", ":2: ", "cut short")
    for body, cause in pairs({
      ['<path d="M0 0L1 x"/>'] = "<path>: character",
      ['<circle r="-4"/>'] = '<circle>: r: expected a length that is not negative, got "-4"',
      ['<circle r="1,5"/>'] = "<circle>: r: ",
      ['<line x1="1e999"/>'] = "<line>: x1: ",
      ['<line x1="3ft"/>'] = "<line>: x1: ",
      ['<rect x="1e308" width="1e308"/>'] = "<rect>: its coordinates are too large",
      ['<polygon points="1 2 nan 4"/>'] = "<polygon>: points: ",
      ['<g transform="rotate(1 2)"/>'] = "<g>: transform: ",
      ['<line transform="scale(1e200) scale(1e200)"/>'] = "<line>: its transforms are too large",
      ['<svg viewBox="0 0 1"/>'] = "<svg>: viewBox: ",
      ['<svg viewBox="0 0 1 1" preserveAspectRatio="mid"/>'] = "<svg>: preserveAspectRatio: ",
      ['<use id="a" href="#a"/>'] = '<use>: "#a" leads back',
      ['<g id="a"><use href="#b"/></g><g id="b"><use href="#a"/></g>'] = '<use>: "#a" leads back',
    }) do
      refuses(wrap(body), "anim.parse_svg:2: " .. cause)
    end
  end)

  it("are refused when they nest or grow past the limits", function()
    local function nested(depth)
      return wrap(("<g>"):rep(depth - 2) .. "<line/>" .. ("</g>"):rep(depth - 2))
    end
    assert.equal(1, #anim.parse_svg(nested(256)))
    refuses(nested(257), ":2: ", "limit of 256")
    local chain, doubling, entities = '<line id="n0"/>', '<line id="n0"/>', '<!ENTITY e0 "some words">'
    for i = 1, 300 do
      local use = ('<use href="#n%d"/>'):format(i - 1)
      chain = chain .. ('<use id="n%d" href="#n%d"/>'):format(i, i - 1)
      doubling = doubling .. ('<g id="n%d">%s</g>'):format(i, use:rep(2))
      entities = entities .. (i < 40 and ('<!ENTITY e%d "%s">'):format(i, ("&e" .. i - 1 .. ";"):rep(4)) or "")
    end
    refuses(wrap(chain), ":2: <use>", "limit of 256")
    refuses(wrap("<defs>" .. chain .. '</defs><use href="#n300"/>'), ":2: <use>", "limit of 256")
    refuses(wrap(doubling), ":2: ", "use makes copies past the limit")
    refuses("<!DOCTYPE svg [" .. entities .. "]>" .. wrap("&e39;"), ":2: ", "an entity expands")
    refuses('<!DOCTYPE svg [<!ENTITY a "&a;">]>' .. wrap("&a;"), ":2: ", "recursive entity")
  end)

  it("have their arguments checked", function()
    refuses(nil, "anim.parse_svg: bytes")
    for cause, options in pairs({
      ['did you mean "fit"'] = { fitt = {} },
      ["fit: expected a table"] = { fit = 3 },
      ["fit, height"] = { fit = { 1 } },
      ["fit, width"] = { fit = { 0 / 0, 1 } },
    }) do
      raises(function()
        anim.parse_svg("<svg/>", options)
      end, cause)
    end
  end)

  it("say when LuaExpat is missing", function()
    assert.equal(0, #anim.parse_svg("<svg/>"))
    local lxp, cpath = package.loaded.lxp, package.cpath
    package.loaded.lxp, package.cpath = nil, ""
    finally(function()
      package.loaded.lxp, package.cpath = lxp, cpath
    end)
    refuses("<svg/>", "needs LuaExpat")
  end)
end)

describe("sample SVG files #once", function()
  local folder = os.getenv("ANIM_SAMPLES")
  if not folder then
    pending("need ANIM_SAMPLES")
    return
  end
  for _, sample in ipairs(dofile(folder .. "/expected.lua").svg) do
    it(sample.file, function()
      local paths = anim.load_svg(folder .. "/" .. sample.file)
      assert.equal(#sample.paths, #paths)
      for i, expected in ipairs(sample.paths) do
        local path, tolerance = paths[i], 1e-4 * expected.length + 1e-6
        assert.near(expected.length, path:length(), tolerance, "path " .. i)
        assert.is_true(not expected.id or paths[expected.id] == path, expected.id)
        for k, point in ipairs(expected.points) do
          local x, y = path:at((k - 1) / 4)
          local other = expected.alt and expected.alt[k]
          if not (other and math.abs(other[1] - x) + math.abs(other[2] - y) <= tolerance) then
            near(point, { x, y }, tolerance, ("path %d, point %d"):format(i, k))
          end
        end
      end
    end)
  end
end)

describe("an .svgz file", function()
  local run = require("anim.native.core").can_inflate() and it or pending

  run("reads as its text does, unless it is damaged", function()
    local bytes = require("spec.support.deflate").gzip('<svg><path d="M0 0h5"/></svg>')
    assert.equal(5, anim.parse_svg(bytes)[1]:length())
    raises(function()
      anim.parse_svg(bytes:sub(1, 14) .. "x" .. bytes:sub(16))
    end, "damaged")
  end)
end)
