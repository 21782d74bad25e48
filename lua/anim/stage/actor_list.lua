-- The actors of a stage, in order of adding and by name. One that is removed leaves `false` in its
-- slot, so that a walk over the list is never disturbed. Private.

---@class anim.ActorList
---@field [integer] anim.ActorRecord|false
---@field count integer slots
---@field holes integer
---@field named table<string, anim.ActorRecord> the first of each name; its namesakes are in a ring

local actor_list = {}

---@return anim.ActorList
function actor_list.new()
  return { count = 0, holes = 0, named = {} }
end

---@param self anim.ActorList
---@param record anim.ActorRecord
---@param name? string
function actor_list.add(self, record, name)
  local slot = self.count + 1
  self[slot], self.count, record.slot = record, slot, slot
  if name then
    local first = self.named[name] or record
    local last = first.earlier or record
    record.name, record.earlier, record.later = name, last, first
    self.named[name], last.later, first.earlier = first, record, record
  end
end

---@param self anim.ActorList
---@param record anim.ActorRecord
function actor_list.remove(self, record)
  self[record.slot], self.holes = false, self.holes + 1
  local name = record.name
  if name then
    local earlier, later = record.earlier, record.later
    earlier.later, later.earlier = later, earlier
    if self.named[name] == record then
      self.named[name] = later ~= record and later or nil
    end
    record.name, record.earlier, record.later = nil, nil, nil
  end
end

---Closes the holes once they are half of the list, so a removal takes amortised constant time.
---@param self anim.ActorList not in the midst of a walk
function actor_list.compact(self)
  if self.holes * 2 > self.count then
    local count = 0
    for i = 1, self.count do
      local record = self[i]
      self[i] = nil
      if record then
        count = count + 1
        self[count], record.slot = record, count
      end
    end
    self.count, self.holes = count, 0
  end
end

return actor_list
