-- Wrapped dialogue in three writing systems, a choice, two transitions and music. The fonts are those of Debian's
-- fonts-dejavu-core and fonts-vlgothic; elsewhere, name your own.
local anim = require "anim"

local FONTS = "/usr/share/fonts/truetype/"
local DAY, NIGHT, GRASS = { 0.5, 0.75, 0.95 }, { 0.07, 0.08, 0.2 }, { 0.3, 0.5, 0.3 }
local olga = { name = "Ольга", figure = { height = 150, ground = true }, x = -40, y = 250 }
local slime = { name = "スライム", sheet = "assets/slime.json", x = 680, y = 250, origin = { 0.5, 1 }, scale = 4 }
local sun = { circle = 28, x = 540, y = 60, color = { 1, 0.9, 0.5 } }
slime.tag, slime.filter = "idle", "nearest"

local function script(stage)
  local music = stage:sound("love/cutscene/theme.ogg", { loop = true, volume = 0.6, fade_in = 1 })
  anim.wait(stage:walk(olga, { x = 220 }, 2), stage:walk(slime, { x = 420 }, { seconds = 2, play = "hop" }))
  stage:say "Two travellers meet on the road to Łódź, and neither has a word of the other's language."
  stage:say(
    olga,
    "Здравствуйте! Вы не подскажете, далеко ли отсюда до ближайшего города?"
  )
  stage:say(
    slime,
    "ごめんなさい、よく分かりません。でも、もうすぐ日が暮れますから、一緒に行きましょう。"
  )
  stage:label "choice"
  local together = stage:choose { "Пойдём вместе!", "さようなら。" } == 1
  stage:sound "love/cutscene/chime.ogg"
  anim.wait(stage:transition("wipe", 1.5, function()
    stage.background, sun.color, sun.circle = NIGHT, { 0.95, 0.95, 1 }, 18
  end, { softness = 0.3 }))
  stage:walk(slime, { x = 700 }, { seconds = 2, play = "hop" })
  anim.wait(stage:walk(olga, { x = together and 700 or -60 }, 2))
  anim.wait(
    music:stop(1.5),
    stage:transition("iris", 1.5, function()
      stage:add { rectangle = { 640, 360 }, x = 320, y = 180, color = { 0, 0, 0 } }
      stage:add { text = "The End", size = 32, align = "center", x = 320, y = 160 }
    end, { reverse = true })
  )
  anim.wait(1.5)
end

return {
  size = { 640, 360 },
  background = DAY,
  dialogue = { font = { FONTS .. "dejavu/DejaVuSans.ttf", FONTS .. "vlgothic/VL-Gothic-Regular.ttf" } },
  actors = { sun, { rectangle = { 640, 130 }, origin = { 0, 0 }, y = 230, color = GRASS }, olga, slime },
  script = script,
}
