-- The built-in figure with a ponytail, as rigs from other tools hold it.
local anim = require "anim"
local rig = require "spec.support.bodies.rig"

local limbs = {}

-- With a generator, each joint has axes of its own, limbs have twist joints, and the whole stands
-- under a root that makes it Z up and in centimetres. Also gives the map from the plain figure's
-- points to this one's.
function limbs.figure(random, options)
  options = options or {}
  local plain, points, parents, names = anim.humanoid(), {}, {}, {}
  local function add(name, parent, point)
    names[#names + 1], parents[name], points[name] = name, parent, point
  end
  for i = 1, plain:count() do
    local name, parent = plain:name(i), plain:parent(i) and plain:name(plain:parent(i))
    local point = rig.place(plain:pose(), i)
    if random and name:find("_") and parent and parent:find("_") then
      local from = points[parent]
      add("twist" .. i, parent, { (from[1] + point[1]) / 2, (from[2] + point[2]) / 2, (from[3] + point[3]) / 2 })
      parent = "twist" .. i
    end
    add(name, parent, point)
  end
  local count = options.hair or 3
  for i = 1, count do
    local along = (i - 1) / count
    add("hair" .. i, i == 1 and "head" or "hair" .. i - 1, { 0, 1.75 - 0.36 * along, -0.12 - 0.15 * along })
  end
  add("hair_end", "hair" .. count, { 0, 1.39, -0.27 })

  local turn, scale = random and rig.about(1, math.pi / 2) or { 0, 0, 0, 1 }, random and 100 or 1
  local joints =
    { { name = "scene", rotation = turn, scale = { scale, scale, scale } }, fit = random ~= nil, roles = {} }
  local axes = { scene = { 0, 0, 0, 1 } }
  for _, name in ipairs(names) do
    local parent = parents[name] or "scene"
    local from, to, back = points[parent] or { 0, 0, 0 }, points[name], rig.inverse(axes[parent])
    axes[name] = random and rig.random_rotation(random) or { 0, 0, 0, 1 }
    joints[#joints + 1] = {
      name = name,
      parent = parent,
      position = rig.rotate(back, { to[1] - from[1], to[2] - from[2], to[3] - from[3] }),
      rotation = rig.mul(back, axes[name]),
    }
  end
  for i = 1, plain:count() do
    joints.roles[plain:name(i)] = plain:name(i)
  end
  return anim.skeleton(joints),
    function(point)
      return rig.rotate(turn, { point[1] * scale, point[2] * scale, point[3] * scale })
    end
end

return limbs
