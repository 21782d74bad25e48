-- Skinning a tube round a chain of bones, with four weights on every vertex.
local anim = require "anim"
local gltf = require "spec.support.bodies.gltf"

local COUNT, BONES = 10000, 50

---@param count integer vertices
---@return anim.Model
local function tube(count)
  local nodes, bones, positions, normals, joints, weights = { { skin = 0 } }, {}, {}, {}, {}, {}
  for i = 1, BONES do
    local children = { i < BONES and i + 1 or nil }
    nodes[i + 1], bones[i] = { translation = { 0, 0.02, 0 }, rotation = { 0, 0, 0.02, 1 }, children = children }, i
  end
  for i = 0, count - 1 do
    local x, z = math.cos(i), math.sin(i)
    positions[3 * i + 1], positions[3 * i + 2], positions[3 * i + 3] = x / 10, i / count, z / 10
    normals[3 * i + 1], normals[3 * i + 2], normals[3 * i + 3] = x, 0, z
    for k = 1, 4 do
      joints[4 * i + k], weights[4 * i + k] = math.floor(i / count * (BONES - 3)) + k - 1, k / 10
    end
  end
  local file = gltf.new(nodes)
  file.json.skins = { { joints = bones } }
  local attributes = {
    POSITION = file:accessor("VEC3", positions),
    NORMAL = file:accessor("VEC3", normals),
    JOINTS_0 = file:accessor("VEC4", joints, gltf.UINT8),
    WEIGHTS_0 = file:accessor("VEC4", weights),
  }
  return file:mesh({ attributes = attributes }):parse()
end

---It is given its palette, and turns normals as if no joint were stretched.
---@type fun(m: number[], positions: number[], normals: number[], offsets: integer[], weights: number[], out: number[])
local function plain(m, positions, normals, offsets, weights, out)
  local sqrt = math.sqrt
  for i = 0, math.floor(#positions / 3) - 1 do
    local v, w, o = 3 * i, 4 * i, 6 * i
    local a, b, c, d = offsets[w + 1], offsets[w + 2], offsets[w + 3], offsets[w + 4]
    local wa, wb, wc, wd = weights[w + 1], weights[w + 2], weights[w + 3], weights[w + 4]
    local x, y, z = positions[v + 1], positions[v + 2], positions[v + 3]
    local nx, ny, nz = normals[v + 1], normals[v + 2], normals[v + 3]
    for k = 1, 3 do
      local p = m[a + k] * wa + m[b + k] * wb + m[c + k] * wc + m[d + k] * wd
      local q = m[a + k + 4] * wa + m[b + k + 4] * wb + m[c + k + 4] * wc + m[d + k + 4] * wd
      local r = m[a + k + 8] * wa + m[b + k + 8] * wb + m[c + k + 8] * wc + m[d + k + 8] * wd
      local t = m[a + k + 12] * wa + m[b + k + 12] * wb + m[c + k + 12] * wc + m[d + k + 12] * wd
      out[o + k], out[o + k + 3] = p * x + q * y + r * z + t, p * nx + q * ny + r * nz
    end
    nx, ny, nz = out[o + 4], out[o + 5], out[o + 6]
    local scale = 1 / sqrt(nx * nx + ny * ny + nz * nz)
    out[o + 4], out[o + 5], out[o + 6] = nx * scale, ny * scale, nz * scale
  end
end

---@param count integer vertices
---@param threads integer ours; the baseline is plain Lua for one, and one thread for more
---@return bench.Sides
local function setup(count, threads)
  local model = tube(count)
  local mesh, pose, layout = model.meshes[1], model.skeleton:pose(), { normal = 12 }
  local palette, vertices = gltf.list(mesh:palette(pose, anim.buffer(16 * BONES))), anim.buffer(6 * count)
  local positions, normals, weights = gltf.list(mesh.positions), gltf.list(mesh.normals), gltf.list(mesh.weights)
  local offsets, out = gltf.list(mesh.joints), gltf.list(vertices)
  for i, joint in ipairs(offsets) do
    offsets[i] = math.floor(16 * joint)
  end
  local alone = anim.buffer(6 * count)
  return {
    before = function(side)
      anim.threads(side == "ours" and threads or 1)
    end,
    ours = function()
      mesh:skin(pose, vertices, layout)
    end,
    baseline = threads == 1 and function()
      plain(palette, positions, normals, offsets, weights, out)
    end or function()
      mesh:skin(pose, alone, layout)
    end,
    check = function()
      if threads > 1 then
        assert(vertices:bytes() == alone:bytes(), "one thread's bytes differ")
        return
      end
      for i = 1, #out do
        assert(math.abs(vertices[i] - out[i]) < 5e-3, "the vertices differ")
      end
    end,
  }
end

---@param name string
---@param against string
---@param threads integer
---@return bench.Row
local function row(name, against, threads)
  local function sized(scale)
    return setup(COUNT * scale, threads)
  end
  return { name = name, against = against, items = COUNT, scales = true, setup = sized }
end

---@type bench.Row[]
return {
  row("10,000 skinned vertices and normals", "plain Lua", 1),
  row("10,000 skinned vertices and normals, two threads", "one thread", 2),
}
