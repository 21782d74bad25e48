-- Fits a posed body to its ledge: hands on their holds, feet on their places, and nothing inside. Private.
local root = (...):match("^(.*)%.climb%.[^.]*$")
local body = require(root .. ".climb.body")
local rotation = require(root .. ".rig.rotation")

-- As in body.lua.
local jit = rawget(_G, "jit")
if jit then
  jit.off(true, true)
end

local max, min, sqrt, point = math.max, math.min, math.sqrt, body.point

---Where a foot should go. `weight` is how far its knee follows its toes.
---@alias anim.ClimbStep { x: number, y: number, z: number, weight: number }

---The ledge as the figure sees it now: in its axes and metres, from the model's origin.
---@class anim.ClimbScene
---@field path number[]
---@field from number[]
---@field edge number[]
---@field to number[]
---@field wall number how far forward the ledge's face is
---@field top number its height
---@field grip number 1 while the hands carry weight, easing to 0 on each side
---@field softness number 1, but for the ends of the move, where the legs may be quite straight
---@field foot_l anim.ClimbStep
---@field foot_r anim.ClimbStep

local contact = {}

---From the middle of the edge to each hold, in the figure's metres.
contact.HALF_SPAN = 0.25

-- How thick the parts of a body are, as radii, and how far the toes are ahead of the ankle.
local TRUNK, SKULL, THIGH, SHIN, TOES = 0.1, 0.11, 0.055, 0.04, 0.16
---An elbow snaps as it comes straight, so an arm is taken to be a little shorter than it is.
local ARM = 0.98
---The least that a leg spans, as a share of its length.
local FOLDED = 0.36
local SOFT = 0.04
local PASSES = 4

---How far back and up a point must go to clear the ledge. The way out turns from one to the other
---round the corner, since the nearest way would jump there.
---@param scene anim.ClimbScene
---@return number back, number up
local function way_out(scene, y, z, radius)
  local inside, below = z + radius - scene.wall, scene.top + radius - y
  if inside <= 0 or below <= 0 then
    return 0.0, 0.0
  end
  local share = min(inside / below, below / inside)
  return share * below, share * inside
end

---Widens a way out so that it clears a bone, whose deepest point is an end, or where it passes the corner.
---@param scene anim.ClimbScene
---@return number back, number up
local function clear_bone(scene, back, up, ay, az, by, bz, radius)
  local a, b = az - scene.wall + ay - scene.top, bz - scene.wall + by - scene.top
  local t = a * b < 0 and a / (a - b) or 0.0
  local back_a, up_a = way_out(scene, ay, az, radius)
  local back_b, up_b = way_out(scene, by, bz, radius)
  local back_c, up_c = way_out(scene, ay + (by - ay) * t, az + (bz - az) * t, radius)
  return max(back, back_a, back_b, back_c), max(up, up_a, up_b, up_c)
end

---@param figure anim.ClimbBody
local function clear_trunk(figure, pose, scene, back, up)
  local _, hips_y, hips_z = body.between(figure, pose, figure.legs)
  local _, chest_y, chest_z = body.between(figure, pose, figure.arms)
  back, up = clear_bone(scene, back, up, hips_y, hips_z, chest_y, chest_z, TRUNK)
  if figure.joints.head then
    local _, y, z = point(figure, pose, figure.joints.head)
    back, up = clear_bone(scene, back, up, chest_y, chest_z, y, z, SKULL)
  end
  return back, up
end

---The share of a vector that a limb can span. Over the last `soft` of its length it comes straight
---only by degrees, since a knee would snap.
local function within(x, y, z, length, soft)
  local far, firm = sqrt(x * x + y * y + z * z), length - soft
  if far <= firm then
    return 1.0
  end
  return (soft > 0 and length - soft * math.exp((firm - far) / soft) or length) / far
end

---From a shoulder to its hold.
---@param arm anim.ClimbLimb
local function to_hold(figure, pose, scene, arm)
  local edge, x, y, z = scene.edge, point(figure, pose, arm.upper)
  return edge[1] + arm.side * contact.HALF_SPAN - x, edge[2] - y, edge[3] - z
end

---How far the hands fall short of their holds.
---@param figure anim.ClimbBody
local function shortfall(figure, pose, scene)
  local most = 0.0
  for i = 1, #figure.arms do
    local x, y, z = to_hold(figure, pose, scene, figure.arms[i])
    most = max(most, sqrt(x * x + y * y + z * z) - figure.arms[i].length * ARM)
  end
  return most
end

---Shifts the body back and up, and then as far toward the holds as the arms need.
---@param figure anim.ClimbBody
---@return number rise
local function shift_within_reach(figure, pose, scene, back, up, slack)
  local dx, dy, dz, first, last = 0.0, up, -back, figure.arms[1], figure.arms[#figure.arms]
  if first and scene.grip > 0 then
    local ax, ay, az = to_hold(figure, pose, scene, first)
    local bx, by, bz = to_hold(figure, pose, scene, last)
    -- Each arm pulls in turn, which converges on a place that suits both.
    for _ = 1, 2 * PASSES do
      local x, y, z = ax - dx, ay - dy, az - dz
      local pull = max(0, 1 - (first.length * ARM + slack) / max(sqrt(x * x + y * y + z * z), 1e-9))
      dx, dy, dz = dx + x * pull, dy + y * pull, dz + z * pull
      first, last, ax, ay, az, bx, by, bz = last, first, bx, by, bz, ax, ay, az
    end
  end
  body.shift(figure, pose, dx, dy, dz)
  return dy
end

---Puts a foot as near its place as the leg and the ledge allow, and keeps its attitude.
---@param leg anim.ClimbLimb
---@return number back, number up the way out, widened for this leg
local function place_foot(figure, pose, scene, leg, back, up)
  local step, hx, hy, hz = scene[leg.role], point(figure, pose, leg.upper)
  local qx, qy, qz, qw = body.attitude(figure, pose, leg.tip)
  local x, y, z = step.x - hx, step.y - hy, step.z - hz
  -- A foot passes under its hip, since a leg that is folded flat could turn any way.
  local room = leg.length * FOLDED
  y = min(y, (x * x + z * z) / (2 * room) - room)
  local share = within(x, y, z, leg.length, leg.length * SOFT * step.weight * scene.softness)
  x, y, z = hx + x * share, hy + y * share, hz + z * share

  local _, heel_y, heel_z = rotation.turn(qx, qy, qz, qw, 0, -leg.y, 0)
  local _, toe_y, toe_z = rotation.turn(qx, qy, qz, qw, 0, -leg.y, TOES)
  local out, over = clear_bone(scene, 0.0, 0.0, y + heel_y, z + heel_z, y + toe_y, z + toe_z, 0)
  y, z = y + over, z - out

  -- The knee is a hinge that lies as the ankle's does, so it points along the leg's cross product with that.
  -- A leg that is out to the side lies along the hinge, and its knee goes forward.
  local ax, ay, az = rotation.turn(qx, qy, qz, qw, 1, 0, 0)
  local dx, dy, dz = x - hx, y - hy, z - hz
  local pole_x, pole_y, pole_z = hx + dy * az - dz * ay, hy + dz * ax - dx * az, hz + dx * ay - dy * ax
  pole_z = pole_z + dx * dx / leg.length
  body.reach(figure, pose, leg, x, y, z, pole_x, pole_y, pole_z, step.weight)
  body.orient(figure, pose, leg.tip, qx, qy, qz, qw)

  local _, knee_y, knee_z = point(figure, pose, leg.middle)
  _, y, z = point(figure, pose, leg.tip)
  out, over = clear_bone(scene, 0.0, 0.0, hy, hz, knee_y, knee_z, THIGH)
  out, over = clear_bone(scene, out, over, knee_y, knee_z, y, z, min(SHIN, leg.y))
  step.y, step.z = step.y + over, step.z - out
  return max(back, out), max(up, over)
end

---Brings a hand to its hold by the grip, and lays it palm down with the fingers forward.
---@param arm anim.ClimbLimb
local function place_hand(figure, pose, scene, arm)
  local grip, side = scene.grip, arm.side
  local x, y, z = point(figure, pose, arm.tip)
  local sx, sy, sz = point(figure, pose, arm.upper)
  local dx, dy, dz = to_hold(figure, pose, scene, arm)
  local share = within(dx, dy, dz, arm.length * (1 - (1 - grip) * SOFT), 0)
  x, y, z = x + (sx + dx * share - x) * grip, y + (sy + dy * share - y) * grip, z + (sz + dz * share - z) * grip
  local back, up = way_out(scene, y, z, 0)
  if grip > 0 or back > 0 then
    y, z = y + up, z - back
    -- The elbow goes out, and down in a hang or back in a press.
    local pole_y, pole_z = sy - (z - sz), sz + min(y - sy, 0) - 0.08
    body.reach(figure, pose, arm, x, y, z, sx + side * 0.22, pole_y, pole_z, min(1, grip + back / TOES))
    local qx, qy, qz, qw = body.attitude(figure, pose, arm.tip)
    local keep, flat = 1 - grip, (qw - qx + side * (qz - qy) < 0 and -grip or grip) / 2
    qx, qy, qz, qw = qx * keep - flat, qy * keep - side * flat, qz * keep + side * flat, qw * keep + flat
    body.orient(figure, pose, arm.tip, qx, qy, qz, qw)
  end
end

---The hands come first: where the body cannot both reach them and clear the ledge, it reaches.
---@param figure anim.ClimbBody
---@param pose anim.Pose
---@param scene anim.ClimbScene
function contact.solve(figure, pose, scene)
  -- While the hands come and go, the arms may fall short. A body that they haul up takes its feet along.
  local loose = 1 - scene.grip
  local slack = shortfall(figure, pose, scene) * loose
  local hauled = max(0, shift_within_reach(figure, pose, scene, 0.0, 0.0, slack))
  scene.foot_l.y, scene.foot_r.y = scene.foot_l.y + hauled, scene.foot_r.y + hauled

  local back, up = clear_trunk(figure, pose, scene, 0.0, 0.0)
  for i = 1, #figure.arms do
    local _, y, z = point(figure, pose, figure.arms[i].middle)
    back = max(back, way_out(scene, y, z, SHIN) * loose)
  end
  for _ = 1, PASSES do
    shift_within_reach(figure, pose, scene, back, up, slack + loose * loose)
    back, up = clear_trunk(figure, pose, scene, 0.0, 0.0)
    for i = 1, #figure.legs do
      back, up = place_foot(figure, pose, scene, figure.legs[i], back, up)
    end
    if back + up < 1e-4 then
      break
    end
  end
  for i = 1, #figure.arms do
    place_hand(figure, pose, scene, figure.arms[i])
  end
end

return contact
