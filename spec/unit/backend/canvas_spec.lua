local anim = require "anim"
local render = require "anim.render"
local support = require "spec.support"

local raises, near = support.raises, support.near

-- The area that is covered, its middle, and its bounds.
local function ink(canvas)
  local bytes, width = canvas:picture():bytes(), canvas:size()
  local area, sum_x, sum_y, box = 0, 0, 0, { math.huge, math.huge, 0, 0 }
  for i = 0, #bytes / 4 - 1 do
    local alpha, x, y = bytes:byte(4 * i + 4) / 255, i % width, math.floor(i / width)
    if alpha > 0 then
      area, sum_x, sum_y = area + alpha, sum_x + alpha * (x + 0.5), sum_y + alpha * (y + 0.5)
      box = { math.min(box[1], x), math.min(box[2], y), math.max(box[3], x + 1), math.max(box[4], y + 1) }
    end
  end
  return area, { sum_x / area, sum_y / area }, box
end

describe("canvas", function()
  local canvas
  before_each(function()
    canvas = render.canvas(64, 48)
  end)
  local function pixel(x, y)
    return { canvas:picture():get(x, y) }
  end

  it("starts transparent, and clears to a colour with straight alpha", function()
    assert.same({ 64, 48 }, { canvas:size() })
    assert.equal(0, (ink(canvas)))
    canvas:clear(1, 0.2, 0, 0.6)
    near({ 1, 0.2, 0, 0.6 }, pixel(63, 47), 1.01 / 255)
    assert.equal(0, (ink(canvas:clear())))
    assert.equal(0, (ink(canvas:clear(1, 1, 1):clear(nil))))
  end)

  it("covers the areas that geometry gives", function()
    local area, middle = ink(canvas:circle(30, 20, 15))
    assert.near(math.pi * 225, area, 2)
    near({ 30, 20 }, middle, 0.05)
    assert.near(40 * 6 + math.pi * 9, ink(canvas:clear():line({ 10, 24, 50, 24 }, 6)), 1.5)
    assert.near(40 * 40 - 40 * 20 / 2, ink(canvas:clear():polygon { 0, 0, 40, 0, 20, 20, 40, 40, 0, 40 }), 1)
  end)

  it("takes a long list of points", function()
    local points = {}
    for i = 1, 1000 do
      points[2 * i - 1], points[2 * i] = 30 + 20 * math.cos(i * math.pi / 500), 24 + 10 * math.sin(i * math.pi / 500)
    end
    assert.near(math.pi * 200, ink(canvas:polygon(points)), 1.5)
  end)

  it("blends a colour given as numbers or as a table", function()
    canvas:clear({ 0, 0, 1 }):color({ 1, 0, 0, 0.5 }, 0.5):circle(9, 9, 5):color(0, 7, -1, 0.5):circle(30, 9, 5)
    near({ 0.25, 0, 0.75, 1 }, pixel(9, 9), 1.01 / 255)
    near({ 0, 0.5, 0.5, 1 }, pixel(30, 9), 1.01 / 255)
  end)

  it("applies transforms in order, and pops them with the colour", function()
    canvas:push():translate(30, 10):rotate(math.pi / 2):scale(2, 3):color(1, 0, 0)
    local area, middle = ink(canvas:polygon { 0, 0, 10, 0, 10, 4, 0, 4 })
    near({ 240, 24, 20 }, { area, middle[1], middle[2] }, 0.1)
    canvas:pop():circle(5, 5, 3)
    assert.same({ 1, 1, 1, 1 }, pixel(5, 5))
  end)

  it("draws an image exactly, and a part of one with no bleeding", function()
    local sheet = anim.image(3, 1, "\255\0\0\255" .. "\0\255\0\255" .. "\0\0\255\255")
    assert.equal(sheet:bytes(), render.canvas(3, 1):image(sheet):picture():bytes())
    canvas:scale(10):image(sheet, 1, 1, { source = { 1, 0, 1, 1 }, alpha = 0.4 })
    assert.same({ 10, 10, 20, 20 }, select(3, ink(canvas)))
    near({ 0, 1, 0, 0.4 }, pixel(10, 10), 1.01 / 255)
    canvas:image(sheet, 0, 0, { filter = "nearest" }):image(sheet, 0, 3)
    assert.same({ 1, 0, 0, 1 }, pixel(9, 5))
    near({ 0.55, 0.45, 0, 1 }, pixel(9, 35), 0.015)
  end)

  it("writes text from its top, aligned, in lines, and to scale", function()
    local area, _, left = ink(canvas:text("Hé", 4, 2, { size = 16 }))
    near({ 5, 4, 25, 17 }, left, 2)
    near({ 39, 4, 60, 17 }, select(3, ink(canvas:clear():text("Hé", 60, 2, { size = 16, align = "right" }))), 2)
    assert.near(4 * area, ink(canvas:clear():text("Hé", 4, 2, { size = 32 })), area * 0.1)
    local both, _, box = ink(canvas:clear():text("Hé\r\nHé", 4, 2, { size = 16 }))
    assert.near(2 * area, both, area * 0.1)
    assert.near(left[4] + 16 * 1.164, box[4], 1)
  end)

  it("draws a texture as it does its image, until it is released", function()
    local random, image = support.random(8), anim.image(5, 4)
    for i = 0, 19 do
      image:set(i % 5, math.floor(i / 5), random(), random(), random(), random())
    end
    local texture = canvas:texture(image)
    assert.same({ 5, 4 }, { texture:size() })
    canvas:rotate(0.2):scale(7)
    for _, options in ipairs { {}, { source = { 1, 1, 3, 2 } }, { source = { 2, 0, 3, 4 }, color = { 1, 0.5, 0 } } } do
      local expected = canvas:clear():image(image, 2, 0, options):picture():bytes()
      assert.equal(expected, canvas:clear():image(texture, 2, 0, options):picture():bytes())
    end
    texture:release()
    texture:release()
    raises(function()
      canvas:image(texture)
    end, "canvas:image", "has been released")
    raises(function()
      texture:size()
    end, "texture:size", "has been released")
  end)

  it("tints an image", function()
    local image = anim.image(1, 1)
    image:set(0, 0, 0.8, 0.4, 1, 1)
    canvas:image(image, 0, 0, { color = { 0.5, 7, 0.2 } }):image(image, 1, 0, { color = { 1, 1, 1, 0.5 }, alpha = 0.8 })
    near({ 0.4, 0.4, 0.2, 1 }, pixel(0, 0), 1.01 / 255)
    assert.near(0.4, pixel(1, 0)[4], 1.01 / 255)
  end)

  it("lays a group down as one piece, and starts the next one empty", function()
    canvas:clear(0, 0, 1):push_group():color(0, 1, 0):circle(20, 20, 9):color(1, 0, 0):circle(22, 20, 9):pop_group(0.4)
    near({ 0.4, 0, 0.6, 1 }, pixel(20, 20), 1.01 / 255)
    canvas:clear():push_group():push_group():circle(50, 30, 9):pop_group(0.5):pop_group(0.5)
    assert.near(math.pi * 81 / 4, ink(canvas), 1)
    assert.equal(0, (ink(canvas:clear():push_group():clear(1, 1, 1):pop_group(0):push_group():pop_group())))
  end)

  it("loses nothing at the rim of a group", function()
    local function shapes()
      canvas
        :push()
        :rotate(0.3)
        :line({ 20, -9, 31.3, 20.2 }, 5)
        :text("Qj", 35, 9, { size = 19 })
        :circle(70, 20, 9.6)
        :pop()
    end
    shapes()
    local expected = canvas:picture():bytes()
    canvas:clear():push_group()
    shapes()
    assert.equal(expected, canvas:pop_group():picture():bytes())
  end)

  it("refuses a picture with a group open, and groups past the limit", function()
    raises(function()
      canvas:push_group():picture()
    end, "canvas:picture", "a group is still open")
    raises(function()
      for _ = 1, 16 do
        canvas:push_group()
      end
    end, "canvas:push_group", "limit of 16")
  end)

  it("fills an image that it is given, with no garbage", function()
    local into, triangle = anim.image(64, 48), { 0, 0, 9, 0, 0, 9 }
    assert.equal(into, canvas:clear(1, 0, 0):picture(into))
    assert.same({ 1, 0, 0, 1 }, { into:get(3, 3) })
    local garbage = support.garbage(function()
      canvas:push():color(1, 1, 0):polygon(triangle):line(triangle):circle(1, 2, 3):image(into):pop():picture(into)
    end, 20)
    assert.equal(0, garbage)
  end)

  it("skips what cannot show, and refuses what reaches too far", function()
    canvas:circle(1e300, 0, 5):circle(5, 5, 0):text("", 1, 1):text("a", 1, 1, { size = 0 })
    canvas:push():scale(0):circle(5, 5, 5):text("a", 0, 0):pop()
    assert.equal(0, (ink(canvas)))
    raises(function()
      canvas:circle(0, 0, 1e300)
    end, "canvas:circle", "limit of 1000000 pixels")
    assert.near(64 * 48, ink(canvas:circle(0, 0, 9e5)), 1e-6)
  end)

  it("survives numbers of any size", function()
    local random, dot = support.random(5), anim.image(2, 2)
    local function any()
      return (random() < 0.3 and -1 or 1) * 10 ^ (random() < 0.15 and random(-300, 300) or random(-4, 5))
    end
    for _ = 1, 150 do
      local small = render.canvas(8, 8):rotate(any())
      pcall(small.scale, small, any(), any())
      for _, call in ipairs {
        { "circle", any(), any(), any() },
        { "line", { any(), any(), any(), any(), any(), any() }, any() },
        { "polygon", { any(), any(), any(), any(), any(), any() } },
        { "image", dot, any(), any() },
        { "text", "x", any(), any(), { size = any() } },
      } do
        local ok, problem = pcall(small[call[1]], small, support.unpack(call, 2))
        assert.is_truthy(ok or problem:find("canvas:" .. call[1], 1, true), problem)
      end
    end
  end)

  it("names the call, the place and the cause of bad input, and still works", function()
    local image = anim.image(2, 2)
    for _, case in ipairs {
      { "line", { { 1, 2 } }, "at least 2 points" },
      { "line", { { 1, 2, 3, 4 }, -1 }, "width" },
      { "polygon", { { 1, 2, 3, 4, 5, 6, 7 } }, "got 7 numbers" },
      { "polygon", { { 1, 2, 3, 0 / 0, 5, 6 } }, "points, value 4" },
      { "circle", { 1, "2", 3 }, "y: expected a number" },
      { "color", { { 1, 1 } }, "expected 3 numbers" },
      { "image", { {} }, "expected an image" },
      { "image", { image, 0, 0, { source = { 1, 1, 2, 1 } } }, "a part of the 2 x 2 image" },
      { "image", { image, 0, 0, { filter = "cubic" } }, '"linear" or "nearest"' },
      { "text", { "a", 0, 0, { sise = 3 } }, 'did you mean "size"' },
      { "text", { "\255", 0, 0 }, "UTF-8" },
      { "text", { ("a"):rep(4097), 0, 0 }, "limit of 4096 bytes" },
      { "scale", { 1e200 }, "too large" },
      { "pop_group", {}, "no group is open" },
      { "texture", { "a.png" }, "expected an image" },
      { "image", { image, 0, 0, { color = 1 } }, "color: expected a table" },
      { "pop", {}, "more pops than pushes" },
      { "picture", { image }, "64 x 48 pixels, got 2 x 2" },
    } do
      raises(function()
        canvas[case[1]](canvas, support.unpack(case[2]))
      end, "canvas:" .. case[1], case[3])
    end
    raises(function()
      canvas.circle(1, 2, 3)
    end, "colon")
    raises(function()
      render.canvas(16385, 1)
    end, "render.canvas", "16384")
    raises(function()
      for _ = 1, 65 do
        canvas:push()
      end
    end, "limit of 64")
    assert.is_true(ink(canvas:text("a", 5, 5)) > 0)
  end)
end)
