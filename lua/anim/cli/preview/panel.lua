-- The previewer's text: the lines under the time bar, and messages over the picture. Private.
local root = (...):match("^(.*)%.cli%.preview%.[^.]*$")
local console = require(root .. ".cli.console")
local lettering = require(root .. ".cli.preview.lettering")
local style = require(root .. ".cli.preview.style")

local graphics, MARGIN, FONT = love.graphics, style.MARGIN, style.FONT

local ALARM, LINE = { 0.5, 0.07, 0.1 }, 17
local HINT = "H all keys    Space play    Left, Right step    I, O loop range    S slow    +, - zoom    G be the player"
local HELP = {
  { "Space", "play or pause" },
  { "Left, Right, the wheel", "step by a frame; with Shift, by a second" },
  { "Home, End, Up, Down", "the first and last frame; the label before and after" },
  { "drag on the bar", "scrub; with Shift, set the loop's range" },
  { "I, O, X, L", "start, end and clear the range; loop or not" },
  { "S", "slow motion" },
  { "+, -, Ctrl and the wheel", "zoom" },
  { "drag the picture, F", "pan; fit it again" },
  { "drag a point or a label", "move it, and save that beside the scene" },
  { "Ctrl+Z", "undo that" },
  { "G", "be the player: click, Enter, or 1 to 9 for a choice" },
  { "C, N, D", "a click on each beat; halve and double its tempo" },
  { "J, K", "move the beats by 10 ms; with Shift, by half a beat" },
  { "P, M, R, Q", "paths, sound, reload, quit" },
}
local LONGEST_MESSAGE = 2000

local panel = {}

---@param text string
---@return string text that LÖVE can print
local function printable(text)
  return (text:sub(1, LONGEST_MESSAGE):gsub("\t", "    "):gsub("[^\n]+", console.clean))
end

---@param text string
---@param color? number[] of the band behind it
function panel.banner(text, color)
  local width = graphics.getWidth()
  local picture = lettering.picture(printable(text), 15, width - 2 * MARGIN)
  graphics.setColor(color or ALARM)
  graphics.rectangle("fill", 0, 0, width, picture:getHeight() + 2 * MARGIN)
  graphics.setColor(style.INK)
  graphics.draw(picture, MARGIN, MARGIN)
end

---@param playback anim.Playback
---@return string
local function timecode(playback)
  local scene, frame = playback.scene, playback:frame()
  if not scene then
    return "--:--:--:--"
  end
  local last = not playback:is_endless() and " / " .. playback:last() or ""
  return ("%s    frame %d%s"):format(scene.clock:timecode(frame), frame, last)
end

function panel.help()
  graphics.setColor(style.BACK[1], style.BACK[2], style.BACK[3], 0.92)
  graphics.rectangle("fill", MARGIN, MARGIN, 520, #HELP * LINE + 2 * MARGIN)
  for i, row in ipairs(HELP) do
    graphics.setColor(style.ACCENT)
    graphics.print(row[1], FONT, 2 * MARGIN, 2 * MARGIN + (i - 1) * LINE)
    graphics.setColor(style.INK)
    graphics.print(row[2], FONT, 2 * MARGIN + 170, 2 * MARGIN + (i - 1) * LINE)
  end
end

---@param playback anim.Playback
---@param switches { [1]: string, [2]: boolean }[] to show at the right
---@param cursor? string where it is in the scene
function panel.draw(playback, switches, cursor)
  local width, height = graphics.getDimensions()
  local y, text = height - 2 * LINE - 2, timecode(playback)
  graphics.setColor(style.INK)
  if playback.playing then
    graphics.polygon("fill", MARGIN, y + 2, MARGIN + 9, y + 7, MARGIN, y + 12)
  else
    graphics.rectangle("fill", MARGIN, y + 2, 3, 10)
    graphics.rectangle("fill", MARGIN + 6, y + 2, 3, 10)
  end
  text = cursor and text .. "        " .. cursor or text
  graphics.print(text, FONT, MARGIN + 18, y)
  local x = width - MARGIN
  for i = #switches, 1, -1 do
    x = x - FONT:getWidth(switches[i][1])
    if x > 3 * MARGIN + FONT:getWidth(text) then
      graphics.setColor(switches[i][2] and style.ACCENT or style.TRACK)
      graphics.print(switches[i][1], FONT, x, y)
    end
    x = x - MARGIN
  end
  graphics.setColor(style.DIM)
  graphics.print(HINT, FONT, MARGIN, y + LINE)
end

return panel
