-- The set of a music video: a dance floor, and lamps that flash on the beat. It is in metres, round a dancer who
-- faces +Z. Private.
local root = (...):match("^(.*)%.cli%.auto_scene%.[^.]*$")
local show = require(root .. ".cli.auto_scene.show")

local club = {
  BACKGROUND = { 0.1, 0.07, 0.2 },
  AMBIENT = { 0.36, 0.34, 0.42 },
  GLARE = { strength = 7, radius = 48, spread = 3, threshold = 690, falloff = 1.2 },
}

local TILE, TILES, POOL = 0.8, 9, 5.5 -- TILES reach from the middle to each edge, and the light dies out at POOL
local LAMPS, LAMP_RING, LAMP_SIZE = 40, 5.2, 0.06
local ARC = 4 -- radians of the ring, behind the dancer; the camera stands in its gap

---@return table[] lights the first casts the shadows
function club.lights()
  return {
    { position = { -30, 60, 55 }, color = { 0.72, 0.66, 0.58 } },
    { position = { 70, 20, -40 }, color = { 0.2, 0.4, 0.55 } },
    { position = { -70, 20, -40 }, color = { 0.5, 0.2, 0.4 } },
  }
end

---@param list number[]
---@param ... number
local function append(list, ...)
  for _, value in ipairs({ ... }) do
    list[#list + 1] = value
  end
end

---@return table geometry of chequered tiles, in a pool of light
local function floor()
  local positions, colors, indices = {}, {}, {}
  for row = -TILES, TILES - 1 do
    for column = -TILES, TILES - 1 do
      local n, tile = #positions / 3, (row + column) % 2 == 0 and { 0.52, 0.42, 0.74 } or { 0.4, 0.33, 0.62 }
      for corner = 0, 3 do
        local x, z = (column + corner % 2) * TILE, (row + math.floor(corner / 2)) * TILE
        local light = math.max(0, 1 - (x * x + z * z) / POOL ^ 2) ^ 2
        append(positions, x, 0, z)
        for i = 1, 3 do
          append(colors, club.BACKGROUND[i] + (tile[i] - club.BACKGROUND[i]) * light)
        end
        append(colors, 1)
      end
      append(indices, n + 1, n + 3, n + 2, n + 2, n + 3, n + 4)
    end
  end
  return { positions = positions, colors = colors, indices = indices }
end

---@return table[] actors
function club.actors()
  -- A lamp flashes on every fourth beat, and small lamps alone do, so the picture as a whole never strobes.
  local function flash(lamp, _, stage)
    local glow = math.max(0, 1 - (stage.beat:beats() - lamp.data) % 4 / 1.5)
    lamp.flash[4], lamp.scale = math.min(1, 1.6 * glow), 1 + 0.3 * glow
  end
  local actors = { { name = "floor", geometry = floor(), lit = false, glare = false } }
  for i = 1, LAMPS do
    local angle, high = math.pi + ARC * ((i - 0.5) / LAMPS - 0.5), i % 2 == 0
    actors[#actors + 1] = {
      circle = LAMP_SIZE,
      x = LAMP_RING * math.sin(angle),
      y = high and 1.9 or 0.9,
      z = LAMP_RING * math.cos(angle),
      color = show.HUES[i % #show.HUES + 1],
      flash = { 1, 1, 1, 0 },
      data = math.floor(i / 2) % 4,
      update = flash,
    }
  end
  return actors
end

return club
