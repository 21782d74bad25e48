-- What a model does in its automatic scene: which clip and dance, for how long, and which way it faces. Private.
local root = (...):match("^(.*)%.cli%.auto_scene%.[^.]*$")
local anim = require(root)
local core = require(root .. ".native.core")
local find_dance = require(root .. ".cli.auto_scene.dance")
local kind_of = require(root .. ".cli.auto_scene.kind")
local rotation = require(root .. ".rig.rotation")
local show = require(root .. ".cli.auto_scene.show")

local atan2 = rawget(math, "atan2") or math.atan

local MOST_SAMPLES, LONGEST_CYCLE = 240, 32
local ROAMING = 0.6 -- metres that the hips may cover before the clip is played on the spot

---@class anim.AutoSceneAct
---@field model anim.Model
---@field period number seconds after which it repeats; 0 if nothing moves
---@field duration number that, in whole frames
---@field rate number
---@field heading number how far round from its front the body faces, on the whole
---@field clip? anim.Clip
---@field routine? anim.RoutineData|anim.Routine
---@field package _speed number of the clip
---@field package _on_the_spot? boolean
local Act = {}
Act.__index = Act

---@param routine any
---@return number seconds after which its steps, its turn and all its waves are in step again
local function cycle_of(routine)
  local data, compiled = type(routine) == "table" and routine or {}, anim.routine(routine)
  local bpm, scored, has_rows = core.routine_bpm(compiled)
  local function divides(length, beats)
    return length <= 0.001 or math.abs(beats / length - math.floor(beats / length + 0.5)) < 1e-3
  end
  local function repeats(beats)
    local turn = select(3, compiled:travel(beats)) - select(3, compiled:travel(0))
    local waves = divides(2, beats) and divides(data.arm_beats or 2, beats) and divides(data.hip_bob_beats or 1, beats)
    return divides(2 * math.pi, turn) and (has_rows or waves)
  end
  local pass = scored and compiled:beats() or data == routine and 2 or 8
  local beats = pass
  while beats < LONGEST_CYCLE and not repeats(beats) do
    beats = beats + pass
  end
  return math.min(beats * 60 / bpm, 600)
end

---@param model anim.Model
---@param wanted string|integer
---@param name string the model's file
---@return anim.Clip
local function find_clip(model, wanted, name)
  local clip = model.clips[wanted] or model.clips[tonumber(wanted) or false]
  if not clip and tostring(wanted):find("%.%a+$") and select(2, pcall(kind_of, wanted)) == "model" then
    local other = anim.load_model(wanted --[[@as string]]).clips[1] or show.fail(tostring(wanted), "it has no clip")
    return show.from(name, other.retarget, other, model.skeleton)
  elseif not clip then
    local names = {}
    for i, each in ipairs(model.clips) do
      names[i] = each.name or tostring(i)
    end
    show.unknown(name, "clip", wanted, names)
  end
  return clip
end

---@param options? anim.PlayOptions for its clip, in place of playing on the spot
---@return anim.Character # at the start
function Act:character(options)
  local character = anim.character(self.model)
  if self.clip then
    options = options or { root_motion = self._on_the_spot }
    options.fade, options.speed = 0, self._speed
    character:play(self.clip, options)
  end
  if self.routine then
    character:dance(self.routine, { fade = 0 })
  end
  return character
end

---Takes a character through the act.
---@param character anim.Character at the start
---@param visit fun(seconds: number)
---@return number step in seconds, from one visit to the next
function Act:sample(character, visit)
  local count = math.max(1, math.min(math.ceil(self.period * 60), MOST_SAMPLES))
  local step = self.period / count
  for i = 0, count do
    -- The last stops short of the end, where a clip would start again.
    character:update(i == 0 and 0 or i == count and step * 0.999 or step)
    visit(i * step)
  end
  return step
end

---Sees how far the hips roam, and which way they face.
---@param self anim.AutoSceneAct
local function survey(self)
  local skeleton, character, ground = self.model.skeleton, self:character(), show.box()
  local qx, qy, qz, qw, metre = skeleton:figure()
  local function at(role)
    local x, y, z = character.pose:world(skeleton:role(role) --[[@as string]])
    return rotation.turn(-qx, -qy, -qz, qw, x / metre, y / metre, z / metre)
  end
  local left_x, left_z, total = 0, 0, 0
  self:sample(character, function()
    local lx, _, lz = at("thigh_l")
    local rx, _, rz = at("thigh_r")
    ground:add(lx + rx, 0, lz + rz)
    left_x, left_z, total = left_x + lx - rx, left_z + lz - rz, total + math.sqrt((lx - rx) ^ 2 + (lz - rz) ^ 2)
  end)
  self._on_the_spot = math.max(ground:span(1), ground:span(3)) / 2 > ROAMING
  local heading = math.sqrt(left_x ^ 2 + left_z ^ 2) > total / 2 and atan2(-left_z, left_x) or 0
  self.heading = math.abs(heading) > 0.6 and heading or 0
end

---@param request anim.AutoSceneRequest
---@param model anim.Model
---@return anim.AutoSceneAct
return function(request, model)
  local options, skeleton = request.options, model.skeleton
  local self = setmetatable({ model = model, heading = 0, _speed = 1 }, Act)
  self.routine = find_dance(request, skeleton)
  self.clip = options.clip and find_clip(model, options.clip, request.file)
    or not self.routine and model.clips[1]
    or nil
  local lap = self.clip and self.clip.duration or 0
  self.period = self.routine and cycle_of(self.routine) or lap
  if self.routine and lap > 0 then
    -- Enough cycles of the dance that the clip, played a whole number of times, keeps near its speed.
    self.period = self.period * math.ceil(2 * lap / self.period)
    self._speed = math.floor(self.period / lap + 0.5) * lap / self.period
  end
  if self.clip and skeleton:role("hips") and skeleton:role("thigh_l") and skeleton:role("thigh_r") then
    survey(self)
  end
  self.duration, self.rate = show.whole_frames(request, self.period)
  return self
end
