-- A binary heap of a beat clock's cues: the earliest first, and ties in order of creation. Private.
local floor = math.floor

local queue = {}

---Counts this close are the same moment.
local MOMENT = 1e-9
queue.MOMENT = MOMENT

---@param a anim.BeatCue
---@param b anim.BeatCue
---@return boolean
local function before(a, b)
  local gap = a._due - b._due
  return gap < -MOMENT or (gap <= MOMENT and a._order < b._order)
end

---Moves a cue from `slot` to where its count puts it. A slot past the end adds it.
---@param cues anim.BeatCue[]
---@param cue anim.BeatCue
---@param slot integer
function queue.place(cues, cue, slot)
  while slot > 1 and before(cue, cues[floor(slot / 2)]) do
    local parent = floor(slot / 2)
    cues[slot], cues[parent]._slot = cues[parent], slot
    slot = parent
  end
  while cues[2 * slot] do
    local child = 2 * slot
    if cues[child + 1] and before(cues[child + 1], cues[child]) then
      child = child + 1
    end
    if not before(cues[child], cue) then
      break
    end
    cues[slot], cues[child]._slot = cues[child], slot
    slot = child
  end
  cues[slot], cue._slot = cue, slot
end

---@param cues anim.BeatCue[]
---@param cue anim.BeatCue
function queue.remove(cues, cue)
  local last = table.remove(cues)
  if last ~= cue then
    queue.place(cues, last, cue._slot)
  end
end

return queue
