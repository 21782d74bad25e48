-- Arrays of numbers, from 1, on their way to a Mesh. With LuaJIT's FFI they lie in a ByteData, which
-- the Mesh takes whole. Without it they are tables. Private.
local root = (...):match("^(.*)%.backend%.love%.[^.]*$")
local check = require(root .. ".base.check")
local host = require(root .. ".io.host")

local data_module = host.module("data") --[[@as love.data]]
local unpack = rawget(table, "unpack") or rawget(_G, "unpack")

-- The interpreter reads a table faster than C data.
local jit = rawget(_G, "jit")
local ffi = jit and jit.status() and require(root .. ".native.ffi.init").ffi and require("ffi")

local floats = {}

---@param kind "float"|"uint32_t"
---@param count integer
---@param old? number[] whose first `used` values are kept
---@param used integer
---@return number[] values
---@return love.ByteData? data which holds them
function floats.grow(kind, count, old, used)
  if not ffi then
    return old or {}
  end
  local data = data_module.newByteData(4 * count)
  local values = ffi.cast(kind .. "*", data:getPointer())
  if old then
    ffi.copy(values, old --[[@as any]] + 1, 4 * used)
  end
  return values - 1, data
end

---@param mesh love.Mesh
---@param values number[]
---@param data love.ByteData?
---@param count integer of vertices
---@param stride integer
function floats.send_vertices(mesh, values, data, count, stride)
  if data then
    mesh:setVertices(data --[[@as any]], 1, count)
    return
  end
  for i = 1, count do
    mesh:setVertex(i, unpack(values, (i - 1) * stride + 1, i * stride))
  end
end

---The number that stands for the first vertex in a list of indices.
floats.FIRST = ffi and 0 or 1

---@param mesh love.Mesh
---@param values integer[]
---@param data love.ByteData?
---@param count integer
function floats.send_indices(mesh, values, data, count)
  if data then
    local set = mesh.setVertexMap --[[@as function]]
    set(mesh, data, "uint32", count)
    return
  end
  for i = #values, count + 1, -1 do
    values[i] = nil
  end
  mesh:setVertexMap(values)
end

local views = setmetatable({}, { __mode = "k" })

---The numbers of a buffer or a LÖVE Data, in place where they can be.
---@param source any
---@param needed integer
---@param call string
---@param place string
---@return number[]
function floats.view(source, needed, call, place)
  local ours = check.is(source, "anim.Buffer")
  if not (ours or host.is(source, "Data")) then
    check.expected(source, call, place, "a buffer or a LÖVE Data")
  end
  local count = ours and #source or math.floor(source:getSize() / 4)
  if count < needed then
    check.fail(call, "%s: expected at least %d floats, got %d", place, needed, count)
  elseif ffi then
    views[source] = views[source] or ffi.cast("float*", ours and source:pointer() or source:getPointer()) - 1
  elseif ours then
    return source
  else
    views[source] = views[source] or {}
    for i = 1, needed do
      views[source][i] = data_module.unpack("f", source, 4 * i - 3)
    end
  end
  return views[source]
end

return floats
