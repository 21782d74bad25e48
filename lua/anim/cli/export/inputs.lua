-- Keeps a list of the files that the command has read, so that it never writes over one. A file is known by its
-- device and inode, which all of its names share. Private.
local root = (...):match("^(.*)%.cli%.export%.[^.]*$")
local uv = require(root .. ".cli.system").need_luv()

---@type table<string, string> the name under which each was read, by its identity
local names = {}

---@type string[] those names, until `take_new` gives them
local new_names = {}

local inputs = {}

---@param name any
---@return string? identity nil unless it is a regular file, since a device loses nothing by a write
local function identity_of(name)
  local info = type(name) == "string" and uv.fs_stat(name)
  return info and info.type == "file" and ("%d:%d"):format(info.dev, info.ino) or nil
end

---@param name any
function inputs.add(name)
  local identity = identity_of(name)
  if identity and not names[identity] then
    names[identity], new_names[#new_names + 1] = name, name
  end
end

---@return string[] names of the files that have been added since the last call
function inputs.take_new()
  local taken = new_names
  new_names = {}
  return taken
end

---@param name string
---@return string? name under which that file was read, if it was
function inputs.find(name)
  return names[identity_of(name)]
end

---@param ok boolean
---@param ... any
---@return any ...
local function pass_on(ok, ...)
  if not ok then
    error((...), 3) -- at the line that called the function which `observe` made
  end
  return ...
end

---@param library table
---@param key string of a function that takes a file's name, and perhaps a mode
local function observe(library, key)
  local original = library[key]
  library[key] = function(...)
    local name, mode = ...
    if not (key == "open" and tostring(mode):find("^w")) then
      inputs.add(name)
    end
    return select(1, pass_on(pcall(original, ...)))
  end
end

---From now on, adds each file that Lua opens and does not empty. That covers the library and a scene's own code alike.
function inputs.watch()
  observe(io, "open")
  observe(io, "lines")
  observe(io, "input")
  observe(_G, "loadfile")
  local searchpath = rawget(package, "searchpath")
  -- `require` opens its files in C. This searcher only looks on.
  table.insert(rawget(package, "searchers") or rawget(package, "loaders"), 2, function(module)
    inputs.add(searchpath and searchpath(module, package.path))
  end)
end

return inputs
