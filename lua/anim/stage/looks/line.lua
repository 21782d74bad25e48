-- A stroke through points or along a path. A 3D path is projected point by point.
local root = (...):match("^(.*)%.stage%.looks%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.ffi.init")
local error_context = require(root .. ".base.error_context")
local fields = require(root .. ".stage.actor.fields")

---How far the stroke may stray from a path, as a share of the path's length: its units are unknown.
local TOLERANCE = 1e-4

---@param source any a path, or its tuples
---@return number[] points
---@return boolean in_3d
local function flatten(source)
  local path = type(source) == "table" and core.path(source) or source
  return path:polyline(math.max(path:length() * TOLERANCE, 1e-9)), select(3, path:at(0)) ~= nil
end

local function refresh(actor, record)
  local source = actor.line
  if source == record.source and source ~= nil then
    return
  elseif check.is(source, "anim.Path") or type(source) == "table" and type(source[1]) == "table" then
    record.points, record.solid = error_context.call("line", flatten, source)
    record.projected = record.solid and {} or nil
  else
    fields.points(source, 2, "", "line")
    record.points, record.solid = nil, false
  end
  record.source = source
end

---Strokes the first `count` numbers of a list, if they make a line.
local function stroke(canvas, points, count, width)
  if count >= 4 then
    for i = #points, count + 1, -1 do
      points[i] = nil
    end
    canvas:line(points, width)
  end
end

---Puts a point of a 3D path in the world: scaled and flipped, turned by `yaw` and then by `angle`, and moved.
---@param actor anim.Actor
---@param is_3d boolean whether Y runs up, as it does through a 3D camera
---@return number x
---@return number y
---@return number z
local function place(actor, is_3d, x, y, z)
  local scale, cos, sin = actor.scale, math.cos(actor.yaw), math.sin(actor.yaw)
  x, y, z = (actor.flip_x and -x or x) * scale, (actor.flip_y and -y or y) * scale, z * scale
  x, z = x * cos + z * sin, z * cos - x * sin
  cos, sin = math.cos(actor.angle), math.sin(actor.angle) * (is_3d and -1 or 1)
  return actor.x + x * cos - y * sin, actor.y + x * sin + y * cos, actor.z + z
end

---The stroke breaks off where it is behind the eye, and is as wide as at its mean distance.
local function draw_in_3d(canvas, actor, record, frame, width)
  local points, out, count, units = record.points, record.projected, 0, 0
  for i = 1, #points, 3 do
    local x, y, z = place(actor, frame.is_3d, points[i], points[i + 1], points[i + 2])
    local unit = 1
    if frame.is_3d then
      x, y, unit = frame.view:project(x, y, z)
    end
    if x then
      out[count + 1], out[count + 2], count, units = x, y, count + 2, units + unit
    end
    if not x or i + 3 > #points then
      stroke(canvas, out, count, width * math.abs(actor.scale) * units * 2 / count)
      count, units = 0, 0
    end
  end
end

---@class anim.LineLook: anim.Look
local line = {
  keys = { "width" },
  never_pushes = true,
  place = place, -- for the previewer's guides
  refresh = refresh,
  make = function(actor, record)
    actor.width = actor.width == nil and 1 or check.not_negative(actor.width, "", "width")
    refresh(actor, record)
  end,
  blended = function()
    return true
  end,
  draw = function(canvas, actor, record, frame)
    local width = check.number(actor.width, "", "width")
    if width > 0 then
      canvas:color(actor.color, frame.alpha)
      if record.solid then
        draw_in_3d(canvas, actor, record, frame, width)
      else
        canvas:line(record.points or fields.points(actor.line, 2, "", "line"), width)
      end
    end
  end,
}

return line
