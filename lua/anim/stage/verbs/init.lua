-- The stage's verbs for scripts. The larger ones are loaded when they are first used. Private.
local root = (...):gsub("%.init$", ""):match("^(.*)%.stage%.verbs$")
local check = require(root .. ".base.check")
local groups = require(root .. ".time.group")
local host = require(root .. ".io.host")
local paint = require(root .. ".stage.draw.paint")
local player = require(root .. ".time.player.init")
local prompts = require(root .. ".stage.verbs.prompt")
local sounds = require(root .. ".stage.verbs.sound")
local speaker = require(root .. ".stage.verbs.speaker")
local story = require(root .. ".stage.verbs.story")

---@class anim.Label
---@field name string
---@field time number seconds into the scene

local verbs = { press = prompts.press }

---@param log? anim.StoryLog
---@param name string
---@param time number
local function add_label(log, name, time)
  local labels = log and log.labels or {}
  local place = #labels + 1
  while place > 1 and labels[place - 1].time > time do
    place = place - 1
  end
  table.insert(labels, place, { name = name, time = time })
end

---@param class table
function verbs.define(class)
  ---@class anim.Stage
  local Stage = class

  ---Types a line in the dialogue box, and waits for the player.
  ---@param who? string|anim.Actor|anim.DialogueStyle or alone, the text of a line that nobody speaks
  ---@param text? string
  ---@param options? anim.DialogueStyle
  ---@return anim.Script
  function Stage:say(who, text, options)
    local dialogue, call = require(root .. ".stage.verbs.dialogue"), "stage:say"
    return (dialogue.say(check.object(self, Stage, call), call, who, text, options))
  end

  ---Shows options, and waits for the player to take one.
  ---@param choice anim.Choice
  ---@return integer index
  ---@return string option
  function Stage:choose(choice)
    local dialogue, call = require(root .. ".stage.verbs.dialogue"), "stage:choose"
    local index, option = dialogue.choose(check.object(self, Stage, call), call, choice)
    return index, option
  end

  ---Waits for a press.
  ---@param seconds? number how long it lasts in an export; the scene's `timeout` by default
  ---@return anim.Script
  function Stage:input(seconds)
    return (prompts.input(check.object(self, Stage, "stage:input"), "stage:input", seconds))
  end

  ---The player's key or click.
  ---@param option? number of a choice; or with `y`, the x of a point in the picture
  ---@param y? number
  ---@return boolean taken whether anything was waiting for it
  function Stage:press(option, y)
    return (prompts.press(check.object(self, Stage, "stage:press"), "stage:press", option, y))
  end

  ---Highlights an option of the choice that is showing.
  ---@param option number which wraps round; or with `y`, the x of a point in the picture
  ---@param y? number
  ---@return anim.Stage self
  function Stage:select(option, y)
    prompts.select(check.object(self, Stage, "stage:select"), "stage:select", option, y)
    return self
  end

  ---@return ("input"|"line"|"choice")? kind of what waits for a press
  ---@return integer? selected of a choice's options
  ---@return string[]? options
  function Stage:waiting()
    local prompt = prompts.current(check.object(self, Stage, "stage:waiting"))
    if prompt then
      return prompt.kind, prompt.selected, prompt.options
    end
    return nil
  end

  ---Names this moment in `scene.labels`.
  ---@param name string
  ---@return anim.Stage self
  function Stage:label(name)
    local log = check.object(self, Stage, "stage:label")._story.log
    story.hold_at_label(check.type(name, "string", "stage:label", "name"), "stage:label")
    add_label(log, name, groups.now(self._group))
    return self
  end

  ---@param file string
  ---@param options? anim.SoundOptions
  ---@return anim.PlayingSound
  function Stage:sound(file, options)
    return (sounds.start(check.object(self, Stage, "stage:sound"), "stage:sound", file, options))
  end

  ---Goes from the picture as it is now to the live picture after `change`, which is called at once.
  ---@param kind "fade"|"dissolve"|"wipe"|"iris"|"push"|"mask"|table or that name first in a table of options
  ---@param seconds number
  ---@param change? fun(stage: anim.Stage)
  ---@param options? anim.TransitionOptions
  ---@return anim.Handle
  function Stage:transition(kind, seconds, change, options)
    local start, call = require(root .. ".stage.verbs.transition"), "stage:transition"
    return (start(check.object(self, Stage, call), call, kind, seconds, change, options))
  end

  ---Moves an actor, facing the way that it goes and playing its walk.
  ---@param actor anim.Actor|string
  ---@param to table|anim.Path a point, or a path or its tuples
  ---@param options? anim.WalkOptions|number or seconds
  ---@return anim.Handle
  function Stage:walk(actor, to, options)
    local start, call = require(root .. ".stage.verbs.walk"), "stage:walk"
    return (start(check.object(self, Stage, call), call, actor, to, options))
  end
end

---Notes the labels that a timeline has yet to reach, as its group starts to play it.
---@param log anim.StoryLog
---@param now number
---@param playing any
local function note_labels(log, now, playing)
  local head = player.head_of(playing)
  if head and head.layout and head.rate > 0 then
    for _, name in ipairs(check.names(head.layout.labels)) do
      local time = now + (head.layout.labels[name] - head.time) / head.rate
      if time >= now and time < math.huge then
        add_label(log, name, time)
      end
    end
  end
end

---@param stage anim.Stage which is new
---@param options table
---@param call string
---@param log? anim.StoryLog of its scene
function verbs.open(stage, options, call, log)
  stage._story, stage.dialogue = story.new(log), options.dialogue
  if stage.dialogue ~= nil then
    require(root .. ".stage.verbs.style").check(stage, call)
  end
  groups.state_of(stage._group).listener = {
    sound = function(place, file, settings)
      sounds.start(stage, place, file, settings)
    end,
    added = function(playing)
      if log then
        note_labels(log, groups.now(stage._group), playing)
      end
    end,
  }
end

---Has the host play the stage's sounds, where it can.
---@param stage anim.Stage
---@param call string
function verbs.play_sounds(stage, call)
  local state = stage._story
  if (state.sounds[1] or state.speaker) and host.module("audio") then
    speaker.follow(state, call)
  end
end

---Call it after each update. A scene plays its stage's sounds only where a seek ends.
---@param stage anim.Stage
---@param call string
function verbs.update(stage, call)
  story.sweep(stage._story)
  if not stage._story.log then
    verbs.play_sounds(stage, call)
  end
end

---@param stage anim.Stage
function verbs.silence(stage)
  if stage._story.speaker then
    speaker.silence(stage._story.speaker)
  end
end

---Draws the stage's actors, through any transition.
---@param stage anim.Stage
function verbs.paint(stage)
  local transition = stage._story.transition
  if transition and not transition.handle:done() then
    transition:paint(stage)
  else
    paint(stage)
  end
end

---Frees what the stage's canvas has made for the verbs.
---@param stage anim.Stage
function verbs.release(stage)
  if stage._story.transition then
    stage._story.transition:release()
  end
end

return verbs
