-- Writes the command's files, so that no signal or failure leaves half of one. Private.
local root = (...):match("^(.*)%.cli%.export%.[^.]*$")
local file = require(root .. ".io.file")
local system = require(root .. ".cli.system").need()

local CALL = "anim" -- which the console leaves out

local output = {}

---Keeps signals waiting while a draft exists. A device has none, and may block for ever.
---@param fn function
---@param name string
---@param ... any
local function undisturbed(fn, name, ...)
  system.hold(not name:find("^/dev/[^/]*$") and not name:find("^/dev/fd/"))
  local ok, problem = pcall(fn, name, ...)
  system.hold(false)
  if not ok then
    error(problem, 0)
  end
end

---@param name string
---@param cause any
function output.fail(name, cause)
  error(("%s: cannot write it: %s"):format(name, cause), 0)
end

---Raises now if the file plainly cannot be written, to spare long work.
---@param name string
function output.check(name)
  if system.is_folder(name) then
    output.fail(name, "it is a folder")
  end
  undisturbed(file.check_writable, name, CALL)
end

---@param name string
---@param bytes string
function output.write(name, bytes)
  undisturbed(file.write, name, bytes, CALL)
end

---Makes the folders that lead to a file. Another run may be making them too.
---@param name string
function output.make_folders(name)
  for slash in name:gmatch("[^/]()/") do
    local folder = name:sub(1, slash - 1)
    local ok, cause = system.make_folder(folder)
    if not ok then
      error(("%s: cannot make the folder: %s"):format(folder, cause), 0)
    end
  end
end

return output
