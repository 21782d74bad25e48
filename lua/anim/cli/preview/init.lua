-- anim preview: starts LÖVE on the game beside this file. Private.
local root = (...):gsub("%.init$", ""):match("^(.*)%.cli%.[^.]*$")
local file = require(root .. ".file")

local NOT_FOUND = 127 -- the shell's status for a command that is not there

local preview = {}

---@param text string
---@return string word for the shell
local function quote(text)
  return "'" .. text:gsub("'", [['\'']]) .. "'"
end

---@param value any plain data
---@return string Lua
local function source(value)
  if type(value) ~= "table" then
    return type(value) == "string" and ("%q"):format(value) or tostring(value)
  end
  local fields = {}
  for key, field in pairs(value) do
    fields[#fields + 1] = ("[%s] = %s"):format(source(key), source(field))
  end
  return "{" .. table.concat(fields, ", ") .. "}"
end

---LÖVE is always LuaJIT, whose modules lie beside this Lua's: in a checkout's build, and in a tree of rocks.
---@param templates string as in package.path
---@return string
local function for_luajit(templates)
  return (templates:gsub("/lua5%.%d/%?", "/luajit/?"):gsub("/lua/5%.%d/", "/lua/5.1/"))
end

---@param command string
---@return integer status
local function execute(command)
  local result, how, code = os.execute(command)
  if type(result) == "number" then
    local signal = result % 128
    return signal > 0 and 128 + signal or math.floor(result / 256)
  end
  return (how == "signal" and 128 or 0) + (code or result and 0 or 1)
end

---Shows a file until the window is closed.
---@param name string
---@param options? anim.FitOptions
---@return integer status
function preview.run(name, options)
  file.read(name, "anim")
  local love = os.getenv("ANIM_LOVE") or "love"
  if execute(("command -v %s >/dev/null || exit %d"):format(quote(love), NOT_FOUND)) ~= 0 then
    error(("preview needs LÖVE 11, and cannot find %s: install Debian's love, or set ANIM_LOVE"):format(love), 0)
  end
  local here = debug.getinfo(1, "S").source:match("^@(.*)init%.lua$")
  local library = here:sub(1, -#(root .. "/cli/preview/") - 1)
  local settings = source({
    root = root,
    file = name,
    options = options or {},
    path = ("%s?.lua;%s?/init.lua;%s"):format(library, library, for_luajit(package.path)),
    cpath = for_luajit(package.cpath),
  })
  -- In the environment, since LÖVE takes some arguments for its own.
  return execute(("ANIM_PREVIEW=%s exec %s %s"):format(quote(settings), quote(love), quote(here .. "game")))
end

return preview
