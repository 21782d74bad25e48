-- What a stage's verbs have under way, and what a scene notes of them. Private.
local root = (...):match("^(.*)%.stage%.verbs%.[^.]*$")
local check = require(root .. ".base.check")
local context = require(root .. ".time.context")
local error_context = require(root .. ".base.error_context")
local file = require(root .. ".io.file")
local scripts = require(root .. ".time.script.init")

local HOUR = 3600

---What a scene tells its stage about the player, and what it hears back.
---@class anim.StoryLog
---@field interactive? boolean whether a player is there to press
---@field timeout number seconds that `stage:input` lasts if not
---@field prompted? boolean whether anything has waited for the player
---@field presses? (integer|false)[] the choice of each press; nil while the scene's own code runs
---@field audio anim.Sound[]
---@field lines anim.Line[]
---@field labels anim.Label[]

---Something that a verb has begun, and must put away however it ends.
---@class anim.Pending
---@field handle anim.Handle|anim.Script
---@field finish fun()

---@class anim.Story
---@field log? anim.StoryLog
---@field pending anim.Pending[]
---@field prompts anim.Prompt[] the latest last
---@field sounds anim.PlayingSound[] those that have not ended
---@field sound_files table<string, anim.SoundFile>
---@field speaker? anim.Speaker
---@field transition? anim.Transition
---@field line? anim.Prompt the one that has the dialogue box

local story = {}

---@param log? anim.StoryLog
---@return anim.Story
function story.new(log)
  return { log = log, pending = {}, prompts = {}, sounds = {}, sound_files = {} }
end

---@generic T
---@param list T[]
---@param item T
---@return boolean whether it was there
function story.remove(list, item)
  for i = #list, 1, -1 do
    if list[i] == item then
      table.remove(list, i)
      return true
    end
  end
  return false
end

---A stopped tween or script makes no callbacks, so the next update calls `finish` if the verb has not.
---@param self anim.Story
---@param handle anim.Handle|anim.Script
---@param finish fun()
---@return fun() finish which acts only once
function story.on_end(self, handle, finish)
  local pending = { handle = handle }
  function pending.finish()
    if story.remove(self.pending, pending) then
      finish()
    end
  end
  table.insert(self.pending, pending)
  return pending.finish
end

---@param self anim.Story
function story.sweep(self)
  for i = #self.pending, 1, -1 do
    local pending = self.pending[i]
    if pending and pending.handle:done() then
      pending.finish()
    end
  end
end

local function nothing() end

---A timer to wait for. Stopping it ends the wait.
---@param group anim.Group
---@param seconds number math.huge for one that a skip passes over, and that adds nothing to a scene's length
---@return anim.Handle
function story.timer(group, seconds)
  return seconds < math.huge and group:timer(seconds, nothing) or group:every(HOUR, nothing)
end

---@return boolean whether `anim.wait` can be called here
function story.can_wait()
  return context.script and context.thread == coroutine.running()
end

---Has a script wait for as long as its label has been dragged on in the previewer.
---@param name string
---@param call string
function story.hold_at_label(name, call)
  local edits = file.place and file.place.edits
  if edits and story.can_wait() then
    edits.only_later[name] = true
    if (edits.labels[name] or 0) > 0 then
      scripts.wait(false, call, edits.labels[name])
    end
  end
end

---Starts a script. A script that calls this waits for it.
---@param group anim.Group
---@param call string
---@param fn fun(script: anim.Script)
---@return anim.Script
function story.run(group, call, fn)
  local ok, script = pcall(group.script, group, fn)
  if script == "not enough memory" then
    error(script, 0)
  elseif not ok then -- none of the user's lines is in that coroutine, so the caller's is named
    check.fail(call, "%s", error_context.split(tostring(script)).cause)
  end
  if story.can_wait() then
    scripts.wait(false, call, script)
  end
  return script
end

return story
