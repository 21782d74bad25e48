-- An actor's motion, flipbook, fader and character: made from their tables, and again whenever the
-- actor's field is given another value. Private.
local root = (...):match("^(.*)%.stage%.actor%.[^.]*$")
local batch = require(root .. ".base.table_batch")
local blame = require(root .. ".base.error_context")
local check = require(root .. ".base.check")
local core = require(root .. ".native.ffi.init").use("fade")
local fields = require(root .. ".stage.actor.fields")
local getmetatable = require(root .. ".native.getmetatable")
local player = require(root .. ".time.player")
local records = require(root .. ".stage.actor.record")

local LOOK, STAGE, START, HAS_PARTS = records.LOOK, records.STAGE, records.START, records.HAS_PARTS
local REFILE, GEOMETRY_FRAME, TEXTURE_FRAME = records.REFILE, records.GEOMETRY_FRAME, records.TEXTURE_FRAME
local MOTION, FADER, ARRIVED, STAMP = records.MOTION, records.FADER, records.ARRIVED, records.STAMP
local ORIENT, APPEAR, TEARDOWN, FADES_IN = records.ORIENT, records.APPEAR, records.TEARDOWN, records.FADES_IN

local atan2 = rawget(math, "atan2") or math.atan

---Seconds before and after a moment, between which a 3D motion's heading is taken.
local GLANCE = 1e-3

local parts = {}

local blank_fader = batch(core.fader)

---Where the stage keeps its notes on a player of the user's own making.
local stamps = setmetatable({}, { __mode = "k" })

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
    check.fail(record.call, "motion: expected it to give x and y, got %s", check.describe(x))
  end
  local motion, offset, in_3d = record[MOTION], record[ORIENT], type(z) == "number"
  actor.x, actor.y = x, y
  if in_3d then
    actor.z = z
  end
  if offset and in_3d then
    local x0, _, z0 = motion:at(math.max(0, motion:time() - GLANCE))
    local x1, _, z1 = motion:at(motion:time() + GLANCE)
    if x0 ~= x1 or z0 ~= z1 then
      actor.yaw = atan2(x1 - x0, z1 - z0) + offset
    end
  elseif offset then
    actor.angle = motion:_heading(motion:time()) + offset
  end
end

local function set_motion(actor, record)
  local motion, call, orient = actor.motion or nil, "motion", nil
  if motion and not player.acts_as_one(motion) then
    if not is_data(motion) or motion[1] == nil then
      check.expected(motion, record.call, "motion", "a player that gives x and y, or { path, seconds }")
    end
    local options = check.copy(motion)
    options[1], options[2], options.orient = nil, nil, nil
    orient = motion.orient and (motion.orient == true and 0 or check.number(motion.orient, call, "orient"))
    motion = require(root .. ".path.motion").new(motion[1], motion[2], options, call)
  end
  actor.motion, record[MOTION], record[ORIENT], record[ARRIVED] = motion, motion, orient, false
  if motion and not player.is(motion) then
    stamps[motion] = stamps[motion] or {}
  end
  record[STAMP] = stamps[motion] or motion
  if motion and motion.at and motion.time then
    parts.place(actor, record, motion:at(motion:time()))
  elseif motion then
    parts.place(actor, record, motion:update(0))
  end
end

local function set_flipbook(actor, record)
  local book = actor.flipbook or nil
  if is_data(book) then
    book = blame.call(record.call .. ": flipbook", require(root .. ".sprite.flipbook").new, book)
  elseif book and not check.is(book, "anim.Flipbook") then
    check.expected(book, record.call, "flipbook", "an anim.Flipbook or its table")
  end
  actor.flipbook, record._flipbook, record[GEOMETRY_FRAME], record[TEXTURE_FRAME] = book, book, 1, 1
  record[REFILE] = true
end

local function set_fader(actor, record)
  local given = actor.fader or nil ---@type any
  local fader = given
  record[APPEAR], record[TEARDOWN] = 0, 0
  if is_data(given) then
    fader = blame.call("fader", core.set_fader, given, blank_fader())
    record[FADES_IN] = given.appear ~= nil and not given.pending
    local appear, teardown = core.fader_defaults()
    record[APPEAR], record[TEARDOWN] = given.appear or appear, given.teardown or teardown
  elseif given and not check.is(given, "anim.Fader") then
    check.expected(given, record.call, "fader", "an anim.Fader or its options")
  else
    record[FADES_IN] = false
  end
  actor.fader, record[FADER] = fader, fader
  if record[FADES_IN] and record[STAGE] then
    fader:appear(math.max(record[START], record[STAGE]:time()))
  end
end

---@param actor anim.Actor
---@param record anim.ActorRecord
function parts.set_character(actor, record)
  local hero = actor.character
  local class = getmetatable(hero)
  if type(hero) ~= "nil" and not (type(class) == "table" and class.__name == "anim.Character") then
    local source = check.is(hero, "anim.Skeleton") and hero or record.design("model", hero, "character")
    hero, record._model = require(root .. ".character.init")(source), source
  elseif hero == nil and record._character and record[LOOK] then
    check.expected(hero, record.call, "character", "an anim.Character")
  end
  actor.character, record._character, record._clip, record._dance = hero, hero, nil, nil
end

local function find_routine(name, call)
  local routines = require(root .. ".data.routines")
  if not routines[name] then
    check.fail(call, "dance: unknown routine %s%s", check.describe(name), check.hint(name, check.names(routines)))
  end
  return routines[name]
end

---Hands the actor's `clip` or `dance` to its character.
local function perform(actor, record, key, method)
  local hero = record._character
  if not hero then
    check.fail(record.call, "%s: the actor has no character; give it a figure, a model or a character", key)
  end
  local what, options = fields.with_options(actor[key] or nil)
  if key == "dance" and type(what) == "string" then
    what = find_routine(what, record.call)
  end
  if not hero._shown and options.fade == nil then
    options.fade = 0
  end
  blame.call(record.call .. ": " .. key, hero[method], hero, what, options)
  record["_" .. key] = actor[key]
end

---@param actor anim.Actor
---@param record anim.ActorRecord
local function refresh_parts(actor, record)
  record[HAS_PARTS] = true
  if actor.flipbook ~= record._flipbook then
    set_flipbook(actor, record)
  end
  if actor.character ~= record._character then
    parts.set_character(actor, record)
  end
  if actor.clip ~= record._clip then
    perform(actor, record, "clip", "play")
  end
  if actor.dance ~= record._dance then
    perform(actor, record, "dance", "dance")
  end
end

---Follows the fields that have been given other values. False is as nil, which a timeline cannot set.
---HAS_PARTS spares the look-ups of an actor that has never had any part but a motion or a fader.
---@param actor anim.Actor
---@param record anim.ActorRecord
function parts.refresh(actor, record)
  if actor.motion ~= record[MOTION] then
    set_motion(actor, record)
  end
  if actor.fader ~= record[FADER] then
    set_fader(actor, record)
  end
  if
    record[HAS_PARTS]
    or actor.flipbook ~= nil
    or actor.character ~= nil
    or actor.clip ~= nil
    or actor.dance ~= nil
  then
    refresh_parts(actor, record)
  end
  local look = record[LOOK]
  local refresh = look and look.refresh
  if refresh and refresh(actor, record) then
    record[REFILE] = true
    if record[STAGE] and record[STAGE]._gpu then
      record[STAGE]._gpu:open(record)
    end
  end
end

return parts
