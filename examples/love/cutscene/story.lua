-- What happens, in order. Nothing here knows about skipping: a skip runs these same lines at once.
local anim = require "anim"
local say = require("dialogue").say
local set = require "set"

local camera, mira, bolt = set.camera, set.mira, set.bolt

local story = { battery = 100 } -- what the rest of a game would go by

function story.script()
  anim.wait(set.mira_enters())
  anim.wait(anim.to(camera, 1, { zoom = 1.2, y = -62 }):ease("sine_in_out"))
  say(mira, "Bolt! The lanterns have gone out.")

  anim.wait(set.wake_bolt())
  say(bolt, "Stand back. I have been saving up.")

  bolt.dance = "cheer"
  anim.wait(anim.to(camera, 1.2, { zoom = 1, y = -84 }):ease("sine_in_out"))
  anim.wait(set.light_lanterns(), anim.to(story, 1, { battery = 3 }))
  bolt.dance, mira.dance = false, "cheer"
  say(mira, "You did it! How much is left?")

  mira.dance = false
  say(bolt, ("Battery at %d%%. Enough for one dance."):format(story.battery))
  bolt.dance = "robot"
end

return story
