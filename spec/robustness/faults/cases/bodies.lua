-- Cases for allocations.lua: skeletons, dances, models, characters and climbs.
local anim = require "anim"
local figures = require "spec.support.bodies.character"
local gltf = require "spec.support.bodies.gltf"
local show = require("spec.robustness.faults.common").show
local vrm = require "spec.support.bodies.vrm"

local GROOVE, MODEL, ARM = anim.routines.groove, figures.model(), gltf.arm()
local SKELETON, ROUTINE = MODEL.skeleton, anim.routine(GROOVE)
local GLB, GLTF, VRM = ARM:glb(), ARM:text(), vrm.file(1):glb()
local BVH = [[HIERARCHY ROOT Hips { OFFSET 0 0 0
  CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation
  JOINT Spine { OFFSET 0 10 0 CHANNELS 1 Xrotation
    JOINT Head { OFFSET 0 50 0 CHANNELS 1 Xrotation End Site { OFFSET 0 20 0 } } }
  JOINT LeftUpLeg { OFFSET 9 0 0 CHANNELS 3 Zrotation Xrotation Yrotation End Site { OFFSET 0 -90 0 } }
  JOINT RightUpLeg { OFFSET -9 0 0 CHANNELS 3 Zrotation Xrotation Yrotation End Site { OFFSET 0 -90 0 } } }
MOTION
Frames: 2
Frame Time: 0.5
0 90 0 0 0 0 0 0 0 10 0 0 -10 0
0 92 9 5 0 0 3 3 0 -9 0 0 20 0
]]
BVH = BVH:gsub("([{}])", "\n%1\n"):gsub(" (%u%u+) ", "\n%1 "):gsub(" End", "\nEnd")
local CAPTURE = anim.parse_model(BVH)

-- stylua: ignore start
local function making(make, look)
  return function() return make, function(made) return look(made) end end
end

local function pose_of(pose) return pose:matrices():bytes() end

local function played(clip, skeleton)
  local pose = skeleton:pose()
  clip:apply(pose, 0.3)
  return pose_of(pose)
end

local function model_of(model) return played(model.clips[1], model.skeleton) end

local function crowd_of(crowd)
  crowd:apply(0.4)
  return crowd:matrices():bytes()
end

local function move_of(move)
  local pose = SKELETON:pose()
  move:apply(pose, 0.4)
  return show(move:at(0.4)) .. pose_of(pose)
end

local function joints()
  local list = { roles = {} }
  for i = 1, SKELETON:count() do
    list[i] = { name = SKELETON:name(i), parent = SKELETON:parent(i), position = { SKELETON:pose():position(i) } }
    list.roles[list[i].name] = pcall(SKELETON.role, SKELETON, list[i].name) and list[i].name or nil
  end
  return list
end

local JOINTS, CLIMB = joints(), anim.climb(anim.climbs.default)
local LEDGE = { from = { 0, 0, 0 }, to = { 0, 1.3, 0.8 } }

local makes = {
  ["anim.skeleton"] = making(
    function() return anim.skeleton(JOINTS) end,
    function(skeleton) return pose_of(skeleton:pose()) end
  ),
  ["skeleton:pose"] = making(function() return SKELETON:pose("stance") end, pose_of),
  ["skeleton:mask"] = making(function() return SKELETON:mask({ spine1 = 0.5 }) end, function(mask)
    local pose = SKELETON:pose()
    MODEL.clips.Bow:apply(pose, 1, 1, mask)
    return pose_of(pose)
  end),
  ["pose:matrices"] = making(function() return pose_of(SKELETON:pose()) end, tostring),
  ["anim.routine"] = making(function() return anim.routine(GROOVE) end, function(it) return played(it, SKELETON) end),
  ["anim.crowd"] = making(function()
    local crowd = anim.crowd(SKELETON, 11)
    crowd:set(2, ROUTINE, 0.5)
    return crowd_of(crowd)
  end, tostring),
  ["anim.parse_model of GLB"] = making(function() return anim.parse_model(GLB) end, model_of),
  ["anim.parse_model of glTF"] = making(function() return anim.parse_model(GLTF) end, model_of),
  ["anim.parse_model of BVH"] = making(function() return anim.parse_model(BVH) end, model_of),
  ["anim.parse_model of VRM"] = making(function() return anim.parse_model(VRM) end, function(model)
    local out = anim.buffer(9)
    model.meshes[1]:skin(model.skeleton:pose():set_morph("happy", 0.5), out)
    return out:bytes()
  end),
  ["anim.bake"] = making(function()
    return #anim.bake(anim.character(anim.parse_model(GLB)):play("Move"), { duration = 0.1 })
  end, tostring),
  ["anim.choreography"] = making(
    function() return anim.choreography({ { "groove", bars = 1 }, { "cheer", bars = 1, mirror = true } }) end,
    function(dance) return pose_of(anim.character(SKELETON):dance(dance):update(2.2)) end
  ),
  ["mesh:skin"] = function()
    local model = anim.parse_model(GLB)
    local pose, out = model.skeleton:pose(), anim.buffer(9)
    return function() model.meshes[1]:skin(pose, out) return out:bytes() end, tostring
  end,
  ["clip:retarget"] = function()
    local clip = anim.parse_model(BVH).clips[1]
    return function() return clip:retarget(SKELETON) end, function(made) return played(made, SKELETON) end
  end,
  ["anim.character"] = making(
    function() return anim.character(MODEL):play("Walk") end,
    function(hero) return pose_of(hero:update(0.3)) end
  ),
  ["anim.climb"] = making(
    function() return anim.climb(anim.climbs.default) end,
    function(climb) return move_of(climb:start("chest_jump", LEDGE)) end
  ),
  ["climb:start"] = making(function() return CLIMB:start("chest_jump", LEDGE) end, move_of),
  ["move:apply"] = function()
    local move = CLIMB:start("chest_jump", LEDGE)
    return function() return move_of(move) end, tostring
  end,
  ["routine:mirror"] = making(function() return anim.routine(GROOVE):mirror():travel(1) end, tostring),
  ["climb:gaps"] = making(function() return #CLIMB:gaps() end, tostring),
}

local function acted(hero)
  local poses = {}
  for i = 1, 3 do poses[i] = pose_of(hero:place(0, 0, i * i / 9, 0, 0, 0, 1):update(0.15)) end
  return table.concat(poses)
end

local function telling(tell)
  return function()
    local hero = anim.character(MODEL):play("Walk"):spring({ "forearm_l" })
    hero:update(0.1)
    return function() tell(hero) end, function() return acted(hero) end
  end
end

local function nothing() end

local changes = {
  ["crowd:set"] = function()
    local crowd = anim.crowd(SKELETON, 11)
    return function() crowd:set(9, anim.routine(GROOVE), 0.5) end, function() return crowd_of(crowd) end
  end,
  ["character:play"] = telling(function(hero) hero:play("Bow", { events = { [0.2] = nothing } }) end),
  ["character:play with a mask"] = telling(function(hero) hero:play("Bow", { mask = { spine1 = 1 } }) end),
  ["character:play with root motion"] = telling(function(hero) hero:play("Stride", { root_motion = true }) end),
  ["character:play of another's clip"] = telling(function(hero) hero:play(CAPTURE.clips[1]) end),
  ["character:play of nothing"] = telling(function(hero) hero:play(nil) end),
  ["character:layer"] = telling(function(hero) hero:layer(SKELETON:pose(), { mask = { spine1 = 1 } }) end),
  ["character:dance"] = telling(function(hero) hero:dance(GROOVE, { plant = true }) end),
  ["character:reach"] = telling(function(hero) hero:reach("hand_r", { 0, 1.2, 0.3 }, { pole = { 0, 0, 0 } }) end),
  ["character:look_at"] = telling(function(hero) hero:look_at("head", { 1, 1.6, 3 }) end),
  ["character:spring"] = telling(function(hero) hero:spring({ "upper_arm_r", "forearm_r" }) end),
  ["character:express"] = function()
    local hero = anim.character(anim.parse_model(VRM))
    return function() hero:express("happy") end, function() return show(hero:update(0.1):morph("smile")) end
  end,
  ["character:collider"] = telling(function(hero) hero:collider({ "hips", radius = 0.4 }) end),
}
-- stylua: ignore end

return { makes = makes, changes = changes }
