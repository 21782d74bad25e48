-- Lets meshes hide the shapes, texts and figures of a 3D stage, which are painted with no depth test.
-- An opaque mesh that is wholly nearer than one of them is drawn again after it. The later wins a tie
-- in depth, so that brings back just the pixels that the mesh had. Private.
local root = (...):match("^(.*)%.stage%.draw%.[^.]*$")
local sort = require(root .. ".stage.draw.sort")

---The opaque meshes of the layer that is being drawn. Keys are negated depths, as in the draw order.
---@class anim.Occlusion
---@field package _places integer[] their places in the layer
---@field package _keys number[] of their farthest points
---@field package _count integer
---@field package _taken integer
---@field package _painted number the key of the farthest flat look so far
local Occlusion = {}
Occlusion.__index = Occlusion

---Starts a layer.
function Occlusion:reset()
  self._count, self._taken, self._painted = 0, 0, math.huge
end

---Notes a mesh. They all come before the first flat look of their layer.
---@param place integer
---@param farthest number depth
function Occlusion:mesh(place, farthest)
  self._count = self._count + 1
  self._places[self._count], self._keys[self._count] = place, -farthest
end

---Notes a flat look. They come from far to near.
---@param key number
function Occlusion:flat(key)
  if self._painted == math.huge then
    self._painted = key
    sort(self._places, self._keys, self._count)
  end
end

---Takes a mesh that has to be drawn again before an actor with this key.
---@param key number
---@return integer? place
function Occlusion:take(key)
  local keys = self._keys
  while self._painted < math.huge and self._taken < self._count and keys[self._taken + 1] <= key do
    self._taken = self._taken + 1
    if keys[self._taken] > self._painted then
      return self._places[self._taken]
    end
  end
end

---@return anim.Occlusion
return function()
  local self = setmetatable({ _places = {}, _keys = {} }, Occlusion)
  self:reset()
  return self
end
