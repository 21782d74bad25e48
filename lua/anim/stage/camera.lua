-- A stage's camera, which is a plain table, and the view that one frame takes through it. Private.
local root = (...):match("^(.*)%.stage%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.ffi.init")

---A 2D camera has the fields before `position`, and a 3D one the rest.
---@class anim.Camera
---@field x? number the world point at the centre of the picture; by default the world is its pixels
---@field y? number
---@field zoom? number pixels per unit; 1 by default
---@field angle? number turns the camera clockwise, and so the picture the other way
---@field follow? anim.Actor|string|false an actor or its name, after which each update moves `x` and `y`
---@field dead_zone? [number, number] the size of the box in which that actor moves without the camera
---@field look_ahead? number|[number, number] seconds of its travel by which the camera leads it
---@field smooth? number half-life in seconds with which the camera catches up; 0 by default
---@field offset? [number, number] from the actor to the centre of the picture
---@field bounds? number[] left, top, right and bottom of all that it may show
---@field position? number[] of the eye, with Y up; {0, 0, 5} by default
---@field target? number[] the point at the centre of the picture; the origin by default
---@field up? number[] {0, 1, 0} by default
---@field fov? number radians from the picture's top to its bottom; pi / 4 by default
---@field near? number nothing nearer shows; 0.1 by default
---@field far? number no mesh farther shows; 1000 by default
---@field actor? anim.Actor|string whose model has a camera, from which each draw sets the fields above
---@field name? string|integer of that camera; the first by default
---@field joint? integer the node of a model's camera

---@class anim.View
---@field is_3d boolean
---@field matrix anim.Buffer from the world to OpenGL's clip space, column-major
---@field yaw number how far round Y the eye is from +Z: a thing shows its own yaw less this
---@field pitch number how far the eye looks down
---@field lens userdata the same view, for the C core
---@field width number of the picture
---@field height number
---@field camera anim.Camera what it was last set from
local View = {}
View.__index = View

local camera = {}

local NONE = {}

---@param it anim.Camera?
---@return boolean
function camera.is_3d(it)
  return type(it) == "table" and (it.position or it.target or it.up or it.fov or it.near or it.far or it.actor) ~= nil
end

---Takes the camera as it is now, and makes no garbage.
---@param it anim.Camera?
---@param width number
---@param height number
---@param call? string for errors
---@return anim.View self
function View:set(it, width, height, call)
  it = it == nil and NONE or it --[[@as anim.Camera]]
  local is_3d = camera.is_3d(it)
  self.yaw, self.pitch = core.view_set(call or "stage", self.lens, it, is_3d, width, height, self.matrix)
  self.is_3d, self.width, self.height, self.camera = is_3d, width, height, it
  return self
end

---Adds a 2D camera to the canvas's transform. A 3D one adds nothing.
---@param canvas anim.Canvas
function View:apply(canvas)
  if not self.is_3d then
    local x, y, zoom = self:project(0, 0, 0)
    canvas:translate(x --[[@as number]], y)
    canvas:rotate(-(self.camera.angle or 0))
    canvas:scale(zoom, zoom)
  end
end

---@param x number
---@param y number
---@param z? number
---@return number? x in the picture; nil unless the point is past the near plane
---@return number y
---@return number scale pixels per unit there
function View:project(x, y, z)
  return core.view_project(self.lens, x, y, z or 0)
end

---How far a point is from the camera over the ground: in x and z, or in 2D in x and y.
---@param x number
---@param y number
---@param z? number
---@return number
function View:distance(x, y, z)
  return core.view_distance(self.lens, x, y, z or 0)
end

---How far a point is along the line of sight. In 2D that is -z.
---@param x number
---@param y number
---@param z? number
---@return number
function View:depth(x, y, z)
  return core.view_depth(self.lens, x, y, z or 0)
end

---@return anim.View view to be `set` for each frame
function camera.view()
  return setmetatable({ lens = core.new_view(), matrix = core.buffer(16) }, View):set(nil, 1, 1)
end

---Checks a camera, and fills in what it leaves out, so that tweens can move every field.
---@param call string
---@param it anim.Camera?
---@param width? number of the picture; without it, a 2D camera's x and y are left out
---@param height? number
---@return anim.Camera it or a new one, for nil
function camera.check(call, it, width, height)
  it = check.type(it == nil and {} or it, "table", call, "camera") --[[@as anim.Camera]]
  camera.view():set(it, width or 1, height or 1, call)
  if camera.is_3d(it) then
    local z, fov, near, far = core.view_defaults()
    it.position, it.target, it.up = it.position or { 0, 0, z }, it.target or { 0, 0, 0 }, it.up or { 0, 1, 0 }
    it.fov, it.near, it.far = it.fov or fov, it.near or near, it.far or far
  else
    it.x, it.y = it.x or width and width / 2, it.y or height and height / 2
    it.zoom, it.angle = it.zoom or 1, it.angle or 0
  end
  return it
end

return camera
