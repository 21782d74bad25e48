-- The look `geometry`: frames of triangles, of which a flipbook picks one. Private.
local root = (...):match("^(.*)%.stage%.looks%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.core")
local error_context = require(root .. ".base.error_context")
local new_submesh = require(root .. ".stage.draw.submesh")
local solid = require(root .. ".stage.draw.solid")

---Each field is a list or a buffer.
---@class anim.GeometryFrame
---@field positions number[]|anim.Floats x, y, z for each vertex, with Y up
---@field indices? integer[]|anim.Floats from 1, three a triangle, anticlockwise from its front
---@field uvs? number[]|anim.Floats 2 a vertex, with v running down
---@field normals? number[]|anim.Floats 3 a vertex; by default, the mean of its triangles'
---@field colors? number[]|anim.Floats r, g, b, a for each vertex

local KEYS = check.keys("positions", "indices", "uvs", "normals", "colors")
local TRIANGLES, NONE = 4, {}

---@type table<anim.GeometryFrame, anim.Submesh[]>
local compiled = setmetatable({}, { __mode = "k" })

---@param value any
---@param call string
---@param place string
---@return anim.Buffer copy
local function floats(value, call, place)
  if type(value) == "table" and not value.getPointer then
    return (error_context.call(call .. ": " .. place, core.buffer, value))
  elseif type(value) ~= "table" and type(value) ~= "userdata" then
    check.expected(value, call, place, "a list of numbers or a buffer")
  end
  return (core.finite_copy(call, value, place))
end

---@param frame anim.GeometryFrame
---@param key string
---@param width integer
---@param count integer
---@param call string
---@return anim.Buffer?
local function attribute(frame, key, width, count, call)
  local values = frame[key] ~= nil and floats(frame[key], call, key) or nil
  if values and #values ~= width * count then
    check.fail(call, "%s: expected %d numbers for each of %d vertices, got %d", key, width, count, #values)
  end
  return values
end

---@param indices any
---@param count integer
---@param call string
---@return anim.Buffer? corners from 0
local function corners_of(indices, count, call)
  if indices == nil then
    if count % 3 ~= 0 then
      check.fail(call, "positions: with no indices, expected 3 vertices for each triangle, got %d", count)
    end
    return nil
  end
  local corners = floats(indices, call, "indices")
  if #corners == 0 or #corners % 3 ~= 0 then
    check.fail(call, "indices: expected 3 for each triangle, got %d", #corners)
  end
  for i = 1, #corners do
    local index = corners[i]
    if index < 1 or index > count or index % 1 ~= 0 then
      check.integer(index, 1, count, call, ("indices[%d]"):format(i))
    end
    corners[i] = index - 1
  end
  return corners
end

---@param frame anim.GeometryFrame
---@param call string which names the frame
---@return anim.Submesh[]
local function compile(frame, call)
  local positions = floats(frame.positions, call, "positions")
  if #positions == 0 or #positions % 3 ~= 0 then
    check.fail(call, "positions: expected 3 numbers for each vertex, got %d", #positions)
  end
  local count = math.floor(#positions / 3)
  local corners, given = corners_of(frame.indices, count, call), attribute(frame, "normals", 3, count, call)
  local indices, normals = core.triangles(call, positions, corners, TRIANGLES, given)
  local uvs = attribute(frame, "uvs", 2, count, call)
  local shape = { positions = positions, normals = normals, indices = indices, uvs = uvs }
  return { new_submesh(call, shape, attribute(frame, "colors", 4, count, call)) }
end

local function refresh(actor, record)
  local given = actor.geometry
  if given == record.source and record.shapes then
    return false
  end
  local alone = check.type(given, "table", "", "geometry").positions ~= nil
  local shapes = {}
  for i, frame in ipairs(alone and { given } or check.list(given, "", "geometry")) do
    local place = alone and "geometry" or ("geometry[%d]"):format(i)
    check.options(frame, KEYS, "", place)
    compiled[frame] = compiled[frame] or compile(frame, place)
    shapes[i] = compiled[frame]
    if record.textures and not shapes[i][1].front.uvs then
      check.fail(place, "it needs `uvs`, since the actor has textures")
    end
  end
  if not shapes[1] then
    check.fail("geometry", "there are no frames")
  end
  solid.set_meshes(record, shapes, NONE)
  record.source = given
  return true
end

---@type anim.Look
return {
  keys = solid.keys(),
  solid = true,
  refresh = refresh,
  texture = solid.texture,
  blended = solid.blended,
  open = solid.open,
  draw = solid.draw,
  make = function(actor, record)
    solid.check(actor)
    refresh(actor, record)
  end,
}
