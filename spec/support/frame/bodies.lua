-- The per-frame calls of poses, dances, clips, characters, climbs and states.
local anim = require "anim"
local figures = require "spec.support.bodies.character"
local gltf = require "spec.support.bodies.gltf"
local player = require "spec.support.frame.player"
local states = require "spec.support.bodies.states"
local vrm = require "spec.support.bodies.vrm"

local DT, GROOVE = 1 / 60, anim.routines.groove

local function nothing() end

-- stylua: ignore start
local function poses()
  local skeleton = anim.humanoid()
  local pose, other, mask = skeleton:pose(), skeleton:pose(), skeleton:mask({ spine1 = 1 })
  local matrices, pole, limit = pose:matrices(), { pole = { 0.6, 0.8, -0.2 } }, { limit = 1.2, weight = 0.5 }
  return {
    ["pose:position"] = function() pose:position("hips") end,
    ["pose:rotation"] = function() pose:rotation(2) end,
    ["pose:scale"] = function() pose:scale("head") end,
    ["pose:set_position"] = function(i) pose:set_position("hips", 0, 1, i * DT) end,
    ["pose:set_rotation"] = function() pose:set_rotation("head", 0.1, 0, 0, 1) end,
    ["pose:set_scale"] = function() pose:set_scale(1, 1, 1, 1) end,
    ["pose:world"] = function() pose:world("hand_l") end,
    ["pose:matrices"] = function() pose:matrices(matrices) end,
    ["pose:reset"] = function() pose:reset() end,
    ["pose:copy"] = function() pose:copy(other) end,
    ["pose:blend"] = function() pose:blend(other, 0.5, mask) end,
    ["ik.two_bone"] = function() anim.ik.two_bone(pose, "upper_arm_l", "forearm_l", "hand_l", 0.2, 1.4, 0.4, pole) end,
    ["ik.look_at"] = function(i) anim.ik.look_at(pose, "head", i, 1.4, 9, limit) end,
  }
end

local function dances()
  local routine, pose, crowd = anim.routine(GROOVE), anim.humanoid():pose(), anim.crowd(anim.humanoid(), 9)
  for i = 1, crowd:count() do crowd:set(i, routine, i / 10) end
  local matrices = crowd:matrices()
  return {
    ["routine:apply"] = function(i) routine:apply(pose:reset(), i * DT, 0.8) end,
    ["anim.wave"] = function(i) anim.wave(i * DT, 2, 0.25, 3) end,
    ["routine:travel"] = function(i) routine:travel(i * DT) end,
    ["crowd:apply"] = function(i) crowd:apply(i * DT) end,
    ["crowd:matrices"] = function() crowd:matrices(matrices) end,
    ["crowd:rotation"] = function() crowd:rotation(7, "head") end,
    ["crowd:pose"] = function() crowd:pose(7, pose) end,
    ["crowd:set"] = function(i) crowd:set(3, routine, 0, i % 50 / 50) end,
  }
end

local function models()
  local model = gltf.arm():parse()
  local clip, mesh, pose = model.clips[1], model.meshes[1], model.skeleton:pose()
  local mask, out, layout = model.skeleton:mask({ lower = 1 }), anim.buffer(64), { stride = 32, normal = 20 }
  return {
    ["clip:apply"] = function(i) clip:apply(pose, i * DT % clip.duration) end,
    ["clip:apply with a mask"] = function(i) clip:apply(pose, i * DT, 0.5, mask) end,
    ["clip:add"] = function(i) clip:add(pose:reset(), i * DT, 0.5) end,
    ["mesh:skin"] = function() mesh:skin(pose, out, layout) end,
    ["mesh:palette"] = function() mesh:palette(pose, out) end,
  }
end

local function faces()
  local model = vrm.file(1):parse()
  local mesh, pose = model.meshes[1], model.skeleton:pose():set_morph("happy", 1)
  local out, point = anim.buffer(9), { 1, 1, 1 }
  local hero = anim.character(model):gaze(point):express("aa")
  return {
    ["pose:morph"] = function() pose:morph("smile") end,
    ["pose:set_morph"] = function(i) pose:set_morph("aa", i % 50 / 50) end,
    ["mesh:skin with morphs"] = function() mesh:skin(pose, out) end,
    ["character:express"] = function(i) hero:express("aa", i % 50 / 50) end,
    ["character:gaze"] = function() hero:gaze(point) end,
    ["character:update with a face"] = function() hero:update(DT) end,
  }
end

local function characters()
  local model = figures.model()
  local clip = model.clips[1]
  local function updating(hero) return function() hero:update(DT) end end
  local function new() return anim.character(model) end
  local function cup() return -0.3, 1.2, 0.3 end
  local hero, point = new():play(clip, { root_motion = true }):dance(GROOVE):spring({ "forearm_l" }), { 1, 1.6, 3 }
  local carry, walker = model.skeleton:pose(), new()
  local gait = walker:blend({ Walk = 0, Stride = 1 }):set(0.5)
  hero:update(DT)
  return {
    ["character:update of a clip"] = updating(new():play(clip, { events = { [0.3] = nothing } })),
    ["character:update with root motion"] = updating(new():play(clip, { root_motion = true })),
    ["character:update of a cross-fade"] = updating(new():play(clip):play(model.clips[2], { fade = 1e6 })),
    ["character:update of a mirrored clip"] = updating(new():play(clip, { mirror = true, weight = 0.5 })),
    ["character:update of a blend"] = updating(walker:play(gait, { root_motion = true })),
    ["blend:set"] = function(i) gait:set(i % 50 / 50) end,
    ["blend:duration"] = function() gait:duration() end,
    ["blend:weight"] = function() gait:weight("Walk") end,
    ["character:update of layers"] = updating(new():layer(carry, { mask = { spine1 = 1 } }):layer(nothing)),
    ["character:update of a dance"] = updating(new():dance(GROOVE, { plant = true })),
    ["character:update of goals"] = updating(new():reach("hand_r", cup):look_at("head", point)),
    ["character:update on the ground"] = updating(new():play(clip):ground(function(x) return x / 4, -1, 4, 0 end)),
    ["character:update of a clip added from rest"] = updating(new():play(clip, { additive = "rest" })),
    ["character:update of springs"] = updating(new():spring({ "forearm_l" }):collider({ "head", radius = 0.1 })),
    ["character:play of what is playing"] = function() hero:play(clip) end,
    ["character:dance of what is playing"] = function() hero:dance(GROOVE) end,
    ["character:reach for the same target"] = function() hero:reach("hand_r", cup) end,
    ["character:look_at the same target"] = function() hero:look_at("head", cup) end,
    ["character:place"] = function(i) hero:place(0, 0, i * DT, 0, 0, 0, 1) end,
    ["character:playing"] = function() hero:playing() end,
    ["character:travel"] = function() hero:travel() end,
    ["character:turn"] = function() hero:turn() end,
  }
end

local function climbs()
  local climb, pose = anim.climb(anim.climbs.default), anim.humanoid():pose()
  local contact = { ledge = 1.2, height = 1.8, forward = 3, rise = 2 }
  local move = climb:start("chest_jump", { from = { 0, 0, 0 }, to = { 0, 1.3, 0.8 } }):on("grab", nothing)
  local climber = anim.climber(move)
  return player("move", move, {
    ["climb:select"] = function(i) contact.ledge = i % 50 / 20 climb:select(contact) end,
    ["move:at"] = function(i) move:at(i % 50 / 50) end,
    ["move:position"] = function() move:position() end,
    ["move:holding"] = function() move:holding() end,
    ["move:apply"] = function(i) move:apply(pose, i % 50 / 50) end,
    ["climber:facing"] = function() climber:facing() end,
    ["climber:scale"] = function() climber:scale() end,
    ["climber:height"] = function() climber:height() end,
    ["climber:hold"] = function() climber:hold("hand_l") end,
    ["climber:gripping"] = function(i) climber:gripping(i % 50 / 50) end,
  })
end

local function bodies()
  local function walking(target)
    local body, game = states.body(target)
    game.moving, game.speed = true, 2
    return function(i) game.vx = 1 + i % 2 body:update(DT) end
  end
  local body = states.body("sprite")
  local attack = states.body("sprite"):fire("attack")
  return {
    ["body:update of a sprite"] = walking("sprite"),
    ["body:update of a character"] = walking("character"),
    ["body:update with spans"] = function() body:update(DT) end,
    ["body:state"] = function() body:state() end,
    ["body:action"] = function() body:action() end,
    ["body:facing"] = function() body:facing() end,
    ["body:during"] = function() body:during("blink") end,
    ["body:entered"] = function() body:entered("blink") end,
    ["action:done"] = function() attack:done() end,
    ["action:result"] = function() attack:result() end,
  }
end
-- stylua: ignore end

return {
  { name = "poses", make = poses },
  { name = "dances", make = dances },
  { name = "models", make = models },
  { name = "faces", make = faces, large = true },
  { name = "characters", make = characters, large = true },
  { name = "climbs", make = climbs },
  { name = "bodies", make = bodies, large = true },
}
