-- Inflates zlib and gzip streams whose size is known, and has been checked against a limit. Private.
local root = (...):match("^(.*)%.io%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.core")
local host = require(root .. ".io.host")
local limits = require(root .. ".io.limits")

local inflate = {}

---The system's zlib comes first, since it stops at `size`, and the host's cannot be told to.
---@param format "zlib"|"gzip"
---@param stream string
---@param size integer
---@param call string
---@return string bytes
local function run(format, stream, size, call)
  if size > #stream * limits.DEFLATE_RATIO then
    check.fail(call, "it is damaged: %d bytes cannot inflate to %d", #stream, size)
  elseif core.can_inflate() or not host.can_inflate() then
    return (core.inflate(stream, size, call))
  end
  -- No encoder needs more than this, and the rest could only make a false stream inflate further.
  local bytes = host.inflate(format, stream:sub(1, size + math.ceil(size / 4) + 1024))
  if not bytes or #bytes ~= size then
    check.fail(call, "it is damaged: it does not inflate to its %d bytes", size)
  end
  return bytes --[[@as string]]
end

---@param stream string
---@param size integer
---@param call string
---@return string bytes
function inflate.zlib(stream, size, call)
  return (run("zlib", stream, size, call))
end

---@param bytes string
---@return boolean
function inflate.is_gzip(bytes)
  return bytes:sub(1, 2) == "\31\139"
end

---@param stream string
---@param most integer bytes, in whole MiB
---@param call string
---@return string bytes
function inflate.gzip(stream, most, call)
  local a, b, c, d = stream:byte(-4, -1)
  local size = d and a + 256 * (b + 256 * (c + 256 * d)) or 0
  if size > most then
    check.fail(call, "it is cut short, or inflates past the limit of %d MiB", most / 2 ^ 20)
  end
  return (run("gzip", stream, size, call))
end

return inflate
