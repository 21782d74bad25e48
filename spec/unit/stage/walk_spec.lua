local anim = require "anim"
local raises = require("spec.support").raises

local function sprite(tags, tag)
  return { sheet = { width = 8, height = 1, columns = 8, tags = tags }, image = anim.image(8, 1), tag = tag }
end

describe("stage:walk", function()
  it("flips a sprite the way that it goes, and plays its walk meanwhile", function()
    local hero = sprite({ idle = { 1, 2 }, Walk = { 3, 4 } }, "idle")
    local stage = anim.stage({ actors = { hero } })
    local walk = stage:walk(hero, { -100, 0 }, { speed = 50 })
    stage:update(1)
    assert.same({ -50, true, "Walk" }, { hero.x, hero.flip_x, hero.sprite:tag() })
    stage:update(1)
    assert.same({ -100, true, "idle", true }, { hero.x, hero.flip_x, hero.sprite:tag(), walk:done() })
  end)

  it("uses a sheet's tag for each direction", function()
    local hero = sprite({ idle = { 1, 1 }, walk_right = { 2, 2 }, walk_up = { 3, 3 } }, "idle")
    local stage = anim.stage({ actors = { hero } })
    stage:walk(hero, { { { 0, 0 } }, { { -9, 0 } }, { { -9, -9 } } }, 2)
    stage:update(0.5)
    assert.same({ "walk_right", true }, { hero.tag, hero.flip_x })
    assert.equal("walk_up", stage:update(1):order()[1].tag)
  end)

  it("ends the same when it is skipped, at any frame rate", function()
    local function play(step)
      local body, picture = { name = "a", figure = true, dance = "sway" }, sprite({ idle = { 1, 1 }, walk = { 2, 2 } })
      local stage = anim.stage({ actors = { body, picture } })
      local script = stage.group:script(function()
        local corner = { { { 0, 0 } }, { { -50, 0 } }, { { -50, 50 } } }
        anim.wait(stage:walk("a", { x = -90 }), stage:walk(picture, corner, { seconds = 2, idle = "idle" }))
        picture.data = body.dance
      end)
      while step and not script:done() do
        stage:update(step)
      end
      script:skip()
      return { body.x, body.yaw, body.dance, picture.y, picture.flip_x, picture.tag, picture.data }
    end
    for _, step in ipairs({ false, 0.1, 7 }) do
      assert.same({ -90, -math.pi / 2, "sway", 50, true, "idle", "sway" }, play(step))
    end
  end)

  it("stands still when it is stopped, or after another walk has taken over", function()
    local body = { figure = true }
    local stage = anim.stage({ camera = { position = { 0, 1, 5 } }, actors = { body } })
    local first = stage:walk(body, { 0, 0, -14 })
    stage:update(1)
    assert.near(-1.4, body.z, 1e-6)
    assert.near(math.pi, math.abs(body.yaw), 1e-6)
    local second = stage:walk(body, { x = 9 })
    assert.same({ true, "march" }, { first:done(), stage:update(1):order()[1].dance })
    second:stop()
    assert.is_false(stage:update(0):order()[1].dance)
  end)

  it("plays a model's only clip, and turns it", function()
    local hero = { model = require("spec.support.bodies.gltf").arm():parse(), textures = { anim.image(1, 1) } }
    local stage = anim.stage({ camera = { position = { 0, 1, 5 } }, actors = { hero } })
    stage:walk(hero, { 2, 0, 0 }, 1)
    stage:update(0.5)
    assert.same({ hero.model.clips[1], math.pi / 2 }, { (hero.character:playing()), hero.yaw })
    assert.is_false(stage:update(1):order()[1].clip)
  end)

  it("names what is wrong", function()
    local stage = anim.stage({ actors = { { name = "mira", circle = 1 } } })
    raises(function()
      stage:walk("mia", { 1, 1 })
    end, 'no actor has the name "mia" (did you mean "mira"?)')
    raises(function()
      stage:walk("mira", {})
    end, "stage:walk: to: expected")
  end)
end)
