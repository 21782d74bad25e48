-- A cutscene: the camera comes down on a square, Mira wakes a robot, they dance, and the picture fades.
local anim = require "anim"
local set = dofile "love/cutscene/set.lua"

local camera, mira, bolt = set.camera, set.mira, set.bolt

local function say(who, line)
  anim.wait(set.show_box(who))
  anim.wait(anim.typewrite(set.speech, "text", line, 28))
  anim.wait(0.9) -- the game in love/cutscene waits for a key
  anim.wait(set.show_box(nil))
end

local function script()
  anim.wait(set.mira_enters())

  anim.to(camera, 2, { zoom = 1.2, y = -62 }):ease("sine_in_out")
  say(mira, "Wake up, Bolt. It's festival night!")
  anim.wait(set.wake_bolt())
  say(bolt, "Battery at 3%. Enough for one dance.")

  anim.add(set.light_lanterns())
  anim.add(anim.timeline {
    { camera, 1.2, { zoom = 1.05, y = -76 }, ease = "sine_in_out" },
    { label = "music", at = 0.4 },
    { mira, set = { dance = "groove" }, at = "music" },
    { bolt, set = { dance = "robot" }, at = "music" },
    { mira, 1, { yaw = 0.3 + 2 * math.pi }, ease = "sine_in_out", at = "music+=2" },
    { camera, 2.4, { y = -150, zoom = 0.9 }, ease = "sine_in", at = "music+=3.6" },
    { set.curtain, 1.5, { alpha = 1 }, ease = "sine_in_out", at = "-=1.5" },
  })
  say(mira, "Then make it count!")
end

return {
  size = set.size,
  fps = 20,
  background = set.background,
  camera = camera,
  actors = set.actors,
  script = script,
}
