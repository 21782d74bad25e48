-- A stage's paths, drawn over its picture with their points. Private.
local root = (...):match("^(.*)%.cli%.preview%.[^.]*$")
local anim = require(root)
local file = require(root .. ".io.file")
local getmetatable = require(root .. ".native.getmetatable")
local observers = require(root .. ".base.observers")
local records = require(root .. ".stage.actor.record")
local strokes_of = require(root .. ".cli.auto_scene.strokes")

local MOST_MOTIONS, MOST_POINTS = 100, 3000 -- more would hide the picture
local CROWDED = 14 -- pixels; a segment that is smaller all round shows no points
local REACH = 8 -- pixels from a point within which the cursor is on it
local CURVE, HANDLE, RIM = { 0.35, 0.9, 1, 0.8 }, { 1, 0.35, 0.8, 1 }, { 0, 0, 0, 0.7 }
local WEAK = { __mode = "k" }

---@class anim.Guide
---@field source any a path, or its tuples, as the scene made it
---@field area? number[]
---@field edits? anim.Edits those that the rest has been worked out with
---@field written table its tuples with those edits, in their own units
---@field tuples table the same in pixels; empty if they are no path
---@field is_3d boolean
---@field curves number[][] a polyline for each stroke

---@class anim.PlacedGuide
---@field guide anim.Guide
---@field project anim.ToPicture
---@field is_line? boolean the picture has its curve already

---@alias anim.GuideToWindow fun(numbers: number[], first: integer?): number?, number? where a point of it shows

---@class anim.GuideHandle: anim.PlacedGuide
---@field tuple integer
---@field point integer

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

local guides = {}

---@param stage anim.Stage which has just been drawn
---@param projection_for fun(carrier: anim.ActorRecord|false?, fixed: boolean?): anim.ToPicture
---@return anim.PlacedGuide[] placed which outlast the frame
function guides.gather(stage, projection_for)
  local placed, places, in_world = {}, {}, projection_for()
  for i, guide in ipairs(by_group[stage.group] or {}) do
    placed[i] = { guide = guide, project = in_world }
    places[guide] = placed[i]
  end
  for _, actor in ipairs(stage:order()) do
    local record = assert(records.of(actor))
    local line, moving = actor.line, actor.motion and places[by_motion[actor.motion]]
    local is_path = getmetatable(line) == "anim.Path" or type(line) == "table" and type(line[1]) == "table"
    if is_path and record.alpha > 0 then
      by_line[actor] = by_line[actor] and by_line[actor].source == line and by_line[actor] or { source = line }
      placed[#placed + 1] = { guide = by_line[actor], project = projection_for(record, record.fixed), is_line = true }
    end
    if moving then
      moving.project = projection_for(record.parent, record.fixed)
    end
  end
  return placed
end

---@param guide anim.Guide
---@return table tuples a copy of those that the scene made
function guides.tuples_of(guide)
  return (type(guide.source) == "table" and anim.path(guide.source) or guide.source):totable()
end

---@param guide anim.Guide
---@param edits? anim.Edits
local function prepare(guide, edits)
  local written = guides.tuples_of(guide)
  if edits then
    edits:move_points(written)
  end
  written.area = guide.area or written.area
  local path = anim.path(written):transform({})
  guide.written, guide.tuples, guide.is_3d = written, path:totable(), select(3, path:at(0)) ~= nil
  for i, stroke in ipairs(strokes_of(path)) do
    guide.curves[i] = stroke:polyline(math.max(stroke:length() * 2e-4, 1e-9))
  end
end

---Calls a function for each guide that there is room for.
---@param placed anim.PlacedGuide[]
---@param edits? anim.Edits
---@param view anim.PreviewView
---@param visit fun(each: anim.PlacedGuide, at: anim.GuideToWindow)
local function each_guide(placed, edits, view, visit)
  local room = MOST_POINTS
  for _, each in ipairs(placed) do
    local guide = each.guide
    if guide.edits ~= edits or not guide.tuples then
      guide.edits, guide.tuples, guide.curves = edits, {}, {}
      pcall(prepare, guide, edits) -- the scene may have changed the tuples since
    end
    room = room - #guide.tuples
    if room >= 0 and guide.tuples[1] then
      visit(each, function(numbers, first)
        first = first or 1
        return view:to_window(
          each.project(numbers[first], numbers[first + 1], guide.is_3d and numbers[first + 2] or nil)
        )
      end)
    end
  end
end

---Calls a function for each point that shows: control points first, so that the others lie on top.
---@param tuples table
---@param at anim.GuideToWindow
---@param visit fun(tuple: integer, point: integer, x: number, y: number)
local function each_point(tuples, at, visit)
  local roomy = {}
  for i = 2, #tuples do
    local x0, y0 = at(tuples[i - 1][1])
    for _, point in ipairs(tuples[i]) do
      if type(point) == "table" then
        local x, y = at(point)
        roomy[i] = roomy[i] or not (x and x0) or (x - x0) ^ 2 + (y - y0) ^ 2 > CROWDED ^ 2
      end
    end
  end
  for point = 3, 1, -1 do
    for i, tuple in ipairs(tuples) do
      if type(tuple[point]) == "table" and (roomy[i] or point == 1 and (i == 1 or roomy[i + 1])) then
        local x, y = at(tuple[point])
        if x and y then
          visit(i, point, x, y)
        end
      end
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
  love.graphics.setColor(RIM)
  love.graphics.circle("fill", x, y, 5, sides)
  love.graphics.setColor(color[1], color[2], color[3])
  love.graphics.circle("fill", x, y, 3.5, sides)
end

---@param guide anim.Guide
---@param at anim.GuideToWindow
local function draw_curves(guide, at)
  love.graphics.setColor(CURVE)
  for _, points in ipairs(guide.curves) do
    local last_x, last_y
    for i = 1, #points, guide.is_3d and 3 or 2 do
      local x, y = at(points, i)
      segment(last_x, last_y, x, y)
      last_x, last_y = x, y
    end
  end
end

---@param placed anim.PlacedGuide[]
---@param edits? anim.Edits
---@param view anim.PreviewView
---@param held? anim.GuideHandle one that is being dragged
function guides.draw(placed, edits, view, held)
  each_guide(placed, edits, view, function(each, at)
    local tuples = each.guide.tuples
    if not each.is_line or held and held.guide == each.guide then
      draw_curves(each.guide, at)
    end
    each_point(tuples, at, function(i, point, x, y)
      if point == 1 then
        return mark(CURVE, 16, x, y)
      end
      -- The first control point leads out of the point before, and the last into this one.
      love.graphics.setColor(HANDLE[1], HANDLE[2], HANDLE[3], 0.6)
      for leads = point == 2 and i - 1 or i, type(tuples[i][point + 1]) == "table" and i - 1 or i do
        segment(x, y, at(tuples[leads][1]))
      end
      mark(HANDLE, 4, x, y)
    end)
  end)
end

---@param placed anim.PlacedGuide[]
---@param edits? anim.Edits
---@param view anim.PreviewView
---@param x number in the window
---@param y number
---@return anim.GuideHandle? handle the nearest within reach
function guides.handle_at(placed, edits, view, x, y)
  local found, least = nil, REACH ^ 2
  each_guide(placed, edits, view, function(each, at)
    each_point(each.guide.tuples, at, function(tuple, point, across, down)
      local distance = (across - x) ^ 2 + (down - y) ^ 2
      if distance <= least then
        found, least = { guide = each.guide, project = each.project, tuple = tuple, point = point }, distance
      end
    end)
  end)
  return found
end

return guides
