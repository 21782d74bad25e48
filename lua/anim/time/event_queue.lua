-- Things in the order of their next events, with ties in order of creation. C keeps the times; see
-- src/core/time/queue.h. Private.
local root = (...):match("^(.*)%.time%.[^.]*$")
local core = require(root .. ".native.ffi.init")

local Queue = core.metatables["anim.Queue"].methods
local add, move, remove, first = Queue.add, Queue.move, Queue.remove, Queue.first

---@class anim.Queued
---@field order number of creation
---@field event integer|false its id in its queue

---@class anim.EventQueue
---@field times userdata
---@field items table<integer, anim.Queued|false> by id

local event_queue = {}

---@return anim.EventQueue
function event_queue.new()
  return { times = core.queue(), items = {} }
end

---@param queue anim.EventQueue
---@param item anim.Queued
---@param time number math.huge for never
function event_queue.add(queue, item, time)
  local id = add(queue.times, time, item.order)
  queue.items[id] = item
  item.event = id
end

---Moves an item's event. It takes no memory, and so cannot fail.
---@type fun(times: userdata, id: integer|false, time: number)
event_queue.move = move

---@param queue anim.EventQueue
---@param id integer an item's `event`
function event_queue.remove(queue, id)
  remove(queue.times, id)
  queue.items[id] = false
end

---The first item that is due. It stays first until it is moved or removed, so an error in handling it loses nothing.
---@param queue anim.EventQueue
---@param now number
---@param limit number
---@return any item nil if none is due by `limit`
---@return number time of its event; `now` if that is the same moment, or later
function event_queue.first(queue, now, limit)
  local id, time = first(queue.times, now, limit)
  local item = queue.items[id]
  if item or id == 0 then
    return item, time
  end
  remove(queue.times, id) -- memory ran out as it was added
  return event_queue.first(queue, now, limit)
end

---The same for a hot loop, as an id: 0 for none.
---@type fun(times: userdata, now: number, limit: number): integer, number
event_queue.first_id = first

---@param queue anim.EventQueue
---@return any[] items in no order
function event_queue.list(queue)
  local list = {}
  for _, item in pairs(queue.items) do
    list[#list + 1] = item or nil
  end
  return list
end

---Makes it anew from its items, which also gives back the memory of an earlier peak.
---@param queue anim.EventQueue
---@param time_of fun(item: any): number
function event_queue.rebuild(queue, time_of)
  local times, items = core.queue(), {}
  for _, item in ipairs(event_queue.list(queue)) do
    items[add(times, time_of(item), item.order)] = item
  end
  for id, item in ipairs(items) do
    item.event = id
  end
  queue.times, queue.items = times, items
end

return event_queue
