-- The demo: a figure dances, a spark writes an "a", things fade in and out, and highlights glare.
--
--   lua5.4 examples/demo.lua [FILE.gif]
local anim = require "anim"
local figure = require "anim.figure"
local render = require "anim.render"

local WIDTH, HEIGHT, FPS, SECONDS = 640, 320, 20, 8
local OPENING = 6.4 -- the loop starts on the whole word, for viewers that show only one frame

-- 16 beats fill the 8 seconds exactly.
-- stylua: ignore
local dance = anim.routine {
  bpm = 120, shape = 1.3, lag = 0.05,
  hip_swing = 0.06, hip_roll = 0.13, hip_yaw = 0.25,
  spine_roll = -0.26, spine_yaw = 0.12, spine_pitch = 0.06, spine_counter = 1.5,
  head_roll = 0.22, head_yaw = 0.2, head_bob = 0.12,
  arm_out = 0.5, arm_swing = -0.65, elbow = 1.9, knee = 0.85,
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
local WRITING = 5
local spark = anim.motion(a, WRITING)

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
local PAGE = { x = 106, y = -4, scale = 0.465 } -- where the letters go on screen

local GOLD, CORAL, VIOLET, TEAL = { 1, 0.76, 0.30 }, { 1, 0.48, 0.36 }, { 0.72, 0.62, 1 }, { 0.22, 0.80, 0.76 }

-- A fader that comes in at `from` and starts to leave at `to`.
local function life(from, to, seconds, parent)
  local fader = anim.fader { pending = true, appear = seconds, teardown = seconds, parent = parent }
  fader:appear(from)
  if to then
    fader:despawn(to)
  end
  return fader
end

-- The letters and words are children of one fader, and so leave together.
local title = life(-1, 7.2, 0.7)
local letters = {
  { path = n, color = CORAL, fader = life(4.2, nil, 0.9, title) },
  { path = i, color = VIOLET, fader = life(4.5, nil, 0.9, title), dot = { 752, 156 } },
  { path = m, color = TEAL, fader = life(4.8, nil, 0.9, title) },
}
local words = {
  { "dance", x = 316, color = GOLD, fader = life(0.2, nil, 0.9, title) },
  { "paths", x = 401, color = CORAL, fader = life(1.2, nil, 0.9, title) },
  { "fades", x = 484, color = VIOLET, fader = life(2.2, nil, 0.9, title) },
  { "glare", x = 565, color = TEAL, fader = life(3.2, nil, 0.9, title) },
}
local spark_fader = life(-0.2, WRITING, 0.4)

-- The stars share one fader, and the floor's lamps another. Each reads it at a time of its own.
local twinkle, pulse = life(0, 1.1, 0.9), life(0, 0.3, 0.3)
-- stylua: ignore
local STARS = { -- x, y, delay
  { 34, 46, 0.3 }, { 232, 34, 2.1 }, { 372, 40, 3.2 }, { 530, 36, 1.2 }, { 606, 60, 2.7 }, { 24, 170, 1.7 },
}
local FLOOR = { x = 130, y = 285, radius = 102, squash = 0.2, lamps = 16 }
local GLARE = { strength = 28, radius = 26, spread = 3, threshold = 735, falloff = 1.4 }

local canvas = render.canvas(WIDTH, HEIGHT)
local pose = anim.humanoid():pose()

local function backdrop()
  local stops = { { 0.04, 0.04, 0.12 }, { 0.07, 0.06, 0.18 }, { 0.17, 0.10, 0.28 } }
  local horizon, sky = 258, anim.image(1, #stops)
  for row, c in ipairs(stops) do
    sky:set(0, row - 1, c[1], c[2], c[3])
  end
  canvas:clear(0.075, 0.06, 0.16)
  canvas:push():scale(WIDTH, horizon / #stops):image(sky):pop()
  for speck = 1, 70 do
    canvas:color(0.7, 0.7, 1, 0.15 + speck % 4 * 0.1)
    canvas:circle(speck * speck * 0.7549 % 1 * WIDTH, speck * 0.5698 % 1 * 190, 0.9)
  end
  local x, y, radius = FLOOR.x, FLOOR.y, FLOOR.radius
  canvas:color(0.6, 0.55, 1, 0.035)
  for spread = 0.7, 1, 0.14 do
    canvas:polygon { x - 34 * spread, 0, x + 34 * spread, 0, x + radius * spread, y, x - radius * spread, y }
  end
  canvas:push():translate(x, y):scale(1, FLOOR.squash)
  canvas:color(0.14, 0.11, 0.29):circle(0, 36, radius)
  canvas:color(0.27, 0.22, 0.48):circle(0, 0, radius)
  canvas:color(0.36, 0.30, 0.58):circle(0, 0, radius * 0.8)
  canvas:pop()
  return canvas:picture()
end

local function draw_lights(t)
  for _, star in ipairs(STARS) do
    local alpha = twinkle:alpha((t + star[3]) % 4)
    canvas:color(1, 1, 1, alpha * 2):circle(star[1] + 0.5, star[2] + 0.5, 0.4 + alpha * 1.3)
  end
  canvas:push():translate(FLOOR.x, FLOOR.y):scale(1, 0.45)
  for lamp = 1, FLOOR.lamps do
    local turn, reach = 2 * math.pi * lamp / FLOOR.lamps, FLOOR.radius * 0.9
    canvas:color(words[lamp % 4 + 1].color, 0.2 + 0.8 * pulse:alpha((t + lamp / 4) % 1))
    canvas:circle(reach * math.cos(turn), reach * math.sin(turn) * FLOOR.squash / 0.45, 4)
  end
  canvas:pop()
end

-- Where the spark has been between two times.
local function trail(from, to)
  local points, steps = {}, math.max(1, math.ceil((to - from) * 50))
  for step = 0, steps do
    points[2 * step + 1], points[2 * step + 2] = spark:at(math.min(from + step / 50, to))
  end
  return points
end

local function neon(points, color, alpha)
  canvas:color(color, alpha * 0.12):line(points, 36)
  canvas:color(color, alpha):line(points, 17)
end

local function draw_title(t)
  canvas:push():translate(PAGE.x, PAGE.y):scale(PAGE.scale)
  for _, letter in ipairs(letters) do
    local alpha, dot = letter.fader:alpha(t), letter.dot
    neon(letter.path:polyline(0.2), letter.color, alpha)
    if dot then
      canvas:circle(dot[1], dot[2], 13):color(1, 1, 1, alpha):circle(dot[1], dot[2], 3.8)
    end
  end
  local glow = spark_fader:alpha(t)
  neon(trail(0, t), GOLD, title:alpha(t) * math.min(t / 0.2, 1))
  for age = 0.1, 0.6, 0.1 do
    canvas:color(1, 0.96, 0.76, 0.3 * glow):line(trail(math.max(t - age, 0), t), 15 - age * 18)
  end
  local x, y = spark:at(t)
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
  canvas:pop()
  for _, word in ipairs(words) do
    canvas:color(word.color, word.fader:alpha(t)):text(word[1], word.x, 208, { size = 19, align = "center" })
  end
end

local function draw_dancer(t)
  pose:reset()
  dance:apply(pose, t)
  local yaw = 0.3 + 0.35 * math.sin(2 * math.pi * t / SECONDS)
  figure.draw(canvas, pose, { x = FLOOR.x, y = FLOOR.y, height = 240, yaw = yaw, pitch = 0.2, ground = true })
end

local name = arg[1] or "build/demo.gif"
local gif, scenery, picture = render.gif(name, { fps = FPS }), backdrop(), anim.image(WIDTH, HEIGHT)
for frame = 0, FPS * SECONDS - 1 do
  local t = (OPENING + frame / FPS) % SECONDS
  canvas:image(scenery)
  draw_lights(t)
  draw_title(t)
  draw_dancer(t)
  gif:add(anim.glare(canvas:picture(picture), GLARE))
end
gif:close()
print("wrote " .. name)
