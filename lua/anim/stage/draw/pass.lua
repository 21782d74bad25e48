-- One way of drawing submeshes: as a surface, as its emission, or as a shadow. The canvas skins and lights them if it
-- can, and the C core does if not. Private.
local root = (...):match("^(.*)%.stage%.draw%.[^.]*$")
local core = require(root .. ".native.ffi.init")

local NONE = {}

---A canvas that skins reads these fields.
---@class anim.Pass
---@field options table for `canvas:triangles`
---@field lights? anim.Lights
---@field ambient? number[]
---@field ramp? anim.Buffer
---@field shadow? number[] where to lay the vertices flat
---@field opaque boolean whether the picture is the same if other opaque meshes are drawn first
---@field first boolean whether nothing of this actor has been drawn yet
---@field back boolean whether the side to draw is the one that the normals face away from
---@field reversed boolean whether that side's triangles run clockwise
local Pass = {}
Pass.__index = Pass

---Starts an actor.
---@param view anim.View
function Pass:begin(view)
  self.options.matrix, self.first = view.matrix, true
end

---@param r number
---@param g number
---@param b number
---@param a number
---@param cutoff? number
function Pass:color(r, g, b, a, cutoff)
  local color = self.options.color
  color[1], color[2], color[3], color[4], self.options.cutoff = r, g, b, a, cutoff
end

---@param texture? anim.CanvasTexture
---@param sampler? anim.Texture
---@param filter? string in place of the sampler's
function Pass:texture(texture, sampler, filter)
  local options, own = self.options, sampler or NONE
  options.texture, options.filter, options.wrap_u, options.wrap_v =
    texture, filter or own.filter, own.wrap_u, own.wrap_v
end

---@param lights? anim.Lights nil for none at all
---@param ambient number[]
---@param ramp? anim.Buffer
function Pass:light(lights, ambient, ramp)
  self.lights, self.ambient, self.ramp = lights, ambient, ramp
end

---Draws one side of a submesh.
---@param canvas any
---@param gpu anim.Gpu
---@param submesh anim.Submesh which has been placed
---@param part anim.Submesh that one, or its emission
---@param pose anim.Pose?
---@param vertices anim.Buffer|false|nil the submesh's, if it has been skinned since
---@param turned boolean whether its triangles look clockwise from their fronts
---@param back boolean
---@return anim.Buffer|false|nil vertices likewise
function Pass:draw(canvas, gpu, submesh, part, pose, vertices, turned, back)
  self.back, self.reversed = back, turned ~= back
  -- stylua: ignore
  local drawn = gpu.shortcuts and not submesh:morphs(pose)
    and gpu.shortcuts.skinned(gpu.canvas, gpu:mesh(part.front, part.front), part, submesh.palette, self)
  self.first = false
  if drawn then
    return vertices
  end
  local lights, ambient = self.lights, self.ambient
  local description = self.reversed and part:back() or part.front
  vertices = vertices or submesh:skin(pose)
  if self.shadow then
    core.flatten_shadow(vertices, self.shadow)
  elseif lights and ambient then
    core.shade_side(lights, vertices, submesh.light, ambient[1], ambient[2], ambient[3], back, self.ramp)
  end
  self.options.light = lights and submesh.light
  canvas:triangles(gpu:mesh(description, description), vertices, self.options)
  return vertices
end

---@param options table those of `canvas:triangles` that never change
---@return anim.Pass
return function(options)
  options.color = { 1, 1, 1, 1 }
  return setmetatable({ options = options, opaque = false, first = true, back = false, reversed = false }, Pass)
end
