-- Every built-in routine, from the front and the side.
local anim = require "anim"

local SECONDS, COLUMNS, CELL_WIDTH, CELL_HEIGHT = 6, 4, 320, 230
local PAPER, INK = { 0.16, 0.16, 0.25 }, { 0.86, 0.86, 0.94 }
local FIGURE = { height = 150 }

-- Each tempo is rounded to a whole number of passes in the film, so that it loops.
local function looping(routine)
  local copy = {}
  for key, value in pairs(routine) do
    copy[key] = value
  end
  local beats = routine.turn and routine.beats * 2 * math.pi / routine.turn or routine.beats
  copy.bpm = math.floor(SECONDS * routine.bpm / 60 / beats + 0.5) * beats * 60 / SECONDS
  return copy
end

local actors, cell = {}, 0
for name, routine in pairs(anim.routines) do -- in a scene, `pairs` goes in sorted order
  local x, y = (cell % COLUMNS + 0.5) * CELL_WIDTH, math.floor(cell / COLUMNS) * CELL_HEIGHT
  local dance, floor = looping(routine), y + CELL_HEIGHT - 14
  actors[3 * cell + 1] = { text = name, x = x, y = y + 10, size = 18, align = "center", color = INK }
  actors[3 * cell + 2] = { figure = FIGURE, dance = dance, x = x - 68, y = floor }
  actors[3 * cell + 3] = { figure = FIGURE, dance = dance, x = x + 68, y = floor, yaw = math.pi / 2 }
  cell = cell + 1
end

return {
  size = { COLUMNS * CELL_WIDTH, math.ceil(cell / COLUMNS) * CELL_HEIGHT },
  fps = 20,
  duration = SECONDS,
  background = PAPER,
  actors = actors,
}
