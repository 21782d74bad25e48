-- Prints the least time of a frame of each side of the race that its argument names. A frame stops short of the draw
-- call, which a software renderer would swamp.
local love = rawget(_G, "love")

function love.load(arguments)
  local race, best = require(arguments[1]), { math.huge, math.huge }
  for _ = 1, race.frames / 10 do
    for side, frame in ipairs(race) do
      for _ = 1, 10 do
        local from = love.timer.getTime()
        frame()
        best[side] = math.min(best[side], love.timer.getTime() - from)
      end
    end
  end
  race.check()
  print(best[1], best[2])
  love.event.quit()
end
