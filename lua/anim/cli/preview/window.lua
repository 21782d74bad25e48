-- The previewer's window: LÖVE's callbacks, and its keys. Private.
local root = (...):match("^(.*)%.cli%.preview%.[^.]*$")
local console = require(root .. ".cli.console")
local file = require(root .. ".io.file")
local new_playback = require(root .. ".cli.preview.playback")
local panel = require(root .. ".cli.preview.panel")
local picture = require(root .. ".cli.preview.picture")
local sound = require(root .. ".cli.preview.sound")

local WARNING = { 0.4, 0.28, 0.05 }
local REST = 0.008 -- seconds, for a screen with no vsync

---@param name string
---@param options? anim.AutoSceneOptions
---@return anim.Playback
return function(name, options)
  local playback = new_playback(name, options)
  file.disk_only = true -- the previewer's own game has a main.lua too
  local shows_paths, has_sound, loads = true, true, 0
  local warning, dragged_span ---@type string?, integer?

  local function step(direction)
    local far = playback.scene and love.keyboard.isDown("lshift", "rshift")
    playback:step(direction * (far and math.ceil(playback.scene.fps) or 1))
  end

  -- stylua: ignore
  local KEYS = {
    space = function() playback:toggle() end,
    left = function() step(-1) end,
    right = function() step(1) end,
    home = function() playback:go(0) end,
    ["end"] = function() playback.playing = false playback:go(panel.span(playback)) end,
    l = function() playback.looping = not playback.looping end,
    p = function() shows_paths = not shows_paths end,
    m = function() has_sound = not has_sound end,
    r = function() playback:reload() end,
    q = love.event.quit,
    escape = love.event.quit,
  }
  KEYS[","], KEYS["."] = KEYS.left, KEYS.right

  function love.keypressed(key, _, repeated)
    local act = KEYS[key]
    if act and (not repeated or act == KEYS.left or act == KEYS.right) then
      act()
    end
  end

  local function scrub(x)
    if dragged_span then
      playback:go(panel.share_at(x) * dragged_span + 0.5)
    end
  end

  love.mousemoved = scrub

  function love.mousepressed(x, y, button)
    if button == 1 and y >= love.graphics.getHeight() - panel.HEIGHT then
      dragged_span = panel.span(playback)
      scrub(x)
    end
  end

  function love.mousereleased(_, _, button)
    dragged_span = button ~= 1 and dragged_span or nil
  end

  function love.wheelmoved(_, y)
    playback:step(-y)
  end

  function love.update(dt)
    playback:update(dragged_span and 0 or dt)
    if playback.loads ~= loads then
      loads, warning = playback.loads, sound.load(playback.scene.audio)
    end
    sound.follow(playback.seconds, has_sound and playback.playing and playback:ready() and not dragged_span)
    if
      not picture.update(playback, love.graphics.getWidth(), love.graphics.getHeight() - panel.HEIGHT, shows_paths)
    then
      love.timer.sleep(playback.reached and not playback:ready() and 0 or REST)
    end
  end

  function love.draw()
    love.graphics.clear(0.04, 0.04, 0.055)
    picture.draw(love.graphics.getWidth(), love.graphics.getHeight() - panel.HEIGHT, playback.problem and 0.4 or 1)
    if playback.problem then
      panel.banner(playback.problem .. "\nSave the file to try again.")
    elseif warning then
      panel.banner(warning, WARNING)
    end
    panel.draw(playback, { { "loop", playback.looping }, { "paths", shows_paths }, { "sound", has_sound } })
  end

  love.keyboard.setKeyRepeat(true)
  love.window.setTitle(console.clean(name) .. " - anim preview")
  playback:reload()
  return playback
end
