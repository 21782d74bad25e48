-- Runs a scene to its end, without drawing, to list its sounds, lines and labels. Private.
local root = (...):match("^(.*)%.scene%.[^.]*$")
local check = require(root .. ".base.check")
local LONGEST = require(root .. ".scene.length").LONGEST

---@param stage anim.Stage
---@return boolean whether any of the scene's code may yet run
local function has_more(stage)
  if stage.group:count() > 0 then
    return true
  end
  for _, actor in ipairs(stage:order()) do
    if actor.update then
      return true
    end
  end
  return false
end

---An error ends the lists there, and is left for the seek that reaches it.
---@param run anim.SceneRun
---@param frames number of the scene
---@param call string
---@return { audio: anim.Sound[], lines: anim.Line[], labels: anim.Label[] }
return function(run, frames, call)
  local clock, stood = run.clock, run.frame
  local last = frames < math.huge and frames or clock:frame(LONGEST)
  pcall(function()
    run:seek(stood or 0, call)
    while run.frame < last and has_more(run.stage) do
      run.frames_ahead = math.max(run.frames_ahead, 1) -- so that going back leaves no trace in outer locals
      run:seek(math.min(last, run.frame + math.ceil(clock:rate())), call)
    end
  end)
  local log, lists = run.log, { audio = {}, lines = {}, labels = {} }
  for name, list in pairs(lists) do
    for i, entry in ipairs(log[name]) do
      list[i] = check.copy(entry)
    end
  end
  for _, line in ipairs(lists.lines) do
    line.finish = line.finish or clock:seconds(last)
  end
  if stood then
    run:seek(stood, call)
  end
  return lists
end
