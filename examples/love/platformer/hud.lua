-- The tally, the name of the latest climb, and the keys.
local game = require "game"
local paint = require "paint"

local hud = {}

local KEYS = "Left, Right or A, D: run        Space, Up or W: jump        X or J: attack        Esc: quit"

local function bar(y, width, height)
  paint.color(paint.INK, 0.7)
  love.graphics.rectangle("fill", 0, y, width, height)
end

function hud.draw(width, height)
  bar(0, width, 54)
  paint.color(paint.CREAM)
  paint.text(("%d / %d"):format(game.count, #game.climbs), 60, 12, 26)
  for i, row in ipairs(game.climbs) do
    local x, found = 110 + (i - 0.5) * (width - 120) / #game.climbs, game.found[row.name]
    paint.star(x, 19, 11, found)
    paint.color(found and paint.GOLD or paint.CREAM, found and 1 or 0.6)
    paint.text(row.name, x, 33, 13)
  end

  paint.color(paint.CREAM, game.won and 1 or game.banner.alpha)
  paint.text(game.won and "You found them all!" or game.banner.name, width / 2, 66, 34)

  bar(height - 28, width, 28)
  paint.color(paint.CREAM)
  paint.text(KEYS, width / 2, height - 22, 14)
end

return hud
