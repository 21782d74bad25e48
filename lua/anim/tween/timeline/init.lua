-- anim.timeline: a player whose state depends on its time alone.
local root = (...):gsub("%.init$", ""):match("^(.*)%.tween%.timeline$")
local calls = require(root .. ".tween.calls")
local check = require(root .. ".base.check")
local context = require(root .. ".time.context")
local handles = require(root .. ".time.handle")
local heads = require(root .. ".tween.timeline.playhead")
local read = require(root .. ".tween.timeline.read")
local tasks = require(root .. ".time.task")

local huge = math.huge

---@class anim.Timeline: anim.Player
---@field [1] anim.TimelineHead
local Timeline = heads.class
local seek = Timeline.seek

---Jumps to a time or a label, and makes no calls.
---@param where number|string
---@return anim.Timeline self
function Timeline:seek(where)
  local labels = check.object(self, Timeline, "timeline:seek")[1].layout.labels
  if type(where) == "string" and not labels[where] then
    check.fail("timeline:seek", "unknown label %s%s", check.describe(where), check.hint(where, check.names(labels)))
  end
  return (
    seek(self, type(where) == "string" and labels[where] or where --[[@as number]])
  )
end

---@param passes? integer for ever without it
---@return anim.Timeline self
function Timeline:loop(passes)
  local head = check.object(self, Timeline, "timeline:loop")[1]
  passes = handles.check_passes(passes, head.layout.length, "timeline:loop")
  if head.layout.length == huge then
    check.fail("timeline:loop", "a step of it never ends")
  end
  head:catch_up()
  head:set_passes(passes)
  return self
end

---@param head anim.TimelineHead
local function play_out(head)
  head:fire("skip", true)
  if head.rate >= 0 and head.duration < huge then
    head:place(head.duration)
  end
  head:changed()
end

---Plays what is left at once, with its calls. One that loops for ever ends with the pass that it is in.
---@return anim.Timeline self
function Timeline:skip()
  local head = check.object(self, Timeline, "timeline:skip")[1]
  head:catch_up()
  if head.rate < 0 then
    return (seek(self, 0))
  elseif head.layout.length == huge then
    check.fail("timeline:skip", "a step of it never ends; give that step its seconds")
  elseif head.passes == huge then
    head:set_passes(math.max(1, head.pass + 1))
  end
  context.skip(play_out, head)
  return self
end

---Hands it to the current group: that of the script that is running, or else the default one.
---@return anim.Timeline self
function Timeline:play()
  return (calls.add(check.object(self, Timeline, "timeline:play")))
end

---@param entries anim.TimelineStep[]
---@return anim.Timeline
return function(entries)
  local steps, taken = read(entries)
  local timeline = heads.new(steps)
  for _, task in ipairs(taken) do
    tasks.stop(task)
  end
  return timeline
end
