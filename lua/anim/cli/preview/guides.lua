-- Draws a stage's paths over its picture, with their control points. Private.
local root = (...):match("^(.*)%.cli%.preview%.[^.]*$")
local anim = require(root)
local file = require(root .. ".io.file")
local getmetatable = require(root .. ".native.getmetatable")
local observers = require(root .. ".base.observers")
local records = require(root .. ".stage.actor.record")
local stages = require(root .. ".stage.init")
local strokes_of = require(root .. ".cli.auto_scene.strokes")
local transform = require(root .. ".stage.actor.transform")

local MOST_MOTIONS, MOST_POINTS = 100, 3000 -- more would hide the picture
local CROWDED = 14 -- pixels; a segment that is smaller all round shows no points
local CURVE, HANDLE, RIM = { 0.35, 0.9, 1, 0.8 }, { 1, 0.35, 0.8, 1 }, { 0, 0, 0, 0.7 }
local WEAK = { __mode = "k" }

---@class anim.Guide
---@field source any a path, or its tuples
---@field area? number[]
---@field is_3d? boolean
---@field strokes? { points: number[], tuples: table[] }[] worked out when it is first drawn

-- Actors, timelines and anim.follow all go through a motion, which does not keep its path. So each is noted
-- as it is made, under the group of that run of the scene.
local by_group, by_motion, by_line = setmetatable({}, WEAK), setmetatable({}, WEAK), setmetatable({}, WEAK)

function observers.motion(motion, path, options)
  local scope = file.place --[[@as anim.SceneScope?]]
  local guide = { source = path, area = options and options.area }
  by_motion[motion] = guide
  if scope then
    local list = by_group[scope.group] or {}
    by_group[scope.group], list[#list + 1] = list, guide
    if #list > MOST_MOTIONS then
      table.remove(list, 1)
    end
  end
end

---@param guide anim.Guide
local function prepare(guide)
  guide.strokes = {}
  local tuples = (type(guide.source) == "table" and anim.path(guide.source) or guide.source):totable()
  tuples.area = guide.area or tuples.area
  local path = anim.path(tuples):transform({})
  guide.is_3d = select(3, path:at(0)) ~= nil
  for i, stroke in ipairs(strokes_of(path)) do
    guide.strokes[i] = { points = stroke:polyline(math.max(stroke:length() * 2e-4, 1e-9)), tuples = stroke:totable() }
  end
end

---@param stage anim.Stage
---@param scale number pixels of the window in one of the scene
---@param carrier? anim.ActorRecord|false of the actor in whose space the path lies
---@param fixed boolean?
---@return fun(x: number, y: number, z: number?): number?, number? project to pixels of the picture
local function projection(stage, scale, carrier, fixed)
  local frame = stages.frame(stage)
  local view, zoom = frame.view, frame.zoom * scale
  if carrier then
    transform.place_afresh(carrier, view.is_3d)
  end
  return function(x, y, z)
    if carrier then
      x, y, z = transform.path_point(carrier, x, y, z)
    end
    local across, down = x, y ---@type number?, number
    if not fixed then
      across, down = view:project(x, y, z)
    end
    if across and view.is_3d and not fixed then
      return across * zoom, down * zoom
    elseif across then
      return (across + frame.left) * zoom, (down + frame.top) * zoom
    end
  end
end

local function segment(x0, y0, x1, y1)
  if x0 and x1 then
    love.graphics.line(x0, y0, x1, y1)
  end
end

---@param color number[]
---@param sides integer 4 for a diamond
local function mark(color, sides, x, y)
  if x then
    love.graphics.setColor(RIM)
    love.graphics.circle("fill", x, y, 5, sides)
    love.graphics.setColor(color[1], color[2], color[3])
    love.graphics.circle("fill", x, y, 3.5, sides)
  end
end

local function draw_curve(points, stride, project)
  love.graphics.setColor(CURVE)
  local last_x, last_y
  for i = 1, #points, stride do
    local x, y = project(points[i], points[i + 1], points[i + 2])
    segment(last_x, last_y, x, y)
    last_x, last_y = x, y
  end
end

local function draw_controls(tuples, project)
  local function at(point)
    return project(point[1], point[2], point[3])
  end
  local roomy = { true }
  for i = 2, #tuples do
    local x0, y0 = at(tuples[i - 1][1])
    for _, point in ipairs(tuples[i]) do
      if type(point) == "table" then
        local x, y = at(point)
        roomy[i] = roomy[i] or not (x and x0) or (x - x0) ^ 2 + (y - y0) ^ 2 > CROWDED ^ 2
      end
    end
  end
  for i, tuple in ipairs(tuples) do
    -- The first control point leads out of the point before, and the last into this one.
    local controls = type(tuple[3]) == "table" and { tuple[2], tuple[3] } or { tuple[2], tuple[2] }
    for side = 1, i > 1 and roomy[i] and type(tuple[2]) == "table" and 2 or 0 do
      local x, y = at(controls[side])
      love.graphics.setColor(HANDLE[1], HANDLE[2], HANDLE[3], 0.6)
      segment(x, y, at(tuples[i + side - 2][1]))
      mark(HANDLE, 4, x, y)
    end
  end
  for i, tuple in ipairs(tuples) do
    if roomy[i] or roomy[i + 1] then
      mark(CURVE, 16, at(tuple[1]))
    end
  end
end

---@param stage anim.Stage which has just been drawn
---@return table<anim.Guide, table> guides with the actor of each, if any
---@return anim.Guide[] in_order
local function gather(stage)
  local owners, list = {}, {}
  for i, guide in ipairs(by_group[stage.group] or {}) do
    list[i] = guide
  end
  for _, actor in ipairs(stage:order()) do
    local line = actor.line
    local is_path = getmetatable(line) == "anim.Path" or type(line) == "table" and type(line[1]) == "table"
    if is_path and records.of(actor).alpha > 0 then
      by_line[actor] = by_line[actor] and by_line[actor].source == line and by_line[actor] or { source = line }
      owners[by_line[actor]], list[#list + 1] = actor, by_line[actor]
    end
    if actor.motion and by_motion[actor.motion] then
      owners[by_motion[actor.motion]] = actor
    end
  end
  return owners, list
end

---@param stage anim.Stage which has just been drawn, at the origin of LÖVE's transform
---@param scale number
return function(stage, scale)
  local owners, list = gather(stage)
  local room = MOST_POINTS
  for _, guide in ipairs(list) do
    if not guide.strokes then
      pcall(prepare, guide) -- the scene may have changed the tuples since
    end
    local actor = owners[guide]
    local record = records.of(actor)
    local is_line = actor and by_line[actor] == guide
    local project = projection(stage, scale, record and (is_line and record or record.parent), record and record.fixed)
    for _, stroke in ipairs(guide.strokes) do
      room = room - #stroke.tuples
      if room < 0 then
        return
      elseif not is_line then
        draw_curve(stroke.points, guide.is_3d and 3 or 2, project)
      end
      draw_controls(stroke.tuples, project)
    end
  end
end
