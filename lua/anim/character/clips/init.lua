-- A character's clips: a track for the whole body, and over it one for each mask, and additive ones.
-- Private.
local root = (...):gsub("%.init$", ""):match("^(.*)%.character%.clips$")
local check = require(root .. ".base.check")
local clip = require(root .. ".rig.clip")
local events = require(root .. ".character.clips.events")
local fold = require(root .. ".character.fold")
local player = require(root .. ".time.player")
local read = require(root .. ".character.read")
local root_motion = require(root .. ".character.clips.root_motion")
local roster = require(root .. ".character.fade_list")
local track = require(root .. ".character.clips.track")
local voice = require(root .. ".character.clips.clip_instance")

local clips = {}

local CALL = "character:play"
local OPTIONS = check.keys("fade", "loop", "speed", "mask", "additive", "events", "root_motion", "beat", "beats")

---A clip from its name or index in the model, or itself.
---@param hero anim.Character
---@param which any
---@param call string
---@return anim.Clip
function clips.find(hero, which, call)
  local kind, known = type(which), hero._clips
  if clip.is(which) then
    return which
  elseif kind ~= "string" and kind ~= "number" then
    check.expected(which, call, "clip", "a clip, or its name or index")
  elseif not clip.is(known[which]) then
    local names = {}
    for _, each in ipairs(known) do
      names[#names + 1] = clip.is(each) and each.name or nil
    end
    local hint = #known == 0 and " (this character has no clips of its own)" or check.hint(which, names)
    check.fail(call, "unknown clip %s%s", check.describe(which), hint)
  end
  return known[which]
end

---@param hero anim.Character
---@return anim.ClipTrack?
local function find_track(hero, mask, additive)
  for _, each in ipairs(hero._tracks) do
    if each.mask == mask and each.additive == additive then
      return each
    end
  end
end

---Masked tracks go before additive ones, which they would wipe out.
---@param hero anim.Character
---@return anim.ClipTrack
local function add_track(hero, mask, additive)
  local tracks, new = hero._tracks, track.new(mask, additive)
  local at = #tracks + 1
  while not additive and tracks[at - 1].additive do
    at = at - 1
  end
  table.insert(tracks, at, new)
  return new
end

---Drops the upper tracks that have fallen silent.
---@param tracks anim.ClipTrack[]
local function sweep(tracks)
  local fades = 0
  for i = #tracks, 2, -1 do
    local top = tracks[i][#tracks[i]]
    if not top.clip and #tracks[i] == 1 then
      table.remove(tracks, i)
    elseif not top.clip then
      fades = fades + 1
      roster.limit(top.weight, fades)
    end
  end
end

---@param hero anim.Character
---@param source? anim.Clip the one to stop; all without it
---@param fade number
---@param first integer track
---@param except? anim.ClipTrack
function clips.stop(hero, source, fade, first, except)
  for i = first, #hero._tracks do
    local each = hero._tracks[i]
    if each ~= except and (not source or each[#each].source == source) then
      track.play(each, track.SILENCE, fade, hero._scratch)
    end
  end
  sweep(hero._tracks)
end

local function read_beats(options, beat, duration)
  if not beat then
    return options.beats ~= nil and check.fail(CALL, "beats: it needs a beat to count them") or nil
  elseif options.speed ~= nil and options.speed ~= 1 then
    check.fail(CALL, "speed: the beat sets the speed, so change beats instead")
  elseif options.beats == nil then
    return math.max(1, math.floor(duration * beat:bpm() / 60 + 0.5))
  elseif check.number(options.beats, CALL, "beats") < 0.001 then
    check.expected(options.beats, CALL, "beats", "a number from 0.001 up")
  end
  return options.beats
end

---@param hero anim.Character
---@param source anim.Clip
---@return anim.Clip
local function fit(hero, source)
  if source.skeleton == hero.skeleton then
    return source
  end
  local ok, result = pcall(source.retarget, source, hero.skeleton)
  if not ok then
    check.fail(CALL, "cannot retarget the clip: %s", tostring(result):match("clip:retarget: (.*)") or result)
  end
  -- A clip holds what it has retargeted only weakly, and a game comes back to the same few.
  hero._retargeted[source] = result
  return result
end

---@param hero anim.Character
---@param source anim.Clip
---@param options table
---@param playing? anim.Voice
---@return anim.VoiceSettings settings good until the next call
local function read_settings(hero, source, options, playing)
  local settings, duration = hero._settings, source.duration
  playing = playing and playing.source == source and playing or nil
  settings.loop = read.flag(options, "loop", true, CALL) and duration > player.MOMENT
  settings.speed = options.speed == nil and 1.0 or check.number(options.speed, CALL, "speed") + 0.0
  settings.beat = read.beat(options, CALL)
  settings.beats = read_beats(options, settings.beat, duration)
  settings.events = events.compile(options.events, duration, playing and playing.events, CALL)
  settings.source, settings.clip = source, playing and playing.clip or fit(hero, source)
  settings.motion = read.flag(options, "root_motion", false, CALL) and root_motion.of(settings.clip) or nil
  return settings
end

---@param hero anim.Character
---@param which any
---@param options any
function clips.play(hero, which, options)
  options = check.options(options, OPTIONS, CALL)
  local mask, additive = read.mask(options, hero._pose, hero._masks, CALL), read.flag(options, "additive", false, CALL)
  local upper, onto = mask ~= nil or additive, find_track(hero, mask, additive)
  -- Before the first update there is nothing on show to fade from.
  local fade = read.fade(options, CALL, not hero._shown and 0 or nil)
  if which == nil and not upper then
    clips.stop(hero, nil, fade, 1)
  elseif which == nil and onto then
    track.play(onto, track.SILENCE, fade, hero._scratch)
    sweep(hero._tracks)
  elseif which ~= nil then
    local settings = read_settings(hero, clips.find(hero, which, CALL), options, onto and onto[#onto])
    if upper and settings.motion then
      check.fail(CALL, "root_motion: it is for a clip that moves the whole body, with no mask, and not additive")
    end
    onto = onto or add_track(hero, mask, additive)
    track.play(onto, settings, fade, hero._scratch)
    if upper then
      clips.stop(hero, settings.source, fade, 2, onto)
    end
  end
end

---@param tracks anim.ClipTrack[]
---@return boolean stopping whether this track or one before it is falling silent
local function step(i, stopping, tracks, dt, scratch)
  local each = tracks[i]
  track.step(each, dt, scratch)
  return stopping or not each[#each].clip
end

---Lays an upper track over the pose.
---@param hero anim.Character
local function show(i, _, hero)
  local each, pose = hero._tracks[i], hero._pose
  if each[2] then
    track.show(each, hero._mix, pose, pose, hero._scratch)
    pose:blend(hero._mix, 1, each.mask)
  else
    voice.show(each[1], pose, each.additive, each.mask)
  end
end

---@param hero anim.Character
---@param dt number
function clips.step(hero, dt)
  local tracks, scratch = hero._tracks, hero._scratch
  track.step(tracks[1], dt, scratch)
  if fold(2, #tracks, step, false, tracks, dt, scratch) then
    sweep(tracks)
  end
end

---@param hero anim.Character
---@param idle anim.Pose what shows when no clip plays
function clips.show(hero, idle)
  hero._x, hero._y, hero._z = track.show(hero._tracks[1], hero._pose, hero._rest, idle, hero._scratch)
  fold(2, #hero._tracks, show, nil, hero)
end

---@param first? anim.Voice
---@param tracks anim.ClipTrack[]
---@return anim.Voice? voice this track's or `first`, whichever has had an event due the longer
local function sooner(i, first, tracks)
  local playing = tracks[i][#tracks[i]]
  local overdue = playing.events and events.overdue(playing)
  return overdue and (not first or overdue > events.overdue(first) + player.MOMENT) and playing or first
end

---@param tracks anim.ClipTrack[]
---@return anim.Voice? voice whose event has been due the longest
local function first_due(tracks)
  return (fold(1, #tracks, sooner, nil, tracks))
end

---Calls the events that are due, in order. One may raise, or play something else.
---@param hero anim.Character
function clips.fire(hero)
  local due, left = first_due(hero._tracks), player.MOST_CALLBACKS
  while due and left > 0 do
    local fn, time = events.take(due)
    fn(hero, time)
    due, left = first_due(hero._tracks), left - 1
  end
  if due then
    for _, each in ipairs(hero._tracks) do
      if each[#each].clip then
        events.aim(each[#each], false)
      end
    end
    player.too_many_callbacks("character:update")
  end
end

return clips
