-- The anim command. Each of its commands is a module here, with `run(given)`. Private.
local root = (...):gsub("%.init$", ""):match("^(.*)%.cli$")
require(root .. ".native.old_luajit")()
local arguments = require(root .. ".cli.arguments")
local console = require(root .. ".cli.console")
local system = require(root .. ".cli.system")

local FAILED, MISUSED, INTERRUPTED = 1, 2, 130

local cli = {}

---@param words string[]
---@return integer? status
local function run(words)
  system.raise_jit_limits()
  if system.process then
    system.process.catch_signals()
  end
  local given = arguments.parse(words)
  if given.answer then
    return console.write(given.answer .. "\n")
  elseif given.command == "preview" then
    return (require(root .. ".cli.preview.init").run(given.file, arguments.scene_options(given)))
  end
  return (require(root .. ".cli.commands." .. given.command).run(given))
end

---Runs the command, and takes over the process's signals.
---@param words string[] its arguments
---@return integer status 0, 1 for a failure, 2 for a mistake in the arguments, or 130 for Ctrl-C
function cli.main(words)
  local ok, result = pcall(run, words)
  if ok then
    return result or 0
  end
  local mistake = arguments.mistake(result)
  if mistake then
    console.complain(mistake)
    return MISUSED
  end
  -- This is how the interpreter tells of Ctrl-C.
  local interrupted = type(result) == "string" and result:find("interrupted!$")
  console.complain(interrupted and "interrupted" or console.cause(result))
  return interrupted and INTERRUPTED or FAILED
end

return cli
