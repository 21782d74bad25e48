-- Who stands where, and what they dance. One crowd poses them all.
local anim = require "anim"

local COLUMNS, ROWS, SPACING = 40, 25, 1.35
local MIXED = { "groove", "cheer", "robot", "hula", "headbang", "twist", "cheer", "twirl" }

local skeleton = anim.humanoid()
local dancers = { skeleton = skeleton, crowd = anim.crowd(skeleton, COLUMNS * ROWS), places = {} }

-- 16 floats for each joint of each dancer. The crowd writes here, and the mesh reads from here.
dancers.matrices = love.data.newByteData(COLUMNS * ROWS * skeleton:count() * 16 * 4)

local random = love.math.newRandomGenerator(7)
for row = 1, ROWS do
  for column = 1, COLUMNS do
    table.insert(dancers.places, {
      x = (column - COLUMNS / 2 - row % 2 / 2 + random:random() * 0.4 - 0.2) * SPACING,
      z = (1 - row + random:random() * 0.4 - 0.2) * SPACING,
      yaw = random:random() - 0.5,
      team = math.floor(random:random() * #MIXED) + 1,
      late = random:random() * 0.06, -- in beats: nobody is quite on time
    })
  end
end

-- The crowd's clock is the count of beats, so each routine is set to one beat a "second", or a slow
-- one to half of that. Then a change of tempo makes no jump.
local routines = {}
for name, original in pairs(anim.routines) do
  local copy = {}
  for key, value in pairs(original) do
    copy[key] = value
  end
  copy.bpm = original.bpm < 80 and 30 or 60
  copy.lag = (original.lag or 0.05) * original.bpm / copy.bpm
  routines[name] = anim.routine(copy)
end

local now = { set = "mixed", weight = 1 }

local function assign()
  for i, place in ipairs(dancers.places) do
    dancers.crowd:set(i, routines[now.set] or routines[MIXED[place.team]], -place.late, now.weight)
  end
end
assign()

-- Goes over to a routine, or to "mixed", by way of standing still for a moment.
function dancers.change_to(set)
  anim.stop(now)
  anim
    .to(now, 0.15, { weight = 0 })
    :onupdate(assign)
    :oncomplete(function()
      now.set = set
    end)
    :after(0.25, { weight = 1 })
    :onupdate(assign)
end

function dancers.update(beats)
  dancers.crowd:apply(beats):matrices(dancers.matrices)
end

return dancers
