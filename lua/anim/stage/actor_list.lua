-- The actors of a stage, in order of adding and by name. One that is removed leaves `false` in its
-- slot, so that a walk over the list is never disturbed. Private.
local root = (...):match("^(.*)%.stage%.[^.]*$")
local records = require(root .. ".stage.actor.record")

local SLOT, HAS_MORE = records.SLOT, records.HAS_MORE

---@class anim.Cast
---@field [integer] anim.ActorRecord|false
---@field count integer slots
---@field holes integer
---@field named table<string, anim.ActorRecord> the first of each name; its namesakes are in a ring

local cast = {}

---@return anim.Cast
function cast.new()
  return { count = 0, holes = 0, named = {} }
end

---@param self anim.Cast
---@param record anim.ActorRecord
---@param name? string
function cast.add(self, record, name)
  local slot = self.count + 1
  self[slot], self.count, record[SLOT] = record, slot, slot
  if name then
    local first = self.named[name] or record
    local last = first._earlier or record
    record._name, record._earlier, record._later, record[HAS_MORE] = name, last, first, true
    self.named[name], last._later, first._earlier = first, record, record
  end
end

---@param self anim.Cast
---@param record anim.ActorRecord
function cast.remove(self, record)
  self[record[SLOT]], self.holes = false, self.holes + 1
  local name = record[HAS_MORE] and record._name
  if name then
    local earlier, later = record._earlier, record._later
    earlier._later, later._earlier = later, earlier
    if self.named[name] == record then
      self.named[name] = later ~= record and later or nil
    end
    record._name, record._earlier, record._later = nil, nil, nil
  end
end

---Closes the holes once they are half of the list, which costs each removal a constant share.
---@param self anim.Cast not in the midst of a walk
---@return boolean moved whether any slot may have changed
function cast.tidy(self)
  if self.holes * 2 > self.count then
    local count = 0
    for i = 1, self.count do
      local record = self[i]
      self[i] = nil
      if record then
        count = count + 1
        self[count], record[SLOT] = record, count
      end
    end
    self.count, self.holes = count, 0
    return true
  end
  return false
end

return cast
