local anim = require "anim"
local fonts = require "spec.support.fonts"
local support = require "spec.support"

local near, raises = support.near, support.raises

-- At a size of 10, each of its letters is 5 wide, and a line is 10 high.
local MONO = anim.parse_font(fonts.tiny(32, 126))
local WIDE = anim.parse_font(fonts.tiny(0x3001, 0x30FF, 1000))

local function lay_out(text, options)
  options = options or {}
  options.font, options.size = options.font or { MONO, WIDE }, 10
  return (anim.layout_text(text, options))
end

local function broken(text, wrap)
  return table.concat(lay_out(text, { wrap = wrap }):lines(), "|")
end

describe("laying out text", function()
  it("measures by the font's own numbers", function()
    near({ 15, 20 }, { lay_out("abc\r\nd"):size() }, 1e-9)
    near({ 15, 25 }, { lay_out("abc\nd", { line_spacing = 1.5 }):size() }, 1e-9)
    near({ 0, 0 }, { lay_out(""):size() }, 0)
    near({ 30, 10 }, { lay_out("a\tb\226\128\139"):size() }, 1e-9)
    near({ 100 * (1540 + 569) / 2048, 116.4 }, { anim.layout_text("Hi", { size = 100 }):size() }, 1e-9)
  end)

  it("takes each letter from the first font that has it", function()
    local narrow, emoji = anim.parse_font(fonts.tiny(97, 97, 100)), anim.parse_font(fonts.tiny(0x1F600, 0x1F601, 700))
    assert.near(1 + 5 + 7, lay_out("ab😁", { font = { narrow, MONO, emoji } }):size(), 1e-9)
    assert.near(1 + 10 * 1540 / 2048, lay_out("aH", { font = narrow }):size(), 1e-9)
  end)

  it("kerns pairs, but not across a break", function()
    for _, tag in ipairs({ "GPOS", "kern" }) do
      local font = anim.parse_font(fonts.kerned(tag))
      assert.near(19, lay_out("abba", { font = font }):size(), 1e-9)
      assert.near(0, (select(2, lay_out("ab", { font = font, wrap = 6 }):letter(2))), 1e-9)
    end
  end)

  it("breaks after spaces and hyphens, and cuts a word that is too wide", function()
    assert.equal("one two|three", broken("one two   three", 35))
    assert.equal("a well-|known", broken("a well-known", 45))
    assert.equal("go|-12", broken("go -12", 20))
    assert.equal("a|abcd|efgh|i", broken("a abcdefghi", 20))
    assert.equal("a|b", broken("ab", 0))
    assert.equal("a||  b", broken("a\n\n  b\n", 50))
    assert.equal("a|b\194\160c", broken("a b\194\160c", 20))
    assert.equal("ah|non !", broken("ah non !", 30))
  end)

  it("breaks Japanese anywhere but at its brackets, stops and small kana", function()
    assert.equal("あいう|えお", broken("あいうえお", 30))
    assert.equal("あい|う。え", broken("あいう。え", 30))
    assert.equal("あい|「う」", broken("あい「う」", 30))
    assert.equal("あい|ちょう", broken("あいちょう", 30))
    assert.equal("あい|abc", broken("あいabc", 30))
  end)

  it("keeps every letter, and every line within its width", function()
    local random, pieces = support.random(17), { "a", "bcd", " ", "-", "あ", "。", "「", "ょ", "\n", "!" }
    for _ = 1, 200 do
      local source, wrap = "", random(10, 80)
      for _ = 1, random.int(1, 30) do
        source = source .. pieces[random.int(1, #pieces)]
      end
      source = source:gsub("^ +", ""):gsub("\n +", "\n")
      local text = lay_out(source, { wrap = wrap })
      assert.equal(source:gsub("[ \n]", ""), (table.concat(text:lines()):gsub(" ", "")))
      assert.is_true(text:size() <= wrap + 1e-6, source)
    end
  end)

  it("gives each letter's place, whole with its accents", function()
    local text = lay_out("ab c", { wrap = 12, align = "center" })
    assert.same({ "b", 0, 0 }, { text:letter(2) })
    assert.same({ "c", -2.5, 10 }, { text:letter(4) })
    assert.equal(4, lay_out("e\204\129👩‍👩‍👧🇵🇱🇯🇵"):count())
  end)

  it("follows an actor's fields, and fonts in its stage's folder", function()
    require("spec.support.files").in_folder(function(folder)
      require("spec.support.files").write(folder .. "/a.ttf", fonts.tiny())
      local actor = anim.stage({ folder = folder }):add({ text = "ab", font = { "a.ttf" }, size = 10 })
      actor.text = "abc"
      assert.near(15, anim.layout_text(actor):size(), 1e-9)
      assert.near(30, anim.layout_text(actor, { size = 20 }):size(), 1e-9)
    end)
  end)

  it("keeps little of long texts that nothing holds", function()
    local function megabytes_after(first, last)
      for i = first, last do
        lay_out(("word "):rep(800) .. i)
      end
      collectgarbage()
      return collectgarbage("count") / 1024
    end
    local settled = megabytes_after(1, 5)
    assert.is_true(megabytes_after(6, 15) - settled < 3)
  end)

  it("names a bad font or option", function()
    local tiny = fonts.tiny()
    for cause, bytes in pairs({
      ["it is empty"] = "",
      ["not a TrueType or OpenType font"] = "version https://git-lfs",
      ["WOFF"] = "wOF2....",
      ["cut short"] = tiny:sub(1, 300),
      ["table cmap is missing"] = tiny:gsub("cmap", "xxxx"),
      ["no outlines"] = tiny:gsub("glyf", "CBDT"),
    }) do
      raises(function()
        anim.parse_font(bytes)
      end, "anim.parse_font", cause)
    end
    for cause, actor in pairs({
      ["font[2]: anim.load_font: gone.ttf: cannot read it"] = { font = { MONO, "gone.ttf" } },
      ["font: anim.load_font: README.md: it is not a TrueType"] = { font = "README.md" },
      ["font: expected a file's name"] = { font = 3 },
      ["font: expected a list of 1 to 32"] = { font = {} },
      ["wrap: expected"] = { wrap = -1 },
      ['outline: unknown key "colour"'] = { outline = { colour = 1 } },
      ["shadow.color: expected"] = { shadow = { color = { 1 } } },
    }) do
      actor.name, actor.text = "sign", "a"
      raises(function()
        anim.actor(actor)
      end, 'actor "sign": ' .. cause)
    end
  end)
end)
