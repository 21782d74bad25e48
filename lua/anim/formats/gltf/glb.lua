-- Splits a binary glTF file into its chunks. Private.
local root = (...):match("^(.*)%.formats%.gltf%.[^.]*$")
local check = require(root .. ".base.check")

local HEADER_BYTES, CHUNK_HEADER_BYTES = 12, 8

---@param bytes string
---@param offset integer from 0
---@return integer
local function uint32(bytes, offset)
  local a, b, c, d = bytes:byte(offset + 1, offset + 4)
  return a + 256 * (b + 256 * (c + 256 * d))
end

---@param bytes string
---@param call string
---@return string json
---@return string? binary
return function(bytes, call)
  if #bytes < HEADER_BYTES then
    check.fail(call, "header: the file is cut short, at %d bytes", #bytes)
  end
  local version, length = uint32(bytes, 4), uint32(bytes, 8)
  if version ~= 2 then
    check.fail(call, "header: the file is glTF %.0f, and only 2.0 is read", version)
  elseif length > #bytes then
    check.fail(call, "header: the file is cut short: it claims %.0f bytes, but has only %d", length, #bytes)
  end
  local chunks, at = {}, HEADER_BYTES
  while at < length and not (chunks.JSON and chunks["BIN\0"]) do
    local from = at + CHUNK_HEADER_BYTES
    local to = from <= length and from + uint32(bytes, at) or math.huge
    if to > length then
      check.fail(call, "the chunk at byte %d is cut short: it runs past the file's %d bytes", at, length)
    end
    local kind = bytes:sub(at + 5, from)
    if kind == "JSON" or kind == "BIN\0" then
      chunks[kind] = chunks[kind] or bytes:sub(from + 1, to)
    end
    at = to
  end
  if not chunks.JSON then
    check.fail(call, "the file has no JSON chunk")
  end
  return chunks.JSON, chunks["BIN\0"]
end
