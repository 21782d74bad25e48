-- A shrine at night, under three lights. Its actors change geometry and texture at their own rates.
local shapes = require "lit.shapes"

local sin, cos, abs, floor, max, min, pi = math.sin, math.cos, math.abs, math.floor, math.max, math.min, math.pi
local SECONDS = 8

local function speckle(x, y)
  return (floor(x) * 7919 + floor(y) * 1543) ^ 2 % 1009 / 1009
end

local function masonry(across, down)
  return shapes.image(128, function(u, v)
    local y = v * down
    local x = (u * across + floor(y) / 2) % across
    local edge = min(0.5 - abs(x % 1 - 0.5), 0.5 - abs(y % 1 - 0.5))
    local tone = (0.62 + 0.22 * speckle(x + 3, y + 5) + 0.06 * speckle(u * 64, v * 64)) * min(1, 0.35 + edge * 14)
    return tone, tone * 0.96, tone * 0.92
  end)
end

local paving = { masonry(4, 4) }
local ground = shapes.sheet(48, 48, function(u, v)
  return 24 * u - 12, 0, 24 * v - 12
end, 7)

-- stylua: ignore
local brazier = shapes.lathe(20, {
  0, 0.9, 0.5, 0.98, 0.62, 1.04, 0.66, 0.98, 0.5, 0.74, 0.16, 0.6, 0.12, 0.3, 0.36, 0.12, 0.4, 0,
})
-- stylua: ignore
local pillar = { shapes.faceted(shapes.lathe(8, {
  0, 3.7, 0.42, 3.7, 0.42, 3.5, 0.27, 3.35, 0.28, 2.6, 0.29, 1.9, 0.3, 1.1, 0.31, 0.4, 0.46, 0.25, 0.46, 0,
})) }
local plinth = { shapes.faceted(shapes.lathe(6, { 0, 0.55, 0.42, 0.55, 0.3, 0.4, 0.3, 0.15, 0.5, 0 })) }

local rail = {
  shapes.sheet(6, 1, function(u, v)
    return 2.2 * v - 1.1, 0.035 * cos(2 * pi * u), -0.035 * sin(2 * pi * u)
  end),
}

local flames = shapes.frames(4, function(phase)
  return shapes.turned(16, 14, function(v, angle)
    local up = 1 - v
    local radius = 0.46 * sin(pi * (0.88 * v) ^ 1.5) * (1 + 0.14 * sin(3 * angle + 7 * up - phase))
    return radius, up * (1.45 + 0.1 * cos(phase)), 0.13 * up * sin(5 * up - phase)
  end)
end)
local fire = shapes.frames(12, function(phase)
  return shapes.image(48, function(u, v)
    local lick = sin(10 * pi * u + 1.6 * sin(11 * v + phase)) + 0.6 * sin(6 * pi * u + 17 * v + 2 * phase)
    local heat = v + 0.15 * lick
    return 1, 0.12 + 0.85 * heat, 1.6 * heat - 1.15, min(1, 4 * heat + 0.1)
  end)
end)

local cloth = shapes.frames(16, function(phase)
  return shapes.sheet(10, 20, function(u, v)
    return 1.2 * (u - 0.5) + 0.07 * v * sin(4 * v - phase), -2.1 * v, 0.2 * v ^ 0.7 * sin(7 * v + 4 * u - phase)
  end)
end)
local moons = shapes.frames(4, function(_, number)
  return shapes.image(96, function(u, v)
    local x, y = 1.2 * (u - 0.5), 2.1 * (v - 0.38)
    local disc = x * x + y * y < 0.11 and (x - 0.2 * number) ^ 2 + y * y > 0.11
    local hem = 0.8 + 0.4 * abs(u - 0.5) - v
    if disc or abs(abs(u - 0.5) - 0.42) < 0.02 or abs(hem - 0.04) < 0.012 then
      return 1, 0.85, 0.45, hem * 96
    end
    return 0.72, 0.12, 0.2, hem * 96
  end)
end)

local gems = shapes.frames(6, function(_, number)
  local waist = 0.2 + 0.035 * number
  return shapes.faceted(shapes.lathe(number + 2, { 0, 0.55, waist * 0.7, 0.25, waist, -0.05, 0, -0.5 }))
end)
local gleams = shapes.frames(20, function(phase)
  return shapes.image(16, function(_, v)
    local band = max(0, sin(7 * v + phase)) ^ 3
    return 0.45 + 0.25 * sin(phase) + 0.5 * band, 0.85 + 0.15 * band, 1
  end)
end)

local ball = shapes.turned(12, 8, function(v)
  return sin(pi * v), cos(pi * v)
end)

local moon = { position = { -400, 500, 300 }, color = { 0.14, 0.19, 0.36 } }
local hearth = { position = { 0, 1.7, 0.2 }, color = { 1, 0.55, 0.22 }, attenuation = 0.2 }
local wisp = { position = { 0, 1, 3 }, color = { 0.12, 0.75, 1 }, attenuation = 1.5 }

local actors = {
  { name = "ground", geometry = { ground }, textures = paving, color = { 0.8, 0.8, 0.8 } },
  { name = "brazier", geometry = { brazier }, color = { 0.95, 0.7, 0.42 } },
  {
    name = "flame",
    geometry = flames,
    textures = fire,
    flipbook = { geometry = { frames = #flames, fps = 6 }, texture = { frames = #fire, fps = 24 } },
    y = 0.92,
    lit = false,
    layer = 1,
    update = function(_, _, stage)
      local turn = 2 * pi * stage:time()
      hearth.attenuation = 0.2 + 0.024 * sin(3 * turn) + 0.016 * sin(4.625 * turn)
    end,
  },
  {
    name = "wisp",
    geometry = { ball },
    scale = 0.07,
    color = { 0.8, 1, 1 },
    lit = false,
    update = function(actor, _, stage)
      local turn = 2 * pi * stage:time() / SECONDS
      actor.x, actor.y, actor.z = 2.9 * sin(turn), 0.8 + 0.25 * sin(3 * turn), 0.3 + 2 * cos(turn)
      wisp.position[1], wisp.position[2], wisp.position[3] = actor.x, actor.y, actor.z
    end,
  },
}

local function spin(actor, dt)
  actor.yaw = actor.yaw + dt * pi / 2
end

local stone = { 0.85, 0.82, 0.8 }
for i = 1, 6 do
  local round = (i - 3.5) * 0.56
  actors[#actors + 1] = { geometry = pillar, x = 4.2 * sin(round), z = -4.2 * cos(round), color = stone }
end
for i = 1, 3 do
  local round = (i - 2) * 1.12
  actors[#actors + 1] = {
    geometry = cloth,
    textures = moons,
    flipbook = { geometry = { frames = #cloth, fps = 8 + 2 * i }, texture = { frames = #moons, fps = i / 2 } },
    x = 4 * sin(round),
    y = 3.45,
    z = -4 * cos(round),
    yaw = -round,
    cutout = true,
  }
  actors[#actors + 1] = { geometry = rail, x = 4 * sin(round), y = 3.45, z = -4 * cos(round), yaw = -round }
end
for side = -1, 1, 2 do
  actors[#actors + 1] = { geometry = plinth, x = 2 * side, z = -0.6, color = stone }
  actors[#actors + 1] = {
    geometry = gems,
    textures = gleams,
    flipbook = {
      geometry = { frames = #gems, fps = side < 0 and 1.25 or 2.5, mode = "pingpong" },
      texture = { frames = #gleams, fps = side < 0 and 15 or 10 },
    },
    x = 2 * side,
    y = 1.2,
    z = -0.6,
    yaw = side,
    update = spin,
  }
end

return {
  size = { 640, 360 },
  fps = 29.97,
  duration = SECONDS,
  background = { 0.03, 0.035, 0.08 },
  camera = { position = { 0.8, 2.3, 6.4 }, target = { 0, 1.35, 0 }, fov = 0.75 },
  lights = { moon, hearth, wisp },
  ambient = { 0.1, 0.09, 0.14 },
  glare = { radius = 20 },
  actors = actors,
}
