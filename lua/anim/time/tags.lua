-- A group's index of tags. A tag is on a chain, or on a lone task until that needs a chain. Private.

---@class anim.Taggable
---@field group anim.GroupState
---@field tag? any its first
---@field more_tags? any[]

---@class anim.Tagged
---@field members table<anim.Taggable, boolean>
---@field count integer

local NONE = {}

local tags = {}

---@param member anim.Taggable
---@param tag any
function tags.add(member, tag)
  local index = member.group.tags
  local tagged = index[tag]
  if not tagged then
    tagged = { members = {}, count = 0 }
    index[tag] = tagged
  elseif tagged.members[member] then
    return
  end
  if member.tag == nil then
    member.tag = tag
  else
    member.more_tags = member.more_tags or {}
    table.insert(member.more_tags, tag)
  end
  tagged.members[member] = true
  tagged.count = tagged.count + 1
end

---@param member anim.Taggable
---@param tag any
local function remove(member, tag)
  local index = member.group.tags
  local tagged = index[tag]
  if tagged and tagged.members[member] then
    tagged.members[member], tagged.count = nil, tagged.count - 1
    index[tag] = tagged.count > 0 and tagged or nil
  end
end

---@param member anim.Taggable one that has a tag
function tags.clear(member)
  remove(member, member.tag)
  for _, tag in ipairs(member.more_tags or NONE) do
    remove(member, tag)
  end
  member.tag = nil
  if member.more_tags then
    member.more_tags = nil
  end
end

---@param from anim.Taggable one that has a tag
---@param to anim.Taggable
function tags.move(from, to)
  tags.add(to, from.tag)
  for _, tag in ipairs(from.more_tags or NONE) do
    tags.add(to, tag)
  end
  tags.clear(from)
end

return tags
