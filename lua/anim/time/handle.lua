-- The methods of a handle: the public face of a step and its chain.
local root = (...):match("^(.*)%.time%.[^.]*$")
local chains = require(root .. ".time.chain")
local check = require(root .. ".base.check")
local core = require(root .. ".native.ffi.init").use("tween")
local easing = require(root .. ".tween.easing")
local getmetatable = require(root .. ".native.getmetatable")
local hurry = require(root .. ".time.hurry")
local player = require(root .. ".time.player")
local steps = require(root .. ".time.step")
local world = require(root .. ".time.world")

local FRESH, DELAYED, RUNNING, DONE = world.FRESH, world.DELAYED, world.RUNNING, world.DONE

---A tween or a timer. Set it up before it starts; control it at any time.
---@class anim.Handle: anim.Step
---@field _shown number|false
---@field _target any
---@field _relative? boolean
---@field _turns? table<any, number>
---@field _orient? fun(self: anim.Handle, offset: number)
---@field _has? fun(self: anim.Handle, field: any): boolean
local Handle = {
  _delay = 0,
  _passes = 1,
  _mirror = 1,
  _pace = 1,
  _held = 0,
  _size = 0,
  _weight = 1,
  _shown = false,
  _target = false,
  _native = true,
  _ease = easing.resolve("quad_out", "anim", "easing"),
}

local handle = {}

---@type table<table, boolean>
local kinds = {}

---@param value any
---@return boolean
function handle.is(value)
  return kinds[getmetatable(value)] == true
end

---Makes the metatable of a kind of step.
---@return table class
function handle.kind()
  ---@type table<string, any>
  local class = { __name = "anim.Handle" }
  class.__index, kinds[class] = class, true
  for key, value in pairs(Handle) do
    class[key] = value
  end
  return class
end

---A step that is not yet added to its group.
---@param class table from handle.kind
---@param group anim.World
---@param target any false for none
---@param seconds number
---@return any
function handle.blank(class, group, target, seconds)
  -- Every key that it will surely need, and room for a field, since growing a table is slow.
  -- stylua: ignore
  return setmetatable({
    false, false, false, false, false, false, _size = 0, _order = 0, _start = 0.0,
    _group = group, _target = target, _duration = seconds + 0.0, _state = FRESH, _event = false,
  }, class)
end

function Handle._open() end
function Handle._write() end
function Handle._tick() end
function Handle._retimed() end
function Handle._close() end

---@return number
function Handle:_due()
  return self._duration * self._passes
end

---@return boolean
function Handle:_endless()
  return self._passes == math.huge
end

function Handle:_cut()
  self._passes = 1
end

---@param self any
---@param call string
local function check_self(self, call)
  if not kinds[getmetatable(self)] then
    check.expected(self, call, "self", "a tween or a timer")
  end
end

---@param self anim.Handle
---@param call string
local function check_unstarted(self, call)
  check_self(self, call)
  if self._state == RUNNING then
    check.fail(call, "it has already started; set it up before the next update")
  end
end

---@param spec anim.Easing
---@return anim.Handle self
function Handle:ease(spec)
  check_unstarted(self, "tween:ease")
  local ease = easing.resolve(spec, "tween:ease", "easing")
  self._ease = self._state ~= DONE and ease or nil
  if type(spec) ~= "string" or not self._native then
    self._native = core.is_native_easing(ease)
  end
  return self
end

---@param seconds number
---@return anim.Handle self
function Handle:delay(seconds)
  check_unstarted(self, "tween:delay")
  local before = self._delay
  self._delay = check.not_negative(seconds, "tween:delay", "seconds")
  if self._state == DELAYED then
    steps.show(self)
    steps.retime(self, math.min(0, steps.elapsed(self) + before - seconds), self._pace)
  end
  return self
end

---Plays this step several times. Its callbacks are for the first start and the last end.
---@param passes? integer for ever without it
---@return anim.Handle self
function Handle:loop(passes)
  check_unstarted(self, "tween:loop")
  self._passes = player.check_passes(passes, self._duration, "tween:loop")
  if self._state == DELAYED then
    steps.replan(self) -- a skip must hear that it may now never end
  end
  return self
end

---Has every other pass run backwards.
---@return anim.Handle self
function Handle:pingpong()
  check_unstarted(self, "tween:pingpong")
  self._mirror = -1
  return self
end

---Takes the goal as a change from the start values.
---@return anim.Handle self
function Handle:relative()
  check_unstarted(self, "tween:relative")
  if self._relative == nil then
    check.fail("tween:relative", "only a tween of numbers or of a path can be relative")
  end
  self._relative = true
  return self
end

---Has an angle take the short way round.
---@param field any its key in the goal
---@param turn? number a whole turn: 2π by default, and 360 for degrees
---@return anim.Handle self
function Handle:shortest(field, turn)
  local call = "tween:shortest"
  check_unstarted(self, call)
  turn = turn == nil and 2 * math.pi or check.positive(turn, call, "turn")
  if self._state ~= DONE then
    if not (self._has and self:_has(field)) then
      check.fail(call, "field: the goal has no field %s", check.describe(field))
    end
    self._turns = self._turns or {}
    self._turns[field] = turn
  end
  return self
end

---Has `anim.follow` set the target's `angle` to the path's heading too.
---@param offset? number added to the heading
---@return anim.Handle self
function Handle:orient(offset)
  check_unstarted(self, "tween:orient")
  if not self._orient then
    check.fail("tween:orient", "only anim.follow has a heading")
  end
  self:_orient(offset == nil and 0 or check.number(offset, "tween:orient", "offset"))
  return self
end

---@param self anim.Handle
---@param name any
---@param call string
---@return anim.Chain? chain nil if it is done
local function chain_to_name(self, name, call)
  check_self(self, call)
  if name == nil or name ~= name or type(name) == "boolean" then
    check.expected(name, call, "name", "a string, or another value to go by")
  end
  return not self:done() and chains.of(self) or nil
end

---Adds a tag to the chain, for `anim.stop` and `anim.finish`. Many may share one.
---@param name any
---@return anim.Handle self
function Handle:tag(name)
  local chain = chain_to_name(self, name, "tween:tag")
  if chain then
    chains.tag(chain, name)
  end
  return self
end

---Gives the chain an id, and stops the one that had it.
---@param name any
---@return anim.Handle self
function Handle:id(name)
  local chain = chain_to_name(self, name, "tween:id")
  if chain then
    local holder = chain.group._ids[name]
    local step = holder and holder ~= chain and next(holder.active)
    if step then
      chain.id = chain.id or name -- takes its memory before anything is stopped
      steps.stop(step)
    end
    chains.name(chain, name)
  end
  return self
end

---@param self anim.Handle
---@param key string
---@param fn any
---@param call string
---@return anim.Handle self
local function listen(self, key, fn, call)
  check_self(self, call)
  check.callable(fn, call, "callback")
  if self._state ~= DONE then
    local callbacks = self[key]
    if callbacks then
      callbacks[#callbacks + 1] = fn
    else
      self[key] = { fn }
    end
  end
  return self
end

---Adds a callback for when the delay is over and the start values are read.
---@param fn fun(target: any)
---@return anim.Handle self
function Handle:onstart(fn)
  return (listen(self, "_onstart", fn, "tween:onstart"))
end

---Adds a callback for the end of each update, and for the step's own end.
---@param fn fun(target: any)
---@return anim.Handle self
function Handle:onupdate(fn)
  listen(self, "_onupdate", fn, "tween:onupdate")
  if self._state == RUNNING and #self._onupdate == 1 then
    table.insert(self._group._watched, self)
  end
  return self
end

---@param fn fun(target: any)
---@return anim.Handle self
function Handle:oncomplete(fn)
  return (listen(self, "_oncomplete", fn, "tween:oncomplete"))
end

---Adds a tween that starts when this step ends, on the same target unless one is given.
---@param target any
---@param seconds number
---@param goal table|anim.Floats
---@return anim.Handle next
---@overload fun(self: anim.Handle, seconds: number, goal: table|anim.Floats): anim.Handle
function Handle:after(target, seconds, goal)
  check_self(self, "tween:after")
  if self._stopped then
    return self
  elseif type(goal) == "nil" then
    if not self._target then
      check.fail("tween:after", "this step has no target, or has ended, so give one: after(target, seconds, goal)")
    end
    target, seconds, goal = self._target, target, seconds ---@diagnostic disable-line: cast-local-type
  end
  return (self._group:_chain_tween(self, target, seconds, goal))
end

---Stops the chain where it stands, with no callbacks.
---@return anim.Handle self
function Handle:stop()
  if not kinds[getmetatable(self)] then
    check_self(self, "tween:stop")
  end
  steps.stop(self)
  return self
end

---Plays the chain to its end at once, with its callbacks.
---@return anim.Handle self
function Handle:finish()
  check_self(self, "tween:finish")
  hurry.finish(self, "tween:finish")
  return self
end

---@param self anim.Handle
---@param rate? number
---@param paused? boolean
---@return anim.Handle self
local function set_pace(self, rate, paused)
  local chain = chains.of(self)
  chain.rate = rate or chain.rate
  if paused ~= nil then
    chain.paused = paused
  end
  for _, step in ipairs(chains.sorted(chain.active)) do
    steps.show(step)
    if step._state ~= FRESH and step._state ~= DONE then
      steps.retime(step, steps.elapsed(step), chains.pace(chain))
    end
  end
  return self
end

---@return anim.Handle self
function Handle:pause()
  check_self(self, "tween:pause")
  return (set_pace(self, nil, true))
end

---@return anim.Handle self
function Handle:resume()
  check_self(self, "tween:resume")
  return (set_pace(self, nil, false))
end

---@param rate number a multiple of the group's time, not negative
---@return anim.Handle self
function Handle:speed(rate)
  check_self(self, "tween:speed")
  return (set_pace(self, check.not_negative(rate, "tween:speed", "rate") + 0.0))
end

---Whether the whole chain has ended or been stopped.
---@return boolean
function Handle:done()
  check_self(self, "tween:done")
  if self._chain then
    return next(self._chain.active) == nil
  end
  return self._state == DONE
end

return handle
