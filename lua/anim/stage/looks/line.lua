-- A stroke through points or along a path. A 3D path is projected point by point.
local root = (...):match("^(.*)%.stage%.looks%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.ffi.init")
local courses = require(root .. ".tween.course")
local error_context = require(root .. ".base.error_context")
local fields = require(root .. ".stage.actor.fields")
local transform = require(root .. ".stage.actor.transform")

---How far the stroke may stray from a path, as a share of the path's length: its units are unknown.
local TOLERANCE = 1e-4

---@param source any a path, or its tuples
---@return number[] points
---@return boolean in_3d
local function flatten(source)
  source = courses.edited(source)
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

---The stroke breaks off where it is behind the eye, and is as wide as at its mean distance.
local function draw_in_3d(canvas, record, frame, width)
  local points, out, count, units = record.points, record.projected, 0, 0
  for i = 1, #points, 3 do
    local x, y, z = transform.path_point(record, points[i], points[i + 1], points[i + 2])
    local unit = 1
    if frame.is_3d then
      x, y, unit = frame.view:project(x, y, z)
    end
    if x then
      out[count + 1], out[count + 2], count, units = x, y, count + 2, units + unit
    end
    if not x or i + 3 > #points then
      stroke(canvas, out, count, width * transform.size(record) * units * 2 / count)
      count, units = 0, 0
    end
  end
end

---@type anim.Look
return {
  keys = { "width" },
  never_pushes = true,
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
        draw_in_3d(canvas, record, frame, width)
      else
        canvas:line(record.points or fields.points(actor.line, 2, "", "line"), width)
      end
    end
  end,
}
