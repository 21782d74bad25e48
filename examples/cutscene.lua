-- A cutscene: the camera comes down on a square, Mira wakes a robot, they dance, and the picture fades.
local anim = require "anim"

local WIDTH, HEIGHT = 480, 270
local GOLD, CORAL, TEAL, STEEL = { 1, 0.76, 0.30 }, { 1, 0.48, 0.36 }, { 0.22, 0.80, 0.76 }, { 0.62, 0.68, 0.78 }
local MOON, POLE = { 1, 0.96, 0.8 }, { 0.36, 0.32, 0.52 }

local camera, actors = { x = -90, y = -250 }, {}

local function add(actor)
  actors[#actors + 1] = actor
  return actor
end

-- The set. The ground is at y = 0. ------------------------------------------------------------------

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

-- The cast, and what is fixed to the picture -------------------------------------------------------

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

-- The action ---------------------------------------------------------------------------------------

local function slide(change)
  return anim.timeline { { each = { panel, speaker, speech }, 0.2, change, relative = true } }
end

local function say(who, line)
  speaker.text, speaker.color, speech.text = who.name, who.data, ""
  anim.wait(slide { y = -50, alpha = 1 })
  anim.wait(anim.typewrite(speech, "text", line, 28))
  anim.wait(0.9) -- a game would wait for a key: anim.wait(function() return pressed("space") end)
  anim.wait(slide { y = 50, alpha = -1 })
end

local function script()
  anim.wait(anim.timeline {
    { curtain, 1, { alpha = 0 } },
    { camera, 3, { x = 0, y = -72 }, ease = "sine_in_out", at = 0.3 },
    { mira, 2.8, { x = -50 }, ease = "linear", at = 1 },
    { mira, set = { dance = "march" }, at = "<" },
    { mira, set = { dance = false }, at = "-=0.3" },
    { mira, 0.3, { yaw = 0.8 } },
  })

  anim.to(camera, 2, { zoom = 1.2, y = -62 }):ease("sine_in_out")
  say(mira, "Wake up, Bolt. It's festival night!")
  anim.wait(anim.to(asleep, 0.6, { skin = STEEL, shirt = TEAL }):ease("bounce_in"))
  say(bolt, "Battery at 3%. Enough for one dance.")

  -- A timeline takes its start values when it is built, so this one is built when its turn comes.
  anim.add(anim.timeline {
    { each = lanterns, 0.4, { alpha = 1 }, ease = "back_out", stagger = 0.07 },
    { each = halos, 0.4, { circle = 11 }, ease = "back_out", stagger = 0.07, at = 0 },
    { camera, 1.2, { zoom = 1.05, y = -76 }, ease = "sine_in_out", at = 0 },
    { label = "music", at = 0.4 },
    { mira, set = { dance = "groove" }, at = "music" },
    { bolt, set = { dance = "robot" }, at = "music" },
    { mira, 1, { yaw = 0.3 + 2 * math.pi }, ease = "sine_in_out", at = "music+=2" },
    { camera, 2.4, { y = -150, zoom = 0.9 }, ease = "sine_in", at = "music+=3.6" },
    { curtain, 1.5, { alpha = 1 }, ease = "sine_in_out", at = "-=1.5" },
  })
  say(mira, "Then make it count!")
end

return {
  size = { WIDTH, HEIGHT },
  fps = 20,
  background = { 0.06, 0.06, 0.17 },
  camera = camera,
  actors = actors,
  script = script,
}
