-- What surrounds a scene's code while it runs: its group, its random numbers and its folder. Private.
local root = (...):match("^(.*)%.scene%.[^.]*$")
local calls = require(root .. ".tween.calls")
local check = require(root .. ".base.check")
local context = require(root .. ".time.context")
local error_context = require(root .. ".base.error_context")
local file = require(root .. ".io.file")
local host = require(root .. ".io.host")
local groups = require(root .. ".time.group")
local owners = require(root .. ".time.script.owner")
local new_rng = require(root .. ".scene.random")

---@class anim.SceneScope: anim.FilePlace
---@field name? string of the scene's file, for errors
---@field folder string empty, or with its last slash
---@field files string[] all that has been read
---@field frame? integer the one being made, for errors
---@field group anim.Group
---@field rng anim.Rng
---@field package _listed table<string, boolean>
---@field package _sources table<string, string|false> Lua files as they first were, so that each run is of one program
---@field package _owner anim.Owner which has `anim.to` and its like use its group
local Scope = {}
Scope.__index = Scope

---@param folder string empty, or with its last slash
---@param name string
---@return string
local function join(folder, name)
  return file.is_absolute(name) and name or folder .. name
end

---A game's file system refuses "." and ".." inside a name.
---@param path string
---@return string
local function tidy(path)
  if not host.game_files() then
    return path
  end
  local parts = {}
  for part in (path:gsub("\\", "/") .. "/"):gmatch("([^/]*)/") do
    local last = parts[#parts]
    if part == ".." and last and last ~= ".." and last ~= "" then
      parts[#parts] = nil
    elseif part ~= "." then
      parts[#parts + 1] = part
    end
  end
  return table.concat(parts, "/")
end

---@param name string
---@return string folder empty, or with its last slash
local function as_folder(name)
  return (name == "" or name:find("[/\\]$")) and name or name .. "/"
end

---@param name string
---@param inner? string a folder in the scene's, from which the name goes
---@return string path as seen from outside the scene
function Scope:path(name, inner)
  return tidy(join(self.folder, join(as_folder(inner or ""), name)))
end

---@param path string
function Scope:note(path)
  if not self._listed[path] then
    self._listed[path], self.files[#self.files + 1] = true, path
  end
end

---@param name string of a Lua file
---@return string? bytes nil if it cannot be read
---@return string path
function Scope:source(name)
  local path = self:path(name)
  if self._sources[path] == nil then
    local found, bytes = pcall(file.read_path, path, "")
    self._sources[path] = found and bytes
    if found then
      self:note(path)
    end
  end
  return self._sources[path] or nil, path
end

---Gets ready for a run from the start.
function Scope:renew()
  self.group, self.rng, self.frame = calls.group(), new_rng(), nil
  self._owner = owners.of_group(groups.state_of(self.group))
end

---Calls `fn(argument)` in the scope, as `pcall` does.
---@param fn function
---@param argument any
---@return boolean ok
---@return any result
function Scope:try(fn, argument)
  local place, random, randomseed = file.place, math.random, math.randomseed
  -- luacheck: push ignore 122
  file.place = self
  math.random, math.randomseed = self.rng.random, self.rng.randomseed
  local ok, result = context.try(self._owner, fn, argument)
  file.place, math.random, math.randomseed = place, random, randomseed
  -- luacheck: pop
  return ok, result
end

---Raises what `try` has caught, with the scene's file and frame.
---@param call string
---@param problem any
function Scope:raise(call, problem)
  if type(problem) ~= "string" then
    error(problem, 0)
  end
  local failure = error_context.split(problem)
  -- With no line of the scene to name, the library has named the caller's, which is about to be named again.
  local caller = error_context.split(select(2, pcall(check.fail, "", ""))).where
  local where = failure.where == caller and "" or failure.where
  local is_named = not self.name or where:find(self.name:sub(-40) .. ":", 1, true)
  local frame = self.frame and ("frame %d: "):format(self.frame) or ""
  local is_own = failure.call == "" or failure.call == "anim.stage" and where == ""
  local inner_call = is_own and "" or failure.call .. ": "
  check.fail(call, "%s%s%s%s%s", is_named and "" or self.name .. ": ", where, frame, inner_call, failure.cause)
end

---@param name? string
---@param folder string
---@return anim.SceneScope
return function(name, folder)
  local self = setmetatable({ name = name, files = {}, _listed = {}, _sources = {} }, Scope)
  self.folder = as_folder(folder)
  self:renew()
  return self
end
