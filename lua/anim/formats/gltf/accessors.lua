-- A glTF file's buffers, views and accessors. Their sizes are all checked before any is read. Private.
local root = (...):match("^(.*)%.formats%.gltf%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.core")
local uri = require(root .. ".formats.gltf.uri")

local SHAPES = { SCALAR = { 1, 1 }, VEC2 = { 2, 1 }, VEC3 = { 3, 1 }, VEC4 = { 4, 1 } }
SHAPES.MAT2, SHAPES.MAT3, SHAPES.MAT4 = { 2, 2 }, { 3, 3 }, { 4, 4 }
local UNSIGNED = check.keys(5121, 5123, 5125)

---@class anim.GltfData
---@field call string
---@field document table
---@field bytes number in the file and the side files of its buffers
---@field side_file anim.SideFileReader
---@field private _buffers (string|false)[]
---@field private _read anim.Buffer[]
local Data = {}
Data.__index = Data

---The start of an error at a place in the file.
---@param format string
---@param ... any
---@return string
function Data:at(format, ...)
  return self.call .. ": " .. format:format(...)
end

---@param index integer
---@return integer numbers in the accessor
function Data:size(index)
  local accessor = self.document.accessors[index + 1]
  return accessor.count * SHAPES[accessor.type][1] * SHAPES[accessor.type][2]
end

---@param index integer
---@param call string
---@return string bytes of the whole buffer
---@return integer from
---@return integer to
function Data:view(index, call)
  local view = self.document.bufferViews[index + 1]
  local bytes, from = self._buffers[view.buffer + 1], view.byteOffset or 0
  if not bytes then
    check.fail(call, "buffers[%d] has no data: it has no uri, and is not a GLB's binary chunk", view.buffer)
  end
  ---@cast bytes string
  return bytes, from, from + view.byteLength
end

---Describes a run of elements for the core, and checks that it fits its view.
---@private
---@param source table with a bufferView and a byteOffset
---@param form table with a componentType, a type, and `normalized`
---@param count integer
---@param call string
---@return table
function Data:_elements(source, form, count, call)
  local bytes, from, to = self:view(source.bufferView, call)
  local shape = SHAPES[form.type or "SCALAR"]
  if (source.byteOffset or 0) > to - from then
    check.fail(call, "a byteOffset of %d is past the end of its view's %d bytes", source.byteOffset, to - from)
  end
  local elements = {
    bytes = bytes,
    from = from + (source.byteOffset or 0),
    to = to,
    count = count,
    stride = source.type and self.document.bufferViews[source.bufferView + 1].byteStride or 0,
    component = form.componentType,
    rows = shape[1],
    columns = shape[2],
    normalized = form.normalized,
  }
  core.read_elements(call, elements)
  return elements
end

---@private
---@param accessor table
---@param call string
function Data:_prepare(accessor, call)
  local sparse = accessor.sparse
  accessor.dense = accessor.bufferView and self:_elements(accessor, accessor, accessor.count, call)
  if sparse then
    if sparse.count > accessor.count then
      check.fail(call .. ".sparse", "a count of %d is more than the accessor's %d", sparse.count, accessor.count)
    end
    accessor.places = self:_elements(sparse.indices, sparse.indices, sparse.count, call .. ".sparse.indices")
    accessor.patches = self:_elements(sparse.values, accessor, sparse.count, call .. ".sparse.values")
  end
end

---@param index integer
---@param kind string the type that it must have, such as "VEC3"
---@param call string with the place that uses it
---@param whole? boolean whether it must hold unsigned integers
---@param once? boolean not to keep it for other users
---@return anim.Buffer floats which other users of the accessor share
---@return integer count of elements
function Data:read(index, kind, call, whole, once)
  local accessor = self.document.accessors[index + 1]
  if accessor.type ~= kind then
    check.fail(call, "expected an accessor of %s, but accessors[%d] is of %s", kind, index, accessor.type)
  elseif whole and (accessor.normalized or not UNSIGNED[accessor.componentType]) then
    check.fail(call, "expected unsigned integers, which accessors[%d] does not hold", index)
  end
  local floats = self._read[index]
  if not floats then
    local place = self:at("accessors[%d]", index)
    floats = core.buffer(self:size(index))
    if accessor.dense then
      core.read_elements(place, accessor.dense, floats)
    end
    if accessor.sparse then
      core.read_elements(place .. ".sparse", accessor.patches, floats, accessor.places)
    end
    self._read[index] = not once and floats or nil
  end
  return floats, accessor.count
end

---@private
---@param chunk string? a GLB's binary chunk
function Data:_load_buffers(chunk)
  local files = {}
  for i, buffer in ipairs(self.document.buffers) do
    local call = self:at("buffers[%d].uri", i - 1)
    local bytes = buffer.uri and uri.data(buffer.uri, call)
    if buffer.uri and not bytes then
      local path = uri.path(buffer.uri, call)
      if not files[path] then
        files[path] = self.side_file(path, call)
        self.bytes = self.bytes + #files[path]
      end
      bytes = files[path]
    end
    bytes = bytes or i == 1 and chunk or false
    if bytes and #bytes < buffer.byteLength then
      local cause = "the data is cut short: byteLength is %d, but there are only %d bytes"
      check.fail(self:at("buffers[%d]", i - 1), cause, buffer.byteLength, #bytes)
    end
    self._buffers[i] = bytes
  end
end

---@param document table checked by the schema
---@param source anim.ModelSource
---@param chunk string? a GLB's binary chunk
---@return anim.GltfData
function Data.new(document, source, chunk)
  local self = setmetatable({ call = source.call, document = document, side_file = source.side_file }, Data)
  self._buffers, self._read, self.bytes = {}, {}, #source.bytes
  self:_load_buffers(chunk)
  for i, view in ipairs(document.bufferViews) do
    local ends, size = (view.byteOffset or 0) + view.byteLength, document.buffers[view.buffer + 1].byteLength
    if ends > size then
      check.fail(self:at("bufferViews[%d]", i - 1), "it ends at byte %.0f, but its buffer has only %d", ends, size)
    end
  end
  for i, accessor in ipairs(document.accessors) do
    self:_prepare(accessor, self:at("accessors[%d]", i - 1))
  end
  return self
end

return Data
