-- A skinned tube, 1 tall, round a chain of bones. Its clip "Sway" bends it and stretches it unevenly.
local gltf = require "spec.support.bodies.gltf"

local AROUND, RADIUS = 12, 0.15

local function append(list, ...)
  for _, value in ipairs({ ... }) do
    list[#list + 1] = value
  end
end

local function add_sway(file, bones)
  local times, sin, cos = file:accessor("SCALAR", { 0, 1, 2 }), math.sin(0.6 / bones), math.cos(0.6 / bones)
  local turns = file:accessor("VEC4", { 0, 0, sin, cos, sin, 0, 0, cos, 0, 0, sin, cos })
  local scales = file:accessor("VEC3", { 1, 1, 1, 1.6, 1, 0.7, 1, 1, 1 })
  local channels = { { sampler = 1, target = { node = 1, path = "scale" } } }
  for i = 1, bones do
    channels[i + 1] = { sampler = 0, target = { node = i, path = "rotation" } }
  end
  local samplers = { { input = times, output = turns }, { input = times, output = scales } }
  file.json.animations = { { name = "Sway", samplers = samplers, channels = channels } }
end

-- Gives a glTF file, with one morph target. `influences` is 4 by default, or 8.
return function(bones, rings, influences)
  local nodes, joints, binds = { { skin = 0 } }, {}, {}
  for i = 1, bones do
    nodes[i + 1], joints[i] = { translation = { 0, 1 / bones, 0 }, children = i < bones and { i + 1 } or nil }, i
    append(binds, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -i / bones, 0, 1)
  end
  local positions, normals, uvs, colors, bulge, slots, weights, indices = {}, {}, {}, {}, {}, { {}, {} }, {}, {}
  for i = 0, rings * (AROUND + 1) - 1 do
    local u, v = i % (AROUND + 1) / AROUND, math.floor(i / (AROUND + 1)) / (rings - 1)
    local x, z, joint = math.sin(2 * math.pi * u), math.cos(2 * math.pi * u), math.floor(v * (bones - 8))
    append(positions, RADIUS * x, v, RADIUS * z)
    append(normals, x, 0, z)
    append(uvs, 2 * u, v)
    append(colors, 1, 1 - v / 2, 0.5 + v / 2)
    append(bulge, v * RADIUS * x, 0, v * RADIUS * z)
    append(slots[1], joint, joint + 1, joint + 2, joint + 3)
    append(slots[2], joint + 4, joint + 5, joint + 6, joint + 7)
    append(weights, 0.8, 0.6, 0.4, 0.2) -- whose sum is not 1
    if u < 1 and v < 1 then
      append(indices, i, i + 1, i + AROUND + 2, i, i + AROUND + 2, i + AROUND + 1)
    end
  end
  local file = gltf.new(nodes)
  local attributes = {
    POSITION = file:accessor("VEC3", positions),
    NORMAL = file:accessor("VEC3", normals),
    TEXCOORD_0 = file:accessor("VEC2", uvs),
    COLOR_0 = file:accessor("VEC3", colors),
  }
  for set = 1, (influences or 4) / 4 do
    attributes["JOINTS_" .. set - 1] = file:accessor("VEC4", slots[set], gltf.UINT16)
    attributes["WEIGHTS_" .. set - 1] = file:accessor("VEC4", weights)
  end
  file.json.skins = { { joints = joints, inverseBindMatrices = file:accessor("MAT4", binds) } }
  file.json.materials = { { name = "plain" } }
  add_sway(file, bones)
  return file:mesh({
    attributes = attributes,
    indices = file:accessor("SCALAR", indices, gltf.UINT16),
    material = 0,
    targets = { { POSITION = file:accessor("VEC3", bulge) } },
  })
end
