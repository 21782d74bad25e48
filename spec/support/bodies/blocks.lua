-- Skinned figures made of boxes, for the specs.
local anim = require "anim"
local gltf = require "spec.support.bodies.gltf"

local blocks = {}

-- Parts are { name, parent, place, box }, in model space as they are bound. A box is { low, high }, from its
-- joint. A part with `?` in its name is on the left, and is mirrored for the right.
local function both_sides(parts)
  local all = {}
  for _, part in ipairs(parts) do
    all[#all + 1] = { part = part, side = "l", sign = 1 }
    all[#all + 1] = part[1]:find("?", 1, true) and { part = part, side = "r", sign = -1 } or nil
  end
  return all
end

local function append(list, values)
  for _, value in ipairs(values) do
    list[#list + 1] = value
  end
end

-- `change` may alter the nodes, by name, after they are bound.
function blocks.model(parts, change)
  local nodes, by_name, places, slots = { { name = "mesh", skin = 0 } }, {}, {}, {}
  local positions, joints, weights, indices, binds = {}, {}, {}, {}, {}
  for slot, each in ipairs(both_sides(parts)) do
    local part, sign = each.part, each.sign
    local name, parent = part[1]:gsub("%?", each.side), part[2] and part[2]:gsub("%?", each.side)
    local x, y, z, from = part[3][1] * sign, part[3][2], part[3][3], places[parent] or { 0, 0, 0 }
    local node = { name = name, translation = { x - from[1], y - from[2], z - from[3] } }
    nodes[slot + 1], by_name[name], places[name], slots[slot] = node, node, { x, y, z }, slot
    if parent then
      by_name[parent].children = by_name[parent].children or {}
      table.insert(by_name[parent].children, slot)
    end
    append(binds, { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1 })
    for corner = 0, part[4] and 7 or -1 do
      local a, b, c =
        part[4][corner % 2 + 1], part[4][math.floor(corner / 2) % 2 + 1], part[4][math.floor(corner / 4) + 1]
      local first = #positions / 3 - corner
      append(indices, { first + corner, first + (corner + 1) % 8, first + (corner + 2) % 8 })
      append(positions, { x + a[1] * sign, y + b[2], z + c[3] })
      append(joints, { slot - 1, 0, 0, 0 })
      append(weights, { 1, 0, 0, 0 })
    end
  end
  if change then
    change(by_name)
  end
  local file = gltf.new(nodes)
  file.json.skins = { { joints = slots, inverseBindMatrices = file:accessor("MAT4", binds) } }
  local attributes = {
    POSITION = file:accessor("VEC3", positions),
    JOINTS_0 = file:accessor("VEC4", joints, gltf.UINT8),
    WEIGHTS_0 = file:accessor("VEC4", weights),
  }
  return (file:mesh({ attributes = attributes, indices = file:accessor("SCALAR", indices, gltf.UINT16) }):parse())
end

-- 1.6 tall, in a T pose, with a huge head, short legs set wide, and tall boots. Its feet hang from `feet_on`.
function blocks.stylised(feet_on)
  -- stylua: ignore
  return {
    { "root", false, { 0, 0, 0 } },
    { "hips", "root", { 0, 0.6, 0 }, { { -0.2, -0.05, -0.1 }, { 0.2, 0.1, 0.1 } } },
    { "spine", "hips", { 0, 0.7, 0 }, { { -0.25, 0, -0.15 }, { 0.25, 0.3, 0.12 } } },
    { "head", "spine", { 0, 1, 0 }, { { -0.3, 0, -0.3 }, { 0.3, 0.6, 0.3 } } },
    { "upperarm.?", "spine", { 0.25, 0.95, 0 } },
    { "forearm.?", "upperarm.?", { 0.45, 0.95, 0 } },
    { "hand.?", "forearm.?", { 0.65, 0.95, 0 }, { { 0, -0.02, -0.04 }, { 0.1, 0.02, 0.04 } } },
    { "thigh.?", "hips", { 0.15, 0.56, 0 } },
    { "shin.?", "thigh.?", { 0.15, 0.38, 0 } },
    { "foot.?", feet_on or "shin.?", { 0.15, 0.2, 0 }, { { -0.07, -0.2, -0.08 }, { 0.07, 0.02, 0.22 } } },
  }
end

-- The height of a model's lowest vertex.
function blocks.lowest(model, pose)
  local lowest = math.huge
  for _, mesh in ipairs(model.meshes) do
    local posed = mesh:skin(pose, anim.buffer(#mesh.positions))
    for i = 2, #posed, 3 do
      lowest = math.min(lowest, posed[i])
    end
  end
  return lowest
end

return blocks
