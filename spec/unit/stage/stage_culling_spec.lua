local anim = require "anim"
local gltf = require "spec.support.bodies.gltf"
local recorder = require "spec.support.pictures.recorder"
local support = require "spec.support"

local SHARD = { positions = { 2, 0, 0, 4, 0, 1, 3, 2, -1 } }
local IMAGE = anim.image(4, 2)

local function drawn(actor, camera)
  local stage = anim.stage({ camera = camera or { position = { 0, 0, 5 }, far = 50 }, actors = { actor } })
  return #recorder(160, 90):frame(stage) > 0
end

describe("a stage in 3D", function()
  it("draws nothing of what lies beyond any side of the view", function()
    local model = gltf.arm():parse()
    local places = { { 30, 0, 0 }, { -30, 0, 0 }, { 0, 30, 0 }, { 0, -30, 0 }, { 0, 0, 9 }, { 0, 0, -60 } }
    for key, look in pairs({ geometry = SHARD, image = IMAGE, model = model }) do
      local textures = key == "model" and { IMAGE } or nil
      assert.is_true(drawn({ [key] = look, textures = textures }), key)
      for _, at in ipairs(places) do
        assert.is_false(drawn({ [key] = look, textures = textures, x = at[1], y = at[2], z = at[3] }), key)
      end
    end
  end)

  it("draws a model that only its pose brings into view", function()
    local actor = anim.actor({ model = gltf.arm():parse(), textures = { IMAGE }, x = 30 })
    assert.is_false(drawn(actor))
    actor.character:layer(function(pose)
      pose:set_position("lower", -30, 0, 0)
    end, { fade = 0 })
    actor.character:update(0.1)
    assert.is_true(drawn(actor))
  end)

  it("draws every mesh of which any point is in view", function()
    local random, seen, culled = support.random(8), 0, 0
    local near, far, slope = 0.1, 12, math.tan(math.pi / 8)
    for _ = 1, 300 do
      local x, y, z, yaw, scale = random(-9, 9), random(-5, 5), random(-14, 3), random(-4, 4), random(-2, 2)
      local shows, p = false, SHARD.positions
      for a = 0, 8 do
        for b = 0, 8 - a do
          local function along(k)
            return scale * (p[k] * a + p[k + 3] * b + p[k + 6] * (8 - a - b)) / 8
          end
          local across = x + along(1) * math.cos(yaw) + along(3) * math.sin(yaw)
          local depth = -(z - along(1) * math.sin(yaw) + along(3) * math.cos(yaw))
          local within = math.abs(across) < depth * slope * 16 / 9 and math.abs(y + along(2)) < depth * slope
          shows = shows or within and depth > near and depth < far
        end
      end
      local camera = { position = { 0, 0, 0 }, target = { 0, 0, -1 }, near = near, far = far }
      local is_drawn = drawn({ geometry = SHARD, x = x, y = y, z = z, yaw = yaw, scale = scale }, camera)
      assert.is_true(is_drawn or not shows)
      seen, culled = seen + (shows and 1 or 0), culled + (is_drawn and 0 or 1)
    end
    assert.is_true(seen > 50 and culled > 0.75 * (300 - seen), seen .. " seen, " .. culled .. " culled")
  end)
end)
