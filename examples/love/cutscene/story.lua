-- A whole cutscene, for the previewer, a video and the game in this folder. Nothing here knows about skipping.
local anim = require "anim"

local GOLD, CORAL, TEAL, DARK = { 1, 0.76, 0.3 }, { 1, 0.48, 0.36 }, { 0.22, 0.8, 0.76 }, { 0.28, 0.25, 0.42 }
local mira = { name = "Mira", figure = { height = 115, ground = true, colors = { shirt = CORAL } }, x = -30, y = 187 }
local bolt = { name = "Bolt", figure = { height = 115, ground = true, colors = { shirt = TEAL } }, x = 300, y = 187 }
local moon = { circle = 18, x = 420, y = 36, color = { 1, 0.96, 0.8 }, layer = -2 }
local ground = { rectangle = { 480, 95 }, origin = { 0, 1 }, y = 270, color = { 0.24, 0.2, 0.4 } }
local actors, lanterns = { moon, ground, mira, bolt }, {}
for i = 1, 11 do
  local roof, house = 125 - i * 0.618 % 1 * 45, { 0, 99, 0, 0, 25, -18, 50, 0, 50, 99 }
  table.insert(actors, { polygon = house, x = i * 49 - 60, y = roof, color = { 0.14, 0.12, 0.28 }, layer = -1 })
  lanterns[i] = { circle = 5, x = 60 + i * 30, y = 62 - (i - 6) ^ 2, color = DARK }
  table.insert(actors, lanterns[i])
end

local function script(stage)
  local music = stage:sound("theme.ogg", { loop = true, volume = 0.6, fade_in = 2 })
  anim.wait(stage:walk(mira, { x = 190 }, 2.5))
  stage:say(mira, "Wake up, Bolt! It is festival night, the whole town is on its way, and every lantern has gone out.")
  stage:say(bolt, "Battery at {color=#f66}{shake}3%{/shake}{/color}.{pause=0.4} That is enough for just one thing.")
  stage:label "choice"
  if stage:choose { "Light the lanterns", "Dance in the dark" } == 1 then
    stage:sound "chime.ogg"
    anim.wait(stage:transition("iris", 1.5, function()
      for i, lantern in ipairs(lanterns) do
        lantern.color, lantern.circle = ({ GOLD, CORAL, TEAL })[i % 3 + 1], 7
      end
    end, { center = { bolt.x, 120 }, softness = 0.2 }))
  end
  mira.dance, bolt.dance = "groove", "robot"
  stage:say(mira, "Then {wave}make it count{/wave}, and don't stop until the sun comes up!")
  stage:label "dawn"
  anim.wait(stage:transition("dissolve", 2.5, function()
    stage.background, moon.color, moon.y, bolt.dance = { 0.95, 0.6, 0.45 }, GOLD, 70, false
  end))
  stage:say(bolt, "Battery at 0%. Worth it.")
  anim.wait(music:stop(1.5), stage:walk(mira, { x = -30 }, 2.5))
end

return {
  size = { 480, 270 },
  background = { 0.06, 0.06, 0.17 },
  dialogue = { markup = true, speakers = { Mira = { name_color = CORAL }, Bolt = { name_color = TEAL, rate = 25 } } },
  actors = actors,
  script = script,
}
