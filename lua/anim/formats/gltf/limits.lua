-- Counts what a glTF file unpacks to, and refuses one that is past a limit before any of it is read.
-- Other faults are left for the readers to find. Private.
local root = (...):match("^(.*)%.formats%.gltf%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.core")
local each_shown = require(root .. ".formats.gltf.shown")
local morphs = require(root .. ".formats.gltf.morphs")

-- Accessors may overlap, be used many times, or have no data at all, so a small file could ask for
-- any amount of memory. It gets this many numbers, and so many more for each of its bytes.
local FREE_NUMBERS, NUMBERS_A_BYTE = 2 ^ 20, 32
local TRIANGLES = 4
local VERTEX_COST = 10 -- a position, a normal and a colour
local MORPH_COST = 32 -- a morph's tables, or those of a channel for it
local RUN = 64 -- the vertices that are kept together if a morph target moves one
local MESH_COST = 128 -- a mesh's own table, as a count of numbers

---@class anim.GltfBudget
---@field data anim.GltfData
---@field left number
---@field unpacked table<integer, boolean> by accessor
local Budget = {}
Budget.__index = Budget

---@param count number
---@param place string
function Budget:spend(count, place)
  if count > self.left then
    local cause = "%s: a count of %.0f more numbers is larger than a file of this size can hold"
    check.fail(self.data.call, cause, place, count)
  end
  self.left = self.left - count
end

---An accessor is unpacked once, however many use it.
---@param index integer?
function Budget:unpack(index)
  if index and not self.unpacked[index] then
    self.unpacked[index] = true
    self:spend(self.data:size(index), ("accessors[%d]"):format(index))
  end
end

---@param index integer? an accessor, which its user copies
---@param place string
function Budget:copy(index, place)
  if index then
    self:unpack(index)
    self:spend(self.data:size(index), place)
  end
end

---@param budget anim.GltfBudget
---@param animation table
---@param place string
local function count_clip(budget, animation, place)
  local keys = 0
  for _, channel in ipairs(animation.channels) do
    local sampler = animation.samplers[channel.sampler + 1]
    if sampler and channel.target.node then
      if channel.target.path == "weights" then -- each is stored as four numbers
        local document = budget.data.document
        local count = channel.target.element and 1 or morphs.count(document, document.nodes[channel.target.node + 1])
        budget:spend(MORPH_COST * count + 4 * budget.data:size(sampler.output), place)
      end
      budget:copy(sampler.input, place)
      budget:copy(sampler.output, place)
      keys = keys + budget.data.document.accessors[sampler.output + 1].count
    elseif sampler then
      budget:unpack(sampler.input)
    end
  end
  if keys > core.max_keys then
    check.fail(budget.data.call, "%s: %.0f keys in a clip is past the limit of %d", place, keys, core.max_keys)
  end
end

---A target is unpacked only for a moment, and of a sparse one only the runs that it moves are kept.
---@param budget anim.GltfBudget
---@param index integer? an accessor
---@param place string
local function count_target(budget, index, place)
  if index then
    local accessor = budget.data.document.accessors[index + 1]
    local size, patches = budget.data:size(index), accessor.sparse and accessor.sparse.count or 0
    budget:spend(accessor.bufferView and size or math.min(size, size / RUN + 3 * RUN * patches), place)
  end
end

---UVs are left out, as they are never more than the positions.
---@param budget anim.GltfBudget
---@param node table
---@param primitive table
---@param place string
local function count_shape(budget, node, primitive, place)
  local call, document, attributes = budget.data.call, budget.data.document, primitive.attributes
  budget:copy(attributes.POSITION, place)
  budget:copy(attributes.NORMAL, place)
  budget:copy(attributes.COLOR_0, place)
  local vertices = document.accessors[attributes.POSITION + 1].count
  if vertices > core.max_vertices then
    check.fail(call, "%s: %d vertices is past the limit of %d", place, vertices, core.max_vertices)
  end
  budget:unpack(primitive.indices)
  local corners = primitive.indices and budget.data:size(primitive.indices) or vertices
  budget:spend(3 * corners, place)
  local weights = node.weights or document.meshes[node.mesh + 1].weights
  for target = 1, math.min(#weights, #primitive.targets) do
    if weights[target] ~= 0 then
      budget:copy(primitive.targets[target].POSITION, place)
      budget:copy(attributes.NORMAL and primitive.targets[target].NORMAL, place)
    end
  end
  for _, target in ipairs(primitive.targets) do
    count_target(budget, target.POSITION, place)
    count_target(budget, attributes.NORMAL and target.NORMAL, place)
    if not attributes.NORMAL then -- its normals are worked out, at each corner
      budget:spend(primitive.mode == TRIANGLES and corners or 3 * corners, place)
    end
  end
  local sets = 0
  while node.skin and attributes["JOINTS_" .. sets] do
    budget:copy(attributes["JOINTS_" .. sets], place)
    budget:copy(attributes["WEIGHTS_" .. sets], place)
    sets = sets + 1
  end
  if not attributes.NORMAL then -- flat normals may need a vertex at each corner, and a strip has three for each
    budget:spend((primitive.mode == TRIANGLES and corners or 3 * corners) * (VERTEX_COST + 8 * sets), place)
  end
  if 4 * sets > core.max_influences then
    check.fail(call, "%s: %d joints a vertex is past the limit of %d", place, 4 * sets, core.max_influences)
  end
end

---@param data anim.GltfData
return function(data)
  local budget = setmetatable({ data = data, left = FREE_NUMBERS + NUMBERS_A_BYTE * data.bytes, unpacked = {} }, Budget)
  for i, animation in ipairs(data.document.animations) do
    count_clip(budget, animation, ("animations[%d]"):format(i - 1))
  end
  for i, skin in ipairs(data.document.skins) do
    budget:copy(skin.inverseBindMatrices, ("skins[%d]"):format(i - 1))
  end
  for i, node in ipairs(data.document.nodes) do
    local count, place = morphs.count(data.document, node), ("nodes[%d]"):format(i - 1)
    if count > core.max_targets then
      check.fail(data.call, "%s: %d morph targets is past the limit of %d", place, count, core.max_targets)
    end
    budget:spend(MORPH_COST * count, place)
  end
  local skinned, rigid = {}, {}
  each_shown(data.document, function(_, node, primitive, place, instances)
    local copies = 1
    for _, index in pairs(instances or {}) do
      budget:unpack(index)
      copies = math.max(copies, data.document.accessors[index + 1].count)
    end
    budget:spend(MESH_COST * copies, place)
    -- Nodes share a shape, unless they have morph weights of their own.
    local counted = node.weights and {} or node.skin and skinned or rigid
    if not counted[primitive] then
      counted[primitive] = true
      count_shape(budget, node, primitive, place)
    end
  end)
end
