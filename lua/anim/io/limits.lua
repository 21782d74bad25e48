-- The limits of the formats. Each size in bytes is such that the costliest text under it loads in 1 GiB. Private.
local root = (...):match("^(.*)%.io%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.core")

local MIB = 1024 * 1024
local MAX_PIXELS = 64 * MIB

local limits = {
  IMAGE_SIDE = 16384,
  DEFLATE_RATIO = 1032, -- the most that one byte can inflate to
  NESTING = core.max_nesting,
  ---@type table<string, integer>
  BYTES = { JSON = 16 * MIB, ["a sheet"] = 8 * MIB, SVG = 16 * MIB, BVH = 64 * MIB, MIDI = 8 * MIB, tuples = MIB },
}

---@param size number bytes
---@param format string a key of BYTES
---@param call string
function limits.check_size(size, format, call)
  if size > limits.BYTES[format] then
    check.fail(call, "it is past the limit of %d MiB for %s", limits.BYTES[format] / MIB, format)
  end
end

---@param count number of the pixels that a file would have in memory at once
---@param call string
function limits.check_pixels(count, call)
  if count > MAX_PIXELS then
    check.fail(call, "it inflates past the limit of %d pixels", MAX_PIXELS)
  end
end

return limits
