-- A character's dance, and those that it is fading out. Private.
local root = (...):match("^(.*)%.character%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.ffi.init")
local fold = require(root .. ".character.fold")
local footing = require(root .. ".character.footing")
local getmetatable = require(root .. ".native.getmetatable")
local smooth_weight = require(root .. ".character.smooth_weight")
local beat_sync = require(root .. ".character.beat_sync")
local read = require(root .. ".character.read")
local fade_list = require(root .. ".character.fade_list")

---@class anim.Dance: anim.FadeEntry, anim.BeatSync
---@field routine anim.Routine
---@field data? table a copy of the table that it was compiled from
---@field bpm number the routine's own
---@field count number beats
---@field delay number beats by which it lags that count
---@field carry number what rounding has dropped from `count`
---@field scored boolean whether it has footwork or poses
---@field shown? boolean

---@class anim.Dancing
---@field [integer] anim.Dance
---@field last anim.Dance|false the latest, kept after it fades out so that it can resume
---@field stance anim.SmoothWeight how far an idle body is from its rest pose to its stance
---@field plant anim.SmoothWeight
---@field mix anim.Buffer|false of the footwork and poses, once there is a dance
---@field feet anim.Feet|false likewise

local add_time = require(root .. ".time.moment").add_time

local dancing = {}

local CALL, FADE = "character:dance", 0.4
local OPTIONS = check.keys("fade", "plant", "beat", "weight", "delay")

-- Beats. Past this, a double no longer tells one frame from the next.
local LONGEST = 2 ^ 40

---@return anim.Dancing
function dancing.new()
  return { stance = smooth_weight.new(0), plant = smooth_weight.new(0), last = false, mix = false, feet = false }
end

---@param value any from a routine that has compiled, so with no cycles
---@return any
local function deep_copy(value)
  if type(value) ~= "table" or getmetatable(value) ~= nil then
    return value
  end
  local copy = {}
  for key, item in next, value do
    copy[key] = deep_copy(item)
  end
  return copy
end

---A copy of a routine's table, with the keys that it inherits.
---@param source table
---@return table data
local function snapshot(source)
  local data = check.copy(source)
  for _, key in ipairs(core.routine_keys) do
    data[key] = deep_copy(source[key])
  end
  return data
end

---@param data table a snapshot
---@param source table
---@return boolean
local function describes(data, source)
  if getmetatable(source) ~= nil then
    for _, key in ipairs(core.routine_keys) do
      if (data[key] == nil) ~= (source[key] == nil) then
        return false
      end
    end
  end
  return read.same(data, source)
end

---@param dance anim.Dance
local function is_of(dance, source)
  return dance.routine == source or dance.data ~= nil and type(source) == "table" and describes(dance.data, source)
end

---@param self anim.Dancing
---@return anim.Dance? dance that is already playing this routine on this beat
local function find(self, source, beat, delay)
  for i = #self, 1, -1 do
    local dance = self[i] -- the source's __index may call in, and change the list
    if dance and is_of(dance, source) and dance == self[i] and dance.beat == beat and not dance.out_of_sync then
      if dance.delay == delay then
        return dance
      end
    end
  end
end

---@param self anim.Dancing
---@return anim.Dance
local function add(self, routine, data, beat, count)
  local dance = { routine = routine, data = data, beat = beat, count = count, carry = 0, weight = smooth_weight.new(0) }
  dance.leaving, dance.delay = false, 0
  dance.bpm, dance.scored = core.routine_bpm(routine)
  self.mix, self.feet = self.mix or core.buffer(core.dance_mix_floats), self.feet or footing.new()
  if beat then
    dance.count = beat_sync.join(dance)
  end
  self[#self + 1] = dance
  return dance
end

-- What each routine's table was last compiled to, which characters share while it stays the same.
---@type table<table, { routine: anim.Routine, data: table }>
local COMPILED = setmetatable({}, { __mode = "k" })

---@param self anim.Dancing
---@return anim.Dance
local function start(self, source, beat)
  local last = self.last
  if last and is_of(last, source) then
    return add(self, last.routine, last.data, beat, last.count)
  end
  if type(source) ~= "table" then
    return add(self, core.compile_routine(source, CALL), nil, beat, 0)
  end
  local known = COMPILED[source]
  if not known or not describes(known.data, source) then
    known = { routine = core.compile_routine(source, CALL), data = snapshot(source) }
    COMPILED[source] = known
  end
  return add(self, known.routine, known.data, beat, 0)
end

---Fades one dance in, if any, and all others out.
---@param self anim.Dancing
---@param dance? anim.Dance
---@param sought? boolean whether it takes over from itself, at another beat
local function choose(self, dance, weight, fade, sought)
  if self.feet then
    footing.set(self.feet, dance or false, weight, fade, sought or false)
  end
  for i = 1, #self do
    if self[i] == dance then
      fade_list.fade_to(self[i], weight, fade)
    else
      fade_list.fade_out(self[i], fade)
    end
  end
  self.last = dance or self.last
  fade_list.sweep(self)
end

---@param self anim.Dancing
---@param source any
---@param options any
function dancing.set(self, source, options)
  options = check.options(options, OPTIONS, CALL)
  local fade, weight, beat = read.fade(options, CALL, FADE), read.weight(options, CALL), read.beat(options, CALL)
  local delay = check.range(options.delay == nil and 0 or options.delay, -LONGEST, LONGEST, CALL, "delay")
  local plant, still, dance = check.flag(options.plant, true, CALL, "plant"), true, nil
  for i = 1, #self do
    still = still and self[i].weight.value == 0
  end
  if source ~= nil then
    dance = find(self, source, beat, delay) or start(self, source, beat)
    dance.delay = delay
    -- From a standstill the feet are held at once, or they would slide while the dance comes in.
    smooth_weight.to(self.plant, (plant or dance.scored) and 1 or 0, still and 0 or fade)
  end
  choose(self, dance, weight, fade)
  smooth_weight.to(self.stance, dance and weight > 0 and 1 or 0, fade)
end

---@param self anim.Dancing
---@param dt number
---@return boolean? gone whether this dance or one before it has left
local function step(i, gone, self, dt)
  local dance = self[i]
  local weight = dance.weight
  local unseen, moving = weight.value == 0 or not dance.shown, weight.goal > 0 and dt or math.min(dt, weight.left)
  smooth_weight.step(weight, dt)
  if dance.beat and unseen then
    dance.count = beat_sync.join(dance)
  else
    local beats = dance.beat and beat_sync.step(dance, dt) or moving * dance.bpm / 60
    dance.count, dance.carry = add_time(dance.count, dance.carry, beats < LONGEST and beats or 0)
  end
  dance.shown = true
  return gone or fade_list.faded_out(dance)
end

---@param self anim.Dancing
---@param dt number
---@return number stance
---@return number planted
function dancing.step(self, dt)
  local gone = fold(1, #self, step, false, self, dt)
  local last = self.last
  if last and last.out_of_sync and not last.leaving then
    -- The music has jumped. Cross-fade to a second dance that is in step with it.
    local second = add(self, last.routine, last.data, last.beat, 0)
    second.delay = last.delay
    choose(self, second, last.weight.goal, math.max(FADE, last.weight.left), true)
  end
  if gone then
    fade_list.sweep(self)
  end
  if self.feet then
    footing.step(self.feet, self.mix --[[@as anim.Buffer]], dt)
  end
  return smooth_weight.step(self.stance, dt), (smooth_weight.step(self.plant, dt))
end

---@param self anim.Dancing
---@return number total of the weights so far
local function show(i, total, self, pose)
  local dance = self[i]
  local weight = dance.weight.value
  local bpm = dance.beat and dance.beat:bpm() or dance.bpm
  core.routine_dance(dance.routine, pose, dance.count - dance.delay, bpm, weight, self.mix)
  return total + weight
end

---@param self anim.Dancing
---@return number total so far of the weights of dances with footwork or poses
local function weigh_scored(i, total, self)
  return total + (self[i].scored and self[i].weight.value or 0)
end

---@param self anim.Dancing
---@param pose anim.Pose
---@param scratch anim.Pose
function dancing.show(self, pose, scratch)
  local feet, mix = self.feet, self.mix --[[@as anim.Buffer]]
  if not (feet and (self[1] or footing.moved(feet))) then
    return
  end
  local planted, scored = self.plant.value, fold(1, #self, weigh_scored, 0, self)
  local moves = planted > 0 or scored > 0 or footing.moved(feet)
  if moves then
    scratch:copy(pose)
  end
  local total = fold(1, #self, show, 0, self, pose)
  if moves and (total > 0 or footing.moved(feet)) then
    core.routine_moves(pose, scratch, mix, footing.show(feet, mix), planted, total > 0 and 1 - scored / total or 0)
  end
end

return dancing
