-- anim_love.draw and its neighbours, in real LÖVE.
local anim = require "anim"
local files = require "spec.support.files"
local in_love = require "spec.support.love.in_love"
local render = require "anim.render"
local stacked_sheets = require "spec.support.stacked_sheets"
local support = require "spec.support"

local alike, shot = in_love.alike, in_love.shot

local function pixel(image, x, y, expected)
  support.near(expected, { support.unpack({ image:get(x, y) }, 1, 3) }, 0.02, ("pixel %d, %d"):format(x, y))
end

-- A red card that a green one cuts through, a translucent line, and a fading pair of discs.
local function crossing(options)
  local function card(z0, z1, color)
    local positions = { -1, -1, z0, 1, -1, z1, 1, 1, z1, -1, 1, z0 }
    return { geometry = { positions = positions, indices = { 1, 2, 3, 1, 3, 4 } }, color = color, lit = false }
  end
  options = options or {}
  options.size, options.background, options.camera = { 64, 48 }, { 0, 0, 1 }, { position = { 0, 0, 4 } }
  options.actors = {
    card(0.5, -0.5, { 1, 0, 0 }),
    card(-0.5, 0.5, { 0, 1, 0 }),
    { line = { 2, 44, 30, 40, 4, 40 }, width = 4, alpha = 0.5, fixed = true },
    { figure = { height = 20 }, x = 56, y = 46, alpha = 0.5, fixed = true },
    { text = "a", fixed = true, color = { 1, 1, 0 } },
    { circle = 1.5, x = 32, y = 4, fixed = true },
  }
  return anim.stage(options)
end

-- One 4 x 2 picture in a box of 10 x 8: frame 1 untrimmed, 2 trimmed, and 3 trimmed and rotated.
local function sheet_and_image()
  local image = anim.image(20, 8)
  for i = 0, 7 do
    local x, y = i % 4, math.floor(i / 4)
    for _, place in ipairs({ { 1 + x, 5 + y }, { 11 + x, y }, { 18 - y, x } }) do
      image:set(place[1], place[2], x / 3, y, 1 - i / 7)
    end
  end
  local frame = '{"frame":{"x":%d,"y":0,"w":%d,"h":%d},"rotated":%s,"trimmed":true,"duration":100,'
    .. '"spriteSourceSize":{"x":%d,"y":%d,"w":%d,"h":%d},"sourceSize":{"w":10,"h":8}}'
  local frames = {
    frame:format(0, 10, 8, "false", 0, 0, 10, 8),
    frame:format(11, 4, 2, "false", 1, 5, 4, 2),
    frame:format(17, 4, 2, "true", 1, 5, 4, 2),
  }
  return anim.parse_sheet('{"frames":[' .. table.concat(frames, ",") .. '],"meta":{}}'), image
end

-- A textured tetrahedron as a model.
local function model()
  local gltf = require "spec.support.bodies.gltf"
  local file = gltf.new({ { mesh = 0 } })
  local positions = { 0, 1, 0, -1, 0, 1, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 0, -1, 0, 1, 0, 0, 0, -1, -1, 0, 1 }
  file:mesh({ attributes = { POSITION = file:accessor("VEC3", positions) } })
  return file:parse()
end

local function state_of(graphics)
  local state = { { graphics.transformPoint(3, 7) }, graphics.getStackDepth() }
  -- stylua: ignore
  for _, name in ipairs({
    "BlendMode", "Canvas", "Color", "ColorMask", "DepthMode", "Font", "FrontFaceWinding", "LineWidth", "MeshCullMode",
    "Scissor", "Shader", "StencilTest",
  }) do
    state[name] = { graphics["get" .. name]() }
  end
  return state
end

in_love.describe(describe, it, "anim_love", { in_love.PLAIN, in_love.GAMMA, in_love.ES }, function(case)
  local assert = require "luassert"

  -- stylua: ignore
  for _, name in ipairs({
    "character", "climbs", "cutscene", "demo", "easings", "languages", "lit", "routines", "sprite", "svg_path",
  }) do
    case(("draws examples/%s.lua as the headless canvas does"):format(name), function(anim_love)
      local scene = anim.load_scene("examples/" .. name .. ".lua")
      local width, height = scene.size[1], scene.size[2]
      local reference = render.frame(scene, math.floor(scene.frames * 0.55))
      local function at(x)
        return shot(width, height, function()
          anim_love.draw(scene, x)
        end)
      end
      local most_wrong = width * height / 5000
      alike(reference, at(0), most_wrong, 1.2)
      assert.is_true(in_love.difference(reference, at(2)) > most_wrong, "the bound misses a shift of 2 pixels")
      scene:close()
    end)
  end

  case("has depth on the screen, whatever the window", function(anim_love, love)
    local stage = crossing()
    anim_love.draw(stage, 10, 10)
    local seen
    love.graphics.captureScreenshot(function(data)
      seen = anim.image(data:getWidth(), data:getHeight(), data:getString())
    end)
    local depth = love.graphics.getStackDepth()
    love.graphics.present()
    assert.equal(depth, love.graphics.getStackDepth())
    pixel(seen, 36, 34, { 1, 0, 0 })
    pixel(seen, 48, 34, { 0, 1, 0 })
    pixel(seen, 12, 34, { 0, 0, 1 })
    pixel(seen, 8, 34, { 0, 0, 0 })
  end)

  case("applies a stage's glare, and scales it with the picture", function(anim_love)
    local stage = crossing({ glare = { radius = 8, strength = 20 } })
    for scale = 1, 2 do
      local reference = render.picture(stage, anim.image(64 * scale, 48 * scale))
      local function draw()
        anim_love.draw(stage, 0, 0, 0, scale)
      end
      local with, glare = shot(64 * scale, 48 * scale, draw), stage.glare
      stage.glare = nil
      local without = shot(64 * scale, 48 * scale, draw)
      stage.glare = glare
      assert.is_true(select(2, in_love.difference(reference, with)) < select(2, in_love.difference(reference, without)))
      assert.is_true(with:get(35 * scale, 7 * scale) > without:get(35 * scale, 7 * scale) + 0.1)
    end
  end)

  case("goes by the game's transform, scissor, stencil and colour, and by its own arguments", function(anim_love)
    local stage = crossing()
    local picture = shot(128, 128, function(graphics)
      graphics.stencil(function()
        graphics.rectangle("fill", 0, 60, 128, 4)
      end)
      graphics.setStencilTest("equal", 0)
      graphics.translate(64, 0)
      graphics.scale(2)
      graphics.setScissor(0, 0, 128, 110)
      graphics.setColor(1, 1, 0.5)
      anim_love.draw(stage, 0, 32, math.pi / 2, -1, 1, 32, 24) -- so its left goes down
    end)
    pixel(picture, 64, 76, { 1, 0, 0 })
    pixel(picture, 64, 52, { 0, 1, 0 })
    pixel(picture, 64, 105, { 0, 0, 0.5 })
    pixel(picture, 64, 115, { 0, 0, 0 })
    pixel(picture, 64, 62, { 0, 0, 0 })
    pixel(picture, 14, 20, { 0, 0, 0 })
  end)

  case("draws at the full resolution of a dense canvas, and inside a glare", function(anim_love, love)
    local stage, dense = crossing(), love.graphics.newCanvas(64, 48, { dpiscale = 2 })
    dense:renderTo(function()
      anim_love.glare({ strength = 0 })(anim_love.draw, stage)
    end)
    local picture = anim.image(128, 96, dense:newImageData():getString())
    alike(render.picture(stage, anim.image(128, 96)), picture, 8, 1)
  end)

  case("cuts a stage to its size, and lets one with none go on past the screen's", function(anim_love)
    for size, expected in pairs({ [{ 32, 32 }] = { 0, 0, 0 }, [false] = { 1, 1, 1 } }) do
      local stage = anim.stage({ size = size or nil, actors = { { circle = 40, x = 30, y = 16 } } })
      local picture = shot(32, 32, function(graphics)
        graphics.translate(-24, 0)
        anim_love.draw(stage)
      end)
      pixel(picture, 4, 16, { 1, 1, 1 })
      pixel(picture, 20, 16, expected)
    end
  end)

  case("leaves the graphics state as it was, also after an error", function(anim_love)
    local stage, hero = crossing({ glare = true }), anim.character(anim.humanoid())
    local failing = stage:add({
      fixed = true,
      visible = false,
      draw = function(canvas)
        canvas:push():push_group():circle(0, 0, "big")
      end,
    })
    shot(64, 48, function(graphics)
      graphics.translate(1, 2)
      graphics.setColor(0.5, 0.25, 1, 0.5)
      graphics.setScissor(1, 2, 30, 40)
      graphics.setShader(anim_love.cutout())
      graphics.setBlendMode("add")
      graphics.setMeshCullMode("front")
      graphics.setFrontFaceWinding("cw")
      graphics.setColorMask(true, false, true, true)
      graphics.setStencilTest("less", 3)
      local before = state_of(graphics)
      for _, thing in ipairs({
        stage,
        hero,
        anim.spline({ { 0, 0 }, { 9, 9 } }),
        anim_love.canvas(4, 4):text("a", 0, 0),
      }) do
        anim_love.draw(thing, 10, 20)
        assert.same(before, state_of(graphics))
      end
      failing.visible = true
      support.raises(function()
        anim_love.draw(stage)
      end, "radius")
      assert.same(before, state_of(graphics))
    end)
    failing.visible = false
    pixel(
      shot(64, 48, function()
        anim_love.draw(stage)
      end),
      26,
      30,
      { 1, 0, 0 }
    )
  end)

  case("draws trimmed, rotated and flipped frames as their untrimmed pictures, also in a batch", function(anim_love)
    local sheet, image = sheet_and_image()
    anim_love.image(sheet, image):setFilter("nearest")
    assert.equal(3, #anim_love.quads(sheet))
    local placements = { { 2, 3 }, { 20, 4, 0, -2, 3, 1, 1 }, { 16, 16, math.pi / 2, 2, -1, 5, 4 } }
    for _, place in ipairs(placements) do
      local sprite = sheet:sprite()
      local reference = shot(32, 32, function(graphics)
        graphics.draw(anim_love.image(sheet), graphics.newQuad(0, 0, 10, 8, 20, 8), support.unpack(place))
      end)
      assert.is_truthy(reference:bytes():find("\255\255", 1, true))
      for frame = 1, 3 do
        assert.equal(frame, sprite:frame())
        alike(
          reference,
          shot(32, 32, function()
            anim_love.draw(sprite, support.unpack(place))
          end),
          0,
          0
        )
        alike(
          reference,
          shot(32, 32, function(graphics)
            local batch = graphics.newSpriteBatch(anim_love.image(sprite))
            batch:add(anim_love.quad(sprite, support.unpack(place)))
            graphics.draw(batch)
          end),
          0,
          0
        )
        sprite:update(0.1)
      end
    end
  end)

  case("draws every layer of a frame, and each frame from its own page", function(anim_love)
    files.in_folder(function(folder)
      for name, sheet in pairs(stacked_sheets.write(folder)) do
        local sprite = sheet:sprite("run")
        local stage = anim.stage({ actors = { { sheet = sheet, tag = "run", origin = { 0, 0 }, y = 1 } } })
        for _, colors in ipairs(stacked_sheets.COLORS) do
          local picture = shot(2, 2, function()
            anim_love.draw(stage)
            anim_love.draw(sprite)
          end)
          for i = 0, 3 do
            pixel(picture, i % 2, math.floor(i / 2), colors[i % 2 + 1])
          end
          sprite:update(0.1)
          stage:update(0.1)
        end
        support.raises(function()
          anim_love.quad(sprite)
        end, name, "draw it with anim_love.draw")
      end
    end)
  end)

  case("takes a LÖVE Image or ImageData for a grid and for an actor", function(anim_love, love)
    local data = love.image.newImageData(2, 1, "rgba8", "\255\128\0\255\0\64\255\255")
    for _, image in ipairs({ data, love.graphics.newImage(data) }) do
      local grid = anim.grid({ width = 2, height = 1, columns = 2, image = image })
      local stage =
        anim.stage({ actors = { { image = image, origin = { 0, 0 } }, { sheet = grid, origin = { 0, 0 }, x = 2 } } })
      local picture = shot(4, 1, function()
        anim_love.draw(stage)
        anim_love.draw(grid:sprite(), 3, 0)
      end)
      for x, expected in ipairs({ { 1, 0.5, 0 }, { 0, 0.25, 1 }, { 1, 0.5, 0 }, { 1, 0.5, 0 } }) do
        pixel(picture, x - 1, 0, expected)
      end
    end
  end)

  case("copies a LÖVE Image whatever the game's state is, and leaves that as it was", function(_, love)
    local bytes = "\255\128\0\255\0\64\255\255"
    local image, stage = love.graphics.newImage(love.image.newImageData(2, 1, "rgba8", bytes)), nil
    shot(8, 8, function(graphics, canvas)
      graphics.translate(5, 5)
      graphics.setScissor(4, 4, 2, 2)
      graphics.setColorMask(false, true, true, true)
      graphics.setStencilTest("equal", 1)
      stage = anim.stage({ size = { 2, 1 }, actors = { { image = image, origin = { 0, 0 } } } })
      support.near({ 5, 5 }, { graphics.transformPoint(0, 0) }, 0)
      support.near({ 4, 4, 2, 2 }, { graphics.getScissor() }, 0)
      assert(graphics.getCanvas() == canvas and not graphics.getShader() and not graphics.getColorMask())
      assert(graphics.getStencilTest() == "equal" and graphics.getBlendMode() == "alpha")
    end)
    assert(render.picture(stage):bytes() == bytes)
  end)

  case("draws the sprites of one texture in one call", function(anim_love, love)
    local function calls(draw)
      local before = love.graphics.getStats().drawcalls
      draw()
      return love.graphics.getStats().drawcalls - before
    end
    local sheet, stage = anim.load_sheet("examples/assets/slime.json"), anim.stage({ size = { 64, 64 } })
    local function draw_stage()
      anim_love.draw(stage)
    end
    stage:add({ sheet = sheet })
    local alone = calls(draw_stage)
    for i = 1, 200 do
      stage:add({ sheet = sheet, x = i, angle = i, alpha = i / 200 }).sprite:update(i / 10)
    end
    assert.equal(alone, calls(draw_stage))
    assert.equal(
      1,
      calls(function()
        for i = 1, 200 do
          anim_love.draw(sheet:sprite(), i, 0)
        end
      end)
    )
  end)

  case("strokes a path with the game's colour and line width", function(anim_love)
    local path = anim.path({ { { 4, 4 } }, { { 28, 4 }, { 16, 40 } } })
    local reference = render.canvas(64, 64):clear(0, 0, 0):scale(2):color(1, 0, 1):line(path:polyline(0.01), 4)
    alike(
      reference:picture(),
      shot(64, 64, function(graphics)
        graphics.setColor(1, 0, 1)
        graphics.setLineWidth(4)
        anim_love.draw(path, 0, 0, 0, 2)
      end),
      0,
      2.5
    )
  end)

  case("draws a character as a figure, standing on x, y", function(anim_love)
    local hero = anim.character(anim.humanoid()):dance(anim.routines.cheer)
    local reference = render.canvas(128, 160):clear(0, 0, 0)
    require("anim.figure").draw(reference, hero:update(1), { x = 60, y = 150, height = 120, yaw = 0.5 })
    alike(
      reference:picture(),
      shot(128, 160, function()
        anim_love.draw(anim_love.style(hero, { height = 60, yaw = 0.5 }), 60, 150, 0, 2)
      end),
      12,
      1.5
    )
  end)

  case("draws a character as its lit mesh, as a stage does, and mirrored", function(anim_love)
    local shape = model()
    local samples = os.getenv("ANIM_SAMPLES")
    for _, each in ipairs({ shape, samples and anim.load_model(samples .. "/gltf/CesiumMan.glb") }) do
      local hero = anim.character(each)
      if each ~= shape then
        hero:dance(anim.routines.groove):update(1.3)
      end
      local actor = { model = each, character = hero, x = 48, y = 70, height = 40, yaw = 0.4 }
      local stage = anim.stage({ size = { 96, 96 }, background = { 0, 0, 0 }, actors = { actor } })
      anim_love.style(hero, { height = 40, yaw = 0.4 })
      local reference = render.picture(stage)
      local mirrored = shot(96, 96, function()
        anim_love.draw(hero, 48, 70, 0, -1, 1)
      end)
      local back = render.canvas(96, 96):translate(96, 0):scale(-1, 1):image(mirrored):picture()
      assert.is_true(reference:get(48, 48) > 0.1)
      alike(reference, back, 2, 1)
    end
  end)

  case("has a cut-out shader that follows anim.fade.passes", function(anim_love)
    local image = anim.image(256, 1)
    for x = 0, 255 do
      image:set(x, 0, 1, 1, 1, x / 255)
    end
    local sprite = anim.grid({ width = 256, height = 1 }):sprite()
    anim_love.image(sprite, image):setFilter("nearest")
    for _, trial in ipairs({ { 1 }, { 240 / 255 }, { 0.8 }, { 0.8, 0.45 } }) do
      local picture = shot(256, 1, function(graphics)
        graphics.setShader(anim_love.cutout(trial[2]))
        graphics.setColor(1, 1, 1, trial[1])
        anim_love.draw(sprite)
      end)
      for x = 0, 255 do
        assert.equal(anim.fade.passes(x / 255, trial[1], trial[2]) and 1 or 0, (picture:get(x, 0)), x)
      end
    end
  end)

  case("frees a stage's and a scene's memory on the GPU when they close", function(anim_love, love)
    for _, make in ipairs({
      function()
        local stage = crossing({ glare = true })
        stage:add({ image = anim.image(64, 64), fixed = true })
        return stage
      end,
      function()
        return anim.load_scene("examples/sprite.lua")
      end,
    }) do
      local function cycle()
        local thing = make()
        anim_love.draw(thing)
        local open = love.graphics.getStats().texturememory
        thing:close()
        return love.graphics.getStats().texturememory, open
      end
      collectgarbage()
      collectgarbage("stop")
      local first = cycle() -- Fonts stay.
      local second, open = cycle()
      collectgarbage("restart")
      assert.equal(first, second)
      assert.is_true(open > second)
    end
  end)

  case("makes no garbage in a steady frame", function(anim_love)
    local sheet = anim.load_sheet("examples/assets/slime.json")
    local stage = anim.stage({
      size = { 16, 16 },
      glare = { radius = 2 },
      actors = {
        { sheet = sheet },
        { text = "Hi" },
        { circle = 3 },
        { line = { 0, 0, 5, 5 }, alpha = 0.5 },
      },
    })
    local things = {
      stage = stage,
      sprite = sheet:sprite(),
      path = anim.spline({ { 0, 0 }, { 9, 9 } }),
      figure = anim.character(anim.humanoid()),
      mesh = anim.character(model()),
    }
    shot(16, 16, function()
      for name, thing in pairs(things) do
        assert.equal(
          0,
          support.garbage(function()
            anim_love.draw(thing, 8, 8, 0, 0.1)
          end, 5),
          name
        )
      end
    end)
  end)

  case("lets the core work on ImageData and ByteData in place", function(_, love)
    local data = love.image.newImageData(9, 9)
    data:setPixel(4, 4, 1, 1, 1, 1)
    assert.equal(data, anim.glare(data, { strength = 100 }))
    assert.is_true(data:getPixel(5, 5) > 0.1)
    local out = love.data.newByteData(8)
    anim.path({ { { 0, 0 } }, { { 10, 20 } } }):sample(anim.buffer({ 0.5 }), out)
    assert.same({ 5, 10, 9 }, { love.data.unpack("ff", out) })
  end)

  case("draws nothing at NaN or infinity, as LÖVE does", function(anim_love)
    local sheet, image = sheet_and_image()
    anim_love.image(sheet, image)
    local blank = shot(32, 32, function() end):bytes()
    for _, thing in ipairs({
      sheet:sprite(),
      crossing({ glare = true }),
      anim.character(anim.humanoid()),
      anim.path({ { { 0, 0 } }, { { 10, 20 } } }),
      anim_love.canvas(8, 8):clear(1, 0, 0),
    }) do
      local function is_blank(slot, bad)
        local numbers = { 16, 16, 0, 1, 1, 0, 0, 0 } -- the last moves the game's transform
        numbers[slot] = bad
        return blank
          == shot(32, 32, function(graphics)
            graphics.translate(numbers[8], 0)
            anim_love.draw(thing, support.unpack(numbers, 1, 7))
          end):bytes()
      end
      for slot = 1, 8 do
        assert.is_true(is_blank(slot, 0 / 0) and is_blank(slot, -math.huge))
      end
      assert.is_false(is_blank(8, 0))
    end
  end)

  case("refuses bad input at the caller's line", function(anim_love)
    local function refuses(name, message, ...)
      local arguments = { ... }
      support.raises(function()
        anim_love[name](support.unpack(arguments))
      end, "anim_love." .. name, message)
    end
    local sprite, hero = anim.grid({ width = 8, height = 8 }):sprite(), anim.character(anim.humanoid())
    refuses("draw", "expected a stage", {})
    refuses("draw", "expected a stage", anim_love, sprite)
    refuses("draw", "y: expected a number", hero, 0, "1")
    refuses("draw", "names no image", sprite)
    refuses("image", "outside the sheet's image", sprite, anim.image(4, 4))
    refuses("image", "missing.png", sprite, "missing.png")
    refuses("quad", "sprite", hero)
    refuses("style", 'did you mean "height"', hero, { hieght = 1 })
    refuses("style", "lights: expected a table", hero, { lights = 3 })
    refuses("style", "light 1", hero, { lights = { { colour = 1 } } })
    refuses("style", "ambient", hero, { ambient = { 1, 0 / 0, 1 } })
    refuses("canvas", "width", 0, 1)
    refuses("samples", "1 or 4", 2)
    refuses("cutout", "from 0 to 1", 2)
    anim_love.draw(hero, 0, 0, 0, 0)
    anim_love.draw(hero, 1e300, 0, 0, 1e300)
    anim_love.draw(crossing({ glare = true }), 0, 0, 0, 1e30)
  end)
end)

if in_love.cases then
  return
end

local love = require "spec.support.love"

describe("anim.love outside LÖVE", function()
  it("says where it runs", function()
    assert.error_matches(function()
      require "anim.love"
    end, "only inside LÖVE", 1, true)
  end)
end)

love.describe(describe, "a .love file", function()
  it("gives its own sheets, images and scenes, and has no callback hooked", function()
    local main = [[
      local before = {}
      for key, value in pairs(love) do before[key] = value end
      local anim, anim_love = require "anim", require "anim.love"
      local scene = anim.load_scene("art/scene.lua")
      local sprite = anim.load_sheet("art/slime.json"):sprite()
      for _, thing in ipairs{ scene, sprite } do
        local picture = require("spec.support.love.in_love").shot(32, 32, function() anim_love.draw(thing) end)
        print(select(2, picture:get(16, 20)) > 0.5)
      end
      for key, value in pairs(love) do assert(before[key] == value, key) end
      love.event.quit()
    ]]
    local output, status = love.run(main, {
      packed = true,
      files = {
        ["art/slime.json"] = files.read("examples/assets/slime.json"),
        ["art/slime.png"] = files.read("examples/assets/slime.png"),
        ["art/scene.lua"] = 'return { size = { 32, 32 }, actors = { { sheet = "slime.json", origin = { 0, 0 } } } }',
      },
    })
    assert.same({ "true\ntrue\n", 0 }, { output, status })
  end)
end)
