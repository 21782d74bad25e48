-- Finds how long a scene is, when it does not say. Private.
local root = (...):match("^(.*)%.scene%.[^.]*$")
local player = require(root .. ".time.player")
local records = require(root .. ".stage.actor.record")

local huge = math.huge
local LONGEST = 600 -- seconds; a script that is still running then is taken to be endless

local length = {}

---What is left of a player, or of the first pass of a timeline or a motion that loops for ever.
---@param playing any
---@return number seconds 0 if there is no telling
local function seconds_of(playing)
  if not player.is(playing) or playing._rate <= 0 then
    return 0
  end
  local seconds = playing:duration()
  if seconds == huge then
    seconds = playing._lap or playing._program and playing._program.length or huge
  end
  return seconds < huge and math.max(0, seconds - playing._time) / playing._rate or 0
end

---When the last of the actors that are on the stage now has come, moved and gone.
---@param stage anim.Stage
---@return number seconds
local function actors_end(stage)
  local last, now = 0, stage:time()
  for _, actor in ipairs(stage:order()) do
    local moving, start, settled = seconds_of(actor.motion), records.lifetime(actor)
    last = math.max(last, settled, moving > 0 and math.max(now, start) + moving or 0)
  end
  return last
end

---@param step any
---@return boolean
local function will_end(step)
  return not (step:done() or step:_endless() or step._chain and step._chain.paused)
end

---The tweens, timers and players that are under way and will end, but for one player.
---@param group anim.World
---@param except? anim.Player
---@return anim.Handle[]
local function finite_steps(group, except)
  local found = {}
  for _, step in ipairs(group._steps) do
    if step and will_end(step) and not (except and step == except._driver) then
      found[#found + 1] = step
    end
  end
  return found
end

---@param steps anim.Handle[]
---@return boolean
local function all_over(steps)
  for _, step in ipairs(steps) do
    for active in pairs(step._chain and step._chain.active or { [step] = true }) do
      if will_end(active) then
        return false
      end
    end
  end
  return true
end

---@param stage anim.Stage at frame 0
---@param advance fun(): number runs it one frame on, and gives its time
---@return number seconds math.huge if it has no end
function length.measure(stage, advance)
  local group, known, seconds = stage.group, math.max(seconds_of(stage.timeline), actors_end(stage)), 0
  while next(group._scripts) and seconds < LONGEST do
    seconds = advance()
  end
  known = math.max(known, actors_end(stage))
  local last_steps = finite_steps(group, stage.timeline)
  while not all_over(last_steps) and seconds < LONGEST do
    seconds = advance()
  end
  return seconds >= LONGEST and huge or math.max(known, seconds)
end

return length
