-- A stage's picture at one moment, kept as the calls that draw it. It needs no canvas, so it is the same whichever
-- frames are drawn, and stays sharp at any scale. Private.
local root = (...):match("^(.*)%.stage%.draw%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.core")
local error_context = require(root .. ".base.error_context")
local fields = require(root .. ".stage.actor.fields")
local getmetatable = require(root .. ".native.getmetatable")
local new_proxy = require(root .. ".stage.draw.canvas_proxy")
local paint = require(root .. ".stage.draw.paint")

local unpack = rawget(table, "unpack") or rawget(_G, "unpack")

---Stands for a texture or a mesh, which the canvas that shows the recording will make.
---@class anim.RecordedObject
---@field kind "texture"|"mesh"
---@field source any
local Object = {}
Object.__index = Object

function Object:size()
  return self.source:size()
end

function Object.release() end

---@class anim.RecordedCall
---@field name string
---@field count integer of its arguments
---@field [integer] any

---@class anim.Recording
---@field width number
---@field height number
---@field [integer] anim.RecordedCall

---Looks fill the same tables and buffers again for each call.
---@param value any
---@return any
local function copy(value)
  if check.is(value, "anim.Buffer") then
    return core.copy_floats(value, "", "buffer")
  elseif type(value) ~= "table" or getmetatable(value) then
    return value
  end
  local result = {}
  for key, field in next, value do
    result[key] = copy(field)
  end
  return result
end

---The canvas's methods that draw or change its state, and give nothing else.
-- stylua: ignore
local DRAWING = check.keys(
  "clear", "clear_depth", "color", "line", "polygon", "circle", "text", "image", "triangles",
  "push", "pop", "translate", "rotate", "scale", "push_group", "pop_group", "pop_transition"
)

---@param list anim.Recording
---@return table canvas which is also the stage's `gpu`
local function new_recorder(list)
  local recorder = {}
  local names = check.copy(DRAWING)
  names.glare_source = true
  for name in pairs(names) do
    recorder[name] = function(self, ...)
      local call = copy({ ... })
      call.name, call.count = name, select("#", ...)
      list[#list + 1] = call
      return self
    end
  end
  function recorder.size()
    return list.width, list.height
  end
  local objects = {}
  for _, kind in ipairs({ "texture", "mesh" }) do
    recorder[kind] = function(_, source)
      objects[source] = objects[source] or setmetatable({ kind = kind, source = source }, Object)
      return objects[source]
    end
  end
  return recorder
end

local recording = { DRAWING = DRAWING }

---@param stage anim.Stage which is not being drawn
---@param call string
---@return anim.Recording
function recording.take(stage, call)
  local list = { width = stage.size[1], height = stage.size[2] }
  local canvas, proxy, gpu, busy, current, key =
    stage._canvas, stage._proxy, stage._gpu, stage._busy, stage._current, stage._key
  local recorder, frame = new_recorder(list), check.copy(stage._frame)
  function recorder.open() end
  function recorder.drop(_, record) -- an actor's own `draw` may remove one
    if gpu then
      gpu:drop(record)
    end
  end
  stage._canvas, stage._proxy, stage._gpu, stage._busy = recorder, new_proxy(recorder), recorder, "stage:draw"
  local ok, problem = pcall(paint, stage)
  local culprit = stage._current
  stage._proxy:_unwind(0)
  stage._canvas, stage._proxy, stage._gpu, stage._busy, stage._current, stage._key =
    canvas, proxy, gpu, busy, current, key
  stage._frame.gpu, stage._frame.zoom, stage._frame.left, stage._frame.top = gpu, frame.zoom, frame.left, frame.top
  if not ok then
    local place = culprit and call .. ": " .. culprit.label or call
    if culprit then -- as in a draw, this names a bad field that the stage's arithmetic has tripped over
      error_context.call(place, fields.check, culprit.actor)
    end
    error_context.raise(place, problem)
  end
  return list
end

---@param value any
---@param gpu anim.Gpu
---@return any value with the canvas's own object in place of a recorded one
local function resolve(value, gpu)
  if getmetatable(value) ~= Object then
    return value
  end
  return value.kind == "texture" and gpu:texture(value.source) or gpu:mesh(value.source, value.source)
end

local options, matrix = {}, core.buffer(16)

---Triangles take no transform, so their matrix is narrowed to the picture's part of the canvas.
---@param call anim.RecordedCall
---@param canvas anim.Canvas
---@param gpu anim.Gpu
---@param across number
---@param down number
local function play_triangles(call, canvas, gpu, across, down)
  for key in next, options do
    options[key] = nil
  end
  for key, value in next, call[3] or options do
    options[key] = resolve(value, gpu)
  end
  for i = 1, 16 do
    local value = options.matrix and options.matrix[i] or i % 5 == 1 and 1 or 0
    matrix[i] = value * (i % 4 == 1 and across or i % 4 == 2 and down or 1)
  end
  options.matrix = matrix
  canvas:triangles(resolve(call[1], gpu), call[2], options)
end

---Draws it scaled to fit, and centred, as a stage is. It leaves a push for its caller to undo.
---@param list anim.Recording
---@param canvas any
---@param gpu anim.Gpu
function recording.play(list, canvas, gpu)
  local width, height = canvas:size()
  local zoom = math.min(width / list.width, height / list.height)
  canvas:push()
  canvas:translate((width - list.width * zoom) / 2, (height - list.height * zoom) / 2)
  canvas:scale(zoom, zoom)
  for i = 1, #list do
    local call = list[i]
    if call.name == "triangles" then
      play_triangles(call, canvas, gpu, list.width * zoom / width, list.height * zoom / height)
    elseif call.count == 0 then
      canvas[call.name](canvas)
    elseif canvas[call.name] then
      canvas[call.name](canvas, resolve(call[1], gpu), unpack(call, 2, call.count))
    end
  end
end

return recording
