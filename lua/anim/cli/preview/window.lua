-- The previewer's window: LÖVE's callbacks. Private.
local root = (...):match("^(.*)%.cli%.preview%.[^.]*$")
local console = require(root .. ".cli.console")
local file = require(root .. ".io.file")
local guides = require(root .. ".cli.preview.guides")
local mouse = require(root .. ".cli.preview.mouse")
local new_preview = require(root .. ".cli.preview.state")
local panel = require(root .. ".cli.preview.panel")
local picture = require(root .. ".cli.preview.picture")
local press_key = require(root .. ".cli.preview.keys")

local WARNING = { 0.4, 0.28, 0.05 }
local REST = 0.008 -- seconds, for a screen with no vsync

---@param preview anim.Preview
local function draw(preview)
  local playback, view, shot, drag = preview.playback, preview.view, preview.shots.shown, preview.drag or {}
  love.graphics.clear(0.04, 0.04, 0.055)
  if shot then
    picture.draw(shot, view, playback.problem and 0.4 or 1)
  end
  if shot and preview.shows_paths and not playback.problem then
    guides.draw(shot.guides, drag.handle and drag.edits or preview.edits, view, drag.handle)
  end
  local notice = preview:notice()
  if playback.problem then
    panel.banner(playback.problem .. "\nSave the file to try again.")
  elseif notice then
    panel.banner(notice, WARNING)
  end
  preview.bar:draw(drag.label, drag.time)
  panel.draw(playback, {
    { ("zoom %.0f%%"):format(100 * view.scale), view:has_moved() },
    { ("speed %g"):format(playback.speed), playback.speed ~= 1 },
    { "player", playback.interactive },
    { "loop", playback.looping },
    { "paths", preview.shows_paths },
    { preview.click:describe(), preview.click.on },
    { "sound", preview.has_sound },
  }, mouse.coordinates(preview))
  if preview.shows_help then
    panel.help()
  end
end

---@param name string
---@param options? anim.AutoSceneOptions
---@return anim.Playback
---@return anim.Preview
return function(name, options)
  local preview = new_preview(name, options)
  file.disk_only = true -- the previewer's own game has a main.lua too

  function love.keypressed(key, _, repeated)
    press_key(preview, key, repeated)
  end

  function love.mousepressed(x, y, button)
    mouse.pressed(preview, x, y, button)
  end

  function love.mousemoved(x, y)
    mouse.moved(preview, x, y)
  end

  function love.mousereleased(_, _, button)
    mouse.released(preview, button)
  end

  function love.wheelmoved(_, turns)
    mouse.wheel(preview, turns)
  end

  function love.update(dt)
    if not preview:update(dt) then
      love.timer.sleep(REST)
    end
  end

  function love.draw()
    draw(preview)
  end

  love.keyboard.setKeyRepeat(true)
  love.window.setTitle(console.clean(name) .. " - anim preview")
  preview.playback:reload()
  preview:update(0)
  return preview.playback, preview
end
