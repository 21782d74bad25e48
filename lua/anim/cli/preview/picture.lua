-- The scene's picture. It is drawn out of sight and only when it changes, so the last good one outlasts an error.
-- Private.
local root = (...):match("^(.*)%.cli%.preview%.[^.]*$")
local anim_love = require(root .. ".love")
local draw_guides = require(root .. ".cli.preview.guides")
local guarded = require(root .. ".cli.preview.watchdog")

local graphics = love.graphics

local BACKDROP = { 0.1, 0.1, 0.13 } -- behind a scene with no background

---@type love.Canvas?, love.Canvas?
local back_buffer, front_buffer
local drawn = ""

local picture = {}

---It leaves a push for its caller to undo, with any that the scene leaves.
---@param playback anim.Playback
---@param scale number
---@param with_paths boolean
local function paint(playback, scale, with_paths)
  graphics.push("all")
  graphics.setCanvas(back_buffer --[[@as love.Canvas]])
  graphics.clear(BACKDROP)
  graphics.setColor(1, 1, 1)
  anim_love.draw(playback.scene, 0, 0, 0, scale)
  if with_paths then
    draw_guides(playback.stage, scale)
  end
end

---Draws the playback's frame, if that is not the one at hand.
---@param playback anim.Playback
---@param width number the room that it has in the window
---@param height number
---@param with_paths boolean
---@return boolean drew
function picture.update(playback, width, height, with_paths)
  if not playback:ready() then
    return false
  end
  local size = playback.scene.size
  local scale = math.min(width / size[1], height / size[2])
  width, height = math.max(1, math.floor(size[1] * scale + 1e-6)), math.max(1, math.floor(size[2] * scale + 1e-6))
  local wanted = table.concat({ playback.loads, playback:frame(), width, height, tostring(with_paths) }, " ")
  if wanted == drawn then
    return false
  end
  if back_buffer and (back_buffer:getWidth() ~= width or back_buffer:getHeight() ~= height) then
    back_buffer:release()
    back_buffer = nil
  end
  back_buffer = back_buffer or graphics.newCanvas(width, height)
  local ok, problem = guarded(paint, playback, scale, with_paths)
  while graphics.getStackDepth() > 0 do
    graphics.pop()
  end
  if ok then
    drawn, back_buffer, front_buffer = wanted, front_buffer, back_buffer
  else
    playback:fail(problem)
  end
  return true
end

---@param width number the room that it has in the window
---@param height number
---@param brightness number
function picture.draw(width, height, brightness)
  if front_buffer then
    local across, down = front_buffer:getDimensions()
    local scale = math.min(width / across, height / down)
    scale = math.abs(scale - 1) < 0.005 and 1 or scale
    graphics.setColor(brightness, brightness, brightness)
    graphics.draw(
      front_buffer,
      math.floor((width - across * scale) / 2),
      math.floor((height - down * scale) / 2),
      0,
      scale
    )
  end
end

return picture
