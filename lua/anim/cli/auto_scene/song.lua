-- What a music video needs to know of its song: the tempo map and the length. Private.
local root = (...):match("^(.*)%.cli%.auto_scene%.[^.]*$")
local anim = require(root)
local console = require(root .. ".cli.console")
local file = require(root .. ".io.file")
local kind_of = require(root .. ".cli.auto_scene.kind")
local midi = require(root .. ".formats.midi")
local show = require(root .. ".cli.auto_scene.show")
local song = require(root .. ".cli.song")
local sound_length = require(root .. ".io.sound_length")

---@param name string a MIDI file, or a Lua file such as `anim beat` prints
---@return anim.Tempo
local function load_tempo(name)
  if midi.find(file.read(name, "anim")) then
    return (song.tempo(name))
  end
  local _, data = kind_of(name)
  if type(data) ~= "table" then
    show.fail(name, "expected a tempo map: a MIDI file, or Lua that returns a table such as { bpm = 120 }")
  end
  return show.from(name, anim.tempo, data)
end

---Plain values, which can be handed to other threads so that they need not listen again.
---@class anim.HeardSong
---@field tempo string the map's source
---@field seconds number

---@param options anim.AutoSceneOptions
---@return anim.HeardSong
return function(options)
  local name = options.song --[[@as string]]
  local bytes = file.read(name, "anim")
  if midi.find(bytes) then
    show.fail(name, "a MIDI file holds no sound; give a recording of it as --song, and this file as --tempo")
  end
  local tempo, drifts
  if options.tempo then
    tempo = load_tempo(options.tempo)
  else
    tempo, drifts = song.tempo(name)
  end
  if drifts then
    console.complain(name .. ": its tempo seems to change, so the dance may stray; --tempo takes a map of your own")
  end
  return { tempo = tempo:tosource(), seconds = sound_length(bytes) or song.seconds(name) }
end
