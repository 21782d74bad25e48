-- A character's face: the morphs that it holds over its clips, its blinking and its gaze. Private.
local root = (...):match("^(.*)%.character%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.ffi.init")
local fold = require(root .. ".character.fold")
local gaze = require(root .. ".character.gaze")
local read = require(root .. ".character.read")
local smooth_weight = require(root .. ".character.smooth_weight")
local targets = require(root .. ".character.target")

---@class anim.HeldMorph
---@field morph string|integer
---@field weight anim.SmoothWeight
---@field share anim.SmoothWeight how far it covers the clips

---@class anim.CharacterFace
---@field morphs table<string, integer> the skeleton's, by name
---@field held anim.HeldMorph[]
---@field by_morph table<string|integer, anim.HeldMorph>
---@field time number seconds since the character was made
---@field seed number of its blinking
---@field gaze anim.Gaze|false

local FADE = check.keys("fade")

local face = {}

---@param skeleton anim.Skeleton
---@param gaze_data any
---@param call string
---@return anim.CharacterFace|false face unless there is nothing to move
function face.new(skeleton, gaze_data, call)
  local names, morphs = skeleton:morphs(), {}
  if #names == 0 and gaze_data == nil then
    return false
  end
  for i = #names, 1, -1 do
    morphs[names[i] or ""] = i
  end
  local eyes = gaze_data ~= nil and gaze.new(gaze_data, skeleton, morphs, call)
  return { morphs = morphs, held = {}, by_morph = {}, time = 0, seed = skeleton:count(), gaze = eyes }
end

---Before the first update there is nothing on show to fade from.
---@param character anim.Character
---@param options any
---@param call string
---@return number seconds
local function read_fade(character, options, call)
  return (read.fade(check.options(options, FADE, call), call, not character._updated and 0 or nil))
end

---@param character anim.Character
---@param morph any
---@param weight any
---@param options any
function face.express(character, morph, weight, options)
  local call, self = "character:express", character._face
  local fade, held = read_fade(character, options, call), self and self.by_morph[morph]
  weight = weight == nil and 1.0 or weight and read.coordinate(weight, call, "weight")
  if morph == nil then
    for _, each in ipairs(self and self.held or {}) do
      smooth_weight.to(each.share, 0, fade)
    end
    return
  elseif not held then
    core.morph_index(character.skeleton, morph, call)
    ---@cast self anim.CharacterFace
    held = { morph = morph, weight = smooth_weight.new(0), share = smooth_weight.new(0) }
    self.held[#self.held + 1] = held -- first, so that one that can be found is also played
    self.by_morph[morph] = held
  end
  if weight then
    smooth_weight.to(held.weight, weight, held.share.value > 0 and fade or 0)
  end
  smooth_weight.to(held.share, weight and 1 or 0, fade)
end

---@param character anim.Character
---@param target any
---@param options any
function face.gaze(character, target, options)
  local call, eyes = "character:gaze", character._face and character._face.gaze
  if not eyes then
    return check.fail(call, "the character has no eyes to move: its model needs a `gaze`, as a VRM has")
  end
  gaze.set(eyes, "own", targets.check(target, call, "target"), read_fade(character, options, call))
end

---The eyes go where the head looks. The arguments are those of a `look_at` that was accepted.
---@param character anim.Character
function face.follow(character, joint, target, options, call)
  local eyes = character._face and character._face.gaze
  if eyes and read.joint(character.skeleton, joint, call) == eyes.data.head then
    gaze.set(eyes, "followed", target, options and options.fade or read.FADE)
  end
end

---@param held anim.HeldMorph[]
---@param pose anim.Pose
local function hold(i, held, pose, dt)
  local each = held[i]
  local weight, share = smooth_weight.step(each.weight, dt), smooth_weight.step(each.share, dt)
  if share > 0 then
    core.blend_morph(pose, each.morph, weight, share)
  end
  return held
end

---@param pose anim.Pose
---@param morph integer?
---@return number weight in 0..1
local function weight_of(pose, morph)
  return morph and math.max(0, math.min(pose:morph(morph), 1)) or 0
end

---Lids that a wink or a smile has shut would go through the cheeks if they blinked as well.
---@param self anim.CharacterFace
---@param pose anim.Pose
local function blink(self, pose)
  local shut, morphs = core.blink(self.time, self.seed), self.morphs
  if shut > 0 then
    local taken = math.max(weight_of(pose, morphs.blinkLeft), weight_of(pose, morphs.blinkRight))
    taken = math.max(taken, weight_of(pose, morphs.happy))
    core.blend_morph(pose, "blink", 1, shut * weight_of(pose, morphs.autoBlink) * (1 - taken))
  end
end

---@param character anim.Character
---@param dt number
function face.update(character, dt)
  local self = character._face
  if not self then
    return
  end
  self.time = self.time + dt
  fold(1, #self.held, hold, self.held, character._pose, dt)
  if self.morphs.autoBlink and self.morphs.blink then
    blink(self, character._pose)
  end
  if self.gaze then
    gaze.update(self.gaze, character, dt)
  end
end

return face
