-- A small VRM, in either version. Its face is a triangle with three targets, which move its first
-- vertex by 1 along x, y and z.
local gltf = require "spec.support.bodies.gltf"

local vrm = {}

local function binds(key, index, weight)
  return { { [key] = 0, index = index, weight = weight } }
end

-- stylua: ignore start
local function old_extensions()
  local bones = { { bone = "head", node = 1 }, { bone = "leftEye", node = 2 }, { bone = "rightEye", node = 3 } }
  return { VRM = {
    humanoid = { humanBones = bones },
    blendShapeMaster = { blendShapeGroups = {
      { name = "Joy", presetName = "joy", binds = binds("mesh", 0, 50) },
      { name = "Blink", presetName = "blink", binds = binds("mesh", 1, 100) },
      { name = "A", presetName = "a", binds = binds("mesh", 2, 100) },
      { name = "Stale", presetName = "unknown", binds = { { mesh = -1, index = 0 }, { mesh = 0, index = 9 } } },
    } },
    firstPerson = {
      firstPersonBoneOffset = { x = 0, y = 0, z = 0 }, lookAtHorizontalOuter = { xRange = 90, yRange = 20 },
    },
    secondaryAnimation = {
      colliderGroups = { { node = 1, colliders = { { offset = { x = 0, y = 0, z = 0.25 }, radius = 0.0625 } } } },
      boneGroups = { { bones = { 4, -1 }, center = -1, stiffiness = 1, dragForce = 0.4, colliderGroups = { 0 } } },
    },
    materialProperties = { {
      shader = "VRM/MToon", floatProperties = { _ShadeToony = 1 }, vectorProperties = { _ShadeColor = { 1, 0, 0, 1 } },
    } },
  } }
end

local function new_extensions()
  return {
    VRMC_vrm = {
      humanoid = { humanBones = { head = { node = 1 }, leftEye = { node = 2 }, rightEye = { node = 3 } } },
      expressions = { preset = {
        happy = { morphTargetBinds = binds("node", 0, 0.5), overrideMouth = "blend" },
        angry = { isBinary = true, overrideBlink = "block" },
        blink = { morphTargetBinds = binds("node", 1, 1) },
        aa = { morphTargetBinds = binds("node", 2, 1) },
      } },
      lookAt = { offsetFromHeadBone = { 0, 0, 0 }, rangeMapHorizontalOuter = { inputMaxValue = 90, outputScale = 20 } },
    },
    VRMC_springBone = {
      colliders = { { node = 1, shape = { sphere = { offset = { 0, 0, 0.25 }, radius = 0.0625 } } } },
      colliderGroups = { { colliders = { 0 } } },
      springs = { { joints = { { node = 4, stiffness = 1, dragForce = 0.4 }, { node = 5 } }, colliderGroups = { 0 } } },
    },
  }
end

function vrm.file(version)
  local front = version == 0 and -1 or 1
  local file = gltf.new({
    { name = "face" },
    { name = "head", translation = { 0, 1, 0 }, children = { 2, 3, 4 } },
    { name = "eye_l", translation = { 0.03 * front, 0, 0 } },
    { name = "eye_r", translation = { -0.03 * front, 0, 0 } },
    { name = "hair", translation = { 0, 0, -0.1 * front }, children = { 5 } },
    { name = "tip", translation = { 0, -0.1, 0 } },
  })
  local function target(x, y, z) return { POSITION = file:accessor("VEC3", { x, y, z, 0, 0, 0, 0, 0, 0 }) } end
  file:mesh({
    attributes = { POSITION = file:accessor("VEC3", { 0, 0, 0, front, 0, 0, 0, 1, 0 }) },
    targets = { target(front, 0, 0), target(0, 1, 0), target(0, 0, front) },
    extras = { targetNames = { "smile", "blink", "open" } },
    material = 0,
  })
  local toon = version == 1 and { shadeColorFactor = { 1, 0, 0 }, shadingToonyFactor = 1 } or nil
  file.json.materials = { { extensions = { KHR_materials_unlit = { a = 1 }, VRMC_materials_mtoon = toon } } }
  file.json.extensions = version == 0 and old_extensions() or new_extensions()
  return file
end

-- A .vrma in which one expression rises to 1 in a second, as the gaze turns a quarter to the left.
function vrm.animation(expression)
  local file, h = gltf.new({ { name = "weight" }, { name = "eyes" } }), math.sqrt(0.5)
  file:clip("Act", "translation", { 0, 1 }, file:accessor("VEC3", { 0, 0, 0, 1, 0, 0 }))
  local clip = file.json.animations[1]
  clip.samplers[2] = { input = clip.samplers[1].input, output = file:accessor("VEC4", { 0, 0, 0, 1, 0, h, 0, h }) }
  clip.channels[2] = { sampler = 1, target = { node = 1, path = "rotation" } }
  file.json.extensions = { VRMC_vrm_animation = {
    expressions = { preset = { [expression] = { node = 0 } } }, lookAt = { node = 1 },
  } }
  return file
end
-- stylua: ignore end

return vrm
