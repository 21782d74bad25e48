---@meta
-- Lights.

---@class anim
local anim = {}

---@class anim.Light
---@field position number[] x, y, z
---@field color? number[] r, g, b, which may pass 1; white by default
---@field attenuation? number above 0: the light is divided by sqrt(attenuation * (distance² + 1))

---@class anim.Lights
local Lights = {}

---Makes a set of up to three lights.
---@param lights anim.Light[]
---@return anim.Lights
function anim.lights(lights) end

---The light that reaches a point with a unit normal. It is not clamped.
---@param x number
---@param y number
---@param z number
---@param nx number
---@param ny number
---@param nz number
---@return number r
---@return number g
---@return number b
function Lights:diffuse(x, y, z, nx, ny, nz) end

---Writes r, g, b for each x, y, z, nx, ny, nz.
---@generic T: anim.Buffer|love.Data
---@param vertices anim.Buffer|love.Data
---@param out T
---@return T out
function Lights:shade(vertices, out) end

---Replaces a light, or adds one after the last.
---@param index integer
---@param light anim.Light
---@return anim.Lights self
function Lights:set(index, light) end

---@return integer
function Lights:count() end
