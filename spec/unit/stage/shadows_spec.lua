local anim = require "anim"
local gltf = require "spec.support.bodies.gltf"
local render = require "anim.render"

-- Seen from straight above, a unit is about 10 pixels. The light is far off to -X, so shadows run to +X.
local function slab(y, left, right)
  return {
    geometry = { positions = { left, y, -4, left, y, 4, right, y, 4, right, y, -4 }, indices = { 1, 2, 3, 1, 3, 4 } },
    lit = false,
  }
end

local function post(more)
  more.geometry = { positions = { 0, 0, -1, 0, 0, 1, 0, 4, 1, 0, 4, -1 }, indices = { 1, 2, 3, 1, 3, 4 } }
  more.shadow = more.shadow == nil or more.shadow
  return more
end

local function shoot(actors)
  local picture = render.picture(anim.stage({
    size = { 100, 100 },
    background = { 1, 1, 1 },
    camera = { position = { 0, 100, 0 }, fov = 0.1, near = 50, far = 200 },
    lights = { { position = { -500, 1000, 0 } } },
    actors = actors,
  }))
  return function(x, z)
    return (picture:get(50 + math.floor(10 * x), 50 + math.floor(10 * (z or 0))))
  end
end

describe("a shadow #renderer", function()
  it("falls away from the light, whichever actor comes first", function()
    for _, actors in ipairs({ { slab(0, -4, 4), post({}) }, { post({}), slab(0, -4, 4) } }) do
      local at = shoot(actors)
      assert.near(0.6, at(1.8), 0.01)
      assert.same({ 1, 1, 1 }, { at(2.2), at(-0.5), at(1, 1.3) })
    end
  end)

  it("stays on the floor under a jump, and ends at its edge", function()
    local at = shoot({ slab(0, -4, 2.5), slab(-3, -4, -1), post({ y = 2 }) })
    assert.near(0.6, at(2.2), 0.01)
    assert.same({ 1, 1 }, { at(0.7), at(2.8) })
  end)

  it("crosses tiles, merges with another, and fades with its actor", function()
    assert.near(0.6, shoot({ slab(0, -4, 1), slab(0, 1, 4), post({}), post({ x = 0.5 }) })(1.5), 0.01)
    assert.near(0.8, shoot({ slab(0, -4, 4), post({ alpha = 0.5 }) })(1), 0.01)
    assert.equal(1, shoot({ slab(0, -4, 4), post({ shadow = false }) })(1))
  end)

  it("is cast by a skinned model unasked, if there is a floor", function()
    local model = gltf.arm():parse()
    local function actor(shadow)
      return { model = model, textures = { anim.image(1, 1, "\255\255\255\255") }, yaw = math.pi / 2, shadow = shadow }
    end
    assert.near(0.6, shoot({ slab(0, -4, 4), actor() })(0.5, -0.4), 0.01)
    assert.equal(1, shoot({ actor() })(0.5, -0.4))
    assert.near(0.6, shoot({ actor(true) })(0.5, -0.4), 0.01)
  end)
end)
