-- Follows an anim.beat from frame to frame, and tells its running from its jumps. Private.

---@class anim.BeatFollower
---@field beat? anim.Beat
---@field heard? number the beat's count in the last frame
---@field seeks? integer and how often it had been sought
---@field adrift? boolean the count has jumped, and this has carried on without it

local pulse = {}

-- Seconds that a beat may gain in one frame, besides running at twice its tempo, as it catches up.
local SLACK = 0.05

---@param follower anim.BeatFollower
---@return number count
function pulse.join(follower)
  follower.heard, follower.seeks, follower.adrift = follower.beat:beats(), follower.beat._seeks, false
  return follower.heard
end

---@param follower anim.BeatFollower
---@param dt number
---@return number beats that have passed; over a jump, those that would have
function pulse.step(follower, dt)
  local count, tempo = follower.beat:beats(), follower.beat:bpm() / 60
  local passed = count - follower.heard
  local sought = follower.seeks ~= follower.beat._seeks and passed ~= 0
  follower.heard, follower.seeks = count, follower.beat._seeks
  if sought or passed < 0 or passed > (2 * dt + SLACK) * tempo then
    follower.adrift = true
    return dt * tempo
  end
  return passed
end

return pulse
