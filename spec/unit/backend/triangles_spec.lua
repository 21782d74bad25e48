local anim = require "anim"
local render = require "anim.render"
local support = require "spec.support"

local raises, near = support.raises, support.near
local LEVEL = 1.01 / 255
local RED, GREEN, BLUE = { 1, 0, 0, 1 }, { 0, 1, 0, 1 }, { 0, 0, 1, 1 }
local QUAD, QUAD_UVS = { 1, 2, 3, 1, 3, 4 }, { 0, 1, 1, 1, 1, 0, 0, 0 }

-- A right angle of view down -z, from 1 to 101 away.
local PERSPECTIVE = anim.buffer { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1.02, -1, 0, 0, -2.02, 0 }

local function vertices(points)
  local buffer = anim.buffer(6 * #points)
  for i, point in ipairs(points) do
    buffer[6 * i - 5], buffer[6 * i - 4], buffer[6 * i - 3] = point[1], point[2], point[3] or 0
  end
  return buffer
end

local function draw(canvas, points, options, description)
  description = description or {}
  description.count = #points
  return canvas:triangles(canvas:mesh(description), vertices(points), options)
end

-- Anticlockwise from the bottom left, and by default over the whole canvas.
local function quad(canvas, options, z, points, uvs)
  points = points or { { -1, -1, z }, { 1, -1, z }, { 1, 1, z }, { -1, 1, z } }
  return draw(canvas, points, options, { indices = QUAD, uvs = anim.buffer(uvs or QUAD_UVS) })
end

local function pixel(canvas, x, y)
  return { canvas:picture():get(x, y) }
end

local function alphas(canvas)
  return (canvas:picture():bytes():gsub("...(.)", "%1"))
end

local function texture_of(canvas, width, colors)
  local image = anim.image(width, #colors / width)
  for i, color in ipairs(colors) do
    image:set((i - 1) % width, math.floor((i - 1) / width), support.unpack(color))
  end
  return canvas:texture(image)
end

-- Floats with any bits, NaN included, in an object that acts as a LÖVE Data.
local function data_of(bytes)
  local image = anim.image(#bytes / 4, 1, bytes)
  return {
    getPointer = function()
      return image:pointer()
    end,
    getSize = function()
      return #bytes
    end,
  }
end

describe("canvas:triangles", function()
  local canvas
  before_each(function()
    canvas = render.canvas(16, 16)
  end)

  local function on_canvas(x, y)
    return { x / 8 - 1, 1 - y / 8 }
  end

  it("gives a centre on an edge to the triangle right of it or below", function()
    canvas = render.canvas(16, 16, { samples = 1 })
    draw(canvas, { on_canvas(0.5, 0.5), on_canvas(5.5, 0.5), on_canvas(5.5, 5.5) })
    local picture = canvas:picture()
    for y = 0, 15 do
      for x = 0, 15 do
        assert.equal((x >= y and x < 5) and 1 or 0, select(4, picture:get(x, y)))
      end
    end
  end)

  it("covers the standard four samples that lie inside", function()
    local random = support.random(3)
    for _ = 1, 20 do
      local p, expected = {}, {}
      for i = 1, 3 do -- whole subpixels, which snapping leaves alone
        p[i] = { random.int(-4, 20) + i / 256, random.int(-4, 20) + i * i / 256 }
      end
      local function side(a, b, x, y)
        return (b[1] - a[1]) * (y - a[2]) > (b[2] - a[2]) * (x - a[1])
      end
      for i = 0, 255 do
        local count = 0
        for _, s in ipairs { { 0.375, 0.125 }, { 0.875, 0.375 }, { 0.125, 0.625 }, { 0.625, 0.875 } } do
          local x, y = i % 16 + s[1], math.floor(i / 16) + s[2]
          local first = side(p[1], p[2], x, y)
          count = count + ((first == side(p[2], p[3], x, y) and first == side(p[3], p[1], x, y)) and 1 or 0)
        end
        expected[i + 1] = string.char(math.floor(255 * count / 4 + 0.5))
      end
      for i = 1, 3 do
        p[i] = on_canvas(p[i][1], p[i][2])
      end
      assert.equal(table.concat(expected), alphas(draw(canvas:clear(), p)))
    end
  end)

  it("leaves no gap and blends nothing twice along shared edges, clipped or not", function()
    local random = support.random(1)
    for round = 1, 60 do
      canvas = render.canvas(16, 16, { samples = round % 2 == 0 and 1 or 4 })
      local hub = { random.int(-63, 63) / 64, random.int(-63, 63) / 64 }
      local points, indices = { hub }, {}
      for i = 1, 12 do
        local angle, reach = (i + random.int(0, 1) / 2) * math.pi / 6, 3.5 * 10 ^ random.int(0, 3)
        points[i + 1] = { hub[1] + reach * math.cos(angle), hub[2] + reach * math.sin(angle) }
        indices[3 * i - 2], indices[3 * i - 1], indices[3 * i] = 1, i + 1, i % 12 + 2
      end
      draw(canvas, points, { color = { 1, 1, 1, 0.4 } }, { indices = indices })
      assert.equal(("\102"):rep(256), alphas(canvas))
    end
  end)

  it("multiplies texel, vertex colour, light and colour, and clamps the product", function()
    local colors, light = anim.buffer(12), anim.buffer { 2, 1, 9, 2, 1, 9, 2, 1, 9 }
    for i = 1, 12 do
      colors[i] = i % 4 == 0 and 1 or 0.5
    end
    local options = { texture = texture_of(canvas, 1, { { 0.8, 0.4, 1, 1 } }), light = light, color = { 0.5, 2, 1 } }
    canvas:color(1, 0, 0):translate(99, 99)
    draw(canvas, { { -3, -1 }, { 3, -1 }, { 0, 3 } }, options, { colors = colors })
    near({ 0.4, 0.4, 1, 1 }, pixel(canvas, 8, 8), LEVEL)
    options.color[4] = 0.5
    draw(canvas:clear(0, 0, 0), { { -3, -1 }, { 3, -1 }, { 0, 3 } }, options, { colors = colors })
    near({ 0.2, 0.2, 0.5, 1 }, pixel(canvas, 8, 8), LEVEL)
  end)

  it("keeps perspective, and clips a floor at the near and far planes", function()
    canvas = render.canvas(8, 256, { samples = 1 })
    -- Red is a 200th of the distance, and the floor runs from behind the eye to past the far plane.
    local floor = { { -900, -0.8, 100 }, { 900, -0.8, 100 }, { 900, -0.8, -200 }, { -900, -0.8, -200 } }
    local colors = anim.buffer { -0.5, 0, 0, 1, -0.5, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1 }
    draw(canvas, floor, { matrix = PERSPECTIVE, color = { 2, 1, 1 } }, { indices = QUAD, colors = colors })
    local picture = canvas:picture()
    for y = 0, 255 do
      local distance = 0.8 / ((y + 0.5) / 128 - 1)
      local shown = distance >= 1 and distance <= 101
      near(shown and { distance / 100, 0, 0, 1 } or { 0, 0, 0, 0 }, { picture:get(3, y) }, LEVEL, "row " .. y)
    end
  end)

  it("finds texels in perspective", function()
    canvas = render.canvas(64, 4)
    local ramp = {}
    for i = 1, 256 do
      ramp[i] = { (i - 1) / 255, 0, 0, 1 }
    end
    -- x = -2 + 8u and z = -2 - 4u, so the picture's x is (8u - 2) / (2 + 4u).
    local wall = { { -2, -9, -2 }, { 6, -9, -6 }, { 6, 9, -6 }, { -2, 9, -2 } }
    quad(canvas, { matrix = PERSPECTIVE, texture = texture_of(canvas, 256, ramp) }, nil, wall)
    for x = 1, 62 do
      local across = (x + 0.5) / 32 - 1
      assert.near(((2 + 2 * across) / (8 - 4 * across) * 256 - 0.5) / 255, pixel(canvas, x, 2)[1], LEVEL)
    end
  end)

  it("shows the nearest, in either order, and smooths where two cross", function()
    local leaning = { { -1, -1, -0.5 }, { 1, -1, 0.5 }, { 1, 1, 0.5 }, { -1, 1, -0.5 } }
    local first = quad(quad(canvas, { color = RED }, 1 / 32), { color = BLUE }, nil, leaning):picture():bytes()
    quad(quad(canvas:clear(), { color = BLUE }, nil, leaning), { color = RED }, 1 / 32)
    assert.equal(first, canvas:picture():bytes())
    assert.same({ BLUE, RED }, { pixel(canvas, 7, 3), pixel(canvas, 9, 3) })
    near({ 0.5, 0, 0.5, 1 }, pixel(canvas, 8, 3), LEVEL)
  end)

  it("lets the later win a tie, and leaves or clears the depth when asked", function()
    assert.same(BLUE, pixel(quad(quad(canvas, { color = RED }, 0.3), { color = BLUE }, 0.3), 5, 5))
    assert.same(GREEN, pixel(quad(canvas:clear_depth(), { color = GREEN }, 1), 5, 5))
    quad(canvas, { color = RED, write_depth = false }, -1)
    assert.same(RED, pixel(canvas, 5, 5))
    assert.same(BLUE, pixel(quad(canvas, { color = BLUE }, 0.5), 5, 5))
    assert.same(RED, pixel(quad(canvas:clear(), { color = RED }, 0.9), 5, 5))
  end)

  it("leaves no fringe of the background where a farther triangle is drawn later", function()
    draw(canvas:clear(GREEN), { { -0.9, -0.7 }, { 0.8, -0.3 }, { 0.1, 0.9 } }, { color = RED })
    local greens = quad(canvas, { color = BLUE }, 0.5):picture():bytes():gsub(".(.)..", "%1")
    assert.equal(("\0"):rep(256), greens)
  end)

  it("keeps flat drawing that came between two triangles", function()
    draw(canvas, { on_canvas(0, 0), on_canvas(4.5, 0), on_canvas(4.5, 64) }, { color = RED })
    canvas:color(GREEN):circle(8, 8, 99)
    draw(canvas, { on_canvas(4.5, 0), on_canvas(16, 0), on_canvas(4.5, 64) }, { color = BLUE })
    near({ 0, 0.5, 0.5, 1 }, pixel(canvas, 4, 8), LEVEL)
  end)

  it("culls clockwise faces", function()
    local a, b, c = { -9, -1 }, { 9, -1 }, { 0, 9 }
    assert.equal(0, pixel(draw(canvas, { a, c, b }, { cull = true }), 8, 8)[4])
    assert.equal(1, pixel(draw(canvas, { a, b, c }, { cull = true }), 8, 8)[4])
    assert.equal(1, pixel(draw(canvas:clear(), { a, c, b }), 8, 8)[4])
  end)

  it("copies a texture texel for pixel, with v running down", function()
    local random, image = support.random(2), anim.image(16, 16)
    for i = 0, 255 do
      image:set(i % 16, math.floor(i / 16), random(), random(), random(), 1)
    end
    for _, filter in ipairs { "linear", "nearest" } do
      quad(canvas:clear(), { texture = canvas:texture(image), filter = filter })
      assert.equal(image:bytes(), canvas:picture():bytes())
    end
  end)

  it("repeats a texture, and blends across its ends", function()
    local texture = texture_of(canvas, 2, { RED, BLUE })
    local uvs = { -1, 0, 1, 0, 1, 0, -1, 0 }
    for x, share in ipairs { 3, 1, 1, 3, 5, 7, 7, 5, 3, 1 } do
      local linear = pixel(quad(canvas, { texture = texture }, 0, nil, uvs), x - 1, 3)
      near({ 1 - share / 8, 0, share / 8, 1 }, linear, LEVEL)
      local nearest = pixel(quad(canvas, { texture = texture, filter = "nearest" }, 0, nil, uvs), x - 1, 3)
      assert.same(share < 4 and RED or BLUE, nearest)
    end
  end)

  it("stays inside a source, which may be flipped", function()
    local texture = texture_of(canvas, 4, { GREEN, RED, BLUE, GREEN })
    quad(canvas, { texture = texture, source = { 0.25, 0, 0.75, 1 } })
    assert.same({ RED, BLUE }, { pixel(canvas, 0, 0), pixel(canvas, 15, 15) })
    near({ 9 / 16, 0, 7 / 16, 1 }, pixel(canvas, 7, 7), LEVEL)
    quad(canvas, { texture = texture, source = { 0.75, 0, 0.25, 1 } })
    assert.same({ BLUE, RED }, { pixel(canvas, 0, 0), pixel(canvas, 15, 15) })
  end)

  it("takes no colour from the far side of a texture at a split pixel", function()
    local points = { on_canvas(2.7, 16), on_canvas(12.3, 16), on_canvas(12.3, 0), on_canvas(2.7, 0) }
    quad(canvas, { texture = texture_of(canvas, 2, { RED, BLUE }), filter = "nearest" }, nil, points)
    near({ 1, 0, 0, 0.25 }, pixel(canvas, 2, 8), LEVEL)
    near({ 0, 0, 1, 0.25 }, pixel(canvas, 12, 8), LEVEL)
  end)

  it("cuts out by alpha, leaving holes in the depth too", function()
    local texture = texture_of(canvas, 2, { { 1, 0, 0, 0.4 }, { 1, 0.5, 0, 0.8 } })
    local options = { texture = texture, filter = "nearest", color = { 1, 1, 1, 0.5 }, cutoff = 0.4 }
    quad(quad(canvas, options), { color = BLUE }, 0.5)
    assert.same(BLUE, pixel(canvas, 2, 2))
    near({ 1, 0.5, 0, 1 }, pixel(canvas, 12, 2), LEVEL)
  end)

  it("takes neither colour nor depth from transparent texels", function()
    local texture = texture_of(canvas, 2, { { 0, 1, 0, 0 }, RED })
    quad(canvas, { texture = texture, source = { 0, 0, 1, 1 } })
    near({ 1, 0, 0, 7 / 16 }, pixel(canvas, 7, 7), LEVEL)
    assert.same(BLUE, pixel(quad(canvas, { color = BLUE }, 0.5), 1, 7))
  end)

  it("skips triangles with no area or no finite place, and clips huge ones", function()
    for _, odd in ipairs { { 0, 0 }, { 1, 1 }, { 0.5, 0.5 } } do
      draw(canvas, { { 0, 0 }, { 1, 1 }, odd })
    end
    draw(canvas, { { 0, 0, 0 }, { 0, 0, 0 }, { 0, 0, 0 } }, { matrix = anim.buffer(16) })
    draw(canvas, {})
    assert.equal(("\0"):rep(256), alphas(canvas))
    assert.equal(("\255"):rep(256), alphas(draw(canvas, { { -3e38, -3e38 }, { 3e38, -3e38 }, { 0, 3e38 } })))
  end)

  it("survives any bits in its buffers", function()
    local random = support.random(4)
    local ODD = { "\0\0\192\127", "\0\0\128\127", "\0\0\128\255", "\1\0\0\0", "\255\255\127\127", "\0\0\0\0" }
    local function floats(count)
      local bytes = {}
      for i = 1, count do
        local value = random(-1, 1) * 10 ^ (random() < 0.1 and random(-38, 38) or 0.3)
        bytes[i] = random() < 0.03 and ODD[random.int(1, #ODD)] or anim.buffer({ value }):bytes()
      end
      return data_of(table.concat(bytes))
    end
    canvas = render.canvas(13, 7)
    local texture = texture_of(canvas, 3, { RED, GREEN, { 0, 0, 1, 0.5 } })
    for round = 1, 100 do
      canvas:clear():triangles(canvas:mesh { count = 12, uvs = floats(24), colors = floats(48) }, floats(72), {
        matrix = round % 4 > 0 and floats(16) or nil,
        light = floats(36),
        texture = texture,
        filter = random() < 0.5 and "nearest" or "linear",
        source = random() < 0.5 and { random(-1e6, 1e6), 0, random(), 0 } or nil,
        color = { 1e300, -1e300, 1, random() < 0.5 and 1e300 or 0.5 },
        cutoff = random() < 0.3 and random(-1, 2) or nil,
      })
    end
    local nan = data_of(ODD[1] .. vertices({ { 0, 0 }, { 1, 0 }, { 0, 1 } }):bytes():sub(5))
    assert.equal(("\0"):rep(91), alphas(canvas:clear():triangles(canvas:mesh { count = 3 }, nan)))
    assert.equal(("\255"):rep(91), alphas(quad(canvas)))
  end)

  it("shares its depth with a group, which hides its own far side", function()
    quad(canvas, { color = GREEN }, nil, { { -1, -1, -0.5 }, { 0, -1, -0.5 }, { 0, 1, -0.5 }, { -1, 1, -0.5 } })
    quad(quad(canvas:push_group(), { color = BLUE }, 0.5), { color = RED }):pop_group(0.4)
    assert.same(GREEN, pixel(canvas, 3, 3))
    near({ 1, 0, 0, 0.4 }, pixel(canvas, 12, 3), LEVEL)
  end)

  it("makes no garbage", function()
    local mesh, points = canvas:mesh { count = 3 }, vertices { { -9, 0, -2 }, { 1, 0, -2 }, { 0, 1, 5 } }
    local texture, tint = texture_of(canvas, 1, { RED }), { color = RED }
    local options = { matrix = PERSPECTIVE, light = anim.buffer(9), texture = texture, source = { 0, 0, 1, 1 } }
    local garbage = support.garbage(function()
      canvas:clear():push_group():triangles(mesh, points, options):image(texture, 0, 0, tint):pop_group(0.5)
    end, 20)
    assert.equal(0, garbage)
  end)

  it("names the call, the place and the cause of bad input, and still works", function()
    local mesh, points, short = canvas:mesh { count = 3 }, anim.buffer(18), anim.buffer(5)
    for _, case in ipairs {
      { "mesh", {}, "expected a table" },
      { "mesh", { {} }, "count: expected a whole number" },
      { "mesh", { { count = 1e9 } }, "10000000" },
      { "mesh", { { count = 4 } }, "multiple of 3" },
      { "mesh", { { count = 3, uv = short } }, 'did you mean "uvs"' },
      { "mesh", { { count = 3, uvs = short } }, "uvs" },
      { "mesh", { { count = 3, colors = short } }, "colors" },
      { "mesh", { { count = 3, indices = { 1, 2 } } }, "3 for each triangle, got 2" },
      { "mesh", { { count = 3, indices = { 1, 2, 4 } } }, "indices, value 3: expected a whole number from 1 to 3" },
      { "mesh", { { count = 3, indices = { 0, 1, 2 } } }, "indices, value 1" },
      { "triangles", { points }, "mesh: expected an anim.CanvasMesh" },
      { "triangles", { mesh, short }, "vertices" },
      { "triangles", { mesh, points, { matrix = short } }, "matrix" },
      { "triangles", { mesh, points, { light = short } }, "light" },
      { "triangles", { mesh, points, { texture = anim.image(1, 1) } }, "texture: expected an anim.CanvasTexture" },
      { "triangles", { mesh, points, { source = { 0, 0, 1e30, 1 } } }, "source, value 3" },
      { "triangles", { mesh, points, { color = { 1, 0 / 0, 1 } } }, "color, value 2" },
      { "triangles", { mesh, points, { cutoff = true } }, "cutoff" },
      { "triangles", { mesh, points, { cul = true } }, 'did you mean "cull"' },
    } do
      raises(function()
        canvas[case[1]](canvas, support.unpack(case[2]))
      end, "canvas:" .. case[1], case[3])
    end
    raises(function()
      render.canvas(1, 1, { samples = 2 })
    end, "render.canvas", "samples: expected 1 or 4")
    assert.same(RED, pixel(quad(canvas, { color = RED }), 0, 0))
  end)

  it("refuses a mesh or a texture after its release, even one that comes during the call", function()
    local mesh, texture, points = canvas:mesh { count = 3 }, texture_of(canvas, 1, { RED }), anim.buffer(18)
    local data = support.love_data(points)
    function data.getSize()
      texture:release()
      return 72
    end
    raises(function()
      canvas:triangles(mesh, data, { texture = texture })
    end, "canvas:triangles: texture: this anim.CanvasTexture has been released")
    mesh:release()
    mesh:release()
    raises(function()
      canvas:triangles(mesh, points)
    end, "canvas:triangles: mesh: this anim.CanvasMesh has been released")
  end)
end)
