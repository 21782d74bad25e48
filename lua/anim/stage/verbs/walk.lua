-- stage:walk: a tween along a path, which turns the actor the way that it goes and plays its walk. Private.
local root = (...):match("^(.*)%.stage%.verbs%.[^.]*$")
local ascii_lower = require(root .. ".base.ascii_lower")
local camera = require(root .. ".stage.camera")
local check = require(root .. ".base.check")
local core = require(root .. ".native.ffi.init")
local courses = require(root .. ".tween.course")
local error_context = require(root .. ".base.error_context")
local fields = require(root .. ".stage.actor.fields")
local motions = require(root .. ".path.motion")
local records = require(root .. ".stage.actor.record")
local story = require(root .. ".stage.verbs.story")

local abs, atan2, pi = math.abs, rawget(math, "atan2") or math.atan, math.pi

local KEYS = check.keys("seconds", "speed", "ease", "play", "idle", "faces")
local FACES = check.choices("right", "left")
local SPEED_3D, SPEED_2D = 1.4, 0.25 -- units a second, and heights of the picture
local TURN = 0.2 -- seconds in which a body turns to its way
local STEP, SAMPLES = 1e-3, 64 -- of the path, for its heading

---@class anim.WalkOptions
---@field seconds? number
---@field speed? number units a second, in place of `seconds`
---@field ease? any linear by default
---@field play? any the tag, clip or dance to walk with; false for none
---@field idle? any likewise for afterwards; by default, what it played before
---@field faces? "right"|"left" the way that a picture faces when it is not flipped

---@param actor anim.Actor
---@param to any
---@param is_3d boolean
---@param call string
---@return anim.Path
local function path_of(actor, to, is_3d, call)
  if check.is(to, "anim.Path") then
    return to
  elseif type(to) ~= "table" then
    check.expected(to, call, "to", "a point, a path or its tuples")
  elseif type(to[1]) ~= "table" then
    local x, y, z = to[1] or to.x or actor.x, to[2] or to.y or actor.y, to[3] or to.z
    if not (to[2] or to.x or to.y or z) then
      check.expected(to, call, "to", "{x, y}, or a table with `x`, `y` or `z`")
    end
    x, y = check.number(x, call, "to: x"), check.number(y, call, "to: y")
    z = (z or is_3d) and check.number(z or actor.z, call, "to: z") or nil
    to = { { { actor.x, actor.y, z and actor.z } }, { { x, y, z } } }
  end
  return (error_context.call(call .. ": to", core.path, to))
end

---@param list table of tags or clips
---@param wanted string in lower case
---@return string? name the first that is that, or else the first that holds it, as "Armature|Walking" does
local function find_name(list, wanted)
  local near
  for _, item in ipairs(list) do
    local name = ascii_lower(item.name or "")
    if name == wanted then
      return item.name
    end
    near = near or name:find(wanted, 1, true) and item.name
  end
  return near or nil
end

---@param actor anim.Actor
---@param record anim.ActorRecord
---@return string? key the actor's field that plays its walk
---@return any walk
---@return table<string, string>? by_way a sheet's tags for each direction, if it has them
local function find_walk(actor, record)
  local source = record.character and (record.character_source or record.model)
  local clips = type(source) == "table" and source.clips
  if record.sprite then
    local tags, by_way = record.sheet.tags, {}
    for _, way in ipairs({ "left", "right", "up", "down" }) do
      by_way[way] = find_name(tags, "walk_" .. way)
    end
    return "tag", find_name(tags, "walk") or find_name(tags, "run"), by_way
  elseif clips and (find_name(clips, "walk") or not actor.figure) then
    return "clip", find_name(clips, "walk") or find_name(clips, "run") or #clips == 1 and 1 or nil
  elseif record.character then
    return "dance", "march"
  end
end

---@param motion anim.Motion
---@param time number
---@return number across
---@return number onward down the picture, or in 3D along z
local function heading(motion, time)
  local step = STEP * motion:duration()
  local x0, y0, z0 = motion:at(math.max(0, time - step))
  local x1, y1, z1 = motion:at(time + step)
  return x1 - x0, z0 and z1 - z0 or y1 - y0
end

---A picture that goes straight up or down keeps the side that it last faced, whatever the frame rate.
---@param motion anim.Motion
---@param time number
---@return number across 0 if it has not yet gone to either side
local function last_across(motion, time)
  for back = 0, SAMPLES do
    local across, onward = heading(motion, time * (1 - back / SAMPLES))
    if abs(across) > STEP * abs(onward) then
      return across
    end
  end
  return 0
end

---@param stage anim.Stage
---@param call string
---@param who any
---@return anim.Actor
---@return anim.ActorRecord
local function find_actor(stage, call, who)
  local named = stage._actors.named
  local record = named[who] or records.of(who)
  if not record and type(who) == "string" then
    check.fail(call, "no actor has the name %s%s", check.describe(who), check.hint(who, check.names(named)))
  elseif not record then
    check.expected(who, call, "actor", "an actor or its name")
  end
  return record.actor, record
end

---@param stage anim.Stage
---@param call string
---@param who any
---@param to any
---@param options any
---@return anim.Handle
return function(stage, call, who, to, options)
  local actor, record = find_actor(stage, call, who)
  options = check.options(type(options) == "number" and { seconds = options } or options, KEYS, call)
  error_context.call(call .. ": " .. record.label, fields.check, actor)
  local is_3d = camera.is_3d(stage.camera) and not actor.fixed
  local faces_left = check.choice(options.faces, FACES, call, "faces") == "left"
  local path, speed = path_of(actor, to, is_3d, call), options.speed or is_3d and SPEED_3D or SPEED_2D * stage.size[2]
  if options.seconds ~= nil and options.speed ~= nil then
    check.fail(call, "give seconds or speed, and not both")
  end
  local seconds = options.seconds or courses.edited(path):length() / check.positive(speed, call, "speed")
  local manner = { ease = options.ease }
  local motion = motions.new(path, check.not_negative(seconds, call, "seconds"), manner, call)
  if record.stop_walking then
    record.stop_walking()
  end

  local key, walk, by_way = find_walk(actor, record)
  if options.play ~= nil then
    walk, by_way = options.play, nil
    key = key == "dance" and check.is(walk, "anim.Clip") and "clip" or key
  end
  local idle, playing, yaw = options.idle, nil, actor.yaw
  if idle == nil and key then
    idle = actor[key] or key == "tag" and (record.sprite:tag() or find_name(record.sheet.tags, "idle") or 1) or false
  end
  local handle = stage._group:follow(actor, seconds, path, manner)

  local function face()
    local time = handle:time()
    local across, onward = heading(motion, time)
    if across == 0 and onward == 0 then
      return
    end
    local way = abs(across) >= abs(onward) and (across < 0 and "left" or "right") or onward < 0 and "up" or "down"
    local own = by_way and by_way[way]
    if key and (own or walk) then
      playing = own or way == "left" and by_way and by_way.right or walk
      actor[key] = playing
    end
    if record.character or record.solid then
      local turn = (atan2(across, onward) - yaw + pi) % (2 * pi) - pi
      actor.yaw = yaw + turn * math.min(1, time / math.min(TURN, seconds))
    elseif own then
      actor.flip_x = false
    elseif last_across(motion, time) ~= 0 then
      actor.flip_x = (last_across(motion, time) < 0) ~= faces_left
    end
  end

  record.stop_walking = story.on_end(stage._story, handle, function()
    record.stop_walking = nil
    if not handle:done() then
      handle:stop()
    end
    if key and playing and actor[key] == playing then
      actor[key] = idle
    end
  end)
  face()
  return handle:onupdate(face):oncomplete(record.stop_walking)
end
