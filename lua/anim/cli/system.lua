-- The operating system, for the command: luv, and the little that luv lacks. Private.
local root = (...):match("^(.*)%.cli%.[^.]*$")

---luv hears of a signal only in its event loop, which a stuck scene never reaches, and it has no exec.
---@class anim.CliProcess
---@field catch_signals fun() from now on, a signal cleans up, says so, and ends the program
---@field hold fun(held: boolean) keeps such signals waiting
---@field remove_at_exit fun(name: string?) the temporary file that a signal or an exit removes; call it while held
---@field kill_at_exit fun(id: integer?) likewise, the process group that it ends
---@field exec fun(words: string[], variable: string, value: string): string, boolean returns only if it fails

local found, raster = pcall(require, root .. ".native.raster")

local system = {}

---@type anim.CliProcess? nil where the renderer is not built, which only some commands need
system.process = found and raster.process or nil

---@return anim.CliProcess
function system.need_process()
  return system.process
    or error("this needs the renderer, on a POSIX system: run `make render`, or install the rock anim-tools", 0)
end

---@return table<string, any> luv
function system.need_luv()
  local loaded, luv = pcall(require, "luv")
  if not loaded then
    error("this needs luv: install the rock luv, or Debian's lua-luv", 0)
  end
  return luv
end

---Gives LuaJIT room for the traces of a scene that uses all of the library. With less, it would drop them all and
---compile them again, over and over.
function system.raise_jit_limits()
  local jit = rawget(_G, "jit")
  if jit and jit.opt then
    jit.opt.start("maxtrace=8000", "maxmcode=16384")
  end
end

---@param problem string from luv, such as "EACCES: permission denied: out"
---@return string cause such as "permission denied"
function system.cause(problem)
  return problem:match("^%u[%u%d]*: ([^:]*)") or problem
end

return system
