-- Reads the files that another file names, and only from where that file may reach. Symbolic links
-- count as the place that they lead to. Private.
local root = (...):match("^(.*)%.io%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.core")
local file = require(root .. ".io.file")
local find_file = require(root .. ".io.side_file")

local confined = {}

---@param path string
---@return string path with no "." or "..", but for any that lead out of its start
function confined.normalize(path)
  local parts, count = {}, 0
  for part in path:gmatch("[^/\\]+") do
    if part == ".." and count > 0 and parts[count] ~= ".." then
      count = count - 1
    elseif part ~= "." then
      count = count + 1
      parts[count] = part
    end
  end
  return path:match("^/*") .. table.concat(parts, "/", 1, count)
end

---@param real string
---@param folder string
---@return boolean
local function lies_in(real, folder)
  local top = core.real_path(folder == "" and "." or folder)
  top = top and top:gsub("/?$", "/", 1)
  return top ~= nil and (real .. "/"):sub(1, #top) == top
end

---@param folder string
---@param path string
---@return string name to read it by
---@return string? real its path on the disk, or where that would be; nil inside an archive
---@return string folder on the disk
---@return string project the game's folder, or the working one
local function locate(folder, path)
  local name = confined.normalize(folder .. path)
  local game = file.game_folder(name)
  if game then
    return name, core.real_path(game .. "/" .. name), game .. "/" .. folder, game
  end
  local top = core.real_path(folder == "" and "." or folder)
  return folder .. path, core.real_path(folder .. path) or top and confined.normalize(top .. "/" .. path), folder, "."
end

---@param name string of a file that has just been read
---@return fun(path: string, call: string, anywhere?: boolean): string read which takes a path from that file's
---folder, and stays in that folder or, with `anywhere`, in the project
function confined.beside(name)
  local place = file.place
  local folder = (place and place:path(name) or name):match("^.*[/\\]") or ""
  return function(path, call, anywhere)
    local function read(spelling, required)
      local found, real, own, project = locate(folder, spelling)
      if real and not (lies_in(real, own) or anywhere and lies_in(real, project)) then
        local cause = "%s leads outside the model's folder%s"
        check.fail(call, cause, check.describe(spelling), anywhere and " and the game's or the working folder" or "")
      end
      local bytes = (required or file.exists(found)) and file.read_path(found, call) or nil
      if bytes and place then
        place:note(found)
      end
      return bytes
    end
    return find_file(path, nil, read) or assert(read(path, true))
  end
end

return confined
