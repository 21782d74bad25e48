-- Samples a path through LuaJIT's FFI, with an installed libanim and none of anim's Lua modules.
-- If pkg-config does not find it, set PKG_CONFIG_PATH to PREFIX/lib/pkgconfig.
local ffi = require "ffi"

---@param variable string
---@return string file
local function installed(variable)
  local pipe = assert(io.popen("pkg-config --variable=" .. variable .. " anim"))
  local value = pipe:read("*l") or ""
  pipe:close()
  assert(value ~= "", "pkg-config does not find anim: run `make install`, and set PKG_CONFIG_PATH")
  return (value:gsub("\\(.)", "%1"))
end

local declarations = assert(io.open(installed("cdef")))
ffi.cdef(declarations:read("*a"))
declarations:close()

---@type table<string, any>
local C = ffi.load(installed("library"))

---@type fun(ctype: string, ...: any): any
local new = ffi.new

local err = new("anim_error")

---@param status integer
local function try(status)
  if status ~= C.ANIM_OK then
    error(ffi.string(err.message), 2)
  end
end

-- A start, and two curves that each have a destination and a control point.
local segments = new("anim_path_segment[3]", { { point_count = 1 }, { point_count = 2 }, { point_count = 2 } })
local points = new("anim_path_point[5]")
for i, xy in ipairs({ { 100, 300 }, { 400, 300 }, { 550, 450 }, { 700, 300 }, { 250, 150 } }) do
  points[i - 1] = { values = xy, count = 2 }
end

local made = new("anim_path *[1]")
try(C.anim_path_new(segments, 3, points, nil, made, err))
local path = ffi.gc(made[0], C.anim_path_free)

-- One call samples them all. A buffer is a view, so its floats must outlive it.
local COUNT = 5
local times, xy = new("float[?]", COUNT, { 0, 0.25, 0.5, 0.75, 1 }), new("float[?]", 2 * COUNT)
try(C.anim_path_sample(path, new("anim_buffer", times, COUNT), new("anim_buffer", xy, 2 * COUNT), nil, err))

print("anim " .. ffi.string(C.anim_version()))
for i = 0, COUNT - 1 do
  print(("at %.2f: %g, %g"):format(times[i], xy[2 * i], xy[2 * i + 1]))
end
