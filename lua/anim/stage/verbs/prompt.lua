-- Waits for the player, and the presses that end them. Private.
local root = (...):match("^(.*)%.stage%.verbs%.[^.]*$")
local calls = require(root .. ".tween.calls")
local check = require(root .. ".base.check")
local story = require(root .. ".stage.verbs.story")

---@class anim.Prompt
---@field kind "input"|"line"|"choice"
---@field script anim.Script which is waiting
---@field gate? anim.Handle what that waits for; a press stops it
---@field typing? boolean a press shows the rest of the line, and does not answer
---@field answered? boolean
---@field close fun()
---@field options? string[] this and the next two are a choice's
---@field selected? integer
---@field option_at? fun(x: number, y: number): integer?

local prompts = {}

---@param stage anim.Stage
---@param kind "input"|"line"|"choice"
---@param script anim.Script
---@param tidy? fun() is called when it closes
---@return anim.Prompt
function prompts.open(stage, kind, script, tidy)
  local state, prompt = stage._story, { kind = kind, script = script }
  table.insert(state.prompts, prompt)
  prompt.close = story.on_end(state, script, function()
    story.remove(state.prompts, prompt)
    if tidy then
      tidy()
    end
  end)
  if state.log then
    state.log.prompted = true
  end
  return prompt
end

---Waits for a press. A skip passes over that, unless it is a choice.
---@param stage anim.Stage
---@param prompt anim.Prompt
---@param seconds number how long it lasts where there is no player
function prompts.wait(stage, prompt, seconds)
  local log = stage._story.log
  if not prompt.answered then
    prompt.gate = story.timer(stage._group, log and not log.interactive and seconds or math.huge)
    calls.wait(prompt.gate, { skip = prompt.kind ~= "choice" })
    prompt.gate:stop()
  end
end

---@param stage anim.Stage
---@return anim.Prompt? prompt the one that the next press is for
function prompts.current(stage)
  local list = stage._story.prompts
  for i = #list, 1, -1 do
    if not (list[i].answered or list[i].script:done()) then
      return list[i]
    end
  end
end

---@param prompt? anim.Prompt
---@param call string
---@param first any an option's number, or with `y` a point
---@param y any
---@return integer? option nil if it is not a choice, or the point is on none
local function option_of(prompt, call, first, y)
  local options = prompt and prompt.options
  if y ~= nil then
    first, y = check.number(first, call, "x"), check.number(y, call, "y")
    return prompt and prompt.option_at and prompt.option_at(first, y)
  elseif first ~= nil then
    check.integer(first, 1, options and #options or 2 ^ 31 - 1, call, "option")
  end
  return prompt and options and (first or prompt.selected)
end

---It changes nothing that shows until the next update, so a scene's frame is the same before and after it.
---@param stage anim.Stage
---@param call string
---@param first any
---@param y any
---@return boolean taken
function prompts.press(stage, call, first, y)
  local prompt, log = prompts.current(stage), stage._story.log
  local option = option_of(prompt, call, first, y)
  if not prompt or prompt.options and not option or log and log.presses and not log.interactive then
    return false
  end
  prompt.answered, prompt.typing, prompt.selected = not prompt.typing, false, option
  prompt.gate:stop()
  if log and log.presses then
    table.insert(log.presses, option or false)
  end
  return true
end

---@param stage anim.Stage
---@param call string
---@param first any
---@param y any
function prompts.select(stage, call, first, y)
  local prompt = prompts.current(stage)
  if y == nil then
    first = check.integer(first, -2 ^ 31, 2 ^ 31, call, "option")
    first = prompt and prompt.options and (first - 1) % #prompt.options + 1 or nil
  end
  local option = option_of(prompt, call, first, y)
  if prompt and option then
    prompt.selected = option
  end
end

---@param stage anim.Stage
---@param call string
---@param seconds any
---@return anim.Script
function prompts.input(stage, call, seconds)
  local log = stage._story.log
  seconds = seconds == nil and (log and log.timeout or 0) or check.not_negative(seconds, call, "seconds")
  return story.run(stage._group, call, function(script)
    local prompt = prompts.open(stage, "input", script)
    prompts.wait(stage, prompt, seconds)
    prompt.close()
  end)
end

return prompts
