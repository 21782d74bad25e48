-- Sound files for specs.
local sounds = {}

local function little(value, count)
  local bytes = {}
  for i = 1, count do
    bytes[i], value = string.char(value % 256), math.floor(value / 256)
  end
  return table.concat(bytes)
end

---A WAV file of a 500 Hz square wave at half of full scale.
function sounds.wav(seconds)
  local data = ((("\0\64"):rep(8)) .. ("\0\192"):rep(8)):rep(math.floor(seconds * 500 + 0.5))
  local format = little(1, 2) .. little(1, 2) .. little(8000, 4) .. little(16000, 4) .. little(2, 2) .. little(16, 2)
  return "RIFF" .. little(36 + #data, 4) .. "WAVEfmt " .. little(16, 4) .. format .. "data" .. little(#data, 4) .. data
end

return sounds
