-- Glare as a LÖVE shader pass. The core checks the options and gives the weights.
-- luacheck: read globals love
local root = (...):match("^(.*)%.backend%.love%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.core")
local formats = require(root .. ".backend.love.formats")
local getmetatable = require(root .. ".native.getmetatable")
local pool = require(root .. ".backend.love.canvas_pool")
local shaders = require(root .. ".backend.love.glare_shaders")
local state = require(root .. ".backend.love.state")

local TILE, ORBITS_ACROSS, ORBITS_DOWN = shaders.TILE, shaders.ORBITS_ACROSS, shaders.ORBITS_DOWN
local APPLY_KEYS = check.keys("mask")

---@class anim.LoveGlare
---@overload fun(draw: function, ...: any)
---@field package _options table<string, number>
---@field package _weights anim.Buffer
---@field package _texels love.ImageData
---@field package _orbits love.Image
---@field package _count integer
---@field package _threshold integer
---@field package _min_alpha integer
---@field package _pools table<string, anim.CanvasPool>
---@field package _target table for setCanvas
---@field package _drawing? boolean
---@field package _released? boolean
local Glare = { __name = "anim.LoveGlare" }
Glare.__index = Glare

---@param self any
---@param call string
local function check_live(self, call)
  if check.object(self, Glare, call)._released then
    check.fail(call, "it has been released")
  end
end

---@param value any
---@param place string
---@param drawn_on? boolean whether it must be a canvas
local function check_texture(value, place, drawn_on)
  local class = type(value) == "userdata" and getmetatable(value)
  local known, fits = pcall(type(class) == "table" and class.typeOf or error, value, "Texture")
  if not (known and fits and pcall(value.getWidth, value)) or drawn_on and not formats.is_canvas(value) then
    check.expected(value, "glare:apply", place, drawn_on and "a Canvas" or "a Canvas or an Image")
  elseif value:getTextureType() ~= "2d" or not value:isReadable() then
    check.fail("glare:apply", "%s: expected a 2D texture that can be read", place)
  end
end

---Whether a shader gets linear light from the texture, and must turn it back into levels. The bytes
---of a plain rgba8 texture are its levels.
---@param texture any
---@return boolean
local function is_encoded(texture)
  local format = texture:getFormat()
  if format == "srgba8" then
    return true
  elseif not love.graphics.isGammaCorrect() then
    return false
  end
  return format ~= "rgba8" or not (formats.is_canvas(texture) or texture:isFormatLinear())
end

local size = {}

---@param shader love.Shader
---@param texture love.Texture that it is about to draw
local function send_size(shader, texture)
  size[1], size[2] = texture:getPixelDimensions()
  shader:send("size", size)
end

---@param shader love.Shader?
---@param from love.Texture
---@param to love.Canvas
---@return love.Canvas to
local function fill(shader, from, to)
  local graphics = love.graphics
  if shader then
    send_size(shader, from)
  end
  graphics.setCanvas(to)
  graphics.setBlendMode("replace", "premultiplied")
  graphics.setShader(shader --[[@as love.Shader]])
  graphics.draw(
    from --[[@as love.Drawable]],
    0,
    0,
    0,
    to:getWidth() / from:getWidth(),
    to:getHeight() / from:getHeight()
  )
  return to
end

---Finds what shines, and gives the shader that lights the source by it.
---@param self anim.LoveGlare
---@param source love.Texture
---@param mask love.Texture
---@return love.Shader
local function prepare(self, source, mask)
  local programs, format = shaders.get(), formats.best("mask")
  local width, height = source:getPixelDimensions()
  local across, down = math.ceil(width / TILE), math.ceil(height / TILE)
  programs.bright:send("encoded", is_encoded(mask))
  programs.bright:send("threshold", self._threshold)
  programs.bright:send("min_alpha", self._min_alpha)
  programs.near:send("reach", math.ceil(self._options.radius / TILE))
  local bright = fill(programs.bright, mask, self._pools.bright:get(width, height, format))
  local tiles = fill(programs.tiles, bright, self._pools.tiles:get(across, down, format))
  local near = fill(programs.near, tiles, self._pools.near:get(across, down, format))
  local light = programs.light
  send_size(light, source)
  light:send("bright", bright)
  light:send("near", near)
  light:send("orbits", self._orbits)
  light:send("count", self._count)
  light:send("encoded", is_encoded(source))
  light:send("light_only", false)
  return light
end

---@param self anim.LoveGlare
---@param source love.Texture
---@param mask love.Texture
---@param destination love.Canvas
local function replace(self, source, mask, destination)
  if source == destination then
    local width, height = source:getPixelDimensions()
    source = fill(nil, source, self._pools.copy:get(width, height, destination:getFormat()))
  end
  fill(prepare(self, source, mask), source, destination)
end

---Draws the lit source over the current target.
---@param self anim.LoveGlare
---@param source any
---@param mask love.Texture
local function lay_over(self, source, mask)
  local graphics = love.graphics
  local light = state.borrow(prepare, self, source, mask)
  if is_encoded(source) then
    -- In linear light a ray has less colour than alpha, so as one layer it would darken a pale target.
    graphics.setShader()
    graphics.draw(source)
    graphics.setBlendMode("screen", "premultiplied")
    light:send("light_only", true)
  end
  graphics.setShader(light)
  graphics.draw(source)
end

---@return love.Canvas? canvas nil for the screen
---@return integer? mipmap
local function current_canvas()
  local target = love.graphics.getCanvas() --[[@as any]]
  if type(target) == "table" then
    local first = target[1]
    return first and first[1], first and first.mipmap
  end
  return target
end

local window_mode = {}

---@return integer width in pixels
---@return integer height
---@return number scale
---@return integer msaa
local function measure_target()
  local canvas, mipmap = current_canvas()
  if canvas then
    local width, height = (canvas --[[@as any]]):getPixelDimensions(mipmap)
    return width, height, canvas:getDPIScale(), canvas:getMSAA()
  end
  local width, height = love.graphics.getPixelDimensions()
  local get_mode = love.window.getMode --[[@as function]]
  get_mode(window_mode) -- It fills the table that it is given.
  return width, height, love.graphics.getDPIScale(), window_mode.msaa
end

---@param target table for setCanvas
local function wipe(target)
  love.graphics.setCanvas(target)
  love.graphics.clear(0, 0, 0, 0, true, true)
end

local function push_all()
  love.graphics.push("all")
end

---@param self anim.LoveGlare
---@param draw function
local function capture(self, draw, ...)
  local graphics, target = love.graphics, self._target
  local width, height, scale, msaa = measure_target()
  target[1] = self._pools.picture:get(width, height, "normal", scale, msaa)
  target.depthstencil = self._pools.depth:get(width, height, formats.best("depth"), scale, msaa)
  state.borrow(wipe, target)
  graphics.setCanvas(target)
  state.renew_scissor()
  graphics.setStencilTest() -- The caller's stencil is on the caller's target, and cuts the result.
  draw(...)
end

---@param self anim.LoveGlare
local function show(self)
  love.graphics.origin()
  lay_over(self, self._target[1], self._target[1])
end

---Draws what the function draws, with glare, over the current target.
---@param draw function gets the other arguments
function Glare:__call(draw, ...)
  check_live(self, "glare")
  check.callable(draw, "glare", "draw")
  if self._drawing then
    check.fail("glare", "it is already drawing; make another to put one inside the other")
  end
  self._drawing = true
  local ok, problem = pcall(state.with, push_all, capture, self, draw, ...)
  self._drawing = false
  if not ok then
    error(problem, 0)
  end
  state.with(state.push_untinted, show, self)
end

---Writes the source, with glare, to the destination.
---@param source love.Texture
---@param destination? love.Canvas of the same size in pixels; nil draws over the current target
---@param options? { mask?: love.Texture } the mask's bright pixels shine, and not the source's
function Glare:apply(source, destination, options)
  local call = "glare:apply"
  check_live(self, call)
  check_texture(source, "source")
  local mask = check.options(options, APPLY_KEYS, call).mask
  if mask ~= nil then
    check_texture(mask, "mask")
  end
  if destination == nil then
    if source == current_canvas() then
      check.fail(call, "source: it is the current canvas; give it as the destination too")
    end
    state.with(state.push_untinted, lay_over, self, source, mask or source)
    return
  end
  check_texture(destination, "destination", true)
  local width, height = source:getPixelDimensions()
  local across, down = destination:getPixelDimensions()
  if across ~= width or down ~= height then
    check.fail(call, "destination: expected the source's %d x %d pixels, got %d x %d", width, height, across, down)
  end
  state.borrow(replace, self, source, mask or source, destination)
end

---@param self anim.LoveGlare
---@param options any
---@param call string
local function change(self, options, call)
  local changed
  self._count, changed, self._threshold, self._min_alpha =
    core.glare_orbits(call, self._options, options, self._weights)
  if changed then
    shaders.pack_orbits(self._weights, self._count, self._texels)
    local orbits = self._orbits --[[@as any]]
    orbits:replacePixels(self._texels)
  end
end

---Changes the options that are given, and keeps the others.
---@param options anim.GlareOptions
---@return anim.LoveGlare self
function Glare:set(options)
  check_live(self, "glare:set")
  change(self, check.type(options, "table", "glare:set", "options"), "glare:set")
  return self
end

---Frees its canvases now, and not when it is collected. It cannot be used again.
function Glare:release()
  if check.object(self, Glare, "glare:release")._drawing then
    check.fail("glare:release", "it is still drawing")
  elseif not self._released then
    self._released = true
    shaders.forget_textures()
    for _, kept in pairs(self._pools) do
      kept:release()
    end
    self._orbits:release()
    self._texels:release()
  end
end

---@param options? anim.GlareOptions
---@return anim.LoveGlare
return function(options)
  local call = "anim_love.glare"
  local graphics = rawget(_G, "love") and love.graphics
  if not (graphics and graphics.isActive()) then
    check.fail(call, "it needs LÖVE, with a window open")
  elseif not graphics.getSupported().pixelshaderhighp then
    check.fail(call, "this device's pixel shaders have too little precision; anim.glare works without them")
  end
  local texels = love.image.newImageData(2 * ORBITS_ACROSS, ORBITS_DOWN)
  local self = setmetatable({
    _options = {},
    _weights = core.buffer(4 * ORBITS_ACROSS * ORBITS_DOWN),
    _texels = texels,
    _orbits = graphics.newImage(texels, { linear = true }),
    _pools = { picture = pool(), depth = pool(), copy = pool(), bright = pool(), tiles = pool(), near = pool() },
    _target = {},
  }, Glare --[[@as table]])
  self._orbits:setFilter("nearest", "nearest")
  change(self, options, call)
  shaders.get()
  return self
end
