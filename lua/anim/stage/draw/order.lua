-- The draw order: layers from the lowest up, and in each the actors by their sort keys, with ties in order of
-- adding. A layer is sorted again only when one of its actors or keys has changed. Private.
local root = (...):match("^(.*)%.stage%.draw%.[^.]*$")
local sort = require(root .. ".stage.draw.sort")

---The actors of a layer that use one texture.
---@class anim.DrawBatch
---@field texture any
---@field rank number higher ones go on top, in a layer that sorts by texture
---@field users integer

---@class anim.DrawLayer
---@field number number
---@field sort? "texture"|"y"|"added" nil for the stage's default
---@field batches table<any, anim.DrawBatch> by texture
---@field users integer
---@field records (anim.ActorRecord|false)[] as last sorted; false for one that has since left
---@field keys number[] theirs
---@field cards (anim.Card|false)[] likewise
---@field count integer of those
---@field stale boolean

---@class anim.DrawOrder
---@field layers anim.DrawLayer[] from the lowest up, as last sorted
---@field by_number table<number, anim.DrawLayer>
---@field stale boolean whether any layer is
---@field layers_changed boolean
---@field sorts table<number, string> the stage's `layers`
---@field ranking? table<any, integer> the stage's `textures`
---@field ranks integer how many have been given out
---@field spare_layers anim.DrawLayer[]
---@field spare_batches anim.DrawBatch[]

---Added to the ranks of the stage's `textures`, which go over the others.
local LISTED = 2 ^ 50

---How many empty layers and batches are kept, so that an actor can change layer or texture with no garbage.
local SPARES = 64

local UNTEXTURED = {}

local order = {}

---@param sorts table<number, string>
---@param ranking? table<any, integer>
---@return anim.DrawOrder
function order.new(sorts, ranking)
  return {
    layers = {},
    by_number = {},
    stale = false,
    layers_changed = false,
    sorts = sorts,
    ranking = ranking,
    ranks = 0,
    spare_layers = {},
    spare_batches = {},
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
---@return anim.DrawBatch
local function join_batch(self, layer, texture)
  local batch = layer.batches[texture]
  if not batch then
    local listed = self.ranking and self.ranking[texture]
    self.ranks = self.ranks + 1
    batch = table.remove(self.spare_batches) or { users = 0 }
    batch.texture, batch.rank = texture, listed and LISTED + listed or self.ranks
    layer.batches[texture] = batch
  end
  batch.users = batch.users + 1
  return batch
end

---@param self anim.DrawOrder
---@param layer anim.DrawLayer
---@param batch anim.DrawBatch
local function leave_batch(self, layer, batch)
  batch.users = batch.users - 1
  if batch.users == 0 then
    layer.batches[batch.texture], batch.texture = nil, false
    keep(self.spare_batches, batch)
  end
end

---@param self anim.DrawOrder
---@param record anim.ActorRecord
function order.remove(self, record)
  local layer, batch = record.layer, record.batch
  if not (layer and batch) then
    return
  elseif layer.records[record.place] == record then
    layer.records[record.place], layer.cards[record.place] = false, false
  end
  layer.users, layer.stale, self.stale = layer.users - 1, true, true
  record.layer, record.batch, record.filed = nil, nil, false
  for i = 1, record.textures and #record.textures or 0 do
    leave_batch(self, layer, layer.batches[record.textures[i]])
  end
  leave_batch(self, layer, batch)
  if layer.users == 0 then
    self.by_number[layer.number], self.layers_changed = nil, true
    keep(self.spare_layers, layer)
  end
end

---@param self anim.DrawOrder
---@param record anim.ActorRecord
---@param number number
local function join_layer(self, record, number, texture)
  local layer = self.by_number[number]
  if not layer then
    layer = table.remove(self.spare_layers)
      or { batches = {}, users = 0, records = {}, keys = {}, cards = {}, count = 0 }
    layer.number, layer.sort, layer.stale = number, self.sorts[number], true
    self.by_number[number], self.layers_changed = layer, true
  end
  for i = 1, record.textures and #record.textures or 0 do
    join_batch(self, layer, record.textures[i])
  end
  record.batch = join_batch(self, layer, texture)
  layer.users, layer.stale, self.stale = layer.users + 1, true, true
  record.layer = layer
end

---Files an actor under its layer and its texture.
---@param self anim.DrawOrder
---@param record anim.ActorRecord
---@param number number its layer, which is finite
function order.file(self, record, number)
  local textures, look, layer, batch = record.textures, record.look, record.layer, record.batch
  local texture = textures and textures[record.texture_frame]
    or look and look.texture and look.texture(record)
    or UNTEXTURED
  if not (layer and batch) or layer.number ~= number then
    order.remove(self, record)
    join_layer(self, record, number, texture)
  elseif texture ~= batch.texture then
    record.batch = join_batch(self, layer, texture)
    leave_batch(self, layer, batch)
  end
  record.filed = number
end

---@param self anim.DrawOrder
---@param record anim.ActorRecord which has been filed
---@param key number another than it had
function order.set_key(self, record, key)
  record.sort_key, record.layer.stale, self.stale = key, true, true
end

local function is_lower(a, b)
  return a.number < b.number
end

---@param self anim.DrawOrder
local function list_layers(self)
  local layers = self.layers
  for i = #layers, 1, -1 do
    layers[i] = nil
  end
  for _, layer in next, self.by_number do
    layers[#layers + 1] = layer
  end
  table.sort(layers, is_lower)
  self.layers_changed = false
end

---@param layer anim.DrawLayer whose records are in order of adding
local function sort_layer(layer)
  local records, keys, cards = layer.records, layer.keys, layer.cards
  for i = #records, layer.count + 1, -1 do
    records[i], keys[i], cards[i] = nil, nil, nil
  end
  sort(records, keys, layer.count)
  for i = 1, layer.count do
    local record = records[i] --[[@as anim.ActorRecord]]
    record.place, cards[i] = i, record.card
  end
  layer.stale = false
end

---@param self anim.DrawOrder
---@param actors anim.ActorList each of which has been filed, and has had its key set
function order.sort(self, actors)
  if not self.stale then
    return
  elseif self.layers_changed then
    list_layers(self)
  end
  for _, layer in ipairs(self.layers) do
    layer.count = layer.stale and 0 or layer.count
  end
  for i = 1, actors.count do
    local record = actors[i]
    local layer = record and record.layer
    if record and layer and layer.stale then
      local count = layer.count + 1
      layer.records[count], layer.keys[count] = record, record.sort_key
      layer.count = count
    end
  end
  for _, layer in ipairs(self.layers) do
    if layer.stale then
      sort_layer(layer)
    end
  end
  self.stale = false
end

---@param self anim.DrawOrder
---@param last anim.Actor[] what this gave before
---@return anim.Actor[] actors in order; `last` itself if that is still right
function order.list(self, last)
  local list, count = last, 0
  for _, layer in ipairs(self.layers) do
    local records = layer.records
    for i = 1, layer.count do
      local actor = records[i] and records[i].actor
      if actor then
        count = count + 1
        if list == last and not rawequal(last[count], actor) then
          list = {}
          for earlier = 1, count - 1 do
            list[earlier] = last[earlier]
          end
        end
        list[count] = actor
      end
    end
  end
  return list
end

return order
