-- Reads the options of climb:start, and makes the move. Private.
local root = (...):match("^(.*)%.climb%.[^.]*$")
local check = require(root .. ".base.check")
local getmetatable = require(root .. ".native.getmetatable")
local moves = require(root .. ".climb.move")
local rows = require(root .. ".climb.row")
local sheets = require(root .. ".sprite.sheet")

local KEYS = check.keys("from", "edge", "to", "height", "hold", "sprite", "character", "clips", "fade")

---The same limit as a path's.
local FARTHEST = 1e15

---@param data any
---@param dimensions integer? of the points so far
---@param call string
---@param place string
---@return number[] point x, y, z
---@return integer dimensions
local function read_point(data, dimensions, call, place)
  local count, point = #check.list(data, call, place), { 0, 0, 0 }
  if count ~= 2 and count ~= 3 then
    check.fail(call, "%s: expected {x, y} or {x, y, z}, got %d values", place, count)
  elseif dimensions and count ~= dimensions then
    check.fail(call, "%s: expected %d values, as in from, got %d", place, dimensions, count)
  end
  for i = 1, count do
    local value = data[i]
    if type(value) ~= "number" or not (value >= -FARTHEST and value <= FARTHEST) then
      local within = place .. ", value " .. i
      check.expected(check.number(value, call, within), call, within, "a number from -1e15 to 1e15")
    end
    point[i] = value + 0.0
  end
  return point, count
end

---@param clips any
---@param name string
---@param call string
---@return anim.Clip?
local function read_clip(clips, name, call)
  local clip = clips ~= nil and check.type(clips, "table", call, "clips")[name] or nil
  if clip and not require(root .. ".rig.clip").is(clip) then
    check.expected(clip, call, "clips, " .. check.describe(name), "an anim.Clip")
  end
  return clip
end

---Attaches a move's sprite and character. If either is invalid, neither is changed.
---@param move anim.Move
---@param sprite any
---@param character any
---@param call string
---@return anim.Move move
local function attach(move, sprite, character, call)
  local row = move._row
  local tag
  if sprite ~= nil then
    local class = getmetatable(sprite)
    if type(class) ~= "table" or class.__name ~= "anim.Sprite" then
      check.expected(sprite, call, "sprite", "an anim.Sprite")
    end
    tag = sheets.find_tag(sheets.of(sprite), row.clip, call, row.place .. ", clip")
  end
  if character ~= nil then
    require(root .. ".climb.layer").attach(move, character)
  end
  if tag then
    moves.lead(move, sprite, tag)
  end
  return move
end

---@param row anim.ClimbRow
---@param events table<string, boolean> of the whole table
---@param options any
---@param call string
---@return anim.Move
return function(row, events, options, call)
  check.options(options, KEYS, call, "options")
  local from, dimensions = read_point(options.from, nil, call, "from")
  local to = read_point(options.to, dimensions, call, "to")
  local edge = { (from[1] + to[1]) / 2, to[2], (from[3] + to[3]) / 2 }
  if options.edge ~= nil then
    edge = read_point(options.edge, dimensions, call, "edge")
  end
  local hold = row.hold
  if options.hold ~= nil then
    hold = rows.check_hold(row, options.hold, call, "hold")
  end
  local move = { _row = row, _events = events, _from = from, _edge = edge, _to = to }
  move._dimensions, move._clip = dimensions, read_clip(options.clips, row.clip, call)
  move._height = options.height ~= nil and check.positive(options.height, call, "height") or nil
  move._fade = options.fade ~= nil and check.not_negative(options.fade, call, "fade") or nil
  return (attach(moves.new(move, hold), options.sprite, options.character, call))
end
