-- The actor's character as a shaded figure, standing on the actor's place.
local root = (...):match("^(.*)%.stage%.looks%.[^.]*$")
local body = require(root .. ".stage.figure.body")
local check = require(root .. ".base.check")
local error_context = require(root .. ".base.error_context")
local fields = require(root .. ".stage.actor.fields")
local figure = require(root .. ".stage.figure.init")
local humanoid = require(root .. ".rig.humanoid")
local new_character = require(root .. ".character.init").new
local rig = require(root .. ".stage.figure.rig")
local rotation = require(root .. ".rig.rotation")

local KEYS = check.keys("height", "yaw", "pitch", "ground", "shadow", "colors", "behind", "held")
local NONE = {}

---A canvas that draws nothing, on which a new figure's options are tried.
local nowhere = {}
for _, name in ipairs({ "push", "pop", "translate", "scale", "rotate", "color", "polygon", "circle", "line" }) do
  nowhere[name] = function(self)
    return self
  end
end
function nowhere.size()
  return 1, 1
end

local skeleton

---@param record anim.ActorRecord
---@return table options for figure.draw, with the actor's own values
local function read(actor, record)
  local given, options = actor.figure, record.options
  if given == true or given == nil then
    given = NONE
  elseif type(given) ~= "table" then
    check.expected(given, "", "figure", "true or a table of options")
  end
  check.options(given, KEYS, "", "figure")
  for key in next, KEYS do
    options[key] = given[key]
  end
  return options
end

---@type anim.Look
return {
  keys = {},
  make = function(actor, record)
    if actor.character == nil then
      skeleton = skeleton or humanoid()
      actor.character = new_character(skeleton)
    end
    record.options = { x = 0, y = 0 }
    local options = read(actor, record)
    for _, key in ipairs({ "behind", "held" }) do
      if options[key] ~= nil then
        check.callable(options[key], "", "figure, " .. key)
      end
      options[key] = nil
    end
    error_context.call("figure", figure.draw, nowhere, actor.character.pose, options)
  end,
  unit = function(actor, record, default_height)
    local _, _, _, _, metre = record.character.skeleton:figure()
    local height = type(actor.figure) == "table" and actor.figure.height or default_height or body.HEIGHT
    return check.not_negative(height, "", "figure, height") / body.HEIGHT / metre
  end,
  joint = function(actor, record, index, default_height)
    local options = read(actor, record)
    options.yaw = actor.yaw + check.number(options.yaw or 0, "", "figure, yaw")
    options.pitch, options.height = record.is_3d and 0 or options.pitch, options.height or default_height or body.HEIGHT
    local x, y, z, qx, qy, qz, qw = rig.joint(record.character.pose, index, options)
    local sin, cos = math.sin(-actor.yaw / 2), math.cos(actor.yaw / 2)
    x, y, z = rotation.turn(0, sin, 0, cos, x, y, z)
    return x, y, z, rotation.multiply(0, sin, 0, cos, qx, qy, qz, qw)
  end,
  draw = function(canvas, actor, record, frame)
    local options, alpha = read(actor, record), frame.alpha * fields.opacity(actor.color)
    options.yaw = actor.yaw + check.number(options.yaw or 0, "", "figure, yaw")
    if frame.is_3d then
      options.yaw, options.pitch = options.yaw - frame.view.yaw, options.pitch or frame.view.pitch
    end
    options.height = options.height or frame.is_3d and body.HEIGHT or fields.SHARE_OF_PICTURE * frame.height
    if alpha < 1 then
      canvas:push_group()
    end
    figure.draw(canvas, actor.character.pose, options)
    if alpha < 1 then
      canvas:pop_group(alpha)
    end
  end,
}
