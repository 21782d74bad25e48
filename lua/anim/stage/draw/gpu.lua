-- The objects that a stage has had its canvas make. Each is made once, and counts the actors that
-- use it. Private.
local root = (...):match("^(.*)%.stage%.draw%.[^.]*$")
local records = require(root .. ".stage.actor.record")

local LOOK, ENTRY, HAS_MORE = records.LOOK, records.ENTRY, records.HAS_MORE

---@class anim.GpuEntry
---@field object any
---@field key any
---@field shelf table<any, anim.GpuEntry>
---@field users integer

---@class anim.Gpu
---@field holder anim.ActorRecord the actor that is being opened or drawn
---@field _canvas any
---@field _textures table<any, anim.GpuEntry>
---@field _meshes table<any, anim.GpuEntry>
---@field _idle table<anim.GpuEntry, boolean> those that have lost their last user since the last sweep
local Gpu = {}
Gpu.__index = Gpu

---@param self anim.Gpu
---@param shelf table<any, anim.GpuEntry>
---@param key any
---@param method string
---@param argument any
---@return any object
local function get(self, shelf, key, method, argument)
  local entry, holder = shelf[key], self.holder
  if not entry then
    entry = { object = self._canvas[method](self._canvas, argument), key = key, shelf = shelf, users = 0 }
    shelf[key] = entry
  end
  -- Most actors use one object, and are spared a table and its cache miss in each draw.
  if not holder[ENTRY] then
    holder[ENTRY], entry.users = entry, entry.users + 1
  elseif holder[ENTRY] ~= entry and not (holder._held and holder._held[entry]) then
    holder._held, holder[HAS_MORE] = holder._held or {}, true
    holder._held[entry], entry.users = true, entry.users + 1
  end
  return entry.object
end

---@param image anim.Image
---@return any texture
function Gpu:texture(image)
  local own = self.holder[ENTRY]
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
---@param entry anim.GpuEntry
local function let_go(self, entry)
  entry.users = entry.users - 1
  self._idle[entry] = entry.users == 0 or nil
end

---Takes an actor off the users of all that it has asked for.
---@param record anim.ActorRecord
function Gpu:drop(record)
  if record[ENTRY] then
    let_go(self, record[ENTRY])
    record[ENTRY] = nil
  end
  if record[HAS_MORE] and record._held then
    for entry in pairs(record._held) do
      let_go(self, entry)
    end
    record._held = nil
  end
end

---Has an actor's look ask for what it needs now, in place of what it had.
---@param record anim.ActorRecord
function Gpu:open(record)
  self:drop(record)
  local open, outer = record[LOOK] and record[LOOK].open, self.holder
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
---@return boolean freed whether there was any
function Gpu:sweep()
  local freed = false
  for entry in pairs(self._idle) do
    self._idle[entry] = nil
    if entry.users == 0 then
      entry.shelf[entry.key], freed = nil, true
      entry.object:release()
    end
  end
  return freed
end

---@param canvas any
---@return anim.Gpu
return function(canvas)
  return setmetatable({ _canvas = canvas, _textures = {}, _meshes = {}, _idle = {} }, Gpu)
end
