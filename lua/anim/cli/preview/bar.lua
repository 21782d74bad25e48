-- The previewer's time bar: a track with the waveform, and above it lanes of labels, dialogue and sounds. Private.
local root = (...):match("^(.*)%.cli%.preview%.[^.]*$")
local console = require(root .. ".cli.console")
local lettering = require(root .. ".cli.preview.lettering")
local sound = require(root .. ".cli.preview.sound")
local style = require(root .. ".cli.preview.style")

local graphics, MARGIN = love.graphics, style.MARGIN

local TRACK, LANE, FOOT = 20, 18, 36 -- heights; the foot is the text under the bar
local ROOMY = 450 -- a window less high has no lanes
local REACH, LONGEST_NAME = 6, 200 -- pixels beside a label's mark; bytes
local LABEL, LINE, SOUND = { 1, 0.85, 0.4 }, { 0.25, 0.33, 0.55 }, { 0.18, 0.42, 0.36 }
local WAVE, RANGE = { 0.4, 0.8, 0.68, 0.8 }, { 1, 0.62, 0.36, 0.22 }
local NONE = {}

---@class anim.TimeBar
---@field top number
---@field span integer the last frame on it
---@field package _playback anim.Playback
---@field package _lanes table<string, number> the top of each
---@field package _length number in pixels
---@field package _seconds number at its right end
---@field package _wave { key: string?, [integer]: number } the loudness under each pixel
local Bar = {}
Bar.__index = Bar

---@param name string
---@return love.Image|love.Text
local function picture_of(name)
  return lettering.picture(console.clean((name:sub(1, LONGEST_NAME):gsub("%c", " "))), 12)
end

---Fits it to the window and the scene. A scene with no end gets a minute, and more as it plays.
---@param is_held boolean keeps the span, which must not change under a drag
function Bar:arrange(is_held)
  local playback, width, height = self._playback, graphics.getDimensions()
  local scene = playback.scene
  if not is_held then
    local minutes = math.floor(playback.seconds / 60) + 1
    self.span = scene and playback:is_endless() and math.ceil(60 * scene.fps * minutes) or playback:last()
  end
  self._length, self._seconds = width - 2 * MARGIN, scene and scene.clock:seconds(math.max(self.span, 1)) or 1
  self.top, self._lanes = height - FOOT - TRACK, {}
  for _, lane in ipairs(scene and height >= ROOMY and { "audio", "lines", "labels" } or NONE) do
    if playback[lane][1] or playback.interactive then
      self.top = self.top - LANE
      self._lanes[lane] = self.top + 2
    end
  end
end

---@param seconds number
---@return number x in the window
function Bar:x_of(seconds)
  return MARGIN + self._length * math.min(seconds / self._seconds, 1)
end

---@param x number in the window
---@return integer frame the nearest
function Bar:frame_at(x)
  return math.floor(math.max(0, math.min((x - MARGIN) / self._length, 1)) * self.span + 0.5)
end

---@param x number in the window
---@param y number
---@return anim.Label?
function Bar:label_at(x, y)
  local top, found, least = self._lanes.labels, nil, math.huge
  for _, label in ipairs(top and y >= top and y < top + LANE and self._playback.labels or NONE) do
    local past = x - self:x_of(label.time)
    if past >= -REACH and math.abs(past) < least and past <= REACH + picture_of(label.name):getWidth() then
      found, least = label, math.abs(past)
    end
  end
  return found
end

---Prints as much as fits between two places.
local function caption(name, left, right, top)
  if right - left > 8 then
    graphics.setScissor(left, top, right - left, LANE)
    graphics.draw(picture_of(name), math.floor(left) + 3, top)
    graphics.setScissor()
  end
end

---@param text_end? number where the next block starts, if it may lie over this one
local function block(color, text, left, right, top, text_end)
  graphics.setColor(style.BACK)
  graphics.rectangle("fill", left - 1, top, math.max(right - left, 2) + 2, LANE - 2)
  graphics.setColor(color)
  graphics.rectangle("fill", left, top, math.max(right - left, 2), LANE - 2)
  graphics.setColor(style.INK)
  caption(text, left, math.min(right, text_end or right) - 2, top)
end

---@param self anim.TimeBar
---@param held? anim.Label
---@param held_at? number
local function draw_lanes(self, held, held_at)
  local lanes, playback = self._lanes, self._playback
  for i, entry in ipairs(lanes.audio and playback.audio or NONE) do
    local later, left, right = playback.audio[i + 1], self:x_of(entry.at), self:x_of(sound.end_of(entry))
    local text_end = later and later.at > entry.at and self:x_of(later.at) or nil
    block(SOUND, entry.file:match("[^/]*$"), left, right, lanes.audio, text_end)
  end
  for _, line in ipairs(lanes.lines and playback.lines or NONE) do
    local text = line.who and line.who .. ": " .. line.text or line.text
    block(
      LINE,
      text,
      self:x_of(line.time),
      self:x_of(line.finish or math.max(line.time, playback.seconds)),
      lanes.lines
    )
  end
  for i, label in ipairs(lanes.labels and playback.labels or NONE) do
    local is_held, later = held == label, playback.labels[i + 1]
    local x = self:x_of(is_held and held_at or label.time)
    graphics.setColor(is_held and style.INK or LABEL)
    graphics.rectangle("fill", math.floor(x) - 1, lanes.labels, 2, LANE - 2)
    caption(label.name, x + 1, later and not is_held and self:x_of(later.time) - 2 or graphics.getWidth(), lanes.labels)
  end
end

---@param self anim.TimeBar
---@param middle number
local function draw_wave(self, middle)
  local key, step = table.concat({ sound.revision, self._length, self._seconds }, " "), self._seconds / self._length
  if self._wave.key ~= key then
    self._wave = { key = key }
    for i = 1, self._length do
      self._wave[i] = math.min(sound.loudness((i - 1) * step, i * step), 1)
    end
  end
  graphics.setColor(WAVE)
  for i, loudness in ipairs(self._wave) do
    if loudness > 0 then
      local reach = math.sqrt(loudness) * (TRACK / 2 - 1) -- so that quiet sounds show too
      graphics.rectangle("fill", MARGIN + i - 1, middle - reach, 1, 2 * reach)
    end
  end
end

---@param held? anim.Label one that is being dragged
---@param held_at? number seconds
function Bar:draw(held, held_at)
  local playback, width, height = self._playback, graphics.getDimensions()
  local scene, middle, tall = playback.scene, height - FOOT - TRACK / 2, height - FOOT - self.top
  graphics.setColor(style.BACK)
  graphics.rectangle("fill", 0, self.top, width, height - self.top)
  graphics.setColor(style.TRACK)
  graphics.rectangle("fill", MARGIN, middle - 1, self._length, 2)
  if not scene then
    return
  end
  draw_wave(self, middle)
  draw_lanes(self, held, held_at)
  if playback.loop then
    local left, right = self:x_of(playback.loop[1]), self:x_of(playback.loop[2])
    graphics.setColor(RANGE[1], RANGE[2], RANGE[3], playback.looping and RANGE[4] or RANGE[4] / 3)
    graphics.rectangle("fill", left, self.top, math.max(right - left, 1), tall)
  end
  local x = self:x_of(scene.clock:seconds(playback:frame()))
  graphics.setColor(style.ACCENT)
  graphics.rectangle("fill", math.floor(x), self.top, 1, tall)
  graphics.circle("fill", x, middle, 6, 24)
end

---@param playback anim.Playback
---@return anim.TimeBar
return function(playback)
  local self = setmetatable({ _playback = playback, _wave = {} }, Bar)
  self:arrange(false)
  return self
end
