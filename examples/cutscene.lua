-- A cutscene: the camera comes down on a square, Mira wakes a robot, they dance, and the picture fades.
--
--   lua5.4 examples/cutscene.lua [FILE.gif [STILL.png]]
local anim = require "anim"
local figure = require "anim.figure"
local render = require "anim.render"

local WIDTH, HEIGHT, FPS = 480, 270, 20
local STILL_FRAME = 230
local GOLD, CORAL, TEAL, STEEL = { 1, 0.76, 0.30 }, { 1, 0.48, 0.36 }, { 0.22, 0.80, 0.76 }, { 0.62, 0.68, 0.78 }

-- The cast and the set are plain tables. The ground is at y = 0.
local camera = { x = -90, y = -250, zoom = 1 }
local curtain = { alpha = 1 }
local speech = { alpha = 0, text = "" }
local mira = { name = "Mira", color = CORAL, x = -290, yaw = math.pi / 2, pose = anim.humanoid():pose() }
local bolt = { name = "Bolt", color = TEAL, x = 50, yaw = -0.5, pose = anim.humanoid():pose() }
mira.colors = { shirt = CORAL }
bolt.colors = { skin = { 0.24, 0.26, 0.34 }, hair = { 0.2, 0.2, 0.3 }, shirt = { 0.2, 0.24, 0.32 } }

local lanterns = {}
for i = 1, 11 do
  local x = (i - 6) * 30
  lanterns[i] = { x = x, y = -142 - x * x / 900, glow = 0, color = ({ GOLD, CORAL, TEAL })[i % 3 + 1] }
end

-- The scene ----------------------------------------------------------------------------------------

local function say(who, line)
  speech.who, speech.text = who, ""
  anim.wait(anim.to(speech, 0.2, { alpha = 1 }))
  anim.wait(anim.typewrite(speech, "text", line, 28))
  anim.wait(0.9) -- a game would wait for a key: anim.wait(function() return pressed("space") end)
  anim.wait(anim.to(speech, 0.2, { alpha = 0 }))
end

local scene = anim.script(function()
  anim.wait(anim.timeline {
    { curtain, 1, { alpha = 0 } },
    { camera, 3, { x = 0, y = -72 }, ease = "sine_in_out", at = 0.3 },
    { mira, 2.8, { x = -50 }, ease = "linear", at = 1 },
    { mira.pose, 2.8, dance = anim.routines.march, fade = 0.3, at = "<" },
    { mira, 0.3, { yaw = 0.8 } },
  })

  anim.to(camera, 2, { zoom = 1.2, y = -62 }):ease("sine_in_out")
  say(mira, "Wake up, Bolt. It's festival night!")
  anim.wait(anim.to(bolt.colors, 0.6, { skin = STEEL, shirt = TEAL }):ease("bounce_in"))
  say(bolt, "Battery at 3%. Enough for one dance.")

  -- A timeline takes its start values when it is built, so this one is built when its turn comes.
  local dance = anim.timeline {
    { each = lanterns, 0.4, { glow = 1 }, ease = "back_out", stagger = 0.07 },
    { camera, 1.2, { zoom = 1.05, y = -76 }, ease = "sine_in_out", at = "<" },
    { label = "music", at = 0.4 },
    { mira.pose, 6, dance = anim.routines.groove, fade = 0.4, at = "music" },
    { bolt.pose, 6, dance = anim.routines.robot, fade = 0.4, at = "music" },
    { mira, 1, { yaw = 0.3 + 2 * math.pi }, ease = "sine_in_out", at = "music+=2" },
    { camera, 2.4, { y = -150, zoom = 0.9 }, ease = "sine_in", at = "music+=3.6" },
  }
  dance:play()
  say(mira, "Then make it count!")
  anim.wait(dance, anim.to(curtain, 1.5, { alpha = 1 }):ease("sine_in_out"):delay(2.9))
end)

-- The drawing, which knows nothing of time ---------------------------------------------------------

local canvas = render.canvas(WIDTH, HEIGHT)

local function box(x, y, width, height)
  canvas:polygon { x, y, x + width, y, x + width, y + height, x, y + height }
end

-- Far layers follow only a share of the camera's move.
local function layer(share, draw)
  canvas:push():translate(WIDTH / 2, HEIGHT / 2):scale(camera.zoom ^ share)
  canvas:translate(-camera.x * share, -camera.y * share)
  draw()
  canvas:pop()
end

local function draw_sky()
  for star = 1, 90 do
    canvas:color(0.8, 0.8, 1, 0.3 + star % 4 * 0.2)
    canvas:circle(star * star * 0.7549 % 1 * 600 - 310, star * 0.5698 % 1 * 260 - 220, 0.9)
  end
  canvas:color(1, 0.96, 0.8, 0.08):circle(112, -126, 30):color(1, 0.96, 0.8):circle(112, -126, 19)
end

local function draw_houses()
  for house = -5, 4 do
    local x, top = house * 66, -45 - house * 0.618 % 1 * 45
    canvas:color(0.14, 0.12, 0.28):polygon { x, 90, x, top, x + 31, top - 22, x + 62, top, x + 62, 90 }
    canvas:color(GOLD, 0.35)
    box(x + 12 + house % 2 * 27, top + 12, 10, 14)
  end
end

local function draw_square()
  canvas:color(0.24, 0.20, 0.40)
  box(-400, -16, 800, 200)
  local wire = { -180, -178 }
  for _, lantern in ipairs(lanterns) do
    wire[#wire + 1], wire[#wire + 2] = lantern.x, lantern.y
  end
  wire[#wire + 1], wire[#wire + 2] = 180, -178
  canvas:color(0.36, 0.32, 0.52):line(wire):line({ -180, -8, -180, -180 }, 4):line({ 180, -8, 180, -180 }, 4)
  for _, lantern in ipairs(lanterns) do
    local x, y = lantern.x, lantern.y + 5
    canvas:color(0.28, 0.25, 0.42):circle(x, y, 5)
    canvas:color(lantern.color, 0.2):circle(x, y, 11 * lantern.glow)
    canvas:color(lantern.color, lantern.glow):circle(x, y, 5)
  end
  for _, who in ipairs({ mira, bolt }) do
    figure.draw(canvas, who.pose, { x = who.x, y = 0, height = 120, yaw = who.yaw, colors = who.colors, ground = true })
  end
end

local function draw()
  canvas:clear(0.06, 0.06, 0.17)
  layer(0.25, draw_sky)
  layer(0.7, draw_houses)
  layer(1, draw_square)
  if speech.alpha > 0 then
    local top = HEIGHT - 50 * speech.alpha
    canvas:color(0.04, 0.04, 0.1, 0.9 * speech.alpha)
    box(60, top, WIDTH - 120, 44)
    canvas:color(speech.who.color, speech.alpha):text(speech.who.name, 72, top + 5, { size = 12 })
    canvas:color(1, 1, 1, speech.alpha):text(speech.text, 72, top + 21, { size = 15 })
  end
  canvas:color(0, 0, 0, curtain.alpha)
  box(0, 0, WIDTH, HEIGHT)
end

local name, still = arg[1] or "build/cutscene.gif", arg[2]
local gif, picture, frame = render.gif(name, { fps = FPS }), anim.image(WIDTH, HEIGHT), 0
while not scene:done() do
  anim.update(1 / FPS)
  draw()
  gif:add(canvas:picture(picture))
  frame = frame + 1
  if still and frame == STILL_FRAME then
    picture:save(still)
  end
end
gif:close()
print("wrote " .. name)
