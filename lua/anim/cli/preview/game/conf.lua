-- The previewer's set-up, which LÖVE runs before it opens a window.
io.stdout:setvbuf("line")

---@param message any
local function give_up(message)
  io.stderr:write("anim: ", tostring(message), "\n")
  os.exit(1)
end

function love.errorhandler(message)
  local has_window = love.window and love.window.isOpen()
  give_up(has_window and debug.traceback(tostring(message), 2) or "preview cannot open a window: " .. tostring(message))
end

local settings = os.getenv("ANIM_PREVIEW") or give_up("start the previewer with `anim preview FILE`")
settings = assert(load("return " .. settings))()
package.path, package.cpath = settings.path .. ";" .. package.path, settings.cpath .. ";" .. package.cpath
package.loaded["preview.settings"] = settings

require(settings.root .. ".native.old_luajit")()
local built, problem = pcall(require, settings.root .. ".native.core")
if not built then
  local advice = "preview needs anim built for LuaJIT, which LÖVE runs: "
    .. "run `make` or `make install` with LuaJIT's headers there, or install the rocks for Lua 5.1 in the same tree"
  give_up(advice .. "\n  " .. tostring(problem):gsub("\n\tno fi[^\n]*", ""))
end

local system = require(settings.root .. ".cli.system")
system.raise_jit_limits()

-- SDL would turn Ctrl-C into a quit that succeeds, but it leaves a handler that is already there.
if system.process then
  system.process.catch_signals()
end

function love.conf(t)
  t.window.title, t.window.resizable, t.window.highdpi = "anim preview", true, true
  t.window.width, t.window.height, t.window.minwidth, t.window.minheight = 960, 596, 240, 160
  -- Sound starts with the first scene that has any.
  t.modules.audio, t.modules.joystick, t.modules.physics, t.modules.video = false, false, false, false
end
