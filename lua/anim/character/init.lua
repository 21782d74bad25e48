-- anim.character: a pose that clips, layers, a dance, IK goals, a face and springs move, in that order.
local root = (...):gsub("%.init$", ""):match("^(.*)%.character$")
local blend_space = require(root .. ".base.blend_space")
local blends = require(root .. ".character.clips.blend")
local check = require(root .. ".base.check")
local clips = require(root .. ".character.clips.init")
local core = require(root .. ".native.ffi.init")
local dancing = require(root .. ".character.dancing")
local face = require(root .. ".character.face")
local getmetatable = require(root .. ".native.getmetatable")
local goals = require(root .. ".character.goals")
local ground = require(root .. ".character.ground")
local idle = require(root .. ".character.idle")
local layers = require(root .. ".character.layers")
local read = require(root .. ".character.read")
local track = require(root .. ".character.clips.track")
local clip_instance = require(root .. ".character.clips.clip_instance")

---@class anim.Character
---@field [1] anim.CharacterSource
---@field pose anim.Pose as of the last update
---@field skeleton anim.Skeleton
---@field _pose anim.Pose
---@field _idle anim.IdlePoses
---@field _mix anim.Pose scratch space for any stage of an update
---@field _scratch anim.Pose likewise
---@field _clips table<string|integer, anim.Clip>
---@field _retargeted table<anim.Clip, anim.Clip>
---@field _tracks anim.ClipTrack[] the first is the whole body's
---@field _settings anim.ClipSettings
---@field _masks table<table, anim.Mask>
---@field _layers anim.Layer[]
---@field _queue (anim.Layer|false)[]
---@field _dancing anim.Dancing
---@field _limbs anim.Limb[]
---@field _face anim.CharacterFace|false
---@field _springs any
---@field _model anim.Model|false
---@field _attached table<string, table>
---@field _placed_by "user"|"stage"|false "stage" only until the user calls `place`
---@field _updated boolean whether it has been updated
---@field _x number with `_y`, `_z` and `_turn`, the travel of the last update
---@field _y number
---@field _z number
---@field _turn number
---@field _ground? anim.Ground
---@field _placement? anim.Placement
local Character = { __name = "anim.Character" }
Character.__index = Character

local NEW, STOP = check.keys("springs"), check.keys("fade")
local new_source = require(root .. ".character.source")(Character)

---@param self any
---@param call string
---@return anim.Character self brought up to the present moment, if a group drives it
local function present(self, call)
  check.object(self, Character, call)[1]:catch_up()
  return self
end

---Cross-fades to a clip. If it already plays, it carries on with the new options.
---@param clip? string|integer|anim.Clip|anim.Blend nil stops every clip, or those of the `mask` and `additive` given
---@param options? anim.PlayOptions
---@return anim.Character self
function Character:play(clip, options)
  clips.play(present(self, "character:play"), clip, options)
  self[1].stale = true
  self[1]:changed()
  return self
end

---Makes a blend of clips, to play as one.
---@param positions table<string|integer|anim.Clip, number|number[]> of each clip: all numbers, or all `{x, y}`
---@return anim.Blend
function Character:blend(positions)
  local call, keys = "character:blend", {}
  check.object(self, Character, call)
  local space = blend_space.new(positions, call, "positions")
  for i, entry in ipairs(space) do
    keys[i] = entry.key
  end
  return (blends.new(self, space, keys, call))
end

---The clip that moves the whole body.
---@return (anim.Clip|anim.Blend)? clip as it was given to `play`
---@return number? seconds within it; a blend's phase
---@return boolean? done whether it has played to its end, and holds there
function Character:playing()
  local body = present(self, "character:playing")._tracks[1]
  local playing = body[#body]
  if playing.clip and not playing.source.show then
    return playing.source, playing.time, clip_instance.done(playing)
  end
  return nil
end

---How far `root_motion` went in the last update, in model space as it was before that.
---@return number x, number y, number z
function Character:travel()
  present(self, "character:travel")
  return self._x, self._y, self._z
end

---How far `root_motion` turned in the last update.
---@return number radians about the figure's up; above 0 is to its left
function Character:turn()
  return present(self, "character:turn")._turn
end

---Lays a pose over the clips, and over the layers before it.
---@param layer? anim.Pose|anim.LayerFunction nil stops every layer
---@param options? anim.LayerOptions
---@return anim.Character self
function Character:layer(layer, options)
  layers.set(present(self, "character:layer"), layer, options)
  return self
end

---Fades out one clip or one layer.
---@param what string|integer|anim.Clip|anim.Blend|anim.Pose|anim.LayerFunction
---@param options? { fade: number? }
---@return anim.Character self
function Character:stop(what, options)
  local call = "character:stop"
  present(self, call)
  local fade = read.fade(check.options(options, STOP, call), call)
  if layers.accepts(what) then
    layers.stop(self, what, fade)
  else
    clips.stop(self, clips.find(self, what, call), fade, 1)
    self[1]:changed()
  end
  return self
end

---Eases into a dance, over whatever else the character does.
---@param routine? anim.Routine|anim.RoutineData nil stops
---@param options? anim.DanceOptions
---@return anim.Character self
function Character:dance(routine, options)
  present(self, "character:dance")
  if routine and not self._dancing[1] then -- a game may ask for its dance in every frame
    core.check_dancer(self.skeleton)
  end
  dancing.set(self._dancing, routine, options)
  return self
end

---Sets the feet on slopes and stairs, and lowers the hips to suit.
---@param fn? anim.GroundFunction nil stops
---@param options? anim.GoalOptions
---@return anim.Character self
function Character:ground(fn, options)
  ground.set(present(self, "character:ground"), fn, options)
  return self
end

---Bends the limb above a joint, so that the joint comes to a point.
---@param tip anim.Joint such as "hand_r"
---@param target? anim.Target nil lets go
---@param options? anim.ReachOptions
---@return anim.Character self
function Character:reach(tip, target, options)
  local call = "character:reach"
  goals.set(present(self, call), true, tip, target, options, call)
  return self
end

---Turns a joint toward a point.
---@param joint anim.Joint such as "head"
---@param target? anim.Target nil looks away
---@param options? anim.GazeOptions
---@return anim.Character self
function Character:look_at(joint, target, options)
  local call = "character:look_at"
  goals.set(present(self, call), false, joint, target, options, call)
  face.follow(self, joint, target, options, call)
  return self
end

---Holds an expression or a morph target at a weight, over what the clips give it.
---@param morph? string|integer nil lets them all go
---@param weight? number|false 1 by default; false lets it go
---@param options? { fade: number? }
---@return anim.Character self
function Character:express(morph, weight, options)
  face.express(present(self, "character:express"), morph, weight, options)
  return self
end

---Turns the eyes toward a point.
---@param target? anim.Target nil leaves them to the head's `look_at`, or else to the clips
---@param options? { fade: number? }
---@return anim.Character self
function Character:gaze(target, options)
  face.gaze(present(self, "character:gaze"), target, options)
  return self
end

---@param self anim.Character
---@param call string
local function springs(self, call)
  self._springs = present(self, call)._springs or core.springs(self.skeleton)
  return self._springs
end

---Makes a chain of joints trail and swing.
---@param chain anim.SpringOptions
---@return anim.Character self
function Character:spring(chain)
  local call = "character:spring"
  springs(self, call):add(chain, call)
  return self
end

---Keeps springs out of a sphere or a capsule on the body.
---@param shape anim.ColliderOptions
---@return anim.Character self
function Character:collider(shape)
  local call = "character:collider"
  springs(self, call):collide(shape, call)
  return self
end

---Says where the model is in the world, for its springs and its ground. The pose stays in model space.
---@param x number
---@param y number
---@param z number
---@param qx? number with the rest of its rotation; none by default
---@param qy? number
---@param qz? number
---@param qw? number
---@return anim.Character self
function Character:place(x, y, z, qx, qy, qz, qw)
  springs(self, "character:place"):place(x, y, z, qx, qy, qz, qw)
  if self._placed_by == "stage" then
    self._springs:reset() -- the first call is a teleport
  end
  self._placed_by = "user"
  ground.place(self, x, y, z, qx or 0, qy or 0, qz or 0, qw or 1, 1, 1)
  return self
end

---Settles the springs, as after a teleport.
---@return anim.Character self
function Character:reset_springs()
  springs(self, "character:reset_springs"):reset()
  return self
end

---Moves on, writes `pose`, and then calls the events that fell due.
---@param dt number seconds, not negative
---@return anim.Pose pose
function Character:update(dt)
  local call = "character:update"
  local source = present(self, call)[1]
  source:advance(check.not_negative(dt, call, "dt") + 0.0)
  source:fire("update")
  source:changed()
  return self._pose
end

---For the library's other folders.
local characters = {}

---Gives a character its model's own springs, which are hanging still at its first update.
---@param self anim.Character
---@param model anim.Model
local function add_springs(self, model)
  local call = "anim.character"
  for _, shape in ipairs(check.type(model.colliders or {}, "table", call, "model, colliders")) do
    springs(self, call):collide(shape, call .. ": model, colliders")
  end
  for _, chain in ipairs(check.type(model.springs or {}, "table", call, "model, springs")) do
    springs(self, call):add(chain, call .. ": model, springs")
    self._springs:reset()
  end
end

---@param model anim.Model|anim.Skeleton
---@param options? { springs: boolean? }
---@return anim.Character
function characters.new(model, options)
  local swings = check.flag(check.options(options, NEW, "anim.character").springs, true, "anim.character", "springs")
  local is_model = type(model) == "table"
  local skeleton = is_model and model.skeleton or model --[[@as anim.Skeleton]]
  if not check.is(skeleton, "anim.Skeleton") then
    check.expected(model, "anim.character", "model", "a model or an anim.Skeleton")
  end
  local own = is_model and model.clips ~= nil and check.type(model.clips, "table", "anim.character", "model, clips")
  local pose = skeleton:pose()
  local self = setmetatable({
    pose = pose,
    skeleton = skeleton,
    _pose = pose,
    _model = is_model and model,
    _idle = idle.poses(skeleton),
    _mix = skeleton:pose(),
    _scratch = skeleton:pose(),
    _clips = own or {},
    _retargeted = setmetatable({}, { __mode = "k" }),
    _tracks = { track.new(nil, false) },
    _settings = {},
    _masks = setmetatable({}, { __mode = "v" }),
    _layers = {},
    _queue = {},
    _dancing = dancing.new(),
    _limbs = {},
    _face = face.new(skeleton, is_model and model.gaze or nil, "anim.character"),
    _attached = {},
    _placed_by = false,
    _updated = false,
    _x = 0,
    _y = 0,
    _z = 0,
    _turn = 0,
  }, Character)
  self[1] = new_source(self)
  if is_model and swings then
    add_springs(self, model --[[@as anim.Model]])
  end
  return self
end

---@param value any
---@return boolean
function characters.is(value)
  return getmetatable(value) == Character
end

---Whether `update` has written its pose yet.
---@param character anim.Character
---@return boolean
function characters.updated(character)
  return character._updated
end

---@param character anim.Character
---@return boolean
function characters.has_springs(character)
  return character._springs ~= nil
end

---@param character anim.Character
---@return boolean
function characters.has_ground(character)
  return character._ground ~= nil
end

---Tells a character's ground where it is on a stage: x, y, z, a rotation, a scale, and -1 if it is mirrored.
characters.place_on_ground = ground.place

characters.ground_slope = ground.slope

---@param character anim.Character
---@return boolean whether the user has called its `place`
function characters.placed_by_user(character)
  return character._placed_by == "user"
end

---As its `place`, on behalf of a stage.
---@param character anim.Character which has springs
function characters.place(character, x, y, z, qx, qy, qz, qw)
  character._springs:place(x, y, z, qx, qy, qz, qw)
  character._placed_by = character._placed_by or "stage"
end

---@param character anim.Character
---@return anim.Model? model unless it was made from a skeleton
function characters.model(character)
  return character._model or nil
end

---A table for another module's own data, which lives as long as the character. A weak table would
---not do: on Lua 5.1 and LuaJIT, a value that refers to its key is never collected.
---@param character anim.Character
---@param owner string
---@return table
function characters.attached(character, owner)
  character._attached[owner] = character._attached[owner] or {}
  return character._attached[owner]
end

return characters
