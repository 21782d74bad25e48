-- Actors may share a motion, a sprite or a character, which must still move once in an update. Private.
local root = (...):match("^(.*)%.stage%.actor%.[^.]*$")
local is_driven = require(root .. ".time.player.source").is_driven

---The last actor to be given each thing, and the number of the last update that moved one that is shared.
local holders, moved_in = setmetatable({}, { __mode = "kv" }), setmetatable({}, { __mode = "k" })

local sharing = {}

---@param record anim.ActorRecord
---@param thing? table which it has just been given
function sharing.note(record, thing)
  if not thing then
    return
  end
  local other = holders[thing]
  if other and other ~= record then
    other.shares, moved_in[thing] = true, moved_in[thing] or 0
  end
  if moved_in[thing] then
    record.shares = true
  end
  holders[thing] = record
end

---@param record anim.ActorRecord
---@param thing table
---@param number integer of the update
---@return boolean whether this actor is the one to move it
function sharing.claim(record, thing, number)
  if record.shares then
    if moved_in[thing] == number then
      return false
    end
    moved_in[thing] = number
  end
  return not is_driven(thing)
end

return sharing
