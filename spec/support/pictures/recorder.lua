-- A canvas that draws nothing, and notes what it is asked for.
local Recorder = {}
Recorder.__index = Recorder

function Recorder:size()
  return self.width, self.height
end

-- The transform is { a, b, c, d, x, y }: a point u, v goes to a u + c v + x, b u + d v + y.
function Recorder:push()
  local m = self.matrix
  self.stack[#self.stack + 1] = { m[1], m[2], m[3], m[4], m[5], m[6] }
  return self
end

function Recorder:pop()
  self.matrix = assert(table.remove(self.stack), "a pop with no push")
  return self
end

function Recorder:translate(x, y)
  local m = self.matrix
  m[5], m[6] = m[1] * x + m[3] * y + m[5], m[2] * x + m[4] * y + m[6]
  return self
end

function Recorder:rotate(angle)
  local m, cos, sin = self.matrix, math.cos(angle), math.sin(angle)
  m[1], m[3] = m[1] * cos + m[3] * sin, m[3] * cos - m[1] * sin
  m[2], m[4] = m[2] * cos + m[4] * sin, m[4] * cos - m[2] * sin
  return self
end

function Recorder:scale(sx, sy)
  local m = self.matrix
  m[1], m[2], m[3], m[4] = m[1] * sx, m[2] * sx, m[3] * sy, m[4] * sy
  return self
end

function Recorder:color(color, factor)
  self.alpha = type(color) == "table" and (color[4] or 1) * (factor or 1) or 1
  return self
end

function Recorder:push_group()
  self.groups = self.groups + 1
  return self
end

function Recorder:pop_group(alpha)
  self.groups, self.group_alpha = self.groups - 1, alpha
  return self
end

function Recorder:clear()
  self.drawn = {}
  return self
end

function Recorder:clear_depth()
  return self
end

for _, kind in ipairs({ "circle", "polygon", "line", "text", "image", "triangles" }) do
  Recorder[kind] = function(self, first, ...)
    local m, call = self.matrix, { kind = kind, alpha = self.alpha, first, ... }
    call.x, call.y, call.scale = m[5], m[6], math.sqrt(m[1] ^ 2 + m[2] ^ 2)
    if kind == "image" then
      assert(not first.released, "a texture is drawn after its release")
      call.image, call.left, call.alpha = first.source, call[4].source[1], call[4].alpha
    end
    self.drawn[#self.drawn + 1] = call
    return self
  end
end

for _, kind in ipairs({ "texture", "mesh" }) do
  Recorder[kind] = function(self, source)
    self.made, self.live = self.made + 1, self.live + 1
    return {
      source = source,
      size = function()
        return source:size()
      end,
      release = function(object)
        assert(not object.released, "an object is released twice")
        object.released, self.live = true, self.live - 1
      end,
    }
  end
end

-- What one draw of a stage asks for.
function Recorder:frame(stage)
  stage:draw(self:clear())
  assert(#self.stack == 0 and self.groups == 0, "a push is left over")
  return self.drawn
end

return function(width, height)
  local self = { width = width or 100, height = height or 100, matrix = { 1, 0, 0, 1, 0, 0 }, stack = {}, drawn = {} }
  self.groups, self.made, self.live = 0, 0, 0
  return setmetatable(self, Recorder)
end
