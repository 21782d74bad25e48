-- Meshes that the GPU skins and lights. Each copy that is drawn, an instance, has its colour and matrices in one
-- texture of floats, so a crowd takes one draw call for each mesh. Private.
local root = (...):match("^(.*)%.backend%.love%.[^.]*$")
local core = require(root .. ".native.core")
local graphics = require(root .. ".backend.love.graphics")
local host = require(root .. ".io.host")
local keep = require(root .. ".backend.love.keep")
local shaders = require(root .. ".backend.love.shaders")

local data_module, image_module = host.module("data"), host.module("image")

-- These follow the structs of src/core/stage/gpu_skin.h.
local FORMAT = {
  { "VertexPosition", "float", 3 },
  { "Normal", "float", 3 },
  { "VertexTexCoord", "float", 2 },
  { "VertexColor", "float", 4 },
  { "Joints", "float", 4 },
  { "Weights", "float", 4 },
}
local VERTEX_BYTES, UNIFORM_BYTES = 20 * 4, 13 * 16

local WIDTH, MOST_ROWS = 512, 4096 -- of the texture; a power of two keeps the shader's divisions exact
local MOST_IN_A_CALL = 1024
local NO_LIGHT, SETTINGS = { 0, 0, 0 }, { linear = true, dpiscale = 1 }

local skins = { wanted = true }

---What it allows: the texels of all the instances, and the instances of one call, which is 0 until it has been asked.
local device = { texels = 0, in_a_call = 0 }

---LÖVE does not tell whether a vertex shader can read a texture. The devices on which it cannot have neither
---textures of floats nor high precision in pixel shaders.
---@return boolean
function skins.are_used()
  if device.in_a_call == 0 then
    local supported = graphics.getSupported()
    local able = data_module and image_module and supported.pixelshaderhighp and graphics.getImageFormats().rgba32f
    local rows = able and math.min(MOST_ROWS, graphics.getSystemLimits().texturesize) or 0
    device = { texels = WIDTH * rows, in_a_call = supported.instancing and MOST_IN_A_CALL or 1 }
  end
  return skins.wanted and device.texels > 0
end

---@type love.Mesh? whose vertices count the instances of a call
local numbers

---A mesh on the GPU. One that is released lives on until what was drawn with it has been shown.
---@class anim.LoveSkin
---@field mesh love.Mesh
---@field joints userdata
---@field texels integer of an instance
---@field holds integer its owner's, and one for each run that waits
local Skin = {}
Skin.__index = Skin

function Skin:let_go()
  self.holds = self.holds - 1
  if self.holds == 0 then
    self.mesh:release()
  end
end

---@param shape anim.Submesh
---@return anim.LoveSkin|false skin false if the CPU has to skin it
function skins.new(shape)
  local description, joints, texels = shape.front, core.gpu_joints(shape.source)
  if not (joints and description.indices[1]) then
    return false
  end
  local data = data_module.newByteData(description.count * VERTEX_BYTES)
  core.gpu_vertices(data, shape.source, joints, description.uvs, description.colors)
  local mesh = graphics.newMesh(FORMAT, data, "triangles", "static")
  data:release()
  mesh:setVertexMap(description.indices)
  if device.in_a_call > 1 then
    if not numbers then
      local list = {}
      for i = 1, MOST_IN_A_CALL do
        list[i] = { i - 1 }
      end
      numbers = graphics.newMesh({ { "Instance", "float", 1 } }, list, "points", "static")
    end
    mesh:attachAttribute("Instance", numbers, "perinstance")
  end
  return keep(setmetatable({ mesh = mesh, joints = joints, texels = texels, holds = 1 }, Skin), "mesh", mesh)
end

---The instances of a stream.
---@class anim.LoveInstances
---@field used integer texels
---@field package _room integer
---@field package _data love.ImageData?
---@field package _image love.Image?
local Instances = {}
Instances.__index = Instances

---@param texels integer
---@return boolean whether there is room for so many more
function Instances:reserve(texels)
  local needed = self.used + texels
  if needed > self._room and needed <= device.texels then
    local rows = math.min(math.ceil(1.5 * needed / WIDTH), math.floor(device.texels / WIDTH))
    local old, data = self._data, image_module.newImageData(WIDTH, rows, "rgba32f")
    if old then
      data:paste(old, 0, 0, 0, 0, old:getDimensions())
    end
    self:release()
    keep(self, "data", data)._data, self._room = data, WIDTH * rows
  end
  return needed <= self._room
end

---@param skin anim.LoveSkin for which there is room
---@param palette anim.Buffer
---@param pass anim.Pass
---@return number ... the least and the greatest x and y that it may have in clip space
function Instances:add(skin, palette, pass)
  local at, color = self.used, pass.options.color
  self.used = at + skin.texels
  -- stylua: ignore
  return core.gpu_instance(
    self._data, at, skin.joints, palette, pass.options.matrix, pass.shadow, color[1], color[2], color[3], color[4]
  )
end

function Instances:upload()
  if self._image then
    self._image:replacePixels(self._data)
  else
    self._image = graphics.newImage(self._data --[[@as love.ImageData]], SETTINGS)
    self._image:setFilter("nearest", "nearest")
    keep(self, "image", self._image)
  end
end

local batch = {}

---@param run anim.LoveRun whose shader is in use
function Instances:draw(run)
  local shader, most = shaders.skinned, device.in_a_call
  shader:send("instances", self._image)
  shader:send("common_values", run.uniforms)
  for first = 0, run.count - 1, most do
    batch[1], batch[2], batch[3], batch[4] = run.at + first * run.stride, run.stride, WIDTH, self._room / WIDTH
    shader:send("batch", batch)
    graphics.drawInstanced(run.skin.mesh, math.min(most, run.count - first))
  end
end

function Instances:release()
  if self._image then
    self._image:release()
  end
  if self._data then
    self._data:release()
  end
  self._image, self._data, self._room = nil, nil, 0
end

---@return anim.LoveInstances
function skins.instances()
  return setmetatable({ used = 0, _room = 0 }, Instances)
end

---Copies the view and the lights into a new run.
---@param run anim.LoveRun
---@param pass anim.Pass
---@param width number of the canvas
---@param height number
function skins.set_uniforms(run, pass, width, height)
  local ambient = pass.ambient or NO_LIGHT
  run.uniforms = run.uniforms or data_module.newByteData(UNIFORM_BYTES)
  -- stylua: ignore
  core.gpu_uniforms(
    run.uniforms, pass.options.matrix, width, height, pass.lights, pass.ramp, pass.back,
    ambient[1], ambient[2], ambient[3]
  )
end

return skins
