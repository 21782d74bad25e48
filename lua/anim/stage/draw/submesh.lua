-- A submesh: triangles with one material, which all the actors of a model or geometry share. Private.
local root = (...):match("^(.*)%.stage%.draw%.[^.]*$")
local core = require(root .. ".native.ffi.init")
local meshes = require(root .. ".rig.mesh")

local IDENTITY = core.buffer({ 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1 })
local WHITE = { 1, 1, 1, 1 }
local UNMOVED = core.new_transform()
local STRIDE, POSITION, NORMAL = 24, 0, 12

---@class anim.Submesh
---@field front anim.CanvasMeshDescription
---@field color number[] r, g, b, a, as the screen shows them
---@field translucent boolean its colours have alpha
---@field double_sided boolean
---@field cutoff number? its material is a mask, which drops pixels with less alpha
---@field unlit boolean?
---@field ramp anim.Buffer? its toon shading: the share of r, g and b in the shade, where that ends, and how steeply
---@field texture anim.Texture? its material's, which says how to wrap and filter
---@field emission anim.Submesh? the light that it gives, with only `front`, `source`, `color` and `texture`
---@field mesh anim.Mesh? the model's, which a pose moves
---@field mirrored boolean? its node mirrors it at rest
---@field vertices anim.Buffer scratch: positions and normals, as last skinned
---@field light anim.Buffer scratch for a colour at each
---@field palette anim.Buffer scratch: its matrices, as last placed
---@field source userdata its vertices and their joints
---@field package _box anim.Buffer round its vertices before they are posed
---@field package _back anim.CanvasMeshDescription?
local Submesh = {}
Submesh.__index = Submesh

---@param width integer floats for each thing
---@return fun(count: integer): anim.Buffer scratch which submeshes of one size share
local function scratch_of(width)
  local buffers = setmetatable({}, { __mode = "v" })
  return function(count)
    local buffer = buffers[count] or core.buffer(width * count)
    buffers[count] = buffer
    return buffer
  end
end

local vertices_for, light_for, palette_for = scratch_of(6), scratch_of(3), scratch_of(16)

---The same triangles, each turned over.
---@return anim.CanvasMeshDescription
function Submesh:back()
  if not self._back then
    local front, turned = self.front, {}
    local indices = front.indices --[[@as integer[] ]]
    for i = 1, #indices, 3 do
      turned[i], turned[i + 1], turned[i + 2] = indices[i], indices[i + 2], indices[i + 1]
    end
    self._back = { count = front.count, indices = turned, uvs = front.uvs, colors = front.colors }
  end
  return self._back
end

---@param color number[] as the screen shows it
---@param texture anim.Texture?
---@param uvs anim.Buffer?
function Submesh:emit(color, texture, uvs)
  local own = not self.cutoff and self.translucent and self.front.colors
  local front =
    { count = self.front.count, indices = self.front.indices, uvs = uvs, colors = own and core.buffer(#own) or nil }
  for i = 1, own and #own or 0 do -- the vertices' alpha fades it, but their colours do not tint it
    front.colors[i] = own and i % 4 == 0 and own[i] or 1
  end
  self.emission = setmetatable({ front = front, source = self.source, color = color, texture = texture }, Submesh)
end

---@param self anim.Submesh
---@param pose anim.Pose? for a model's submesh
---@return anim.Buffer matrices
local function posed(self, pose)
  return self.mesh and self.mesh:palette(pose --[[@as anim.Pose]], self.palette) or IDENTITY
end

---Whether it is sure to be out of view, by its box, which costs far less than its vertices.
---@param call string
---@param pose anim.Pose? for a model's submesh
---@param view anim.View
---@param transform userdata
---@param unit number
---@return boolean
function Submesh:hidden(call, pose, view, transform, unit)
  local hidden = core.box_hidden(call, view.lens, self._box, posed(self, pose), transform, unit)
  return hidden and not self:morphs(pose)
end

---@param pose anim.Pose?
---@return anim.Buffer? weights nil unless the pose morphs it
function Submesh:morphs(pose)
  return self.mesh and meshes.changes(self.mesh, pose --[[@as anim.Pose]])
end

---Writes `palette`.
---@param call string
---@param pose anim.Pose? for a model's submesh
---@param transform? userdata an actor's; without it, the matrices lead to the model's own space
---@param unit? number how long one of its units is there
---@return boolean mirrored
function Submesh:place(call, pose, transform, unit)
  return (core.place_matrices(call, posed(self, pose), self.palette, transform or UNMOVED, unit or 1))
end

---Writes `vertices` from `palette`.
---@param pose anim.Pose?
---@return anim.Buffer vertices
function Submesh:skin(pose)
  core.skin_vertices(self.source, self.palette, self.vertices, STRIDE, POSITION, NORMAL, self:morphs(pose))
  return self.vertices
end

---@param call string
---@param shape { positions: anim.Buffer, normals: anim.Buffer, indices: integer[], uvs: anim.Buffer? }
---@param colors anim.Buffer?
---@param mesh anim.Mesh? when the shape is a model's
---@param color number[]?
---@return anim.Submesh
return function(call, shape, colors, mesh, color)
  local count = math.floor(#shape.positions / 3)
  color = color or WHITE
  local translucent = color[4] < 1
  for i = 4, colors and #colors or 0, 4 do
    translucent = translucent or colors ~= nil and colors[i] < 1
  end
  return setmetatable({
    front = { count = count, indices = shape.indices, uvs = shape.uvs, colors = colors },
    color = color,
    translucent = translucent,
    double_sided = not mesh or mesh.double_sided,
    cutoff = mesh and mesh.alpha_cutoff,
    unlit = mesh and mesh.unlit and not mesh.toon,
    texture = mesh and mesh.uvs and mesh.texture,
    mesh = mesh,
    vertices = vertices_for(count),
    light = light_for(count),
    palette = palette_for(mesh and #mesh.palette_joints or 1),
    _box = core.box_of(call, shape.positions),
    source = mesh and meshes.vertices(mesh) or core.new_vertices(call, shape.positions, shape.normals),
  }, Submesh)
end
