-- An actor's motion, flipbook, fader and character: made from their tables, and again whenever the
-- actor's field is given another value. Private.
local root = (...):match("^(.*)%.stage%.actor%.[^.]*$")
local characters = require(root .. ".character.init")
local check = require(root .. ".base.check")
local core = require(root .. ".native.ffi.init")
local error_context = require(root .. ".base.error_context")
local fields = require(root .. ".stage.actor.fields")
local getmetatable = require(root .. ".native.getmetatable")
local motions = require(root .. ".path.motion")
local player = require(root .. ".time.player.init")
local sharing = require(root .. ".stage.actor.sharing")

local atan2 = rawget(math, "atan2") or math.atan

---Seconds before and after a moment, between which a 3D motion's heading is taken.
local HEADING_SPAN = 1e-3

local parts = {}

---@param value any
---@return boolean
local function is_data(value)
  return type(value) == "table" and not getmetatable(value)
end

---Puts an actor where its motion says.
---@param actor anim.Actor
---@param record anim.ActorRecord
---@param x any
---@param y any
---@param z any
function parts.place(actor, record, x, y, z)
  if type(x) ~= "number" or type(y) ~= "number" then
    check.fail("motion", "expected it to give x and y, got %s", check.describe(x))
  end
  local motion, offset, is_3d = record.motion, record.orient, type(z) == "number"
  actor.x, actor.y = x, y
  if is_3d then
    actor.z = z
  end
  if offset and is_3d then
    local x0, _, z0 = motion:at(math.max(0, motion:time() - HEADING_SPAN))
    local x1, _, z1 = motion:at(motion:time() + HEADING_SPAN)
    if x0 ~= x1 or z0 ~= z1 then
      actor.yaw = atan2(x1 - x0, z1 - z0) + offset
    end
  elseif offset then
    actor.angle = motions.heading(motion) + offset
  end
end

local function set_motion(actor, record)
  local motion, call, orient = actor.motion or nil, "motion", nil
  if motion and not player.acts_as_one(motion) then
    if not is_data(motion) or motion[1] == nil then
      check.expected(motion, "", "motion", "a player that gives x and y, or { path, seconds }")
    end
    local options = check.copy(motion)
    options[1], options[2], options.orient = nil, nil, nil
    orient = motion.orient and (motion.orient == true and 0 or check.number(motion.orient, call, "orient"))
    motion = motions.new(motion[1], motion[2], options, call)
  end
  actor.motion, record.motion, record.orient, record.arrived = motion, motion, orient, false
  local head = player.head_of(motion)
  local climb = head and head.leads and head or nil
  if climb ~= record.climb then
    record.climb = climb
  end
  sharing.note(record, motion)
  if motion and motion.at and motion.time then
    parts.place(actor, record, motion:at(motion:time()))
  elseif motion then
    parts.place(actor, record, motion:update(0))
  end
end

local function set_flipbook(actor, record)
  local flipbook = actor.flipbook or nil
  if is_data(flipbook) then
    flipbook = error_context.call("flipbook", require(root .. ".sprite.flipbook").new, flipbook)
  elseif flipbook and not check.is(flipbook, "anim.Flipbook") then
    check.expected(flipbook, "", "flipbook", "an anim.Flipbook or its table")
  end
  actor.flipbook, record.flipbook, record.geometry_frame, record.texture_frame = flipbook, flipbook, 1, 1
  record.filed = false
end

local function set_fader(actor, record)
  local given = actor.fader or nil ---@type any
  local fader, fade = given, nil
  if is_data(given) then
    fader = error_context.call("fader", core.fader, given)
    local at_once = given.appear ~= nil and not given.pending
    local appear, teardown = core.fader_defaults()
    fade = { appear = given.appear or appear, teardown = given.teardown or teardown, at_once = at_once }
  elseif given and not check.is(given, "anim.Fader") then
    check.expected(given, "", "fader", "an anim.Fader or its options")
  end
  actor.fader, record.fader, record.fade = fader, fader, fade
  if fade and fade.at_once and record.stage then
    fader:appear(math.max(record.start, record.stage:time()))
  end
end

---@param actor anim.Actor
---@param record anim.ActorRecord
function parts.set_character(actor, record)
  local character = actor.character
  local class = getmetatable(character)
  if type(character) ~= "nil" and not (type(class) == "table" and class.__name == "anim.Character") then
    local source = check.is(character, "anim.Skeleton") and character or record.load("model", character, "character")
    character, record.character_source = characters.new(source), source
  elseif character == nil and record.character and record.look then
    check.expected(character, "", "character", "an anim.Character")
  end
  actor.character, record.character, record.clip, record.dance = character, character, nil, nil
  sharing.note(record, character)
end

local function find_routine(name)
  local routines = require(root .. ".data.routines")
  if not routines[name] then
    check.fail("dance", "unknown routine %s%s", check.describe(name), check.hint(name, check.names(routines)))
  end
  return routines[name]
end

---Hands the actor's `clip` or `dance` to its character.
local function perform(actor, record, key, method, at_once)
  local character, look = record.character, record.look
  if look and look.perform then
    look.perform(actor, record, key)
    record[key] = actor[key]
    return
  elseif not character then
    check.fail(key, "the actor has no character; give it a figure, a model or a character")
  end
  local what, options = fields.with_options(actor[key] or nil)
  if key == "dance" and type(what) == "string" then
    what = find_routine(what)
  end
  if key == "dance" and what and options.beat == nil then
    options.beat = record.stage and record.stage.beat
  end
  if (at_once or not characters.updated(character)) and options.fade == nil then
    options.fade = 0
  end
  error_context.call(key, character[method], character, what, options)
  record[key] = actor[key]
end

---Starts an actor's dance again, on the beat of the stage that it has just joined.
---@param actor anim.Actor
---@param record anim.ActorRecord
function parts.join_beat(actor, record)
  perform(actor, record, "dance", "dance", true)
end

---@param actor anim.Actor
---@param record anim.ActorRecord
local function refresh_parts(actor, record)
  record.has_parts = true
  if actor.motion ~= record.motion then
    set_motion(actor, record)
  end
  if actor.fader ~= record.fader then
    set_fader(actor, record)
  end
  if actor.flipbook ~= record.flipbook then
    set_flipbook(actor, record)
  end
  if actor.character ~= record.character then
    parts.set_character(actor, record)
  end
  if actor.clip ~= record.clip then
    perform(actor, record, "clip", "play")
  end
  if actor.dance ~= record.dance then
    perform(actor, record, "dance", "dance")
  end
end

---Follows the fields that have been given other values. False is as nil, which a timeline cannot set.
---@param actor anim.Actor
---@param record anim.ActorRecord
function parts.refresh(actor, record)
  -- stylua: ignore
  if record.has_parts or actor.motion ~= nil or actor.fader ~= nil or actor.flipbook ~= nil
    or actor.character ~= nil or actor.clip ~= nil or actor.dance ~= nil
  then
    refresh_parts(actor, record)
  end
  local look = record.look
  local refresh = look and look.refresh
  if refresh and refresh(actor, record) then
    record.filed = false
    if record.stage and record.stage._gpu then
      record.stage._gpu:open(record)
    end
  end
end

return parts
