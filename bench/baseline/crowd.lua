-- A dancing figure's way back to its stance, and on to its matrices, in plain Lua. It is spared
-- scales, and the last row of each matrix, which never changes.
local dance = require "bench.baseline.dance"

local baseline = {}

---@param skeleton anim.Skeleton with the hips first and parents before children, unscaled, in which
---no joint is turned at rest
---@return fun(figure: bench.Figure) reset
---@return fun(figure: bench.Figure, out: number[], at: integer) matrices writes after out[at]
function baseline.rig(skeleton)
  local pose, count = skeleton:pose(), skeleton:count()
  local stance, parents, slots, xs, ys, zs = dance.figure(pose), {}, {}, {}, {}, {}
  for j = 1, count do
    parents[j], slots[j] = ((skeleton:parent(j) or 0) - 1) * 16, false
    xs[j], ys[j], zs[j] = pose:position(j)
  end
  for i, role in ipairs(dance.roles) do
    slots[skeleton:index(role)] = i * 4
  end
  local last, x0, y0, z0 = #stance.rotations, stance.x, stance.y, zs[1]

  local function reset(figure)
    local r = figure.rotations
    for i = 4, last, 4 do
      r[i - 3], r[i - 2], r[i - 1], r[i] = 0.0, 0.0, 0.0, 1.0
    end
    figure.x, figure.y = x0, y0
  end

  local function axes(r, i)
    local x, y, z, w = r[i - 3], r[i - 2], r[i - 1], r[i]
    local x2, y2, z2 = x + x, y + y, z + z
    local xx, yy, zz, xy, xz, yz, wx, wy, wz = x * x2, y * y2, z * z2, x * y2, x * z2, y * z2, w * x2, w * y2, w * z2
    return 1 - yy - zz, xy + wz, xz - wy, xy - wz, 1 - xx - zz, yz + wx, xz + wy, yz - wx, 1 - xx - yy
  end

  -- stylua: ignore
  local function matrices(figure, m, at)
    local r = figure.rotations
    m[at + 1], m[at + 2], m[at + 3], m[at + 5], m[at + 6], m[at + 7], m[at + 9], m[at + 10], m[at + 11] = axes(r, 4)
    m[at + 13], m[at + 14], m[at + 15] = figure.x, figure.y, z0
    for j = 2, count do
      local p, o, slot, x, y, z = at + parents[j], at + j * 16 - 16, slots[j], xs[j], ys[j], zs[j]
      local a, b, c, d, e, f = m[p + 1], m[p + 2], m[p + 3], m[p + 5], m[p + 6], m[p + 7]
      local g, h, i = m[p + 9], m[p + 10], m[p + 11]
      m[o + 13] = a * x + d * y + g * z + m[p + 13]
      m[o + 14] = b * x + e * y + h * z + m[p + 14]
      m[o + 15] = c * x + f * y + i * z + m[p + 15]
      if slot then
        local A, B, C, D, E, F, G, H, I = axes(r, slot)
        m[o + 1], m[o + 2], m[o + 3] = a * A + d * B + g * C, b * A + e * B + h * C, c * A + f * B + i * C
        m[o + 5], m[o + 6], m[o + 7] = a * D + d * E + g * F, b * D + e * E + h * F, c * D + f * E + i * F
        m[o + 9], m[o + 10], m[o + 11] = a * G + d * H + g * I, b * G + e * H + h * I, c * G + f * H + i * I
      else
        m[o + 1], m[o + 2], m[o + 3], m[o + 5], m[o + 6], m[o + 7] = a, b, c, d, e, f
        m[o + 9], m[o + 10], m[o + 11] = g, h, i
      end
    end
  end

  return reset, matrices
end

return baseline
