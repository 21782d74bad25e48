-- The checks of the shader pass, which love_glare_spec.lua runs inside LÖVE. Each is a name and a function.
-- luacheck: read globals love
local anim = require "anim"
local cases = require "spec.support.pictures.glare_cases"
local support = require "spec.support"

local graphics = rawget(_G, "love") and love.graphics
local STAR = { strength = 60, radius = 12 }
local WIDTH, HEIGHT = 48, 36

local checks = {}
local function it(name, body)
  checks[#checks + 1] = { name, body }
end

local function new_glare(options)
  return require("anim.love").glare(options)
end

local function image_of(bytes, width, height, linear)
  return graphics.newImage(love.image.newImageData(width, height, "rgba8", bytes), { linear = linear })
end

local function bytes_of(canvas)
  return canvas:newImageData():getString()
end

local function painted(draw, settings)
  local canvas = graphics.newCanvas(WIDTH, HEIGHT, settings or {})
  graphics.push("all")
  graphics.setCanvas({ canvas, stencil = true })
  draw()
  graphics.pop()
  return bytes_of(canvas), canvas
end

local function spark()
  graphics.setColor(0.2, 0.3, 0.1)
  graphics.rectangle("fill", 2, 3, 20, 14)
  graphics.setColor(1, 1, 1)
  graphics.rectangle("fill", 17, 11, 2, 1)
end

-- Drawing through the pass must give what the CPU makes of the plain drawing.
local function holds(glare, draw, settings)
  local plain, canvas = painted(draw, settings)
  local width, height = canvas:getPixelDimensions()
  local lit = painted(function()
    glare(draw)
  end, settings)
  assert(lit ~= plain, "nothing shone")
  cases.within_a_level(cases.on_cpu(plain, width, height, STAR), lit)
end

local function back_end(linear)
  local glare = new_glare()
  return function(bytes, width, height, options)
    local canvas = graphics.newCanvas(width, height, { format = linear and "rgba8" or "normal" })
    glare:set({ strength = 8, radius = 32, spread = 4, threshold = 600, min_alpha = 250, falloff = 3 }):set(options)
    glare:apply(image_of(bytes, width, height, linear), canvas)
    return bytes_of(canvas)
  end
end

it("matches the vectors, with plain and with linear textures", function()
  cases.match_vectors(back_end(false))
  cases.match_vectors(back_end(true))
end)

it("matches the CPU for random options and odd sizes", function()
  cases.match_cpu(back_end(false), 30)
end)

it("matches the CPU at the limits of the options", function()
  cases.match_at_limits(back_end(false))
end)

it("tells each level from the next", function()
  local pixels, glared = {}, back_end(false)
  for level = 0, 255 do
    pixels[level + 1] = string.char(level, 0, 0, 255)
  end
  local ramp = table.concat(pixels)
  for threshold = 0, 255 do
    local options = { threshold = threshold, radius = 1, spread = 1, strength = 50 }
    cases.within_a_level(cases.on_cpu(ramp, 256, 1, options), glared(ramp, 256, 1, options), threshold)
  end
end)

it("goes round a drawing, and follows the target's size, DPI scale and MSAA", function()
  local glare = new_glare(STAR)
  for _, settings in ipairs({ {}, { dpiscale = 2 }, { dpiscale = 1.5 }, { msaa = 4 }, {} }) do
    holds(glare, function()
      spark()
      graphics.polygon("fill", 30, 20, 33, 21, 31, 24)
    end, settings)
  end
end)

it("follows the window", function()
  local glare = new_glare(STAR)
  for _, size in ipairs({ { 64, 40 }, { 91, 57 } }) do
    love.window.setMode(size[1], size[2], { vsync = 0 })
    local function shot(draw, ...)
      local bytes
      graphics.clear(0, 0, 0, 1)
      draw(...)
      graphics.captureScreenshot(function(data)
        bytes = data:getString()
      end)
      graphics.present()
      return bytes
    end
    local function corner()
      graphics.rectangle("fill", size[1] - 9, size[2] - 7, 2, 1)
    end
    cases.within_a_level(cases.on_cpu(shot(corner), size[1], size[2], STAR), shot(glare, corner))
  end
end)

it("allows stencils and depth, and clears them for each frame", function()
  local glare = new_glare(STAR)
  holds(glare, function()
    graphics.stencil(function()
      graphics.rectangle("fill", 0, 0, 18, 30)
    end)
    graphics.setStencilTest("greater", 0)
    spark()
  end)
  for _ = 1, 2 do
    local bytes = painted(function()
      glare(function()
        graphics.setDepthMode("less", true)
        graphics.clear(0, 0, 0, 0, false, false)
        for _, red in ipairs({ 1, 0 }) do
          graphics.setColor(red, 1 - red, 0)
          graphics.rectangle("fill", 0, 0, 4, 4)
        end
      end)
    end)
    assert(bytes:sub(1, 4) == "\255\0\0\255", "the second rectangle passed the depth test")
  end
end)

it("keeps the caller's transform, colour and scissor, and passes arguments on", function()
  local glare = new_glare(STAR)
  local _, canvas = painted(function()
    graphics.translate(20, 10)
    graphics.setColor(1, 1, 0.5)
    graphics.setScissor(0, 0, 24, HEIGHT)
    glare(graphics.rectangle, "fill", 1, 2, 1, 1)
  end)
  local data = canvas:newImageData()
  assert(select(3, data:getPixel(21, 12)) < 0.8 and select(4, data:getPixel(21, 12)) == 1)
  assert(data:getPixel(23, 14) > 0.1 and data:getPixel(24, 15) == 0)
end)

it("never darkens what is under it", function()
  local glare = new_glare(STAR)
  local bytes = painted(function()
    graphics.clear(1, 1, 1, 1)
    glare(graphics.rectangle, "fill", 20, 20, 2, 2)
  end)
  cases.within_a_level(("\255"):rep(#bytes), bytes)
end)

it("lights the source by a mask", function()
  local glare, random = new_glare(STAR), support.random(3)
  local source = cases.picture(WIDTH, HEIGHT, 0.1, random)
  local mask = anim.image(WIDTH, HEIGHT)
  mask:set(30, 9, 1, 1, 1)
  local light, expected = cases.on_cpu(mask:bytes(), WIDTH, HEIGHT, STAR), {}
  for i = 1, #source do
    local gain = mask:bytes():byte(i) == 255 and STAR.strength or light:byte(i)
    expected[i] = string.char(math.min(255, source:byte(i) + gain))
  end
  local canvas = graphics.newCanvas(WIDTH, HEIGHT)
  glare:apply(image_of(source, WIDTH, HEIGHT), canvas, { mask = image_of(mask:bytes(), WIDTH, HEIGHT) })
  cases.within_a_level(table.concat(expected), bytes_of(canvas))
end)

it("applies in place, to the current target, and from a float canvas", function()
  local glare = new_glare(STAR)
  local plain, canvas = painted(spark)
  local expected = cases.on_cpu(plain, WIDTH, HEIGHT, STAR)
  for _, source in ipairs({ canvas, (select(2, painted(spark, { format = "rgba16f" }))) }) do
    local bytes = painted(function()
      glare:apply(source)
    end)
    cases.within_a_level(expected, bytes)
  end
  glare:apply(canvas, canvas)
  cases.within_a_level(expected, bytes_of(canvas))
end)

local function state()
  local parts = {}
  for name in
    ("Canvas Shader Color BlendMode Scissor StencilTest DepthMode ColorMask MeshCullMode StackDepth"):gmatch("%a+")
  do
    for _, value in ipairs({ graphics["get" .. name]() }) do
      parts[#parts + 1] = tostring(value)
    end
  end
  return table.concat(parts, " ") .. tostring(graphics.isWireframe()) .. graphics.transformPoint(1, 1)
end

it("leaves the graphics state as it was, also after an error", function()
  local glare = new_glare(STAR)
  local plain, source = painted(spark)
  local destination = graphics.newCanvas(WIDTH, HEIGHT)
  painted(function()
    graphics.setShader(graphics.newShader("vec4 effect(vec4 c, Image t, vec2 u, vec2 p) { return c.bgra; }"))
    graphics.setColor(0.1, 0.2, 0.3, 0.4)
    graphics.setBlendMode("add")
    graphics.setScissor(1, 2, 3, 4)
    graphics.setStencilTest("equal", 3)
    graphics.setDepthMode("greater", false)
    graphics.setColorMask(true, false, true, false)
    graphics.setMeshCullMode("front")
    graphics.setWireframe(true)
    graphics.scale(3)
    local before, problem = state(), {}
    glare(spark)
    glare:apply(source, destination)
    glare:apply(source)
    local _, raised = pcall(glare, function()
      graphics.push("all")
      graphics.push()
      graphics.reset()
      error(problem)
    end)
    assert(raised == problem and state() == before)
  end)
  cases.within_a_level(cases.on_cpu(plain, WIDTH, HEIGHT, STAR), bytes_of(destination))
  holds(glare, spark)
end)

it("makes no garbage, shader or texture while its options change", function()
  local glare, options, masked = new_glare(), {}, { mask = graphics.newCanvas(8, 8) }
  local source, destination = graphics.newCanvas(8, 8), graphics.newCanvas(8, 8)
  local function frame(i)
    options.radius, options.spread, options.strength = i * 60, i, i * 3
    glare:set(options)(graphics.points, 1, 1)
    glare:apply(source, destination, masked)
  end
  frame(1)
  frame(2)
  local kept = { newShader = graphics.newShader, newCanvas = graphics.newCanvas, newImage = graphics.newImage }
  for name in pairs(kept) do
    graphics[name] = error
  end
  local ok, garbage = pcall(support.garbage, frame, 3)
  for name, make in pairs(kept) do
    graphics[name] = make
  end
  assert(ok and garbage == 0, tostring(garbage))
end)

it("frees the canvases of an old size, and all its textures when released", function()
  local glare = new_glare(STAR)
  glare(spark)
  glare:release()
  collectgarbage()
  collectgarbage()
  local before = graphics.getStats().texturememory
  glare = new_glare(STAR)
  glare(spark)
  local large = graphics.getStats().texturememory
  local small = graphics.newCanvas(2, 2)
  for _ = 1, 6 do
    small:renderTo(function()
      glare(spark)
    end)
  end
  small:release()
  assert(graphics.getStats().texturememory > before and graphics.getStats().texturememory < large)
  glare:release()
  glare:release()
  assert(graphics.getStats().texturememory <= before)
end)

it("refuses bad input at the caller's line, and stays as it was", function()
  local glare, canvas, gone = new_glare(STAR), graphics.newCanvas(4, 4), graphics.newCanvas(4, 4)
  local released = new_glare()
  released:release()
  gone:release()
  local function refuses(text, call, ...)
    local ok, message = pcall(function(...)
      call(...)
    end, ...)
    assert(not ok and message:find("^[^:]*glare_game%.lua:%d+: ") and message:find(text, 1, true), message or text)
  end
  refuses("anim_love.glare: radius: 257 is past the limit", new_glare, { radius = 257 })
  refuses('unknown key "into"', new_glare, { into = canvas })
  refuses("glare:set: strength: ", glare.set, glare, { radius = 3, strength = -1 })
  refuses('did you mean "spread"', glare.set, glare, { sprad = 3 })
  refuses("glare:set: self: ", glare.set, {})
  refuses("glare: draw: expected a function", glare, 3)
  refuses("already drawing", glare, function()
    glare(spark)
  end)
  refuses("still drawing", glare, function()
    glare:release()
  end)
  refuses("released", released, spark)
  refuses("source: expected a Canvas or an Image", glare.apply, glare, anim.image(4, 4), canvas)
  refuses("source: expected a Canvas or an Image", glare.apply, glare, gone, canvas)
  refuses("source: expected a 2D texture", glare.apply, glare, graphics.newCanvas(4, 4, 6, { type = "cube" }), canvas)
  refuses("destination: expected a Canvas", glare.apply, glare, canvas, image_of("abcd", 1, 1))
  refuses("the source's 4 x 4 pixels, got 4 x 5", glare.apply, glare, canvas, graphics.newCanvas(4, 5))
  refuses("mask: expected", glare.apply, glare, canvas, canvas, { mask = true })
  refuses('unknown key "musk"', glare.apply, glare, canvas, canvas, { musk = canvas })
  holds(glare, spark)
end)

return checks
