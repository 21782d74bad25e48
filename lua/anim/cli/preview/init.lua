-- anim preview: becomes LÖVE, running the game beside this file. Private.
local root = (...):gsub("%.init$", ""):match("^(.*)%.cli%.preview$")
local file = require(root .. ".io.file")
local process = require(root .. ".cli.system").need_process()
local to_source = require(root .. ".cli.to_source")

local preview = {}

---LÖVE is always LuaJIT, whose modules lie beside this Lua's: in a checkout's build, and once installed.
---@param templates string as in package.path
---@return string
local function for_luajit(templates)
  return (templates:gsub("/lua5%.%d/%?", "/luajit/?"):gsub("/lua/5%.%d/", "/lua/5.1/"))
end

---Shows a file until the window is closed. It does not return: LÖVE takes over the process, and so its signals.
---@param name string
---@param options? anim.AutoSceneOptions
function preview.run(name, options)
  file.read(name, "anim")
  local love = os.getenv("ANIM_LOVE") or "love"
  local here = debug.getinfo(1, "S").source:match("^@(.*)init%.lua$")
  local library = here:sub(1, -#(root .. "/cli/preview/") - 1)
  local settings = to_source({
    root = root,
    file = name,
    options = options or {},
    path = ("%s?.lua;%s?/init.lua;%s"):format(library, library, for_luajit(package.path)),
    cpath = for_luajit(package.cpath),
  })
  -- In the environment, since LÖVE takes some arguments for its own.
  local cause, missing = process.exec({ love, here .. "game" }, "ANIM_PREVIEW", settings)
  if missing then
    error(("preview needs LÖVE 11, and cannot find %s: install Debian's love, or set ANIM_LOVE"):format(love), 0)
  end
  error(("preview cannot start %s: %s"):format(love, cause), 0)
end

return preview
