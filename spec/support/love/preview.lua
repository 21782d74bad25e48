-- Runs inside LÖVE: starts the previewer, and plays a user who edits its files and presses its keys.
local love = rawget(_G, "love")
local files = require "spec.support.files"

local user = {}

function user.frames(count)
  for _ = 1, count do
    coroutine.yield()
  end
end

function user.wait(what, condition, seconds)
  local deadline = love.timer.getTime() + (seconds or 10)
  while not condition() do
    assert(love.timer.getTime() < deadline, "gave up waiting for " .. what)
    coroutine.yield()
  end
end

function user.screen()
  local shot
  love.graphics.captureScreenshot(function(image)
    shot = image
  end)
  user.wait("a screenshot", function()
    return shot
  end)
  return shot
end

-- Waits until the window has that colour at a point.
function user.sees(what, x, y, color)
  user.wait(what, function()
    local r, g, b = user.screen():getPixel(x, y)
    return math.max(math.abs(r - color[1]), math.abs(g - color[2]), math.abs(b - color[3])) < 0.1
  end)
end

function user.send(...)
  love.event.push(...)
  user.frames(2)
end

function user.press(key)
  user.send("keypressed", key, key, false)
end

user.save = files.write

-- Calls `story(playback, preview)` as a coroutine, one step a frame, and then quits.
function user.start(file, story)
  local playback, preview = require "anim.cli.preview.window"(file)
  local update, thread = love.update, coroutine.create(story)
  function love.update(dt)
    update(dt)
    local ok, problem = coroutine.resume(thread, playback, preview)
    assert(ok, debug.traceback(thread, tostring(problem)))
    if coroutine.status(thread) == "dead" then
      print("the story is over")
      os.exit(0)
    end
  end
end

return user
