---@meta
-- Types of buffers, images and settings, which C implements.

---@class anim
local anim = {}

---@class anim.Info
---@field version string
---@field simd "scalar"|"sse2"|"avx2"|"avx512"|"neon"|"simd128"
---@field threads integer
---@field ffi boolean whether hot calls go through LuaJIT's FFI

---Sets how many threads share heavy work, the caller's included.
---@param count? integer 1 to 64; leave it out to read the setting
---@return integer count
function anim.threads(count) end

---An array of 32-bit floats, indexed from 1.
---@class anim.Buffer
---@field [integer] number
---@operator len: integer
local Buffer = {}

---A buffer, or a LÖVE Data.
---@alias anim.Floats anim.Buffer|love.Data|userdata

---@param contents integer|number[] a count of zeros, or the values
---@return anim.Buffer
function anim.buffer(contents) end

---@return string bytes a copy, in the machine's byte order
function Buffer:bytes() end

---@return lightuserdata address good while the buffer is alive
function Buffer:pointer() end

---RGBA pixels of a byte a channel. Coordinates start at 0, at the top left.
---@class anim.Image
local Image = {}

---An image, or a LÖVE ImageData in rgba8.
---@alias anim.Pixels anim.Image|love.ImageData|userdata

---@param width integer
---@param height integer
---@param bytes? string four a pixel, top row first; transparent black without it
---@return anim.Image
function anim.image(width, height, bytes) end

---@param x integer
---@param y integer
---@return number r
---@return number g
---@return number b
---@return number a
function Image:get(x, y) end

---Channels are clamped to 0..1.
---@param x integer
---@param y integer
---@param r number
---@param g number
---@param b number
---@param a? number 1 by default
function Image:set(x, y, r, g, b, a) end

---@return integer width
---@return integer height
function Image:size() end

---@return string bytes a copy
function Image:bytes() end

---@return lightuserdata address good while the image is alive
function Image:pointer() end

---Writes a PNG file.
---@param file string
function Image:save(file) end
