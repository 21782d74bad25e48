-- A skinned face with 50 morph targets, each of which moves every position and normal.
local anim = require "anim"
local gltf = require "spec.support.bodies.gltf"

local COUNT, TARGETS, ACTIVE, WEIGHT = 10000, 50, 5, 0.25

---@param count integer of vertices
---@return anim.Model
local function face(count)
  local file = gltf.new({ { skin = 0 }, { name = "a" }, { name = "b" }, { name = "c" }, { name = "d" } })
  local points, joints, weights, targets = {}, {}, {}, {}
  for i = 1, 3 * count do
    points[i] = math.sin(i)
  end
  for i = 1, 4 * count do
    joints[i], weights[i] = i % 4, 0.25
  end
  local target = { POSITION = file:accessor("VEC3", points), NORMAL = file:accessor("VEC3", points) }
  for i = 1, TARGETS do
    targets[i] = target
  end
  file.json.skins = { { joints = { 1, 2, 3, 4 } } }
  local attributes = {
    POSITION = targets[1].POSITION,
    NORMAL = targets[1].NORMAL,
    JOINTS_0 = file:accessor("VEC4", joints, gltf.UINT8),
    WEIGHTS_0 = file:accessor("VEC4", weights),
  }
  return file:mesh({ attributes = attributes, targets = targets }):parse()
end

---@param scale integer
---@return bench.Sides
local function setup(scale)
  local model, layout = face(COUNT * scale), { normal = 12 }
  local mesh, rest, pose = model.meshes[1], model.skeleton:pose(), model.skeleton:pose()
  local morphed, plain = anim.buffer(6 * COUNT * scale), anim.buffer(6 * COUNT * scale)
  for i = 1, ACTIVE do
    pose:set_morph(9 * i, WEIGHT)
  end
  return {
    before = function()
      anim.threads(1)
    end,
    ours = function()
      mesh:skin(pose, morphed, layout)
    end,
    baseline = function()
      mesh:skin(rest, plain, layout)
    end,
    check = function()
      for i = 1, #plain, 6 do
        assert(math.abs(morphed[i] - (1 + ACTIVE * WEIGHT) * plain[i]) < 1e-5, "the vertices differ")
      end
    end,
  }
end

---@type bench.Row[]
return {
  {
    name = "a face of 50 morph targets, 5 active",
    against = "skinning alone",
    items = COUNT,
    at_most = 2,
    scales = true,
    setup = setup,
  },
}
