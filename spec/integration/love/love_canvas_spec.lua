-- The LÖVE canvas, held to the headless one.
local anim = require "anim"
local in_love = require "spec.support.love.in_love"
local render = require "anim.render"
local support = require "spec.support"

local SETUPS = { in_love.PLAIN, in_love.GAMMA, in_love.NO_FFI, in_love.ES }

local function tiles()
  local image, random = anim.image(4, 4), support.random(3)
  for i = 0, 15 do
    image:set(i % 4, math.floor(i / 4), random(), random(), random(), i % 5 == 0 and 0 or i % 3 == 0 and 0.5 or 1)
  end
  return image
end

local function quad(canvas, uvs)
  uvs = anim.buffer(uvs or { 0, 1, 1, 1, 1, 0, 0, 0 })
  return canvas:mesh({ count = 4, indices = { 1, 2, 3, 1, 3, 4 }, uvs = uvs })
end

local function corners(x0, y0, x1, y1, z0, z1)
  return anim.buffer({ x0, y0, z0, 0, 0, 1, x1, y0, z1, 0, 0, 1, x1, y1, z1, 0, 0, 1, x0, y1, z0, 0, 0, 1 })
end

in_love.describe(describe, it, "the canvas", SETUPS, function(case)
  local function agrees(title, most_mean, draw, most_wrong)
    case(title, function(anim_love)
      local ours, reference = anim_love.canvas(96, 64), render.canvas(96, 64)
      draw(ours:clear(0.1, 0.2, 0.3))
      draw(reference:clear(0.1, 0.2, 0.3))
      in_love.alike(reference:picture(), ours:picture(), most_wrong or 0, most_mean)
      assert(select(2, in_love.difference(reference:picture(), ours:clear(0.1, 0.2, 0.3):picture())) > 2 * most_mean)
    end)
  end

  agrees("blends a line once at its joins, ends and crossings", 1.5, function(canvas)
    canvas:color(1, 0.8, 0.2, 0.5):line({ 12, 12, 80, 50, 80, 12, 80, 12, 12, 50, 40, 52 }, 14)
    canvas:color(0, 1, 0):line({ 50, 8, 50, 8 }, 10):line({ 5, 60, 90, 58, 30, 60 }, 3)
  end)

  agrees("fills concave and self-crossing polygons by their winding", 1.5, function(canvas)
    canvas:color({ 1, 1, 1, 0.8 }, 0.75):polygon({ 24, 2, 40, 60, 2, 22, 46, 22, 8, 60 })
    canvas:polygon({ 50, 4, 92, 4, 92, 60, 80, 60, 80, 16, 62, 16, 62, 60, 50, 60 })
  end)

  for _, blend in ipairs({ "alpha", "add", "multiply", "screen" }) do
    agrees("flashes groups, and lays them down by " .. blend, 1, function(canvas)
      local function box(x, y, side)
        canvas:polygon({ x, y, x + side, y, x + side, y + side, x, y + side })
      end
      local options = { blend = blend, flash = { 1, 0.2, 0.1, 0.5 } }
      canvas:clear():color(0.5, 0.7, 0.4):polygon({ 0, 0, 96, 0, 96, 32, 0, 32 })
      canvas:push_group():color(0.9, 0.5, 0.2, 0.8)
      box(2, 14, 30)
      box(10, 18, 30)
      canvas:pop_group(0.9, options):color(0.1, 0.2, 0.3)
      for x = 50, 56, 6 do
        canvas:push_group()
        box(x - 8, 4, 18)
        canvas:pop_group(0.7, { blend = blend })
      end
      box(46, 40, 16)
      canvas:translate(68, 8):scale(6, 12):push_group():image(tiles(), 0, 0, { filter = "nearest" })
      canvas:pop_group(0.8, options)
    end)
  end

  case("draws a crowd of blended sprites in as many calls as one", function(anim_love, love)
    local function calls(count)
      local canvas = anim_love.canvas(32, 32)
      local texture, before = canvas:texture(tiles()), love.graphics.getStats().drawcalls
      for i = 1, count do
        canvas:push_group():image(texture, i, i):pop_group(1 / i, { blend = "add" })
      end
      canvas:picture()
      return love.graphics.getStats().drawcalls - before
    end
    assert(calls(20) == calls(1))
  end)

  local random = support.random(11)
  for number = 1, 6 do
    local points = {}
    for i = 1, 2 * (number + 3) do
      points[i] = random(0, i % 2 == 1 and 96 or 64)
    end
    agrees("fills and strokes random shape " .. number, 1.5, function(canvas)
      canvas:color(1, 0.5, 0, 0.6):polygon(points):color(0.5, 1, 1, 0.5):line(points, 7)
    end, 20) -- in slivers too thin to count as edges
  end

  agrees("transforms shapes and line widths, and pops", 1, function(canvas)
    canvas:push():translate(30, 30):rotate(0.5):scale(-3, 1.5):color(1, 0, 0):circle(0, 0, 8)
    canvas:color(0, 1, 0, 0.5):line({ -8, -10, 8, 10 }, 4):pop():circle(75, 40, 15)
  end)

  agrees("fades nested groups as one piece", 1.5, function(canvas)
    canvas:push_group():color(1, 0, 0):circle(30, 30, 20):color(0, 1, 0):circle(45, 30, 20)
    canvas:push_group():color(1, 1, 1):circle(70, 30, 20):circle(80, 40, 10):pop_group(0.5):pop_group(0.7)
    canvas:push_group():circle(10, 55, 8):pop_group():push_group():clear(1, 0, 1, 0.5):pop_group(0.3)
  end)

  for _, filter in ipairs({ "nearest", "linear" }) do
    agrees("turns, shears, flips and tints a stage's sprites, " .. filter, 1.5, function(canvas)
      local frame = [[{ "frames": [{ "frame": { "x": 1, "y": 0, "w": 3, "h": 2 }, "rotated": true, "trimmed": true,
        "spriteSourceSize": { "x": 2, "y": 1, "w": 3, "h": 2 }, "sourceSize": { "w": 6, "h": 4 } }] }]]
      local sheet, image = anim.parse_sheet(frame), tiles()
      local stage = anim.stage({ size = { 96, 64 }, camera = { zoom = 0.9, angle = 0.2 } })
      local parent = stage:add({ x = 70, y = 20, angle = 0.3, scale_x = 1.6 })
      for _, actor in ipairs({
        { image = image, x = 20, y = 20, scale = 6, angle = 1, color = { 2, 0.5, 1, 0.8 } },
        { sheet = sheet, image = image, x = 45, y = 45, scale = 8, scale_y = 1.3, flip_x = true, alpha = 0.7 },
        { sheet = sheet, image = image, parent = parent, scale = 6, angle = 0.8, flip_y = true },
        { image = image, x = 2, y = 40, scale = 5, origin = { 0, 0 }, fixed = true },
        { image = image, x = 75, y = 45, scale = 5, blend = "add" },
        { image = image, x = 48, y = 32, scale = 0 },
      }) do
        actor.filter = filter
        stage:add(actor)
      end
      stage:draw(canvas):close()
    end)
  end

  agrees("draws parts of images, tinted and filtered", 1.5, function(canvas)
    local texture = canvas:texture(tiles())
    canvas:scale(8):image(texture, 0, 0, { filter = "nearest" }):image(tiles(), 4, 0)
    canvas:image(texture, 8, 0, { source = { 1, 1, 2, 2 }, color = { 1, 0.5, 1 }, alpha = 0.8 })
    canvas:translate(6, 8):scale(-1):image(texture, 0, 0, { filter = "nearest" })
    texture:release()
  end)

  agrees("tests depth, also across groups, until it is cleared", 0.5, function(canvas)
    local mesh = quad(canvas)
    canvas:triangles(mesh, corners(-0.9, -0.5, 0.9, 0.5, -0.5, 0.5), { color = { 1, 0, 0 } })
    canvas:push_group():triangles(mesh, corners(-0.6, -0.9, 0.6, 0.2, 0, 0), { color = { 0, 2, 0 } }):pop_group(0.5)
    canvas:triangles(mesh, corners(-1, 0.3, 1, 0.9, -0.9, -0.9), { color = { 0, 0, 1, 0.5 }, write_depth = false })
    canvas:triangles(mesh, corners(-0.2, 0.1, 0.4, 1, -0.8, -0.8), { color = { 1, 1, 0 } })
    canvas:clear_depth():triangles(mesh, corners(-0.8, -0.2, -0.4, 0, 0.9, 1.1))
  end)

  agrees("culls, cuts out, and leaves out what is not finite", 1, function(canvas)
    local mesh, texture, broken = quad(canvas), canvas:texture(tiles()), corners(0, -1, 1, 0, 0, 0)
    require("ffi").cast("float*", broken:pointer())[6] = 0 / 0
    canvas:triangles(
      mesh,
      corners(-1, 0, 0, 1, 0, 0),
      { cull = true, texture = texture, cutoff = 0.4, filter = "nearest" }
    )
    canvas:triangles(mesh, corners(1, 0, 0, 1, 0, 0), { cull = true }):triangles(mesh, broken)
    local repeating = quad(canvas, { 0, 0, 2, 0, 2, 1, 0, 1 })
    canvas:triangles(repeating, corners(-1, -1, 0, 0, 0, 0), { texture = texture, source = { 0.25, 0.25, 0.75, 1 } })
  end)

  agrees("lights and textures a floor in perspective, through the near plane", 0.5, function(canvas)
    local floor = anim.buffer({ -3, -1, 0, 0, 1, 0, 3, -1, 0, 0, 1, 0, 3, -1, -8, 0, 1, 0, -3, -1, -8, 0, 1, 0 })
    canvas:triangles(quad(canvas, { 0, 0, 3, 0, 3, 4, 0, 4 }), floor, {
      matrix = anim.buffer({ 1, 0, 0, 0, 0, 2, 0, 0, 0, 0, -1.02, -1, 0, 0, -2.02, 0 }),
      light = anim.buffer({ 1, 0.8, 0.5, 1, 0.8, 0.5, 0.2, 0.2, 0.5, 0.2, 0.2, 0.5 }),
      texture = canvas:texture(tiles()),
    })
  end)

  case("puts text where the headless canvas does, to a pixel", function(anim_love)
    local function box(canvas, size, align)
      local picture =
        canvas:clear():text("Hinted? Über 12\r\nlines, gypsy", 200, 10.5, { size = size, align = align }):picture()
      local bytes, found = picture:bytes(), { math.huge, math.huge, 0, 0 }
      for i = 0, 400 * 80 - 1 do
        if bytes:byte(4 * i + 4) > 60 then
          local x, y = i % 400, math.floor(i / 400)
          found = { math.min(found[1], x), math.min(found[2], y), math.max(found[3], x), math.max(found[4], y) }
        end
      end
      return found
    end
    for align, size in pairs({ left = 12, center = 27, right = 17.5 }) do
      support.near(box(render.canvas(400, 80), size, align), box(anim_love.canvas(400, 80), size, align), 1, align)
    end
  end)

  case("takes LÖVE's Images, ImageData and ByteData", function(anim_love, love)
    local data = love.image.newImageData(4, 4, "rgba8", tiles():bytes())
    local function draw(canvas, image, vertices)
      canvas:clear(0, 0, 0):triangles(quad(canvas), vertices, { texture = canvas:texture(image), filter = "nearest" })
      return canvas:scale(2):image(image, 0, 0, { filter = "nearest" }):picture()
    end
    local vertices = corners(0, -1, 1, 0, 0, 0)
    for _, image in ipairs({ data, love.graphics.newImage(data) }) do
      local ours = draw(anim_love.canvas(16, 16), image, love.data.newByteData(vertices:bytes()))
      in_love.alike(draw(render.canvas(16, 16), tiles(), vertices), ours, 0, 0.5)
    end
  end)

  case("keeps its pixels until it is cleared or released", function(anim_love)
    local canvas = anim_love.canvas(8, 8, { samples = 1 }):color(1, 0, 0, 0.5):polygon({ 0, 0, 4, 0, 4, 8, 0, 8 })
    support.near({ 1, 0, 0, 0.5 }, { canvas:picture():get(1, 1) }, 0.01)
    local picture = canvas:color(0, 1, 0):circle(6, 6, 2):picture()
    support.near({ 1, 0, 0, 0.5 }, { picture:get(1, 1) }, 0.01)
    support.near({ 0, 1, 0, 1 }, { picture:get(6, 6) }, 0)
    canvas:release()
    support.near({ 0, 0, 0, 0 }, { canvas:picture():get(1, 1) }, 0)
  end)

  case("refuses bad input at the caller's line", function(anim_love)
    local canvas = anim_love.canvas(8, 8)
    local mesh, texture = quad(canvas), canvas:texture(tiles())
    local function refuses(method, message, ...)
      local arguments = { n = select("#", ...), ... }
      support.raises(function()
        canvas[method](canvas, support.unpack(arguments, 1, arguments.n))
      end, "canvas:" .. method, message)
    end
    refuses("line", "at least 2 points", { 1, 2 })
    refuses("polygon", "points, value 3", { 0, 0, 0 / 0, 1, 2, 2 })
    refuses("circle", "radius", 0, 0, -1)
    refuses("color", "g", 1)
    refuses("text", "UTF-8", "\255", 0, 0)
    refuses("text", 'did you mean "size"', "a", 0, 0, { sise = 1 })
    refuses("image", "source", texture, 0, 0, { source = { 2, 2, 4, 4 } })
    refuses("image", "image", "hero.png")
    refuses("mesh", "indices, value 3", { count = 3, indices = { 1, 2, 4 } })
    refuses("triangles", "at least 24 floats", mesh, anim.buffer(6))
    refuses("pop", "no push")
    refuses("pop_group", "no group")
    canvas:scale(1e200)
    refuses("scale", "finite", 1e200)
    canvas:circle(0, 0, 1e200):line({ -1e300, 0, 1e300, 5 }, 1e300):text("far", 1e300, 0):picture()
    texture:release()
    mesh:release()
    refuses("image", "released", texture)
    refuses("triangles", "released", mesh, anim.buffer(24))
    canvas:push_group()
    refuses("picture", "a group is open")
    support.raises(function()
      canvas.circle(1, 2, 3)
    end, "self")
  end)
end)
