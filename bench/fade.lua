-- Distance fades for a world of props, most of them small, scattered round the camera.
local anim = require "anim"

local COUNT = 100000
local CAMERA_X, CAMERA_Z = 12.5, -7.25

---@param xs number[]
---@param zs number[]
---@param radii number[]
---@param x number
---@param z number
---@param out number[]
local function with_branches(xs, zs, radii, x, z, out)
  local sqrt = math.sqrt
  for i = 1, #xs do
    local radius, alpha = radii[i], 1.0
    if radius <= 7.0 then
      local dx, dz = xs[i] - x, zs[i] - z
      local edge = sqrt(dx * dx + dz * dz) - radius
      if radius <= 0.5 then
        alpha = 5.0 - edge * 0.1
      elseif radius <= 2.5 then
        alpha = 5.0 - edge * 0.04
      else
        alpha = 4.0 - edge * 0.02
      end
      if alpha < 0.0 then
        alpha = 0.0
      elseif alpha > 1.0 then
        alpha = 1.0
      end
    end
    out[i] = alpha
  end
end

-- The default bands' radii are multiples of 0.5, so twice a radius, rounded up, finds its band.
local ENDS, SLOPES = {}, {}
for half = 0, 18 do
  local near, far = anim.fade.band(half / 2)
  SLOPES[half + 1] = far and 1 / (far - near) or 0
  ENDS[half + 1] = far and (far - half / 2) / (far - near) or 1
end

---LuaJIT compiles these calls to single instructions, which beat branches that it cannot predict.
---@type fun(xs: number[], zs: number[], radii: number[], x: number, z: number, out: number[])
local function without_branches(xs, zs, radii, x, z, out)
  local sqrt, ceil, min, max, ends, slopes = math.sqrt, math.ceil, math.min, math.max, ENDS, SLOPES
  for i = 1, #xs do
    local radius, dx, dz = radii[i], xs[i] - x, zs[i] - z
    local band = ceil(2 * radius) + 1
    out[i] = min(max(ends[band] - (sqrt(dx * dx + dz * dz) - radius) * slopes[band], 0), 1)
  end
end

local plain = rawget(_G, "jit") and without_branches or with_branches

---@param scale integer
---@return bench.Sides
local function setup(scale)
  local count = COUNT * scale
  local spheres, alphas = anim.buffer(3 * count), anim.buffer(count)
  local xs, zs, radii, out = {}, {}, {}, {}
  math.randomseed(1)
  for i = 1, count do
    spheres[3 * i - 2], spheres[3 * i - 1] = math.random() * 400 - 200, math.random() * 400 - 200
    spheres[3 * i] = 9 * math.random() ^ 3
    xs[i], zs[i], radii[i], out[i] = spheres[3 * i - 2], spheres[3 * i - 1], spheres[3 * i], 0.0
  end
  return {
    ours = function()
      anim.fade.distances(spheres, CAMERA_X, CAMERA_Z, alphas)
    end,
    baseline = function()
      plain(xs, zs, radii, CAMERA_X, CAMERA_Z, out)
    end,
    check = function()
      for i = 1, count do
        assert(math.abs(alphas[i] - out[i]) < 1e-5, "the fades differ")
      end
    end,
  }
end

---@type bench.Row[]
return {
  {
    name = "100,000 distance fades",
    against = "plain Lua",
    items = COUNT,
    target = { 100, 8 },
    scales = true,
    setup = setup,
  },
}
