-- Moves a 2D camera after the actor that it follows, and keeps it within its bounds. Private.
local root = (...):match("^(.*)%.stage%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.core")
local error_context = require(root .. ".base.error_context")
local fields = require(root .. ".stage.actor.fields")
local is_3d = require(root .. ".stage.camera").is_3d
local records = require(root .. ".stage.actor.record")
local transform = require(root .. ".stage.actor.transform")

local abs, max, min = math.abs, math.max, math.min

---The camera looks ahead by at most this share of the picture, so that the actor stays well inside it.
local MOST_LEAD = 0.25

---@class anim.FollowAxis: { target: number, anchor: number, eased: number, lead: number }
---@field shown? number where it last put the camera

---@class anim.Follow
---@field x anim.FollowAxis
---@field y anim.FollowAxis
---@field source any the camera's `follow`, when an actor was last found for it
---@field record? anim.ActorRecord that actor's

local follow = {}

---@return anim.Follow
function follow.new()
  return { x = {}, y = {} }
end

---@param value any
---@param key string
---@param what string
---@return number x
---@return number y
local function pair_or_zeros(value, key, what)
  if not value then
    return 0, 0
  end
  local x, y = fields.pair(value, "camera", key, what)
  return x, y
end

---@param stage anim.Stage
---@param given any
---@param may_wait? boolean for an actor of that name to be added
---@return anim.ActorRecord? record nil while the actor is off the stage
local function find(stage, given, may_wait)
  local named = stage._actors.named
  local record = named[given] or records.of(given)
  if not record and type(given) ~= "string" then
    check.expected(given, "camera", "follow", "an actor or its name")
  elseif not record and given ~= stage._follow.source and not may_wait then
    check.fail(
      "camera",
      "follow: no actor has the name %s%s",
      check.describe(given),
      check.hint(given, check.names(named))
    )
  end
  return record and record.stage == stage and record or nil
end

---@param axis anim.FollowAxis
---@param target number
---@param from number where the camera starts
local function restart(axis, target, from)
  axis.target, axis.anchor, axis.eased, axis.lead = target, target, from, 0
end

---@param axis anim.FollowAxis
---@param target number
---@param ... number the dead zone, the look-ahead, the half-life and dt
local function step(axis, target, ...)
  axis.anchor, axis.eased, axis.lead = core.follow_step(axis.target, axis.anchor, axis.eased, axis.lead, target, ...)
  axis.target = target
end

---@param stage anim.Stage
---@param record anim.ActorRecord
---@param dt number
---@param width number of the world that shows
---@param height number
local function chase(stage, record, dt, width, height)
  local camera, self = stage.camera, stage._follow
  local zone_x, zone_y = pair_or_zeros(camera.dead_zone, "dead_zone", "{width, height}")
  local ahead_x, ahead_y = camera.look_ahead, camera.look_ahead
  if type(ahead_x) ~= "number" then
    ahead_x, ahead_y = pair_or_zeros(ahead_x, "look_ahead", "seconds, or {x, y} of them")
  end
  local offset_x, offset_y = pair_or_zeros(camera.offset, "offset", "{x, y}")
  error_context.call(record.label, transform.place_afresh, record, false)
  local across, down, x, y = self.x, self.y, transform.position(record)
  if
    not across.target or record == self.record and (abs(x - across.target) > width or abs(y - down.target) > height)
  then
    restart(across, x, x) -- a jump out of the picture is a cut
    restart(down, y, y)
  elseif record ~= self.record or camera.x ~= across.shown or camera.y ~= down.shown then
    restart(across, x, check.optional(camera.x, x, "camera", "x") - offset_x)
    restart(down, y, check.optional(camera.y, y, "camera", "y") - offset_y)
  end
  step(across, x, zone_x, ahead_x, camera.smooth or 0, dt)
  step(down, y, zone_y, ahead_y, camera.smooth or 0, dt)
  camera.x = across.eased + offset_x + max(-MOST_LEAD * width, min(across.lead, MOST_LEAD * width))
  camera.y = down.eased + offset_y + max(-MOST_LEAD * height, min(down.lead, MOST_LEAD * height))
  self.source = camera.follow
end

---@return number middle of a view `size` wide; of the bounds, if they are narrower
local function confine(middle, size, low, high)
  return high - low < size and (low + high) / 2 or max(low + size / 2, min(middle, high - size / 2))
end

---@param stage anim.Stage
---@return boolean whether an update may move its camera
function follow.is_active(stage)
  local camera = stage.camera
  return type(camera) == "table" and (camera.follow or camera.bounds) and not is_3d(camera) or false
end

---@param stage anim.Stage whose camera `is_active`
---@param dt number
---@param is_new? boolean the stage has just been made, and the actor may be still to come
function follow.update(stage, dt, is_new)
  local camera, self = stage.camera, stage._follow
  local width, height = fields.pair(stage.size, "", "size", "{width, height}")
  local zoom, angle =
    check.positive(camera.zoom or 1, "camera", "zoom"), check.optional(camera.angle, 0, "camera", "angle")
  local cos, sin = abs(math.cos(angle)) / zoom, abs(math.sin(angle)) / zoom
  local across, down = width * cos + height * sin, width * sin + height * cos
  local record, bounds = camera.follow and find(stage, camera.follow, is_new) or nil, camera.bounds
  if record then
    chase(stage, record, dt, across, down)
  end
  if bounds then
    fields.numbers(bounds, 4, "camera", "bounds", "{left, top, right, bottom}")
    if bounds[1] > bounds[3] or bounds[2] > bounds[4] then
      check.fail("camera", "bounds: expected {left, top, right, bottom}, with right and bottom the greater")
    end
    camera.x = confine(check.optional(camera.x, width / 2, "camera", "x"), across, bounds[1], bounds[3])
    camera.y = confine(check.optional(camera.y, height / 2, "camera", "y"), down, bounds[2], bounds[4])
  end
  self.record, self.x.shown, self.y.shown = record, camera.x, camera.y
end

return follow
