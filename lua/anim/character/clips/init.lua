-- A character's clips: a track for the whole body, and over it one for each mask, and additive ones.
-- Private.
local root = (...):gsub("%.init$", ""):match("^(.*)%.character%.clips$")
local blends = require(root .. ".character.clips.blend")
local check = require(root .. ".base.check")
local cross_fade = require(root .. ".character.cross_fade")
local events = require(root .. ".character.clips.events")
local fold = require(root .. ".character.fold")
local playable = require(root .. ".character.clips.playable")
local read = require(root .. ".character.read")
local read_settings = require(root .. ".character.clips.settings")
local fade_list = require(root .. ".character.fade_list")
local track = require(root .. ".character.clips.track")

local MOMENT = require(root .. ".time.moment").MOMENT

local clips = {}

local CALL = "character:play"
-- stylua: ignore
local OPTIONS = check.keys(
  "fade", "loop", "speed", "mask", "additive", "events", "root_motion", "beat", "beats", "sync", "time", "restart",
  "weight", "mirror"
)

---@param character anim.Character
---@param which any a clip, its name or its index, or a blend
---@param call string
---@return anim.Clip|anim.Blend
function clips.find(character, which, call)
  if not blends.is(which) then
    return (playable.find(character, which, call))
  elseif which._character ~= character then
    check.fail(call, "clip: the blend is another character's")
  end
  return which
end

---@param character anim.Character
---@return anim.ClipTrack?
local function find_track(character, mask, additive)
  for _, each in ipairs(character._tracks) do
    if each.mask == mask and each.additive == additive then
      return each
    end
  end
end

---Masked tracks go before additive ones, which they would wipe out.
---@param character anim.Character
---@return anim.ClipTrack
local function add_track(character, mask, additive)
  local tracks, new = character._tracks, track.new(mask, additive)
  new.history = cross_fade.new(character._pose)
  local at = #tracks + 1
  while not additive and tracks[at - 1].additive do
    at = at - 1
  end
  table.insert(tracks, at, new)
  return new
end

---Drops the masked and additive tracks that have faded out.
---@param tracks anim.ClipTrack[]
local function sweep(tracks)
  local fades = 0
  for i = #tracks, 2, -1 do
    local top = tracks[i][#tracks[i]]
    if not top.clip and #tracks[i] == 1 then
      table.remove(tracks, i)
    elseif not top.clip then
      fades = fades + 1
      fade_list.limit(top.weight, fades)
    end
  end
end

---@param character anim.Character
---@param source? anim.Clip|anim.Blend the one to stop; all without it
---@param fade number
---@param first integer track
---@param except? anim.ClipTrack
function clips.stop(character, source, fade, first, except)
  for i = first, #character._tracks do
    local each = character._tracks[i]
    if each ~= except and (not source or each[#each].source == source) then
      track.play(each, track.SILENCE, fade, character._scratch)
    end
  end
  sweep(character._tracks)
end

---@param character anim.Character
---@param which any
---@param options any
function clips.play(character, which, options)
  options = check.options(options, OPTIONS, CALL)
  local mask, additive = read.mask(options, character._pose, character._masks, CALL), options.additive or false
  if additive ~= "rest" and type(additive) ~= "boolean" then
    check.expected(additive, CALL, "additive", 'a boolean or "rest"')
  end
  local upper, onto = mask ~= nil or additive, find_track(character, mask, additive)
  -- Before the first update there is nothing on show to fade from.
  local fade = read.fade(options, CALL, not character._updated and 0 or nil)
  if which == nil and not upper then
    clips.stop(character, nil, fade, 1)
  elseif which == nil and onto then
    track.play(onto, track.SILENCE, fade, character._scratch)
    sweep(character._tracks)
  elseif which ~= nil then
    local settings = read_settings(character, clips.find(character, which, CALL), options, onto and onto[#onto], CALL)
    if upper and settings.motion then
      check.fail(CALL, "root_motion: it is for a clip that moves the whole body, with no mask, and not additive")
    end
    onto = onto or add_track(character, mask, additive)
    track.play(onto, settings, fade, character._scratch, character._tracks[1])
    if upper then
      clips.stop(character, settings.source, fade, 2, onto)
    end
  end
end

---@param tracks anim.ClipTrack[]
---@return boolean stopping whether this track or one before it is fading out
local function step(i, stopping, tracks, dt, scratch)
  local each = tracks[i]
  track.step(each, dt, scratch)
  return stopping or not each[#each].clip
end

---Lays an upper track over the pose.
---@param character anim.Character
local function show(i, _, character)
  local each, pose = character._tracks[i], character._pose
  track.show(each, character._mix, pose, pose, character._scratch)
  cross_fade.blend(pose, character._mix, 1, each.history, each.mask)
end

---@param character anim.Character
---@param dt number
function clips.step(character, dt)
  local tracks, scratch = character._tracks, character._scratch
  track.step(tracks[1], dt, scratch)
  if fold(2, #tracks, step, false, tracks, dt, scratch) then
    sweep(tracks)
  end
end

---@param character anim.Character
---@param idle anim.Pose what shows when no clip plays
function clips.show(character, idle)
  character._x, character._y, character._z, character._turn =
    track.show(character._tracks[1], character._pose, character._idle.rest, idle, character._scratch)
  fold(2, #character._tracks, show, nil, character)
end

---@param first? anim.ClipInstance
---@param tracks anim.ClipTrack[]
---@return anim.ClipInstance? instance this track's or `first`, whichever has the sooner event
local function sooner(i, first, tracks)
  local playing = tracks[i][#tracks[i]]
  local lead = playing.events and events.lead(playing)
  return lead and (not first or lead < events.lead(first) - MOMENT) and playing or first
end

---@param character anim.Character
---@return anim.ClipInstance? instance whose event comes first, or has been due the longest
function clips.next_event(character)
  return (fold(1, #character._tracks, sooner, nil, character._tracks))
end

---Passes all the events that are due, without calling them.
---@param character anim.Character
function clips.drop_events(character)
  for _, each in ipairs(character._tracks) do
    if each[#each].clip then
      events.aim(each[#each], false)
    end
  end
end

return clips
