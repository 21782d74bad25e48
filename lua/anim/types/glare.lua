---@meta
-- Types of the glare pass, which C implements.

---@class anim
local anim = {}

---Levels are those of a channel, 0 to 255.
---@class anim.GlareOptions
---@field strength? number levels of light from one bright pixel, not negative (8)
---@field radius? integer pixels, 1 to 256 (32)
---@field spread? integer the width of a ray in pixels, 1 to 64 (4)
---@field threshold? number a bright pixel has R + G + B above this (600)
---@field min_alpha? number and alpha above this (250)
---@field falloff? number light would reach zero at this many radii (3)
---@field into? anim.Pixels takes the result, and has the image's size
---@field backend? "cpu"|"opencl" where anim.glare runs ("cpu")

---Adds a four-rayed star of white light round every bright pixel.
---@generic T: anim.Pixels
---@param image T
---@param options? anim.GlareOptions
---@return T result `into` if it is given, or else the image, changed in place
function anim.glare(image, options) end
