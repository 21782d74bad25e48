-- Writes animated GIF files.
local root = (...):match("^(.*)%.backend%.headless%.[^.]*$")
local check = require(root .. ".base.check")
local file = require(root .. ".io.file")
local raster = require(root .. ".native.raster")

---@class anim.Gif
---@field private _name string
---@field private _encoder any nil once the file is written
local Gif = { __name = "anim.Gif" }
Gif.__index = Gif

---Adds a frame, of the same size as the first. The image may be used again at once.
---@param frame anim.Pixels
---@return anim.Gif self
function Gif:add(frame)
  if not check.object(self, Gif, "gif:add")._encoder then
    check.fail("gif:add", "the GIF is closed")
  end
  self._encoder:add(frame)
  return self
end

---Writes the file. If that fails, it can be tried again; once it has worked, this does nothing.
function Gif:close()
  if check.object(self, Gif, "gif:close")._encoder then
    file.write(self._name, self._encoder:finish(), "gif:close")
    self._encoder = nil
  end
end

---Starts a GIF. Nothing is under its name until it is closed.
---@param name string
---@param options? { fps?: number, loop?: boolean } 25 and true by default
---@return anim.Gif
return function(name, options)
  local encoder = raster.gif(options)
  file.check_writable(name, "render.gif")
  return setmetatable({ _name = name, _encoder = encoder }, Gif)
end
