-- anim.climber: one skeleton on one move. It knows the body's size, its heading and its holds.
local root = (...):match("^(.*)%.climb%.[^.]*$")
local body = require(root .. ".climb.body")
local check = require(root .. ".check")
local clipped = require(root .. ".climb.clipped")
local contact = require(root .. ".climb.contact")
local humanoid = require(root .. ".rig.humanoid")
local keyed = require(root .. ".climb.keyed")
local player = require(root .. ".player")

local abs, max, min = math.abs, math.max, math.min
local atan2 = rawget(math, "atan2") or math.atan

---@class anim.Climber
---@field _move anim.Move
---@field _body anim.ClimbBody
---@field _scene anim.ClimbScene
---@field _take? anim.ClimbTake the row's clip, if it has one
---@field _metre number the figure's, in the move's units
---@field _up number 1, or -1 where Y runs down
---@field _ahead_x number with `_ahead_z`, the unit vector that it faces along
---@field _ahead_z number
---@field _grab number|false in path time
---@field _release number
local Climber = { __name = "anim.Climber" }
Climber.__index = Climber

local climber = {}

local SIDES = { hand_l = 1, hand_r = -1 }
---Seconds that the hands take to come to their holds, and to leave them.
local REACHING, LEAVING = 0.2, 0.25
---The share of a move at each end in which its legs may come quite straight.
local ENDS = 0.05
---With no `release`, the hands let go this share of the way from `grab` to `stand`, or to the end.
local RELEASE = 0.7
---With no `height`: the zone of a row that is in no built-in one, and how far outside a zone is still believed.
local ANY_ZONE, DOUBT = { 0.1, 1.3 }, 2.5
---A ledge this low tells nothing about the units.
local LEVEL = 0.01
---In the figure's metres. Further than this, a pose's floats could not place a hand.
local FARTHEST = 1000

---@param move anim.Move
---@return number seconds its time, also while a group drives it
function climber.now(move)
  player.catch_up(move)
  return move._time
end

---Square to the wall: from the edge to the spot on top, or failing that from the feet to the edge.
---@param move anim.Move
---@return number x, number z
local function heading(move)
  for _, pair in ipairs({ { move._edge, move._to }, { move._from, move._edge } }) do
    local x, z = pair[2][1] - pair[1][1], pair[2][3] - pair[1][3]
    local length = math.sqrt(x * x + z * z)
    if length > 0 then
      return x / length, z / length
    end
  end
  return move._dimensions == 2 and 1.0 or 0.0, move._dimensions == 2 and 0.0 or 1.0
end

---The model's own height, or else 1.8, if the ledge then suits the row; or else the height that it suits best.
---@param move anim.Move
---@param own number
---@return number
local function guess_height(move, own)
  local name, ledge = move._row.situation.zone, abs(move._edge[2] - move._from[2])
  local zone = require(root .. ".climbs").default.zones[name] or ANY_ZONE
  for _, height in ipairs({ own, body.HEIGHT }) do
    if ledge <= zone[2] * height * DOUBT and (ledge >= zone[1] * height / DOUBT or not name or ledge < LEVEL) then
      return height
    end
  end
  return ledge / ((zone[1] + zone[2]) / 2)
end

---Writes a point of the world as the figure sees it from x, y, z.
---@param self anim.Climber
local function see(self, out, point, x, y, z)
  local metre = self._metre
  x, z = (point[1] - x) / metre, (point[3] - z) / metre
  out[1], out[3] = x * self._ahead_z - z * self._ahead_x, x * self._ahead_x + z * self._ahead_z
  out[2] = (point[2] - y) * self._up / metre
end

---@param self anim.Climber
---@param time number of the path
---@return number grip
local function grip_at(self, time)
  local grab, release, seconds = self._grab, self._release, self._move._row.duration
  local share = 1.0
  if not grab then
    return 0.0
  elseif time < grab then
    share = 1 - (grab - time) / min(grab, REACHING / seconds)
  elseif time > release then
    share = 1 - (time - release) / min(1 - release, LEAVING / seconds)
  end
  share = max(share, 0.0)
  return share * share * (3 - 2 * share)
end

---Writes the whole pose, from the row's clip or else its key poses.
---@param pose anim.Pose
---@param seconds number
---@return anim.Pose pose
function Climber:_apply(pose, seconds)
  local move, scene, figure = self._move, self._scene, self._body
  local time, x, y, z = move:_progress(seconds), move:at(seconds)
  z = z or 0.0
  see(self, scene.from, move._from, x, y, z)
  see(self, scene.edge, move._edge, x, y, z)
  see(self, scene.to, move._to, x, y, z)
  scene.wall = move._row.situation.zone and scene.edge[3] or 2.0 * FARTHEST
  scene.top, scene.grip = min(scene.edge[2], scene.to[2]), grip_at(self, time)
  scene.softness = min(1, time / ENDS, (1 - time) / ENDS)
  pose:copy(figure.stance)
  if self._take or not move._row.poses then
    clipped.apply(figure, pose, scene, self._take, time)
  else
    keyed.apply(figure, pose, scene, move._row.poses, time)
  end
  contact.solve(figure, pose, scene)
  return pose
end

---The turn about Y that faces the model to the wall: 0 faces +Z, and a quarter turn +X.
---@return number yaw
function Climber:facing()
  check.object(self, Climber, "climber:facing")
  return (atan2(self._ahead_x, self._ahead_z))
end

---How tall the body is, in the move's units.
---@return number
function Climber:height()
  return check.object(self, Climber, "climber:height")._metre * body.HEIGHT
end

---The move's units in one of the model's: the scale to draw it at.
---@return number
function Climber:scale()
  return check.object(self, Climber, "climber:scale")._metre / self._body.metre
end

---Where a wrist goes on the edge, in the move's units.
---@param hand "hand_l"|"hand_r"
---@return number x, number y, number z
function Climber:hold(hand)
  local edge = check.object(self, Climber, "climber:hold")._move._edge
  if not SIDES[hand] then
    check.expected(hand, "climber:hold", "hand", '"hand_l" or "hand_r"')
  end
  local left = SIDES[hand] * contact.HALF_SPAN * self._metre
  return edge[1] + left * self._ahead_z, edge[2], edge[3] - left * self._ahead_x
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
  local moment = player.MOMENT / move._row.duration
  return self._grab and time >= self._grab - moment and time <= self._release + moment
end

---@param self anim.Climber
---@param call string
local function check_size(self, call)
  local move, seen = self._move, {}
  for _, point in ipairs({ move._from, move._to }) do
    see(self, seen, point, move._edge[1], move._edge[2], move._edge[3])
    local far = abs(seen[1]) + abs(seen[2]) + abs(seen[3])
    if far > FARTHEST or far ~= far then
      local height = check.describe(self._metre * body.HEIGHT)
      check.fail(call, "height: %s is too small for this move; give it in the units of from and to", height)
    end
  end
end

local function new_scene()
  ---@type table<string, any>
  local scene = { wall = 0.0, top = 0.0, grip = 0.0, softness = 0.0 }
  for _, name in ipairs({ "path", "from", "edge", "to" }) do
    scene[name] = { 0.0, 0.0, 0.0 }
  end
  for _, name in ipairs({ "foot_l", "foot_r" }) do
    scene[name] = { x = 0.0, y = 0.0, z = 0.0, weight = 0.0 }
  end
  return scene
end

---The climber of a skeleton, which its move makes once and keeps.
---@param move anim.Move
---@param skeleton anim.Skeleton
---@param call string
---@param place string of the argument that brought the skeleton
---@return anim.Climber
function climber.of(move, skeleton, call, place)
  local known = rawget(move, "_climbers")
  if known and known[skeleton] then
    return known[skeleton]
  end
  local figure = body.new(skeleton, keyed.ROLES)
  if not figure then
    check.fail(call, "%s: expected a humanoid, and no joint of its skeleton has the role hips", place)
  end
  ---@cast figure anim.ClimbBody
  local events = move._row.events
  local self = setmetatable({ _move = move, _body = figure, _scene = new_scene() }, Climber)
  self._metre = (move._options.height or guess_height(move, figure.metre * body.HEIGHT)) / body.HEIGHT
  self._up = move._edge[2] < move._from[2] and -1.0 or 1.0
  self._ahead_x, self._ahead_z = heading(move)
  self._grab = events.grab or false
  local grab = events.grab or 0
  self._release = max(grab, events.release or grab + ((events.stand or 1) - grab) * RELEASE)
  check_size(self, call)
  self._take = clipped.find(move, figure, call)
  known = known or {}
  known[skeleton] = self
  rawset(move, "_climbers", known)
  return self
end

---@param move anim.Move
---@param skeleton? anim.Skeleton that of the move's character by default, or else the built-in figure
---@return anim.Climber
function climber.get(move, skeleton)
  local call = "anim.climber"
  if not player.is(move) or getmetatable(move).__name ~= "anim.Move" then
    check.expected(move, call, "move", "an anim.Move")
  elseif skeleton == nil then
    local character = move._options.character
    skeleton = character and character.skeleton or humanoid()
  elseif getmetatable(skeleton) ~= "anim.Skeleton" then
    check.expected(skeleton, call, "skeleton", "an anim.Skeleton")
  end
  return (
    climber.of(move, skeleton --[[@as anim.Skeleton]], call, "skeleton")
  )
end

return climber
