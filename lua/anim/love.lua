-- anim.love: draws the library's things with love.graphics. It hooks no callback of LÖVE's.
local root = (...):match("^(.*)%.[^.]*$")
require(root .. ".native.old_luajit")()
local getmetatable = require(root .. ".native.getmetatable")
local graphics = require(root .. ".backend.love.graphics")
local stages = require(root .. ".stage.init")

local error_context = require(root .. ".base.error_context")
local canvases = require(root .. ".backend.love.canvas")
local check = require(root .. ".base.check")
local fit_glare = require(root .. ".stage.glare").fit
local new_affine = require(root .. ".backend.love.affine")
local present = require(root .. ".backend.love.present")
local read = require(root .. ".backend.love.read")
local sheets = require(root .. ".sprite.sheet")
local skins = require(root .. ".backend.love.skins")
local sprites = require(root .. ".backend.love.sprites")

-- The library's own entry gives images their `save`.
if not (package.loaded[root] or package.loaded[root .. ".init"]) then
  require(root .. ".init")
end

local DRAW = "anim_love.draw"
local MAX_SIDE = 16384
local PATH_TOLERANCE = 0.1 -- pixels
local CANVAS_KEYS = check.keys("samples")

---@class anim.love
---@field glare fun(options?: anim.GlareOptions): anim.LoveGlare
local anim_love = {}

local samples = 4

---@param value any
---@return string? name such as "anim.Stage"
local function kind_of(value)
  local class = getmetatable(value)
  return type(class) == "table" and class.__name or type(class) == "string" and class or nil
end

local characters
local function character_module()
  characters = characters or require(root .. ".backend.love.characters")
  return characters
end

---Each stage and scene has a canvas, which is released when it closes. Paths and characters share one.
---@type table<table, anim.LoveCanvas>
local owned = setmetatable({}, { __mode = "k" })
local shared = canvases.new(1, 1, samples, false)
local lent = false -- whether a character is being recorded on it
local views = setmetatable({}, { __mode = "k" })

---Makes a canvas ready to record something that goes at `x, y, r, sx, sy, ox, oy`.
---@param owner? table
---@param width number
---@param height number
---@param ... number
---@return anim.LoveCanvas
---@return anim.LoveAffine
local function begin(owner, width, height, ...)
  local canvas = shared
  if owner then
    canvas = owned[owner] or canvases.new(1, 1, samples, false)
    owned[owner], canvas.owned_by_stage = canvas, true
  elseif lent then
    check.fail(DRAW, "a figure's prop must draw on the canvas that it is given")
  end
  local view = views[canvas] or new_affine()
  views[canvas] = view
  present.aim(view, ...)
  canvases.begin(canvas, width, height, view:zoom(), samples)
  return canvas, view
end

local fitted = {}

---@param stage anim.Stage which has just drawn
---@param view anim.LoveAffine
---@return anim.GlareOptions?
local function glare_of(stage, view)
  return view:zoom() > 0 and fit_glare(stage, fitted, DRAW, view:zoom()) or nil
end

local drawers = {}

drawers["anim.Sprite"] = function(sprite, ...)
  sprites.draw(sprite, DRAW, ...)
end

drawers["anim.Canvas"] = function(canvas, ...)
  graphics.draw(present.settle(check.object(canvas, canvases.class, DRAW, "thing"), DRAW), ...)
end

drawers["anim.Stage"] = function(stage, ...)
  local width, height = present.target()
  local frame, busy = stages.frame(stage), stages.busy(stage)
  if not frame.follows_canvas then
    local size = read.numbers(stage.size, 2, 2, DRAW, "the stage's size")
    width, height = size[1], size[2]
  end
  if busy then
    check.fail(DRAW, "a stage cannot be drawn from within its %s", busy)
  end
  local canvas, view = begin(stage, width, height, ...)
  stage:draw(canvas)
  local endless = frame.follows_canvas and stage.background == nil and not frame.view.is_3d
  present.show(canvas, view, endless and "target" or "picture", glare_of(stage, view))
end

drawers["anim.Scene"] = function(scene, ...)
  local canvas, view = begin(scene, scene.size[1], scene.size[2], ...)
  local scenes = require(root .. ".scene.init")
  local frame = scenes.frame_of(scene)
  scenes.draw(scene, canvas, frame, DRAW)
  present.show(canvas, view, "picture", glare_of(scenes.stage_at(scene, frame, DRAW), view))
end

drawers["anim.Character"] = function(character, ...)
  local side = character_module().SIDE
  local canvas, view = begin(nil, side, side, ...)
  lent = true
  local ok, result = pcall(characters.draw, canvas, character)
  lent = false
  if not ok then
    error_context.raise(DRAW, result)
  end
  present.show(canvas, view, result and "target" or "vertices")
end

---@type table<anim.Path, { tolerance: number, points: number[] }>
local outlines = setmetatable({}, { __mode = "k" })

drawers["anim.Path"] = function(path, ...)
  local canvas, view = begin(nil, 1, 1, ...)
  local wanted = math.max(math.min(PATH_TOLERANCE / view:zoom(), 1e6), path:length() * 1e-7, 1e-9)
  local outline = outlines[path]
  if not outline or outline.tolerance > wanted then
    local points, step = path:polyline(wanted / 2), select(3, path:at(0)) and 3 or 2
    outline = { tolerance = wanted / 2, points = {} }
    for i = 0, math.max(#points / step, 2) - 1 do
      outline.points[2 * i + 1] = points[step * i + 1] or points[1]
      outline.points[2 * i + 2] = points[step * i + 2] or points[2]
    end
    outlines[path] = outline
  end
  present.show(canvas:line(outline.points, graphics.getLineWidth()), view, "vertices")
end

---NaN and infinity pass, as they do in love.graphics.draw.
---@param value any
---@param default number
---@param call string
---@param place string
---@return number
local function any_number(value, default, call, place)
  return value == nil and default or check.type(value, "number", call, place)
end

---@param call string
---@return number x
---@return number y
---@return number r
---@return number sx
---@return number sy
---@return number ox
---@return number oy
local function placement(call, x, y, r, sx, sy, ox, oy)
  x, y, r = any_number(x, 0, call, "x"), any_number(y, 0, call, "y"), any_number(r, 0, call, "r")
  sx = any_number(sx, 1, call, "sx")
  return x, y, r, sx, any_number(sy, sx, call, "sy"), any_number(ox, 0, call, "ox"), any_number(oy, 0, call, "oy")
end

---Draws a thing as love.graphics.draw would an image: with the game's transform, colour, shader and scissor.
---@param thing anim.Stage|anim.Scene|anim.Sprite|anim.Path|anim.Character|anim.LoveCanvas
---@param x? number
---@param y? number
---@param r? number radians, clockwise
---@param sx? number below 0 flips it
---@param sy? number sx by default
---@param ox? number|string the point of the thing that goes at x, y; or the name of a sprite's slice, for its pivot
---@param oy? number
function anim_love.draw(thing, x, y, r, sx, sy, ox, oy)
  local draw = drawers[kind_of(thing)]
  if not draw then
    check.expected(thing, DRAW, "thing", "a stage, scene, sprite, path, character or canvas")
  end
  if type(ox) == "string" and draw == drawers["anim.Sprite"] then
    ox, oy = sprites.origin(thing, ox, DRAW)
  end
  x, y, r, sx, sy, ox, oy = placement(DRAW, x, y, r, sx, sy, ox, oy)
  local across, down = graphics.transformPoint(x, y)
  if math.abs(across + down + r + sx + sy + ox + oy) < math.huge then -- false for NaN
    draw(thing, x, y, r, sx, sy, ox, oy)
  end
end

---@param value any
---@param call string
---@return integer
local function check_samples(value, call)
  if value ~= 1 and value ~= 4 then
    check.expected(value, call, "samples", "1 or 4")
  end
  return value
end

---Makes a transparent canvas that keeps its pixels. `anim_love.draw(canvas)` shows it.
---@param width integer
---@param height integer
---@param options? { samples: 1|4 }
---@return anim.LoveCanvas
function anim_love.canvas(width, height, options)
  local call = "anim_love.canvas"
  local most = math.min(MAX_SIDE, graphics.getSystemLimits().texturesize)
  width, height = check.integer(width, 1, most, call, "width"), check.integer(height, 1, most, call, "height")
  local given = check.options(options, CANVAS_KEYS, call).samples
  return (canvases.new(width, height, given == nil and samples or check_samples(given, call), true))
end

---Sets how finely shapes cover a pixel from now on: 4 for smooth edges, or 1 for hard ones, which is quicker.
---@param count? 1|4 leave it out to read the setting
---@return integer count
function anim_love.samples(count)
  samples = count == nil and samples or check_samples(count, "anim_love.samples")
  return samples
end

---Sets whether the GPU skins and lights meshes from now on, as it does by default where the device allows.
---@param wanted? boolean leave it out to read the setting
---@return boolean used false too on a device that cannot
function anim_love.gpu_skinning(wanted)
  skins.wanted = check.flag(wanted, skins.wanted, "anim_love.gpu_skinning", "wanted")
  return (skins.are_used())
end

---@param value any
---@param call string
---@return anim.Sheet
local function sheet_of(value, call)
  local kind = kind_of(value)
  if kind ~= "anim.Sheet" and kind ~= "anim.Sprite" then
    check.expected(value, call, "sheet", "a sheet or a sprite")
  end
  return kind == "anim.Sheet" and value or sheets.of(value)
end

---Gives the LÖVE image that a sheet's sprites are drawn from, and loads it if need be.
---@param sheet anim.Sheet|anim.Sprite
---@param image? love.Texture|anim.Pixels|string to use from now on
---@param page? integer of a sheet that has several; 1 by default
---@return love.Texture
function anim_love.image(sheet, image, page)
  local call = "anim_love.image"
  sheet = sheet_of(sheet, call)
  return (sprites.image(sheet, page == nil and 1 or check.integer(page, 1, sheet.pages, call, "page"), call, image))
end

---@param sheet anim.Sheet|anim.Sprite
---@return love.Quad[] quads for each frame, as it lies in the image; not to be changed
function anim_love.quads(sheet)
  return (sprites.quads(sheet_of(sheet, "anim_love.quads"), "anim_love.quads"))
end

---Gives a quad and the seven numbers that make `batch:add` draw a sprite as `anim_love.draw` would.
---@param sprite anim.Sprite
---@param x? number
---@param y? number
---@param r? number
---@param sx? number
---@param sy? number
---@param ox? number|string
---@param oy? number
---@return love.Quad quad
---@return number ...
function anim_love.quad(sprite, x, y, r, sx, sy, ox, oy)
  local call = "anim_love.quad"
  if kind_of(sprite) ~= "anim.Sprite" then
    check.expected(sprite, call, "sprite", "an anim.Sprite")
  elseif type(ox) == "string" then
    ox, oy = sprites.origin(sprite, ox, call)
  end
  local quad
  quad, x, y, r, sx, sy, ox, oy = sprites.for_batch(sprite, call, placement(call, x, y, r, sx, sy, ox, oy))
  return quad, x, y, r, sx, sy, ox, oy
end

---@class anim.LoveStyle
---@field height? number of the standing character (100)
---@field yaw? number at π/2 it faces right
---@field figure? boolean|table draws a figure in place of meshes; a table has the figure's options
---@field lights? any as a stage's, round the character's own origin
---@field ambient? number[]
---@field lit? boolean

---Sets how `anim_love.draw` shows a character. Keys that are left out stay as they were.
---@param character anim.Character
---@param options anim.LoveStyle
---@return anim.Character character
function anim_love.style(character, options)
  if kind_of(character) ~= "anim.Character" then
    check.expected(character, "anim_love.style", "character", "an anim.Character")
  end
  character_module().style(character, options, "anim_love.style")
  return character
end

local CUTOUT = [[
uniform float cutoff;
vec4 effect(vec4 color, Image image, vec2 uv, vec2 screen) {
  color *= Texel(image, uv);
  if (color.a < cutoff - 1e-5) discard;
  return vec4(color.rgb, 1.0);
}
]]

---Makes a shader that draws a pixel opaque if its alpha times the colour's reaches a cutoff, and else drops it.
---@param cutoff? number 224/255 by default; `shader:send("cutoff", value)` changes it
---@return love.Shader
function anim_love.cutout(cutoff)
  cutoff = check.optional(cutoff, require(root .. ".native.core").cutoff, "anim_love.cutout", "cutoff")
  if cutoff < 0 or cutoff > 1 then
    check.expected(cutoff, "anim_love.cutout", "cutoff", "a number from 0 to 1")
  end
  local shader = graphics.newShader(CUTOUT)
  shader:send("cutoff", cutoff)
  return shader
end

---Frees what drawing paths and characters keeps on the GPU. The next draw makes it again.
function anim_love.release()
  if characters then
    characters.release()
  end
  shared:release()
end

return setmetatable(anim_love, {
  __index = function(_, name)
    if name == "glare" then
      anim_love.glare = require(root .. ".backend.love.glare")
    end
    return rawget(anim_love, name)
  end,
})
