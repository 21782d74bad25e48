-- The game that runs a script for in_page.lua. It hides LÖVE from the library, but for its zlib.
local files, engine = love.filesystem, love
local ARGUMENTS, VARIABLES = require "arguments", require "variables"
require "lfs"

local function unpack_folder(folder)
  for _, name in ipairs(files.getDirectoryItems("checkout/" .. folder)) do
    if files.getInfo("checkout/" .. folder .. name, "directory") then
      files.createDirectory(folder .. name)
      unpack_folder(folder .. name .. "/")
    else
      assert(files.write(folder .. name, (files.read("checkout/" .. folder .. name))))
    end
  end
end
assert(files.mount(files.newFileData("checkout.pack"), "checkout"))
unpack_folder("")

local scratch_files = 0
-- luacheck: push ignore 121 122
function os.tmpname()
  scratch_files = scratch_files + 1
  files.write("scratch" .. scratch_files, "")
  return files.getSaveDirectory() .. "/scratch" .. scratch_files
end
local Exit = {}
function os.exit(status)
  error(setmetatable({ status = (status == true or status == nil) and 0 or status or 1 }, Exit))
end
package.preload["spec.hooks"] = package.loadlib("", "luaopen_spec_hooks")
package.preload["bench.native"] = function()
  return {
    now = engine.timer.getTime,
    heap = function()
      return 0
    end,
  }
end
local getenv = os.getenv
function os.getenv(name)
  return VARIABLES[name] or getenv(name)
end
package.preload.lxp = package.loadlib("", "luaopen_anim_lxp")
files.setRequirePath("nothing/?")
package.path = ("lua/?.lua;lua/?/init.lua;./?.lua;./?/init.lua;spec/support/windows/?.lua;@/?.lua;@/?/init.lua"):gsub(
  "@",
  files.getSaveDirectory()
)
arg = ARGUMENTS
arg[0] = table.remove(arg, 1)
love = { data = engine.data }
local ok, problem = xpcall(function()
  assert(loadfile(arg[0]))(unpack(arg))
end, debug.traceback)
love = engine
-- luacheck: pop
local status = ok and 0 or getmetatable(problem) == Exit and problem.status or print(problem) or 1
print("exit " .. status)
