-- Keeps a scene's sounds at the previewer's place. Private.
local root = (...):match("^(.*)%.cli%.preview%.[^.]*$")
local console = require(root .. ".cli.console")
local file = require(root .. ".io.file")

local DRIFT = 0.15 -- seconds by which a sound may stray before it is put right

---@type { source: love.Source, at: number, length: number }[]
local tracks = {}

local sound = {}

---@param name string
---@return love.Source
local function open(name)
  local bytes = file.read(name, "anim")
  require "love.sound"
  require "love.audio"
  local ok, source = pcall(love.audio.newSource, love.filesystem.newFileData(bytes, name), "stream")
  return ok and source or error(name .. ": LÖVE cannot play it; it plays Ogg Vorbis, MP3, WAV and FLAC", 0)
end

---Takes these sounds in place of the last. The picture can do without one that fails.
---@param audio anim.Sound[]
---@return string? warning
function sound.load(audio)
  for _, track in ipairs(tracks) do
    track.source:stop()
    track.source:release()
  end
  tracks = {}
  local warning
  for _, entry in ipairs(audio) do
    local ok, source = pcall(open, entry.file)
    if ok then
      local length = source:getDuration()
      source:setVolume(math.min(entry.volume, 1))
      tracks[#tracks + 1] = { source = source, at = entry.at, length = length >= 0 and length or math.huge }
    else
      warning = console.cause(source)
      console.complain(warning)
    end
  end
  return warning
end

---@param seconds number the scene's time
---@param playing boolean
function sound.follow(seconds, playing)
  for _, track in ipairs(tracks) do
    local source, place = track.source, seconds - track.at
    if not (playing and place >= 0 and place < track.length) then
      source:pause()
    elseif source:isPlaying() then
      if math.abs(source:tell() - place) > DRIFT then
        source:seek(place)
      end
    elseif place < math.max(track.length - DRIFT, track.length / 2) then -- or else it has only just ended
      source:seek(place)
      source:play()
    end
  end
end

return sound
