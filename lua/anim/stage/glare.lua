-- A stage's glare: its options, which may change in any frame, and which actors feed it. Private.
local root = (...):match("^(.*)%.stage%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.core")
local error_context = require(root .. ".base.error_context")

local DEFAULTS, LIMITS = core.glare_defaults()
local NONE = {}

local glare = {}

---Checks a stage's `glare`, and fills in what it leaves out, so that tweens can move every option.
---@param given any
---@param call string
---@return anim.GlareOptions?
function glare.check(given, call)
  if not given then
    return nil
  end
  local options = given == true and {} or check.type(given, "table", call, "glare")
  error_context.call(call .. ": glare", core.glare, core.image(1, 1), options)
  for key, default in next, DEFAULTS do
    options[key] = options[key] or default
  end
  return options
end

---A model's colours are those of its surfaces, so only the light that it emits shines.
---@param actor anim.Actor
---@param record anim.ActorRecord
---@return anim.GlareSource
function glare.source(actor, record)
  if actor.glare ~= nil then
    return actor.glare and "all" or "none"
  end
  return record.solid and actor.model and actor.lit ~= false and "emission" or "all"
end

---@param stage anim.Stage
---@return boolean whether it has glare, and perhaps an actor that does not wholly feed it
function glare.needs_mask(stage)
  local list = stage._actors
  for i = 1, stage.glare and list.count or 0 do
    local actor = list[i] and list[i].actor
    if actor and (actor.glare == false or actor.model) then
      return true
    end
  end
  return false
end

---The options for the picture that a stage has just drawn. Rays grow with the picture; more pixels
---then light each one, so each gives less. A tween may have left any of them between whole numbers,
---or past its range.
---@param stage anim.Stage
---@param into table to write over
---@param call string
---@param zoom? number by which the picture is scaled further
---@return anim.GlareOptions? into nil for no glare
function glare.fit(stage, into, call, zoom)
  if not stage.glare then
    return nil
  end
  local given = stage.glare == true and NONE or check.type(stage.glare, "table", call, "glare")
  for key in next, into do
    into[key] = nil
  end
  for key, value in next, given do
    into[key] = value
  end
  for key, default in next, DEFAULTS do
    local value = into[key] == nil and default or into[key]
    if type(value) ~= "number" or value - value ~= 0 then
      check.number(value, call, "glare: " .. key)
    end
    into[key] = value
  end
  zoom = stage._frame.zoom * (zoom or 1)
  into.radius, into.strength = into.radius * zoom, math.max(0, into.strength) / zoom
  for key, limit in next, LIMITS do
    into[key] = math.max(1, math.min(math.floor(into[key] + 0.5), limit))
  end
  return into
end

return glare
