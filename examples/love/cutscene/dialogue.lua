-- Lines that type themselves out, and then wait for a key.
local anim = require "anim"
local set = require "set"

local dialogue = {}

local pressed = false

local function key()
  return pressed
end

function dialogue.press()
  pressed = true
end

-- For use in a script. One press finishes the line, and the next puts it away. A skip passes over
-- both waits by itself.
function dialogue.say(who, line)
  anim.wait(set.show_box(who))
  pressed = false
  local typing = anim.typewrite(set.speech, "text", line, 28)
  anim.wait_any(typing, key)
  typing:finish()
  pressed = false
  anim.wait(key)
  anim.wait(set.show_box(nil))
end

return dialogue
