-- Changes a scene's file of edits. Nothing here writes to the scene itself. Private.
local root = (...):match("^(.*)%.cli%.preview%.[^.]*$")
local check = require(root .. ".base.check")
local console = require(root .. ".cli.console")
local file = require(root .. ".io.file")
local getmetatable = require(root .. ".native.getmetatable")
local guides = require(root .. ".cli.preview.guides")
local projection = require(root .. ".cli.preview.projection")
local watch = require(root .. ".cli.preview.watch")

local HEADER = "-- Written by anim preview, for the scene beside this file. Delete a line to undo it.\n"
local SHARES = { left = true, top = true, center = true, right = true, bottom = true }
local SAME = 1e-6 -- between points that are one

local editor = {}

---@param list (number|string)[]
---@return string
local function list_source(list)
  local items = {}
  for i, value in ipairs(list) do
    items[i] = type(value) == "string" and console.quote(value) or ("%.10g"):format(value)
  end
  return "{ " .. table.concat(items, ", ") .. " }"
end

---@param edited anim.Edits
---@return string
local function source_of(edited)
  local lines, names = { HEADER .. "return {" }, {}
  lines[2] = edited.loop and ("  loop = %s,"):format(list_source(edited.loop))
  for name in pairs(edited.labels) do
    names[#names + 1] = name
  end
  table.sort(names)
  lines[#lines + 1] = "  labels = { -- seconds later than the scene has them"
  for _, name in ipairs(names) do
    lines[#lines + 1] = ("    [%s] = %.10g,"):format(console.quote(name), edited.labels[name])
  end
  lines[#lines + 1] = "  },\n  points = {"
  for _, edit in ipairs(edited.points) do
    local form = "    { path = %s, tuple = %d, point = %d, to = %s },"
    lines[#lines + 1] = form:format(console.quote(edit.path), edit.tuple, edit.point, list_source(edit.to))
  end
  return table.concat(lines, "\n") .. "\n  },\n}\n"
end

---@param edited anim.Edits
---@return anim.Edits copy to change
local function copy(edited)
  local made = setmetatable(check.copy(edited), getmetatable(edited))
  made.labels, made.points = check.copy(edited.labels), check.copy(edited.points)
  return made
end

---@param edited anim.Edits
function editor.save(edited)
  local source = source_of(edited)
  file.write(edited.name, source, "anim")
  watch.expect(edited.name, source)
end

---@param edited anim.Edits
---@param loop? [number, number] seconds
---@return anim.Edits changed a copy
function editor.with_loop(edited, loop)
  edited = copy(edited)
  edited.loop = loop
  return edited
end

---@param edited anim.Edits
---@param name string
---@param seconds number by which to move it on from where it is
---@return anim.Edits changed a copy
function editor.with_label(edited, name, seconds)
  local shift = (edited.labels[name] or 0) + seconds
  shift = edited.only_later[name] and math.max(0, shift) or shift
  edited = copy(edited)
  edited.labels[name] = math.abs(shift) > SAME and shift or nil
  return edited
end

---@param value number
---@param step number a power of ten
---@return number
local function round(value, step)
  return math.floor(value / step + 0.5) * step
end

---A point in the units that the scene gave it, and with its anchor.
---@param guide anim.Guide
---@param written (number|string)[]
---@param place number[]
---@return (number|string)[]
local function rewrite(guide, written, place)
  local point = check.copy(written)
  for axis = 1, guide.is_3d and 3 or 2 do
    local old, side = written[axis], guide.written.area and guide.written.area[axis] or 0
    local is_share = side ~= 0 and type(old) == "string" and (SHARES[old] or old:find("%%%s*$"))
    point[axis] = is_share and ("%.6g%%"):format(100 * place[axis] / side) or place[axis]
  end
  return point
end

---The points that go with a handle: the other end of a closed path, and the control points of the cubics beside it.
---@param handle anim.GuideHandle
---@param tuples table
---@return [integer, integer][] places a tuple and a point for each
local function moving_with(handle, tuples)
  if handle.point > 1 then
    return { { handle.tuple, handle.point } }
  end
  local first, last, places = tuples[1][1], tuples[#tuples][1], {}
  local gap = math.abs(first[1] - last[1]) + math.abs(first[2] - last[2]) + math.abs((first[3] or 0) - (last[3] or 0))
  local is_seam = gap < SAME and #tuples > 2 and (handle.tuple == 1 or handle.tuple == #tuples)
  for _, i in ipairs(is_seam and { 1, #tuples } or { handle.tuple }) do
    places[#places + 1] = { i, 1 }
    places[#places + 1] = type(tuples[i][3]) == "table" and { i, 3 } or nil
    places[#places + 1] = tuples[i + 1] and type(tuples[i + 1][3]) == "table" and { i + 1, 2 } or nil
  end
  return places
end

---@param edited anim.Edits
---@param edit anim.PointEdit
local function put(edited, edit)
  local at = #edited.points + 1
  for i, old in ipairs(edited.points) do
    at = old.path == edit.path and old.tuple == edit.tuple and old.point == edit.point and i or at
  end
  edited.points[at] = edit
end

---Takes hold of a point of a path. `pixel` is the size of one of the window's.
---@param edited anim.Edits
---@param handle anim.GuideHandle
---@return fun(dx: number, dy: number, pixel: number): anim.Edits? move in pixels of the picture
function editor.grab(edited, handle)
  local guide = handle.guide
  local id, tuples, written = edited:id_of(guides.tuples_of(guide)), guide.tuples, guide.written
  local from = tuples[handle.tuple][handle.point]
  from = { from[1], from[2], guide.is_3d and from[3] or nil }
  local x, y = handle.project(from[1], from[2], from[3])
  return function(dx, dy, pixel)
    local to = projection.invert(handle.project, from, x + dx, y + dy)
    local beside = to and projection.invert(handle.project, to, x + dx + pixel, y + dy)
    if not (to and beside) then
      return nil
    end
    -- No more digits than a pixel of the window can tell apart.
    local unit = math.abs(beside[1] - to[1]) + math.abs(beside[2] - to[2]) + math.abs((beside[3] or 0) - (to[3] or 0))
    local step, changed = 10 ^ math.floor(math.log(2 * math.max(unit, 1e-6), 10)), copy(edited)
    for _, place in ipairs(moving_with(handle, tuples)) do
      local old, new = tuples[place[1]][place[2]], {}
      for axis = 1, #from do
        new[axis] = old[axis] + round(to[axis] - from[axis], step)
      end
      local point = rewrite(guide, written[place[1]][place[2]], new)
      put(changed, { path = id, tuple = place[1], point = place[2], to = point })
    end
    return changed
  end
end

return editor
