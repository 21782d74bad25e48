-- Lets meshes hide the shapes, texts and figures of a 3D stage, which are painted with no depth test.
-- An opaque mesh that is wholly nearer than one of them is drawn again after it. The later wins a tie
-- in depth, so that brings back just the pixels that the mesh had. Private.
local root = (...):match("^(.*)%.stage%.draw%.[^.]*$")
local sort = require(root .. ".stage.draw.sort")

---The opaque meshes of the layer that is being drawn. Keys are depths less than 0, as in the draw order.
---@class anim.Cover
---@field package _ranks integer[] their places in the draw order
---@field package _keys number[] of their farthest points
---@field package _count integer
---@field package _taken integer
---@field package _painted number the key of the farthest flat look so far
---@field package _spare_ranks integer[]
---@field package _spare_keys number[]
local Cover = {}
Cover.__index = Cover

---Starts a layer.
function Cover:reset()
  self._count, self._taken, self._painted = 0, 0, math.huge
end

---Notes a mesh. They all come before the first flat look of their layer.
---@param rank integer
---@param farthest number depth
function Cover:mesh(rank, farthest)
  self._count = self._count + 1
  self._ranks[self._count], self._keys[self._count] = rank, -farthest
end

---Notes a flat look. They come from far to near.
---@param key number
function Cover:flat(key)
  if self._painted == math.huge then
    self._painted = key
    sort(self._ranks, self._keys, 1, self._count, self._spare_ranks, self._spare_keys)
  end
end

---Takes a mesh that has to be drawn again before an actor with this key.
---@param key number
---@return integer? rank
function Cover:take(key)
  local keys = self._keys
  while self._painted < math.huge and self._taken < self._count and keys[self._taken + 1] <= key do
    self._taken = self._taken + 1
    if keys[self._taken] > self._painted then
      return self._ranks[self._taken]
    end
  end
end

---@return anim.Cover
return function()
  local self = setmetatable({ _ranks = {}, _keys = {}, _spare_ranks = {}, _spare_keys = {} }, Cover)
  self:reset()
  return self
end
