-- The half of game.lua that runs inside LÖVE. It takes the place of love.run and of the keyboard.
-- Only a screenshot draws, since software GL is slow. Each call gives `play`, so they chain.
local files = require "spec.support.files"
local json = require "dkjson"

local love = rawget(_G, "love")

local play, down, folder = { dt = 1 / 60 }, {}, nil

local function is_down(...)
  for _, key in ipairs(type((...)) == "table" and (...) or { ... }) do
    if down[key] then
      return true
    end
  end
  return false
end

-- Puts a key down, with its event, unless it is down already.
function play.hold(key)
  if not down[key] then
    down[key] = true
    love.handlers.keypressed(key, key, false)
  end
  return play
end

function play.release(key)
  if down[key] then
    down[key] = nil
    love.handlers.keyreleased(key, key)
  end
  return play
end

-- Runs one update, or `count` of them.
function play.step(count)
  for _ = 1, count or 1 do
    love.update(play.dt)
  end
  return play
end

function play.run(seconds)
  return play.step(math.floor(seconds / play.dt + 0.5))
end

-- Holds a key for one update.
function play.press(key)
  return play.hold(key).step().release(key)
end

-- Updates until done() is true, and raises if that takes more than `seconds` (30).
function play.run_until(done, seconds)
  for _ = 0, (seconds or 30) / play.dt do
    if done() then
      return play
    end
    play.step()
  end
  error(("still waiting after %g seconds"):format(seconds or 30), 2)
end

-- Draws a frame as love.run does, and keeps what the window shows.
function play.screenshot(name)
  local graphics = love.graphics
  graphics.origin()
  graphics.clear(graphics.getBackgroundColor())
  love.draw()
  graphics.captureScreenshot(function(pixels)
    files.write(("%s/%s.png"):format(folder, name), pixels:encode("png"):getString())
  end)
  graphics.present()
  return play
end

return function(script, results)
  folder = results
  love.keyboard.isDown, love.keyboard.isScancodeDown = is_down, is_down
  function love.run()
    if love.load then
      love.load({}, {})
    end
    local result = assert(love.filesystem.load(script))(play)
    files.write(folder .. "/result.json", json.encode(result or {}))
    return function()
      return 0
    end
  end
end
