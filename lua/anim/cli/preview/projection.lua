-- Goes between a stage's coordinates and the pixels of its picture, as they were in one frame. Private.
local root = (...):match("^(.*)%.cli%.preview%.[^.]*$")
local camera = require(root .. ".stage.camera")
local stages = require(root .. ".stage.init")
local transform = require(root .. ".stage.actor.transform")

local NUDGE, ROUNDS = 1e-3, 6

---@alias anim.ToPicture fun(x: number, y: number, z: number?): number?, number? nil behind the eye

local projection = {}

---An actor's space is affine, so its origin and its axes keep it after the actor has moved on.
---@param record anim.ActorRecord
---@return fun(x: number, y: number, z: number?): number, number, number to_world
local function keep_space(record)
  local origin, along_x = { transform.path_point(record, 0, 0) }, { transform.path_point(record, 1, 0) }
  local flat = { origin, along_x, { transform.path_point(record, 0, 1) }, origin }
  local solid = {}
  for i, corner in ipairs({ { 0, 0, 0 }, { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } }) do
    solid[i] = { transform.path_point(record, corner[1], corner[2], corner[3]) }
  end
  local function along(corners, axis, x, y, z)
    return corners[1][axis] * (1 - x - y - z) + corners[2][axis] * x + corners[3][axis] * y + corners[4][axis] * z
  end
  return function(x, y, z)
    local corners, depth = z and solid or flat, z or 0
    return along(corners, 1, x, y, depth), along(corners, 2, x, y, depth), along(corners, 3, x, y, depth)
  end
end

---@param stage anim.Stage which has just been drawn
---@return fun(carrier: anim.ActorRecord|false?, fixed: boolean?): anim.ToPicture from its space, or else the world's
---@return boolean is_3d
function projection.of(stage)
  local frame = stages.frame(stage)
  local view = camera.view():set(frame.view.camera, frame.view.width, frame.view.height)
  local zoom, left, top = frame.zoom, frame.left, frame.top
  local function projection_for(carrier, fixed)
    if carrier then
      transform.place_afresh(carrier, view.is_3d)
    end
    local to_world, in_depth = carrier and keep_space(carrier), view.is_3d and not fixed
    return function(x, y, z)
      if to_world then
        x, y, z = to_world(x, y, z)
      end
      local across, down = x, y ---@type number?, number
      if not fixed then
        across, down = view:project(x, y, z)
      end
      if across then
        return (across + (in_depth and 0 or left)) * zoom, (down + (in_depth and 0 or top)) * zoom
      end
    end
  end
  return projection_for, view.is_3d
end

---@param project anim.ToPicture
---@param point number[]
---@return [number, number][]? slopes pixels for a unit along each axis
local function slopes_at(project, point)
  local slopes, x, y = {}, project(point[1], point[2], point[3])
  for axis = 1, #point do
    local nudged = { point[1], point[2], point[3] }
    nudged[axis] = nudged[axis] + NUDGE
    local across, down = project(nudged[1], nudged[2], nudged[3])
    if not (x and across) then
      return nil
    end
    slopes[axis] = { (across - x) / NUDGE, (down - y) / NUDGE }
  end
  return slopes
end

---@return number
local function cross(a, b)
  return a[1] * b[2] - a[2] * b[1]
end

---Finds the point that shows at a pixel, by Newton's method. A 3D one moves along the two axes that face the eye most.
---@param project anim.ToPicture
---@param from number[] a point of 2 or 3 numbers to start from
---@param x number
---@param y number
---@return number[]? point nil if there is none
function projection.invert(project, from, x, y)
  local point, slopes, u, v = { from[1], from[2], from[3] }, slopes_at(project, from), 1, 2
  for _, axes in ipairs(slopes and from[3] and { { 1, 3 }, { 2, 3 } } or {}) do
    ---@cast slopes -nil
    if math.abs(cross(slopes[axes[1]], slopes[axes[2]])) > math.abs(cross(slopes[u], slopes[v])) then
      u, v = axes[1], axes[2]
    end
  end
  for _ = 1, ROUNDS do
    local area = slopes and cross(slopes[u], slopes[v]) or 0
    if not slopes or math.abs(area) < 1e-12 then
      return nil
    end
    local across, down = project(point[1], point[2], point[3])
    local miss = { x - across, y - down }
    if math.abs(miss[1]) + math.abs(miss[2]) < 1e-3 then
      return point
    end
    point[u], point[v] = point[u] + cross(miss, slopes[v]) / area, point[v] + cross(slopes[u], miss) / area
    slopes = slopes_at(project, point)
  end
end

return projection
