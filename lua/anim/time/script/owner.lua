-- An owner holds a script and all that it has started and is still under way, so that they can be stopped or skipped
-- together. Owners form a tree, as scripts start others. Private.

---@class anim.Owner
---@field group anim.GroupState where `anim.to` and its like go
---@field parent any the anim.Owner above it, or false
---@field items table<anim.Task|anim.ScriptState|anim.Owner, boolean>
---@field count integer
---@field pins integer how many fast-forwards go by it
---@field holds integer above 0 while it may gain things by other means than through its items
---@field merged? anim.Owner the one that has taken its place

local owners = {}

---@param group anim.GroupState
---@param parent? anim.Owner|false
---@return anim.Owner
function owners.new(group, parent)
  return { group = group, parent = parent or false, items = {}, count = 0, pins = 0, holds = 0 }
end

---An owner with no script, which only has `anim.to` and its like use a group.
---@param group anim.GroupState
---@return anim.Owner
function owners.of_group(group)
  local owner = owners.new(group)
  owner.holds = 1
  return owner
end

---@param owner anim.Owner
---@return anim.Owner owner itself, or the one that has taken its place
local function resolve(owner)
  while owner.merged do
    owner = owner.merged --[[@as anim.Owner]]
  end
  return owner
end
owners.resolve = resolve

---An empty owner is not among its parent's items, so it joins them too.
---@param owner anim.Owner
---@param item anim.Task|anim.ScriptState|anim.Owner
function owners.adopt(owner, item)
  while owner and not owner.items[item] do
    owner.items[item] = true
    owner.count = owner.count + 1
    owner.parent = owner.parent and resolve(owner.parent)
    owner, item = owner.parent, owner
  end
end

---An owner that holds nothing but one child stands for the same things as that child, and takes its place. Without
---this, a script that starts its successor would make the tree deeper for ever.
---@param owner anim.Owner
local function absorb_only_child(owner)
  local child = next(owner.items) --[[@as anim.Owner]]
  if child.items and child.pins + child.holds + owner.holds == 0 then
    owner.items, owner.count, owner.group, child.merged = child.items, child.count, child.group, owner
    for item in pairs(owner.items) do
      item[item.items and "parent" or "owner"] = owner
    end
    child.items, child.count = nil, 0
  end
end

---@param owner anim.Owner
---@param item anim.Task|anim.ScriptState|anim.Owner
function owners.release(owner, item)
  while owner and owner.items[item] do
    owner.items[item], owner.count = nil, owner.count - 1
    if owner.count == 1 then
      absorb_only_child(owner)
    elseif owner.count == 0 then
      owner, item = owner.parent, owner
    end
  end
end

---Keeps an owner apart from its children while a callback of its own runs. That callback may stop the last of its
---tasks, and then start another, which is no child's.
---@param owner anim.Owner
---@param change 1|-1
function owners.hold(owner, change)
  owner.holds = owner.holds + change
  if change < 0 and owner.count == 1 then
    absorb_only_child(owner)
  end
  if change < 0 and owner.count > 0 and owner.parent and owner.parent.count == 1 then
    absorb_only_child(owner.parent)
  end
end

---@param owner anim.Owner
---@return table<anim.Task, boolean> tasks its own, and those of the owners under it
---@return table<anim.ScriptState, boolean> scripts likewise
function owners.gather(owner)
  local tasks, scripts, pending = {}, {}, { resolve(owner) }
  while pending[1] do
    for item in pairs(table.remove(pending).items) do
      if item.items then
        pending[#pending + 1] = item
      elseif item.schedule then
        tasks[item] = true
      else
        scripts[item] = true
      end
    end
  end
  return tasks, scripts
end

return owners
