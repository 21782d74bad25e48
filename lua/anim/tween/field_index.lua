-- Which tween owns each field of a table that several are on, and which ones add to it. A tween that is alone on
-- its table owns all its fields, and needs none of this. Private.
local root = (...):match("^(.*)%.tween%.[^.]*$")
local target_index = require(root .. ".time.target_index")
local tasks = require(root .. ".time.task")

local identity = target_index.identity

---@class anim.FieldOwners
---@field owners table<any, anim.FieldRow> by key
---@field adders table<any, anim.FieldAdders> by key

---@class anim.FieldAdders
---@field rows table<anim.FieldRow, boolean> of additive tweens
---@field count integer of those
---@field sum number what they have added so far

local field_index = {}

---@param entry anim.TargetEntry
---@param holder any
---@return anim.FieldOwners
local function fields_of(entry, holder)
  if not entry.fields then
    local fields, moving, id = { owners = {}, adders = {} }, {}, identity(holder)
    for task in pairs(entry.tasks) do
      local row = task.state == tasks.RUNNING and task.ready and not task.additive and task --[[@as any]]
      if row then
        row.plain, moving[task] = false, true
      end
      while row do
        for _, key in ipairs(identity(row.target) == id and row.shape.keys or {}) do
          row.shared, fields.owners[key] = fields, row
        end
        row = row.next_row
      end
    end
    entry.moving, entry.fields = moving, fields
  end
  return entry.fields
end

---Makes a row of a tween that is starting the owner of its fields, or one of their adders.
---@param tween anim.Tween
---@param row anim.FieldRow
function field_index.claim(tween, row)
  local entry = row.target and target_index.entry(tween.group.targets, row.target, tween.additive)
  if not entry then
    return
  end
  -- Its start values may come from a timeline, or from an older tween. In a group that is not exact, the callback
  -- that made it may have set them instead.
  local behind = tween.group.exact or tween.delay > 0
  for driver in pairs(behind and entry.drivers or {}) do
    driver:catch_up()
  end
  local fields = fields_of(entry, row.target)
  row.shared, entry.moving[tween] = fields, true
  for _, key in ipairs(row.shape.keys) do
    local older = fields.owners[key]
    local owner = older and older ~= row and (older.tween or older) --[[@as anim.Tween|false]]
    if tween.additive then
      local adders = fields.adders[key] or { rows = {}, count = 0, sum = 0 }
      adders.rows[row] = true
      fields.adders[key] = adders
      adders.count = adders.count + 1
      if owner then
        owner:unbatch()
      end
    else
      if owner and behind then
        owner:show(owner.schedule.now, false)
      end
      if owner and owner.event then
        owner:give_up(older, key)
        entry.moving[owner] = (owner.shape.keys[1] ~= nil or owner.next_row) and true or nil
      end
      fields.owners[key] = row
    end
  end
end

---@param group anim.GroupState
---@param holder any
---@param key any
---@return number? offset what the additive tweens on a field have added to it so far; nil if there are none
function field_index.offset(group, holder, key)
  local entry = target_index.entry(group.targets, holder)
  local adders = entry and entry.fields and entry.fields.adders[key]
  return adders and adders.sum
end

---Adds to a field, in a way that outlasts the writes of the tween that owns it.
---@param row anim.FieldRow of an additive tween
---@param key any
---@param offset number all that it has to have added by now
function field_index.add(row, key, offset)
  local holder, change = row.target, offset - row.offsets[key]
  if change ~= 0 then
    local owner, adders, value = row.shared.owners[key], row.shared.adders[key], holder[key]
    if type(value) ~= "number" then -- the game has taken the field away
      return
    elseif owner then
      owner.offsets = owner.offsets or {}
      owner.offsets[key] = (owner.offsets[key] or 0) + change
    end
    if adders and adders.rows[row] then -- its last write comes after it has left them
      adders.sum = adders.sum + change
    end
    row.offsets[key] = offset
    holder[key] = value + change
  end
end

---@param row anim.FieldRow one that is `shared`, and whose tween is done
function field_index.release(row)
  local owners = row.shared.owners
  for _, key in ipairs(row.shape.keys) do
    local adders = row.shared.adders[key]
    if owners[key] == row then
      owners[key] = nil
    elseif adders and adders.rows[row] then
      adders.rows[row], adders.count = nil, adders.count - 1
      adders.sum = adders.sum - (row.offsets and row.offsets[key] or 0)
      row.shared.adders[key] = adders.count > 0 and adders or nil
    end
  end
end

return field_index
