-- Writes the command's files: never over an input, and so that no signal or failure leaves half of one. Private.
local root = (...):match("^(.*)%.cli%.export%.[^.]*$")
local file = require(root .. ".io.file")
local inputs = require(root .. ".cli.export.inputs")
local system = require(root .. ".cli.system")

local process, uv = system.need_process(), system.need_luv()

local CALL = "anim" -- which the console leaves out
local FOLDER_MODE = tonumber("777", 8) -- less the umask

local output = {}

---@param name string
---@param cause any
function output.fail(name, cause)
  error(("%s: cannot write it: %s"):format(name, cause), 0)
end

---@param name string
function output.refuse_input(name)
  local input = inputs.find(name)
  if input then
    output.fail(name, ("it is %s; give another name"):format(input == name and "an input" or "the input " .. input))
  end
end

---Calls a function with signals held, so that none finds a temporary file that it does not know of.
---@param fn function
---@param ... any
local function undisturbed(fn, ...)
  process.hold(true)
  local ok, problem = pcall(fn, ...)
  process.hold(true) -- `fn` may have let them through
  process.remove_at_exit(nil)
  process.hold(false)
  if not ok then
    error(problem, 0)
  end
end

---Raises now if the file plainly cannot be written, to spare long work.
---@param name string
function output.check(name)
  output.refuse_input(name)
  undisturbed(file.check_writable, name, CALL)
end

---@param name string
---@param write fun(path: string): any, string? makes the file under that path, and gives whether it worked
function output.replace(name, write)
  output.refuse_input(name)
  undisturbed(file.replace, name, function(path, is_temporary)
    process.remove_at_exit(is_temporary and path or nil)
    process.hold(false)
    local ok, problem = write(path)
    output.refuse_input(name) -- a scene may have read it in the meantime
    return ok, problem
  end, CALL)
end

---@param name string
---@param bytes string
function output.write(name, bytes)
  output.replace(name, function(path)
    return file.put(path, bytes)
  end)
end

---@param name string
---@return boolean
function output.exists(name)
  return uv.fs_stat(name) ~= nil
end

---Makes the folders that lead to a file. Another run may be making them too.
---@param name string
function output.make_folders(name)
  for slash in name:gmatch("[^/]()/") do
    local folder = name:sub(1, slash - 1)
    local made, problem = uv.fs_mkdir(folder, FOLDER_MODE)
    if not made and (uv.fs_stat(folder) or {}).type ~= "directory" then
      error(("%s: cannot make the folder: %s"):format(folder, system.cause(problem)), 0)
    end
  end
end

return output
