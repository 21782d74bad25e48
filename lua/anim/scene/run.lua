-- Takes a scene's stage from frame 0 to any other, in fixed steps. Private.
local root = (...):match("^(.*)%.scene%.[^.]*$")
local check = require(root .. ".base.check")
local description = require(root .. ".scene.description")
local glare = require(root .. ".stage.glare")
local stages = require(root .. ".stage.init")
local time_out = require(root .. ".scene.waits")

---@class anim.SceneRun
---@field scope anim.SceneScope
---@field stage anim.Stage
---@field frame? integer where the stage stands; nil if it has to start again
---@field settings anim.SceneSettings
---@field clock anim.Clock
---@field interactive? boolean
---@field package _build fun(): any
---@field package _snapshot? anim.Snapshot
---@field package _goal integer
---@field package _busy? boolean
---@field package _canvas? anim.Canvas
---@field package _glare table
local Run = {}
Run.__index = Run

---Closes the stage, and gives a plain table back what it held.
---@param self anim.SceneRun
---@return string? kind of an object in that table that cannot be put back
local function stop(self)
  local stage, snapshot = self.stage, self._snapshot
  self.stage, self.frame = nil, nil
  if self.scope.group then
    self.scope.group:clear()
  end
  if stage then
    stage:close()
  end
  if snapshot and snapshot.holder == self then
    return snapshot:restore()
  end
end

---@param self anim.SceneRun
local function start(self)
  local settings, keys = description.read(self._build())
  self.settings, self.clock = settings, self.clock or settings.clock
  self.stage = stages.new(keys, "anim.stage", self.scope.group)
  for _, sound in ipairs(settings.audio) do
    sound.file = self.scope:path(sound.file, keys.folder)
  end
  self.scope.frame = 0
  self.stage:update(0)
  self.frame = 0
end

---@param self anim.SceneRun
local function advance(self)
  local stage, clock, scope = self.stage, self.clock, self.scope
  local before = clock:seconds(self.frame)
  for frame = self.frame + 1, self._goal do
    -- These differences add up to each frame's own time, exactly.
    local now = clock:seconds(frame)
    scope.frame = frame
    if not self.interactive then
      time_out(scope.group, before, now, self.settings.timeout)
    end
    stage:update(now - before)
    self.frame, before = frame, now
  end
end

---@param self anim.SceneRun
---@param fn fun(self: anim.SceneRun): any
---@param call string
---@return any result
local function within(self, fn, call)
  if self._busy then
    check.fail(call, "a scene cannot be moved, drawn or closed by its own code")
  end
  self._busy = true
  local ok, result = self.scope:try(fn, self)
  self._busy = false
  if not ok then
    self.frame = nil
    self.scope:raise(call, result)
  end
  return result
end

---@param frame integer
---@param call string
function Run:seek(frame, call)
  if not self.frame or frame < self.frame then
    local snapshot = self._snapshot
    local stuck = within(snapshot and snapshot.holder or self, stop, call)
    if snapshot then
      snapshot.stuck = snapshot.stuck or stuck
      if snapshot.stuck then
        local advice = "give anim.scene a function that builds the table"
        check.fail(
          call,
          "the scene cannot start again, since its table holds an %s that cannot be put back; %s",
          snapshot.stuck,
          advice
        )
      end
      snapshot:lend(self)
    end
    self.scope:renew()
    within(self, start, call)
  end
  self._goal = frame
  within(self, advance, call)
end

---@param self anim.SceneRun
---@return table? glare
local function draw(self)
  local stage, rng = self.stage, self.scope.rng
  -- Not every frame is drawn, so drawing must leave the run's random numbers alone.
  rng.aside(self.frame + 1)
  stage:draw(self._canvas)
  rng.resume()
  return (glare.fit(stage, self._glare, "anim.stage"))
end

---@param canvas anim.Canvas
---@param call string
---@return table? glare
function Run:draw(canvas, call)
  self._canvas = canvas
  return (within(self, draw, call))
end

---@param call string
function Run:close(call)
  within(self, stop, call)
end

---@param build fun(): any gives the scene's table
---@param scope anim.SceneScope
---@param clock? anim.Clock in place of the scene's
---@param snapshot? anim.Snapshot of that table, if it is always the same one
---@return anim.SceneRun
return function(build, scope, clock, snapshot)
  return setmetatable({ _build = build, scope = scope, clock = clock, _snapshot = snapshot, _glare = {} }, Run)
end
