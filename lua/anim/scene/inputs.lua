-- What the player of an interactive scene has done, by frame, so that every run can do it again. Private.
local root = (...):match("^(.*)%.scene%.[^.]*$")
local check = require(root .. ".base.check")

local KEYS = check.keys("frame", "option", "skip")

---A press, or a skip. It acts as the scene leaves its frame.
---@class anim.Input
---@field frame integer
---@field option? integer that was chosen
---@field skip? boolean

---@class anim.SceneInputs
---@field list anim.Input[] in order
---@field done integer how many of them this run has had
---@field presses (integer|false)[] those that the stage has taken since `collect`
---@field misfit? integer the first that did not suit what was waiting, and was dropped with all after it
local Inputs = {}
Inputs.__index = Inputs

---Drops those that this run has not had: the story has gone another way.
---@param self anim.SceneInputs
local function drop_future(self)
  for i = #self.list, self.done + 1, -1 do
    self.list[i] = nil
  end
end

---@param frame integer where the stage has stood since the last call
function Inputs:collect(frame)
  for i = 1, #self.presses do
    drop_future(self)
    self.done = self.done + 1
    self.list[self.done], self.presses[i] = { frame = frame, option = self.presses[i] or nil }, nil
  end
end

---@param frame integer
function Inputs:skip(frame)
  drop_future(self)
  self.list[self.done + 1] = { frame = frame, skip = true }
end

---Does those that are due. If the script has been edited since, a press is held until something waits for it.
---@param stage anim.Stage
---@param frame integer which the stage is about to leave
function Inputs:replay(stage, frame)
  local input = self.list[self.done + 1]
  while input and input.frame <= frame do
    local kind, _, options = stage:waiting()
    if input.skip then
      if stage.timeline and not stage.timeline:done() then
        stage.timeline:skip()
      end
      if stage.script then
        stage.script:skip()
      end
    elseif not kind then
      return
    elseif (options == nil) ~= (input.option == nil) or options and not options[input.option] then
      self.misfit = self.done + 1
      return drop_future(self)
    else
      stage:press(input.option)
    end
    self.done = self.done + 1
    input = self.list[self.done + 1]
  end
end

local inputs = {}

---@return anim.SceneInputs
function inputs.new()
  return setmetatable({ list = {}, done = 0, presses = {} }, Inputs)
end

---@param list any
---@param last_frame integer
---@param call string
---@return anim.Input[] copy
function inputs.copy(list, last_frame, call)
  local copy = {}
  for i, input in ipairs(check.list(list, call, "inputs")) do
    local place = "input " .. i
    check.options(check.type(input, "table", call, place), KEYS, call, place)
    copy[i] = {
      frame = check.integer(input.frame, i > 1 and copy[i - 1].frame or 0, last_frame, call, place .. ": frame"),
      option = input.option ~= nil and check.integer(input.option, 1, 2 ^ 31 - 1, call, place .. ": option") or nil,
      skip = check.flag(input.skip, false, call, place .. ": skip") or nil,
    }
  end
  return copy
end

return inputs
