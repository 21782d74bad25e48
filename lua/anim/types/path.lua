---@meta
-- Types of paths, which C implements.

---@class anim
---@field motion fun(path: anim.Path|anim.PathData, seconds: number, options?: anim.MotionOptions): anim.Motion
local anim = {}

---A number; or text such as "25%", "12px", "left", "top", "center", "right" or "bottom".
---@alias anim.PathValue number|string

---`{x, y}`, `{x, y, anchor_x, anchor_y}` or `{x, y, z}`.
---@alias anim.PathPoint anim.PathValue[]

---The destination, then up to two control points, then an optional time.
---@class anim.PathSegment
---@field [integer] anim.PathPoint|number
---@field jump? boolean arrive at once, with no line from the segment before

---@class anim.PathOptions
---@field anchor? [anim.PathValue, anim.PathValue] of points with none of their own; `{0.5, 1}` by default
---@field area? [number, number] what shares are shares of, for the calls that take no area
---@field pace? "constant" even speed between the given times

---@class anim.PathData: anim.PathOptions
---@field [integer] anim.PathSegment

---@class anim.SplineData: anim.PathOptions
---@field [integer] anim.PathPoint
---@field closed? boolean

---Applied in this order: scale, turn about the origin, move.
---@class anim.PathTransform
---@field x? number
---@field y? number
---@field z? number
---@field sx? number
---@field sy? number
---@field sz? number
---@field angle? number radians, from x toward y

---Timed Bézier curves in two or three dimensions. A path never changes.
---@class anim.Path
local Path = {}

---@param tuples anim.PathData
---@return anim.Path
function anim.path(tuples) end

---A smooth path through the points: a centripetal Catmull-Rom spline.
---@param points anim.SplineData
---@return anim.Path
function anim.spline(points) end

---The point on the curve. Anchors play no part.
---@param t number
---@return number x
---@return number y
---@return number? z
function Path:at(t) end

---The top-left corner of a sprite, not rounded.
---@param t number
---@param area_w? number the path's own area by default
---@param area_h? number
---@param w? number 0 by default
---@param h? number
---@return number x
---@return number y
function Path:place(t, area_w, area_h, w, h) end

---@return number length along the curve; jumps have none
function Path:length() end

---@param distance number along the curve, clamped to its length
---@return number x
---@return number y
---@return number? z
function Path:at_distance(distance) end

---@param t number
---@return number radians from x toward y, in -π..π
function Path:angle(t) end

---The heading as a unit vector.
---@param t number
---@return number x
---@return number y
---@return number? z
function Path:tangent(t) end

---@param x number
---@param y number
---@param z? number on a 3D path
---@return number t
---@return number x
---@return number y
---@return number? z
function Path:nearest(x, y, z) end

---The tight box. A 3D path gives its three least coordinates, then its three greatest.
---@return number min_x
---@return number min_y
---@return number max_x
---@return number max_y
---@return number ...
function Path:bounds() end

---@param tolerance? number how far the lines may stray from the curve; 0.25 by default
---@return number[] coordinates `{x, y, x, y, ...}`
function Path:polyline(tolerance) end

---Many points at once.
---@param times anim.Floats in any order
---@param out anim.Floats gets x, y (and z) for each time
---@param angles? anim.Floats gets a heading for each time
function Path:sample(times, out, angles) end

---@param transform anim.PathTransform
---@return anim.Path
function Path:transform(transform) end

---@return anim.Path path which is at `t` where this one is at `1 - t`
function Path:reverse() end

---@return anim.PathData tuples from which `anim.path` makes the same path
function Path:totable() end
