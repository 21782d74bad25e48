-- Lists of things that each fade in and out by themselves: layers and dances. Private.
local root = (...):match("^(.*)%.character%.[^.]*$")
local smooth_weight = require(root .. ".character.smooth_weight")

---@class anim.FadeEntry
---@field weight anim.SmoothWeight
---@field leaving? boolean

local fade_list = {}

---With more fades than this under way, the oldest end within `SHORT_FADE` seconds. That bounds the work
---and the memory, however long the fades that were asked for.
local MOST_FADES, SHORT_FADE = 8, 0.25

---Shortens a fade that is past the limit.
---@param weight anim.SmoothWeight
---@param place integer among the fades under way, from 1 for the newest
function fade_list.limit(weight, place)
  if place > MOST_FADES then
    smooth_weight.to(weight, weight.goal, SHORT_FADE)
  end
end

---@param entry anim.FadeEntry
---@param weight number
---@param seconds number
function fade_list.fade_to(entry, weight, seconds)
  entry.leaving = false
  smooth_weight.to(entry.weight, weight, seconds)
end

---@param entry anim.FadeEntry
---@param seconds number
function fade_list.fade_out(entry, seconds)
  entry.leaving = true
  smooth_weight.to(entry.weight, 0, seconds)
end

---Whether an entry has finished fading out, so that its list needs a sweep.
---@param entry anim.FadeEntry
---@return boolean?
function fade_list.faded_out(entry)
  return entry.leaving and entry.weight.value <= smooth_weight.NEGLIGIBLE
end

---Drops the entries that have faded out.
---@param list anim.FadeEntry[]
function fade_list.sweep(list)
  local fades = 0
  for i = #list, 1, -1 do
    local entry = list[i]
    if fade_list.faded_out(entry) then
      table.remove(list, i)
    elseif entry.leaving then
      fades = fades + 1
      fade_list.limit(entry.weight, fades)
    end
  end
end

return fade_list
