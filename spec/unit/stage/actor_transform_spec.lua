local anim = require "anim"
local recorder = require "spec.support.pictures.recorder"
local render = require "anim.render"
local solid = require "anim.stage.draw.solid"
local support = require "spec.support"

local raises, near, pi = support.raises, support.near, math.pi

-- Its box is its one far corner and the origin.
local SPIKE = { positions = { 0, 0, 0, 1, 2, 3, 0.5, 1, 1.4 } }

-- An actor that notes where the canvas would put a point of its own.
local function probe(actor, x, y)
  actor.data = {}
  function actor.draw(canvas)
    local m = canvas.matrix
    actor.data = { m[1] * x + m[3] * y + m[5], m[2] * x + m[4] * y + m[6] }
  end
  return actor
end

local function tip(actor)
  local x0, y0, z0, x1, y1, z1 = solid.bounds(actor)
  return { x0 + x1, y0 + y1, z0 + z1 }
end

describe("an actor's transform", function()
  it("takes a point through any chain of parents, shear included, whatever the order of adding", function()
    local random = support.random(5)
    for _ = 1, 40 do
      local actors, x, y = {}, 3, -2
      for i = 1, 4 do
        local a = { name = "n" .. i, parent = i < 4 and "n" .. i + 1 or nil, x = 20 * random(), y = 20 * random() }
        a.angle, a.scale, a.flip_x = random() < 0.3 and 0 or 7 * random(), 0.5 + random(), random() < 0.3
        a.scale_x, a.scale_y = random() < 0.5 and 1 or 0.5 + random(), random() < 0.2 and -1.5 or 1
        x, y = x * a.scale * a.scale_x * (a.flip_x and -1 or 1), y * a.scale * a.scale_y
        local cos, sin = math.cos(a.angle), math.sin(a.angle)
        x, y = a.x + x * cos - y * sin, a.y + x * sin + y * cos
        table.insert(actors, 1 + math.floor(random() * i), i == 1 and probe(a, 3, -2) or a)
      end
      local stage = anim.stage({ actors = actors })
      recorder():frame(stage)
      near({ x, y }, stage:find("n1").data, 1e-9)
    end
  end)

  it("draws nothing that is squashed flat", function()
    assert.same({}, recorder():frame(anim.stage({ actors = { { circle = 3, scale_y = 0 } } })))
  end)

  it("turns a mesh about any axis, and stretches it", function()
    local half = math.sqrt(0.5)
    near({ 1, -3, 2 }, tip(anim.actor({ geometry = SPIKE, pitch = pi / 2 })), 1e-5)
    near({ -2, 1, 3 }, tip(anim.actor({ geometry = SPIKE, rotation = { 0, 0, half, half } })), 1e-5)
    near(
      { 1, -3, -2 },
      tip(anim.actor({ geometry = SPIKE, pitch = pi / 2, yaw = pi / 2, scale_x = 2, scale_y = 0.5 })),
      1e-5
    )
  end)

  it("hangs a mesh from a joint, as it is posed", function()
    local skeleton = anim.skeleton({ { name = "arm" }, { name = "hand", parent = "arm", position = { 0, 1, 0 } } })
    local stage = anim.stage({ camera = { position = { 0, 0, 9 } } })
    local sword = stage:add({ geometry = SPIKE, parent = "hero", joint = "hand" })
    local hero = stage:add({ name = "hero", character = skeleton, yaw = pi / 2 })
    hero.character:layer(function(pose)
      pose:set_rotation("arm", math.sqrt(0.5), 0, 0, math.sqrt(0.5))
    end, { fade = 0 })
    stage:update(0.1)
    near({ 2 * 1 + 2, -3, -1 }, tip(sword), 1e-5)
    sword.joint = "hnad"
    raises(function()
      stage:draw(recorder())
    end, 'did you mean "hand"')
  end)

  it("puts a flat look in a figure's hand, facing the viewer", function()
    local figure = { height = 90, ground = true, yaw = 0.4 }
    local hero = { figure = figure, dance = "groove", x = 50, y = 95, yaw = 0.7, flip_x = true }
    local hand
    function figure.held(canvas, project)
      local m, x, y = canvas.matrix, project(hero.character.pose:world("hand_r"))
      hand = { m[1] * x + m[3] * y + m[5], m[2] * x + m[4] * y + m[6] }
    end
    local stage = anim.stage({ actors = { hero, { circle = 2, parent = hero, joint = "hand_r" } } })
    local drawn = recorder():frame(stage:update(0.4))
    near(hand, { drawn[#drawn].x, drawn[#drawn].y }, 1e-6)
    assert.near(1, drawn[#drawn].scale, 1e-9)
  end)
end)

describe("an actor's parent", function()
  it("passes on its fades, its place in the picture, and its place in the order", function()
    local stage = anim.stage({ size = { 100, 100 }, camera = { x = 500 }, layers = { [0] = { sort = "y" } } })
    local panel = stage:add({ fixed = true, x = 10, y = 50, alpha = 0.5, fader = { appear = 1 } })
    local label = stage:add({ circle = 1, parent = panel, x = 5, alpha = 0.5 })
    local other = stage:add({ y = 20 })
    local drawn = recorder():frame(stage:update(0.5))[1]
    near({ 15, 0.25 * panel.fader:alpha(0.5) }, { drawn.x, drawn.alpha }, 1e-6)
    assert.equal(other, stage:order()[1])
    panel.visible = false
    assert.same({}, recorder():frame(stage))
    label.parent = false
    assert.near(0.5, recorder():frame(stage)[1].alpha, 1e-9)
  end)

  it("takes its children with it, but not one that has been let go", function()
    local stage = anim.stage({
      actors = {
        { name = "a" },
        { name = "b", parent = "a" },
        { name = "c", parent = "b" },
        { name = "d", parent = "a" },
      },
    })
    local a = stage:find("a")
    stage:find("d").parent = nil
    stage:remove(a)
    assert.same({ stage:find("d") }, stage:order())
    stage:add({ name = "late", circle = 1, parent = a })
    assert.same({}, recorder():frame(stage))
    assert.is_nil(stage:update(0):find("late"))
  end)

  it("can change places with its child", function()
    local a = { x = 1, circle = 1 }
    local b = { x = 10, parent = a }
    local stage = anim.stage({ actors = { a, b } })
    a.parent, b.parent = b, nil
    assert.equal(11, recorder():frame(stage)[1].x)
  end)

  it("is named when it is missing, or would make a ring", function()
    raises(function()
      anim.stage({ actors = { { name = "hero" }, { parent = "hreo" } } })
    end, 'anim.stage: actor 2: parent: no actor has the name "hreo" (did you mean "hero"?)')
    raises(function()
      anim.stage({ actors = { { name = "a", parent = "b" }, { name = "b", parent = "a" } } })
    end, "parent: the actor would hang from itself")
    raises(function()
      anim.stage({ actors = { { parent = {} } } })
    end, "parent: expected an actor of this stage, or its name")
  end)
end)

describe("an actor's blend and flash", function()
  local function middle(actor, camera)
    local picture = render.picture(
      anim.stage({ size = { 8, 8 }, background = { 0.4, 0.2, 0.8 }, camera = camera, actors = { actor } })
    )
    return { picture:get(4, 4) }
  end
  local image = anim.image(8, 8, ("\153\102\51\255"):rep(64))
  local looks = {
    shape = function()
      return { circle = 4, x = 4, y = 4, color = { 0.6, 0.4, 0.2 } }
    end,
    image = function()
      return { image = image, x = 4, y = 4 }
    end,
    billboard = function()
      return { image = image }, { fov = 1 }
    end,
    mesh = function()
      local wall = { positions = { -9, -9, 0, 9, -9, 0, 0, 9, 0 } }
      return { geometry = wall, lit = false, color = { 0.6, 0.4, 0.2 } }, { fov = 1 }
    end,
  }
  for name, make in pairs(looks) do
    it("follow their formulas for a " .. name, function()
      local function with(blend, flash, alpha)
        local actor, camera = make()
        actor.blend, actor.flash, actor.alpha = blend, flash, alpha
        return middle(actor, camera)
      end
      near({ 0.7, 0.4, 0.9, 1 }, with("add", nil, 0.5), 0.01)
      near({ 0.24, 0.08, 0.16, 1 }, with("multiply"), 0.01)
      near({ 0.76, 0.52, 0.84, 1 }, with("screen"), 0.01)
      near({ 1, 1, 0, 1 }, with(nil, { 1, 1, 0 }), 0.01)
      near({ 0.6, 0.45, 0.7, 1 }, with("alpha", { 1, 1, 1, 0.5 }, 0.5), 0.01)
    end)
  end

  it("are checked", function()
    local stage = anim.stage({ actors = { { name = "a", circle = 1 } } })
    stage:find("a").blend = "additive"
    raises(function()
      stage:draw(recorder())
    end, 'stage:draw: actor "a": blend: expected "alpha", "add", "multiply" or "screen"')
    raises(function()
      anim.actor({ flash = 1 })
    end, "flash: expected {r, g, b}")
  end)
end)
