-- anim path. Private.
local root = (...):match("^(.*)%.cli%.commands%.[^.]*$")
local anim = require(root .. ".init")
local check = require(root .. ".base.check")
local console = require(root .. ".cli.console")
local file = require(root .. ".io.file")
local reader = require(root .. ".cli.reader")
local is_gzip = require(root .. ".io.inflate").is_gzip
local refuse_foreign = require(root .. ".formats.foreign")
local to_utf8 = require(root .. ".native.core").to_utf8

-- A LuaJIT function holds 65,536 constants, so a longer listing gives each shape a function, and
-- gathers those in blocks of this many.
local MOST_PLAIN_BYTES, SHAPES_IN_A_BLOCK = 200000, 4000

---@param paths anim.SvgPaths
---@param id string
---@return anim.Path
local function pick(paths, id)
  local found = paths[id] or id:find("^%d+$") and paths[tonumber(id)]
  if not check.is(found, "anim.Path") then
    local hint = check.hint(id, check.names(paths))
    error(("no shape is called %s%s; `anim inspect` lists them"):format(console.quote(id), hint), 0)
  end
  return found
end

---@param paths anim.SvgPaths
---@return string program that gives the tuples of each, listed and named as anim.load_svg does it
local function listing(paths)
  local sources, bytes = {}, 0
  for index, shape in ipairs(paths) do
    sources[index] = shape:tosource()
    bytes = bytes + #sources[index]
  end
  local lines, long = { "local paths = {}" }, bytes > MOST_PLAIN_BYTES
  for index, names in ipairs(reader.shape_names(paths)) do
    if long and index % SHAPES_IN_A_BLOCK == 1 then
      lines[#lines + 1] = "do (function()"
    end
    local entry = long and "paths[%d] = (function() return %s end)()" or "\npaths[%d] = %s"
    lines[#lines + 1] = entry:format(index, sources[index])
    for _, name in ipairs(names) do
      lines[#lines + 1] = ("paths[%s] = paths[%d]"):format(console.quote(name), index)
    end
    if long and (index % SHAPES_IN_A_BLOCK == 0 or index == #paths) then
      lines[#lines + 1] = "end)() end"
    end
  end
  return table.concat(lines, "\n") .. "\n\nreturn paths"
end

---The file is read once, so that it may be a pipe, and is never run.
---@param given table<string, any>
---@return string
local function source_of(given)
  local bytes, ending = file.read(given.file, "anim"), given.file:lower():match("%.(%w+)$")
  refuse_foreign(bytes, "anim")
  local text = to_utf8(bytes)
  if not (ending == "svg" or is_gzip(bytes) or text:find("^%s*<")) then
    if given.id or given.fit then
      error("--id and --fit are for an SVG file, and this is not one", 0)
    end
    return "return " .. anim.renpy_path(text):tosource()
  end
  local paths = anim.parse_svg(bytes, { fit = given.fit })
  if not paths[1] then
    error("it has no paths or shapes", 0)
  end
  return given.id and "return " .. pick(paths, given.id):tosource() or listing(paths)
end

local path = {}

---@param given table<string, any>
function path.run(given)
  console.write(console.with_file(given.file, source_of, given) .. "\n")
end

return path
