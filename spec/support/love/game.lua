-- Plays an example game in real LÖVE, with scripted input and a fixed dt. Use it inside
-- `love.describe`. The script is Lua text that runs in the game after love.load, with the `play` of
-- game_driver.lua. It may require the game's modules, and returns a table of plain data:
--
--   local seen, shots = game.play("examples/love/field", [[
--     play.hold("up").run(2).release("up").screenshot("walked")
--     return { z = require("walker").z }
--   ]])
--   assert.is_true(seen.z < 0 and game.share(shots.walked, is_green) > 0.3)
--
-- The variable ANIM_SCREENSHOTS names a folder in which to keep the screenshots.
local anim = require "anim"
local files = require "spec.support.files"
local json = require "dkjson"
local love = require "spec.support.love"

local game = {}

-- Gives what the script returned, and its screenshots as images, by name. The options are those of
-- love.run. A game that fails, or a script that does, raises with all that it printed.
function game.play(folder, script, options)
  local run = { files = {} }
  for key, value in pairs(options or {}) do
    run[key] = value
  end
  run.files["spec_script.lua"] = "local play = ...; " .. script
  local result, shots = nil, {}
  files.in_folder(function(scratch, list)
    run.after = ("require('spec.support.love.game_driver')(%q, %q)"):format("spec_script.lua", scratch)
    local output, status = love.run(folder, run)
    assert(status == 0, ("%s ended with status %s:\n%s"):format(folder, status, output))
    result = json.decode((assert(files.read(scratch .. "/result.json"), "the game quit early:\n" .. output)))
    local kept = os.getenv("ANIM_SCREENSHOTS")
    for _, file in ipairs(list()) do
      local name = file:match("^(.*)%.png$")
      if name then
        shots[name] = anim.load_image(scratch .. "/" .. file)
        if kept then
          shots[name]:save(("%s/%s-%s"):format(kept, folder:match("[^/]*$"), file))
        end
      end
    end
  end)
  return result, shots
end

-- The share of the pixels for which test(x, y) holds, in a box of left, top, right and bottom.
local function share_of(image, box, test)
  local width, height = image:size()
  local left, top, right, bottom = 0, 0, width, height
  if box then
    left, top = math.floor(box[1] * width), math.floor(box[2] * height)
    right, bottom = math.floor(box[3] * width), math.floor(box[4] * height)
  end
  local count = 0
  for y = top, bottom - 1 do
    for x = left, right - 1 do
      count = count + (test(x, y) and 1 or 0)
    end
  end
  return count / ((right - left) * (bottom - top))
end

-- The share of a picture for which test(r, g, b) holds. `box` is { left, top, right, bottom }, each
-- from 0 to 1, and is all of it by default.
function game.share(image, test, box)
  return share_of(image, box, function(x, y)
    return test(image:get(x, y))
  end)
end

-- The share of two pictures in which a channel differs by more than 8 levels.
function game.changed(a, b, box)
  return share_of(a, box, function(x, y)
    local r1, g1, b1 = a:get(x, y)
    local r2, g2, b2 = b:get(x, y)
    return math.max(math.abs(r1 - r2), math.abs(g1 - g2), math.abs(b1 - b2)) > 8.5 / 255
  end)
end

return game
