-- Opens files, for all of the library. Private.
local root = (...):match("^(.*)%.io%.[^.]*$")
local atomic_write = require(root .. ".native.atomic_write")
local check = require(root .. ".base.check")
local core = require(root .. ".native.core")
local host = require(root .. ".io.host")
local observers = require(root .. ".base.observers")

local MAX_BYTES = 256 * 1024 * 1024
local CHUNK_BYTES = 64 * 1024
local ACCESS_DENIED = 13 -- EACCES
local MAX_LINKS = 40 -- as in Linux
local OWNER_ONLY = tonumber("600", 8)
local WINDOWS = package.config:sub(1, 1) == "\\"

---Where names go from while a scene's code runs.
---@class anim.FilePlace
---@field path fun(self: any, name: string): string finds a name
---@field note fun(self: any, path: string) is told of each file that has been read
---@field edits? anim.Edits what the previewer has changed in the scene

---@class anim.file
---@field place? anim.FilePlace
---@field disk_only? boolean in a game too, names are those of the disk, and not of the game
local file = {}

---@param name any
---@param call string
local function check_name(name, call)
  if type(name) ~= "string" or name == "" or name:find("\0", 1, true) then
    check.expected(name, call, "file", "a file's name")
  end
end

---Only Windows has drives and backslashes; elsewhere "a:b.wav" is a file's name like any other.
---@param name string
---@return boolean
function file.is_absolute(name)
  return name:find("^/") ~= nil or WINDOWS and (name:find("^\\") or name:find("^%a:")) ~= nil
end

---The game's files, unless the name is absolute: the host would take that as one inside the game.
---@param name string
---@return anim.GameFiles?
local function game_files(name)
  return not (file.disk_only or file.is_absolute(name)) and host.game_files() or nil
end

---@param name string
---@return string? folder or archive that holds it, if it is one of the game's files
function file.game_folder(name)
  local game, inside = game_files(name), name:gsub("^%./", "")
  return game and game.info(inside) and game.folder(inside) or nil
end

---@param name string
---@return boolean whether anything has that name, even if it cannot be read
function file.exists(name)
  return (file.game_folder(name) or core.real_path(name)) ~= nil
end

---@param call string
---@param name string
---@param verb "read"|"write"
---@param problem any the system's message, which may start with a file's name
local function fail(call, name, verb, problem)
  local cause = tostring(problem):gsub("^.*: ", ""):gsub("^Is a directory$", "it is a folder")
  check.fail(call, "%s: cannot %s it: %s", name, verb, cause)
end

local TOO_LARGE = "it is past the limit of 256 MiB for a file"

---Checks what stands in for a file's contents.
---@param bytes any
---@param call string
---@param place string
---@return string bytes
function file.check_bytes(bytes, call, place)
  if #check.type(bytes, "string", call, place) > MAX_BYTES then
    check.fail(call, "%s: %s", place, TOO_LARGE)
  end
  return bytes
end

---@param handle file*
---@return string? bytes
---@return string? problem
local function read_all(handle)
  -- A folder opens like a file, and has a length, but cannot be read.
  local _, problem = handle:read(0)
  if problem then
    return nil, problem
  end
  local length = handle:seek("end") or 0
  if length > MAX_BYTES then
    return nil, TOO_LARGE
  end
  handle:seek("set")
  -- A file comes in one piece, which saves copying it. A pipe has no length, and comes in many.
  local pieces, size = {}, 0
  while size <= MAX_BYTES do
    local piece, failure = handle:read(math.max(length - size, CHUNK_BYTES))
    if not piece then
      return not failure and (#pieces == 1 and pieces[1] or table.concat(pieces)) or nil, failure
    end
    pieces[#pieces + 1], size = piece, size + #piece
  end
  return nil, TOO_LARGE
end

---@param name string
---@return string? bytes
---@return string? problem
local function read(name)
  local game = game_files(name)
  local inside = name:gsub("^%./", "")
  local info = game and game.info(inside)
  if game and info then
    if info.type == "directory" then
      return nil, "it is a folder"
    elseif (info.size or 0) > MAX_BYTES then
      return nil, TOO_LARGE
    end
    return game.read(inside)
  end
  local handle, problem, code = io.open(name, "rb")
  if not handle then
    -- Windows gives the same code for both.
    return nil, WINDOWS and code == ACCESS_DENIED and "it is a folder, or permission is denied" or problem
  end
  local bytes, failure = read_all(handle)
  handle:close()
  return bytes, failure
end

---Reads a whole file: from the game or its save folder first, and else from the disk.
---@param name string
---@param call string the public name, for errors
---@return string bytes
function file.read_path(name, call)
  check_name(name, call)
  local bytes, problem = read(name)
  if observers.read then
    observers.read(name, bytes)
  end
  if not bytes then
    fail(call, name, "read", problem)
  end
  return bytes --[[@as string]]
end

---Likewise, but the name goes from `file.place` if there is one.
---@param name string
---@param call string
---@return string bytes
function file.read(name, call)
  check_name(name, call)
  local place = file.place
  local path = place and place:path(name) or name
  local bytes = file.read_path(path, call)
  if place then
    place:note(path)
  end
  return bytes
end

---Writes straight into a file. It is for the `write` of `file.replace`.
---@param name string
---@param bytes string
---@return any ok
---@return string? problem
function file.put(name, bytes)
  local handle, problem = io.open(name, "wb")
  if not handle then
    return nil, problem
  end
  -- A full disk may show only when the last bytes are flushed.
  local written, failure = handle:write(bytes)
  local closed, late_failure = handle:close()
  return written and closed, failure or late_failure
end

---Follows symbolic links to the file that a write should replace, which need not exist yet.
---@param name string
---@return string? target nil for a device, a pipe, a folder or a loop of links, which are never replaced
---@return integer? mode of the file, if it exists
local function target_of(name)
  if not (os and os.rename and os.remove) then
    return nil -- such a host can only write in place
  end
  for _ = 1, MAX_LINKS do
    -- These stand for an open stream, even where that is a regular file.
    if name:find("^/dev/std%l+$") or name:find("^/dev/fd/") or name:find("^/proc/[^/]+/fd/") then
      return nil
    end
    local link = core.link_target(name)
    if not link then
      local mode, regular = core.file_mode(name)
      return (regular or not mode) and name or nil, mode
    end
    name = file.is_absolute(link) and link or (name:match("^.*/") or "") .. link
  end
end

local DISK = {}

function DISK.remove(name)
  os.remove(name)
end

function DISK.rename(from, to)
  local ok, problem = os.rename(from, to)
  -- Windows does not rename over a file.
  if not ok and WINDOWS and os.remove(to) then
    return os.rename(from, to)
  end
  return ok, problem
end

---Replaces a file on the disk once its successor is whole. It keeps the file's mode, and goes through symbolic links.
---@param name string
---@param write fun(path: string, is_temporary: boolean): any, string? makes the file, and gives whether that worked
---@param call string the public name, for errors
function file.replace(name, write, call)
  local target, mode = target_of(name)
  local function write_temp_file(temp_file)
    -- Others must not see the new contents of a private file, even for a while.
    if mode and file.put(temp_file, "") then
      core.set_file_mode(temp_file, OWNER_ONLY)
    end
    local ok, problem = write(temp_file, true)
    if mode then
      core.set_file_mode(temp_file, mode)
    end
    return ok, problem
  end
  local ok, problem
  if target then
    ok, problem = atomic_write(target, write_temp_file, DISK)
  else
    ok, problem = write(name, false)
  end
  if not ok then
    fail(call, name, "write", problem)
  end
end

-- It goes through a write, and then leaves the file as it was.
---@type anim.Disk
local TRIAL = {
  remove = DISK.remove,
  rename = function(temp_file)
    return os.remove(temp_file)
  end,
}

---Raises now if `file.write` plainly could not work, to spare the caller long work.
---@param name string
---@param call string
function file.check_writable(name, call)
  check_name(name, call)
  if game_files(name) then
    return
  elseif core.file_mode(name .. "/.") then
    fail(call, name, "write", "it is a folder")
  end
  local target = target_of(name)
  if target then
    local ok, problem = atomic_write(target, function(temp_file)
      return file.put(temp_file, "")
    end, TRIAL)
    if not ok then
      fail(call, name, "write", problem)
    end
  end
end

---Writes a file under another name, and moves it into place when it is whole. In a game, a relative
---name is in the save folder, and the host writes it.
---@param name string
---@param bytes string
---@param call string the public name, for errors
function file.write(name, bytes, call)
  check_name(name, call)
  local game = game_files(name)
  if game then
    local ok, problem = game.write(name, bytes)
    if not ok then
      fail(call, name, "write", problem)
    end
  else
    file.replace(name, function(path)
      return file.put(path, bytes)
    end, call)
  end
end

return file
