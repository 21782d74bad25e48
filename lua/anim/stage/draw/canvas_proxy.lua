-- Stands in for a canvas and counts its pushes, so that an error cannot leave any behind. Private.
local root = (...):match("^(.*)%.stage%.draw%.[^.]*$")
local check = require(root .. ".base.check")

local abs = math.abs

---@class anim.CanvasProxy
---@field _canvas any
---@field _closers string[] the method that undoes each push
---@field _depth integer
---@field _floor integer pushes that are the stage's own, while the user's function has the canvas
local Proxy = {}

local function chained(self, first, ...)
  if rawequal(first, self._canvas) then
    return self
  end
  return first, ...
end

for opener, closer in pairs({ push = "pop", push_group = "pop_group" }) do
  Proxy[opener] = function(self, ...)
    self._closers[self._depth + 1] = closer -- first, since it may take memory
    self._canvas[opener](self._canvas, ...)
    self._depth = self._depth + 1
    return self
  end
  Proxy[closer] = function(self, ...)
    if self._depth <= self._floor or self._closers[self._depth] ~= closer then
      check.fail("canvas:" .. closer, "there is no %s to match it", opener)
    end
    self._canvas[closer](self._canvas, ...)
    self._depth = self._depth - 1
    return self
  end
end

---An actor that is scaled smaller than this cannot be seen, and its transform may have no inverse.
local LEAST_SCALE = 1e-9

---The stage's own push round an actor, with its transform.
---@param x number
---@param y number
---@param angle number
---@param across number the scale
---@param down number
---@param first_angle number a turn before the scaling
---@return boolean entered false for one that is too small to draw
function Proxy:_enter(x, y, angle, across, down, first_angle)
  local is_scaled = across ~= 1 or down ~= 1
  if is_scaled and (abs(across) < LEAST_SCALE or abs(down) < LEAST_SCALE) then
    return false
  end
  local canvas, depth = self._canvas, self._depth + 1
  self._closers[depth] = "pop"
  canvas:push()
  self._depth = depth
  canvas:translate(x, y)
  if angle ~= 0 then
    canvas:rotate(angle)
  end
  if is_scaled then
    canvas:scale(across, down)
  end
  if first_angle ~= 0 then
    canvas:rotate(first_angle)
  end
  return true
end

---Undoes `_enter`.
function Proxy:_leave()
  self._canvas:pop()
  self._depth = self._depth - 1
end

---Undoes the pushes past a depth.
---@param depth integer
function Proxy:_unwind(depth)
  self._floor = math.min(self._floor, depth)
  while self._depth > depth do
    local closer = self._closers[self._depth]
    self._depth = self._depth - 1
    if closer == "pop" then
      self._canvas:pop()
    else
      self._canvas:pop_group(1)
    end
  end
end

---Calls `fn(canvas, ...)`, which can pop only what it has pushed.
---@param fn function
---@param ... any
function Proxy:_lend(fn, ...)
  local floor, depth = self._floor, self._depth
  self._floor = depth
  fn(self, ...)
  self:_unwind(depth)
  self._floor = floor
end

local class = {
  __index = function(self, name)
    local canvas = self._canvas
    local found = Proxy[name]
    if not found and type(canvas[name]) ~= "function" then
      return canvas[name]
    end
    self[name] = found
      or function(this, ...)
        if this ~= self then
          check.expected(this, "canvas:" .. name, "self", "a canvas")
        end
        return chained(self, canvas[name](canvas, ...))
      end
    return self[name]
  end,
}

---@param canvas any
---@return anim.CanvasProxy|anim.Canvas
return function(canvas)
  -- A method's first use takes memory, and `_unwind` must work when there is none.
  return setmetatable({ _canvas = canvas, _closers = {}, _depth = 0, _floor = 0, _unwind = Proxy._unwind }, class)
end
