-- What grows where. An actor fades because it has a `radius`, which picks its band.
local anim = require "anim"
local shapes = require "shapes"
local textures = require "textures"

-- Leaves have alphas from here up to 1, so they drop out one by one all through the fade.
local CUTOFF = 0.15

local meadow = {
  actors = {},
  bands = anim.fade.bands {
    { radius = 0.6, start = 8, range = 7 },
    { radius = 2, start = 20, range = 12 },
    { radius = 7, start = 45, range = 25 },
  },
}

local random = love.math.newRandomGenerator(3)
local tiles = {}

-- Scatters things over a square that reaches just past where they vanish. The field repeats that
-- square for ever, so a few hundred actors fill it. A thing's parts are each { geometry, texture }.
local function scatter(kind, count, radius, parts)
  local _, far = anim.fade.band(radius, meadow.bands)
  local side = 2 * far
  for _ = 1, count do
    local x, z, yaw = random:random() * side, random:random() * side, random:random() * 2 * math.pi
    local scale, shade = 0.6 + 0.4 * random:random(), 0.8 + 0.2 * random:random()
    for _, part in ipairs(parts) do
      local foliage = part[2] ~= nil
      local actor = {
        name = kind,
        geometry = part[1],
        textures = foliage and { part[2] } or nil,
        radius = radius,
        scale = scale,
        yaw = yaw,
        color = { shade, 0.5 + shade / 2, shade },
        lit = not foliage, -- its light is painted in
        double_sided = foliage,
      }
      table.insert(meadow.actors, actor)
      tiles[actor] = { x = x, z = z, side = side }
    end
  end
end

local STONE, BARK, CAP, STALK = { 0.66, 0.65, 0.64 }, { 0.46, 0.33, 0.24 }, { 0.9, 0.25, 0.2 }, { 0.95, 0.9, 0.8 }

scatter("grass", 320, 0.6, { { shapes.tuft(0.55), textures.grass() } })
scatter("poppies", 70, 0.6, { { shapes.tuft(0.6), textures.grass { 1, 0.3, 0.2 } } })
scatter("buttercups", 70, 0.6, { { shapes.tuft(0.5), textures.grass { 1, 0.9, 0.3 } } })
scatter("mushroom", 25, 0.3, {
  { shapes.lathe(STALK, { 0.06, 0, 0.04, 0.2 }) },
  { shapes.lathe(CAP, { 0.2, 0.18, 0.14, 0.29, 0, 0.33 }) },
})
scatter("bush", 70, 1.5, { { shapes.crown(1, 0.8), textures.leaves { 0.3, 0.6, 0.25 } } })
scatter("boulder", 35, 1.2, { { shapes.lathe(STONE, { 0.9, 0, 1.05, 0.45, 0.6, 1, 0, 1.15 }) } })

local trunk = { shapes.lathe(BARK, { 0.55, 0, 0.32, 0.7, 0.2, 4.5 }) }
scatter("tree", 60, 5, { trunk, { shapes.crown(3.3, 6), textures.leaves { 0.36, 0.66, 0.24 } } })
scatter("tree", 20, 5, { trunk, { shapes.crown(2.8, 5.5), textures.leaves { 0.98, 0.62, 0.2 } } })

-- Mountains are larger than any band, so they never fade.
local mountain = shapes.lathe({ 0.62, 0.7, 0.84 }, { 110, 0, 50, 32, 0, 70 })
for i = 1, 18 do
  local x, z = 480 * math.sin(i * 2.4), 480 * math.cos(i * 2.4)
  local actor = { name = "mountain", geometry = mountain, radius = 110, scale = 0.7 + 0.7 * random:random(), yaw = i }
  table.insert(meadow.actors, actor)
  tiles[actor] = { x = x, z = z }
end

-- Puts each thing at its place in the square that is nearest. It jumps only while it is out of sight.
-- The mountains have no square, and keep their distance.
function meadow.surround(x, z)
  for _, actor in ipairs(meadow.actors) do
    local tile = tiles[actor]
    if tile.side then
      actor.x = x + (tile.x - x) % tile.side - tile.side / 2
      actor.z = z + (tile.z - z) % tile.side - tile.side / 2
    else
      actor.x, actor.z = x + tile.x, z + tile.z
    end
  end
end

-- Foliage that is cut out thins away and stays opaque. Otherwise it is blended, as the rocks are.
function meadow.cut_out(on)
  meadow.is_cut_out = on
  for _, actor in ipairs(meadow.actors) do
    actor.cutout = on and actor.textures and CUTOFF or false
  end
end

meadow.cut_out(true)

return meadow
