-- Takes a scene's stage from frame 0 to any other, in fixed steps. Private.
local root = (...):match("^(.*)%.scene%.[^.]*$")
local check = require(root .. ".base.check")
local description = require(root .. ".scene.description")
local glare = require(root .. ".stage.glare")
local inputs = require(root .. ".scene.inputs")
local keep_locals = require(root .. ".scene.locals")
local look_ahead = require(root .. ".scene.look_ahead")
local new_waits = require(root .. ".scene.waits")
local stages = require(root .. ".stage.init")

---@class anim.SceneRun
---@field scope anim.SceneScope
---@field stage anim.Stage
---@field frame? integer where the stage stands; nil if it has to start again
---@field settings anim.SceneSettings
---@field clock anim.Clock
---@field interactive? boolean
---@field inputs anim.SceneInputs
---@field log anim.StoryLog of this run
---@field waits anim.SceneWaits
---@field frames_ahead integer what looking ahead has cost so far
---@field read_time boolean whether the last frame asked for the time or a random number
---@field package _restore_locals? fun()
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
---@param dt number
local function update(self, dt)
  local stage, rng = self.stage, self.scope.rng
  local reads, place = stages.time_reads(stage), rng.place()
  stage:update(dt)
  self.read_time = stages.time_reads(stage) ~= reads or rng.place() ~= place
end

---@param self anim.SceneRun
local function start(self)
  local settings, keys = description.read(self._build())
  self.settings, self.clock = settings, self.clock or settings.clock
  local listed = #settings.audio
  self.log = { timeout = settings.timeout, audio = settings.audio, lines = {}, labels = {} }
  self.log.interactive, self.inputs.done = self.interactive, 0
  self.stage = stages.new(keys, "anim.stage", self.scope.group, self.log)
  for i = 1, listed do
    settings.audio[i].file = self.scope:path(settings.audio[i].file, keys.folder)
  end
  self.scope.frame = 0
  update(self, 0)
  self.frame = 0
end

---@param self anim.SceneRun
---@return integer? number of a wait that needs a verdict, short of the goal
local function advance(self)
  local clock, scope = self.clock, self.scope
  local before = clock:seconds(self.frame)
  for frame = self.frame + 1, self._goal do
    -- These differences add up to each frame's own time, exactly.
    local now = clock:seconds(frame)
    scope.frame = frame
    local number = not self.interactive and self.waits:time_out(scope.group, before, now, self.settings.timeout)
    if number then
      return number
    end
    self.inputs:replay(self.stage, frame - 1)
    update(self, now - before)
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
  self.inputs:collect(self.frame or 0)
  self.log.presses = nil
  self._busy = true
  local ok, result = self.scope:try(fn, self)
  self._busy = false -- first, since the next line may run out of memory
  self.log.presses = ok and self.inputs.presses or nil
  if not ok then
    self.frame = nil
    self.scope:raise(call, result)
  end
  return result
end

---@param self anim.SceneRun
---@param call string
local function start_again(self, call)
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
    if self.frames_ahead > 0 then
      self._restore_locals()
    end
    self._restore_locals = keep_locals(snapshot.functions)
  end
  self.scope:renew()
  self.waits:renew()
  within(self, start, call)
end

---@return boolean whether the scene's own code is running
function Run:is_busy()
  return self._busy == true
end

---From now on, waits for the player do not end by themselves.
function Run:make_interactive()
  self.interactive, self.log.interactive = true, true
  self.frame = not self.log.prompted and self.frame or nil -- a wait that has begun has its timeout
end

---@return boolean
function Run:can_start_again()
  return not (self._snapshot and self._snapshot.may_stick)
end

---Runs on while `goes_on` says so. An error only ends that, since this future may never come.
---@param goes_on fun(): boolean
---@param call string
function Run:attempt(goes_on, call)
  within(self, function()
    local ok, problem = pcall(function()
      while goes_on() do
        self._goal = self.frame + 1
        advance(self)
      end
    end)
    self.frame = ok and self.frame or nil
    if problem == "not enough memory" then
      error(problem, 0)
    end
  end, call)
end

---Goes back after looking ahead.
---@param frame integer before which every wait has its verdict
---@param call string
function Run:replay(frame, call)
  start_again(self, call)
  self._goal = frame
  within(self, advance, call)
end

---@param frame integer
---@param call string
function Run:seek(frame, call)
  if not self.frame or frame < self.frame then
    start_again(self, call)
  end
  repeat
    self._goal = frame
    local number = within(self, advance, call)
    if number then
      local verdict, on_course = look_ahead(self, number, call)
      self.waits.verdicts[number] = verdict
      if not on_course or self.frame > frame then
        self:replay(0, call)
      end
    end
  until not number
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
  local self = setmetatable({ _build = build, scope = scope, clock = clock, _snapshot = snapshot, _glare = {} }, Run)
  self.waits, self.frames_ahead, self.inputs = new_waits(), 0, inputs.new()
  self.log = { timeout = 0, audio = {}, lines = {}, labels = {} }
  return self
end
