-- Reads the options of `character:play` that say how one clip or blend plays. Private.
local root = (...):match("^(.*)%.character%.clips%.[^.]*$")
local blends = require(root .. ".character.clips.blend")
local check = require(root .. ".base.check")
local events = require(root .. ".character.clips.events")
local playable = require(root .. ".character.clips.playable")
local read = require(root .. ".character.read")
local root_motion = require(root .. ".character.clips.root_motion")

local MOMENT = require(root .. ".time.moment").MOMENT

local function read_beats(options, beat, clip, call)
  if not beat then
    return options.beats ~= nil and check.fail(call, "beats: it needs a beat to count them") or nil
  elseif options.speed ~= nil and options.speed ~= 1 then
    check.fail(call, "speed: the beat sets the speed, so change beats instead")
  elseif options.beats == nil then
    return math.max(1, math.floor((clip.period and clip:period() or clip.duration) * beat:bpm() / 60 + 0.5))
  elseif check.number(options.beats, call, "beats") < 0.001 then
    check.expected(options.beats, call, "beats", "a number from 0.001 up")
  end
  return options.beats
end

---@param settings anim.ClipSettings
---@param options table
---@param call string
local function read_start(settings, options, call)
  local duration = settings.clip.duration
  settings.restart = check.flag(options.restart, false, call, "restart")
  settings.sync = check.flag(options.sync, false, call, "sync")
  settings.start = options.time ~= nil and check.not_negative(options.time, call, "time") + 0.0 or nil
  if settings.start and settings.loop and settings.beat then
    check.fail(call, "time: the beat sets the time of a loop")
  elseif settings.start then
    settings.start = settings.loop and settings.start % duration or math.min(settings.start, duration)
  end
end

---@param character anim.Character
---@param source anim.Clip|anim.Blend|anim.Playable
---@param options table
---@param playing? anim.ClipInstance
---@param call string
---@return anim.ClipSettings settings good until the next call
return function(character, source, options, playing, call)
  local settings, loop = character._settings, check.flag(options.loop, true, call, "loop")
  local mirror = check.flag(options.mirror, false, call, "mirror")
  local clip = blends.is(source) and blends.mix(source --[[@as anim.Blend]], loop, mirror, call)
    or source.show and source
    or playable.fit(character, source --[[@as anim.Clip]], mirror, call)
  ---@cast clip anim.Playable
  settings.source, settings.clip, settings.loop = source, clip, loop and clip.duration > MOMENT
  settings.speed = options.speed == nil and 1.0 or check.number(options.speed, call, "speed") + 0.0
  settings.beat = read.beat(options, call)
  settings.beats = read_beats(options, settings.beat, clip, call)
  local known = playing and playing.clip == clip and playing.events or nil
  settings.events = events.compile(options.events, clip, known, call)
  settings.motion = check.flag(options.root_motion, false, call, "root_motion")
      and (clip.show and true or root_motion.of(clip))
    or nil
  settings.share = read.weight(options, call)
  read_start(settings, options, call)
  return settings
end
