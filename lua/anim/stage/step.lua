-- Moves a stage's actors through time. Private.
local root = (...):match("^(.*)%.stage%.[^.]*$")
local camera = require(root .. ".stage.camera")
local check = require(root .. ".base.check")
local order = require(root .. ".stage.draw.order")
local parts = require(root .. ".stage.actor.parts")
local player = require(root .. ".time.player")
local records = require(root .. ".stage.actor.record")

local ACTOR, STAGE, LAYER, START, CLOCK = records.ACTOR, records.STAGE, records.LAYER, records.START, records.CLOCK
local HAS_PARTS, REFILE, GEOMETRY_FRAME = records.HAS_PARTS, records.REFILE, records.GEOMETRY_FRAME
local TEXTURE_FRAME, MOTION, FADER, SPRITE = records.TEXTURE_FRAME, records.MOTION, records.FADER, records.SPRITE
local LOOK, ARRIVED, STAMP = records.LOOK, records.ARRIVED, records.STAMP

local MOMENT, refresh = player.MOMENT, parts.refresh

local step = {}

local updates = 0

---Actors may share a player or a character, so each notes the update in which it was last moved.
---@param thing table
---@param update integer its number, which is not `updates` if an actor has updated another stage
---@return boolean whether this actor is the one to move it
local function claim(thing, update)
  local free = thing._moved ~= update and not thing._driver
  thing._moved = update
  return free
end

---Brings an actor's record up to its fields and the time.
---@param stage anim.Stage
---@param record anim.ActorRecord
---@param now number
function step.settle(stage, record, now)
  local actor = record[ACTOR]
  refresh(actor, record)
  local book, layer = record[HAS_PARTS] and record._flipbook, actor.layer
  if layer == record[LAYER] and layer and not (book or record[REFILE]) then
    return
  elseif book then
    local geometry, texture = book:at(now > record[START] and now - record[START] or 0)
    if record.textures and not record.textures[texture] then
      check.fail(record.call, "flipbook: it is at texture frame %d, and `textures` has %d", texture, #record.textures)
    end
    record[GEOMETRY_FRAME], record[TEXTURE_FRAME] = geometry, texture
  end
  if layer ~= record[LAYER] or not layer then
    check.number(layer, record.call, "layer")
  end
  if record[STAGE] == stage then
    order.file(stage._order, record, layer)
    record[REFILE] = false
  end
end
local settle = step.settle

---Tells springs where their body is in the world, in the model's own units.
local function carry(actor, record, hero)
  local unit = record[LOOK] and record[LOOK].unit
  local scale, half = actor.scale * (unit and unit(actor, record) or 1), actor.yaw / 2
  if scale ~= 0 then
    hero:place(actor.x / scale, actor.y / scale, actor.z / scale, 0, math.sin(half), 0, math.cos(half))
  end
end

---@param stage anim.Stage
---@param record anim.ActorRecord
---@param dt number
---@param deep boolean
---@param update integer
local function play(stage, record, dt, deep, update)
  local actor, motion = record[ACTOR], record[MOTION]
  -- A climb keeps the sprite that it was given to its own time.
  local leads = motion and not record[ARRIVED] and motion._sprite == record[SPRITE]
  -- A motion that is over leaves the place to whatever else moves it.
  if motion and motion == actor.motion and not (record[ARRIVED] and motion:done()) then
    stage._key = "motion"
    parts.place(actor, record, motion:update(claim(record[STAMP], update) and dt or 0))
    record[ARRIVED] = motion:done()
  end
  if actor.update ~= nil then
    stage._key = "update"
    check.callable(actor.update, record.call, "update")(actor, dt, stage)
  end
  local sprite, hero = record[SPRITE], record[HAS_PARTS] and record._character
  if sprite and claim(sprite, update) and not (leads and sprite._first.tag == motion._tag) then
    stage._key = "sprite"
    sprite:update(dt)
  end
  if hero and claim(hero, update) then
    stage._key = "character"
    if deep and hero._springs and not actor.fixed then
      carry(actor, record, hero)
    end
    hero:update(dt)
  end
end

---@param record anim.ActorRecord
---@param now number
---@return boolean
local function has_left(record, now)
  local fader, leave = record[FADER], record[ACTOR].leave
  if leave ~= nil and now >= record._added + check.not_negative(leave, record.call, "leave") - MOMENT then
    if not fader then
      return true
    end
    fader:despawn(record._added + leave)
  end
  return fader ~= nil and fader:gone(now + MOMENT)
end

---Takes up what has changed since the last update, just as a draw would have done. So it makes no
---difference which frames are drawn.
---@param stage anim.Stage
local function take_up(stage)
  local cast, now = stage._cast, stage._group._now
  for i = 1, cast.count do
    local record = cast[i]
    if record then
      stage._current = record
      settle(stage, record, now)
    end
  end
  stage._current = false
end

---@param stage anim.Stage
---@param dt number
function step.update(stage, dt)
  local cast, group = stage._cast, stage._group
  take_up(stage)
  group:update(dt)
  updates = updates + 1
  local now, deep, update = group._now, camera.is_3d(stage.camera), updates
  for i = 1, cast.count do
    local record = cast[i]
    if record then
      local actor, owed = record[ACTOR], now - record[CLOCK]
      stage._current = record
      if now >= record[START] - MOMENT then
        record[CLOCK] = owed > 0 and now or record[CLOCK]
        play(stage, record, owed > dt - MOMENT and owed < dt + MOMENT and dt or owed > 0 and owed or 0, deep, update)
        stage._key = false
      end
      refresh(actor, record)
      if (record[FADER] or actor.leave ~= nil) and record[STAGE] == stage and has_left(record, now) then
        stage:remove(actor)
      end
    end
  end
end

return step
