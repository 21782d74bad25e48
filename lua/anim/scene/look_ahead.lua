-- Finds whether a scene meets a wait's conditions by itself, by running on past the timeout. Private.
local root = (...):match("^(.*)%.scene%.[^.]*$")
local outlook = require(root .. ".time.outlook")
local stages = require(root .. ".stage.init")

local NEAREST, FARTHEST = 120, 600 -- seconds past the timeout: the bounds of the horizon
local BUDGET = 500000 -- frames for a whole scene, those of starting again included

---@param run anim.SceneRun
---@return boolean whether each frame from now on would be like the last
local function is_at_rest(run)
  return not run.read_time and stages.is_still(run.stage) and outlook.has_only_a_wait(run.scope.group)
end

---@param wait anim.Wait
---@return boolean
local function is_pending(wait)
  for _, part in ipairs(wait) do
    if part.condition and not part.over then
      return wait.open
    end
  end
  return false
end

---Runs on with one wait held, until it ends or the horizon is reached.
---@param run anim.SceneRun
---@param trial anim.WaitTrial
---@param call string
---@return anim.Verdict
---@return boolean on_course whether the run stands just where that verdict would have taken it
local function try(run, trial, call)
  local clock, first = run.clock, run.frame --[[@as integer]]
  local start, duration = clock:seconds(first), run.settings.duration or 0
  local horizon = math.max(start + NEAREST, duration < math.huge and duration or 0)
  local all_over, frame, rests = outlook.watch(run.scope.group), first, 0
  run.waits.trial = trial
  run:attempt(function()
    frame = frame + 1
    local now = clock:seconds(frame)
    -- An actor moves after the conditions are tried, so they need one more frame to see it.
    rests = is_at_rest(run) and rests + 1 or 0
    local is_near = now <= horizon or now <= start + FARTHEST and not all_over()
    return not trial.wait or is_near and rests < 2 and frame - first < BUDGET and is_pending(trial.wait)
  end, call)
  run.waits.trial, run.frames_ahead = nil, run.frames_ahead + frame
  local verdict, wait = {}, trial.wait or {}
  for i, part in ipairs(wait) do
    verdict[i] = part.condition and (part.over or wait.left == 0) and clock:seconds(frame) or nil
  end
  return verdict, next(verdict) ~= nil and not (is_pending(wait) or trial.held_others) and run.frame ~= nil
end

---@param run anim.SceneRun at the frame before the wait's timeout
---@param number integer of the wait
---@param call string
---@return anim.Verdict
---@return boolean on_course false if the run has to start again
return function(run, number, call)
  if is_at_rest(run) then
    return {}, true
  elseif run.frames_ahead >= BUDGET or not run:can_start_again() then
    return { guessed = true }, true
  end
  local frame, trial = run.frame, { number = number, alone = false }
  local verdict, on_course = try(run, trial, call)
  if trial.held_others and next(verdict) == nil then
    -- Another script may meet the condition once its own wait for the player has timed out.
    run:replay(frame --[[@as integer]], call)
    return (try(run, { number = number, alone = true }, call)), false
  end
  return verdict, on_course
end
