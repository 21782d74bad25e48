-- The automatic scene of a model. The model keeps its own axes: the camera, the lights and the floor are turned to
-- suit. Private.
local root = (...):match("^(.*)%.cli%.auto_scene%.[^.]*$")
local anim = require(root)
local figures = require(root .. ".cli.auto_scene.figure")
local new_act = require(root .. ".cli.auto_scene.act")
local rotation = require(root .. ".rig.rotation")
local show = require(root .. ".cli.auto_scene.show")
local solid = require(root .. ".stage.draw.solid")

local FOV, PITCH, FILL = 0.45, 0.2, 0.86 -- FILL is the share of the picture that the motion may take
local LEEWAY = 1.5 -- how many times its own size a model may travel in the picture
local TURNTABLE = 6 -- seconds for a turn of a model that has nothing to play

---Directions to the lights, as the camera sees them, and their colours.
local LIGHTS = {
  { { -0.55, 0.6, 0.7 }, { 0.72, 0.68, 0.6 } },
  { { 0.8, 0.1, 0.5 }, { 0.2, 0.23, 0.32 } },
  { { 0.6, 0.5, -0.8 }, { 0.45, 0.45, 0.55 } },
}
local AMBIENT = { 0.33, 0.33, 0.37 }

---@param q number[]
---@param x number
---@param y number
---@param z number
---@return number[]
local function turned(q, x, y, z)
  return { rotation.turn(q[1], q[2], q[3], q[4], x, y, z) }
end

---@param q number[]
---@return number[]
local function inverse(q)
  return { -q[1], -q[2], -q[3], q[4] }
end

---@param box anim.AutoSceneBox
---@param q number[] turns the corners
---@param shift? number[] moves them first
---@return number[][]
local function corners(box, q, shift)
  local list, by = {}, shift or { 0, 0, 0 }
  for _, x in ipairs({ box.low[1], box.high[1] }) do
    for _, y in ipairs({ box.low[2], box.high[2] }) do
      list[#list + 1] = turned(q, x + by[1], y + by[2], box.low[3] + by[3])
      list[#list + 1] = turned(q, x + by[1], y + by[2], box.high[3] + by[3])
    end
  end
  return list
end

---@param points number[][]
---@param box? anim.AutoSceneBox to widen
---@return anim.AutoSceneBox
local function round(points, box)
  box = box or show.box()
  for _, point in ipairs(points) do
    box:add(point[1], point[2], point[3])
  end
  return box
end

---@param actor anim.Actor
---@param axes number[] from the figure's axes into the model's
---@return anim.AutoSceneBox box in the figure's axes
local function box_of(actor, axes)
  local x0, y0, z0, x1, y1, z1 = solid.bounds(actor)
  local box = show.box():add(x0 or 0, y0 or 0, z0):add(x1 or 0, y1 or 0, z1)
  return round(corners(box, inverse(axes)))
end

---How to move the model at each sample, so that it stays near the origin, on or above the floor.
---@param boxes anim.AutoSceneBox[]
---@return number[][] shifts
---@return number size of the model
local function steady(boxes)
  local route, size, floor, shifts = show.box(), 0, math.huge, {}
  for _, box in ipairs(boxes) do
    route:add(box:middle(1), box:middle(2), box:middle(3))
    size = math.max(size, box:span(1), box:span(2), box:span(3))
  end
  size = size > 0 and size or 1
  local travel = math.max(route:span(1), route:span(2), route:span(3))
  local follow = math.max(0, 1 - LEEWAY * size / travel)
  for i, box in ipairs(boxes) do
    shifts[i] = {}
    for axis = 1, 3 do
      shifts[i][axis] = -route:middle(axis) - follow * (box:middle(axis) - route:middle(axis))
    end
    floor = math.min(floor, box.low[2] + shifts[i][2])
  end
  for _, shift in ipairs(shifts) do
    shift[2] = shift[2] - floor
  end
  return shifts, size
end

---The nearest camera that has all the points in its picture.
---@param points number[][] in the camera's axes
---@param view number[] from those axes into the model's
---@param aspect number
---@return anim.Camera
local function frame(points, view, aspect)
  local slope, eye, distance = math.tan(FOV / 2) * FILL, {}, 0
  for axis, reach in ipairs({ slope * aspect, slope }) do
    -- The two sides of the view close in until each touches a point.
    local high, low = -math.huge, math.huge
    for _, point in ipairs(points) do
      high, low = math.max(high, point[axis] + reach * point[3]), math.min(low, point[axis] - reach * point[3])
    end
    eye[axis], distance = (high + low) / 2, math.max(distance, (high - low) / 2 / reach)
  end
  distance = math.max(distance, round(points).high[3] + 0.5)
  return {
    position = turned(view, eye[1], eye[2], distance),
    target = turned(view, eye[1], eye[2], distance - 1),
    up = turned(view, 0, 1, 0),
    fov = FOV,
    near = 0.2,
    far = 2 * distance + 20,
  }
end

---A pool of light on the floor, with a soft shadow in its middle.
---@param axes number[]
---@param footprint anim.AutoSceneBox
---@return table geometry
local function floor_under(axes, footprint)
  local rings, spokes = 24, 48
  local positions, colors, indices = {}, {}, {}
  local radius = 0.3 + 0.6 * math.max(footprint:span(1), footprint:span(3))
  for ring = 0, rings do
    local share = ring / rings
    local glow, shade = math.min(1, 2.5 * (1 - share)), 1 - 0.2 * math.exp(-(share / 0.33) ^ 2)
    for spoke = 0, spokes - 1 do
      local angle, n = 2 * math.pi * spoke / spokes, ring * spokes + spoke
      local point = turned(axes, radius * share * math.sin(angle), -0.004, radius * share * math.cos(angle))
      for i = 1, 3 do
        positions[3 * n + i] = point[i]
        colors[4 * n + i] = show.PAPER[i] + (show.FLOOR[i] * shade - show.PAPER[i]) * glow * glow * (3 - 2 * glow)
      end
      colors[4 * n + 4] = 1
      local beside = ring * spokes + (spoke + 1) % spokes
      for _, corner in ipairs(ring < rings and { n, n + spokes, beside + spokes, n, beside + spokes, beside } or {}) do
        indices[#indices + 1] = corner + 1
      end
    end
  end
  return { positions = positions, colors = colors, indices = indices }
end

---@param act anim.AutoSceneAct
---@param footprint anim.AutoSceneBox
---@return number yaw of the camera: a little off the front, or near the side of a long animal
local function best_yaw(act, footprint)
  local long = not act.model.skeleton:role("hips") and footprint:span(3) > 1.5 * footprint:span(1)
  return act.heading - (long and 1.05 or act.routine and 0.2 or 0.4)
end

---@param request anim.AutoSceneRequest
---@return fun(): table
return function(request)
  local model = anim.load_model(request.file)
  local act = new_act(request, model)
  local width, height = show.size(request, 480, 480)
  if not model.meshes[1] then
    return figures(act, width, height, { act.heading == 0 and act.routine and 0.2 or 0.6 - act.heading })
  end

  local qx, qy, qz, qw = model.skeleton:figure()
  local axes, boxes = { qx, qy, qz, qw }, {}
  local probe = show.from(request.file, anim.actor, { model = model, character = act:character() })
  local step = act:sample(probe.character, function()
    boxes[#boxes + 1] = box_of(probe, axes)
  end)
  local shifts, size = steady(boxes)
  local footprint = show.box()
  for i, box in ipairs(boxes) do
    round(corners(box, { 0, 0, 0, 1 }, shifts[i]), footprint)
  end
  for axis = 1, 3 do
    footprint.low[axis], footprint.high[axis] = footprint.low[axis] / size, footprint.high[axis] / size
  end

  -- With nothing to play, the camera goes round it.
  local still, first_yaw = act.period == 0, best_yaw(act, footprint)
  local pitch = footprint:span(2) < 0.15 and 0.7 or PITCH
  local function view_from(yaw)
    local look =
      { rotation.multiply(0, math.sin(yaw / 2), 0, math.cos(yaw / 2), -math.sin(pitch / 2), 0, 0, math.cos(pitch / 2)) }
    return { rotation.multiply(qx, qy, qz, qw, look[1], look[2], look[3], look[4]) }, look
  end
  local points = {}
  for i = 1, still and 24 or #boxes do
    local _, look = view_from(first_yaw + (still and i * math.pi / 12 or 0))
    for _, point in ipairs(corners(boxes[still and 1 or i], inverse(look), shifts[still and 1 or i])) do
      points[#points + 1] = { point[1] / size, point[2] / size, point[3] / size }
    end
  end
  local duration = still and show.whole_frames(request, TURNTABLE) or act.duration
  local floor = floor_under(axes, footprint)

  local function aim(stage, yaw)
    local view, lights = view_from(yaw), {}
    for i, light in ipairs(LIGHTS) do
      local x, y, z = light[1][1], light[1][2], light[1][3]
      lights[i] = { position = turned(view, 100 * x, 100 * y, 100 * z), color = light[2] }
    end
    stage.camera, stage.lights = frame(points, view, width / height), lights
    return stage
  end

  local function update(actor, _, stage)
    local place = still and 0 or (stage:time() + 1e-6) % act.period / step
    local i, share = math.min(math.floor(place) + 1, #shifts - 1), place % 1
    local by = {}
    for axis = 1, 3 do
      by[axis] = (shifts[i][axis] * (1 - share) + shifts[i + 1][axis] * share) / size
    end
    actor.x, actor.y, actor.z = rotation.turn(qx, qy, qz, qw, by[1], by[2], by[3])
    if still and duration > 0 then
      aim(stage, first_yaw - 2 * math.pi * stage:time() / duration)
    end
  end

  return function()
    return aim({
      size = { width, height },
      duration = duration,
      background = show.PAPER,
      ambient = AMBIENT,
      script = show.at_rate(act.rate),
      actors = {
        { name = "floor", geometry = floor, lit = false },
        {
          name = "model",
          model = model,
          character = act:character(),
          scale = 1 / size,
          update = update,
          layer = 1,
          shadow = turned(axes, 0, 1, 0)[2] > 0.9999, -- shadows fall along Y
        },
      },
    }, first_yaw)
  end
end
