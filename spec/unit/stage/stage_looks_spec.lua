local anim = require "anim"
local recorder = require "spec.support.pictures.recorder"
local render = require "anim.render"
local support = require "spec.support"

local near = support.near

local function picture_of(actor, width, height)
  local canvas = render.canvas(width, height)
  anim.stage({ actors = { actor } }):draw(canvas):close()
  return canvas:picture()
end

-- A frame as its exporter means it: each pixel from the atlas, put in its untrimmed box.
local function unpacked(atlas, frame, flip_x, flip_y)
  local whole = anim.image(frame.source_w, frame.source_h)
  for v = 0, frame.h - 1 do
    for u = 0, frame.w - 1 do
      local x, y = frame.offset_x + u, frame.offset_y + v
      x, y = flip_x and frame.source_w - 1 - x or x, flip_y and frame.source_h - 1 - y or y
      whole:set(
        x,
        y,
        atlas:get(frame.x + (frame.rotated and frame.h - 1 - v or u), frame.y + (frame.rotated and u or v))
      )
    end
  end
  return render.canvas(whole:size()):image(whole):picture()
end

local function check_frame(sheet, atlas, index)
  local frame = sheet.frames[index]
  for flips = 0, 3 do
    local flip_x, flip_y = flips % 2 == 1, flips > 1
    local actor = { sheet = sheet, image = atlas, flip_x = flip_x, flip_y = flip_y, filter = "nearest" }
    actor.x, actor.y = frame.source_w / 2, frame.source_h / 2
    anim.actor(actor)
    while actor.sprite:frame() ~= index do
      actor.sprite:update(0.01)
    end
    local drawn = picture_of(actor, frame.source_w, frame.source_h)
    assert.is_true(unpacked(atlas, frame, flip_x, flip_y):bytes() == drawn:bytes(), index .. ", flips " .. flips)
  end
end

describe("looks", function()
  it("put a frame's pixels in place when it is trimmed, rotated and flipped", function()
    local atlas, random = anim.image(8, 8), support.random(1)
    for i = 0, 63 do
      atlas:set(i % 8, math.floor(i / 8), random(), random(), random(), 1)
    end
    local frame = [[{ "frame": { "x": 1, "y": 2, "w": 3, "h": 5 }, "rotated": %s, "trimmed": true,
      "spriteSourceSize": { "x": 4, "y": 1, "w": 3, "h": 5 }, "sourceSize": { "w": 9, "h": 10 } }]]
    local sheet = anim.parse_sheet(('{ "frames": [%s, %s] }'):format(frame:format("false"), frame:format("true")))
    check_frame(sheet, atlas, 1)
    check_frame(sheet, atlas, 2)
  end)

  local samples = os.getenv("ANIM_SAMPLES")
  if samples then
    it("do so for the sample sheets #once", function()
      for _, sample in ipairs(dofile(samples .. "/expected.lua").sheets) do
        local sheet = anim.load_sheet(samples .. "/" .. sample.file)
        check_frame(sheet, anim.load_image(sheet.image), 1)
        check_frame(sheet, anim.load_image(sheet.image), #sheet.frames)
        assert.equal(1, #recorder():frame(anim.stage({ folder = samples, actors = { { sheet = sample.file } } })))
      end
    end)
  else
    pending("do so for the sample sheets: need ANIM_SAMPLES")
  end

  it("hold a rectangle and an image by their origin, in their colour", function()
    local white = anim.image(4, 2, ("\255"):rep(32))
    local expected = render.canvas(8, 8):color(1, 0, 0):polygon({ 3, 4, 7, 4, 7, 6, 3, 6 }):picture():bytes()
    for _, actor in ipairs({ { rectangle = { 4, 2 } }, { image = white } }) do
      actor.x, actor.y, actor.origin, actor.color = 4, 6, { 0.25, 1 }, { 1, 0, 0 }
      assert.equal(expected, picture_of(actor, 8, 8):bytes())
    end
  end)

  it("show the flipbook's texture, or its frame of a sheet", function()
    local one, two, book = anim.image(4, 1), anim.image(4, 1), { texture = { frames = 2, fps = 1 } }
    local stage = anim.stage({
      layers = { [0] = { sort = "added" } },
      actors = {
        { name = "flame", textures = { one, two }, flipbook = book },
        { sheet = { width = 4, height = 1, columns = 4 }, image = one, flipbook = book },
      },
    })
    local drawn = recorder():frame(stage:update(1.25))
    assert.equal(two, drawn[1].image)
    assert.equal(1, drawn[2].left)
    stage:find("flame").flipbook = { texture = { frames = 3, fps = 1 } }
    support.raises(function()
      stage:update(1):draw()
    end, 'actor "flame": flipbook: it is at texture frame 3, and `textures` has 2')
  end)

  it("stroke a path, and write a number alike on every runtime", function()
    local arch = anim.path({ { { 0, 0 } }, { { 10, 0 }, { 5, 10 } } })
    local drawn = recorder():frame(anim.stage({ actors = { { line = arch, width = 2 }, { text = 6 / 2 } } }))
    for i = 1, #drawn[1][1], 2 do
      local x, y = drawn[1][1][i], drawn[1][1][i + 1]
      assert.near(x * (10 - x) / 5, y, 1e-4)
    end
    assert.same({ 2, "3" }, { drawn[1][2], drawn[2][1] })
  end)

  it("draw a figure as figure.draw does, and fade it as one piece", function()
    local actor = anim.actor({ figure = { height = 30 }, dance = "groove", x = 16, y = 36, yaw = 0.5 })
    local canvas = render.canvas(32, 40)
    require("anim.figure").draw(canvas, actor.character.pose, { x = 16, y = 36, height = 30, yaw = 0.5 })
    assert.is_true(canvas:picture():bytes() == picture_of(actor, 32, 40):bytes())
    actor.alpha = 0.5
    local faded, most = picture_of(actor, 32, 40), 0
    for i = 0, 32 * 40 - 1 do
      most = math.max(most, (select(4, faded:get(i % 32, math.floor(i / 32)))))
    end
    assert.near(0.5, most, 0.01)
  end)

  it("draw nothing of what is hidden, clear, or of no size", function()
    local actors = { { visible = false }, { alpha = -0.1 }, { scale = 0 }, { enter = 1 } }
    for _, actor in ipairs(actors) do
      actor.circle = 1
    end
    assert.same({}, recorder():frame(anim.stage({ actors = actors })))
  end)

  describe("through a camera", function()
    it("move with it in 2D, unless they are fixed", function()
      local actors = { { circle = 1, x = 15, y = 20 }, { circle = 1, x = 15, y = 20, fixed = true } }
      local drawn = recorder(100, 60):frame(anim.stage({ camera = { x = 10, y = 10, zoom = 2 }, actors = actors }))
      near(
        { 60, 50, 2, 15, 20, 1 },
        { drawn[1].x, drawn[1].y, drawn[1].scale, drawn[2].x, drawn[2].y, drawn[2].scale },
        1e-5
      )
    end)

    it("are fitted to a canvas of another size", function()
      local drawn =
        recorder(300, 100):frame(anim.stage({ size = { 100, 50 }, actors = { { circle = 1, x = 10, y = 10 } } }))
      near({ 70, 20, 2 }, { drawn[1].x, drawn[1].y, drawn[1].scale }, 1e-5)
    end)

    it("are projected in 3D, but not from behind the eye", function()
      local path = { { { 0, 0, 0 } }, { { 2, 1, 0 } } }
      local drawn = recorder():frame(anim.stage({
        camera = { position = { 0, 0, 5 }, fov = math.pi / 2 },
        actors = { { circle = 1, x = 1, y = 2 }, { circle = 1, z = 6 }, { line = path, x = 1, width = 0.5 } },
      }))
      assert.equal(2, #drawn)
      near({ 60, 30, 10 }, { drawn[1].x, drawn[1].y, drawn[1].scale }, 1e-4)
      near({ 60, 50, 80, 40 }, drawn[2][1], 1e-4)
      assert.near(5, drawn[2][2], 1e-4)
    end)

    it("fade with their distance from it", function()
      local actor = { circle = 1, radius = 0.25, scale = 2, y = 7, z = -40.5, alpha = 0.5 }
      local canvas, stage = recorder(), anim.stage({ camera = { position = { 0, 3, 5 } }, actors = { actor } })
      assert.near(0.25, canvas:frame(stage)[1].alpha, 1e-6)
      stage.camera.position[3] = 10
      assert.same({}, canvas:frame(stage))
      local flat = anim.stage({
        camera = { x = 0, y = 0 },
        bands = { { radius = 10, start = 30, range = 40 } },
        actors = { { circle = 1, radius = 10, x = 30, y = 40 } },
      })
      assert.near(0.75, canvas:frame(flat)[1].alpha, 1e-6)
    end)
  end)
end)
