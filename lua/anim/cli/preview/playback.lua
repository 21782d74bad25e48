-- The previewer's scene and its place in it, which outlast reloads and errors. Private.
local root = (...):match("^(.*)%.cli%.preview%.[^.]*$")
local check = require(root .. ".base.check")
local console = require(root .. ".cli.console")
local auto_scene = require(root .. ".cli.auto_scene.init")
local guarded = require(root .. ".cli.preview.watchdog")
local scenes = require(root .. ".scene.init")
local watch = require(root .. ".cli.preview.watch")

local LONGEST_STEP = 0.25

---@class anim.Playback
---@field file string
---@field scene? anim.Scene the last that loaded
---@field seconds number the place, which holds if a save changes the rate
---@field reached? integer the frame at which the scene stands
---@field playing boolean
---@field looping boolean
---@field loop? [number, number] seconds at which the loop's range starts and ends
---@field speed number
---@field interactive boolean whether the user takes the player's part
---@field audio anim.Sound[] the scene's; with a player, as far as it has been played, even while it runs again
---@field lines anim.Line[] likewise
---@field labels anim.Label[]
---@field problem? string
---@field broken? boolean the problem is with loading, so `scene` is out of date
---@field loads integer how many have succeeded
---@field revision integer changes whenever a frame may come to look different
---@field package _options anim.AutoSceneOptions
---@field package _presses? table from `scene:save`, for the next load
---@field package _run_time number seconds that it has taken to get from the start to `reached`
---@field package _start_time number and to start again
---@field package _pace number and for each frame, in the longest run
---@field package _farthest integer frames in that run
local Playback = {}
Playback.__index = Playback

---@param problem any
function Playback:fail(problem)
  local told, cause = pcall(console.cause, problem, self.file)
  self.problem, self.reached = told and cause or self.file .. ": an error was raised", nil
  console.complain((self.problem:gsub("\n\t?", "\n\t")))
end

---@param self anim.Playback
---@param scene anim.Scene
local function read_lists(self, scene)
  self.audio, self.lines, self.labels = scene.audio, scene.lines, scene.labels
end

---@param self anim.Playback
---@return anim.Scene
local function load(self)
  local options = check.copy(self._options)
  options.interactive, options.mute = self.interactive, true
  local scene = auto_scene.load(self.file, options)
  if self._presses and not pcall(scene.restore, scene, self._presses) then
    console.complain(self.file .. ": the presses so far no longer fit the scene, so it plays without them")
  end
  read_lists(self, scene)
  return scene
end

function Playback:reload()
  watch.forget()
  local ok, result = guarded(load, self)
  if ok and self.scene then
    guarded(self.scene.close, self.scene)
  end
  self.broken, self.problem, self.reached = not ok, nil, nil
  if ok then
    self.scene, self.loads, self.revision, self._farthest = result, self.loads + 1, self.revision + 1, 0
    collectgarbage()
  else
    self:fail(result)
  end
end

---@return boolean whether the scene has no last frame; a player may take any time
function Playback:is_endless()
  return self.scene ~= nil and (self.interactive or self.scene.frames == math.huge)
end

---@return integer last frame that can be shown
function Playback:last()
  return self:is_endless() and scenes.LAST_FRAME or self.scene and self.scene.frames - 1 --[[@as integer]] or 0
end

---@param seconds number
---@return integer frame that shows then
function Playback:frame_at(seconds)
  return self.scene and math.min(self.scene.clock:frame(math.max(0, seconds) + 1e-6), self:last()) or 0
end

---@return integer frame that is wanted
function Playback:frame()
  return self:frame_at(self.seconds)
end

---@param seconds number
---@return integer frame the first that starts then or later
function Playback:frame_from(seconds)
  return seconds > 1e-5 and self:frame_at(seconds - 1e-5) + 1 or 0
end

---@return integer? first of the loop's range, if it has one
---@return integer? last
function Playback:loop_frames()
  local first = self.loop and self:frame_at(self.loop[1])
  return first, first and math.max(first, self:frame_at(self.loop[2] - 1e-5))
end

---@return integer first of the frames that play: those of the loop's range while it loops, or else all
---@return integer last
function Playback:range()
  local first, last = self:loop_frames()
  return self.looping and first or 0, self.looping and last or self:last()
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

---@param frames integer forward or back; within a loop it goes round
function Playback:step(frames)
  local frame, first, last = self:frame(), self:range()
  local goes_round = self.looping and frame >= first and frame <= last and (self.loop or not self:is_endless())
  self.playing = false
  self:go(goes_round and first + (frame + frames - first) % (last - first + 1) or frame + frames)
end

function Playback:toggle()
  self.playing = not self.playing
  if self.playing and self:frame() == self:last() then
    self:go(0)
  end
end

---@param dt number seconds of the wall clock
function Playback:play(dt)
  local clock, first, last = assert(self.scene).clock, self:range()
  local from, to, frame = clock:seconds(first), clock:seconds(last + 1), self:frame()
  local seconds = self.seconds + math.min(dt, LONGEST_STEP) * self.speed
  if frame < first or frame > last then
    self.seconds = from
  elseif seconds < to then
    self.seconds = seconds
  elseif self.looping then
    self.seconds = from + (seconds - from) % (to - from)
  else
    self.playing = false
    self:go(last)
  end
end

---@param self anim.Playback
---@param goal integer
---@param deadline number
local function run_toward(self, goal, deadline)
  local scene, now = assert(self.scene), love.timer.getTime()
  while self.reached ~= goal and now < deadline do
    local frame, before = self.reached and self.reached < goal and self.reached + 1 or 0, now
    scene:seek(frame)
    self.reached, now = frame, love.timer.getTime()
    if frame == 0 then
      self._start_time, self._run_time = now - before, 0
    else
      self._run_time = self._run_time + now - before
    end
    if frame > self._farthest then
      self._farthest, self._pace = frame, self._run_time / frame
      read_lists(self, scene)
    end
  end
end

---Runs the scene toward a frame, from its start if that lies behind.
---@param frame integer
---@param deadline number on LÖVE's timer, at which it leaves off
---@return boolean ok
---@return any problem
function Playback:run_toward(frame, deadline)
  return guarded(run_toward, self, frame, deadline)
end

---@return number seconds that it takes to run again from the start to the wanted frame
function Playback:replay_time()
  return self._start_time + self._pace * self:frame()
end

---@return boolean whether the scene has run to its last frame since it was loaded
function Playback:has_run_through()
  return self._farthest >= self:last()
end

---Takes the player's part, or gives it up. Times differ between the two, so it starts again.
function Playback:swap_player()
  self.interactive, self.playing, self.seconds, self._presses = not self.interactive, true, 0, nil
  self:reload()
end

---Presses as the player, in the frame that shows.
---@param option? number of a choice; or with `y`, the x of a point on the stage
---@param y? number
function Playback:press(option, y)
  if not self.interactive or self.problem then
    return
  end
  local ok, problem = guarded(function()
    local scene, frame = assert(self.scene), self:frame()
    run_toward(self, frame, math.huge)
    local _, _, options = scene:seek(frame):waiting()
    if (y or not option or options and options[option]) and scene:press(option, y) then
      self._presses, self._farthest, self.revision, self.playing = scene:save(), frame, self.revision + 1, true
    end
  end)
  if not ok then
    self:fail(problem)
  end
end

---Highlights the option of a choice that lies at a point on the stage.
---@param x number
---@param y number
function Playback:hover(x, y)
  if self.interactive and not self.problem and self.reached == self:frame() then
    assert(self.scene):seek(self.reached):select(x, y)
  end
end

---@param name string
---@param options? anim.AutoSceneOptions
---@return anim.Playback playback with nothing loaded yet
return function(name, options)
  local self = { file = name, seconds = 0, playing = true, looping = true, speed = 1, interactive = false }
  self.loads, self.revision, self._options = 0, 0, options or {}
  self.audio, self.lines, self.labels = {}, {}, {}
  self._run_time, self._start_time, self._pace, self._farthest = 0, 0, 0, 0
  return setmetatable(self, Playback)
end
