-- The previewer's scene and its place in it, which outlast reloads and errors. Private.
local root = (...):match("^(.*)%.cli%.preview%.[^.]*$")
local console = require(root .. ".cli.console")
local auto_scene = require(root .. ".cli.auto_scene.init")
local guarded = require(root .. ".cli.preview.watchdog")
local scenes = require(root .. ".scene.init")
local watch = require(root .. ".cli.preview.watch")

local BUDGET = 0.05 -- seconds of seeking between two looks at the keys
local LONGEST_STEP = 0.25

---@class anim.Playback
---@field file string
---@field scene? anim.Scene the last that loaded
---@field stage? anim.Stage at the frame `reached`
---@field seconds number the place, which holds if a save changes the rate
---@field reached? integer
---@field playing boolean
---@field looping boolean
---@field problem? string
---@field broken? boolean the problem is with loading, so `scene` is out of date
---@field loads integer how many have succeeded
---@field package _options anim.AutoSceneOptions
local Playback = {}
Playback.__index = Playback

---@param problem any
function Playback:fail(problem)
  local told, cause = pcall(console.cause, problem, self.file)
  self.problem, self.reached = told and cause or self.file .. ": an error was raised", nil
  console.complain((self.problem:gsub("\n\t?", "\n\t")))
end

function Playback:reload()
  watch.forget()
  local ok, result = guarded(auto_scene.load, self.file, self._options)
  if ok and self.scene then
    guarded(self.scene.close, self.scene)
  end
  self.broken, self.problem, self.reached = not ok, nil, nil
  if ok then
    self.scene, self.loads = result, self.loads + 1
    collectgarbage()
  else
    self:fail(result)
  end
end

---@return integer last frame that can be shown
function Playback:last()
  local scene = self.scene
  return scene and math.min(scene.frames - 1, scenes.LAST_FRAME) --[[@as integer]] or 0
end

---@return integer frame that is wanted
function Playback:frame()
  return self.scene and math.min(self.scene.clock:frame(self.seconds + 1e-9), self:last()) or 0
end

---Moves to a frame. An error in another frame is then behind it.
---@param frame number
function Playback:go(frame)
  if self.scene and not self.broken then
    frame = math.max(0, math.min(math.floor(frame), self:last()))
    self.problem = frame == self:frame() and self.problem or nil
    self.seconds = self.scene.clock:seconds(frame)
  end
end

---@param frames integer forward or back; a loop goes round
function Playback:step(frames)
  local frame = self:frame() + frames
  local goes_round = self.looping and self.scene and self.scene.frames < math.huge
  self.playing = false
  self:go(goes_round and frame % self.scene.frames or frame)
end

function Playback:toggle()
  self.playing = not self.playing
  if self.playing and self:frame() == self:last() then
    self:go(0)
  end
end

---Runs the scene toward the frame that is wanted, for a short while.
---@param self anim.Playback
local function catch_up(self)
  local scene, goal, deadline = assert(self.scene), self:frame(), love.timer.getTime() + BUDGET
  repeat
    local frame = self.reached and self.reached < goal and self.reached + 1 or 0
    self.stage = scene:seek(frame)
    self.reached = frame
  until frame == goal or love.timer.getTime() > deadline
end

---@param self anim.Playback
---@param dt number
local function play(self, dt)
  local length = self.scene.clock:seconds(self:last() + 1)
  self.seconds = self.seconds + math.min(dt, LONGEST_STEP)
  if self.seconds >= length and self.looping then
    self.seconds = self.seconds % length
  elseif self.seconds >= length then
    self.playing = false
    self:go(self:last())
  end
end

---@return boolean whether the stage stands at the frame that is wanted
function Playback:ready()
  return not self.problem and self.reached == self:frame()
end

---@param dt number seconds to play on
function Playback:update(dt)
  if watch.changed() then
    self:reload()
  elseif self.playing and self:ready() then
    play(self, dt)
  end
  if not (self.problem or self:ready()) then
    local ok, problem = guarded(catch_up, self)
    if not ok then
      self:fail(problem)
    end
  end
end

---@param name string
---@param options? anim.AutoSceneOptions
---@return anim.Playback playback with nothing loaded yet
return function(name, options)
  local self = { file = name, seconds = 0, playing = true, looping = true, loads = 0, _options = options or {} }
  return setmetatable(self, Playback)
end
