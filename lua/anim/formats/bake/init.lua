-- anim.bake: plays a character, and writes what it does as a file for other programs.
local root = (...):gsub("%.init$", ""):match("^(.*)%.formats%.bake$")
local characters = require(root .. ".character.init")
local check = require(root .. ".base.check")
local limits = require(root .. ".io.limits")
local new_bvh = require(root .. ".formats.bake.bvh")
local new_glb = require(root .. ".formats.bake.glb")

local MOMENT = require(root .. ".time.moment").MOMENT

local CALL = "anim.bake"
local OPTIONS, FORMATS = check.keys("duration", "fps", "format", "name"), check.choices("glb", "bvh")

-- Frames times joints and morphs. Each is held as Lua numbers until the file is written.
local MOST_KEYS = 2000000

---@class anim.BakeOptions
---@field duration number seconds
---@field fps? number 30 by default
---@field format? "glb"|"bvh" "glb" by default
---@field name? string of the clip in a GLB; "Baked" by default

---@class anim.Baker
---@field add fun(pose: anim.Pose, seconds: number)
---@field finish fun(): string

---@param character anim.Character which is moved on by the duration
---@param options anim.BakeOptions
---@return string bytes of the file
return function(character, options)
  if not characters.is(character) then
    check.expected(character, CALL, "character", "an anim.Character")
  end
  options = check.options(options, OPTIONS, CALL)
  local duration = check.not_negative(options.duration, CALL, "duration")
  local fps = check.positive(options.fps == nil and 30 or options.fps, CALL, "fps")
  local is_bvh = check.choice(options.format, FORMATS, CALL, "format") == "bvh"
  local name = check.type(options.name == nil and "Baked" or options.name, "string", CALL, "name")
  local skeleton = character.skeleton
  if fps < 0.001 or fps > 1000 then
    check.expected(fps, CALL, "fps", "a rate from 0.001 to 1000")
  end
  -- A GLB's last key is at the very end, and a BVH file's frames are all of one length.
  local steps = is_bvh and math.floor((duration + MOMENT) * fps + 1e-3) or math.ceil(duration * fps - 1e-3)
  if (steps + 1.0) * (skeleton:count() + #skeleton:morphs()) > MOST_KEYS then
    check.fail(CALL, "duration: its frames times the joints and morphs are past the limit of 2,000,000")
  end
  local baker = is_bvh and new_bvh(skeleton, characters.model(character), 1 / fps)
    or new_glb(characters.model(character), name, CALL)
  local before = 0
  for i = 0, steps do
    local seconds = i > 0 and i == steps and not is_bvh and duration or i / fps
    baker.add(character:update(seconds - before), seconds)
    before = seconds
  end
  local bytes = baker.finish()
  if is_bvh then
    limits.check_size(#bytes, "BVH", CALL)
  end
  return bytes
end
