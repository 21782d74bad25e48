-- Reads PNG, JPEG and WebP and writes PNG: through the host where it can, and else through the renderer.
local root = (...):match("^(.*)%.io%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.core")
local file = require(root .. ".io.file")
local host = require(root .. ".io.host")
local limits = require(root .. ".io.limits")

local MAX_SIDE = limits.IMAGE_SIDE
local PNG_CHANNELS = { [0] = 1, [2] = 3, [3] = 1, [4] = 2, [6] = 4 }
local ORIENTATION_TAG = 0x0112

---For each EXIF orientation that is not upright: whether to transpose, to flip x and to flip y.
-- stylua: ignore
local TURNS = {
  [2] = { false, true, false }, [3] = { false, true, true }, [4] = { false, false, true }, [5] = { true, false, false },
  [6] = { true, false, true }, [7] = { true, true, true }, [8] = { true, true, false },
}

local image_file = {}

---@param call string
---@return table<string, any>
local function renderer(call)
  local found, raster = pcall(require, root .. ".native.raster")
  if not found then
    check.fail(call, "outside LÖVE, this needs the renderer: install the rock anim-tools\n%s", tostring(raster))
  end
  return raster
end

---@return integer value of `count` bytes, highest first
local function big_endian(bytes, at, count)
  local value = 0
  for i = at, at + count - 1 do
    value = value * 256 + bytes:byte(i)
  end
  return value
end

-- Each header reader gives the width, the height and the fewest bytes that could hold such an image.
-- A JPEG's also gives its orientation.

local function png_header(bytes)
  if #bytes >= 33 and bytes:sub(13, 16) == "IHDR" then
    local width, height = big_endian(bytes, 17, 4), big_endian(bytes, 21, 4)
    local bits = bytes:byte(25) * (PNG_CHANNELS[bytes:byte(26)] or 1)
    return width, height, width / 8 * height * bits / limits.DEFLATE_RATIO
  end
end

---@param exif string a JPEG's APP1 segment, after its length
---@return integer? orientation from 1 to 8 in a sound file
local function exif_orientation(exif)
  local order, tiff = exif:sub(1, 6) == "Exif\0\0" and exif:sub(7, 7), exif:sub(7)
  local function number(offset, count)
    local field = tiff:sub(offset + 1, offset + count)
    return #field == count and big_endian(order == "I" and field:reverse() or field, 1, count) or 0
  end
  local directory = order and math.min(number(4, 4), #tiff)
  for i = 0, directory and math.min(number(directory, 2), #tiff / 12) - 1 or -1 do
    local entry = directory + 2 + 12 * i
    if number(entry, 2) == ORIENTATION_TAG then
      return number(entry + 8, 2)
    end
  end
end

local function jpeg_header(bytes)
  local at, orientation = bytes:find("\255[^\255]", 3), nil
  while at and at + 8 <= #bytes do
    local marker = bytes:byte(at + 1)
    if marker >= 0xC0 and marker <= 0xCF and marker ~= 0xC4 and marker ~= 0xC8 and marker ~= 0xCC then
      local width, height = big_endian(bytes, at + 7, 2), big_endian(bytes, at + 5, 2)
      return width, height, width * height / 64 / 8, orientation -- a block of 8 x 8 takes a bit at least
    end
    local has_length = marker > 1 and (marker < 0xD0 or marker > 0xD9)
    local after = at + 2 + (has_length and big_endian(bytes, at + 2, 2) or 0)
    if marker == 0xE1 then
      orientation = orientation or exif_orientation(bytes:sub(at + 4, after - 1))
    end
    at = bytes:find("\255[^\255]", after)
  end
end

local function webp_header(bytes)
  local kind = #bytes >= 30 and bytes:sub(13, 16)
  local function little_endian(at, count)
    return big_endian(bytes:sub(at, at + count - 1):reverse(), 1, count)
  end
  if kind == "VP8X" then
    return little_endian(25, 3) + 1, little_endian(28, 3) + 1, 0
  elseif kind == "VP8 " then
    return little_endian(27, 2) % 16384, little_endian(29, 2) % 16384, 0
  elseif kind == "VP8L" then
    return little_endian(22, 2) % 16384 + 1, math.floor(little_endian(23, 3) / 64) % 16384 + 1, 0
  end
end

local FORMATS = {
  { name = "PNG", signature = "^\137PNG\r\n\26\n", header = png_header, reader = "read_png" },
  { name = "JPEG", signature = "^\255\216\255", header = jpeg_header, reader = "read_jpeg" },
  { name = "WebP", signature = "^RIFF....WEBP", header = webp_header, reader = "read_webp" },
}

local function format_of(bytes, call)
  for _, format in ipairs(FORMATS) do
    if bytes:find(format.signature) then
      return format
    end
  end
  check.fail(call, #bytes == 0 and "it is empty" or "it is not a PNG, a JPEG or a WebP")
end

---@param bytes string
---@param call string with the file's name, if there is one
---@return anim.Image image as it is stored
---@return integer? orientation
local function decode(bytes, call)
  local format = format_of(bytes, call)
  local width, height, least_bytes, orientation = format.header(bytes)
  if not width or width == 0 or height == 0 then
    check.fail(call, "the %s is damaged: it gives no size", format.name)
  elseif width > MAX_SIDE or height > MAX_SIDE then
    check.fail(call, "%.0f x %.0f is past the limit of %d pixels for an image's side", width, height, MAX_SIDE)
  elseif #bytes < least_bytes then
    check.fail(call, "the %s is damaged: %d bytes cannot hold %d x %d pixels", format.name, #bytes, width, height)
  end
  if host.has_codecs() and format.name ~= "WebP" then
    local image, problem = host.decode_image(bytes)
    return image or check.fail(call, "the %s is damaged: %s", format.name, problem), orientation
  end
  local read = renderer(call)[format.reader]
  local image = core.image(width, height)
  read(bytes, image, call)
  return image, orientation
end

---@param image anim.Image
---@param orientation? integer
---@return anim.Image
local function upright(image, orientation)
  local turn = TURNS[orientation]
  return turn and core.orient_image(image, turn[1], turn[2], turn[3]) or image
end

---For a model's texture, whose UVs go by the pixels as they are stored.
---@param bytes string
---@return anim.Image
function image_file.parse_stored(bytes)
  return (decode(bytes, "anim.parse_image"))
end

---@param bytes string
---@return anim.Image
function image_file.parse(bytes)
  local image = upright(decode(file.check_bytes(bytes, "anim.parse_image", "bytes"), "anim.parse_image"))
  return image
end

---@param name string
---@return anim.Image
function image_file.load(name)
  local bytes = file.read(name, "anim.load_image")
  local image = upright(decode(bytes, "anim.load_image: " .. name))
  return image
end

local OTHER_FORMATS = check.keys("jpg", "jpeg", "gif", "bmp", "tga", "webp", "tif", "tiff")

---@param image anim.Image
---@param name string
function image_file.save(image, name)
  local call = "image:save"
  if not check.is(image, "anim.Image") then
    check.expected(image, call, "self", "an anim.Image")
  elseif type(name) == "string" and OTHER_FORMATS[name:lower():match("%.(%a+)$")] then
    check.fail(call, "%s: images are saved as PNG, so give it a name that ends in .png", name)
  end
  file.write(name, host.has_codecs() and host.encode_png(image) or renderer(call).write_png(image), call)
end

return image_file
