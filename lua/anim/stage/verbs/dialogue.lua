-- stage:say and stage:choose. Private.
local root = (...):match("^(.*)%.stage%.verbs%.[^.]*$")
local calls = require(root .. ".tween.calls")
local check = require(root .. ".base.check")
local error_context = require(root .. ".base.error_context")
local groups = require(root .. ".time.group")
local new_box = require(root .. ".stage.verbs.box")
local new_text = require(root .. ".text.init")
local prompts = require(root .. ".stage.verbs.prompt")
local records = require(root .. ".stage.actor.record")
local story = require(root .. ".stage.verbs.story")
local styles = require(root .. ".stage.verbs.style")

-- With the typing, about the 15 letters a second that subtitles allow. A letter of Chinese, Japanese or Korean holds
-- more, and counts as three.
local GLANCE, PER_LETTER = 0.8, 0.04
local WIDE_LETTER = "[\227-\237]"
local CHOICE_KEYS = check.copy(styles.KEYS)
CHOICE_KEYS.who, CHOICE_KEYS.text, CHOICE_KEYS.default = true, true, true

---@class anim.Line
---@field time number seconds into the scene
---@field finish? number
---@field who? string
---@field text string without markup

---@class anim.Choice: anim.DialogueStyle
---@field [integer] string
---@field text? string a question to show with the options
---@field who? any who asks it
---@field default? integer the one that is highlighted at first, and that an export takes

local dialogue = {}

---@param text anim.Text
---@return number seconds
local function reading_time(text)
  return PER_LETTER * (text:count() + 2 * select(2, text:plain():gsub(WIDE_LETTER, "")))
end

---@param stage anim.Stage
---@param call string
---@param who any
---@param options table
---@return table style
local function style_for(stage, call, who, options)
  local own = type(who) == "table" and not records.of(who) and check.options(who, styles.KEYS, call, "who") or {}
  local name = type(who) == "table" and who.name or type(who) == "string" and who or nil
  if who and not name and type(who) ~= "table" then
    check.expected(who, call, "who", "a name, an actor, a table of style or nil")
  end
  return (styles.of_line(stage, call, name ~= "" and name or nil, own, options))
end

---Shows a box until its prompt closes.
---@param stage anim.Stage
---@param kind "line"|"choice"
---@param script anim.Script
---@param box anim.DialogueBox
---@param text? anim.Text its line
---@return anim.Prompt
local function show(stage, kind, script, box, text)
  local state, group = stage._story, stage._group
  if state.line then -- another script's line gives way
    state.line.answered = true
    state.line.gate:stop()
    state.line.close()
  end
  local line = { time = groups.now(group), who = box.style.name, text = text and text:plain() }
  if state.log and text then
    table.insert(state.log.lines, line)
  end
  local prompt
  prompt = prompts.open(stage, kind, script, function()
    line.finish, state.line = groups.now(group), state.line ~= prompt and state.line or nil
    if state.log and line.finish == line.time then
      story.remove(state.log.lines, line)
    end
    for _, actor in ipairs(box.actors) do
      stage:remove(actor)
    end
  end)
  state.line = kind == "line" and prompt or nil
  box.actors[1].update = function()
    box:fit(stage.size)
    box:highlight(prompt.selected)
  end
  for _, actor in ipairs(box.actors) do
    stage:add(actor)
  end
  return prompt
end

---@param stage anim.Stage
---@param call string
---@param who any
---@param source any
---@param options any
---@return anim.Script
function dialogue.say(stage, call, who, source, options)
  if source == nil and type(who) == "string" then
    who, source = nil, who
  end
  local style = style_for(stage, call, who, check.options(options, styles.KEYS, call))
  local text, box = error_context.call(call, new_text, source, style), new_box(style, source, {})
  error_context.call(call, box.fit, box, stage.size)
  return story.run(stage._group, call, function(script)
    box.text.reveal = 0
    local prompt = show(stage, "line", script, box, text)
    prompt.typing, prompt.gate = true, stage._group:to(box.text, text:duration(), { reveal = 1 }):ease("linear")
    calls.wait(prompt.gate)
    prompt.typing, box.text.reveal, box.more.visible = false, 1, true
    prompts.wait(stage, prompt, style.seconds or GLANCE + reading_time(text))
    prompt.close()
  end)
end

---@param stage anim.Stage
---@param call string
---@param given any
---@return integer index
---@return string option
function dialogue.choose(stage, call, given)
  local keys, options = check.copy(check.type(given, "table", call, "choice")), {}
  for i, option in ipairs(given) do
    options[i], keys[i] = check.type(option, "string", call, "option " .. i), nil
  end
  check.options(keys, CHOICE_KEYS, call)
  if not options[1] then
    check.fail(call, "there are no options")
  end
  local selected = keys.default == nil and 1 or check.integer(keys.default, 1, #options, call, "default")
  local style = style_for(stage, call, keys.who, keys)
  local question = keys.text ~= nil and error_context.call(call .. ": text", new_text, keys.text, style) or nil
  local seconds = 2 * GLANCE + (question and reading_time(question) or 0)
  for i, option in ipairs(options) do
    seconds = seconds + reading_time((error_context.call(call .. ": option " .. i, new_text, option, style)))
  end
  if not story.can_wait() then
    check.fail(call, "it works only inside a script, and not in a callback; see anim.script")
  end
  local box = new_box(style, keys.text, options)
  error_context.call(call, box.fit, box, stage.size)
  box:highlight(selected)
  story.run(stage._group, call, function(script)
    local prompt = show(stage, "choice", script, box, question)
    prompt.options, prompt.selected = check.copy(options), selected
    function prompt.option_at(x, y)
      return (box:option_at(x, y))
    end
    prompts.wait(stage, prompt, style.seconds or seconds)
    selected = prompt.selected --[[@as integer]]
    prompt.close()
  end)
  return selected, options[selected]
end

return dialogue
