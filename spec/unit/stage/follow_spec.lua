local anim = require "anim"
local support = require "spec.support"

local raises, near = support.raises, support.near

local function scene(camera)
  camera.follow = "hero"
  local stage = anim.stage({ size = { 200, 100 }, camera = camera, actors = { { name = "hero", x = 500, y = 300 } } })
  return stage, stage:find("hero"), camera
end

describe("a camera that follows", function()
  it("starts on the actor, and moves only when that pushes the dead zone", function()
    local stage, hero, camera = scene({ dead_zone = { 40, 20 }, offset = { 0, -15 } })
    assert.same({ 500, 285 }, { camera.x, camera.y })
    hero.x, hero.y = 519, 325
    stage:update(0.1)
    near({ 500, 300 }, { camera.x, camera.y }, 1e-9)
  end)

  it("leads by its look-ahead, and trails by its half-life", function()
    local stage, hero, camera = scene({ look_ahead = { 0.5, 0 }, smooth = 0.1 })
    stage.group:to(hero, 20, { x = 1300, y = 1100 }):ease("linear")
    for _ = 1, 10 do
      stage:update(1)
    end
    local lag = 40 * 0.1 / math.log(2)
    near({ 900 + 20 - lag, 700 - lag }, { camera.x, camera.y }, 1e-6)
  end)

  it("takes the same path at any frame rate", function()
    local function path(rate)
      local stage, hero, camera = scene({ dead_zone = { 30, 10 }, look_ahead = 0.3, smooth = 0.15 })
      local random, points = support.random(9), {}
      for _ = 1, 30 do
        local vx, vy = 200 * random() - 100, random() < 0.5 and 0 or 100 * random() - 50
        for _ = 1, rate / 2 do
          hero.x, hero.y = hero.x + vx / rate, hero.y + vy / rate
          stage:update(1 / rate)
        end
        points[#points + 1], points[#points + 2] = camera.x, camera.y
      end
      return points
    end
    near(path(2), path(60), 1e-6)
    near(path(2), path(144), 1e-6)
  end)

  it("shows nothing outside its bounds, and centres bounds that are too small", function()
    local stage, _, camera = scene({ bounds = { 0, 280, 520, 310 }, zoom = 2 })
    assert.same({ 470, 295 }, { camera.x, camera.y })
    camera.follow, camera.x = false, -40
    stage:update(0)
    assert.equal(50, camera.x)
  end)

  it("cuts when the actor jumps out of the picture, and pans to another actor", function()
    local stage, hero, camera = scene({ smooth = 1, look_ahead = 1 })
    hero.x = 5000
    stage:update(0.01)
    assert.equal(5000, camera.x)
    camera.follow = stage:add({ parent = hero, x = 1000 })
    stage:update(1)
    assert.near(5500, camera.x, 1e-9)
  end)

  it("stays where it is when the actor has gone, and names one that never was", function()
    local stage, hero, camera = scene({})
    stage:remove(hero):update(1)
    assert.equal(500, camera.x)
    camera.follow = "ghost"
    raises(function()
      stage:update(0)
    end, 'stage:update: camera: follow: no actor has the name "ghost"')
    raises(function()
      scene({ smooth = -1 })
    end, "anim.stage: camera: smooth: expected")
  end)
end)
