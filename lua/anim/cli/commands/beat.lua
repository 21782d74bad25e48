-- anim beat. Private.
local root = (...):match("^(.*)%.cli%.commands%.[^.]*$")
local console = require(root .. ".cli.console")
local song = require(root .. ".cli.song")

local beat = {}

---@param given table<string, any>
function beat.run(given)
  local tempo, drifts = song.tempo(given.file)
  console.write("return " .. tempo:tosource():gsub("[^\n]+", console.clean) .. "\n")
  if drifts then
    console.complain(given.file .. ": its tempo seems to change, so this map fits only a part of it")
  end
end

return beat
