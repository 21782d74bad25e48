-- Renders every built-in routine from the front and the side: a strip of frames for each, as
-- <name>.png, and all of them dancing, as routines.gif.
--
--   lua5.4 examples/routines.lua [FOLDER [NAME...]]
local anim = require "anim"
local figure = require "anim.figure"
local render = require "anim.render"

local folder = arg[1] or "build"
local names = {}
for i = 2, #arg do
  names[i - 1] = anim.routines[arg[i]] and arg[i] or error("there is no routine called " .. arg[i], 0)
end
if #names == 0 then
  for name in pairs(anim.routines) do
    names[#names + 1] = name
  end
  table.sort(names)
end

local PAPER, INK = { 0.16, 0.16, 0.25 }, { 0.86, 0.86, 0.94 }
local CELL_WIDTH, CELL_HEIGHT, TITLE = 160, 230, 30
local FRONT, SIDE = 0, math.pi / 2

local pose = anim.humanoid():pose()

local function dancer(name)
  local routine = anim.routine(anim.routines[name])
  local bpm = anim.routines[name].bpm or 100
  local function draw(canvas, beat, yaw, x, y)
    pose:reset()
    routine:apply(pose, beat * 60 / bpm)
    figure.draw(
      canvas,
      pose,
      { x = x + CELL_WIDTH / 2, y = y + CELL_HEIGHT - 14, height = 190, yaw = yaw, ground = true }
    )
  end
  return { name = name, bpm = bpm, draw = draw }
end

local function write_strip(d)
  local columns, beats = 8, math.max(2, anim.routines[d.name].arm_beats or 2)
  local canvas = render.canvas(columns * CELL_WIDTH, TITLE + 2 * CELL_HEIGHT)
  canvas:clear(PAPER):color(INK)
  canvas:text(("%s, %g bpm"):format(d.name, d.bpm), 10, 6, { size = 18 })
  for column = 0, columns - 1 do
    local beat, x = beats * column / columns, column * CELL_WIDTH
    canvas:text(("beat %g"):format(beat), x + 10, TITLE + CELL_HEIGHT - 6, { size = 10 })
    d.draw(canvas, beat, FRONT, x, TITLE)
    d.draw(canvas, beat, SIDE, x, TITLE + CELL_HEIGHT)
  end
  canvas:picture():save(("%s/%s.png"):format(folder, d.name))
end

-- Each tempo is rounded to a whole number of bars in the film, so that it loops.
local function write_film(dancers)
  local fps, seconds, columns = 20, 6, math.min(#dancers, 3)
  local canvas = render.canvas(columns * 2 * CELL_WIDTH, math.ceil(#dancers / columns) * (TITLE + CELL_HEIGHT))
  local gif, picture = render.gif(folder .. "/routines.gif", { fps = fps }), canvas:picture()
  for frame = 0, fps * seconds - 1 do
    canvas:clear(PAPER):color(INK)
    for i, d in ipairs(dancers) do
      local x, y = (i - 1) % columns * 2 * CELL_WIDTH, math.floor((i - 1) / columns) * (TITLE + CELL_HEIGHT)
      local beat = 4 * math.max(1, math.floor(seconds * d.bpm / 240 + 0.5)) * frame / (fps * seconds)
      canvas:text(d.name, x + CELL_WIDTH, y + 10, { size = 18, align = "center" })
      d.draw(canvas, beat, FRONT, x + 12, y + TITLE)
      d.draw(canvas, beat, SIDE, x + CELL_WIDTH - 12, y + TITLE)
    end
    gif:add(canvas:picture(picture))
  end
  gif:close()
end

local dancers = {}
for i, name in ipairs(names) do
  dancers[i] = dancer(name)
  write_strip(dancers[i])
end
write_film(dancers)
print(("wrote %d strips and routines.gif in %s"):format(#dancers, folder))
