-- The dance in plain Lua, as fast as it goes: flat arrays, closed-form products, each wave worked
-- out once, and no garbage.
local sin, cos, acos, sqrt, abs, floor = math.sin, math.cos, math.acos, math.sqrt, math.abs, math.floor
local TAU = 2 * math.pi

-- stylua: ignore
local ROLES = {
  "hips", "spine1", "spine2", "spine3", "neck", "head", "upper_arm_l", "upper_arm_r",
  "forearm_l", "forearm_r", "thigh_l", "thigh_r", "shin_l", "shin_r",
}

local baseline = { roles = ROLES }

---@class bench.Figure
---@field rotations number[] four a role
---@field axes number[][] for each role, the matrix that takes a model-space turn into its joint
---@field x number the hips' position
---@field y number

---@param pose anim.Pose at rest, with hips that have no parent
---@return bench.Figure
function baseline.figure(pose)
  local figure = { rotations = {}, axes = {} }
  figure.x, figure.y = pose:position("hips")
  for i, role in ipairs(ROLES) do
    local r = figure.rotations
    r[i * 4 - 3], r[i * 4 - 2], r[i * 4 - 1], r[i * 4] = pose:rotation(role)
    local x, y, z, w = select(4, pose:world(role))
    -- stylua: ignore
    figure.axes[i] = {
      1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y),
      2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x),
      2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y),
    }
  end
  return figure
end

local function multiply(r, i, x, y, z, w)
  local at = i * 4
  local ax, ay, az, aw = r[at - 3], r[at - 2], r[at - 1], r[at]
  r[at - 3] = aw * x + ax * w + ay * z - az * y
  r[at - 2] = aw * y + ay * w + az * x - ax * z
  r[at - 1] = aw * z + az * w + ax * y - ay * x
  r[at] = aw * w - ax * x - ay * y - az * z
end

local function turn(r, axes, i, x, y, z, w)
  local m = axes[i]
  multiply(r, i, m[1] * x + m[2] * y + m[3] * z, m[4] * x + m[5] * y + m[6] * z, m[7] * x + m[8] * y + m[9] * z, w)
end

local function hinge(r, axes, i, half)
  local m, s = axes[i], sin(half)
  multiply(r, i, m[1] * s, m[4] * s, m[7] * s, cos(half))
end

---From half angles. `order` is -1 for Z, Y, X and 1 for Y, Z, X.
local function euler(z, y, x, order)
  local sz, cz, sy, cy, sx, cx = sin(z), cos(z), sin(y), cos(y), sin(x), cos(x)
  local a, b, c, d = order * sz * sy, cz * sy, sz * cy, cz * cy
  return d * sx + a * cx, b * cx + c * sx, c * cx - b * sx, d * cx - a * sx
end

local DEFAULTS = { bpm = 100, lag = 0.05, shape = 1, hip_bob_beats = 1, arm_beats = 2 }

---@param data anim.RoutineData with an even number of steps, if any
---@return fun(figure: bench.Figure, seconds: number, weight: number)
function baseline.routine(data)
  ---@type table<string, number>
  local o = setmetatable({}, {
    __index = function(_, key)
      return data[key] or DEFAULTS[key] or 0
    end,
  })
  local steps = o.steps
  local rate, lag, exponent = o.bpm / 60, o.lag * o.bpm / 60, 1 / o.shape
  local per_bob, per_arm = 1 / o.hip_bob_beats, 1 / o.arm_beats
  local swing, bob, hip_roll, hip_yaw, hip_pitch = o.hip_swing, o.hip_bob, o.hip_roll, o.hip_yaw, o.hip_pitch
  local spine_roll, spine_pitch = o.spine_roll / 3, o.spine_pitch / 3
  local spine_yaw, spot = (o.spine_yaw - o.hip_yaw * o.spine_counter) / 3, (o.hip_yaw + o.spine_yaw) * o.spot
  local head_yaw, head_roll, head_pitch = o.head_yaw, o.head_roll, o.head_bob + o.head_pitch
  local arm_out, arm_swing, elbow, knee = o.arm_out, o.arm_swing, abs(o.elbow), o.knee

  local function stepped(u)
    return sin(TAU * floor(u * steps + 0.5) / steps)
  end

  local function plain(u)
    return sin(TAU * u)
  end

  local function shaped(u)
    local s = sin(TAU * u)
    return s < 0 and -((-s) ^ exponent) or s ^ exponent
  end

  local wave = steps > 0 and stepped or exponent == 1 and plain or shaped

  local function arm(r, axes, i, side, a, h)
    local z, x = -side * (arm_out + 0.35 * a * arm_swing) * h, a * arm_swing * h
    local sz, cz, sx, cx = sin(z), cos(z), sin(x), cos(x)
    turn(r, axes, i, cz * sx, sz * sx, sz * cx, cz * cx)
    hinge(r, axes, i + 2, -(0.5 + 0.5 * a) * elbow * h)
  end

  local function leg(r, axes, i, v, h)
    local bend = (0.5 + 0.5 * v) * knee * h
    hinge(r, axes, i, -bend / 2)
    hinge(r, axes, i + 2, bend)
  end

  local function spine(r, axes, k, beat, h)
    local s, v = wave(beat / 2) * h, wave(beat * per_bob + 0.25) * h
    turn(r, axes, k + 1, euler(s * spine_roll, s * spine_yaw, v * spine_pitch, -1))
  end

  local function head(r, axes, beat, h)
    local u = beat / 2
    local s, v = wave(u) * h, wave(beat * per_bob + 0.25) * h
    local t = (u - floor(u) - 0.7) * 5
    t = t < 0 and 0 or t > 1 and 1 or t
    local x, y, z, w = euler(s * head_roll, s * (head_yaw - spot * (1 - t * t * (3 - 2 * t))), v * head_pitch, 1)
    local angle, length = acos(w < 1 and w or 1), sqrt(x * x + y * y + z * z) + 1e-300
    local k = sin(0.4 * angle) / length
    turn(r, axes, 5, x * k, y * k, z * k, cos(0.4 * angle))
    k = sin(0.6 * angle) / length
    turn(r, axes, 6, x * k, y * k, z * k, cos(0.6 * angle))
  end

  return function(figure, seconds, weight)
    local r, axes, beat, h = figure.rotations, figure.axes, seconds * rate, weight / 2
    local s, v = wave(beat / 2), wave(beat * per_bob + 0.25)
    figure.x, figure.y = figure.x - s * swing * weight, figure.y + v * bob * weight
    turn(r, axes, 1, euler(s * hip_roll * h, s * hip_yaw * h, v * hip_pitch * h, -1))
    spine(r, axes, 1, beat - lag, h)
    spine(r, axes, 2, beat - 2 * lag, h)
    spine(r, axes, 3, beat - 3 * lag, h)
    head(r, axes, beat - 4 * lag, h)
    -- Half a cycle later, a wave is its own negative.
    local a = wave((beat - 5 * lag) * per_arm)
    arm(r, axes, 7, -1, -a, h)
    arm(r, axes, 8, 1, a, h)
    leg(r, axes, 11, -v, h)
    leg(r, axes, 12, v, h)
  end
end

---Raises unless a figure has the rotations that `rotation` gives by role.
---@param figure bench.Figure
---@param rotation fun(role: string): number, number, number, number
function baseline.agree(figure, rotation)
  for i, role in ipairs(ROLES) do
    local r, x, y, z, w = figure.rotations, rotation(role)
    local dot = r[i * 4 - 3] * x + r[i * 4 - 2] * y + r[i * 4 - 1] * z + r[i * 4] * w
    local sign = dot < 0 and -1 or 1
    local apart = abs(r[i * 4 - 3] - sign * x) + abs(r[i * 4 - 2] - sign * y) + abs(r[i * 4 - 1] - sign * z)
    assert(apart < 1e-3, "the baseline disagrees at " .. role)
  end
end

---Every channel on, with a shaped wave: the most work that a routine can be.
-- stylua: ignore
---@type anim.RoutineData
baseline.full = {
  bpm = 124, lag = 0.06, shape = 1.8, hip_swing = 0.08, hip_bob = 0.04, hip_bob_beats = 1, hip_roll = 0.14,
  hip_yaw = 0.35, hip_pitch = 0.05, spine_roll = -0.2, spine_yaw = 0.25, spine_pitch = 0.1, spine_counter = 0.6,
  head_yaw = 0.15, head_roll = 0.1, head_bob = 0.08, head_pitch = 0.03, spot = 0.8, arm_beats = 2, arm_out = 0.4,
  arm_swing = 0.6, elbow = 1.2, knee = 0.5,
}

return baseline
