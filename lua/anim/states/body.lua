-- A body: a sprite or a character that a table of states plays.
local root = (...):match("^(.*)%.states%.[^.]*$")
local actions = require(root .. ".states.action")
local check = require(root .. ".base.check")
local climbing = require(root .. ".states.climbing")
local machine = require(root .. ".states.machine")
local rows = require(root .. ".states.row")
local saving = require(root .. ".states.saving")
local sources = require(root .. ".time.player.source")
local tasks = require(root .. ".time.task")

---@class anim.Body
---@field [1] anim.BodyState
local Body = { __name = "anim.Body" }
Body.__index = Body

local State = sources.kind("body", Body)
for name, method in pairs(require(root .. ".states.source")) do
  State[name] = method
end

local OPTIONS = check.keys("clips")
---Seconds, with room for what a row's speed multiplies them by.
local LONGEST = 1e290

---@param self any
---@param call string
---@return anim.BodyState state brought up to the present moment, if a group drives it
local function present(self, call)
  local state = check.object(self, Body, call)[1]
  state:catch_up()
  return state
end

---@param self any
---@param call string
---@return anim.BodyState state which still has its target
local function leading(self, call)
  local state = present(self, call)
  if not state:leading() then
    check.fail(call, "the body has been released, or another has taken its %s", state.target.source.name)
  end
  return state
end

---Reads the game's table, and moves the sprite or character on. Callbacks come at their own moments on the way.
---@param dt number seconds, not negative
---@return anim.Body self
function Body:update(dt)
  local call = "body:update"
  local state = present(self, call)
  if state.time + check.not_negative(dt, call, "dt") * state.target:pace() > LONGEST then
    check.fail(call, "dt: the time would no longer be finite")
  end
  state:play(dt + 0.0)
  return self
end

---Asks for an action, which starts now if its row wins, or else as soon as it does within its `buffer`.
---@param name string
---@param situation? anim.Situation|string for a climb, as in `climb:start`
---@param options? anim.ClimbOptions likewise
---@return anim.Action
function Body:fire(name, situation, options)
  local call = "body:fire"
  local state = leading(self, call)
  local row, move = rows.find(state.states, name, call, "name"), nil
  if not row.action then
    check.fail(call, "name: %s is no action; give it action = true", row.place)
  elseif row.climb then
    move = climbing.start(state, row, situation, options, call)
  else
    check.no_spare(call, "(name)", situation, options)
  end
  local action = state.waiting[row]
  if action and move then
    actions.finish(action, "forgotten")
  end
  if not action or move then
    state.fired = state.fired + 1
    action = actions.new(state, row, state.fired, move)
  end
  state.waiting[row], action.left = action, row.buffer
  machine.decide(state, call)
  state:changed()
  return action.handle
end

---@return string name of the row that holds
function Body:state()
  return present(self, "body:state").row.name
end

---@return anim.Action? action the one that is playing
function Body:action()
  local action = present(self, "body:action").action
  return action and action.handle or nil
end

---@return string? direction nil if its table has no `facing`
---@return boolean flipped whether the sprite is to be drawn mirrored
function Body:facing()
  local state = present(self, "body:facing")
  return state.direction and state.direction.name or nil, state.target.flipped
end

---@param self any
---@param name any
---@param call string
---@return anim.BodyState
local function with_span(self, name, call)
  local state = present(self, call)
  if not state.states.spans[name] then
    check.fail(call, "unknown span %s%s", check.describe(name), check.hint(name, check.names(state.states.spans)))
  end
  return state
end

---Whether it is now within a span of its row.
---@param name string
---@return boolean
function Body:during(name)
  local state = with_span(self, name, "body:during")
  return state:leading() and machine.during(state, name)
end

---Whether a span began in the last update, even if that went right past it.
---@param name string
---@return boolean
function Body:entered(name)
  local state = with_span(self, name, "body:entered")
  return state.entered[name] == state.frame
end

---@return table saved plain data, for `restore`
function Body:save()
  return (saving.save(leading(self, "body:save")))
end

---Goes back to what `save` gave, on this body or on another of the same table and art.
---@param saved table
---@return anim.Body self
function Body:restore(saved)
  local call = "body:restore"
  local state = leading(self, call)
  saving.restore(state, saved, call)
  state:changed()
  return self
end

---Ends its actions, and leaves the sprite or character to the game.
---@return anim.Body self
function Body:release()
  present(self, "body:release"):release()
  return self
end

local bodies = {}

---@param states anim.StateTable
---@param object any
---@param params any
---@param options any
---@return anim.Body
function bodies.new(states, object, params, options)
  local call, source = "states:on", sources.of(object)
  if not source or source.name ~= "sprite" and source.name ~= "character" then
    check.expected(object, call, "target", "a sprite or a character")
  elseif params ~= nil and type(params) ~= "table" and type(params) ~= "userdata" and type(params) ~= "cdata" then
    check.expected(params, call, "params", "a table")
  end
  ---@cast source anim.Source
  local clips = check.options(options, OPTIONS, call).clips
  clips = clips == nil and {} or check.copy(check.type(clips, "table", call, "clips"))
  local new_target = source.name == "sprite" and require(root .. ".states.sprite")
    or require(root .. ".states.character")
  -- stylua: ignore
  local state = setmetatable({
    states = states, target = new_target(object, states, clips, call), params = params or {}, row = false, via = false,
    fade = 0, time = 0, carry = 0, direction = states.facing and states.facing.start or false, action = false,
    waiting = {}, fired = 0, frame = -1, by_hand = -1, entered = {}, calls = {}, owed = 0,
  }, State)
  state.object = setmetatable({ state }, Body)
  for _, row in ipairs(states.actions) do
    state.waiting[row] = false
    climbing.check(state, row, call)
  end
  for name in pairs(states.spans) do
    state.entered[name] = false
  end
  machine.decide(state, call)
  if source.leader then
    source.leader:release()
  elseif source.driver then
    tasks.stop(source.driver)
  end
  source.leader = state
  return state.object
end

return bodies
