-- What the program that hosts the library offers: LÖVE's modules, files and pictures, or nothing.
-- No other module below the back ends knows of LÖVE, apart from the loader. Private.
local root = (...):match("^(.*)%.io%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.core")
local getmetatable = require(root .. ".native.getmetatable")

local host = {}

---One of LÖVE's modules, where LÖVE runs and has it.
---@param name string such as "image"
---@return table?
function host.module(name)
  local love = rawget(_G, "love")
  return type(love) == "table" and love[name] or nil
end

---@param value any
---@param name string such as "Data"
---@return boolean whether it is a LÖVE object of that type, and has not been released
function host.is(value, name)
  local class = type(value) == "userdata" and getmetatable(value)
  if type(class) ~= "table" or class.typeOf == nil then
    return false
  end
  return class.typeOf(value, name) and (pcall(class.getSize or class.getHeight or type, value))
end

---@param value any
---@return boolean whether it is a LÖVE Image, Canvas or ImageData
function host.is_picture(value)
  return host.is(value, "Texture") or host.is(value, "ImageData")
end

---@class anim.GameFiles
---@field info fun(name: string): { type: string, size: number? }? nil if the game has no such file
---@field read fun(name: string): string?, string?
---@field folder fun(name: string): string? the folder or archive that a file of the game is in
---@field write fun(name: string, bytes: string): boolean, string? into the save folder

---@return anim.GameFiles? files nil where there is only the disk
function host.game_files()
  local filesystem = host.module("filesystem")
  return filesystem
    and {
      info = filesystem.getInfo,
      read = filesystem.read,
      write = filesystem.write,
      folder = filesystem.getRealDirectory,
    }
end

---@return boolean
function host.can_inflate()
  return host.module("data") ~= nil
end

---LÖVE's own inflating cannot be told where to stop, but its reader of ZIP files can. So this makes a ZIP of one file,
---which claims a byte more than it should have.
---@param deflated string with no header
---@param size integer
---@return boolean whether it inflates to just that many bytes
function host.inflates_to(deflated, size)
  local filesystem, pack = assert(host.module("filesystem")), assert(host.module("data")).pack
  local shared = pack("string", "<I2 I2 I2 I4 I4 I4 I4 I2 I2", 20, 0, 8, 0, 0, #deflated, size + 1, 1, 0)
  local entry = "PK\3\4" .. shared .. "a" .. deflated
  local index = "PK\1\2\20\0" .. shared .. ("\0"):rep(14) .. "a"
  local ending = pack("string", "<c4 I4 I2 I2 I4 I4 I2", "PK\5\6", 0, 1, 1, #index, #entry, 0)
  local place = "anim" .. tostring(host):gsub("%W", "") -- all of LÖVE's threads share the folders
  local zip = filesystem.newFileData(entry .. index .. ending, place)
  local data = filesystem.mount(zip, place) and filesystem.read("data", place .. "/a")
  local count = data and data:getSize() or 0
  filesystem.unmount(zip)
  zip:release()
  if data then
    data:release()
  end
  return count == size
end

---@param format "zlib"|"gzip"
---@param stream string
---@return string? bytes nil if the stream is damaged
function host.inflate(format, stream)
  local ok, bytes = pcall(host.module("data").decompress, "string", format, stream)
  return ok and bytes or nil
end

---@return boolean whether the host can decode and encode image files
function host.has_codecs()
  return host.module("image") ~= nil
end

---@param data love.ImageData which is released if it has another format
---@return love.ImageData
local function to_rgba8(data)
  if data:getFormat() == "rgba8" then
    return data
  end
  local copy = host.module("image").newImageData(data:getDimensions())
  copy:mapPixel(function(x, y)
    return data:getPixel(x, y)
  end)
  data:release()
  return copy
end

---@param bytes string of a PNG or a JPEG
---@return anim.Image? image
---@return string? problem
function host.decode_image(bytes)
  local ok, data = pcall(host.module("image").newImageData, host.module("filesystem").newFileData(bytes, "image"))
  if not ok then
    return nil, tostring(data)
  end
  data = to_rgba8(data)
  return core.image(data:getWidth(), data:getHeight(), data:getString())
end

---@param image anim.Image
---@return string bytes
function host.encode_png(image)
  local width, height = image:size()
  return host.module("image").newImageData(width, height, "rgba8", image:bytes()):encode("png"):getString()
end

---@param bytes string of a sound's file
---@param name string whose extension tells its kind
---@param call string
---@return love.Source
function host.sound_source(bytes, name, call)
  local ok, source = pcall(host.module("audio").newSource, host.module("filesystem").newFileData(bytes, name), "stream")
  if not ok then
    check.fail(call, "%s: LÖVE cannot play it; it plays Ogg Vorbis, MP3, WAV and FLAC", name)
  end
  return source
end

-- By purpose, the best first.
local CANVAS_FORMATS = {
  color = { "rgba8", "rgba16", "rgba16f", "rgba4" }, -- with no gamma
  mask = { "r8", "rgba8", "rgba4" },
  depth = { "depth24stencil8", "depth32fstencil8", "depth24", "depth16" },
}

local chosen = {}

---The best that this device can draw to.
---@param purpose "color"|"mask"|"depth"
---@return string format
function host.canvas_format(purpose)
  if not chosen[purpose] then
    local supported = host.module("graphics").getCanvasFormats()
    for _, format in ipairs(CANVAS_FORMATS[purpose]) do
      chosen[purpose] = chosen[purpose] or supported[format] and format or nil
    end
  end
  return chosen[purpose]
    or error("anim.love: this device can draw to none of " .. table.concat(CANVAS_FORMATS[purpose], ", "), 0)
end

-- Where the game corrects gamma, a texture gives linear light. This gives the levels back.
local TO_LEVELS = [[
#if defined(GL_ES) && defined(GL_FRAGMENT_PRECISION_HIGH)
precision highp float;
#endif
// LÖVE declares `effect` as mediump, and OpenGL ES wants the two to agree.
mediump vec4 effect(mediump vec4 unused, Image picture, mediump vec2 uv, mediump vec2 screen) {
  return unGammaCorrectColorPrecise(Texel(picture, VaryingTexCoord.st));
}
]]

local shader ---@type love.Shader?

---@param graphics love.graphics
---@param texture any
---@param canvas any
local function paint(graphics, texture, canvas)
  shader = shader or graphics.newShader(TO_LEVELS)
  graphics.reset()
  graphics.setCanvas(canvas)
  graphics.setBlendMode("replace", "premultiplied")
  graphics.setShader(shader)
  graphics.draw(texture, 0, 0, 0, canvas:getWidth() / texture:getWidth(), canvas:getHeight() / texture:getHeight())
end

---It leaves the game's graphics state as it was.
---@param texture love.Texture
---@return love.ImageData
local function read_back(texture)
  local graphics = host.module("graphics") --[[@as love.graphics]]
  local width, height = texture:getPixelDimensions()
  local canvas = graphics.newCanvas(width, height, { format = host.canvas_format("color"), dpiscale = 1 })
  graphics.push("all")
  local ok, problem = pcall(paint, graphics, texture, canvas)
  graphics.pop()
  graphics.setScissor(graphics.getScissor()) -- LÖVE 11 leaves it placed for the target before
  local data = ok and canvas:newImageData()
  canvas:release()
  return to_rgba8(data or error(problem, 0))
end

---@param source any
---@param call string
---@return love.ImageData data the source itself, or a copy
function host.image_data(source, call)
  if host.is(source, "Texture") then
    return read_back(source)
  elseif not host.is(source, "ImageData") then
    check.expected(source, call, "image", "an anim.Image, or a LÖVE Image or ImageData")
  elseif source:getFormat() ~= "rgba8" then
    check.expected(source:getFormat(), call, "image", 'an ImageData in the format "rgba8"')
  end
  return source
end

---@param source any
---@param call string
---@return anim.Image
function host.copy_image(source, call)
  local data = host.image_data(source, call)
  local image = core.image(data:getWidth(), data:getHeight(), data:getString())
  if not rawequal(data, source) then
    data:release()
  end
  return image
end

return host
