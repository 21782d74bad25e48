-- The previewer's own drawing: the bar under the picture, and an error over it. Private.
local root = (...):match("^(.*)%.cli%.preview%.[^.]*$")
local console = require(root .. ".cli.console")

local graphics = love.graphics

local HEIGHT, MARGIN = 56, 12
local BACK, TRACK, DIM = { 0.08, 0.08, 0.11 }, { 0.25, 0.25, 0.33 }, { 0.6, 0.6, 0.7 }
local INK, ACCENT, ALARM = { 0.92, 0.92, 0.97 }, { 1, 0.62, 0.36 }, { 0.5, 0.07, 0.1 }
local HELP = "Space play    Left, Right step (Shift: 1 s)    Home, End    drag to scrub    L loop    P paths    "
  .. "M mute    R reload    Q quit"
local LONGEST_MESSAGE = 2000

local font, large_font = graphics.newFont(12), graphics.newFont(15)

local panel = { HEIGHT = HEIGHT }

---The last frame on the bar. A scene with no end gets a minute, and more as it plays.
---@param playback anim.Playback
---@return integer
function panel.span(playback)
  local scene = playback.scene
  if scene and scene.frames == math.huge then
    return math.ceil(60 * scene.fps * (math.floor(playback.seconds / 60) + 1))
  end
  return playback:last()
end

---@param x number in the window
---@return number share of the bar, from 0 to 1
function panel.share_at(x)
  return math.max(0, math.min((x - MARGIN) / (graphics.getWidth() - 2 * MARGIN), 1))
end

---@param text string
---@return string text that LÖVE can print
local function printable(text)
  return (text:sub(1, LONGEST_MESSAGE):gsub("\t", "    "):gsub("[^\n]+", console.clean))
end

---@param text string
---@param color? number[] of the band behind it
function panel.banner(text, color)
  local width = graphics.getWidth()
  text = printable(text)
  local _, lines = large_font:getWrap(text, width - 2 * MARGIN)
  graphics.setColor(color or ALARM)
  graphics.rectangle("fill", 0, 0, width, #lines * large_font:getHeight() + 2 * MARGIN)
  graphics.setColor(INK)
  graphics.printf(text, large_font, MARGIN, MARGIN, width - 2 * MARGIN)
end

---@param playback anim.Playback
---@return string
local function timecode(playback)
  local scene, frame = playback.scene, playback:frame()
  if not scene then
    return "--:--:--:--"
  end
  local last = scene.frames < math.huge and " / " .. playback:last() or ""
  return ("%s    frame %d%s"):format(scene.clock:timecode(frame), frame, last)
end

---@param playback anim.Playback
---@param switches { [1]: string, [2]: boolean }[] to show at the right
function panel.draw(playback, switches)
  local width, height = graphics.getDimensions()
  local top, length = height - HEIGHT, width - 2 * MARGIN
  local done = length * playback:frame() / math.max(panel.span(playback), 1)
  graphics.setColor(BACK)
  graphics.rectangle("fill", 0, top, width, HEIGHT)
  graphics.setColor(TRACK)
  graphics.rectangle("fill", MARGIN, top + 8, length, 4)
  graphics.setColor(ACCENT)
  graphics.rectangle("fill", MARGIN, top + 8, done, 4)
  graphics.circle("fill", MARGIN + done, top + 10, 6, 24)

  local y, text = top + 20, timecode(playback)
  graphics.setColor(INK)
  if playback.playing then
    graphics.polygon("fill", MARGIN, y + 2, MARGIN + 9, y + 7, MARGIN, y + 12)
  else
    graphics.rectangle("fill", MARGIN, y + 2, 3, 10)
    graphics.rectangle("fill", MARGIN + 6, y + 2, 3, 10)
  end
  graphics.print(text, font, MARGIN + 18, y)
  local x = width - MARGIN
  for i = #switches, 1, -1 do
    x = x - font:getWidth(switches[i][1])
    if x > 3 * MARGIN + font:getWidth(text) then
      graphics.setColor(switches[i][2] and ACCENT or TRACK)
      graphics.print(switches[i][1], font, x, y)
    end
    x = x - MARGIN
  end
  graphics.setColor(DIM)
  graphics.print(font:getWidth(HELP) > length and HELP:gsub("    ", ", ") or HELP, font, MARGIN, y + 17)
end

return panel
