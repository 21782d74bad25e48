-- Follows an anim.beat from frame to frame, and detects jumps in its count. Private.
local root = (...):match("^(.*)%.character%.[^.]*$")
local seeks_of = require(root .. ".time.beat.init").seeks

---@class anim.BeatSync
---@field beat? anim.Beat
---@field last_count? number the beat's count in the last frame
---@field last_tempo? number and its beats a second
---@field seeks? integer how often it had been sought
---@field out_of_sync? boolean the count has jumped, and this kept its own time

local beat_sync = {}

-- A beat that is catching up with its music may run at twice its tempo, plus these seconds a frame.
local SLACK = 0.05

---@param sync anim.BeatSync
---@return number count
function beat_sync.join(sync)
  sync.last_count, sync.seeks, sync.out_of_sync = sync.beat:beats(), seeks_of(sync.beat), false
  sync.last_tempo = sync.beat:bpm() / 60
  return sync.last_count
end

---@param sync anim.BeatSync
---@param dt number
---@return number beats since the last frame; after a jump, dt at the present tempo
function beat_sync.step(sync, dt)
  local count, tempo = sync.beat:beats(), sync.beat:bpm() / 60
  local passed, fastest = count - sync.last_count, math.max(tempo, sync.last_tempo or tempo)
  local sought = sync.seeks ~= seeks_of(sync.beat) and passed ~= 0
  sync.last_count, sync.last_tempo, sync.seeks = count, tempo, seeks_of(sync.beat)
  if sought or passed < 0 or passed > (2 * dt + SLACK) * fastest then
    sync.out_of_sync = true
    return dt * tempo
  end
  return passed
end

return beat_sync
