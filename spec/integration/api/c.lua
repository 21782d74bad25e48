-- Finds the public C declarations, and what libanim exports.
local files = require "spec.support.files"
local process = require "spec.support.process"

local function tidy(text)
  return (text:gsub("%s+", " "):gsub("^ ", ""):gsub(" $", ""):gsub("%( ", "("))
end

-- Types and order fix the layout. Only a struct that starts with its size may grow.
local function add_struct(add, name, body)
  local count = 0
  for declaration in body:gmatch("[^;]*[^;%s]") do
    local kind, members = tidy(declaration):match("^([%w_ ]+) ([%w_*].*)$")
    for member in members:gmatch("[^, ]+") do
      count = count + 1
      add("struct %s, field %02d: %s %s", name, count, kind, member)
    end
  end
  if not body:find("^%s*size_t size;") then
    add("struct %s has %d fields", name, count)
  end
end

local function add_enum(add, body)
  local base, step = "0", 0
  for item in body:gmatch("[^,]*[^,%s]") do
    local name, value = tidy(item):match("^([%w_]+) ?=? ?(.*)$")
    if value ~= "" then
      base, step = value, 0
    end
    add("enum %s = %s", name, tonumber(base) and tonumber(base) + step or ("%s + %d"):format(base, step))
    step = step + 1
  end
end

return function(add)
  for header in files.read("src/include/anim.h"):gmatch('#include "(.-)"') do
    add("header %s", header)
    local text = files.read("src/include/" .. header):gsub("/%*.-%*/", " ")
    text = text:gsub("typedef struct [%w_]+ {(.-)} ([%w_]+);", function(body, name)
      add_struct(add, name, body)
      return ""
    end)
    text = text:gsub("enum[%w_ ]*{(.-)}", function(body)
      add_enum(add, body)
      return ""
    end)
    for declaration in text:gmatch("[^;]*[^;%s]") do
      add("declares %s", tidy(declaration))
    end
  end
  local symbols, ok = process.run(("nm -D --defined-only %s/lib/libanim.so"):format(process.quote(process.build)))
  assert(ok, symbols)
  -- Names with a leading underscore are the linker's, and a coverage build adds mangle_path.
  for name in symbols:gmatch(" %u (%a[%w_]*)") do
    if name ~= "mangle_path" then
      add("exports %s", name)
    end
  end
end
