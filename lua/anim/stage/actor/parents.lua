-- Links an actor to its `parent`. Private.
local root = (...):match("^(.*)%.stage%.actor%.[^.]*$")
local check = require(root .. ".base.check")
local records = require(root .. ".stage.actor.record")

local parents = {}

---@param record anim.ActorRecord
---@return anim.ActorRecord|false parent false too if the actor has been given another since they were linked
local function linked(record)
  return rawequal(record.actor.parent, record.parent_source) and record.parent or false
end
parents.linked = linked

---@param record anim.ActorRecord
function parents.unlink(record)
  local parent = record.parent
  if parent and parent.children then
    parent.children[record] = nil
  end
  if record.parent_source ~= nil then
    record.parent, record.parent_source = nil, nil
  end
end

---@param record anim.ActorRecord on a stage
---@return anim.ActorRecord? parent what its field names, if that is on its stage
local function find(record)
  local given = record.actor.parent
  local parent = record.stage._actors.named[given] or records.of(given)
  return parent and parent.stage == record.stage and parent or nil
end

---@param record anim.ActorRecord on a stage
---@return anim.ActorRecord parent one that has left the stage, and that the actor is to go after
local function find_departed(record)
  local given = record.actor.parent
  local parent = records.of(given)
  if type(given) == "string" then
    local hint = check.hint(given, check.names(record.stage._actors.named))
    check.fail("parent", "no actor has the name %s%s", check.describe(given), hint)
  elseif not parent or parent.stage or parent.slot == 0 then
    check.expected(given, "", "parent", "an actor of this stage, or its name")
  end
  return parent --[[@as anim.ActorRecord]]
end

---Follows the actor's field, if that has been given another value.
---@param record anim.ActorRecord
---@return anim.ActorRecord? parent
function parents.of(record)
  local given = record.actor.parent
  if not rawequal(given, record.parent_source) and record.stage then
    local parent = given and (find(record) or find_departed(record)) or nil
    local above = (record.children or parent == record) and parent
    while above do
      if above == record then
        check.fail("parent", "the actor would hang from itself")
      end
      above = linked(above)
    end
    parents.unlink(record)
    if parent then
      parent.children = parent.children or {}
      parent.children[record] = true
    end
    record.parent, record.parent_source = parent, given
  end
  return record.parent
end

---Links an actor that has just been added, unless its parent is still to come.
---@param record anim.ActorRecord
function parents.link_if_present(record)
  if record.actor.parent and find(record) then
    parents.of(record)
  end
end

return parents
