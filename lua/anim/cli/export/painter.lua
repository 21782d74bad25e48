-- Draws a scene's frames, and turns each into bytes. Private.
local root = (...):match("^(.*)%.cli%.export%.[^.]*$")
local console = require(root .. ".cli.console")
local film = require(root .. ".backend.headless.film")
local raster = require(root .. ".native.raster")

---@alias anim.FrameEncoding "png"|"rgba"|"opaque" the last is RGBA that has been laid over black

---@type table<anim.FrameEncoding, fun(picture: anim.Image): string>
local ENCODERS = { png = raster.write_png }

function ENCODERS.rgba(picture)
  return picture:bytes()
end

function ENCODERS.opaque(picture)
  raster.over_black(picture)
  return picture:bytes()
end

---@param scene anim.Scene
---@param source string its file
---@param encoding anim.FrameEncoding
---@return fun(frame: integer): string
return function(scene, source, encoding)
  local picture
  return function(frame)
    picture = console.with_file(source, film.frame, scene, frame, picture)
    return ENCODERS[encoding](picture)
  end
end
