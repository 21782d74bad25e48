-- The demo: a figure dances, a spark writes an "a", things fade in and out, and highlights glare.
local anim = require "anim"

local WIDTH, HEIGHT, SECONDS = 640, 320, 8
-- The loop opens on the whole word, for viewers that show only one frame. It is wiped and written again.
local WIPE, START, WRITING = 0.8, 1.6, 5
local GOLD, CORAL, VIOLET, TEAL = { 1, 0.76, 0.30 }, { 1, 0.48, 0.36 }, { 0.72, 0.62, 1 }, { 0.22, 0.80, 0.76 }

-- 16 beats fill the 8 seconds exactly.
local dance = anim.choreography {
  { "groove", bars = 1 },
  { "disco", bars = 1 },
  { "running_man", bars = 1 },
  { "twirl", bars = 1 },
  bpm = 120,
}

-- Each segment is a destination, then two control points. The "a" is the example that was published
-- with Ren'Py's PathMotion.
local a = anim.path {
  { { 485, 238 } },
  { { 390, 205 }, { 454, 212 }, { 426, 202 } },
  { { 336, 289 }, { 353, 207 }, { 326, 247 } },
  { { 415, 384 }, { 345, 331 }, { 378, 369 } },
  { { 502, 373 }, { 452, 399 }, { 474, 391 } },
  { { 531, 305 }, { 530, 355 }, { 534, 333 } },
  { { 485, 208 }, { 528, 276 }, { 503, 205 } },
  { { 553, 397 }, { 468, 210 }, { 531, 360 } },
}
local n = anim.path {
  { { 574, 212 } },
  { { 612, 394 } },
  { { 658, 208 }, { 590, 290 }, { 600, 208 } },
  { { 732, 394 }, { 712, 208 }, { 712, 310 } },
}
local i = anim.path { { { 764, 212 } }, { { 802, 394 } } }
local m = anim.path {
  { { 830, 212 } },
  { { 868, 394 } },
  { { 904, 208 }, { 846, 290 }, { 852, 208 } },
  { { 972, 394 }, { 950, 208 }, { 952, 310 } },
  { { 1008, 208 }, { 950, 290 }, { 956, 208 } },
  { { 1076, 394 }, { 1054, 208 }, { 1056, 310 } },
}

local actors = {}

-- Adds an actor with the keys of all the tables.
local function add(...)
  local actor = {}
  for _, keys in ipairs { ... } do
    for key, value in pairs(keys) do
      actor[key] = value
    end
  end
  actors[#actors + 1] = actor
end

-- The set ------------------------------------------------------------------------------------------

local FLOOR, RADIUS, SQUASH = { x = 130, y = 285 }, 102, 0.2

local function sky(height, top, middle, bottom)
  local rows = {}
  for row = 1, height do
    local share, pixel = 3 * (row - 0.5) / height - 1.5, ""
    for c, far in ipairs(share < 0 and top or bottom) do
      pixel = pixel .. string.char(math.floor(255 * (middle[c] + (far - middle[c]) * math.min(math.abs(share), 1))))
    end
    rows[row] = (pixel .. "\255"):rep(WIDTH)
  end
  return anim.image(WIDTH, height, table.concat(rows))
end

local function ellipse(radius, squash)
  local points = {}
  for corner = 1, 64 do
    local turn = math.pi * corner / 32
    points[2 * corner - 1], points[2 * corner] = radius * math.cos(turn), radius * squash * math.sin(turn)
  end
  return points
end

local dusk = sky(258, { 0.04, 0.04, 0.12 }, { 0.07, 0.06, 0.18 }, { 0.17, 0.10, 0.28 })
add { image = dusk, origin = { 0, 0 }, layer = -1 }
for speck = 1, 70 do
  local x, y = speck * speck * 0.7549 % 1 * WIDTH, speck * 0.5698 % 1 * 190
  add { circle = 0.9, x = x, y = y, color = { 0.7, 0.7, 1, 0.15 + speck % 4 * 0.1 } }
end
for spread = 0.7, 1, 0.14 do
  local top, bottom = 34 * spread, RADIUS * spread
  add(FLOOR, { polygon = { -top, -FLOOR.y, top, -FLOOR.y, bottom, 0, -bottom, 0 }, color = { 0.6, 0.55, 1, 0.035 } })
end
add(FLOOR, { polygon = ellipse(RADIUS, SQUASH), y = FLOOR.y + 7.2, color = { 0.14, 0.11, 0.29 } })
add(FLOOR, { polygon = ellipse(RADIUS, SQUASH), color = { 0.27, 0.22, 0.48 } })
add(FLOOR, { polygon = ellipse(RADIUS * 0.8, SQUASH), color = { 0.36, 0.30, 0.58 } })

-- The stars share one fader, and the floor's lamps another. Each reads it at a time of its own.
local twinkle = anim.fader({ appear = 0.9, teardown = 0.9 }):appear(0):despawn(1.1)
local pulse = anim.fader({ appear = 0.3, teardown = 0.3 }):appear(0):despawn(0.3)

local function shine(star, _, stage)
  local alpha = twinkle:alpha((stage:time() - START + star.data) % 4)
  star.alpha, star.circle = alpha * 2, 0.4 + alpha * 1.3
end

local function blink(lamp, _, stage)
  lamp.alpha = 0.2 + 0.8 * pulse:alpha((stage:time() - START + lamp.data) % 1)
end

-- stylua: ignore
local STARS = { -- x, y, delay
  { 34, 46, 0.3 }, { 232, 34, 2.1 }, { 372, 40, 3.2 }, { 530, 36, 1.2 }, { 606, 60, 2.7 }, { 24, 170, 1.7 },
}
for _, star in ipairs(STARS) do
  add { circle = 1, x = star[1] + 0.5, y = star[2] + 0.5, data = star[3], update = shine }
end
for lamp = 1, 16 do
  local turn, reach = math.pi * lamp / 8, RADIUS * 0.9
  local place = { x = FLOOR.x + reach * math.cos(turn), y = FLOOR.y + reach * math.sin(turn) * SQUASH }
  local color = ({ GOLD, CORAL, VIOLET, TEAL })[lamp % 4 + 1]
  add(place, { polygon = ellipse(4, 0.45), color = color, data = lamp / 4, update = blink })
end

-- The title ----------------------------------------------------------------------------------------

local PAGE = { x = 106, y = -4, scale = 0.465 } -- where the letters go on screen
local WIPED = { leave = WIPE, fader = { teardown = 0.7 } }

-- Each piece is there twice: until the wipe, and again from its turn.
local function piece(turn, ...)
  add(WIPED, ...)
  add({ enter = START + turn, fader = { appear = 0.9 } }, ...)
end

for _, letter in ipairs { { n, CORAL, 4.2 }, { i, VIOLET, 4.5 }, { m, TEAL, 4.8 } } do
  piece(letter[3], PAGE, { line = letter[1], color = letter[2], width = 36, alpha = 0.12 })
  piece(letter[3], PAGE, { line = letter[1], color = letter[2], width = 17 })
end
piece(4.5, { circle = 6, x = 455.7, y = 68.5, color = VIOLET })
piece(4.5, { circle = 1.77, x = 455.7, y = 68.5 })

local WORDS = { { "dance", 316, GOLD }, { "paths", 401, CORAL }, { "fades", 484, VIOLET }, { "glare", 565, TEAL } }
for place, word in ipairs(WORDS) do
  piece(place - 0.8, { text = word[1], x = word[2], y = 208, size = 19, align = "center", color = word[3] })
end

local spark = anim.motion(a, WRITING)
local spark_fader = anim.fader({ appear = 0.4, teardown = 0.4 }):appear(-0.2):despawn(WRITING)

-- Where the spark has been between two times.
local function trail(from, to)
  local points, steps = {}, math.max(1, math.ceil((to - from) * 50))
  for step = 0, steps do
    points[2 * step + 1], points[2 * step + 2] = spark:at(math.min(from + step / 50, to))
  end
  return points
end

local function write(canvas, _, t)
  local ink, glow, x, y = math.min(t / 0.2, 1), spark_fader:alpha(t), spark:at(t)
  canvas:color(GOLD, ink * 0.12):line(trail(0, t), 36):color(GOLD, ink):line(trail(0, t), 17)
  for age = 0.1, 0.6, 0.1 do
    canvas:color(1, 0.96, 0.76, 0.3 * glow):line(trail(math.max(t - age, 0), t), 15 - age * 18)
  end
  for ember = 1, 10 do
    local age = (t + ember / 10) % 1
    local from_x, from_y = spark:at(t - age)
    if t > age and t - age < WRITING then
      canvas:color(GOLD, anim.fade.teardown(1, age))
      canvas:circle(from_x + math.cos(ember * 2.4) * 70 * age, from_y + (math.sin(ember * 2.4) + age) * 60 * age, 3)
    end
  end
  canvas:color(1, 0.9, 0.6, 0.2 * glow):circle(x, y, 24)
  canvas:color(1, 1, 1):circle(x, y, 6 * glow)
end

add(PAGE, WIPED, { line = a, color = GOLD, width = 36, alpha = 0.12 })
add(PAGE, WIPED, { line = a, color = GOLD, width = 17 })
add(PAGE, { draw = write, enter = START })

add(FLOOR, { figure = { height = 230, pitch = 0.2 }, yaw = 0.35, dance = dance })

return {
  size = { WIDTH, HEIGHT },
  fps = 20,
  duration = SECONDS,
  background = { 0.075, 0.06, 0.16 },
  glare = { strength = 28, radius = 26, spread = 3, threshold = 735, falloff = 1.4 },
  actors = actors,
}
