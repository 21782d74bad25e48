-- Steps whose values Lua writes: buffers, a value for a setter, text and paths. Private.
local root = (...):match("^(.*)%.time%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.ffi.init").use("tween")
local easing = require(root .. ".tween.easing")
local fields = require(root .. ".time.fields")
local goals = require(root .. ".time.goal")
local handle = require(root .. ".time.handle")
local layout = require(root .. ".time.layout")
local steps = require(root .. ".time.step")
local typewriter = require(root .. ".time.text")

local KEY, OWNED, STRIDE = layout.KEY, layout.OWNED, layout.STRIDE
local LINEAR = easing.resolve("linear", "anim", "easing")

---@class anim.Effect: anim.Handle
---@field _prepare? fun(self: anim.Effect): string? reads its start values
---@field _paint? fun(self: anim.Effect, eased: number)

local effects = {}

---@return table class
local function kind()
  local class = handle.kind()
  class._roster = "_drawn"

  ---@param self anim.Effect
  function class._open(self)
    fields.claim(self)
    local problem = self._prepare and self:_prepare()
    if not problem then
      self._shown = self._group._now
      self:_paint(0)
    end
    return problem
  end

  ---@param self anim.Effect
  function class._write(self, elapsed)
    self:_paint(fields.eased(self, elapsed))
  end

  ---@param self anim.Effect
  function class._close(self, ended)
    local paint, eased = self._paint, ended and fields.eased(self, math.huge)
    self._paint, self._prepare, self._ease = nil, nil, nil
    if paint and eased then
      paint(self, eased)
    end
    fields.forget(self)
  end

  return class
end

local Floats = kind()

-- The key under which a tween owns the whole of a buffer.
local EVERY_FLOAT = {}

---@param group anim.World
---@param target any
---@param seconds number
---@param goal any
---@param call string
---@param start? any
---@return anim.Handle step not yet added to the group
function effects.floats(group, target, seconds, goal, call, start)
  local to = core.copy_floats(goal, call, "goal", target)
  local from = core.copy_floats(start or target, call, start and "start" or "target", target)
  local self = handle.blank(Floats, group, target, seconds)
  fields.add(self, target, EVERY_FLOAT)
  if start then
    core.mix_floats(target, from, to, 0)
  else
    function self._prepare()
      core.mix_floats(from, target, to, 0)
    end
  end
  function self._paint(step, eased)
    if step[OWNED] then
      core.mix_floats(target, from, to, eased)
    end
  end
  return self
end

local Value = kind()
Value._roster = "_players"

---@param group anim.World
---@param from any
---@param to any
---@param seconds any
---@param fn any
---@param call string
---@return anim.Handle
function effects.value(group, from, to, seconds, fn, call)
  check.number(from, call, "from")
  check.number(to, call, "to")
  check.not_negative(seconds, call, "seconds")
  check.callable(fn, call, "callback")
  local self = handle.blank(Value, group, false, seconds)
  self._relative = false
  function self._paint(step, eased)
    local goal = step._relative and from + to or to
    fn(eased == 1 and goal or core.tween_mix(from, goal, eased))
  end
  return (steps.add(self))
end

local Text = kind()
Text._ease = LINEAR
effects.Text = Text

---@param group anim.World
---@param target any
---@param field any
---@param text any
---@param rate any
---@param call string
---@return anim.Handle
function effects.typewrite(group, target, field, text, rate, call)
  goals.check_target(target, call, "target")
  if type(field) ~= "string" and (type(field) ~= "number" or field ~= field) then
    check.expected(field, call, "field", "a key")
  end
  goals.check_writable(target, field, call, "target")
  local reveal, seconds = typewriter(text, rate, call, "")
  local self = handle.blank(Text, group, target, seconds)
  fields.add(self, target, field, reveal)
  function self._paint(step, eased)
    if step[OWNED] then
      target[field] = reveal(eased)
    end
  end
  return (steps.add(self))
end

local Follow = kind()
Follow._ease, Follow._relative = LINEAR, false

local AXES = { "x", "y", "z" }

---@param offset number
function Follow:_orient(offset)
  if self._solid then
    check.fail("tween:orient", "a 3D path has no angle")
  elseif self._target and not self._offset then
    goals.check_writable(self._target, "angle", "tween:orient", "target")
    fields.add(self, self._target, "angle")
  end
  self._offset = offset
end

---@param group anim.World
---@param target any
---@param seconds any
---@param path any
---@param options any
---@param call string
---@return anim.Handle
function effects.follow(group, target, seconds, path, options, call)
  goals.check_target(target, call, "target")
  local motion = require(root .. ".path.motion").new(path, seconds, options, call)
  if options and options.timebase then
    check.fail(call, "timebase: a tween's time comes from its group")
  end
  local self = handle.blank(Follow, group, target, seconds)
  local first, shift, point = { motion:at(0) }, { x = 0, y = 0, z = 0 }, {}
  self._solid, self._passes = #first == 3, motion:duration() == math.huge and math.huge or 1
  for axis = 1, #first do
    goals.check_writable(target, AXES[axis], call, "target")
    fields.add(self, target, AXES[axis])
  end

  function self._prepare(step)
    for axis = 1, step._relative and #first or 0 do
      local here = goals.read(target, AXES[axis])
      local problem = goals.refuse(here, AXES[axis])
      if problem then
        return problem
      end
      shift[AXES[axis]] = here - first[axis]
    end
  end

  function self._paint(step, eased)
    point.x, point.y, point.z = motion:at(eased * seconds)
    for at = 0, step._size - 1, STRIDE do
      local key = step[at + OWNED] and step[at + KEY]
      if key then
        target[key] = key == "angle" and motion:_heading(eased * seconds) + step._offset or point[key] + shift[key]
      end
    end
  end
  return (steps.add(self))
end

return effects
