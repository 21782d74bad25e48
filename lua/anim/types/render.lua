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

---Replaces every pixel (with no colour, by transparent black), and clears the depth.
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

---An image as a canvas keeps it.
---@class anim.CanvasTexture
local Texture = {}

---@return integer width
---@return integer height
function Texture:size() end

---Frees it at once. Any later use but another release is an error.
function Texture:release() end

---Copies an image into the form that the canvas draws fastest.
---@param image anim.Pixels
---@return anim.CanvasTexture
function Canvas:texture(image) end

---What stays the same in a set of triangles while its vertices move.
---@class anim.CanvasMesh
local Mesh = {}

---Frees it at once. Any later use but another release is an error.
function Mesh:release() end

---@class anim.CanvasMeshDescription
---@field count integer of vertices
---@field indices? integer[] from 1, three a triangle; 1, 2, 3, ... by default
---@field uvs? anim.Floats 2 a vertex, with v running down
---@field colors? anim.Floats r, g, b, a for each vertex

---@param description anim.CanvasMeshDescription it is copied
---@return anim.CanvasMesh
function Canvas:mesh(description) end

---@alias anim.Wrap "repeat"|"clamp"|"mirror"

---How much of a drawing can shine in a stage's glare.
---@alias anim.GlareSource "all"|"emission"|"none"

---@class anim.CanvasTrianglesOptions
---@field matrix? anim.Floats 16, column-major, from positions to OpenGL's clip space
---@field light? anim.Floats r, g, b for each vertex; white by default
---@field texture? anim.CanvasTexture
---@field source? number[] u0, v0, u1, v1: the part of the texture that UVs of 0..1 cover
---@field color? number[] r, g, b and perhaps a, which multiply the rest
---@field filter? "linear"|"nearest" linear by default
---@field wrap_u? anim.Wrap what lies outside UVs of 0..1; it repeats by default
---@field wrap_v? anim.Wrap
---@field emissive? boolean add the colour to what the same triangles have just drawn
---@field cull? boolean drop the faces that run clockwise
---@field cutoff? number drop pixels with less alpha, and draw the rest opaque
---@field write_depth? boolean true by default

---Draws a mesh through the depth buffer. The canvas's transform and colour do not apply.
---@param mesh anim.CanvasMesh
---@param vertices anim.Floats 6 a vertex: its position and its normal
---@param options? anim.CanvasTrianglesOptions
---@return self
function Canvas:triangles(mesh, vertices, options) end

---Forgets how near the triangles so far are, so that later ones cover them.
---@return self
function Canvas:clear_depth() end

---Sends drawing to a transparent layer, until pop_group.
---@return self
function Canvas:push_group() end

---@alias anim.BlendMode "alpha"|"add"|"multiply"|"screen"

---@class anim.CanvasGroupOptions
---@field blend? anim.BlendMode
---@field flash? number[] r, g, b, and the share by which the group's colours move toward that; 1 by default

---Lays the last group down as one piece.
---@param alpha? number 1 by default
---@param options? anim.CanvasGroupOptions
---@return self
function Canvas:pop_group(alpha, options) end

---Closes the groups of the later picture, the earlier one and, with a gain, the mask, and lays their mix down.
---@param mix anim.TransitionMix
---@param before? anim.CanvasTexture from `pop_texture`, in place of a group; likewise the next
---@param mask? anim.CanvasTexture
---@return self
function Canvas:pop_transition(mix, before, mask) end

---Closes the last group, and gives its pixels. Only the headless canvas has it.
---@return anim.CanvasTexture
function Canvas:pop_texture() end

---@class anim.CanvasImageOptions
---@field source? integer[] x, y, width and height of the part to draw
---@field alpha? number 1 by default
---@field color? number[] multiplies the image
---@field filter? "linear"|"nearest" linear by default

---Draws an image with its top left corner at x, y.
---@param image anim.Pixels|anim.CanvasTexture
---@param x? number
---@param y? number
---@param options? anim.CanvasImageOptions
---@return self
function Canvas:image(image, x, y, options) end

---Writes UTF-8 text with the top of its first line at y.
---@param text string
---@param x number
---@param y number
---@param options? anim.TextOptions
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
