-- Lists of things that each fade in and out by themselves: layers and dances. Private.
local root = (...):match("^(.*)%.character%.[^.]*$")
local glide = require(root .. ".character.smooth_weight")

---@class anim.RosterEntry
---@field weight anim.Glide
---@field leaving? boolean

local roster = {}

---With more fades than this under way, the oldest end within `HURRY` seconds. That bounds the work
---and the memory, however long the fades that were asked for.
local MOST_FADES, HURRY = 8, 0.25

---Cuts a fade short if it is one too many.
---@param weight anim.Glide
---@param place integer among the fades under way, from 1 for the newest
function roster.limit(weight, place)
  if place > MOST_FADES then
    glide.to(weight, weight.goal, HURRY)
  end
end

---@param entry anim.RosterEntry
---@param weight number
---@param seconds number
function roster.keep(entry, weight, seconds)
  entry.leaving = false
  glide.to(entry.weight, weight, seconds)
end

---@param entry anim.RosterEntry
---@param seconds number
function roster.dismiss(entry, seconds)
  entry.leaving = true
  glide.to(entry.weight, 0, seconds)
end

---Whether an entry has left, so that its list needs a sweep.
---@param entry anim.RosterEntry
---@return boolean?
function roster.gone(entry)
  return entry.leaving and entry.weight.value <= glide.UNSEEN
end

---Drops the entries that have left.
---@param list anim.RosterEntry[]
function roster.sweep(list)
  local fades = 0
  for i = #list, 1, -1 do
    local entry = list[i]
    if roster.gone(entry) then
      table.remove(list, i)
    elseif entry.leaving then
      fades = fades + 1
      roster.limit(entry.weight, fades)
    end
  end
end

return roster
