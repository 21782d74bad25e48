-- A canvas's meshes, and recording them and images in its stream. Private.
local root = (...):match("^(.*)%.backend%.love%.[^.]*$")
local check = require(root .. ".base.check")
local floats = require(root .. ".backend.love.floats")
local read = require(root .. ".backend.love.read")
local skins = require(root .. ".backend.love.skins")
local textures = require(root .. ".backend.love.texture")

local STRIDE, FIRST = require(root .. ".backend.love.stream").STRIDE, floats.FIRST
local huge, max, min, unit = math.huge, math.max, math.min, read.unit

local MOST_VERTICES, MOST_INDICES = 10000000, 60000000
local MESH_KEYS = check.keys("count", "indices", "uvs", "colors")
local KEYS = check.keys(
  "matrix",
  "light",
  "color",
  "texture",
  "source",
  "filter",
  "cull",
  "cutoff",
  "write_depth",
  "wrap_u",
  "wrap_v",
  "emissive"
)
local IMAGE_KEYS = check.keys("source", "alpha", "color", "filter")
local IDENTITY = { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1 }
local WRAPS = check.choices("repeat", "clamp", "mirror")
local NO_CUTOFF = -1

-- A UV of exactly 1 would wrap to 0.
local SHORT = 1e-5
local CARD = { 0, 0, 1 - SHORT, 1 - SHORT }

---@class anim.LoveMesh: anim.CanvasMesh
---@field _count integer
---@field _indices integer[]? nil once it is released
---@field _uvs number[]?
---@field _colors number[]?
---@field _range number[] the least and the greatest UV
---@field _skin anim.LoveSkin|false|nil made when the GPU is first to skin it
local Mesh = { __name = "anim.CanvasMesh" }
Mesh.__index = Mesh

function Mesh:release()
  check.object(self, Mesh, "mesh:release")
  if self._skin then
    self._skin:let_go()
  end
  self._indices, self._uvs, self._colors, self._skin = nil, nil, nil, false
end

local triangles = {}

---@return number[]? copy with 0 for what is not finite
local function copy(source, count, call, place)
  if source == nil then
    return nil
  end
  local from, to = floats.view(source, count, call, place), {}
  for i = 1, count do
    to[i] = from[i] > -huge and from[i] < huge and from[i] or 0
  end
  return to
end

---@return integer[]
local function copy_indices(given, count, call)
  local corners, indices = given == nil and count or #check.type(given, "table", call, "indices"), {}
  if corners % 3 ~= 0 and given then
    check.fail(call, "indices: expected 3 for each triangle, got %d", corners)
  elseif corners % 3 ~= 0 then
    check.fail(call, "count: expected a multiple of 3 when there are no indices, got %d", count)
  elseif corners > MOST_INDICES then
    check.fail(call, "indices: past the limit of %d", MOST_INDICES)
  end
  for i = 1, corners do
    local index = not given and i or given[i]
    if not (type(index) == "number" and index >= 1 and index <= count and index % 1 == 0) then
      check.integer(index, 1, count, call, "indices, value " .. i)
    end
    indices[i] = index
  end
  return indices
end

---@param description any
---@param call string
---@return anim.LoveMesh
function triangles.mesh(description, call)
  check.options(check.type(description, "table", call, "description"), MESH_KEYS, call)
  local count = check.integer(description.count, 0, MOST_VERTICES, call, "count")
  local uvs, range = copy(description.uvs, 2 * count, call, "uvs"), { 0, 0, 0, 0 }
  for axis = 1, uvs and count > 0 and 2 or 0 do
    local least, most = huge, -huge
    for i = axis, 2 * count, 2 do
      least, most = min(least, uvs[i]), max(most, uvs[i]) ---@diagnostic disable-line: need-check-nil
    end
    range[axis], range[axis + 2] = least, max(least, most - SHORT)
  end
  local colors = copy(description.colors, 4 * count, call, "colors")
  local indices = copy_indices(description.indices, count, call)
  return setmetatable({ _count = count, _indices = indices, _uvs = uvs, _colors = colors, _range = range }, Mesh)
end

---Goes on with the last run if it has these settings, and else starts one.
---@param stream anim.LoveStream
---@param whole boolean whether UVs cover the whole texture, and not a part
---@param depth "write"|"test"|"match"|false
local function begin(stream, texture, filter, range, whole, wrap_u, wrap_v, depth, cull, cutoff)
  local run = stream:last("painted")
  local same = run and run.texture == texture and run.depth == depth and run.cull == cull and run.cutoff == cutoff
  if run and same and texture then
    same = run.filter == filter and run.range == range and run.whole == whole
    same = same and run.wrap_u == wrap_u and run.wrap_v == wrap_v
  end
  if not same then
    run = stream:start("painted", texture)
    run.filter, run.range, run.whole, run.wrap_u, run.wrap_v = filter, range, whole, wrap_u, wrap_v
    run.depth, run.cull, run.cutoff = depth, cull, cutoff
  end
end

---@return anim.Wrap
local function wrap_of(options, key, call)
  return check.choice(options[key], WRAPS, call, key) or "repeat"
end

---Leaves out the triangles that have a corner which is not finite.
---@param stream anim.LoveStream
local function add_finite_triangles(stream, indices)
  local v, to, at, base = stream.vertices, stream.indices, stream.index_count, stream.vertex_count - 1
  for i = 1, #indices, 3 do
    local a, b, c = base + indices[i], base + indices[i + 1], base + indices[i + 2]
    local w = v[a * STRIDE + 4] + v[b * STRIDE + 4] + v[c * STRIDE + 4]
    if w > -huge and w < huge then
      to[at + 1], to[at + 2], to[at + 3], at = a + FIRST, b + FIRST, c + FIRST, at + 3
    end
  end
  stream.index_count = at
end

---@param stream anim.LoveStream
---@param width number of the canvas
---@param height number
---@param mesh any
---@param vertices any
---@param options any
---@param call string
function triangles.add(stream, width, height, mesh, vertices, options, call)
  local indices, count = check.object(mesh, Mesh, call, "mesh")._indices, mesh._count
  if not indices then
    check.fail(call, "mesh: it has been released")
  end
  options = check.options(options, KEYS, call)
  local matrix, lit = options.matrix, options.light
  local texture = options.texture ~= nil and textures.check(options.texture, call, "texture")
  local source = options.source ~= nil and read.numbers(options.source, 4, 4, call, "source")
  local red, green, blue, alpha = read.tint(options.color, call)
  local cutoff = options.cutoff == nil and NO_CUTOFF or max(0, check.number(options.cutoff, call, "cutoff"))
  local depth = check.flag(options.write_depth, true, call, "write_depth") and "write" or "test"
  depth = check.flag(options.emissive, false, call, "emissive") and "match" or depth
  local wrap_u, wrap_v = wrap_of(options, "wrap_u", call), wrap_of(options, "wrap_v", call)
  local filter, cull = read.filter(options.filter, call), check.flag(options.cull, false, call, "cull")
  local left, top, right, bottom = 0, 0, texture and texture._size[1] or 0, texture and texture._size[2] or 0
  if source then
    left, top, right, bottom = source[1] * right, source[2] * bottom, source[3] * right, source[4] * bottom
  end
  -- Last, since reading an option may run code that releases a Data.
  local from = floats.view(vertices, 6 * count, call, "vertices")
  local m = matrix == nil and IDENTITY or floats.view(matrix, 16, call, "matrix")
  local light = lit ~= nil and floats.view(lit, 3 * count, call, "light")
  stream:reserve(count, #indices)
  begin(stream, texture, filter, mesh._range, not source, wrap_u, wrap_v, depth, cull, cutoff)

  local v, uvs, colors = stream.vertices, mesh._uvs, mesh._colors
  for i = 0, count - 1 do
    local at, x, y, z = (stream.vertex_count + i) * STRIDE, from[6 * i + 1], from[6 * i + 2], from[6 * i + 3]
    local w, r, g, b, a = m[4] * x + m[8] * y + m[12] * z + m[16], red, green, blue, alpha
    v[at + 1] = (w + m[1] * x + m[5] * y + m[9] * z + m[13]) * width / 2
    v[at + 2] = (w - m[2] * x - m[6] * y - m[10] * z - m[14]) * height / 2
    v[at + 3], v[at + 4] = m[3] * x + m[7] * y + m[11] * z + m[15], w
    if colors then
      r, g, b, a = r * colors[4 * i + 1], g * colors[4 * i + 2], b * colors[4 * i + 3], a * colors[4 * i + 4]
    end
    if light then
      r, g, b = r * light[3 * i + 1], g * light[3 * i + 2], b * light[3 * i + 3]
    end
    v[at + 5], v[at + 6], v[at + 7], v[at + 8] = r, g, b, a
    v[at + 9], v[at + 10] = uvs and uvs[2 * i + 1] or 0, uvs and uvs[2 * i + 2] or 0
    v[at + 11], v[at + 12], v[at + 13], v[at + 14] = left, top, right, bottom
  end
  add_finite_triangles(stream, indices)
  stream.vertex_count = stream.vertex_count + count
end

---@param run anim.LoveRun?
---@param skin anim.LoveSkin
---@param pass anim.Pass
---@param at integer where the next instance goes
---@return boolean whether the run can take that too
local function takes(run, skin, pass, at)
  local options = pass.options
  -- stylua: ignore
  return run ~= nil and run.skin == skin and (run.count == 1 or at == run.at + run.count * run.stride)
    and run.pass == pass and run.matrix == options.matrix and run.lights == pass.lights and run.ambient == pass.ambient
    and run.back == pass.back and run.reversed == pass.reversed and run.cutoff == (options.cutoff or NO_CUTOFF)
    and run.texture == (options.texture or false) and run.filter == (options.filter or "linear")
end

---@param stream anim.LoveStream
---@param mesh anim.LoveMesh
---@param pass anim.Pass
---@return anim.LoveRun
local function start_skinned(stream, mesh, pass)
  local options, skin = pass.options, mesh._skin --[[@as anim.LoveSkin]]
  local run = stream:start("skinned", options.texture)
  skin.holds, run.skin, run.at, run.count, run.stride = skin.holds + 1, skin, stream.instances.used, 0, 0
  run.pass, run.matrix, run.lights, run.ambient = pass, options.matrix, pass.lights, pass.ambient
  run.back, run.reversed, run.cull, run.cutoff = pass.back, pass.reversed, options.cull, options.cutoff or NO_CUTOFF
  run.filter, run.range, run.whole = options.filter or "linear", mesh._range, true
  run.wrap_u, run.wrap_v = options.wrap_u or "repeat", options.wrap_v or "repeat"
  run.depth = options.emissive and "match" or options.write_depth == false and "test" or "write"
  return run
end

local ON_CANVAS = { xx = 1, xy = 0, yx = 0, yy = 1, x = 0, y = 0, r = 0, g = 0, b = 0, a = 0 }

---Records a mesh for the GPU to skin. Opaque meshes can be drawn in any order, so each of an actor's joins the
---run of the actor before it, if they are alike.
---@param stream anim.LoveStream
---@param width number of the canvas
---@param height number
---@param mesh anim.LoveMesh made from the part's `front`
---@param part anim.Submesh
---@param palette anim.Buffer
---@param pass anim.Pass
---@return boolean recorded false if the CPU has to skin it
function triangles.add_skinned(stream, width, height, mesh, part, palette, pass)
  if not skins.are_used() then
    return false
  elseif mesh._skin == nil then
    mesh._skin = skins.new(part)
  end
  local skin, instances, crowd = mesh._skin, stream.instances, pass.opaque and stream.crowd
  if not (skin and instances:reserve(skin.texels)) then
    return false
  end
  local index = crowd and (pass.first and crowd or stream.cursor) or huge
  local run = index <= stream.run_count and stream.runs[index] or nil
  if not (run and takes(run, skin, pass, instances.used)) then
    run, index = start_skinned(stream, mesh, pass), stream.run_count
    skins.set_uniforms(run, pass, width, height)
    stream.crowd = pass.opaque and (not pass.first and crowd or index)
  elseif run.count == 1 then
    run.stride = instances.used - run.at
  end
  -- Two vertices that no triangle uses mark its bounds.
  local left, bottom, right, top = instances:add(skin, palette, pass)
  run.count, stream.cursor = run.count + 1, index + 1
  stream:reserve(2, 0)
  stream:point(ON_CANVAS, (1 + left) * width / 2, (1 - top) * height / 2)
  stream:point(ON_CANVAS, (1 + right) * width / 2, (1 - bottom) * height / 2)
  return true
end

---@return integer x
---@return integer y
---@return integer width
---@return integer height
local function part_of(texture, source, call)
  local width, height = texture._size[1], texture._size[2]
  if source == nil then
    return 0, 0, width, height
  end
  local x, y, w, h = read.four(source, 4, call, "source")
  if x % 1 + y % 1 + w % 1 + h % 1 ~= 0 or x < 0 or y < 0 or w < 1 or h < 1 or x + w > width or y + h > height then
    check.fail(call, "source: expected x, y, width, height of a part of the %d x %d image", width, height)
  end
  return x, y, w, h
end

local function set_corner(v, vertex, x, y, across, down, r, g, b, a, left, top, right, bottom)
  local at = vertex * STRIDE
  v[at + 1], v[at + 2], v[at + 3], v[at + 4] = x, y, 0, 1
  v[at + 5], v[at + 6], v[at + 7], v[at + 8], v[at + 9], v[at + 10] = r, g, b, a, across, down
  v[at + 11], v[at + 12], v[at + 13], v[at + 14] = left, top, right, bottom
end

---Records part of a texture, by its corner and its two sides on the canvas. It has no loops, so that LuaJIT can
---compile a crowd's whole walk as one.
---@param stream anim.LoveStream
---@param texture anim.LoveTexture
---@param filter "linear"|"nearest"
local function add_card(stream, texture, filter, left, top, right, bottom, x, y, xx, xy, yx, yy, r, g, b, a)
  begin(stream, texture, filter, CARD, false, "repeat", "repeat", false, false, NO_CUTOFF)
  stream:reserve(4, 6)
  local v, first = stream.vertices, stream.vertex_count
  set_corner(v, first, x, y, 0, 0, r, g, b, a, left, top, right, bottom)
  set_corner(v, first + 1, x + xx, y + yx, 1, 0, r, g, b, a, left, top, right, bottom)
  set_corner(v, first + 2, x + xx + xy, y + yx + yy, 1, 1, r, g, b, a, left, top, right, bottom)
  set_corner(v, first + 3, x + xy, y + yy, 0, 1, r, g, b, a, left, top, right, bottom)
  local to, used, hub = stream.indices, stream.index_count, first + FIRST
  to[used + 1], to[used + 2], to[used + 3] = hub, hub + 1, hub + 2
  to[used + 4], to[used + 5], to[used + 6] = hub, hub + 2, hub + 3
  stream.vertex_count, stream.index_count = first + 4, used + 6
end
triangles.add_card = add_card

---@param stream anim.LoveStream
---@param m anim.LoveState
---@param texture anim.LoveTexture
---@param x number
---@param y number
---@param options any
---@param call string
function triangles.add_image(stream, m, texture, x, y, options, call)
  options = check.options(options, IMAGE_KEYS, call)
  local u, v, w, h = part_of(texture, options.source, call)
  local r, g, b, a = read.tint(options.color, call)
  r, g, b, a = unit(r), unit(g), unit(b), unit(a) * unit(check.optional(options.alpha, 1, call, "alpha"))
  local filter, x0, y0 = read.filter(options.filter, call), m:at(x, y)
  add_card(stream, texture, filter, u, v, u + w, v + h, x0, y0, m.xx * w, m.xy * h, m.yx * w, m.yy * h, r, g, b, a)
end

return triangles
