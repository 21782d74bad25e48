-- The commonest tween, in a form that is several times cheaper to make and to stop: one or two
-- numbers in a table that no other step is on, with at most an easing and an oncomplete. A seed is
-- one small array, and has its rows and its event from the moment that it is made. Touching any
-- other key of it grows it, in place, into the full tween that it stands for, so no other file has
-- to know the difference. Private.
local root = (...):match("^(.*)%.time%.[^.]*$")
local agenda = require(root .. ".time.agenda")
local check = require(root .. ".check")
local core = require(root .. ".ffi.init").use("tween")
local easing = require(root .. ".easing")
local handle = require(root .. ".time.handle")
local owners = require(root .. ".time.owners")
local rows = require(root .. ".time.rows")
local tween = require(root .. ".time.tween")
local world = require(root .. ".time.world")

local sow, remove = core.sow, core.metatables["anim.Queue"].methods.remove
local getmetatable, setmetatable, give_pair_back = getmetatable, setmetatable, rows.give_pair_back
local unpack = rawget(table, "unpack") or rawget(_G, "unpack")
local SEED, context, Tween = world.SEED, world.context, tween.class
local DEFAULT_EASE, ROWS = Tween._ease, core.block_rows
local MANY = 1000 -- seeds at once

-- A seed's slots are written as numbers, which compile as constants. Its chunk has its target and
-- its keys.
--    1 SEED   2 group   3 chunk, or false once it is stopped   4 row   5 event   6 duration   7 order
--    8 goal   9 start value   10 and 11 the same for a second field, or false
--   12 the group's time at its start, or false while it is fresh   13 easing   14 oncomplete, or false
local Seed = handle.kind()
local methods = {}

local seed = {}

---@param self table
local function grow(self)
  if self[2]._unlisted then
    SEED.list(self[2])
    if self[1] ~= SEED then
      return
    end
  end
  local _, group, chunk, row, event, duration, order, v1, from1, v2, from2, start, ease, callback = unpack(self, 1, 14)
  setmetatable(self, Tween)
  self._group, self._duration, self._order, self._event = group, duration + 0.0, order, false
  if not chunk then
    self._state, self._stopped = world.DONE, true
    return
  end
  local target, k1, k2 = chunk[row], rows.keys(chunk, row)
  self._target, self._ease, self._oncomplete = target, ease, callback and { callback } or nil
  self._size, self._state, self._start = from2 and 12 or 6, start and world.RUNNING or world.FRESH, start or 0.0
  if start then
    self._event = event
  else
    remove(group._queue, event)
    give_pair_back(group._rows, chunk, row)
    group._events[event], chunk = false, false
  end
  -- Two fields, as layout.lua has them.
  self[1], self[2], self[3], self[4], self[5], self[6] = target, k1, v1, from1, chunk, row
  self[7], self[8], self[9], self[10], self[11], self[12] = from2 and target, k2, v2, from2, from2 and chunk, row + 1
  self[14] = false
end

function Seed.__index(self, key)
  local method = methods[key]
  if method then
    return method
  end
  grow(self)
  return self[key]
end

function Seed.__newindex(self, key, value)
  grow(self)
  self[key] = value
end

---@param pool anim.Rows
---@return anim.Chunk
local function next_chunk(pool)
  pool.sowing = rows.with_room(pool, pool.likely or DEFAULT_EASE)
  return pool.sowing --[[@as anim.Chunk]]
end

---The set of groups. Looking in here is quicker than calling getmetatable.
seed.groups = setmetatable({}, { __mode = "k" })
local groups = seed.groups

---@return anim.Handle
local function full_tween(group, target, seconds, goal)
  if not groups[group] then
    check.expected(group, "group:to", "self", "an anim.Group")
  end
  return (tween.to(group, target, seconds, goal, group._is_default and "anim.to" or "group:to"))
end

---`group:to`, which makes a seed if it can.
---@param group any
---@param target any
---@param seconds any
---@param goal any
---@return anim.Handle
function seed.to(group, target, seconds, goal)
  local on = groups[group] and group._on
  if not on or on[target] or context.script then
    return (full_tween(group, target, seconds, goal))
  end
  local chunk = group._rows.sowing
  local room = chunk and chunk.room
  if not room or room == 0 then
    chunk = next_chunk(group._rows)
    room = chunk.room
  end
  ---@cast chunk anim.Chunk
  local row, order, now = chunk[ROWS + room], context.made + 1, group._now
  local event, k1, v1, from1, k2, v2, from2 = sow(target, seconds, goal, chunk.block, row, group._queue, now, order)
  if not event then
    return (full_tween(group, target, seconds, goal))
  end
  -- stylua: ignore
  local self = setmetatable({
    SEED, group, chunk, row, event, seconds, order, v1, from1, v2, from2, false, DEFAULT_EASE, false,
  }, Seed)
  chunk.room = room - 1
  if k1 ~= chunk.odd or k2 ~= chunk.even then
    rows.set_keys(chunk, row, k1, k2)
  end
  chunk[row] = target
  if k2 then
    chunk[row + 1] = target
  end
  local fresh = group._fresh
  local tail = fresh.tail + 1
  fresh[tail] = self
  fresh.tail = tail
  if not group._unlisted then
    group._unlisted = tail
  end
  group._events[event] = self
  group._count = group._count + 1
  context.made = order
  return self
end

---Enters the newest seeds in the index of targets. Done for many at once, it can size the index first.
---@param group anim.World
function SEED.list(group)
  local fresh, on, first, mark = group._fresh, group._on, group._unlisted or 1, SEED
  group._unlisted = false
  if fresh.tail - first >= MANY and 2 * (fresh.tail - first) > group._count then
    local old = on
    on = core.sized_table(group._count)
    for target, entry in pairs(old) do
      on[target] = entry
    end
    group._on = on
  end
  for at = first, fresh.tail do
    local self = fresh[at]
    if self[1] == mark then
      local target = self[3][self[4]]
      if on[target] then
        owners.enter(self, target)
      else
        on[target] = self
      end
    end
  end
end

---@param pool anim.Rows
---@param ease function
local function expect(pool, ease)
  if pool.likely ~= ease then
    pool.likely, pool.sowing = ease, false
  end
end

---Starts the seeds at the head of a group's fresh steps. One grows instead, and is left there, if
---what it assumed when it was made no longer holds.
---@param group anim.World
function SEED.start(group)
  local fresh, now = group._fresh, group._now
  owners.index(group)
  agenda.look_ahead(group)
  local undisturbed = group._next > now and (group._shown == now or not group._players[1])
  local mark, at, tail = SEED, fresh.head, fresh.tail
  local known, ease, odd, even -- those of the last seed's chunk, which most seeds share
  while at < tail do
    local self = fresh[at + 1]
    if self[1] ~= mark then
      break
    end
    local chunk = self[3]
    if chunk then
      if chunk ~= known then
        known, ease, odd, even = chunk, chunk.ease, chunk.odd, chunk.even
      end
      local target, k1, k2 = chunk[self[4]], odd, even
      if not k1 then
        k1, k2 = rows.keys(chunk, self[4])
      end
      local from2 = self[11]
      if not (undisturbed and ease == self[13] and target[k1] == self[9] and (not from2 or target[k2] == from2)) then
        expect(group._rows, self[13])
        grow(self)
        break
      end
      self[12] = now
    end
    at = at + 1
    fresh[at] = false
  end
  fresh.head = at
end

---Grows the seeds that have not started, so that their rows are not stored.
---@param fresh anim.Line
function SEED.hold(fresh)
  for at = fresh.head + 1, fresh.tail do
    if fresh[at][1] == SEED then
      grow(fresh[at])
    end
  end
end

---@param self any
---@return boolean
local function is_live(self)
  return getmetatable(self) == Seed and self[3] ~= false
end

function methods.ease(self, spec)
  if not (is_live(self) and not self[12] and type(spec) == "string") then
    return (Tween.ease(self, spec))
  end
  self[13] = easing.resolve(spec, "tween:ease", "easing")
  expect(self[2]._rows, self[13])
  return self
end

function methods.oncomplete(self, fn)
  if not (is_live(self) and not self[14] and type(fn) == "function") then
    return (Tween.oncomplete(self, fn))
  end
  self[14] = fn
  return self
end

function methods.stop(self)
  if getmetatable(self) ~= Seed then
    return (Tween.stop(self))
  end
  local group, chunk = self[2], self[3]
  if group._unlisted then
    SEED.list(group)
    return (self:stop())
  elseif not chunk or group._shown ~= group._now then
    return (Tween.stop(self))
  end
  local row, event = self[4], self[5]
  group._on[chunk[row]] = nil
  give_pair_back(group._rows, chunk, row)
  remove(group._queue, event)
  group._events[event] = false
  group._count = group._count - 1
  self[3], self[14] = false, false
  return self
end

return seed
