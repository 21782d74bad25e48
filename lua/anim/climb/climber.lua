-- anim.climber: one skeleton on one move. It knows the body's size, its heading and its holds.
local root = (...):match("^(.*)%.climb%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.ffi.init")
local getmetatable = require(root .. ".native.getmetatable")
local player = require(root .. ".time.player.init")

local max, min = math.max, math.min
local solve = core.metatables["anim.ClimbSolver"].methods.apply

---@class anim.Climber
---@field _move anim.Move
---@field _solver any
---@field _stance anim.Pose
---@field _clip? anim.Clip the move's, fitted to the skeleton
---@field _height number
---@field _scale number
---@field _facing number
---@field _holds table<string, number[]> by hand
---@field _grab number|false in path time
---@field _release number
local Climber = { __name = "anim.Climber" }
Climber.__index = Climber

local MOMENT = require(root .. ".time.moment").MOMENT

local climber = {}

---Of the figure, in its own metres.
local HEIGHT = 1.8
---With no `release`, the hands let go this share of the way from `grab` to `stand`, or to the end.
local RELEASE = 0.7
---With no `height`: the zone that a jump counts as in, and the factor by which a ledge may miss its zone.
local JUMP_ZONE, TOLERANCE = { low = 0.1, high = 1.3 }, 2.5
---A zone that is left open at the top counts up to this, or to twice its low edge.
local OPEN = 3
---A ledge this low tells nothing about the units.
local LEVEL = 0.01

---@param move anim.Move
---@return number seconds its time, also while a group drives it
function climber.now(move)
  return (move:time())
end

---The model's own height, or else 1.8, if the ledge then suits the row; or else the height that it suits best.
---@param move anim.Move
---@param own number
---@return number
local function guess_height(move, own)
  local ledge, own_zone = math.abs(move._edge[2] - move._from[2]), move._row.zone
  local zone = own_zone or JUMP_ZONE
  local low = max(zone.low, 0)
  local high = min(zone.high, max(OPEN, 2 * low))
  for _, height in ipairs({ own, HEIGHT }) do
    if ledge <= high * height * TOLERANCE and (ledge >= low * height / TOLERANCE or not own_zone or ledge < LEVEL) then
      return height
    end
  end
  local height = ledge / ((low + high) / 2)
  return height > 0 and height < math.huge and height or own
end

---Writes the whole pose, from the row's clip or else its key poses.
---@param pose anim.Pose
---@param seconds number
---@return anim.Pose pose
function Climber:_apply(pose, seconds)
  local move, clip = self._move, self._clip
  local time, x, y, z = move:_progress(seconds), move:at(seconds)
  pose:copy(self._stance)
  if clip then
    clip:apply(pose, time * clip.duration)
  end
  solve(self._solver, pose, not clip and move._row.poses or nil, time, x, y, z or 0.0)
  return pose
end

---The turn about Y that faces the model to the wall: 0 faces +Z, and a quarter turn +X.
---@return number yaw
function Climber:facing()
  return check.object(self, Climber, "climber:facing")._facing
end

---How tall the body is, in the move's units.
---@return number
function Climber:height()
  return check.object(self, Climber, "climber:height")._height
end

---The move's units in one of the model's: the scale to draw it at.
---@return number
function Climber:scale()
  return check.object(self, Climber, "climber:scale")._scale
end

---Where a wrist goes on the edge, in the move's units.
---@param hand "hand_l"|"hand_r"
---@return number x, number y, number z
function Climber:hold(hand)
  local hold = check.object(self, Climber, "climber:hold")._holds[hand]
  if not hold then
    check.expected(hand, "climber:hold", "hand", '"hand_l" or "hand_r"')
  end
  return hold[1], hold[2], hold[3]
end

---Whether the hands carry weight, and so are on their holds.
---@param seconds? number the move's own time by default
---@return boolean
function Climber:gripping(seconds)
  local move = check.object(self, Climber, "climber:gripping")._move
  if seconds == nil then
    if move._cancelled then
      return false
    end
    seconds = climber.now(move)
  end
  local time = move:_progress(check.number(seconds, "climber:gripping", "seconds"))
  local moment = MOMENT / move._row.duration
  return self._grab and time >= self._grab - moment and time <= self._release + moment
end

---@param move anim.Move
---@param skeleton anim.Skeleton
---@param call string
---@param place string
---@return anim.Climber
local function new(move, skeleton, call, place)
  local row, _, _, _, _, metre = move._row, skeleton:figure()
  local own_height = skeleton:height()
  local height, grab = move._height or guess_height(move, own_height), row.events.grab or 0
  local release = max(grab, row.events.release or grab + ((row.events.stand or 1) - grab) * RELEASE)
  local solver, facing = core.climb_solver(skeleton, call, {
    from = move._from,
    edge = move._edge,
    to = move._to,
    dimensions = move._dimensions,
    solid = row.zone and 1 or 0,
    metre = metre * height / own_height,
    seconds = row.duration,
    grab = row.events.grab or -1,
    release = release,
  })
  if not solver then
    check.fail(call, "%s: expected a humanoid, and no joint of its skeleton has the role hips", place)
  end
  local clip = move._clip and move._clip:retarget(skeleton)
  if clip then
    solver:measure(clip:apply(skeleton:pose("stance"), 0), clip:apply(skeleton:pose("stance"), clip.duration))
  end
  return setmetatable({
    _move = move,
    _solver = solver,
    _stance = skeleton:pose("stance"),
    _clip = clip,
    _height = height,
    _scale = height / own_height,
    _facing = facing,
    _holds = { hand_l = { solver:hold(0) }, hand_r = { solver:hold(1) } },
    _grab = row.events.grab or false,
    _release = release,
  }, Climber)
end

---The climber of a skeleton, which its move makes once and keeps.
---@param move anim.Move
---@param skeleton anim.Skeleton
---@param call string
---@param place string of the argument that brought the skeleton
---@return anim.Climber
function climber.of(move, skeleton, call, place)
  local known = move._climbers or {}
  if not known[skeleton] then
    known[skeleton], move._climbers = new(move, skeleton, call, place), known
  end
  return known[skeleton]
end

---@param move anim.Move
---@param skeleton? anim.Skeleton that of the move's character by default, or else the built-in figure
---@return anim.Climber
function climber.get(move, skeleton)
  local call = "anim.climber"
  if not player.head_of(move) or getmetatable(move).__name ~= "anim.Move" then
    check.expected(move, call, "move", "an anim.Move")
  elseif skeleton == nil then
    skeleton = move._skeleton or require(root .. ".rig.humanoid")()
  elseif not check.is(skeleton, "anim.Skeleton") then
    check.expected(skeleton, call, "skeleton", "an anim.Skeleton")
  end
  return (
    climber.of(move, skeleton --[[@as anim.Skeleton]], call, "skeleton")
  )
end

return climber
