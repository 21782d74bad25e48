-- Copies a binary out of a packed game into the save folder, where the system can load it. Private.
--
-- A copy is named after its bytes, so each version has its own. It is written under another name and
-- moved into place, so a file that another instance or thread has loaded is never written to.
local root = (...):match("^(.*)%.native%.[^.]*$")
local atomic_write = require(root .. ".native.atomic_write")

local FOLDER = "anim-binaries"
-- Only a clash with another writer is worth a second try.
local TRIES = 3
-- A prime, small enough that a double holds each step of the sum exactly.
local MODULUS = 2 ^ 44 - 17

---love.data.hash will not do: in LÖVE 11.4 it can give the same bytes two hashes.
---@param bytes string
---@return string
local function fingerprint(bytes)
  local sum, padded = #bytes, bytes .. "\0\0\0"
  for i = 1, #bytes, 4 do
    local a, b, c, d = padded:byte(i, i + 3)
    sum = (sum * 263 + ((a * 256 + b) * 256 + c) * 256 + d) % MODULUS
  end
  return ("%014.0f"):format(sum)
end

---@param game table love.filesystem
---@param name string
---@param bytes string
---@return boolean
local function is_saved(game, name, bytes)
  return game.getRealDirectory(name) == game.getSaveDirectory() and game.read(name) == bytes
end

---@param game table love.filesystem
---@param name string
---@param bytes string
---@param rename? function
---@return string? problem
local function save(game, name, bytes, rename)
  game.createDirectory(FOLDER)
  if not rename then
    return select(2, game.write(name, bytes)) -- in place, since this host has no os.rename
  end
  local folder, disk = game.getSaveDirectory() .. "/", { remove = game.remove }
  function disk.rename(from, to)
    return rename(folder .. from, folder .. to)
  end
  local _, problem = atomic_write(name, function(temp_file)
    return game.write(temp_file, bytes)
  end, disk)
  return problem
end

---@param game table love.filesystem
---@param file string the binary's name in the game
---@param rename? fun(from: string, to: string): any, string?
---@return string? path on the disk
---@return string? problem
return function(game, file, rename)
  local bytes, problem = game.read(file)
  if not bytes then
    return nil, ("%s: cannot read it: %s"):format(file, tostring(problem))
  end
  local stem, suffix = file:match("([^/]*)(%.%a+)$")
  local name = ("%s/%s-%s%s"):format(FOLDER, stem, fingerprint(bytes), suffix)
  local path, saved = game.getSaveDirectory() .. "/" .. name, is_saved(game, name, bytes)
  for _ = 1, TRIES do
    if not saved then
      problem = save(game, name, bytes, rename)
      saved = is_saved(game, name, bytes)
    end
  end
  if not saved then
    return nil, ("%s: cannot copy %s there: %s"):format(path, file, problem or "the copy is not whole")
  end
  return path
end
