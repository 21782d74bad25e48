-- Skeletons, dances, models, characters and climbs.
local a = require("spec.integration.api.mark").a
local anim = require "anim"
local gltf = require "spec.support.bodies.gltf"
local with_players = require "spec.integration.api.calls.player"

-- stylua: ignore start
local GLB = gltf.arm():glb()
local BVH = [[HIERARCHY
ROOT Hips { OFFSET 0 1 0 CHANNELS 2 Zposition Yrotation
  JOINT LeftUpLeg { OFFSET 0.1 0 0 CHANNELS 1 Xrotation JOINT LeftLeg { OFFSET 0 -0.5 0
    JOINT LeftFoot { OFFSET 0 -0.5 0 } } }
  JOINT RightUpLeg { OFFSET -0.1 0 0 JOINT RightLeg { OFFSET 0 -0.5 0 JOINT RightFoot { OFFSET 0 -0.5 0 } } }
  JOINT Spine { OFFSET 0 0.2 0 JOINT Head { OFFSET 0 0.4 0 } } }
MOTION
Frames: 2
Frame Time: 0.5
0 0 0
1 20 40
]]
local DANCE = { bpm = 112, hip_swing = 0.07, arm_swing = 0.5, knee = 0.4, steps = 4, name = "shuffle" }
local LEDGE = { from = { 0, 0, 0 }, edge = { 0, 1.3, 0.4 }, to = { 0, 1.3, 0.8 }, height = 1.8, hold = "grab" }

local STATES = { { "run", action = true, spans = { hit = { 0, 1 } } }, { "idle", clip = "run" } }
local CLIP_AT = { [anim.parse_model(BVH).clips[1]] = 0 }

local function nothing() end
local function yes() return true end
local function cup() return -0.3, 1.2, 0.3 end

local makers = {
  Skeleton = function()
    local joints = { morphs = { "smile", { name = "happy", joint = "head", targets = { smile = 1 } } } }
    for key, value in pairs(require "anim.data.humanoid") do joints[key] = value end
    return anim.skeleton(joints)
  end,
  Pose = function(get) return get("Skeleton"):pose() end,
  Mask = function() return anim.humanoid():mask({ spine1 = 1 }) end,
  Routine = function() return anim.routine(DANCE) end,
  Crowd = function(get) return anim.crowd(get("Skeleton"), 3) end,
  Model = function() return anim.parse_model(GLB) end,
  Mesh = function() return anim.parse_model(GLB).meshes[1] end,
  Texture = function() return anim.parse_model(GLB).meshes[1].texture end,
  mesh_pose = function() return anim.parse_model(GLB).skeleton:pose() end,
  Clip = function() return anim.parse_model(BVH).clips[1] end,
  rig_pose = function() return anim.parse_model(BVH).skeleton:pose() end,
  Character = function(get) return anim.character({ skeleton = get("Skeleton"), gaze = {} }):play(get("Clip")) end,
  Blend = function() return anim.character(anim.parse_model(BVH)):blend({ 0 }) end,
  States = function() return anim.states(STATES) end,
  Body = function(get) return get("States"):on(get("Sprite")) end,
  Action = function(get) return get("Body"):fire("run") end,
  saved_body = function(get) return get("Body"):save() end,
  Climb = function() return anim.climb(anim.climbs.default) end,
  Move = function() return anim.climb(anim.climbs.default):start("chest_jump", LEDGE) end,
  Climber = function(get) return anim.climber(get("Move")) end,
}

local calls = {
  { "anim.humanoid" },
  { "anim.skeleton", {
    { name = "pelvis", position = { 0, 1, 0 } },
    { name = "head", parent = "pelvis", position = { 0, 0.5, 0 }, rotation = { 0, 0, 0, 1 }, scale = { 1, 1, 1 } },
    roles = { hips = "pelvis", spine1 = 2 }, fit = true,
  } },
  { "Skeleton:count" }, { "Skeleton:name", 1 }, { "Skeleton:index", "head" }, { "Skeleton:find", "head" },
  { "Skeleton:parent", 2 }, { "Skeleton:role", "hips" }, { "Skeleton:pose", "stance" }, { "Skeleton:figure" },
  { "Skeleton:height" }, { "Skeleton:bounds", "head" },
  { "Skeleton:mask", { spine1 = 1, head = 0.5 } },
  { "Pose:position", 1 }, { "Pose:rotation", "head" }, { "Pose:scale", 2 }, { "Pose:world", "head" },
  { "Pose:set_position", 1, 0, 1, 0 }, { "Pose:set_rotation", 2, 0.1, 0, 0, 1 }, { "Pose:set_scale", 2, 1, 2, 1 },
  { "Pose:matrices", a.room }, { "Pose:matrices" }, { "Pose:reset" }, { "Pose:copy", a.Pose },
  { "Skeleton:morphs" }, { "Pose:morph", "smile" }, { "Pose:set_morph", 2, 0.5 },
  { "Pose:blend", a.Pose, 0.5, a.Mask }, { "Pose:skeleton" },
  { "anim.ik.two_bone", a.Pose, "thigh_l", "shin_l", "foot_l", 0.2, 0.4, 0.4, { pole = { 0, 1, 1 }, weight = 1 } },
  { "anim.ik.look_at", a.Pose, "head", 1, 1.4, 9, { axis = { 0, 0, 1 }, limit = 1.2, weight = 0.5 } },

  { "anim.routine", DANCE }, { "Routine:apply", a.Pose, 0.4, 0.8 }, { "anim.wave", 0.3, 2, 0.25, 3, 4 },
  { "anim.routine", { beats = 2, travel = { 0, 0.5 }, turn = 1, footwork = {
    { 0, "left", x = 0.1, y = 0.1, z = 0.1, turn = 0.2, pivot = 0.1, on = "toe", time = 0.4, lift = 0.1 },
    { 1, "both" } } } },
  { "anim.routine", { poses = { { 0, time = 1, clap = true, shift = { 0, -0.1, 0 }, hips = { 0.1, 0, 0 },
    chest = { 0, 0.1, 0 }, head = { 0, 0, 0.1 }, left = { wrist = 0.2 }, right = { twist = 0.2 },
    arms = { 0.3, 0.2, 0.4, elbow = { 1, 0, 0 }, hand = "fist", shrug = 0.1 } } } } },
  { "Routine:beats" }, { "Routine:travel", 2.5, a.Skeleton }, { "Routine:mirror" },
  { "anim.choreography", { { "groove", bars = 1, mirror = true }, { a.Routine, beats = 3 }, bpm = 90, metre = 3 } },
  { "anim.choreography", { { DANCE, section = "a" }, tempo = { { beat = 2, section = "a" } }, bars = 2 } },
  { "anim.formation", "wedge", 3, 2 },
  { "anim.crowd", a.Skeleton, 3 }, { "Crowd:set", 2, a.Routine, 0.1, 0.5 }, { "Crowd:set", 1, DANCE },
  { "Crowd:apply", 0.4 }, { "Crowd:count" }, { "Crowd:rotation", 2, "head" }, { "Crowd:pose", 2, a.Pose },
  { "Crowd:matrices", a.room }, { "Crowd:matrices" },

  { "anim.parse_model", GLB, { roles = { hips = "upper" }, files = { side = "" } } }, { "anim.parse_model", BVH },
  { "anim.bake", a.Character, { duration = 0.1, fps = 20, format = "bvh", name = "Take" } },
  { "anim.load_model", "model", { roles = { hips = 1 } }, file = 1 },
  { "Clip:apply", a.rig_pose, 0.2, 0.5 }, { "Clip:add", a.rig_pose, 0.2, 0.5 }, { "Clip:retarget", a.Skeleton },
  { "Mesh:skin", a.mesh_pose, a.room, { stride = 32, position = 0, normal = 20 } },
  { "Mesh:palette", a.mesh_pose, a.room }, { "Texture:bytes" }, { "Texture:image" },

  { "anim.character", a.Skeleton }, { "anim.character", a.Model }, { "anim.character", a.Model, { springs = false } },
  { "Character:express", "happy", 0.5, { fade = 0.1 } }, { "Character:gaze", { 1, 1.6, 3 }, { fade = 0.1 } },
  { "Character:play", a.Clip, { fade = 0.2, loop = false, speed = -1, events = { [0.3] = nothing } } },
  { "Character:play", a.Clip, { root_motion = true, beat = a.Beat, beats = 2 } },
  { "Character:play", a.Clip, { mask = a.Mask, additive = true } }, { "Character:play" },
  { "Character:play", a.Clip, { time = 0.1, sync = true, restart = true, weight = 0.5, mirror = true } },
  { "Blend:set", 0.5 }, { "Blend:duration" }, { "Blend:weight", 1 }, { "Character:blend", CLIP_AT },
  { "Character:layer", a.Pose, { mask = { spine1 = 1 }, weight = 0.5, fade = 0.1 } }, { "Character:layer", nothing },
  { "Character:dance", a.Routine, { plant = true, weight = 0.5, beat = a.Beat } }, { "Character:dance", DANCE },
  { "Character:look_at", "head", { 1, 1.6, 3 }, { limit = 1, axis = { 0, 0, 1 } } },
  { "Character:reach", "hand_r", cup, { pole = { 0, 1, -1 }, weight = 0.5 } }, { "Character:reach", "hand_r" },
  { "Character:stop", a.Clip, { fade = 0.1 } }, { "Character:stop", a.Pose },
  { "Character:ground", nothing, { fade = 0.1, weight = 0.5 } }, { "Character:ground" }, { "Character:turn" },
  { "Character:spring", { "neck", "head", stiffness = 0.3, damping = 0.2, gravity = 1, radius = 0.02 } },
  { "Character:spring", { "neck", radius = { 0.02 }, down = { 1, -1, 0 }, center = "hips", colliders = {} } },
  { "Character:collider", { "hips", "spine1", radius = 0.1, offset = { 0, 0, 0 }, tail = { 0, 0.1, 0 } } },
  { "Character:place", 0, 0, 1, 0, 0, 0, 1 }, { "Character:reset_springs" }, { "Character:playing" },
  { "Character:travel" }, { "Character:update", 0.02 }, { "Character:update", 0.1 }, { "Character:update", 0.4 },

  { "anim.climb", {
    zones = { chest = { 0.1, 0.9 } }, steep = 0.3, jumps = { up = { duration = 0.2 } },
    {
      name = "chest_jump", zone = "chest", moves = { "jump_on" }, duration = 0.5, when = yes, clip = "run",
      path = { { { 0, 0 } }, { { 0.5, 1 }, { 0.4, 0.2 }, 0.8 }, { { 1, 1 } } }, events = { grab = 0.1, stand = 0.9 },
      hold = "grab", poses = { { 0 }, { 0.5, hips = { 0.5, to = { -0.1, 0.6 } }, head = -0.4 }, { 1 } },
    },
  } },
  { "Climb:select", { ledge = 1.2, height = 1.8, forward = 3, rise = 2 } }, { "Climb:gaps" },
  { "Climb:start", "chest_jump", LEDGE },
  { "Climb:start", "knees", { from = { 0, 9 }, to = { 3, 5 }, sprite = a.Sprite } },
  { "Climb:start", "knees", { from = { 0, 0 }, to = { 1, 0.5 }, character = a.Character, clips = { knees = a.Clip } } },
  { "Move:at", 0.2 }, { "Move:position" }, { "Move:on", "grab", nothing }, { "Move:holding" }, { "Move:resume" },
  { "Move:cancel" }, { "Move:cancelled" }, { "Move:apply", a.Pose, 0.3 },
  { "anim.climber", a.Move, a.Skeleton }, { "Climber:facing" }, { "Climber:scale" }, { "Climber:height" },
  { "Climber:hold", "hand_l" }, { "Climber:gripping", 0.3 },

  { "anim.states", {
    fade = 0.1, transitions = { { from = "hit", to = "idle", fade = 0, via = "run" } },
    facing = {
      by = { "vx", "vy" }, directions = 4, tags = { right = "%s_side" }, art = "left", start = "up", dead_zone = 1,
      margin = 0.1,
    },
    { "hit", action = true, buffer = 0.1, spans = { hit = { 0, 0.1 } }, speed = 2, events = { [0] = nothing } },
    { "climb", climb = a.Climb, when = yes },
    { "move", when = "moving", blend = { walk = 1, run = 2 }, by = "speed", sync = true, root_motion = true },
    { "idle", clip = "run", loop = false, mirror = true, fade = 0 },
  } },
  { "States:on", a.Sprite, {}, { clips = { run = "run" } } },
  { "States:on", a.Character, {}, { clips = { run = a.Clip } } },
  { "Body:update", 0.02 }, { "Body:update", 0.7 }, { "Body:fire", "run" }, { "Body:state" }, { "Body:action" },
  { "Body:facing" }, { "Body:during", "hit" }, { "Body:entered", "hit" }, { "Body:save" },
  { "Body:restore", a.saved_body }, { "Body:release" }, { "Group:add", a.Body },
  { "Action:done" }, { "Action:result" }, { "Action:move" }, { "Action:onend", nothing }, { "Action:stop" },
}
-- stylua: ignore end

return { makers = makers, calls = with_players(calls, "Move") }
