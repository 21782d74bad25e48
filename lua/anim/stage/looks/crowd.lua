-- The look `crowd`: members in a formation, which are the actor's children and dance what it does. Private.
local root = (...):match("^(.*)%.stage%.looks%.[^.]*$")
local body = require(root .. ".stage.figure.body")
local check = require(root .. ".base.check")
local fields = require(root .. ".stage.actor.fields")
local formations = require(root .. ".stage.formation")

local CALL, MOST = "crowd", 4096
local MEMBER_KEYS = { "model", "figure", "height", "scale", "color", "hide", "lit", "shadow", "glare", "update" }
local KEYS, PLACE_KEYS = check.keys("count", "formation", "spacing", "canon"), check.keys("x", "y", "z", "yaw")
for _, key in ipairs(MEMBER_KEYS) do
  KEYS[key] = true
end

---In 2D, the share of a formation's depth that shows as height in the picture.
local DEPTH = 0.3

---@param crowd table
---@return table[]
local function read_places(crowd)
  if type(crowd.formation) ~= "table" then
    local count = check.integer(crowd.count, 0, MOST, CALL, "count")
    return (formations.places(crowd.formation == nil and "grid" or crowd.formation, count, crowd.spacing, CALL))
  elseif crowd.spacing ~= nil or crowd.count ~= nil and crowd.count ~= #crowd.formation then
    check.fail(CALL, "formation: a list of places gives the count and the spacing itself")
  end
  check.integer(#check.list(crowd.formation, CALL, "formation"), 0, MOST, CALL, "the number of places")
  for i, place in ipairs(crowd.formation) do
    check.options(place, PLACE_KEYS, CALL, ("formation[%d]"):format(i))
  end
  return crowd.formation
end

---@param actor anim.Actor
---@param place table
---@return anim.Actor
local function new_member(actor, place)
  local member = { parent = actor, layer = actor.layer }
  for _, key in ipairs(MEMBER_KEYS) do
    member[key] = actor.crowd[key]
  end
  for key in next, PLACE_KEYS do
    member[key] = place[key]
  end
  if type(member.color) == "table" then
    member.color = check.copy(member.color) -- so that a tween moves one member's alone
  end
  if member.model == nil and member.figure == nil then
    member.figure, member.height = { height = member.height }, nil
  end
  return member
end

---@param actor anim.Actor
---@param record anim.ActorRecord
---@param key "clip"|"dance"
local function hand_on(actor, record, key)
  for i, member in ipairs(record.members) do
    local what, options = fields.with_options(actor[key] or nil)
    if key == "dance" and record.canon ~= 0 then
      options.delay = check.optional(options.delay, 0, key, "delay") + (i - 1) * record.canon
    end
    options[1] = what
    member[key] = what ~= nil and options
  end
end

---Lays a named formation out in a flat picture, where its usual spacing goes by the members' height.
---@param crowd table
---@param members anim.Actor[]
---@param picture_height number
local function flatten(crowd, members, picture_height)
  local given = crowd.height or type(crowd.figure) == "table" and crowd.figure.height
  local height = type(given) == "number" and given or fields.SHARE_OF_PICTURE * picture_height
  local unit = crowd.spacing and 1 or height / body.HEIGHT / 2
  for _, member in ipairs(members) do
    member.x, member.y = member.x * unit, member.z * unit * DEPTH
  end
end

---@param record anim.ActorRecord
---@param is_3d boolean
---@param picture_height number
---@return integer[] numbers of the members, from back to front
local function line_up(record, is_3d, picture_height)
  local members, numbers = record.members, {} ---@cast members -?
  if not is_3d and record.unplaced then
    flatten(record.unplaced, members, picture_height)
  end
  record.unplaced = nil
  for i = 1, #members do
    numbers[i] = i
  end
  table.sort(numbers, function(a, b)
    local first, second = tonumber(members[a].z) or 0, tonumber(members[b].z) or 0
    return first < second or first == second and a < b
  end)
  return numbers
end

---@type anim.Look
return {
  keys = { "members" },
  perform = hand_on,
  line_up = line_up,
  draw = function() end,
  make = function(actor, record)
    local crowd, members = check.options(actor.crowd, KEYS, "", CALL), {}
    for i, place in ipairs(read_places(crowd)) do
      members[i] = new_member(actor, place)
    end
    record.canon, record.members_layer = check.optional(crowd.canon, 0, CALL, "canon"), actor.layer
    record.unplaced = type(crowd.formation) ~= "table" and check.copy(crowd) or nil
    record.members, actor.members = members, check.copy(members)
  end,
  refresh = function(actor, record)
    if record.members_layer ~= actor.layer then
      record.members_layer = actor.layer
      for _, member in ipairs(record.members) do
        member.layer = actor.layer
      end
    end
  end,
}
