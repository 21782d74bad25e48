-- The canvas interface on love.graphics. Its methods only record, so they leave the game's graphics
-- state alone; present.lua draws what they have recorded.
local root = (...):match("^(.*)%.backend%.love%.[^.]*$")
local check = require(root .. ".base.check")
local formats = require(root .. ".backend.love.formats")
local getmetatable = require(root .. ".native.getmetatable")
local host = require(root .. ".io.host")
local new_affine = require(root .. ".backend.love.affine")
local paint_text = require(root .. ".text.paint")
local present = require(root .. ".backend.love.present")
local read = require(root .. ".backend.love.read")
local shapes = require(root .. ".backend.love.shapes")
local shortcuts = require(root .. ".stage.draw.shortcuts")
local streams = require(root .. ".backend.love.stream")
local text = require(root .. ".backend.love.text")
local textures = require(root .. ".backend.love.texture")
local triangles = require(root .. ".backend.love.triangles")

local is, Texture, add_card = host.is, textures.class, triangles.add_card

local abs, huge, number, optional = math.abs, math.huge, check.number, check.optional

local MOST_PUSHES, MOST_GROUPS = 64, 16
local MOST_WAITING = 500000 -- vertices and runs, on a canvas that is drawn on and not shown
local GROUP_KEYS, BLENDS = check.keys("blend", "flash"), check.choices("alpha", "add", "multiply", "screen")

---@class anim.LoveState: anim.LoveAffine
---@field r number
---@field g number
---@field b number
---@field a number

---@class anim.LoveCanvas: anim.Canvas
---@field _width number
---@field _height number
---@field _samples integer
---@field _keeps boolean whether it keeps its pixels; if not, it serves one `draw` at a time
---@field _zoom number pixels of the screen in one of its own
---@field _stream anim.LoveStream
---@field _state anim.LoveState
---@field _states anim.LoveState[]
---@field _depth integer
---@field _groups anim.LoveRun[] the runs that opened them
---@field _surfaces anim.LoveSurface[] the last used first
---@field _glare? anim.LoveGlare
---@field owned_by_stage? boolean the stage that is open on it releases it when it closes
local Canvas = { __name = "anim.Canvas" }
Canvas.__index = Canvas

---@param self anim.LoveCanvas
---@param call string
---@return anim.LoveStream
local function stream_of(self, call)
  local stream = check.object(self, Canvas, call)._stream
  if self._keeps and stream.vertex_count + stream.run_count > MOST_WAITING and not self._groups[1] then
    present.settle(self, call)
  end
  return stream
end

---@param self anim.LoveCanvas
---@return number
local function zoom_of(self)
  return self._state:zoom() * self._zoom
end

---The vertices do not tell how far text or a clear reaches.
---@param self anim.LoveCanvas
local function unbound_groups(self)
  for i = 1, #self._groups do
    self._groups[i].bounded = false
  end
end

function Canvas:size()
  return check.object(self, Canvas, "canvas:size")._width, self._height
end

function Canvas:clear(r, g, b, a)
  local stream = stream_of(self, "canvas:clear")
  if r == nil and g == nil then
    r, g, b, a = 0, 0, 0, 0
  end
  r, g, b, a = read.color("canvas:clear", r, g, b, a)
  if not self._groups[1] then
    stream:reset()
  end
  local run = stream:start("clear")
  run.r, run.g, run.b, run.a = r, g, b, a
  unbound_groups(self)
  return self
end

function Canvas:clear_depth()
  stream_of(self, "canvas:clear_depth"):start("clear_depth")
  return self
end

---Sets how much of what is drawn from now on feeds a stage's glare.
---@param source anim.GlareSource
function Canvas:glare_source(source)
  local call = "canvas:glare_source"
  local stream = stream_of(self, call)
  if source ~= "all" and source ~= "emission" and source ~= "none" then
    check.expected(source, call, "source", '"all", "emission" or "none"')
  end
  stream:start("glare_source").source = source
  return self
end

function Canvas:color(r, g, b, a)
  local state = check.object(self, Canvas, "canvas:color")._state
  state.r, state.g, state.b, state.a = read.color("canvas:color", r, g, b, a)
  return self
end

function Canvas:line(points, width)
  local call = "canvas:line"
  local stream = stream_of(self, call)
  width = width == nil and 1 or check.not_negative(width, call, "width")
  read.points(points, 2, call)
  if width * zoom_of(self) > 0 then
    shapes.line(stream, self._state, zoom_of(self), points, width)
  end
  return self
end

function Canvas:polygon(points)
  local stream = stream_of(self, "canvas:polygon")
  read.points(points, 3, "canvas:polygon")
  if zoom_of(self) > 0 then
    shapes.polygon(stream, self._state, zoom_of(self), points)
  end
  return self
end

function Canvas:circle(x, y, radius)
  local call = "canvas:circle"
  local stream = stream_of(self, call)
  x, y, radius = number(x, call, "x"), number(y, call, "y"), check.not_negative(radius, call, "radius")
  if radius * zoom_of(self) > 0 then
    shapes.circle(stream, self._state, zoom_of(self), x, y, radius)
  end
  return self
end

---@param self anim.LoveCanvas
---@param batch anim.GlyphBatch
local function add_glyphs(self, batch)
  if batch.size * zoom_of(self) > 0 then
    local run, state = self._stream:start("text"), self._state
    run.xx, run.xy, run.yx, run.yy, run.x, run.y = state.xx, state.xy, state.yx, state.yy, state.x, state.y
    text.record(run, batch, zoom_of(self))
    unbound_groups(self)
  end
end

function Canvas:text(source, x, y, options)
  stream_of(self, "canvas:text")
  local state = self._state
  paint_text(self, add_glyphs, source, x, y, options, state.r, state.g, state.b, state.a)
  return self
end

function Canvas:texture(image)
  check.object(self, Canvas, "canvas:texture")
  return (textures.new(image, "canvas:texture"))
end

---@type table<love.Image, anim.LoveTexture>
local copies = setmetatable({}, { __mode = "k" })

function Canvas:image(image, x, y, options)
  local call = "canvas:image"
  local stream, passing = stream_of(self, call), false
  x, y = optional(x, 0, call, "x"), optional(y, 0, call, "y")
  local texture = getmetatable(image) == Texture and textures.check(image, call, "image") or copies[image]
  if not texture then
    -- Any pixels but a LÖVE Image's may have changed by the next call.
    texture, passing = textures.new(image, call), not is(image, "Texture") or formats.is_canvas(image)
    copies[image] = not passing and texture or nil
  end
  triangles.add_image(stream, self._state, texture, x, y, options, call)
  if passing then
    texture:release()
  end
  return self
end

function Canvas:mesh(description)
  check.object(self, Canvas, "canvas:mesh")
  return (triangles.mesh(description, "canvas:mesh"))
end

function Canvas:triangles(mesh, vertices, options)
  local call = "canvas:triangles"
  triangles.add(stream_of(self, call), self._width, self._height, mesh, vertices, options, call)
  return self
end

function Canvas:push()
  local from, depth = check.object(self, Canvas, "canvas:push")._state, self._depth + 1
  if depth > MOST_PUSHES then
    check.fail("canvas:push", "past the limit of %d pushes with no pop", MOST_PUSHES)
  end
  local to = self._states[depth] or new_affine() --[[@as anim.LoveState]]
  to.xx, to.xy, to.yx, to.yy, to.x, to.y = from.xx, from.xy, from.yx, from.yy, from.x, from.y
  to.r, to.g, to.b, to.a = from.r, from.g, from.b, from.a
  self._states[depth], self._state, self._depth = to, to, depth
  return self
end

function Canvas:pop()
  if check.object(self, Canvas, "canvas:pop")._depth == 0 then
    check.fail("canvas:pop", "there is no push to match it")
  end
  self._depth = self._depth - 1
  self._state = self._states[self._depth]
  return self
end

---@param total number
---@param call string
local function check_finite(total, call)
  if total == huge or total ~= total then
    check.fail(call, "the transform would not be finite")
  end
end

---@param self anim.LoveCanvas
---@param call string
local function transform(self, call, xx, xy, yx, yy)
  local m = self._state
  xx, xy, yx, yy = m.xx * xx + m.xy * yx, m.xx * xy + m.xy * yy, m.yx * xx + m.yy * yx, m.yx * xy + m.yy * yy
  check_finite(abs(xx) + abs(xy) + abs(yx) + abs(yy), call)
  m.xx, m.xy, m.yx, m.yy = xx, xy, yx, yy
end

function Canvas:translate(x, y)
  local call = "canvas:translate"
  local m = check.object(self, Canvas, call)._state
  x, y = m:at(number(x, call, "x"), number(y, call, "y"))
  check_finite(abs(x) + abs(y), call)
  m.x, m.y = x, y
  return self
end

function Canvas:rotate(angle)
  local call = "canvas:rotate"
  check.object(self, Canvas, call)
  local cos, sin = math.cos(number(angle, call, "angle")), math.sin(angle)
  transform(self, call, cos, -sin, sin, cos)
  return self
end

function Canvas:scale(sx, sy)
  local call = "canvas:scale"
  transform(check.object(self, Canvas, call), call, number(sx, call, "sx"), 0, 0, optional(sy, sx, call, "sy"))
  return self
end

function Canvas:push_group()
  local stream, groups = stream_of(self, "canvas:push_group"), self._groups
  if #groups == MOST_GROUPS then
    check.fail("canvas:push_group", "past the limit of %d open groups", MOST_GROUPS)
  end
  local run = stream:start("push_group")
  run.skipped, run.bounded, groups[#groups + 1] = stream.vertex_count, true, run
  return self
end

function Canvas:pop_group(alpha, options)
  local call = "canvas:pop_group"
  local stream, opener = stream_of(self, call), self._groups[#self._groups]
  alpha = read.unit(optional(alpha, 1, call, "alpha"))
  options = check.options(options, GROUP_KEYS, call)
  local blend, r, g, b, a = check.choice(options.blend, BLENDS, call, "blend") or "alpha", 0, 0, 0, 0
  if options.flash ~= nil then
    r, g, b, a = read.color(call, read.numbers(options.flash, 3, 4, call, "flash"))
  end
  if not opener then
    check.fail(call, "no group is open")
  end
  self._groups[#self._groups] = nil
  if stream:is_one_fan(opener) then
    stream:ungroup(alpha, blend, r, g, b, a)
    return self
  end
  local run, left, top, right, bottom = stream:start("pop_group"), -huge, -huge, huge, huge
  if opener.bounded and stream.vertex_count > opener.skipped then
    left, top, right, bottom = stream:bounds(opener.skipped)
  end
  run.left, run.top, run.right, run.bottom = left, top, right, bottom
  opener.left, opener.top, opener.right, opener.bottom = left, top, right, bottom
  run.alpha, run.blend, run.flash_r, run.flash_g, run.flash_b, run.flash = alpha, blend, r, g, b, a
  return self
end

local MIX_KEYS =
  check.keys("x", "y", "level", "across", "down", "radial", "gain", "before_x", "before_y", "after_x", "after_y")

function Canvas:pop_transition(mix)
  local call = "canvas:pop_transition"
  local stream, groups = stream_of(self, call), self._groups
  mix = check.options(mix, MIX_KEYS, call)
  for key in next, MIX_KEYS do
    optional(mix[key], 0, call, key)
  end
  local count = (mix.gain or 0) ~= 0 and 3 or 2
  if #groups < count then
    check.fail(call, "expected %d open groups, got %d", count, #groups)
  end
  for _ = 1, count do
    local opener = table.remove(groups)
    opener.left, opener.top, opener.right, opener.bottom = -huge, -huge, huge, huge
  end
  local run = stream:start("pop_transition")
  run.groups, run.mix = count, run.mix or {}
  for key in next, MIX_KEYS do
    run.mix[key] = mix[key] or 0
  end
  unbound_groups(self)
  return self
end

---Copies the pixels out, with straight alpha. It waits for the GPU, so it is slow.
---@return anim.Image
function Canvas:picture()
  local call = "canvas:picture"
  return (host.copy_image(present.settle(check.object(self, Canvas, call), call), call))
end

---Frees its memory on the GPU at once. It is then transparent, and can be used again.
function Canvas:release()
  check.object(self, Canvas, "canvas:release")._stream:release()
  self._groups = {}
  present.release(self)
end

---@param self anim.LoveCanvas
---@param mesh anim.LoveMesh
---@param part anim.Submesh
---@param palette anim.Buffer
---@param pass anim.Pass
---@return boolean drawn
local function draw_skinned(self, mesh, part, palette, pass)
  return (triangles.add_skinned(stream_of(self, "stage:draw"), self._width, self._height, mesh, part, palette, pass))
end

---@return number xx, number xy, number yx, number yy with a turn after them
local function turn(angle, xx, xy, yx, yy)
  if angle == 0 then
    return xx, xy, yx, yy
  end
  local cos, sin = math.cos(angle), math.sin(angle)
  return xx * cos + xy * sin, xy * cos - xx * sin, yx * cos + yy * sin, yy * cos - yx * sin
end

---@param self anim.LoveCanvas
---@param card anim.Card
---@return boolean drawn false if the transform is not finite
local function draw_image(self, card)
  local stream, m, unit = stream_of(self, "stage:draw"), self._state, read.unit
  local xx, xy, yx, yy = turn(card[8], m.xx, m.xy, m.yx, m.yy)
  xx, xy, yx, yy = turn(card[11], xx * card[9], xy * card[10], yx * card[9], yy * card[10])
  local u, v, w, h, x, y = card[2], card[3], card[4], card[5], m:at(card[6], card[7])
  x, y = x + xx * card[12] + xy * card[13], y + yx * card[12] + yy * card[13]
  if (x + y) * 0 ~= 0 then -- a zero times infinity is NaN, so the axes count too
    return false
  end
  local r, g, b, a, filter = unit(card[14]), unit(card[15]), unit(card[16]), card[17], card[18] or "linear"
  add_card(stream, card[1], filter, u, v, u + w, v + h, x, y, xx * w, xy * h, yx * w, yy * h, r, g, b, a)
  return true
end

local SHORTCUTS = { skinned = draw_skinned, image = draw_image }

local canvases = { class = Canvas }

---Makes a canvas as it was when new, for the next `draw`.
---@param self anim.LoveCanvas
---@param width number
---@param height number
---@param zoom number
---@param samples integer
function canvases.begin(self, width, height, zoom, samples)
  self._samples = samples
  local state = self._states[0]
  state:set(1, 0, 0, 1, 0, 0)
  state.r, state.g, state.b, state.a = 1, 1, 1, 1
  self._width, self._height, self._zoom, self._state, self._depth = width, height, zoom, state, 0
  for i = #self._groups, 1, -1 do
    self._groups[i] = nil
  end
  self._stream:reset()
end

---@param width number
---@param height number
---@param samples integer
---@param keeps boolean
---@return anim.LoveCanvas
function canvases.new(width, height, samples, keeps)
  local self = { _keeps = keeps, _stream = streams.new(), _groups = {}, _surfaces = {} }
  self._states, shortcuts[self] = { [0] = new_affine() }, SHORTCUTS
  canvases.begin(setmetatable(self, Canvas), width, height, 1, samples)
  return self
end

return canvases
