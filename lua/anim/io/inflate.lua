-- Inflates zlib and gzip streams whose size is known, and has been checked against a limit. Private.
local root = (...):match("^(.*)%.io%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.core")
local host = require(root .. ".io.host")
local limits = require(root .. ".io.limits")

local inflate = {}

---@param stream string zlib or gzip
---@return string deflated all that follows its header
local function past_header(stream)
  if not inflate.is_gzip(stream) then
    return stream:sub(3)
  end
  local flags, at = stream:byte(4) or 0, 11
  local function has(flag)
    return flags % (2 * flag) >= flag
  end
  if has(4) then -- an extra field
    at = at + 2 + (stream:byte(at) or 0) + 256 * (stream:byte(at + 1) or 0)
  end
  for _, flag in ipairs({ 8, 16 }) do -- a name and a comment
    at = has(flag) and (stream:find("\0", at, true) or #stream) + 1 or at
  end
  return stream:sub(has(2) and at + 2 or at)
end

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
  local bytes = host.inflates_to(past_header(stream), size) and host.inflate(format, stream)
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
