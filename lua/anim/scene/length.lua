-- Finds how long a scene is, when it does not say. Private.
local root = (...):match("^(.*)%.scene%.[^.]*$")
local outlook = require(root .. ".time.outlook")
local player = require(root .. ".time.player.init")
local records = require(root .. ".stage.actor.record")

local huge = math.huge
local LONGEST = 600 -- seconds; a script that is still running then is taken to be endless

local length = { LONGEST = LONGEST }

---What is left of a player, or of the first pass of a timeline or a motion that loops for ever.
---@param playing any
---@return number seconds 0 if there is no telling
local function seconds_of(playing)
  local head = player.head_of(playing)
  if not head or head.rate <= 0 or head.paused or head:lap() == huge then
    return 0
  end
  return math.max(0, head:lap() - playing:time()) / head.rate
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

---@param run anim.SceneRun at frame 0
---@param advance fun(): number runs it one frame on, which may give it a new stage, and gives its time
---@return number seconds math.huge if it has no end
function length.measure(run, advance)
  local known, seconds = math.max(seconds_of(run.stage.timeline), actors_end(run.stage)), 0
  while outlook.has_scripts(run.stage.group) and seconds < LONGEST do
    seconds = advance()
  end
  known = math.max(known, actors_end(run.stage))
  repeat
    local stage = run.stage
    local all_over = outlook.watch(stage.group, stage.timeline)
    while run.stage == stage and not all_over() and seconds < LONGEST do
      seconds = advance()
    end
  until run.stage == stage
  return seconds >= LONGEST and huge or math.max(known, seconds)
end

return length
