local anim = require "anim"
local gltf = require "spec.support.bodies.gltf"
local support = require "spec.support"

local near = support.near

-- A triangle 1 tall, whose node has a bone of length 1 that hangs from it.
local function pendant()
  local file = gltf.new({ { name = "top", mesh = 0, children = { 1 } }, { name = "tip", translation = { 0, -1, 0 } } })
  local positions = file:accessor("VEC3", { 0, 0, 0, 1, 0, 0, 0, 1, 0 })
  file.json.meshes = { { primitives = { { attributes = { POSITION = positions } } } } }
  return file:parse()
end

-- Gives a function that runs frames, and gives the bone's direction in the world, with y up.
local function hang(actor, is_3d, stiffness)
  actor.model = pendant()
  local stage = anim.stage({ size = { 100, 100 }, camera = is_3d and { fov = 1 } or nil, actors = { actor } })
  actor.character:spring({ "top", stiffness = stiffness or 0, damping = 1 })
  return function(frames, each)
    for _ = 1, frames do
      if each then
        each()
      end
      stage:update(1 / 60)
    end
    local x, y, z = actor.character.pose:world("tip")
    local sign = actor.scale < 0 and -1 or 1
    local sx, sy = actor.flip_x and -sign or sign, actor.flip_y and -sign or sign
    local yaw, angle = is_3d and actor.yaw or sx * actor.yaw, actor.angle
    x, y, z = sx * x, sy * y, is_3d and sign * z or z
    x, z = x * math.cos(yaw) + z * math.sin(yaw), z * math.cos(yaw) - x * math.sin(yaw)
    return { x * math.cos(angle) + y * math.sin(angle), y * math.cos(angle) - x * math.sin(angle), z }
  end
end

describe("an actor's springs", function()
  for _, is_3d in ipairs({ true, false }) do
    local where, unit = is_3d and " in 3D" or " in 2D", is_3d and 1 or 80

    it("hang down and trail behind, however it is turned and flipped," .. where, function()
      local random, plain = support.random(4), nil
      for flips = 0, 7 do
        local actor = { flip_x = flips % 2 == 1, flip_y = flips % 4 > 1, scale = flips > 3 and -1 or 1 }
        actor.yaw, actor.angle = 6 * random(), 0.5 + 2 * random()
        local run = hang(actor, is_3d)
        near({ 0, -1, 0 }, run(1200), 1e-3)
        local moving = run(20, function()
          actor.x, actor.y = actor.x + unit / 60, actor.y + (is_3d and 1 or -unit) / 60
        end)
        plain = plain or moving
        assert.is_true(moving[1] < -0.05)
        near(plain, moving, 1e-3)
      end
    end)

    it("feel neither a flip nor a change of scale as a move" .. where, function()
      local actor = { x = 50, yaw = 1 }
      local run = hang(actor, is_3d, 0.2)
      run(5)
      actor.flip_x = true
      near({ 0, -1, 0 }, run(5), 1e-6)
      actor.scale = 2
      near({ 0, -1, 0 }, run(5), 1e-6)
    end)
  end

  it("are left to a user who places the character in 2D", function()
    local actor, walked = {}, 100
    local run = hang(actor, false)
    run(2)
    function actor.update()
      walked = walked + 1 / 60
      actor.character:place(walked, 0, 0)
    end
    near({ 0, -1, 0 }, run(1), 1e-6)
    assert.is_true(run(20)[1] < -0.05)
  end)
end)
