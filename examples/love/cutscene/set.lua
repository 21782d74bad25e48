-- A square at night, its cast and its cues, for this game and for the scene examples/cutscene.lua.
-- The ground is at y = 0.
local anim = require "anim"

local WIDTH, HEIGHT = 480, 270
local GOLD, CORAL, TEAL, STEEL = { 1, 0.76, 0.30 }, { 1, 0.48, 0.36 }, { 0.22, 0.80, 0.76 }, { 0.62, 0.68, 0.78 }
local MOON, POLE = { 1, 0.96, 0.8 }, { 0.36, 0.32, 0.52 }

local camera, actors = { x = -90, y = -250 }, {}

local function add(actor)
  actors[#actors + 1] = actor
  return actor
end

-- What is far away follows only a share of the camera's move.
local function far(share, actor)
  local x, y = actor.x, actor.y
  function actor.update()
    actor.scale = camera.zoom ^ (share - 1)
    actor.x = camera.x + actor.scale * (x - camera.x * share)
    actor.y = camera.y + actor.scale * (y - camera.y * share)
  end
  add(actor)
end

for star = 1, 90 do
  local x, y = star * star * 0.7549 % 1 * 600 - 310, star * 0.5698 % 1 * 260 - 220
  far(0.25, { circle = 0.9, x = x, y = y, color = { 0.8, 0.8, 1, 0.3 + star % 4 * 0.2 } })
end
far(0.25, { circle = 30, x = 112, y = -126, color = MOON, alpha = 0.08 })
far(0.25, { circle = 19, x = 112, y = -126, color = MOON })

for house = -5, 4 do
  local x, top = house * 66, -45 - house * 0.618 % 1 * 45
  far(0.7, { polygon = { 0, 180, 0, 0, 31, -22, 62, 0, 62, 180 }, x = x, y = top, color = { 0.14, 0.12, 0.28 } })
  far(0.7, { rectangle = { 10, 14 }, x = x + 17 + house % 2 * 27, y = top + 19, color = GOLD, alpha = 0.35 })
end

add { rectangle = { 800, 200 }, y = 84, color = { 0.24, 0.20, 0.40 } }
add { line = { -180, -8, -180, -180 }, width = 4, color = POLE }
add { line = { 180, -8, 180, -180 }, width = 4, color = POLE }
add { line = { { { -180, -178 } }, { { 180, -178 }, { 0, -106 } } }, color = POLE }

local lanterns, halos = {}, {}
for i = 1, 11 do
  local x, color = (i - 6) * 30, ({ GOLD, CORAL, TEAL })[i % 3 + 1]
  local y = -137 - x * x / 900
  add { circle = 5, x = x, y = y, color = { 0.28, 0.25, 0.42 } }
  halos[i] = add { circle = 0, x = x, y = y, color = color, alpha = 0.2 }
  lanterns[i] = add { circle = 5, x = x, y = y, color = color, alpha = 0 }
end

-- The cast, and what is fixed to the picture.
local function player(name, color, x, yaw, colors)
  return add { name = name, x = x, yaw = yaw, figure = { height = 120, ground = true, colors = colors }, data = color }
end

local asleep = { skin = { 0.24, 0.26, 0.34 }, hair = { 0.2, 0.2, 0.3 }, shirt = { 0.2, 0.24, 0.32 } }
local mira = player("Mira", CORAL, -290, math.pi / 2, { shirt = CORAL })
local bolt = player("Bolt", TEAL, 50, -0.5, asleep)

local panel =
  add { rectangle = { 360, 44 }, x = 240, y = 292, color = { 0.04, 0.04, 0.1, 0.9 }, alpha = 0, fixed = true }
local speaker = add { text = "", size = 12, x = 72, y = 275, alpha = 0, fixed = true }
local speech = add { text = "", size = 15, x = 72, y = 291, alpha = 0, fixed = true }
local curtain = add { rectangle = { WIDTH, HEIGHT }, origin = { 0, 0 }, color = { 0, 0, 0 }, fixed = true }

-- The cues. A timeline takes its start values when it is built, so each is built when its turn comes.

-- Brings the dialogue box in with a speaker's name, or with nil takes it away.
local function show_box(who)
  if who then
    speaker.text, speaker.color, speech.text = who.name, who.data, ""
  end
  local change = who and { y = -50, alpha = 1 } or { y = 50, alpha = -1 }
  return anim.timeline { { each = { panel, speaker, speech }, 0.2, change, relative = true } }
end

local function wake_bolt()
  return anim.to(asleep, 0.6, { skin = STEEL, shirt = TEAL }):ease("bounce_in")
end

local function light_lanterns()
  return anim.timeline {
    { each = lanterns, 0.4, { alpha = 1 }, ease = "back_out", stagger = 0.07 },
    { each = halos, 0.4, { circle = 11 }, ease = "back_out", stagger = 0.07, at = 0 },
  }
end

local function mira_enters()
  return anim.timeline {
    { curtain, 1, { alpha = 0 } },
    { camera, 3, { x = 0, y = -72 }, ease = "sine_in_out", at = 0.3 },
    { mira, 2.8, { x = -50 }, ease = "linear", at = 1 },
    { mira, set = { dance = "march" }, at = "<" },
    { mira, set = { dance = false }, at = "-=0.3" },
    { mira, 0.3, { yaw = 0.8 } },
  }
end

return {
  size = { WIDTH, HEIGHT },
  background = { 0.06, 0.06, 0.17 },
  camera = camera,
  actors = actors,
  mira = mira,
  bolt = bolt,
  speech = speech,
  curtain = curtain,
  show_box = show_box,
  mira_enters = mira_enters,
  wake_bolt = wake_bolt,
  light_lanterns = light_lanterns,
}
