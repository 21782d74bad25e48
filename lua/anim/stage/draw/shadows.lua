-- Shadows on the floor: which actors cast one, and where it falls. Private.
local root = (...):match("^(.*)%.stage%.draw%.[^.]*$")
local characters = require(root .. ".character.init")
local core = require(root .. ".native.ffi.init")
local fields = require(root .. ".stage.actor.fields")
local solid = require(root .. ".stage.draw.solid")
local transform = require(root .. ".stage.actor.transform")

local huge, max, min = math.huge, math.max, math.min

local DARKNESS = 0.4

-- Shares of the caster's height: how far its shadow floats, to win the depth test, and how far
-- above its soles a mesh may end and still be the floor.
local LIFT, SUNK = 0.003, 0.1

---The boxes of the meshes that have been drawn in this frame, and cast no shadow. Each is six numbers.
---@class anim.Shadows
---@field [integer] number
---@field count integer of numbers
---@field wanted boolean whether any actor casts one
local Floors = {}
Floors.__index = Floors

function Floors:add(x0, y0, z0, x1, y1, z1)
  local n = self.count
  self[n + 1], self[n + 2], self[n + 3], self[n + 4], self[n + 5], self[n + 6] = x0, y0, z0, x1, y1, z1
  self.count = n + 6
end

---@type table<anim.Model, boolean>
local is_character = setmetatable({}, { __mode = "k" })

---@param model anim.Model
---@return boolean
local function is_alive(model)
  if is_character[model] == nil then
    local found = core.role_joint(model.skeleton, "hips") ~= nil
    for _, mesh in ipairs(model.meshes) do
      found = found or mesh.joints ~= nil
    end
    is_character[model] = found
  end
  return is_character[model]
end

---@param record anim.ActorRecord
---@return anim.ActorRecord? caster whose floor its shadow falls on: itself, or one that it hangs from
local function caster_of(record)
  local asked = record.solid and not record.fixed and record.actor.shadow
  if asked == false or not record.solid then
    return nil
  end
  return record.parent and caster_of(record.parent)
    or (asked or record.model and is_alive(record.model)) and record
    or nil
end

---@param record anim.ActorRecord
---@return number x, number y, number z of its hips in the world, or else of its middle
---@return number soles the height at which it stands
---@return number size
local function measure(record)
  local character, unit, world = record.character, transform.unit(record), record.world
  local hips = character and core.role_joint(character.skeleton, "hips")
  local tall, x, y, z, floor = record.tall or 1, 0, (record.tall or 1) / 2, 0, 0
  if character and hips then
    x, y, z = character.pose:world(hips)
    floor = select(2, character.skeleton:height())
  end
  local _, soles = core.transform_point(world, false, 0, unit * floor, 0)
  x, y, z = core.transform_point(world, false, unit * x, unit * y, unit * z)
  return x, y, z, soles, tall * unit * transform.size(record)
end

---@param floors anim.Shadows
---@param at integer where a box starts
---@return number height of the floor that it makes for one who stands at `soles`
local function level_of(floors, at, soles, margin)
  local bottom, top = floors[at + 1], floors[at + 4]
  return top - max(bottom, soles) <= margin and top or bottom <= soles + margin and soles or huge
end

---@param floors anim.Shadows
---@return number height of the highest floor below a point; -huge for none
---@return number x0, number z0, number x1, number z1 round all the floors at that height, which may be tiles
local function floor_below(floors, x, y, z, soles, size)
  local best, x0, z0, x1, z1 = -huge, huge, huge, -huge, -huge
  for at = 1, floors.count, 6 do
    local level = level_of(floors, at, soles, SUNK * size)
    local under = floors[at] <= x and x <= floors[at + 3] and floors[at + 2] <= z and z <= floors[at + 5]
    best = under and level <= y and max(best, level) or best
  end
  for at = 1, floors.count, 6 do
    if math.abs(level_of(floors, at, soles, SUNK * size) - best) <= LIFT * size then
      x0, z0, x1, z1 = min(x0, floors[at]), min(z0, floors[at + 2]), max(x1, floors[at + 3]), max(z1, floors[at + 5])
    end
  end
  return best, x0, z0, x1, z1
end

---@param frame anim.StageFrame
---@return number x, number y, number z
local function light_of(frame)
  local lights = frame.lights
  if lights and lights:count() > 0 then
    return core.first_light(lights)
  end
  return core.view_key_light(frame.view.lens)
end

local shadows = {}

local plane = {}

---Starts a frame.
---@param stage anim.Stage which has been arranged
function shadows.begin(stage)
  local frame, actors = stage._frame, stage._actors
  local floors = frame.shadows or setmetatable({}, Floors)
  frame.shadows, floors.count, floors.wanted = floors, 0, false
  for i = 1, frame.view.is_3d and actors.count or 0 do
    if actors[i] and caster_of(actors[i]) then
      floors.wanted = true
      return
    end
  end
end

---@param frame anim.StageFrame
---@param record anim.ActorRecord
---@return anim.Shadows|false floors if shadows may fall on its meshes
function shadows.floors_for(frame, record)
  local floors = frame.shadows
  return floors.wanted and not (record.model and is_alive(record.model) or caster_of(record)) and floors
end

---Draws the shadows of a layer's actors. Those that are as dark share a group, so that they merge.
---@param stage anim.Stage
---@param layer anim.DrawLayer
function shadows.draw(stage, layer)
  local frame, canvas, open = stage._frame, stage._proxy, 0
  for i = 1, layer.count do
    local record = layer.records[i]
    local caster = record and record.alpha > 0 and caster_of(record)
    if record and caster then
      stage._current, frame.gpu.holder = record, record
      local x, y, z, soles, size = measure(caster)
      local level, x0, z0, x1, z1 = floor_below(frame.shadows, x, y, z, soles, size)
      if level == -huge and caster.actor.shadow then
        level, x0, z0, x1, z1 = soles, -huge, -huge, huge, huge
      end
      local darkness = level > -huge and DARKNESS * record.alpha * fields.opacity(record.actor.color) or 0
      if darkness > 0 then
        if darkness ~= open then
          if open > 0 then
            canvas:pop_group(open)
          end
          open = darkness
          canvas:push_group()
        end
        local dx, dz = 0, 0
        if caster.character and level == soles then
          dx, dz = characters.ground_slope(caster.character)
        end
        local lx, ly, lz = light_of(frame)
        local place_x, _, place_z = transform.position(caster)
        plane[1], plane[2], plane[3] = level + LIFT * size - dx * place_x - dz * place_z, dx, dz
        plane[4], plane[5], plane[6], plane[7], plane[8], plane[9], plane[10] = x0, z0, x1, z1, lx - x, ly - y, lz - z
        ---@cast record anim.SolidRecord
        solid.draw_flat(canvas, record, frame, plane)
      end
    end
  end
  if open > 0 then
    canvas:pop_group(open)
  end
end

return shadows
