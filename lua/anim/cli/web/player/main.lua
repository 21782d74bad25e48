-- The game that plays a scene in a page. `anim web` writes the scene's name into scene.txt.
local root = "anim"
local anim = require(root) -- first, since it mounts the rest
local anim_love = require(root .. ".love")
local file = require(root .. ".io.file")
local sound = require(root .. ".cli.preview.sound")

local LONGEST_STEP = 0.25 -- seconds; a hidden page gets no frames
local MARGIN = 12

-- The files that the scene names from the root are in its folder too.
function file.is_absolute()
  return false
end

local scene = anim.load_scene(love.filesystem.read("scene.txt"), { interactive = true, mute = true })
local stage, seconds = scene:seek(0), 0
local state = "ready" ---@type "ready"|"playing"|"over" a browser plays no sound before a click
local has_waited, audio, sounds = false, nil, 0

love.graphics.setFont(love.graphics.newFont(16))

---@return number x, number y, number zoom of the scene in the window
local function placement()
  local width, height = love.graphics.getDimensions()
  local zoom = math.min(width / scene.size[1], height / scene.size[2])
  return math.floor((width - zoom * scene.size[1]) / 2), math.floor((height - zoom * scene.size[2]) / 2), zoom
end

---@param x number
---@param y number in the window
---@return number x, number y in the scene
local function to_scene(x, y)
  local left, top, zoom = placement()
  return (x - left) / zoom, (y - top) / zoom
end

---@return string label, number x, number y, number width, number height
local function button()
  local label = state == "ready" and "Click to play" or state == "over" and "Play again" or "Skip"
  local font, window_width, window_height = love.graphics.getFont(), love.graphics.getDimensions()
  local width, height = font:getWidth(label) + 2 * MARGIN, font:getHeight() + 2 * MARGIN
  if state == "ready" then
    return label, math.floor((window_width - width) / 2), math.floor((window_height - height) / 2), width, height
  end
  return label, window_width - width - MARGIN, MARGIN, width, height
end

local function start()
  scene:restore({ frame = 0, fps = scene.fps, inputs = {} })
  state, seconds, has_waited = "playing", 0, false
end

local function skip()
  if stage.script and not stage.script:done() or scene.frames == math.huge then
    has_waited = true
    scene:skip()
  else
    seconds = math.max(seconds, scene.duration)
  end
end

function love.keypressed(key)
  local _, selected = stage:waiting()
  local goes_on = key == "space" or key == "return"
  if goes_on and state == "ready" then
    start()
  elseif goes_on then
    scene:press()
  elseif key == "escape" and state == "playing" then
    skip()
  elseif selected and (key == "up" or key == "down") then
    stage:select(selected + (key == "up" and -1 or 1))
  end
end

function love.mousemoved(x, y)
  stage:select(to_scene(x, y))
end

function love.mousepressed(x, y)
  local _, left, top, width, height = button()
  local on_button = x >= left and x < left + width and y >= top and y < top + height
  if state == "ready" or state == "over" and on_button then
    start()
  elseif on_button then
    skip()
  else
    scene:press(to_scene(x, y))
  end
end

function love.update(dt)
  if state == "ready" then
    return
  end
  seconds = seconds + math.min(dt, LONGEST_STEP)
  -- A scene that never waits ends as its film does. Otherwise its script says when, and the stage lives on.
  local is_held = not has_waited and scene.clock:frame(seconds) >= scene.frames
  stage = scene:seek(is_held and scene.frames - 1 or scene.clock:frame(seconds))
  has_waited = has_waited or stage:waiting() ~= nil
  local is_done = has_waited and not stage:waiting() and (not stage.script or stage.script:done())
  state = (is_held or is_done) and "over" or "playing"
  if scene.audio ~= audio or #scene.audio ~= sounds then
    audio, sounds = scene.audio, #scene.audio
    sound.load(audio, false)
  end
  sound.follow(seconds, is_held and 0 or 1)
end

function love.draw()
  local x, y, zoom = placement()
  love.graphics.setColor(1, 1, 1)
  anim_love.draw(scene, x, y, 0, zoom)
  local label, left, top, width, height = button()
  love.graphics.setColor(0, 0, 0, 0.6)
  love.graphics.rectangle("fill", left, top, width, height, 6)
  love.graphics.setColor(1, 1, 1)
  love.graphics.print(label, left + MARGIN, top + MARGIN)
end
