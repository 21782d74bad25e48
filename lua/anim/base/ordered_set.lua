-- A set that keeps the order of adding, and may be changed during a walk over its `items`. Private.

---@class anim.OrderedSet
---@field items any[] with false in the place of each that has been removed
---@field places table<any, integer>
---@field holes integer

local ordered_set = {}

---@return anim.OrderedSet
function ordered_set.new()
  return { items = {}, places = {}, holes = 0 }
end

---@param set anim.OrderedSet
---@param item any
function ordered_set.add(set, item)
  if not set.places[item] then
    local place = #set.items + 1
    set.items[place], set.holes = false, set.holes + 1 -- a hole, in case memory runs out on the next line
    set.places[item] = place
    set.items[place], set.holes = item, set.holes - 1
  end
end

---@param set anim.OrderedSet
---@param item any
function ordered_set.remove(set, item)
  local place = set.places[item]
  if place then
    set.items[place], set.places[item], set.holes = false, nil, set.holes + 1
  end
end

---Gives the items for a walk. If most are holes, it first makes new tables: a walk that is under way keeps its own,
---and so should pass over any item that is no longer in `places`.
---@param set anim.OrderedSet
---@return any[] items
function ordered_set.walk(set)
  local old = set.items
  if set.holes * 2 > #old then
    local items, places = {}, {}
    for i = 1, #old do
      if old[i] then
        items[#items + 1], places[old[i]] = old[i], #items + 1
      end
    end
    set.items, set.places, set.holes = items, places, 0
  end
  return set.items
end

return ordered_set
