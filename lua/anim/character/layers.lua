-- A character's pose layers. Private.
local root = (...):match("^(.*)%.character%.[^.]*$")
local check = require(root .. ".base.check")
local cross_fade = require(root .. ".character.cross_fade")
local fold = require(root .. ".character.fold")
local smooth_weight = require(root .. ".character.smooth_weight")
local read = require(root .. ".character.read")
local fade_list = require(root .. ".character.fade_list")

---@class anim.Layer: anim.FadeEntry
---@field source anim.Pose|function
---@field mask? anim.Mask
---@field history anim.Buffer of its blend

local layers = {}

local CALL = "character:layer"
local OPTIONS = check.keys("mask", "fade", "weight")

---@param value any
---@return boolean
local function is_pose(value)
  return check.is(value, "anim.Pose")
end

---Whether a value could be a layer.
---@param value any
---@return boolean
function layers.accepts(value)
  return check.can_call(value) or is_pose(value)
end

---@param character anim.Character
---@param source any the one to stop; all without it
---@param fade number
---@param except? anim.Layer
function layers.stop(character, source, fade, except)
  for _, layer in ipairs(character._layers) do
    if layer ~= except and (source == nil or layer.source == source) then
      fade_list.fade_out(layer, fade)
    end
  end
  fade_list.sweep(character._layers)
end

---@param character anim.Character
---@param source any
---@param options any
function layers.set(character, source, options)
  options = check.options(options, OPTIONS, CALL)
  local fade, weight = read.fade(options, CALL), read.weight(options, CALL)
  local list, mask, found = character._layers, read.mask(options, character._pose, character._masks, CALL), nil
  if is_pose(source) then
    read.pose(source, character._pose, CALL, "layer")
  elseif source ~= nil and not layers.accepts(source) then
    check.expected(source, CALL, "layer", "an anim.Pose, a function or nil")
  end
  if source == character._pose then
    check.fail(CALL, "layer: this is the character's own pose, which each update writes; give a copy")
  elseif source ~= nil then
    for _, layer in ipairs(list) do
      found = layer.source == source and layer.mask == mask and layer or found
    end
    if not found then
      found = { source = source, mask = mask, weight = smooth_weight.new(0), history = cross_fade.new(character._pose) }
      list[#list + 1] = found
    end
    fade_list.fade_to(found, weight, fade)
  end
  layers.stop(character, source, fade, found)
end

---@param character anim.Character
---@param layer anim.Layer
---@param dt number
local function show(character, layer, dt)
  local pose, shown = character._pose, layer.source
  if not is_pose(shown) then
    shown = shown(character._mix:copy(pose), dt)
    if is_pose(shown) then
      read.pose(shown, pose, "character:update", "the result of a layer")
    else
      shown = character._mix
    end
  end
  ---@cast shown anim.Pose
  cross_fade.blend(pose, character._scratch:copy(shown), layer.weight.value, layer.history, layer.mask)
end

---A layer's function may add and stop layers, so an update goes through a copy of the list.
---@param character anim.Character
---@return boolean? gone whether this layer or one before it has left
local function enqueue(i, gone, character, dt)
  local layer = character._layers[i]
  smooth_weight.step(layer.weight, dt)
  character._queue[i] = layer
  return gone or fade_list.faded_out(layer)
end

---@param character anim.Character
local function dequeue(i, _, character, dt)
  local layer = character._queue[i]
  character._queue[i] = false
  if layer and layer.weight.value > 0 then
    show(character, layer, dt)
  end
end

---@param character anim.Character
---@param dt number
function layers.update(character, dt)
  local count = #character._layers
  if fold(1, count, enqueue, false, character, dt) then
    fade_list.sweep(character._layers)
  end
  fold(1, count, dequeue, nil, character, dt)
end

return layers
