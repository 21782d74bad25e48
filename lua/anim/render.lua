-- The headless renderer: a canvas and a GIF writer, which need no window.
local root = (...):match("^(.*)%.[^.]*$")
require(root .. ".native.old_luajit")()
-- First, since it names the rock that has the modules below.
require(root .. ".native.raster")
local new_canvas = require(root .. ".backend.headless.canvas")

-- The library's own entry gives images their `save`.
if not (package.loaded[root] or package.loaded[root .. ".init"]) then
  require(root .. ".init")
end

---@class anim.render
local render = {}

---Makes a transparent canvas. `samples` is how finely triangles cover a pixel; 4 by default.
---@type fun(width: integer, height: integer, options?: { samples: 1|4 }): anim.HeadlessCanvas
render.canvas = new_canvas

---Starts a GIF.
---@type fun(file: string, options?: { fps: number?, loop: boolean? }): anim.Gif
render.gif = require(root .. ".backend.headless.gif")

local film = require(root .. ".backend.headless.film")
render.picture, render.frame, render.save = film.picture, film.frame, film.save

return render
