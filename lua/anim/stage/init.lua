-- anim.stage: the actors of one scene, with its camera, lights and timeline.
local root = (...):gsub("%.init$", ""):match("^(.*)%.stage$")
local actor_list = require(root .. ".stage.actor_list")
local actors = require(root .. ".stage.actor.init")
local arrange = require(root .. ".stage.draw.arrange")
local asset_cache = require(root .. ".stage.asset_cache")
local calls = require(root .. ".tween.calls")
local camera = require(root .. ".stage.camera")
local check = require(root .. ".base.check")
local error_context = require(root .. ".base.error_context")
local fields = require(root .. ".stage.actor.fields")
local follow = require(root .. ".stage.follow")
local glare = require(root .. ".stage.glare")
local groups = require(root .. ".time.group")
local lighting = require(root .. ".stage.lighting")
local new_gpu = require(root .. ".stage.draw.gpu")
local new_occlusion = require(root .. ".stage.draw.occlusion")
local new_proxy = require(root .. ".stage.draw.canvas_proxy")
local order = require(root .. ".stage.draw.order")
local parents = require(root .. ".stage.actor.parents")
local parts = require(root .. ".stage.actor.parts")
local records = require(root .. ".stage.actor.record")
local setup = require(root .. ".stage.setup")
local update = require(root .. ".stage.update")
local verbs = require(root .. ".stage.verbs.init")

---@class anim.Stage
---@field group anim.Group which `update` drives; its clock is the stage's
---@field size [number, number] of its picture
---@field camera anim.Camera
---@field lights? any
---@field ambient? number[]
---@field background? number[]
---@field glare? anim.GlareOptions for whoever owns the picture to apply after `draw`
---@field dialogue? anim.DialogueStyle
---@field tempo? anim.Tempo
---@field beat? anim.Beat which counts the tempo's beats on the stage's clock
---@field timeline? anim.Timeline
---@field script? anim.Script
---@field _group anim.Group
---@field _bands? anim.Bands
---@field _load anim.AssetLoader
---@field _actors anim.ActorList
---@field _order anim.DrawOrder
---@field _listed? anim.Actor[] what `order` last gave, until an actor is removed
---@field _added integer actors so far
---@field _time_reads integer
---@field _occlusion anim.Occlusion
---@field _follow anim.Follow
---@field _frame anim.StageFrame
---@field _lights any
---@field _story anim.Story
---@field _watched table[]
---@field _canvas any while it is open, as are the next two
---@field _proxy any
---@field _gpu any
---@field _busy string|false the call that is walking the actors
---@field _closing boolean whether a close waits for the end of a draw
---@field _current anim.ActorRecord|false the actor to name in an error
---@field _key string|boolean and the key whose value is at work, or true while its look draws
local Stage = { __name = "anim.Stage" }
Stage.__index = Stage
verbs.define(Stage)

local DRAW = "stage:draw"
local WIDTH, HEIGHT = 640, 360
local NONE = {}

---@param self anim.Stage
---@param record anim.ActorRecord
local function remove(self, record)
  parents.unlink(record)
  if record.children then
    for child in pairs(record.children) do
      if parents.linked(child) then
        remove(self, child)
      else
        parents.unlink(child)
      end
    end
  end
  actor_list.remove(self._actors, record)
  order.remove(self._order, record)
  record.stage, self._listed = nil, nil
  if self._gpu then
    self._gpu:drop(record)
  end
  if not self._busy then
    actor_list.compact(self._actors)
  end
end

---@param self anim.Stage
---@param record anim.ActorRecord
---@param label string
local function admit(self, record, label)
  local actor, now, last = record.actor, groups.now(self._group), record.stage
  local enter = actor.enter == nil and 0 or check.not_negative(actor.enter, "", "enter")
  if actor.name ~= nil then
    check.type(actor.name, "string", "", "name")
  end
  if last then
    update.sync(last, record, groups.now(last._group)) -- so that a fault in its fields leaves it there
    remove(last, record)
  end
  record.label = label
  record.stage, record.added, record.start, record.clock = self, now, now + enter, now + enter
  actor_list.add(self._actors, record, actor.name)
  update.sync(self, record, now)
  if record.dance and (self.beat or last and last.beat) then
    parts.join_beat(actor, record)
  end
  parents.link_if_present(record)
  if self._gpu then
    self._gpu:open(record)
  end
  if record.fader and (actor.enter or record.fade and record.fade.at_once) then
    record.fader:appear(record.start)
  end
end

---@param self anim.Stage
---@param actor any
---@param call string
---@param member_label? string
local function add(self, actor, call, member_label)
  local record = records.of(actor)
  if record and record.stage == self then
    return
  end
  local label = member_label or actors.label(actor, self._added + 1)
  record = record or actors.make(actor, self._load, call, label)
  record.label = record.stage and record.label or label
  local ok, problem = pcall(admit, self, record, label)
  if not ok then
    if record.stage == self then
      remove(self, record)
    end
    error_context.raise(call .. ": " .. record.label, problem)
  end
  self._added = self._added + (member_label and 0 or 1)
  if not record.members then
    return
  end
  for _, i in ipairs(record.look.line_up(record, camera.is_3d(self.camera), self.size[2])) do
    ok, problem = pcall(add, self, record.members[i], call, ("%s: member %d"):format(record.label, i))
    if not ok then
      remove(self, record)
      error(problem, 0)
    end
  end
end

---@param self anim.Stage
local function close(self)
  local gpu, list, canvas = self._gpu, self._actors, self._canvas
  self._canvas, self._proxy, self._gpu, self._frame.gpu, self._closing = nil, nil, nil, nil, false
  if gpu then
    for i = 1, list.count do
      if list[i] then
        gpu:drop(list[i])
      end
    end
    gpu:sweep()
    verbs.release(self)
  end
  -- The canvas that anim.love made for this stage alone goes with it.
  if type(canvas) == "table" and rawget(canvas, "owned_by_stage") then
    canvas:release()
  end
end

---@param call string
---@param record anim.ActorRecord
---@param key string|boolean as the stage's `_key`
---@param problem any
local function raise_for_actor(call, record, key, problem)
  local place = call .. ": " .. record.label
  if key ~= "update" and key ~= true then
    -- The stage's own arithmetic may have tripped over a bad field, and then this says which.
    error_context.call(place, fields.check, record.actor)
  end
  error_context.raise(type(key) == "string" and place .. ": " .. key or place, problem)
end

---Runs a walk over the actors. Whatever happens in it, the stage and the canvas are left in order.
---@param self anim.Stage
---@param call string
---@param walk fun(stage: anim.Stage, argument: any)
---@param argument any
local function run(self, call, walk, argument)
  local outer, outer_record, outer_key = self._busy, self._current, self._key
  self._busy, self._current, self._key = call, false, false
  local ok, problem = pcall(walk, self, argument)
  local record, key = self._current, self._key
  self._busy, self._current, self._key = outer, outer_record, outer_key
  if call == DRAW then
    self._proxy:_unwind(0)
    self._gpu.holder = nil
    if self._closing then
      close(self)
    end
  end
  if not outer then
    actor_list.compact(self._actors)
    if self._gpu then
      self._gpu:sweep()
    end
  end
  if not ok and record then
    record.filed = false -- its look may have changed before the error
    raise_for_actor(call, record, key, problem)
  elseif not ok and call == "stage:update" then
    error(problem, 0) -- from a tween, a timer or a script, which says where
  elseif not ok then
    error_context.raise(call, problem)
  end
end

---@param self anim.Stage
---@param call string
local function check_idle(self, call)
  if check.object(self, Stage, call)._busy then
    check.fail(call, "it cannot be called from within %s", self._busy)
  end
end

---Adds an actor, and takes it from any other stage. One that is already here stays as it is.
---@param actor anim.Actor
---@return anim.Actor actor
function Stage:add(actor)
  local call = "stage:add"
  add(check.object(self, Stage, call), check.type(actor, "table", call, "actor"), call)
  return actor
end

---@param actor anim.Actor|string an actor or its name; nothing happens if it is not on this stage
---@return anim.Stage self
function Stage:remove(actor)
  local call = "stage:remove"
  local record = check.object(self, Stage, call)._actors.named[actor] or records.of(actor)
  if not record and type(actor) ~= "string" then
    check.expected(actor, call, "actor", "an actor or its name")
  elseif record and record.stage == self then
    remove(self, record)
  end
  return self
end

---@param name string
---@return anim.Actor? actor the first of that name to be added, of those that are here
function Stage:find(name)
  local record = check.object(self, Stage, "stage:find")._actors.named[check.type(name, "string", "stage:find", "name")]
  return record and record.actor
end

---The actors in the order in which they are drawn, hidden ones too.
---@return anim.Actor[] actors a list that the stage never changes; the same one until the order changes
function Stage:order()
  if check.object(self, Stage, "stage:order")._busy ~= DRAW then
    run(self, "stage:order", arrange.run)
  end
  self._listed = order.list(self._order, self._listed or {})
  return self._listed
end

---Moves the group on, and then each actor in order of adding.
---@param dt number seconds, not negative
---@return anim.Stage self
function Stage:update(dt)
  local call = "stage:update"
  check_idle(self, call)
  run(self, call, update.run, check.not_negative(dt, call, "dt"))
  verbs.update(self, call)
  return self
end

---@return number seconds since it was made; in a callback of its group, that callback's own moment
function Stage:time()
  self._time_reads = check.object(self, Stage, "stage:time")._time_reads + 1
  return groups.now(self._group)
end

---@param self anim.Stage
local function open_each(self)
  local list = self._actors
  for i = 1, list.count do
    if list[i] then
      self._current, self._key = list[i], list[i].look and list[i].look.key or false
      self._gpu:open(list[i])
    end
  end
end

---@param self anim.Stage
---@param canvas any
---@param call string
local function open(self, canvas, call)
  check.canvas(canvas, "push", call)
  if canvas ~= self._canvas then
    close(self)
    self._canvas, self._proxy, self._gpu = canvas, new_proxy(canvas), new_gpu(canvas)
    local ok, problem = pcall(run, self, call == DRAW and "stage:open" or call, open_each)
    if not ok then
      close(self)
      error(problem, 0)
    end
  end
end

---Has a canvas make the actors' textures and meshes. A stage is open on one canvas at a time.
---@param canvas anim.Canvas
---@return anim.Stage self
function Stage:open(canvas)
  if check.object(self, Stage, "stage:open")._busy == DRAW then
    check_idle(self, "stage:open")
  end
  open(self, canvas, "stage:open")
  return self
end

---Draws every actor, and opens the stage first if need be. The canvas keeps its transform and colour.
---@param canvas? anim.Canvas the one that it is open on by default
---@return anim.Stage self
function Stage:draw(canvas)
  check_idle(self, DRAW)
  open(self, canvas == nil and self._canvas or canvas, DRAW)
  run(self, DRAW, verbs.paint)
  return self
end

---Frees all that the canvas has made for it. The actors stay, and it can be opened again.
---@return anim.Stage self
function Stage:close()
  if check.object(self, Stage, "stage:close")._busy == DRAW then
    self._closing = true
  else
    close(self)
  end
  verbs.silence(self)
  return self
end

local stages = {}

---@param options any
---@param call string
---@param scene_group? anim.Group of a scene, whose stage keeps its size on any canvas
---@param log? anim.StoryLog of that scene
---@return anim.Stage
function stages.new(options, call, scene_group, log)
  options = check.options(options, setup.KEYS, call)
  local folder, script, size = options.folder, options.script, setup.size(options.size)
  local load = asset_cache.from(folder ~= nil and check.type(folder, "string", call, "folder") or nil)
  local group, follows = scene_group or calls.group(), not (size or scene_group)
  size = size or { WIDTH, HEIGHT }
  local self = setmetatable({
    size = size,
    group = group,
    camera = camera.check(call, options.camera, not follows and size[1] or nil, not follows and size[2] or nil),
    lights = options.lights,
    ambient = options.ambient,
    background = options.background,
    glare = glare.check(options.glare, call),
    tempo = setup.tempo(options.tempo, load),
    _group = group,
    _bands = setup.bands(options.bands),
    _load = load,
    _actors = actor_list.new(),
    _added = 0,
    _order = order.new(setup.sorts(options.layers), setup.ranking(options.textures, load)),
    _frame = { view = camera.view(), follows_canvas = follows, zoom = 1, left = 0, top = 0 },
    _follow = follow.new(),
    _watched = NONE,
    _occlusion = new_occlusion(),
    _time_reads = 0,
    _busy = false,
    _closing = false,
    _current = false,
    _key = false,
  }, Stage)
  verbs.open(self, options, call, log)
  error_context.call(call, lighting.read, self)
  if self.background ~= nil then
    fields.color(self.background, call, "background")
  end
  if script ~= nil then
    check.callable(script, call, "script")
  end
  if self.tempo then
    self.beat = group:add(require(root .. ".time.beat.init").new({ tempo = self.tempo }))
  end
  for i, actor in ipairs(options.actors == nil and NONE or check.list(options.actors, call, "actors")) do
    add(self, check.type(actor, "table", call, "actor " .. i), call)
  end
  for _, record in ipairs(self._actors) do
    ---@cast record anim.ActorRecord
    error_context.call(call .. ": " .. record.label, parents.of, record)
  end
  if follow.is_active(self) then
    error_context.call(call, follow.update, self, 0, true)
  end
  if options.timeline ~= nil then
    self.timeline = setup.timeline(self, options.timeline)
  end
  self.script = script and group:script(function()
    script(self)
  end)
  return self
end

---@param options? anim.StageOptions
---@return anim.Stage
function stages.make(options)
  return (stages.new(options, "anim.stage"))
end

---@param stage anim.Stage
---@return anim.StageFrame frame how it was last fitted to its canvas, and its view; to read
function stages.frame(stage)
  return stage._frame
end

---@param stage anim.Stage
---@return string|false call its update or draw, if one is under way
function stages.busy(stage)
  return stage._busy
end

---@param stage anim.Stage
---@return integer count of the calls of `stage:time`
function stages.time_reads(stage)
  return stage._time_reads
end

---@param stage anim.Stage
---@return boolean whether no actor has anything that an update would change
function stages.is_still(stage)
  local list, now = stage._actors, groups.now(stage._group)
  for i = 1, list.count do
    local record = list[i]
    if record then
      local actor = record.actor
      local plays = actor.update or record.sprite or record.character or actor.motion and not record.arrived
      if plays or record.fader or actor.leave or now < record.start then
        return false
      end
    end
  end
  return not follow.is_active(stage)
end

return stages
