-- Opens files, for all of the library. Private.
local root = (...):match("^(.*)%.io%.[^.]*$")
local check = require(root .. ".base.check")
local host = require(root .. ".io.host")
local observers = require(root .. ".base.observers")

local MAX_BYTES = 256 * 1024 * 1024
local CHUNK_BYTES = 64 * 1024
local ACCESS_DENIED = 13 -- EACCES
local WINDOWS = package.config:sub(1, 1) == "\\"

---Where names go from while a scene's code runs.
---@class anim.FilePlace
---@field path fun(self: any, name: string): string finds a name
---@field note fun(self: any, path: string) is told of each file that has been read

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

---@param name string
---@param bytes string
---@return any ok
---@return string? problem
local function put(name, bytes)
  local handle, problem = io.open(name, "wb")
  if not handle then
    return nil, problem
  end
  -- A full disk may show only when the last bytes are flushed.
  local written, failure = handle:write(bytes)
  local closed, late_failure = handle:close()
  return written and closed, failure or late_failure
end

---A device, such as /dev/stdout, is written to and never replaced.
---@param name string
---@return boolean
local function is_device(name)
  return name:find("^/dev/[^/]*$") ~= nil or name:find("^/dev/fd/") ~= nil
end

---A name beside `name`. A fresh table's address keeps two writers apart.
---@param name string
---@return string
local function draft_of(name)
  return ("%s.%s.part"):format(name, tostring({}):sub(-8))
end

---Raises now if `file.write` plainly could not work, to spare the caller long work.
---@param name string
---@param call string
function file.check_writable(name, call)
  check_name(name, call)
  if not (game_files(name) or is_device(name)) then
    local draft = draft_of(name)
    local ok, problem = put(draft, "")
    os.remove(draft)
    if not ok then
      fail(call, name, "write", problem)
    end
  end
end

---@param name string
---@param bytes string
---@return any ok
---@return string? problem
local function replace(name, bytes)
  local draft = draft_of(name)
  local ok, problem = put(draft, bytes)
  if ok then
    ok, problem = os.rename(draft, name)
    -- Windows does not rename over a file.
    if not ok and WINDOWS and os.remove(name) then
      ok, problem = os.rename(draft, name)
    end
  end
  if not ok then
    os.remove(draft)
  end
  return ok, problem
end

---Writes a file under another name, and moves it into place when it is whole. In a game, a relative
---name is in the save folder, and the host writes it.
---@param name string
---@param bytes string
---@param call string the public name, for errors
function file.write(name, bytes, call)
  check_name(name, call)
  local game = game_files(name)
  local write = game and game.write or is_device(name) and put or replace
  local ok, problem = write(name, bytes)
  if not ok then
    fail(call, name, "write", problem)
  end
end

return file
