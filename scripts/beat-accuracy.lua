-- Usage: lua scripts/beat-accuracy.lua SOUNDFONT SONG.mid...
-- Renders the start of each song with FluidSynth, and compares what `anim beat` finds with the file's own map.
local anim = require "anim"
local quote = require("spec.support.process").quote

local SECONDS, RATE = 45, 11025
local RENDER = "fluidsynth -qni -R0 -C0 -r %d -O s16 -T raw -F - %s %s 2>/dev/null"
  .. " | ffmpeg -v error -y -f s16le -ar %d -ac 2 -i - -t %d -f wav %s"

---@return boolean whether the tempo holds, within a hundredth of a beat, for as long as is rendered
local function is_steady(tempo)
  for second = 1, SECONDS do
    if math.abs(tempo:beats(second) - second * tempo:bpm() / 60) > 0.01 then
      return false
    end
  end
  return true
end

---@return anim.Tempo?
local function find(song)
  local sound = os.tmpname()
  os.execute(RENDER:format(RATE, quote(arg[1]), quote(song), RATE, SECONDS, quote(sound)))
  local command = assert(io.popen("bin/anim beat " .. quote(sound)))
  local data = assert((rawget(_G, "loadstring") or load)(command:read("*a")))()
  command:close()
  os.remove(sound)
  return data and anim.tempo(data)
end

local songs, tempos, exact, phases = 0, 0, 0, 0
for i = 2, #arg do
  local known = anim.load_tempo(arg[i])
  if is_steady(known) then
    local found = find(arg[i])
    songs = songs + 1
    for _, ratio in ipairs({ 0.5, 1, 2 }) do
      if found and math.abs(found:bpm() - ratio * known:bpm()) <= 0.1 then
        -- At double the tempo, every other beat is on a half beat.
        local period, offset = 60 / known:bpm() / math.max(ratio, 1), found:seconds(0)
        local in_phase = math.abs((offset + period / 2) % period - period / 2) <= 0.04
        tempos, exact, phases = tempos + 1, exact + (ratio == 1 and 1 or 0), phases + (in_phase and 1 or 0)
      end
    end
    print(("%8.3f %8.3f  %s"):format(known:bpm(), found and found:bpm() or 0, arg[i]))
  end
end
local summary = "%d steady songs: %d at the tempo, its half or its double; of those, %d at the tempo and %d in phase"
print(summary:format(songs, tempos, exact, phases))
