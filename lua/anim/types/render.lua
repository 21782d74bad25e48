---@meta
-- Types of the canvas and of image files.

---@class anim
local anim = {}

---Reads a PNG or JPEG file.
---@param file string
---@return anim.Image
function anim.load_image(file) end

---Reads a PNG or JPEG from a string.
---@param bytes string
---@return anim.Image
function anim.parse_image(bytes) end

---All that the library asks of something that it draws on. Coordinates are pixels, with y down.
---@class anim.Canvas
local Canvas = {}

---@return integer width
---@return integer height
function Canvas:size() end

---Replaces every pixel; with no colour, by transparent black.
---@param r? number
---@param g? number
---@param b? number
---@param a? number 1 by default
---@return self
---@overload fun(self: anim.Canvas, color: number[], alpha?: number): anim.Canvas
function Canvas:clear(r, g, b, a) end

---Sets the colour of shapes and text. Channels are clamped to 0..1.
---@param r number
---@param g number
---@param b number
---@param a? number 1 by default
---@return self
---@overload fun(self: anim.Canvas, color: number[], alpha?: number): anim.Canvas
function Canvas:color(r, g, b, a) end

---Strokes through points, with round ends and joins.
---@param points number[] x, y, x, y, ...
---@param width? number 1 by default
---@return self
function Canvas:line(points, width) end

---Fills a polygon, which may be concave.
---@param points number[] x, y, x, y, ...
---@return self
function Canvas:polygon(points) end

---Fills a circle.
---@param x number
---@param y number
---@param radius number
---@return self
function Canvas:circle(x, y, radius) end

---@class anim.CanvasImageOptions
---@field source? integer[] x, y, width and height of the part to draw
---@field alpha? number 1 by default
---@field filter? "linear"|"nearest" linear by default

---Draws an image with its top left corner at x, y.
---@param image anim.Pixels
---@param x? number
---@param y? number
---@param options? anim.CanvasImageOptions
---@return self
function Canvas:image(image, x, y, options) end

---@class anim.CanvasTextOptions
---@field size? number pixels; 12 by default
---@field align? "left"|"center"|"right" which part of each line is at x

---Writes UTF-8 text with the top of its first line at y.
---@param text string
---@param x number
---@param y number
---@param options? anim.CanvasTextOptions
---@return self
function Canvas:text(text, x, y, options) end

---Saves the transform and the colour.
---@return self
function Canvas:push() end

---Brings back what the last push saved.
---@return self
function Canvas:pop() end

---@param x number
---@param y number
---@return self
function Canvas:translate(x, y) end

---@param angle number radians, clockwise on screen
---@return self
function Canvas:rotate(angle) end

---@param sx number
---@param sy? number sx by default
---@return self
function Canvas:scale(sx, sy) end

---@class anim.HeadlessCanvas: anim.Canvas
local HeadlessCanvas = {}

---Copies the pixels out, with straight alpha.
---@param into? anim.Pixels an image of the canvas's size, to fill instead of a new one
---@return anim.Image
function HeadlessCanvas:picture(into) end
