-- Asks the game for its ground under a character's feet. The core sets them on it. Private.
local root = (...):match("^(.*)%.character%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.ffi.init")
local read = require(root .. ".character.read")
local rotation = require(root .. ".rig.rotation")
local smooth_weight = require(root .. ".character.smooth_weight")

---Where a model is in the world: it is scaled, turned, mirrored in x if `mirror` is -1, and moved.
---@class anim.Placement
---@field x number
---@field y number
---@field z number
---@field qx number
---@field qy number
---@field qz number
---@field qw number
---@field scale number above 0
---@field mirror number

---@class anim.Ground
---@field fn anim.GroundFunction
---@field weight anim.SmoothWeight
---@field footing anim.Buffer the core's anim_footing
---@field slope_x? number with `slope_z`, the mean gradient under the feet, in the world
---@field slope_z? number
---@field height number|false of the model in the world, at the last update

local ground = {}

local CALL, UPDATE, RESULT = "character:ground", "character:update", "the result of the ground's function"
local OPTIONS = check.keys("fade", "weight")
local ORIGIN = { x = 0, y = 0, z = 0, qx = 0, qy = 0, qz = 0, qw = 1, scale = 1, mirror = 1 }

---@param character anim.Character
---@param fn any
---@param options any
function ground.set(character, fn, options)
  options = check.options(options, OPTIONS, CALL)
  local fade, weight = read.fade(options, CALL, not character._updated and 0 or nil), read.weight(options, CALL)
  local self = character._ground
  if fn ~= nil then
    check.callable(fn, CALL, "ground")
    core.ground_probe(character._pose, 1) -- refuses a skeleton with no legs
    self = self or { weight = smooth_weight.new(0), footing = core.buffer(core.footing_size), height = false }
    character._ground, self.fn = self, fn
  end
  if self then
    smooth_weight.to(self.weight, fn == nil and 0 or weight, fade)
  end
end

---@param character anim.Character
function ground.place(character, x, y, z, qx, qy, qz, qw, scale, mirror)
  local at, length = character._placement or {}, math.sqrt(qx * qx + qy * qy + qz * qz + qw * qw)
  at.x, at.y, at.z, at.scale, at.mirror = x, y, z, scale, mirror
  at.qx, at.qy, at.qz, at.qw = qx / length, qy / length, qz / length, qw / length
  character._placement = at
end

---@param self anim.Ground
---@param at anim.Placement
---@param pose anim.Pose
---@param index integer
local function probe(self, at, pose, index)
  local x, y, z = rotation.turn(at.qx, at.qy, at.qz, at.qw, core.ground_probe(pose, index))
  x, y, z = at.x + at.mirror * at.scale * x, at.y + at.scale * y, at.z + at.scale * z
  local height, nx, ny, nz = self.fn(x, z, y)
  local rise = height and (read.coordinate(height, UPDATE, RESULT) - y) / at.scale or 0
  if not height then
    nx, ny, nz = 0, 0, 0
  elseif nx == nil then
    nx, ny, nz = 0, 1, 0
  else
    nx, ny, nz =
      read.coordinate(nx, UPDATE, RESULT), read.coordinate(ny, UPDATE, RESULT), read.coordinate(nz, UPDATE, RESULT)
  end
  if height and ny ~= 0 then
    self.slope_x, self.slope_z = self.slope_x - nx / ny / 4, self.slope_z - nz / ny / 4
  end
  local footing, last = self.footing, 4 * index
  footing[last - 3] = math.max(-1e30, math.min(rise, 1e30))
  footing[last - 2], footing[last - 1], footing[last] =
    rotation.turn(-at.qx, -at.qy, -at.qz, at.qw, at.mirror * nx, ny, nz)
end

---@param character anim.Character
---@param dt number
function ground.update(character, dt)
  local self = character._ground
  if not self then
    return
  end
  local weight, at, pose = smooth_weight.step(self.weight, dt), character._placement or ORIGIN, character._pose
  if weight <= 0 then
    self.footing[core.footing_size], self.height = 0, false -- it starts afresh
    return
  end
  self.slope_x, self.slope_z = 0.0, 0.0
  for index = 1, 4 do
    probe(self, at, pose, index)
  end
  core.ground_feet(pose, self.footing, (at.y - (self.height or at.y)) / at.scale, dt, weight)
  self.height = at.y
end

---@param character anim.Character
---@return number slope_x, number slope_z of the ground under it, in the world
function ground.slope(character)
  local self = character._ground
  if self and self.height then
    return math.max(-1, math.min(self.slope_x, 1)), math.max(-1, math.min(self.slope_z, 1))
  end
  return 0, 0
end

return ground
