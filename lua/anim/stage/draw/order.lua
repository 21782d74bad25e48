-- The draw order. Each layer has a group for each texture in use, and after them one for the actors
-- that go by a key: their y, or their depth. Actors are dealt to groups in order of adding, so only
-- that last group is sorted. Private.
local root = (...):match("^(.*)%.stage%.draw%.[^.]*$")
local records = require(root .. ".stage.actor.record")
local sort = require(root .. ".stage.draw.sort")

local LOOK, LAYER, GROUP, BUCKET = records.LOOK, records.LAYER, records.GROUP, records.BUCKET
local TEXTURE_FRAME, SORT_KEY, SEAT, HAS_MORE = records.TEXTURE_FRAME, records.SORT_KEY, records.SEAT, records.HAS_MORE

---@class anim.DrawGroup
---@field layer anim.DrawLayer
---@field texture any
---@field rank number within its layer
---@field users integer
---@field size integer while sorting: how many actors it has
---@field at integer while sorting: the place of the last that has been dealt
---@field first? integer of a group that goes by keys: its stretch of the order runs from here to `at`
---@field moved? boolean and whether a key in it has changed

---@class anim.DrawLayer
---@field number number
---@field sort "texture"|"y"|"added"
---@field groups table<any, anim.DrawGroup>
---@field keyed anim.DrawGroup
---@field users integer

---@class anim.DrawOrder
---@field [integer] anim.ActorRecord|false in order; false for one that has since been removed
---@field count integer
---@field stale boolean whether any actor has come to a group, or left one
---@field keyed anim.DrawGroup[] those in use that go by keys
---@field seated (anim.ActorRecord|false)[] in the stretches of those groups, their actors in order of adding
---@field cast_slots integer[] where each is in the cast
---@field seat_slots integer[] by seat, as are the next two, so that sorting reads no record
---@field seat_keys number[]
---@field seat_ranks integer[]
---@field sorts table<number, string> by layer
---@field ranking table<any, integer> by texture
---@field layers table<number, anim.DrawLayer>
---@field ranks integer how many have been given out
---@field spare_layers anim.DrawLayer[]
---@field spare_groups anim.DrawGroup[]
---@field buckets anim.DrawGroup[] these five are for sorting
---@field slots integer[]
---@field keys number[]
---@field spare_slots integer[]
---@field spare_keys number[]

---Textures that the user has ranked go over the others.
local RANKED = 2 ^ 52

---Empty layers and groups that are kept, so that an actor can change layer with no garbage.
local SPARES = 64

local UNTEXTURED, NONE = {}, {}

local order = {}

---@param sorts table<number, string>
---@param ranking table<any, integer>
---@return anim.DrawOrder
function order.new(sorts, ranking)
  -- stylua: ignore
  return {
    count = 0, stale = false, sorts = sorts, ranking = ranking, layers = {}, ranks = 0, spare_layers = {},
    spare_groups = {}, keyed = {}, seated = {}, buckets = {}, slots = {}, keys = {}, spare_slots = {}, spare_keys = {},
    cast_slots = {}, seat_slots = {}, seat_keys = {}, seat_ranks = {},
  }
end

local function keep(spares, thing)
  if #spares < SPARES then
    spares[#spares + 1] = thing
  end
end

---A texture keeps its rank for as long as any actor of the layer has it, so that others can come
---and go without a change in what is on top.
---@param self anim.DrawOrder
---@param layer anim.DrawLayer
---@return anim.DrawGroup
local function hold(self, layer, texture)
  local group = layer.groups[texture]
  if not group then
    local ranked = self.ranking[texture]
    self.ranks = self.ranks + 1
    group = table.remove(self.spare_groups) or { users = 0, size = 0, at = 0 }
    group.layer, group.texture, group.rank = layer, texture, ranked and RANKED + ranked or self.ranks
    layer.groups[texture] = group
  end
  group.users = group.users + 1
  return group
end

---@param self anim.DrawOrder
---@param group anim.DrawGroup
local function let_go(self, group)
  group.users = group.users - 1
  if group.users == 0 then
    group.layer.groups[group.texture], group.texture = nil, false
    keep(self.spare_groups, group)
  end
end

---@param self anim.DrawOrder
---@param record anim.ActorRecord
local function leave_layer(self, record)
  local layer = record[GROUP].layer
  for _, texture in ipairs(record[HAS_MORE] and record.textures or NONE) do
    let_go(self, layer.groups[texture])
  end
  let_go(self, record[GROUP])
  layer.users, record[GROUP], record[LAYER], record[BUCKET] = layer.users - 1, false, false, false
  if layer.users == 0 then
    self.layers[layer.number] = nil
    keep(self.spare_layers, layer)
  end
end

---@param self anim.DrawOrder
---@param record anim.ActorRecord
---@param number number
local function join_layer(self, record, number, texture)
  local layer = self.layers[number]
  if not layer then
    layer = table.remove(self.spare_layers) or { groups = {}, users = 0, keyed = { rank = math.huge, size = 0 } }
    layer.number, layer.sort, layer.keyed.layer = number, self.sorts[number] or "texture", layer
    self.layers[number] = layer
  end
  for _, each in ipairs(record.textures or NONE) do
    hold(self, layer, each)
  end
  layer.users, record[LAYER], record[GROUP] = layer.users + 1, number, hold(self, layer, texture)
end

---Follows an actor's layer and texture.
---@param self anim.DrawOrder
---@param record anim.ActorRecord
---@param number number its layer, which is finite
function order.file(self, record, number)
  local textures, look, group = record.textures, record[LOOK], record[GROUP]
  local texture = textures and textures[record[TEXTURE_FRAME]]
    or look and look.texture and look.texture(record)
    or UNTEXTURED
  if number ~= record[LAYER] then
    if group then
      leave_layer(self, record)
    end
    join_layer(self, record, number, texture)
    self.stale = true
  elseif texture ~= group.texture then
    record[GROUP], self.stale = hold(self, group.layer, texture), true
    let_go(self, group)
  end
end

---@param self anim.DrawOrder
---@param record anim.ActorRecord
function order.remove(self, record)
  local seat = record[SEAT]
  local rank = self.seat_ranks[seat]
  if self.seated[seat] == record then
    self.seated[seat], self[rank] = false, false
  elseif self[seat] == record then
    self[seat] = false
  end
  if record[GROUP] then
    leave_layer(self, record)
  end
  self.stale = true
end

---Says where in its layer an actor goes.
---@param self anim.DrawOrder
---@param record anim.ActorRecord
---@param key? number nil to go with its texture
function order.set_key(self, record, key)
  local bucket = key and record[GROUP].layer.keyed or record[GROUP]
  if bucket ~= record[BUCKET] then
    record[BUCKET], record[SORT_KEY], self.stale = bucket, key, true
  elseif key and key ~= record[SORT_KEY] then
    record[SORT_KEY], bucket.moved = key, true
    if not self.stale then
      self.seat_keys[record[SEAT]] = key
    end
  end
end

---@param a anim.DrawGroup
---@param b anim.DrawGroup
local function goes_before(a, b)
  if a.layer == b.layer then
    return a.rank < b.rank
  end
  return a.layer.number < b.layer.number
end

---Counts each group's actors, and gives each group its stretch of the order.
---@param self anim.DrawOrder
---@param cast anim.Cast
---@return integer count of actors
local function share_out(self, cast)
  local buckets, count = self.buckets, 0
  for i = #buckets, 1, -1 do -- left by a deal that ran out of memory
    buckets[i].size = 0
    buckets[i] = nil
  end
  for i = 1, cast.count do
    local bucket = cast[i] and cast[i][BUCKET]
    if bucket then
      if bucket.size == 0 then
        buckets[#buckets + 1] = bucket
      end
      bucket.size = bucket.size + 1
    end
  end
  table.sort(buckets, goes_before)
  for _, bucket in ipairs(buckets) do
    bucket.at, count = count, count + bucket.size
  end
  return count
end

---Gives each actor a place in its group's stretch, in order of adding.
---@param self anim.DrawOrder
---@param cast anim.Cast
local function deal(self, cast)
  local buckets, keyed, seated, count = self.buckets, self.keyed, self.seated, share_out(self, cast)
  local cast_slots, seat_slots, seat_keys = self.cast_slots, self.seat_slots, self.seat_keys
  for i = self.count + 1, count do -- from the front, so that all stay arrays
    self[i], seated[i], self.slots[i], self.keys[i] = false, false, 0, 0
    cast_slots[i], seat_slots[i], seat_keys[i], self.seat_ranks[i] = 0, 0, 0, i
  end
  for i = self.count, count + 1, -1 do
    self[i], seated[i] = nil, nil
  end
  for i = 1, cast.count do
    local record = cast[i]
    if record and record[BUCKET] then
      local bucket = record[BUCKET]
      local at = bucket.at + 1
      local key = record[SORT_KEY]
      bucket.at, self[at], cast_slots[at], record[SEAT] = at, record, i, at
      seated[at] = key and record or false
      if key then
        seat_slots[at], seat_keys[at] = i, key
      end
    end
  end
  for i = #keyed, 1, -1 do
    keyed[i] = nil
  end
  for i = #buckets, 1, -1 do
    local bucket = buckets[i]
    if bucket == bucket.layer.keyed then
      keyed[#keyed + 1], bucket.first, bucket.moved = bucket, bucket.at - bucket.size + 1, true
    end
    buckets[i], bucket.size = nil, 0
  end
  self.count, self.stale = count, false
end

---@param self anim.DrawOrder
---@param first integer
---@param last integer
local function sort_stretch(self, first, last)
  local seated, slots, keys, cast_slots = self.seated, self.slots, self.keys, self.cast_slots
  local seat_slots, seat_keys, seat_ranks = self.seat_slots, self.seat_keys, self.seat_ranks
  for i = first, last do
    slots[i], keys[i] = i, seat_keys[i]
  end
  sort(slots, keys, first, last, self.spare_slots, self.spare_keys)
  for i = first, last do
    local seat = slots[i]
    self[i], cast_slots[i], seat_ranks[seat] = seated[seat], seat_slots[seat], i
  end
end

---Puts the actors in order, each of which has had its key set. While they only move, the groups keep
---their stretches, and only those in which a key has changed are sorted.
---@param self anim.DrawOrder
---@param cast anim.Cast
function order.sort(self, cast)
  if self.stale then
    deal(self, cast)
  end
  local keyed = self.keyed
  for i = 1, #keyed do
    local group = keyed[i]
    if group.moved then
      sort_stretch(self, group.first, group.at)
      group.moved = false
    end
  end
end

return order
