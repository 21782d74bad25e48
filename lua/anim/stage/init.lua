-- anim.stage: the actors of one scene, with its camera, lights and timeline.
local root = (...):gsub("%.init$", ""):match("^(.*)%.stage$")
local actors = require(root .. ".stage.actor.init")
local blame = require(root .. ".base.error_context")
local camera = require(root .. ".stage.camera")
local cast = require(root .. ".stage.actor_list")
local check = require(root .. ".base.check")
local designs = require(root .. ".stage.asset_cache")
local fields = require(root .. ".stage.actor.fields")
local glare = require(root .. ".stage.glare")
local groups = require(root .. ".time.group")
local lighting = require(root .. ".stage.lighting")
local new_cover = require(root .. ".stage.draw.occlusion")
local new_gpu = require(root .. ".stage.draw.gpu")
local new_guard = require(root .. ".stage.draw.canvas_proxy")
local order = require(root .. ".stage.draw.order")
local paint = require(root .. ".stage.draw.paint")
local records = require(root .. ".stage.actor.record")
local setup = require(root .. ".stage.setup")
local step = require(root .. ".stage.step")

local ACTOR, LOOK, STAGE, START, CLOCK = records.ACTOR, records.LOOK, records.STAGE, records.START, records.CLOCK
local REFILE, FADER, FADES_IN = records.REFILE, records.FADER, records.FADES_IN

---@class anim.Stage
---@field group anim.Group which `update` drives; its clock is the stage's
---@field size [number, number] of its picture
---@field camera anim.Camera
---@field lights? any
---@field ambient? number[]
---@field background? number[]
---@field glare? anim.GlareOptions for whoever owns the picture to apply after `draw`
---@field timeline? anim.Timeline
---@field script? anim.Script
---@field _group anim.Group
---@field _fit "fit"|"follow" whether its size is scaled to the canvas, or taken from it
---@field _bands? anim.Bands
---@field _design anim.DesignLoader
---@field _cast anim.Cast
---@field _order anim.DrawOrder
---@field _listed anim.Actor[] what `order` last gave
---@field _listed_records? anim.ActorRecord[] and their records
---@field _queue any[] the pictures of a draw
---@field _noted integer[] by slot of the cast, an actor's row in that, or 0
---@field _added integer actors so far
---@field _cover anim.Cover
---@field _frame anim.StageFrame
---@field _zoom number with `_left` and `_top`, how the stage's size is fitted to the canvas
---@field _left number
---@field _top number
---@field _lights any
---@field _watched table[]
---@field _canvas any while it is open, as are the next two
---@field _guard any
---@field _gpu any
---@field _busy string|false the call that is walking the actors
---@field _closing boolean whether a close waits for the end of a draw
---@field _current anim.ActorRecord|false the actor to name in an error
---@field _key string|boolean and its key, or true for that of its look
local Stage = { __name = "anim.Stage" }
Stage.__index = Stage

local DRAW = "stage:draw"
local WIDTH, HEIGHT = 640, 360
local NONE = {}

---@param self anim.Stage
local function tidy(self)
  if cast.tidy(self._cast) then
    self._order.stale = true
  end
end

---@param self anim.Stage
---@param record anim.ActorRecord
local function remove(self, record)
  cast.remove(self._cast, record)
  order.remove(self._order, record)
  record[STAGE], self._listed, self._listed_records = false, NONE, nil
  if self._gpu then
    self._gpu:drop(record)
  end
  if not self._busy then
    tidy(self)
  end
end

---@param self anim.Stage
---@param record anim.ActorRecord
---@param label string
local function admit(self, record, label)
  local actor, now, last = record[ACTOR], self._group._now, record[STAGE]
  local enter = actor.enter == nil and 0 or check.not_negative(actor.enter, record.call, "enter")
  if actor.name ~= nil then
    check.type(actor.name, "string", record.call, "name")
  end
  if last then
    step.settle(last, record, last._group._now) -- so that a fault in its fields leaves it there
    remove(last, record)
  end
  record.call = label
  record[STAGE], record._added, record[START], record[CLOCK] = self, now, now + enter, now + enter
  cast.add(self._cast, record, actor.name)
  step.settle(self, record, now)
  if self._gpu then
    self._gpu:open(record)
  end
  if record[FADER] and (actor.enter or record[FADES_IN]) then
    record[FADER]:appear(record[START])
  end
end

---@param self anim.Stage
---@param actor any
---@param call string
local function add(self, actor, call)
  local record = actors.record(actor)
  if record and record[STAGE] == self then
    return
  end
  local label = actors.label(actor, self._added + 1)
  record = record or actors.make(actor, self._design, call, label)
  record.call = record[STAGE] and record.call or label
  local ok, problem = pcall(admit, self, record, label)
  if not ok then
    if record[STAGE] == self then
      remove(self, record)
    end
    blame.actor(call, record.call, problem)
  end
  self._added = self._added + 1
end

---@param self anim.Stage
local function close(self)
  local gpu, list, canvas = self._gpu, self._cast, self._canvas
  self._canvas, self._guard, self._gpu, self._frame.gpu, self._closing = nil, nil, nil, nil, false
  if gpu then
    self._queue = {}
    for i = 1, list.count do
      if list[i] then
        gpu:drop(list[i])
      end
    end
    gpu:sweep()
  end
  -- The canvas that anim.love made for this stage alone goes with it.
  if type(canvas) == "table" and rawget(canvas, "_on_close") then
    canvas:_on_close()
  end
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
    self._guard:_unwind(0)
    self._gpu.holder = nil
    if self._closing then
      close(self)
    end
  end
  if not outer then
    tidy(self)
    if self._gpu and self._gpu:sweep() then
      self._queue = {} -- its old rows would keep what was freed
    end
  end
  if not ok and record then
    record[REFILE] = true -- its look may have changed before the error
    key = key == true and record[LOOK].key or key
    local sound, reason = pcall(fields.check, record[ACTOR], record.call)
    local users_own = key == "update" or key == "draw"
    blame.actor(call, record.call, (sound or users_own) and problem or reason, key or nil)
  elseif not ok and call == "stage:update" then
    error(problem, 0) -- from a tween, a timer or a script, which says where
  elseif not ok then
    blame.raise(call, problem)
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
  local record = check.object(self, Stage, call)._cast.named[actor] or actors.record(actor)
  if not record and type(actor) ~= "string" then
    check.expected(actor, call, "actor", "an actor or its name")
  elseif record and record[STAGE] == self then
    remove(self, record)
  end
  return self
end

---@param name string
---@return anim.Actor? actor the first of that name to be added, of those that are here
function Stage:find(name)
  local record = check.object(self, Stage, "stage:find")._cast.named[check.type(name, "string", "stage:find", "name")]
  return record and record[ACTOR]
end

---@param list any[]
---@param count integer
---@return any[] copy of so many
local function first_of(list, count)
  local copy = {}
  for i = 1, count do
    copy[i] = list[i]
  end
  return copy
end

---The actors in the order in which they are drawn, hidden ones too.
---@return anim.Actor[] actors a list that the stage never changes; the same one until the order changes
function Stage:order()
  if check.object(self, Stage, "stage:order")._busy ~= DRAW then
    run(self, "stage:order", paint.arrange)
  end
  local list, listed, known, count = self._order, self._listed, self._listed_records or {}, 0
  local fresh = listed == NONE and {} or nil
  for i = 1, list.count do
    local record = list[i]
    if record then
      count = count + 1
      if known[count] ~= record then
        fresh = fresh or first_of(listed, count - 1)
        known[count], fresh[count] = record, record[ACTOR]
      elseif fresh then
        fresh[count] = listed[count]
      end
    end
  end
  self._listed, self._listed_records = fresh or listed, known
  return self._listed
end

---Moves the group on, and then each actor in order of adding.
---@param dt number seconds, not negative
---@return anim.Stage self
function Stage:update(dt)
  local call = "stage:update"
  check_idle(self, call)
  run(self, call, step.update, check.not_negative(dt, call, "dt"))
  return self
end

---@return number seconds since it was made; in a callback of its group, that callback's own moment
function Stage:time()
  return check.object(self, Stage, "stage:time")._group._now
end

---@param self anim.Stage
local function open_each(self)
  local list = self._cast
  for i = 1, list.count do
    if list[i] then
      self._current, self._key = list[i], list[i][LOOK] and list[i][LOOK].key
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
    self._canvas, self._guard, self._gpu = canvas, new_guard(canvas), new_gpu(canvas)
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
  run(self, DRAW, paint.draw)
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
  return self
end

local stages = {}

---@param options any
---@param call string
---@param owners_group? anim.Group of a scene, whose stage keeps its size on any canvas
---@return anim.Stage
function stages.new(options, call, owners_group)
  options = check.options(options, setup.KEYS, call)
  local folder, script, size = options.folder, options.script, setup.size(options.size)
  local design = designs.from(folder ~= nil and check.type(folder, "string", call, "folder") or nil)
  local group, fit = owners_group or groups.group(), (size or owners_group) and "fit" or "follow"
  size = size or { WIDTH, HEIGHT }
  local eye = camera.check(call, options.camera, fit ~= "follow" and size[1] or nil, fit ~= "follow" and size[2] or nil)
  -- stylua: ignore
  local self = setmetatable({
    size = size, group = group, camera = eye, lights = options.lights, ambient = options.ambient,
    background = options.background, glare = glare.check(options.glare, call),
    _group = group, _fit = fit, _bands = setup.bands(options.bands), _design = design, _cast = cast.new(),
    _order = order.new(setup.sorts(options.layers), setup.ranking(options.textures, design)), _listed = NONE,
    _added = 0, _frame = { view = camera.view() }, _watched = NONE, _zoom = 1, _left = 0, _top = 0,
    _queue = {}, _noted = {}, _cover = new_cover(), _busy = false, _closing = false, _current = false, _key = false,
  }, Stage)
  blame.call(call, lighting.read, self)
  if self.background ~= nil then
    fields.color(self.background, call, "background")
  end
  if script ~= nil then
    check.callable(script, call, "script")
  end
  for i, actor in ipairs(options.actors == nil and NONE or check.list(options.actors, call, "actors")) do
    add(self, check.type(actor, "table", call, "actor " .. i), call)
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

return stages
