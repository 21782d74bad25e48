-- A scene's audio, as ffmpeg's inputs and filters. Private.

local RATE = 48000 -- samples a second; Opus takes no other
-- ffmpeg's own way from mono to stereo is 3 dB quieter.
local TO_STEREO = "aformat=sample_fmts=fltp:sample_rates="
  .. RATE
  .. ":channel_layouts=mono|stereo,"
  .. "pan=stereo|FL=FL+FC|FR=FR+FC"
local FROM_ZERO = "asetpts=N/SR/TB"

local sound = {}

---Raises unless each of a scene's sounds can be read.
---@param sounds anim.Sound[]
function sound.check(sounds)
  for index, entry in ipairs(sounds) do
    local handle, problem = io.open(entry.file, "rb")
    if handle then
      local byte, failure = handle:read(1)
      problem = not byte and (failure or "it is empty") or nil
      handle:close()
    end
    if problem then
      error(("audio %d: %s: cannot read it: %s"):format(index, entry.file, (problem:gsub("^.*: ", ""))), 0)
    end
  end
end

---@param seconds number
---@return number
local function samples(seconds)
  return math.floor(seconds * RATE + 0.5)
end

---@param entry anim.Sound
---@param to number seconds into the scene at which the track ends
---@return string filters each with its comma, which loop, cut and fade it in its own time
local function shape(entry, to)
  local filters = {}
  if entry.loop then
    filters[1] = ("aloop=loop=-1:size=%.0f,%s,"):format(samples(to - entry.at) + 1, FROM_ZERO)
  end
  if entry.loop or entry.stop then
    filters[#filters + 1] = ("atrim=end_sample=%.0f,"):format(samples(math.min(entry.stop or to, to) - entry.at) + 1)
  end
  if entry.fade_in then
    filters[#filters + 1] = ("afade=t=in:ss=0:ns=%.0f,"):format(samples(entry.fade_in) + 1)
  end
  local stop, fade_out = entry.stop, entry.fade_out
  if stop and fade_out then
    -- A fade that is longer than the sound begins before it, and so at less than full volume.
    local fade = math.min(fade_out, stop - entry.at)
    local first = samples(stop - fade - entry.at)
    local filter = "afade=t=out:ss=%.0f:ns=%.0f,volume=%.9g,"
    filters[#filters + 1] = filter:format(math.max(0, first), samples(fade) + 1, fade / fade_out)
  end
  return table.concat(filters)
end

---Mixes sounds into a track named [sound], of exactly the time from `from` to `to`.
---@param sounds anim.Sound[]
---@param from number seconds into the scene
---@param to number
---@return string[] files ffmpeg's inputs from 1
---@return string graph of filters, in which no name of a file appears
function sound.mix(sounds, from, to)
  local start, length = samples(from), samples(to) - samples(from)
  local files, copies = {}, {}
  -- Silence sets the track's length, and is all of it when no sound falls within these frames.
  local chains = { ("anullsrc=r=%d:cl=stereo,atrim=end_sample=%.0f[s0]"):format(RATE, math.max(length, 1)) }
  local labels = { "[s0]" }
  for index, entry in ipairs(sounds) do
    if entry.at < to and (entry.stop or to) > from then
      if not copies[entry.file] then
        files[#files + 1], copies[entry.file] = entry.file, {}
      end
      local delay, copy, label = samples(entry.at) - start, ("[c%d]"):format(index), ("[s%d]"):format(index)
      local place = delay >= 0 and ("adelay=%.0fS:all=1"):format(delay) or ("atrim=start_sample=%.0f"):format(-delay)
      chains[#chains + 1] = ("%s%svolume=%.9g,%s%s"):format(copy, shape(entry, to), entry.volume, place, label)
      labels[#labels + 1] = label
      table.insert(copies[entry.file], copy)
    end
  end
  -- A file is decoded once, however often it is heard.
  for index, name in ipairs(files) do
    chains[#chains + 1] = ("[%d:a:0]%s,asplit=%d%s"):format(index, TO_STEREO, #copies[name], table.concat(copies[name]))
  end
  local mixer = "%samix=inputs=%d:duration=first:normalize=0,%s[sound]"
  chains[#chains + 1] = mixer:format(table.concat(labels), #labels, FROM_ZERO)
  return files, table.concat(chains, ";")
end

return sound
