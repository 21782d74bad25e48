-- The tempo map of a song's file: a MIDI file's own, or the steady one that best fits a recording. Private.
local root = (...):match("^(.*)%.cli%.[^.]*$")
local console = require(root .. ".cli.console")
local core = require(root .. ".native.core")
local file = require(root .. ".io.file")
local midi = require(root .. ".formats.midi")
local tempos = require(root .. ".time.tempo")

local MAX_SECONDS = 1200 -- of a recording that are heard; the work grows with the square of this

---@param name string
---@return string pcm mono, 16-bit and little-endian, at the core's rate
local function decode(name)
  local words, chunks = { os.getenv("ANIM_FFMPEG") or "ffmpeg" }, {}
  local options = "-nostdin -v error -i FILE -map 0:a:0 -t %d -ac 1 -ar %d -f s16le pipe:1"
  for word in options:format(MAX_SECONDS, core.song_rate):gmatch("%S+") do
    words[#words + 1] = word == "FILE" and "file:" .. name or word
  end
  local ffmpeg, cause, missing = require(root .. ".cli.export.child")(words, chunks)
  if not ffmpeg then
    local advice = "%s was not found. Install ffmpeg, which decodes the song."
    error(missing and advice:format(words[1]) or ("cannot start %s: %s"):format(words[1], cause), 0)
  end
  ffmpeg:finish()
  if ffmpeg.log:find("matches no streams", 1, true) then
    error("it has no sound in it", 0)
  elseif ffmpeg.status ~= 0 or ffmpeg.signal ~= 0 or not chunks[1] and ffmpeg.log ~= "" then
    local said =
      ffmpeg.log:gsub("file:" .. name:gsub("%p", "%%%0") .. ": ", ""):gsub("%s+$", ""):gsub("[\r\n]+", "\n\t")
    error("it is damaged, or is not a sound that ffmpeg can decode:\n\t" .. said, 0)
  end
  return table.concat(chunks)
end

---@param value number
---@return number
local function thousandths(value)
  return math.floor(value * 1000 + 0.5) / 1000
end

---@param name string
---@return anim.Tempo
---@return boolean drifts
local function tempo_of(name)
  local bytes = file.read_path(name, "anim")
  if midi.find(bytes) or bytes == "" then
    return midi.parse(bytes), false
  end
  local bpm, offset, drifts = core.song_grid(decode(name))
  return tempos.new({ bpm = thousandths(bpm), offset = thousandths(offset) }), drifts
end

local song = {}

---Raises, with the file's name, for silence, speech or a broken file.
---@param name string
---@return anim.Tempo
---@return boolean drifts whether a recording strays from the map, because its tempo is not steady
function song.tempo(name)
  return console.with_file(name, tempo_of, name)
end

---@param name string a recording
---@return number seconds that it lasts, as far as it is heard
function song.seconds(name)
  return #console.with_file(name, decode, name) / 2 / core.song_rate
end

return song
