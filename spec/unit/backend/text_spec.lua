local anim = require "anim"
local fonts = require "spec.support.fonts"
local render = require "anim.render"
local support = require "spec.support"

local near = support.near

-- At a size of 20 and a y of 4, an "a" is a block of 10 pixels, from y = 10.
local BLOCKS = anim.parse_font(fonts.tiny())

local function picture(text, options, alpha)
  options.size = options.size or 20
  return render.canvas(64, 32):color(1, 1, 1, alpha or 1):text(text, 10, 4, options):picture()
end

local function pixel(image, x, y)
  return { image:get(x, y) }
end

local function x_of(text, index)
  return (select(2, text:letter(index)))
end

describe("text on the headless canvas", function()
  it("draws the shadow, then the outline, then the letter", function()
    local outline, shadow = { width = 2, color = { 1, 0, 0 } }, { x = 6, y = 0, color = { 0, 0, 1, 0.4 } }
    local image = picture("a", { font = BLOCKS, outline = outline, shadow = shadow })
    local none, red, white, blue = { 0, 0, 0, 0 }, { 1, 0, 0, 1 }, { 1, 1, 1, 1 }, { 0, 0, 1, 0.4 }
    for x, color in pairs({ [7] = none, [8] = red, [10] = white, [21] = red, [24] = blue, [27] = blue, [28] = none }) do
      near(color, pixel(image, x, 15), 0.01, "x = " .. x)
    end
  end)

  it("fades as one, with no outline showing through", function()
    near({ 1, 1, 1, 0.5 }, pixel(picture("a", { font = BLOCKS, outline = 2 }, 0.5), 10, 15), 0.01)
  end)

  it("colours and reveals letters where they will stay", function()
    local image = picture("a{color=#0f0}bc", { font = BLOCKS, markup = true, reveal = 0.7 })
    near({ 0, 1, 0, 1 }, pixel(image, 25, 15), 0.01)
    near({ 0, 0, 0, 0 }, pixel(image, 35, 15), 0)
  end)

  it("has Polish letters by default, as DejaVu Sans draws them", function()
    assert.equal(picture("ź", { font = fonts.SANS }):bytes(), picture("ź", {}):bytes())
    assert.not_equal(picture("あ", {}):bytes(), picture("ź", {}):bytes())
  end)

  it("joins Arabic, as Unicode's presentation forms spell it out", function()
    assert.equal(picture("\239\186\145\239\187\180\239\186\150", {}):bytes(), picture("بيت", {}):bytes())
  end)

  it("orders mixed directions, and sets such a paragraph against its right edge", function()
    local text = anim.layout_text("אב ab גד", { wrap = 100 })
    local order = { 8, 7, 4, 5, 2, 1 }
    for i = 2, #order do
      assert.is_true(x_of(text, order[i - 1]) < x_of(text, order[i]))
    end
    assert.near(100 - text:size(), x_of(text, 8), 1e-9)
  end)

  it("breaks Arabic by the widths of its joined letters", function()
    local line = "مرحبا بكم جميعا"
    local width = anim.layout_text(line):size()
    assert.equal(1, #anim.layout_text(line, { wrap = width * 1.02 }):lines())
    assert.equal(2, #anim.layout_text(line, { wrap = width * 0.98 }):lines())
  end)

  it("kerns a line as HarfBuzz does", function()
    local line, options = "AVATAR To Wave, Yo. P.J. LT", { font = fonts.SANS, size = 2048 }
    local right_to_left_mark = "\226\128\143" -- has no width, and sends the line through HarfBuzz
    local width = anim.layout_text(line, options):size()
    assert.near(anim.layout_text(line .. right_to_left_mark .. "I", options):size() - 604, width, 1e-6)
    assert.is_true(width < anim.layout_text(line, { size = 2048 }):size() - 1000)
  end)

  it("makes no garbage in a steady frame, with waves and while it is typed", function()
    local canvas, stage = render.canvas(8, 8), anim.stage()
    local font = { fonts.SANS, fonts.JAPANESE }
    local line =
      stage:add({ text = "{wave}Łó あ بيت", font = font, markup = true, wrap = 30, outline = 1, alpha = 0.5 })
    local options = { font = font, shadow = 1 }
    stage:add({ text = 12.5 })
    stage:open(canvas)
    local function frame(i)
      line.reveal = i % 10 / 9
      stage:update(1 / 60):draw()
      canvas:text("あ", 0, 0, options)
    end
    assert.equal(0, support.garbage(frame, 20))
  end)
end)
