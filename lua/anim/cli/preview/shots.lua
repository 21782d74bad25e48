-- Keeps the pictures of the frames near the previewer's place. A scene can only go back by running again from its
-- start, so where that is slow, those frames are drawn during a pause, before a step asks for them. Private.
local root = (...):match("^(.*)%.cli%.preview%.[^.]*$")
local picture = require(root .. ".cli.preview.picture")

local MOST_BYTES, FEWEST, MOST = 256 * 2 ^ 20, 8, 120
local BEHIND = 0.75 -- of the frames that are kept
local NOTICED = 0.04 -- seconds: a seek that takes longer is felt
local SETTLING = 0.3 -- seconds after a zoom or a pan in which the scene stays at its frame, for the next one
local BUSY, SPARE = 0.05, 0.02 -- seconds between two looks at the keys: with the user waiting, and not

---@class anim.Shots
---@field shown? anim.Shot that of the wanted frame, or else the last that was
---@field current boolean whether it is the wanted frame's
---@field package _kept table<integer, anim.Shot> by frame
---@field package _spare love.Canvas[]
---@field package _count integer
---@field package _key? string what they all depend on
---@field package _draw_time number seconds that a picture has taken of late
---@field package _moving boolean whether it is playing or being scrubbed
---@field package _settled number when that will have held for long enough
---@field package _failed? boolean there was an error in a frame that nobody had asked for
local Shots = {}
Shots.__index = Shots

---@param self anim.Shots
---@param frame integer
local function drop(self, frame)
  local shot = self._kept[frame]
  self._kept[frame], self._count = nil, self._count - 1
  if shot ~= self.shown then
    table.insert(self._spare, shot.canvas)
  end
end

---@param self anim.Shots
---@param view anim.PreviewView
---@return love.Canvas
local function spare_canvas(self, view)
  local canvas = table.remove(self._spare)
  while canvas and (canvas:getWidth() ~= view.width or canvas:getHeight() ~= view.height) do
    canvas:release()
    canvas = table.remove(self._spare)
  end
  return canvas or love.graphics.newCanvas(view.width, view.height)
end

---@param self anim.Shots
---@param wanted integer
local function drop_farthest(self, wanted)
  local farthest, most = nil, -1
  for frame in pairs(self._kept) do
    local distance = math.max((wanted - frame) / BEHIND, (frame - wanted) / (1 - BEHIND))
    if distance > most then
      farthest, most = frame, distance
    end
  end
  drop(self, farthest)
end

---@param self anim.Shots
---@return integer? frame the first from `from` to `to` that has no shot
local function first_missing(self, from, to)
  for frame = math.max(from, 0), to do
    if not self._kept[frame] then
      return frame
    end
  end
end

---@param self anim.Shots
---@param playback anim.Playback
---@param capacity integer
---@return integer? frame to draw next
local function choose(self, playback, capacity)
  local wanted, reached, replay = playback:frame(), playback.reached or -1, playback:replay_time()
  if self._moving or self._failed or replay < NOTICED then
    return first_missing(self, wanted, wanted)
  end
  -- A run from the start is made worth its while: it ends by drawing for about as long again.
  local room = math.floor((capacity - 1) * BEHIND)
  local behind = math.min(math.max(math.ceil(replay / self._draw_time), FEWEST), room)
  if not self._kept[wanted] then
    return first_missing(self, math.max(wanted - math.ceil(behind / 2), reached <= wanted and reached or 0), wanted)
  elseif love.timer.getTime() < self._settled then
    return nil
  end
  local gap = wanted - 1
  while self._kept[gap] do
    gap = gap - 1
  end
  local first = math.max(gap - behind + 1, wanted - room)
  local last = math.min(wanted + math.floor(behind * (1 - BEHIND)), playback:last())
  -- Frames on the scene's way come cheap. For those behind, it starts again once half of their room is free.
  return reached >= first and first_missing(self, reached, last)
    or gap >= wanted - room / 2 and first_missing(self, first, gap)
    or first_missing(self, wanted, math.min(wanted + 1, last))
end

---@param self anim.Shots
---@param playback anim.Playback
---@param view anim.PreviewView
---@param frame integer
---@param deadline number
---@return boolean ok
---@return any problem
local function shoot(self, playback, view, frame, deadline)
  local ok, result = playback:run_toward(frame, deadline)
  if ok and playback.reached == frame then
    local canvas, start = spare_canvas(self, view), love.timer.getTime()
    ok, result = picture.take(playback.scene, view, canvas)
    self._draw_time = 0.75 * self._draw_time + 0.25 * (love.timer.getTime() - start)
    if ok then
      self._kept[frame], self._count = result, self._count + 1
    else
      table.insert(self._spare, canvas)
    end
  end
  return ok, result
end

---@param self anim.Shots
---@param shot anim.Shot
local function show(self, shot)
  local old = self.shown
  for _, kept in pairs(self._kept) do
    old = kept ~= old and old or nil
  end
  self.shown, self._spare[#self._spare + 1] = shot, old and old.canvas
end

---Works for a short while toward the frame that is wanted, and then on those near it.
---@param playback anim.Playback
---@param view anim.PreviewView
---@param moving boolean whether it is playing or being scrubbed, which leaves no time for other frames
---@return boolean busy whether there was anything to do
function Shots:update(playback, view, moving)
  self._moving = moving
  local key = table.concat({ playback.revision, view.width, view.height, view.x, view.y, view.scale }, " ")
  if key ~= self._key then
    for frame in pairs(self._kept) do
      drop(self, frame)
    end
    self._key, self._failed, self._settled = key, false, love.timer.getTime() + SETTLING
  end
  local wanted, bytes = playback:frame(), 4 * view.width * view.height * love.graphics.getDPIScale() ^ 2
  local capacity = math.max(FEWEST, math.min(math.floor(MOST_BYTES / bytes), MOST))
  local had_it = self._kept[wanted] ~= nil
  -- A step that has its picture shows it at once.
  local is_step = had_it and self.shown ~= self._kept[wanted]
  local deadline, busy = love.timer.getTime() + (had_it and SPARE or BUSY), is_step
  while
    not is_step
    and not playback.problem
    and love.timer.getTime() < deadline
    and had_it == (self._kept[wanted] ~= nil)
  do
    local frame = choose(self, playback, capacity)
    if not frame then
      break
    end
    local ok, problem = shoot(self, playback, view, frame, deadline)
    if not ok and frame == wanted then
      playback:fail(problem)
    elseif not ok then
      self._failed, playback.reached = true, nil
    elseif self._count > capacity then
      drop_farthest(self, wanted)
    end
    busy = true
  end
  self.current = self._kept[wanted] ~= nil and not playback.problem
  if self.current and self.shown ~= self._kept[wanted] then
    show(self, self._kept[wanted])
  end
  return busy
end

---@return anim.Shots
return function()
  return setmetatable({ current = false, _kept = {}, _spare = {}, _count = 0, _draw_time = 0.005 }, Shots)
end
