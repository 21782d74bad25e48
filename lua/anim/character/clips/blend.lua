-- anim.Blend: some of a character's clips, mixed by one or two parameters.
local root = (...):match("^(.*)%.character%.clips%.[^.]*$")
local blend_space = require(root .. ".base.blend_space")
local check = require(root .. ".base.check")
local getmetatable = require(root .. ".native.getmetatable")
local new_mix = require(root .. ".character.clips.mix")
local playable = require(root .. ".character.clips.playable")

---@class anim.Blend
---@field _character anim.Character
---@field _space anim.BlendSpace
---@field _sources anim.Clip[] as they were given, in the order of the space
---@field _weights number[] likewise
---@field _heaviest integer
---@field _x number
---@field _y number
---@field _mixes table<integer, anim.Mix> by whether they loop and are mirrored
local Blend = { __name = "anim.Blend" }
Blend.__index = Blend

local blends = {}

---@param self anim.Blend
---@param x number
---@param y number
function blends.set(self, x, y)
  if x ~= self._x or y ~= self._y then
    self._x, self._y, self._heaviest = x, y, blend_space.weigh(self._space, x, y, self._weights)
  end
end

---@param self anim.Blend
---@return number x
---@return number y
function blends.point(self)
  return self._x, self._y
end

---@param self anim.Blend
---@param loop boolean
---@param mirror boolean
---@param call string
---@return anim.Mix
function blends.mix(self, loop, mirror, call)
  local key = (loop and 1 or 2) + (mirror and 2 or 0)
  if not self._mixes[key] then
    local clips = {}
    for i, source in ipairs(self._sources) do
      clips[i] = playable.fit(self._character, source, mirror, call)
    end
    self._mixes[key] = new_mix(self, clips, loop)
  end
  return self._mixes[key]
end

---Sets its parameters, which take effect at once.
---@param x number
---@param y? number in a blend of two
---@return anim.Blend self
function Blend:set(x, y)
  local call = "blend:set"
  local source = check.object(self, Blend, call)._character[1]
  check.number(x, call, "x")
  if self._space.dimensions == 2 then
    check.number(y, call, "y")
  else
    check.no_spare(call, "(x)", y)
  end
  source:catch_up()
  blends.set(self, x + 0.0, (y or 0) + 0.0)
  source:changed()
  return self
end

---@return number seconds of one cycle at speed 1, with its parameters as they are
function Blend:duration()
  local call = "blend:duration"
  return (blends.mix(check.object(self, Blend, call), true, false, call):period())
end

---@param clip string|integer|anim.Clip
---@return number weight from 0 to 1
function Blend:weight(clip)
  local call = "blend:weight"
  local source, weight = playable.find(check.object(self, Blend, call)._character, clip, call), 0
  for i = 1, #self._sources do
    weight = weight + (self._sources[i] == source and self._weights[i] or 0)
  end
  return weight
end

---@param value any
---@return boolean
function blends.is(value)
  return getmetatable(value) == Blend
end

---@param character anim.Character
---@param space anim.BlendSpace
---@param clips any[] one for each of its entries: a clip, or its name or index
---@param call string
---@return anim.Blend
function blends.new(character, space, clips, call)
  local self =
    setmetatable({ _character = character, _space = space, _sources = {}, _weights = {}, _mixes = {} }, Blend)
  for i = 1, #space do
    self._sources[i] = playable.find(character, clips[i], call)
  end
  blends.mix(self, true, false, call)
  blends.set(self, 0.0, 0.0)
  return self
end

return blends
