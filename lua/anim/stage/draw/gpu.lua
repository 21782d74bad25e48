-- The objects that a stage has had its canvas make. Each is made once, and counts the actors that
-- use it. Private.
local root = (...):match("^(.*)%.stage%.draw%.[^.]*$")
local shortcuts = require(root .. ".stage.draw.shortcuts")

---@class anim.GpuResource
---@field object any
---@field key any
---@field cache table<any, anim.GpuResource>
---@field users integer

---@class anim.Gpu
---@field holder anim.ActorRecord the actor that is being opened or drawn
---@field canvas any
---@field shortcuts? anim.Shortcuts that canvas's
---@field _textures table<any, anim.GpuResource>
---@field _meshes table<any, anim.GpuResource>
---@field _idle table<anim.GpuResource, boolean> those that have lost their last user since the last sweep
local Gpu = {}
Gpu.__index = Gpu

---@param self anim.Gpu
---@param cache table<any, anim.GpuResource>
---@param key any
---@param method string
---@param argument any
---@return any object
local function get(self, cache, key, method, argument)
  local resource, holder = cache[key], self.holder
  if not resource then
    resource = { object = self.canvas[method](self.canvas, argument), key = key, cache = cache, users = 0 }
    cache[key] = resource
  end
  -- Most actors use one object, and so need no table of them.
  if not holder.resource then
    holder.resource, resource.users = resource, resource.users + 1
  elseif holder.resource ~= resource and not (holder.more_resources and holder.more_resources[resource]) then
    holder.more_resources = holder.more_resources or {}
    holder.more_resources[resource], resource.users = true, resource.users + 1
  end
  return resource.object
end

---@param image anim.Image
---@return any texture
function Gpu:texture(image)
  local own = self.holder.resource
  if own and own.key == image then
    return own.object
  end
  return get(self, self._textures, image, "texture", image)
end

---@param key any what the mesh is made from
---@param description? table for `canvas:mesh`, if there is no mesh for that key yet
---@return any mesh
function Gpu:mesh(key, description)
  return get(self, self._meshes, key, "mesh", description)
end

---@param self anim.Gpu
---@param resource anim.GpuResource
local function unref(self, resource)
  resource.users = resource.users - 1
  self._idle[resource] = resource.users == 0 or nil
end

---Takes an actor off the users of all that it has asked for.
---@param record anim.ActorRecord
function Gpu:drop(record)
  if record.resource then
    unref(self, record.resource)
    record.resource = false
  end
  if record.more_resources then
    for resource in pairs(record.more_resources) do
      unref(self, resource)
    end
    record.more_resources = nil
  end
end

---Has an actor's look ask for what it needs now, in place of what it had.
---@param record anim.ActorRecord
function Gpu:open(record)
  self:drop(record)
  local open, outer = record.look and record.look.open, self.holder
  if open then
    self.holder = record
    local ok, problem = pcall(open, record, self)
    self.holder = outer
    if not ok then
      self:drop(record)
      error(problem, 0)
    end
  end
end

---Frees what no actor uses. It waits for this call, so that an actor that takes another's place
---finds the texture still there.
function Gpu:sweep()
  for resource in pairs(self._idle) do
    self._idle[resource] = nil
    if resource.users == 0 then
      resource.cache[resource.key] = nil
      resource.object:release()
    end
  end
end

---@param canvas any
---@return anim.Gpu
return function(canvas)
  return setmetatable({ canvas = canvas, shortcuts = shortcuts[canvas], _textures = {}, _meshes = {}, _idle = {} }, Gpu)
end
