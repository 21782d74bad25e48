-- stage:transition: mixes a recording of the picture before a change with the live picture. Private.
local root = (...):match("^(.*)%.stage%.verbs%.[^.]*$")
local check = require(root .. ".base.check")
local easing = require(root .. ".tween.easing")
local fields = require(root .. ".stage.actor.fields")
local kinds = require(root .. ".stage.verbs.transition_kinds")
local new_gpu = require(root .. ".stage.draw.gpu")
local new_proxy = require(root .. ".stage.draw.canvas_proxy")
local paint = require(root .. ".stage.draw.paint")
local recording = require(root .. ".stage.draw.recording")
local records = require(root .. ".stage.actor.record")
local story = require(root .. ".stage.verbs.story")

local NAMES = check.choices("fade", "dissolve", "wipe", "iris", "push", "mask")
local DIRECTIONS = check.choices("left", "right", "up", "down")
local TERMS = { "level", "across", "down", "radial", "gain", "before_x", "before_y", "after_x", "after_y" }
local MOST_NESTED = 3 -- transitions that interrupt one another; each takes up to three of a canvas's groups

---@class anim.TransitionOptions
---@field ease? any linear by default
---@field color? number[] that a fade goes through
---@field direction? "left"|"right"|"up"|"down" in which a wipe or a push moves
---@field softness? number the width of the edge, as a share of the whole way
---@field center? [number, number] of an iris, in the picture
---@field reverse? boolean an iris closes, and a mask's dark parts go first
---@field mask? string|anim.Image

---@class anim.Transition
---@field kind string
---@field options table
---@field clock { progress: number }
---@field handle anim.Handle
---@field before anim.Recording
---@field under? anim.Transition the one that was under way in that picture, held where it was
---@field depth integer how many lie under it
---@field mix anim.TransitionMix
---@field proxy? any this and the rest belong to the canvas that it is drawn on
---@field gpu? anim.Gpu
---@field kept table<function, anim.CanvasTexture> the pictures that do not change, by what draws them
---@field groups integer that it has open
local Transition = {}
Transition.__index = Transition

function Transition:release()
  if self.gpu then
    self.gpu:drop(self.gpu.holder)
    self.gpu:sweep()
  end
  for _, texture in pairs(self.kept) do
    texture:release()
  end
  self.proxy, self.gpu, self.kept = nil, nil, {}
  if self.under then
    self.under:release()
  end
end

---@param self anim.Transition
local function draw_recording(self)
  recording.play(self.before, self.proxy, self.gpu)
end

local compose

---@param self anim.Transition
---@param stage anim.Stage
local function draw_before(self, stage)
  if self.under then
    compose(self.under, stage, draw_recording, self)
  else
    draw_recording(self)
  end
end

---@param self anim.Transition
local function draw_mask(self)
  local canvas, image = self.proxy, self.options.mask
  local width, height = canvas:size()
  local across, down = image:size()
  canvas:push()
  canvas:scale(width / across, height / down)
  canvas:image(self.gpu:texture(image), 0, 0)
end

---@param self anim.Transition
local function draw_color(self)
  self.proxy:clear(self.options.color)
end

---Draws a picture in a group that it leaves open.
---@param self anim.Transition
---@param stage anim.Stage
---@param draw fun(argument: any, stage: anim.Stage)
---@param argument any
local function draw_group(self, stage, draw, argument)
  stage._canvas:push_group()
  self.groups = self.groups + 1
  stage._canvas:clear_depth()
  draw(argument, stage)
  stage._proxy:_unwind(0)
  if argument.proxy then
    argument.proxy:_unwind(0)
  end
end

---Likewise for one that never changes. A canvas that can keep it draws it only once.
---@return anim.CanvasTexture? texture which stands in for the group
local function draw_still(self, stage, draw)
  if not self.kept[draw] then
    draw_group(self, stage, draw, self)
    if stage._canvas.pop_texture then
      self.kept[draw], self.groups = stage._canvas:pop_texture(), self.groups - 1
    end
  end
  return self.kept[draw]
end

---@param self anim.Transition
---@param stage anim.Stage
---@param draw_after fun(argument: any, stage: anim.Stage)
---@param argument any
function compose(self, stage, draw_after, argument)
  local canvas, mix, t = stage._canvas, self.mix, math.max(0, math.min(self.clock.progress, 1))
  if not self.gpu then
    local gpu = new_gpu(canvas)
    gpu.holder = records.new({}, stage._load, "") -- an owner for what the canvas makes
    self.proxy = new_proxy(canvas)
    self.gpu = gpu
  end
  local is_fade, can_mix = self.kind == "fade", canvas.pop_transition
  if is_fade and t < 0.5 then
    draw_after, argument = draw_color, self
  end
  draw_group(self, stage, draw_after, argument)
  local before = draw_still(self, stage, is_fade and t >= 0.5 and draw_color or draw_before)
  local mask = can_mix and self.options.mask and draw_still(self, stage, draw_mask) or nil
  local width, height = canvas:size()
  local zoom = math.min(width / self.before.width, height / self.before.height)
  for i = 1, #TERMS do
    mix[TERMS[i]] = 0
  end
  mix.x, mix.y = width / 2, height / 2
  kinds[self.kind].mix(mix, t, self.options, self.before.width * zoom, self.before.height * zoom, zoom)
  if can_mix then
    canvas:pop_transition(mix, before, mask)
  else
    canvas:pop_group(1 - (is_fade and mix.level or t))
    canvas:pop_group(1)
  end
  self.groups = 0
end

---Undoes what an error has left open.
---@param self? anim.Transition
---@param canvas anim.Canvas
local function unwind(self, canvas)
  if self and self.proxy then
    self.proxy:_unwind(0)
    unwind(self.under, canvas)
    for _ = 1, self.groups do
      canvas:pop_group(0)
    end
    self.groups = 0
  end
end

---@param stage anim.Stage which is open
function Transition:paint(stage)
  if stage.background ~= nil and fields.opacity(fields.color(stage.background, "", "background")) < 1 then
    stage._canvas:clear() -- a background replaces what was there
  end
  local ok, problem = pcall(compose, self, stage, paint, stage)
  if not ok then
    stage._proxy:_unwind(0)
    unwind(self, stage._canvas)
    error(problem, 0)
  end
end

---@param stage anim.Stage
---@param call string
---@param kind string
---@param given any
---@return table
local function read_options(stage, call, kind, given)
  local options = check.copy(check.options(given, kinds[kind].keys, call))
  easing.resolve(options.ease or "linear", call, "ease")
  options.color = check.copy(fields.color(options.color or { 0, 0, 0 }, call, "color"))
  options.center = options.center and { fields.pair(options.center, call, "center", "{x, y}") }
  check.choice(options.direction, DIRECTIONS, call, "direction")
  check.flag(options.reverse, false, call, "reverse")
  if check.not_negative(options.softness or 0, call, "softness") > 1 then
    check.expected(options.softness, call, "softness", "a number from 0 to 1")
  end
  options.mask = kind == "mask" and stage._load("image", options.mask, call .. ": mask") or nil
  return options
end

---@param stage anim.Stage
---@param call string
---@param kind any a name, or a table with the name first and then options
---@param seconds any
---@param change any
---@param given any
---@return anim.Handle
return function(stage, call, kind, seconds, change, given)
  if type(kind) == "table" and given == nil then
    given = check.copy(kind)
    kind, given[1] = kind[1] or kind.mask and "mask", nil
  end
  kind = check.choice(kind or false, NAMES, call, "kind")
  local state, options = stage._story, read_options(stage, call, kind, given)
  check.not_negative(seconds, call, "seconds")
  if change ~= nil then
    check.callable(change, call, "change")
  end
  if stage._busy == "stage:draw" then
    check.fail(call, "it cannot be called from within stage:draw")
  end
  local self = { kind = kind, options = options, clock = { progress = 0 }, mix = {}, kept = {}, groups = 0, depth = 0 }
  setmetatable(self, Transition)
  self.before = recording.take(stage, call)
  local last = state.transition
  if last and not last.handle:done() and last.depth < MOST_NESTED then
    self.under, self.depth = setmetatable(check.copy(last), Transition), last.depth + 1
    self.under.clock, self.under.kept, self.under.gpu = check.copy(last.clock), {}, nil
  end
  if change then
    change(stage)
  end
  if state.transition then
    state.transition:release()
  end
  self.handle = stage._group:to(self.clock, seconds, { progress = 1 }):ease(options.ease or "linear")
  state.transition = self
  story.on_end(state, self.handle, function()
    if state.transition == self then
      self:release()
      state.transition = nil
    end
  end)
  return self.handle
end
