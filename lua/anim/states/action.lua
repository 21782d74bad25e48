-- One firing of an action, and the handle that the game gets for it. Private.
local root = (...):match("^(.*)%.states%.[^.]*$")
local callbacks = require(root .. ".time.callbacks")
local check = require(root .. ".base.check")
local signals = require(root .. ".time.signal")

---@alias anim.ActionResult "finished"|"interrupted"|"forgotten"

---@class anim.ActionState: anim.Signal
---@field handle anim.Action
---@field body anim.BodyState
---@field row anim.StateRow
---@field serial integer which of its body's firings it is
---@field left number seconds for which it may yet wait to start
---@field move anim.Move|false
---@field result anim.ActionResult|false
---@field onend anim.Listeners|false

---@class anim.Action
---@field [1] anim.ActionState
local Action = { __name = "anim.Action" }
Action.__index = Action
signals.kind(Action)

---@param self any
---@param call string
---@return anim.ActionState
local function state_of(self, call)
  local action = check.object(self, Action, call)[1]
  action.body:catch_up()
  return action
end

---@return boolean
function Action:done()
  return state_of(self, "action:done").result ~= false
end

---@return anim.ActionResult? result nil until it is done
function Action:result()
  return state_of(self, "action:result").result or nil
end

---@return anim.Move? move that of a climb
function Action:move()
  return state_of(self, "action:move").move or nil
end

---Adds a callback for its end, however that comes. If it has ended, the call comes in the body's next update.
---@param fn fun(result: anim.ActionResult)
---@return anim.Action self
function Action:onend(fn)
  local action = state_of(self, "action:onend")
  local listeners = callbacks.append(not action.result and action.onend, fn, "action:onend")
  if action.result then
    action.body:queue(listeners, action.result)
  else
    action.onend = listeners
  end
  return self
end

---Interrupts it, or forgets it if it has not started.
---@return anim.Action self
function Action:stop()
  local action = state_of(self, "action:stop")
  action.body:end_action(action, "interrupted", "action:stop")
  return self
end

local actions = {}

---@param self anim.ActionState
local function cut_short(self)
  self.body:end_action(self, "finished", "script:skip")
end

---@param body anim.BodyState
---@param row anim.StateRow
---@param serial integer
---@param move? anim.Move
---@return anim.ActionState
function actions.new(body, row, serial, move)
  -- stylua: ignore
  local self = {
    body = body, row = row, serial = serial, left = row.buffer, move = move or false, result = false, onend = false,
    cut_short = cut_short,
  }
  self.handle = setmetatable({ self }, Action)
  return self
end

---Takes it off its body, and tells those who wait for it.
---@param self anim.ActionState which has not ended
---@param result anim.ActionResult
function actions.finish(self, result)
  local body = self.body
  if self.onend then
    body:queue(self.onend, result)
  end
  if body.action == self then
    body.action = false
  elseif body.waiting[self.row] == self then
    body.waiting[self.row] = false
  end
  self.result, self.onend = result, false
  if self.move then
    self.move:cancel()
  end
  signals.send(self)
end

return actions
