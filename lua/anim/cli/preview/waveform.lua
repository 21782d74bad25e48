-- Measures how loud each moment of a sound's file is, a little in each frame. Private.

local RATE = 100 -- peaks a second
local CHUNK_BYTES, BUDGET = 65536, 0.004 -- of samples; seconds for each call of `work`

---@class anim.Waveform
---@field peaks number[] from 0 to 1, as far as they are known
---@field package _decoder? love.Decoder nil once it is done
---@field package _samples integer read so far
local Waveform = {}
Waveform.__index = Waveform

---@return boolean whether there was anything left to do
function Waveform:work()
  local decoder, peaks, deadline = self._decoder, self.peaks, love.timer.getTime() + BUDGET
  if not decoder then
    return false
  end
  local per_peak = decoder:getSampleRate() * decoder:getChannelCount() / RATE
  repeat
    local ok, chunk = pcall(decoder.decode, decoder)
    if not (ok and chunk) then
      self._decoder = nil
      break
    end
    local count = chunk:getSampleCount() * chunk:getChannelCount()
    for i = 0, count - 1 do
      local place = math.floor((self._samples + i) / per_peak) + 1
      peaks[place] = math.max(peaks[place] or 0, math.abs(chunk:getSample(i)))
    end
    self._samples = self._samples + count
    chunk:release()
  until love.timer.getTime() > deadline
  return true
end

---@param from number seconds into the file
---@param to number
---@return number peak from 0 to 1
function Waveform:peak(from, to)
  local peak = 0
  for i = math.floor(from * RATE) + 1, math.min(math.floor(to * RATE) + 1, #self.peaks) do
    peak = math.max(peak, self.peaks[i] or 0)
  end
  return peak
end

---@param data love.FileData that LÖVE can play
---@return anim.Waveform
return function(data)
  local decoder = love.sound.newDecoder(data --[[@as any]], CHUNK_BYTES)
  return setmetatable({ peaks = {}, _decoder = decoder, _samples = 0 }, Waveform)
end
