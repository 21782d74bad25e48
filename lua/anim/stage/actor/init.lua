-- anim.actor: checks the user's table, loads its files, and keeps a record in it.
local root = (...):gsub("%.init$", ""):match("^(.*)%.stage%.actor$")
local asset_cache = require(root .. ".stage.asset_cache")
local check = require(root .. ".base.check")
local error_context = require(root .. ".base.error_context")
local fields = require(root .. ".stage.actor.fields")
local looks = require(root .. ".stage.looks.init")
local parts = require(root .. ".stage.actor.parts")
local records = require(root .. ".stage.actor.record")

local LOOKS = looks.KEYS

local actors = {}

-- stylua: ignore
local COMMON = check.keys(
  "name", "x", "y", "z", "angle", "yaw", "scale", "flip_x", "flip_y", "color", "alpha", "visible", "layer", "fixed",
  "radius", "enter", "leave", "motion", "flipbook", "fader", "character", "clip", "dance", "textures", "update", "data",
  "glare", "pitch", "rotation", "scale_x", "scale_y", "blend", "flash", "parent", "joint", "_record"
)

---@type table<string, table<string, boolean>> the keys that an actor may have, by its look
local keys_by_look = {}

---@param key string
---@return table<string, boolean>
local function keys_of(key)
  if not keys_by_look[key] then
    local known = check.copy(COMMON)
    known[key] = true
    for _, other in ipairs(looks.get(key).keys) do
      known[other] = true
    end
    keys_by_look[key] = known
  end
  return keys_by_look[key]
end

-- With these, a misspelt look gets a hint.
local LOOKLESS = check.copy(COMMON)
for _, key in ipairs(LOOKS) do
  LOOKLESS[key] = true
end

---@param actor anim.Actor
---@return string? key
local function find_look(actor)
  local found
  for i = 1, #LOOKS do
    local key = LOOKS[i]
    if actor[key] ~= nil then
      if found and not keys_of(found)[key] then
        check.fail(key, "an actor has one look, and this one has `%s` too", found)
      end
      found = found or key
    end
  end
  found = found or actor.textures ~= nil and "image" or nil
  check.options(actor, found and keys_of(found) or LOOKLESS, "")
  return found
end

---@param actor anim.Actor
---@param record anim.ActorRecord
local function load_textures(actor, record)
  local images = {}
  for i, source in ipairs(check.list(actor.textures, "", "textures")) do
    images[i] = record.load("image", source, ("textures[%d]"):format(i))
  end
  if not images[1] then
    check.fail("textures", "there are none")
  end
  record.textures = images
end

---@param actor anim.Actor
---@param record anim.ActorRecord
local function build(actor, record)
  local key = find_look(actor)
  if actor.name ~= nil then
    check.type(actor.name, "string", "", "name")
  end
  fields.fill(actor)
  fields.check(actor)
  if actor.enter ~= nil then
    check.not_negative(actor.enter, "", "enter")
  end
  if actor.leave and actor.leave < (actor.enter or 0) then
    check.fail("leave", "%s is before enter, %s", check.describe(actor.leave), check.describe(actor.enter))
  end
  if actor.textures ~= nil then
    load_textures(actor, record)
  end
  if type(actor.character) ~= "nil" then
    parts.set_character(actor, record)
  end
  if key then
    local look = looks.get(key)
    look.make(actor, record)
    record.look = look
    if look.solid and record.solid == nil then
      record.solid = look.solid
    end
  end
  parts.refresh(actor, record)
  for i = 1, record.members and #record.members or 0 do
    actors.make(record.members[i], record.load, "crowd", "member " .. i)
  end
  if actor.character and (actor.clip or actor.dance) then
    actor.character:update(0)
  end
end

---@param actor table
---@param number? integer its place in the order of adding
---@return string
function actors.label(actor, number)
  if type(actor.name) == "string" then
    return "actor " .. check.describe(actor.name)
  end
  return number and "actor " .. number or "actor"
end

---Makes a table an actor. After an error the table is as it was.
---@param actor table
---@param load anim.AssetLoader
---@param call string
---@param label string
---@return anim.ActorRecord
function actors.make(actor, load, call, label)
  -- The record is kept in the actor: in a weak table, LuaJIT would never free one whose callbacks
  -- lead back to its actor.
  local record = records.new(actor, load, label)
  local before = check.copy(actor)
  local ok, problem = pcall(build, actor, record)
  if not ok then
    for key in next, check.copy(actor) do
      rawset(actor, key, before[key])
    end
    error_context.raise(call .. ": " .. label, problem)
  end
  rawset(actor, "_record", record)
  return record
end

---Checks an actor's table and loads its files.
---@param actor anim.Actor
---@return anim.Actor actor the same table, ready to be posed or added to a stage
function actors.new(actor)
  local call = "anim.actor"
  if not records.of(check.type(actor, "table", call, "actor")) then
    actors.make(actor, asset_cache.from(), call, actors.label(actor))
  end
  return actor
end

return actors
