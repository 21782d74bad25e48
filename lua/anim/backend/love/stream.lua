-- What a canvas has been told to draw and has not drawn yet: vertices, indices, and a list of runs
-- that each take one draw call. Recording touches no graphics state. Private.
local root = (...):match("^(.*)%.backend%.love%.[^.]*$")
local floats = require(root .. ".backend.love.floats")
local graphics = require(root .. ".backend.love.graphics")
local keep = require(root .. ".backend.love.keep")
local new_instances = require(root .. ".backend.love.skins").instances

local huge, max, min = math.huge, math.max, math.min
local FIRST = floats.FIRST

-- A position is x w, y w, z, w, where x and y are the canvas's. A part is in texels.
local STRIDE = 14
local FORMAT = {
  { "VertexPosition", "float", 4 },
  { "Tint", "float", 4 },
  { "VertexTexCoord", "float", 2 },
  { "Part", "float", 4 },
}

---@class anim.LoveRun
---@field kind string the name of a step in replay.lua
---@field first integer its first index
---@field texture anim.LoveTexture|false
---@field skin anim.LoveSkin|false
---@field blend anim.BlendMode
---@field flash number the share by which its colours move toward `flash_r`, `flash_g` and `flash_b`
---@field [string] any

---@class anim.LoveStream
---@field vertices number[]
---@field indices integer[]
---@field vertex_count integer
---@field index_count integer
---@field runs anim.LoveRun[]
---@field run_count integer
---@field instances anim.LoveInstances
---@field crowd integer|false the first run of the last actor, if it and all since then are skinned and opaque
---@field cursor integer the run after the one that was last started or joined
---@field package _vertex_room integer
---@field package _index_room integer
---@field package _vertex_data love.ByteData?
---@field package _index_data love.ByteData?
---@field package _mesh love.Mesh?
local Stream = {}
Stream.__index = Stream

---Makes room for so many more.
---@param vertices integer
---@param indices integer
function Stream:reserve(vertices, indices)
  if self.vertex_count + vertices > self._vertex_room then
    local room = max(256, 2 * self._vertex_room, self.vertex_count + vertices)
    self.vertices, self._vertex_data = floats.grow("float", room * STRIDE, self.vertices, self.vertex_count * STRIDE)
    keep(self, "vertices", self._vertex_data)._vertex_room = room
  end
  if self.index_count + indices > self._index_room then
    local room = max(1024, 2 * self._index_room, self.index_count + indices)
    self.indices, self._index_data = floats.grow("uint32_t", room, self.indices, self.index_count)
    keep(self, "indices", self._index_data)._index_room = room
  end
end

---Starts a run, which lasts until the next one starts.
---@param kind string
---@param texture? anim.LoveTexture
---@return anim.LoveRun
function Stream:start(kind, texture)
  local count = self.run_count + 1
  local run = self.runs[count] or {}
  self.runs[count], self.run_count, self.crowd = run, count, false
  run.kind, run.first, run.texture, run.skin = kind, self.index_count + 1, texture or false, false
  run.blend, run.flash_r, run.flash_g, run.flash_b, run.flash = "alpha", 0, 0, 0, 0
  if texture then
    texture:_hold()
  end
  return run
end

---@param kind string
---@return anim.LoveRun? run the last one, if it is of that kind and is laid down plainly
function Stream:last(kind)
  local run = self.runs[self.run_count]
  return run and run.kind == kind and run.blend == "alpha" and run.flash == 0 and run or nil
end

---@param kind string
---@return boolean whether any run is of that kind
function Stream:has(kind)
  for i = 1, self.run_count do
    if self.runs[i].kind == kind then
      return true
    end
  end
  return false
end

---Adds a flat vertex.
---@param state anim.LoveState its transform and colour
---@param x number
---@param y number
function Stream:point(state, x, y)
  local v, at = self.vertices, self.vertex_count * STRIDE
  v[at + 1], v[at + 2] = state.xx * x + state.xy * y + state.x, state.yx * x + state.yy * y + state.y
  v[at + 3], v[at + 4], v[at + 5], v[at + 6], v[at + 7], v[at + 8] = 0, 1, state.r, state.g, state.b, state.a
  if FIRST == 1 then -- a table must have no holes
    v[at + 9], v[at + 10], v[at + 11], v[at + 12], v[at + 13], v[at + 14] = 0, 0, 0, 0, 0, 0
  end
  self.vertex_count = self.vertex_count + 1
end

---Joins the last vertices into a fan round the first of them.
---@param count integer
function Stream:fan(count)
  local indices, at, hub = self.indices, self.index_count, self.vertex_count - count + FIRST
  for i = 1, count - 2 do
    indices[at + 1], indices[at + 2], indices[at + 3], at = hub, hub + i, hub + i + 1, at + 3
  end
  self.index_count = at
end

---Whether an open group holds just one shape or card. Its triangles cannot overlap, so it needs no layer.
---@param opener anim.LoveRun
---@return boolean
function Stream:is_one_fan(opener)
  local run, indices = self:last("flat") or self:last("painted"), self.indices
  if not run or self.runs[self.run_count - 1] ~= opener then
    return false
  elseif run.kind == "painted" then
    return self.index_count - run.first == 5 and run.cutoff < 0 and (not run.depth or run.depth == "test")
  end
  for i = run.first + 3, self.index_count, 3 do
    if indices[i] ~= indices[run.first] then
      return false
    end
  end
  return true
end

-- stylua: ignore
local SETTINGS = {
  "kind", "blend", "flash", "flash_r", "flash_g", "flash_b",
  "texture", "filter", "range", "whole", "wrap_u", "wrap_v", "depth", "cull", "cutoff",
}
local OF_FLAT = 6 -- how many of those a flat run has

---@param a anim.LoveRun
---@param b anim.LoveRun
---@return boolean
local function are_alike(a, b)
  for i = 1, a.kind == "flat" and OF_FLAT or #SETTINGS do
    if a[SETTINGS[i]] ~= b[SETTINGS[i]] then
      return false
    end
  end
  return true
end

---Closes a group that is one fan by drawing that in place, so that a crowd of sparks is one draw call.
---@param alpha number
---@param blend anim.BlendMode
---@param ... number the flash's r, g, b and share
function Stream:ungroup(alpha, blend, ...)
  local runs, count, v = self.runs, self.run_count - 1, self.vertices
  local opener, run = runs[count], runs[count + 1]
  for at = opener.skipped * STRIDE + 8, self.vertex_count * STRIDE, STRIDE do
    v[at] = min(v[at], 1) * alpha
  end
  run.blend, run.flash_r, run.flash_g, run.flash_b, run.flash = blend, ...
  runs[count], runs[count + 1], self.run_count = run, opener, count
  if count > 1 and are_alike(run, runs[count - 1]) then
    if run.texture then
      run.texture:_let_go()
    end
    self.run_count, run.texture = count - 1, false
  end
end

---The box round the vertices after the first few. It has no end if one is behind the eye.
---@param skipped integer
---@return number left
---@return number top
---@return number right
---@return number bottom
function Stream:bounds(skipped)
  local v, left, top, right, bottom = self.vertices, huge, huge, -huge, -huge
  for at = skipped * STRIDE, (self.vertex_count - 1) * STRIDE, STRIDE do
    local w = v[at + 4]
    local x, y = v[at + 1] / w, v[at + 2] / w
    if not (w > 0 and x == x and y == y) then
      return -huge, -huge, huge, huge
    end
    left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
  end
  return left, top, right, bottom
end

---@return love.Mesh? mesh with all that was recorded, if that has any triangles
function Stream:upload()
  if self.instances.used > 0 then
    self.instances:upload()
  end
  if self.index_count == 0 then
    return nil
  elseif self._mesh and self._mesh:getVertexCount() < self._vertex_room then
    self._mesh:release()
    self._mesh = nil
  end
  self._mesh = self._mesh or graphics.newMesh(FORMAT, self._vertex_room, "triangles", "dynamic")
  keep(self, "mesh", self._mesh)
  floats.send_vertices(self._mesh, self.vertices, self._vertex_data, self.vertex_count, STRIDE)
  floats.send_indices(self._mesh, self.indices, self._index_data, self.index_count)
  return self._mesh
end

---Forgets what was recorded.
function Stream:reset()
  for i = 1, self.run_count do
    local run = self.runs[i]
    if run.texture then
      run.texture:_let_go()
    end
    if run.skin then
      run.skin:let_go()
    end
    run.kind, run.texture, run.skin = "", false, false
  end
  self.vertex_count, self.index_count, self.run_count, self.crowd, self.instances.used = 0, 0, 0, false, 0
end

---Frees its memory too. It can be used again.
function Stream:release()
  self:reset()
  self.instances:release()
  if self._mesh then
    self._mesh:release()
  end
  self.vertices, self.indices, self._vertex_data, self._index_data, self._mesh = nil, nil, nil, nil, nil
  self._vertex_room, self._index_room, self.runs = 0, 0, {}
  keep(self, "vertices", nil)
  keep(self, "indices", nil)
end

return {
  STRIDE = STRIDE,
  ---@return anim.LoveStream
  new = function()
    local self = { vertex_count = 0, index_count = 0, run_count = 0, runs = {}, _vertex_room = 0, _index_room = 0 }
    self.instances, self.crowd, self.cursor = new_instances(), false, 0
    return setmetatable(self, Stream)
  end,
}
