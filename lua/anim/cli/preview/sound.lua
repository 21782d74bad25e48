-- Keeps a scene's sounds at the previewer's place, and tells how loud they are. Private.
local root = (...):match("^(.*)%.cli%.preview%.[^.]*$")
local console = require(root .. ".cli.console")
local file = require(root .. ".io.file")
local new_waveform = require(root .. ".cli.preview.waveform")
local start_audio = require(root .. ".cli.preview.start_audio")
local volume_at = require(root .. ".stage.verbs.sound").volume_at

local DRIFT = 0.15 -- seconds by which a sound may stray before it is put right

---@class anim.PreviewSoundFile
---@field bytes string
---@field source love.Source to clone
---@field length number seconds
---@field waveform anim.Waveform

---@type table<string, anim.PreviewSoundFile|false>, table<string, anim.PreviewSoundFile|false> by name
local files, earlier_files = {}, {}
---@type table<anim.Sound, love.Source> those that are heard
local voices = {}
local entries = {} ---@type anim.Sound[]

local sound = { revision = 0 } -- which changes with what `loudness` gives

---@param name string
---@return anim.PreviewSoundFile
local function open(name)
  local bytes = file.read(name, "anim")
  if earlier_files[name] and earlier_files[name].bytes == bytes then
    return earlier_files[name] --[[@as anim.PreviewSoundFile]]
  end
  start_audio()
  local data = love.filesystem.newFileData(bytes, name)
  local ok, source = pcall(love.audio.newSource, data, "stream")
  if not ok then
    error(name .. ": LÖVE cannot play it; it plays Ogg Vorbis, MP3, WAV and FLAC", 0)
  end
  local length = love.sound.newDecoder(data --[[@as any]]):getDuration() -- a source has none without a sound device
  return { bytes = bytes, source = source, length = length > 0 and length or math.huge, waveform = new_waveform(data) }
end

---Takes these sounds in place of the last. The picture can do without one that fails.
---@param audio anim.Sound[]
---@param is_new boolean whether the scene has been loaded again, so that its files may have changed
---@return string? warning
function sound.load(audio, is_new)
  if is_new then
    files, earlier_files = {}, files
  end
  entries, sound.revision = audio, sound.revision + 1
  local warning
  for _, entry in ipairs(audio) do
    if files[entry.file] == nil then
      local ok, result = pcall(open, entry.file)
      files[entry.file] = ok and result
      if not ok then
        warning = console.cause(result)
        console.complain(warning)
      end
    end
  end
  return warning
end

---@param entry anim.Sound
---@return number seconds into the scene; math.huge if it has no end
function sound.end_of(entry)
  local opened = files[entry.file]
  local length = opened and (entry.loop and math.huge or opened.length) or 0
  return math.min(entry.stop or math.huge, entry.at + length)
end

---@param from number seconds into the scene
---@param to number
---@return number peak of all that is heard then; 1 is full scale
function sound.loudness(from, to)
  local sum = 0
  for _, entry in ipairs(entries) do
    local opened, start, stop = files[entry.file], math.max(from, entry.at), math.min(to, sound.end_of(entry))
    if opened and start < stop then
      local place = entry.loop and math.fmod(start - entry.at, opened.length) or start - entry.at
      sum = sum + opened.waveform:peak(place, place + stop - start) * volume_at(entry, (start + stop) / 2)
    end
  end
  return sum
end

---@param entry anim.Sound
---@param opened anim.PreviewSoundFile
---@param seconds number
---@param speed number
local function play(entry, opened, seconds, speed)
  local source, place = voices[entry] or opened.source:clone(), math.fmod(seconds - entry.at, opened.length)
  local gap = math.abs(source:tell() - place)
  source:setVolume(math.min(volume_at(entry, seconds), 1))
  source:setPitch(speed)
  source:setLooping(entry.loop == true)
  if not voices[entry] then
    source:play() -- first, since LÖVE 11 goes twice as far in a stream that is sought before it plays
  end
  if not voices[entry] or source:isPlaying() and math.min(gap, opened.length - gap) > DRIFT then
    source:seek(place)
  end
  voices[entry] = source
end

---The first sound may stray from the picture by more than a click can stray from it.
---@param seconds number the scene's time
---@return number seconds that the first sound has reached, if it is playing
function sound.time_heard(seconds)
  local entry = entries[1]
  local source = entry and voices[entry]
  if not (source and source:isPlaying()) then
    return seconds
  end
  local gap = source:tell() - math.fmod(seconds - entry.at, files[entry.file].length)
  return math.abs(gap) <= DRIFT and seconds + gap or seconds
end

---@param seconds number the scene's time
---@param speed number 0 for silence
function sound.follow(seconds, speed)
  local heard = {}
  for _, entry in ipairs(entries) do
    local opened = files[entry.file]
    if opened and speed > 0 and seconds >= entry.at and seconds < sound.end_of(entry) then
      heard[entry] = true
      play(entry, opened, seconds, speed)
    end
  end
  for entry, source in pairs(voices) do
    -- One that has run out is kept while the scene is near its end, or it would start again.
    if not heard[entry] or not source:isPlaying() and seconds < sound.end_of(entry) - DRIFT then
      source:stop()
      if source ~= (files[entry.file] or {}).source then -- with no sound device, a source is its own clone
        source:release()
      end
      voices[entry] = nil
    end
  end
end

---Works a little on the waveforms.
function sound.measure()
  for _, opened in pairs(files) do
    if opened and opened.waveform:work() then
      sound.revision = sound.revision + 1
      break
    end
  end
end

return sound
