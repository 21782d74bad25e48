local anim = require "anim"
local raises = require("spec.support").raises
local render = require "anim.render"

local RED, BLUE = { 1, 0, 0 }, { 0, 0, 1 }

---A transition from red to blue, after so many of its seconds.
local function at(seconds, kind, options)
  local stage = anim.stage({ size = { 41, 20 }, background = RED })
  stage:transition(kind, 1, function()
    stage.background = BLUE
  end, options)
  return stage:update(seconds)
end

local function blue(stage, x, y)
  return (select(3, render.picture(stage):get(x, y)))
end

describe("stage:transition", function()
  local ramp = anim.image(2, 1, "\255\255\255\255\0\0\0\255")

  for _, kind in ipairs({ "fade", "dissolve", "wipe", "iris", "push", "mask" }) do
    it(kind .. " goes from all of one picture to all of the other", function()
      local options = { mask = kind == "mask" and ramp or nil }
      assert.equal(("\255\0\0\255"):rep(820), render.picture(at(0, kind, options)):bytes())
      assert.equal(("\0\0\255\255"):rep(820), render.picture(at(1 - 1e-6, kind, options)):bytes())
    end)
  end

  it("has the shape of its kind", function()
    assert.near(0.25, blue(at(0.25, "dissolve"), 3, 3), 0.005)
    assert.same({ 0, 1, 0, 1 }, { render.picture(at(0.5, "fade", { color = { 0, 1, 0 } })):get(3, 3) })
    for _, case in ipairs({
      { "wipe", {}, 19, 10, 21, 10 },
      { "wipe", { direction = "up" }, 5, 11, 5, 8 },
      { "push", {}, 20, 10, 19, 10 },
      { "push", { direction = "down" }, 5, 9, 5, 10 },
      { "iris", {}, 30, 10, 33, 10 },
      { "iris", { reverse = true }, 33, 10, 30, 10 },
      { "iris", { center = { 0, 0 } }, 21, 0, 24, 0 },
      { "mask", { mask = ramp }, 12, 10, 28, 10 },
      { "mask", { mask = ramp, reverse = true }, 28, 10, 12, 10 },
    }) do
      local stage = at(0.5, case[1], case[2])
      assert.same({ case[1], 1, 0 }, { case[1], blue(stage, case[3], case[4]), blue(stage, case[5], case[6]) })
    end
  end)

  it("follows its formula at every pixel of a canvas of any width", function()
    local random = require("spec.support").random(5)
    for _ = 1, 30 do
      local width, mix = random.int(1, 400), { level = random() * 3 - 1, after_x = random.int(-150, 150) }
      mix.x, mix.across, mix.radial = random() * width, (random() - 0.5) / 20, (random() - 0.5) / 500
      local canvas = render.canvas(width, 1):clear(0, 1, 0):push_group():clear(BLUE):push_group():clear(RED)
      local picture = canvas:pop_transition(mix):picture()
      for x = 0, width - 1 do
        local dx, r, g, b = x + 0.5 - mix.x, picture:get(x, 0)
        local share = math.max(0, math.min(1, mix.level + mix.across * dx + mix.radial * (dx * dx + 0.25)))
        local covered = x >= mix.after_x and x < width + mix.after_x and share or 0
        assert.near(0, math.abs(r + share - 1) + math.abs(g + covered - share) + math.abs(b - covered), 0.02)
      end
    end
  end)

  it("holds the old picture still, moves the new, and does not depend on which frames are drawn", function()
    local function story()
      local dot = { rectangle = { 4, 4 }, x = 2, y = 2 }
      local function script(stage)
        anim.to(dot, 4, { x = 42 }):ease("linear")
        anim.wait(1)
        anim.wait(stage:transition("dissolve", 2))
      end
      return { size = { 40, 4 }, fps = 4, background = { 0, 0, 0 }, actors = { dot }, script = script }
    end
    local picture, watched = render.frame(anim.scene(story), 8), anim.scene(story)
    assert.near(0.5, picture:get(12, 2), 0.005)
    assert.near(0.5, picture:get(22, 2), 0.005)
    for frame = 0, 7 do
      render.frame(watched, frame)
    end
    assert.equal(picture:bytes(), render.frame(watched, 8):bytes())
  end)

  it("keeps pictures, figures and meshes as they were, on a canvas of any size", function()
    local triangle = { positions = { 0, 0, 0, 1, 0, 0, 0, 1, 0 }, indices = { 1, 2, 3 } }
    for _, camera in ipairs({ {}, { position = { 0, 1, 4 } } }) do
      local actors =
        { { image = ramp, x = 1, y = 1 }, { geometry = triangle, x = -1 }, { figure = true, x = 1, y = 1 } }
      local stage = anim.stage({ size = { 32, 32 }, background = BLUE, camera = camera, actors = actors })
      local before = render.picture(stage, anim.image(96, 64)):bytes()
      stage:transition("dissolve", 1, function()
        actors[2].x = 0
        stage:remove(actors[1]):remove(actors[3])
      end)
      assert.is_true(before == render.picture(stage, anim.image(96, 64)):bytes())
    end
  end)

  it("keeps out of the glare what was out of it", function()
    local actors = { { circle = 3, x = 8, y = 8 }, { circle = 3, x = 24, y = 8, glare = false } }
    local stage = anim.stage({ size = { 32, 16 }, background = { 0, 0, 0 }, glare = { radius = 4 }, actors = actors })
    local before = render.picture(stage):bytes()
    stage:transition({ mask = ramp }, 1)
    assert.is_true(before == render.picture(stage:update(0.5)):bytes())
  end)

  it("starts from one that is under way, and leaves what is under a stage with no background", function()
    local stage = at(0.5, "dissolve")
    local before = render.picture(stage):bytes()
    stage:transition("wipe", 1)
    assert.equal(before, render.picture(stage):bytes())
    for _ = 1, 20 do
      stage:transition({ mask = ramp }, 1)
      render.picture(stage)
    end

    local canvas, bare = render.canvas(8, 8):clear(0, 1, 0), anim.stage({ size = { 8, 8 } })
    bare:transition("dissolve", 1)
    bare:update(0.5):draw(canvas)
    assert.same({ 0, 1, 0, 1 }, { canvas:picture():get(4, 4) })
  end)

  it("leaves the canvas usable after an error, and changes nothing if it is refused", function()
    local stage, canvas = at(0.5, "iris"), render.canvas(41, 20)
    local broken = stage:add({ draw = error })
    assert.is_false(pcall(stage.draw, stage, canvas))
    stage:remove(broken):draw(canvas)
    assert.equal(1, select(3, canvas:picture():get(20, 10)))
    raises(function()
      stage:transition("whipe", 1, error)
    end, "stage:transition: kind: ")
    raises(function()
      stage:transition("mask", 1, error, { mask = "gone.png" })
    end, "stage:transition: mask: ", "gone.png: cannot read it")
  end)
end)
