-- Checks a scene's table, and parts its own keys from its stage's. Private.
local root = (...):match("^(.*)%.scene%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.ffi.init")
local STAGE_KEYS = require(root .. ".stage.setup").KEYS

local CALL = "anim.stage" -- the scope puts the scene's file in its place
local SIZE, FPS, TIMEOUT, LARGEST_SIDE = { 640, 360 }, 30, 2, 16384

local KEYS = check.keys("fps", "duration", "audio", "timeout")
for key in pairs(STAGE_KEYS) do
  KEYS[key] = true
end
local SOUND_KEYS = check.keys("file", "at", "volume", 1)

local description = {}

---@param fps any
---@param call string
---@return anim.Clock
function description.clock(fps, call)
  local ok, clock = pcall(core.clock, fps)
  if clock == "not enough memory" then
    error(clock, 0)
  elseif not ok then
    check.expected(fps, call, "fps", 'a rate from 0.001 to 1,000,000, such as 30, 29.97 or "30000/1001"')
  end
  return clock
end

---@param size any
---@param call string
---@return [integer, integer]
function description.size(size, call)
  check.options(size, check.keys(1, 2), call, "size")
  return {
    check.integer(size[1], 1, LARGEST_SIDE, call, "size: width"),
    check.integer(size[2], 1, LARGEST_SIDE, call, "size: height"),
  }
end

---@param sound any
---@param place string
---@return anim.Sound
local function read_sound(sound, place)
  sound = type(sound) == "string" and { file = sound } or sound
  if type(sound) ~= "table" then
    check.expected(sound, CALL, place, "a file's name, or { file, at, volume }")
  end
  local name = check.options(sound, SOUND_KEYS, CALL, place).file
  if name ~= nil and sound[1] ~= nil then
    check.fail(CALL, "%s: it names two files", place)
  end
  name = name == nil and sound[1] or name
  if type(name) ~= "string" or name == "" or name:find("\0", 1, true) then
    check.expected(name, CALL, place .. ": file", "a file's name")
  end
  return {
    file = name,
    at = sound.at == nil and 0 or check.not_negative(sound.at, CALL, place .. ": at"),
    volume = sound.volume == nil and 1 or check.not_negative(sound.volume, CALL, place .. ": volume"),
  }
end

---@param audio any
---@return anim.Sound[]
local function read_audio(audio)
  if audio == nil then
    return {}
  elseif type(audio) ~= "table" or audio.file ~= nil or audio.at ~= nil or audio.volume ~= nil then
    return { read_sound(audio, "audio") }
  end
  local sounds = {}
  for i, sound in ipairs(check.list(audio, CALL, "audio")) do
    sounds[i] = read_sound(sound, "audio " .. i)
  end
  return sounds
end

---@class anim.SceneSettings
---@field size [integer, integer]
---@field clock anim.Clock
---@field duration? number
---@field timeout number
---@field audio anim.Sound[]

---@param given any
---@return anim.SceneSettings settings
---@return table stage the rest of the keys
function description.read(given)
  if type(given) ~= "table" then
    check.fail(CALL, "expected a scene to return a table, got %s", check.describe(given))
  end
  local stage = {}
  for key, value in next, check.options(given, KEYS, CALL) do
    if STAGE_KEYS[key] then
      stage[key] = value
    end
  end
  stage.size = description.size(given.size == nil and SIZE or given.size, CALL)
  local settings = {
    size = stage.size,
    clock = description.clock(given.fps == nil and FPS or given.fps, CALL),
    timeout = given.timeout == nil and TIMEOUT or check.not_negative(given.timeout, CALL, "timeout"),
    audio = read_audio(given.audio),
  }
  if given.duration ~= nil then
    settings.duration = given.duration == math.huge and math.huge
      or check.not_negative(given.duration, CALL, "duration")
  end
  return settings, stage
end

return description
