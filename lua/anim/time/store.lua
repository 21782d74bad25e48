-- Writes the functions that store a sheet's values in their fields. C computes and Lua stores, which
-- is several times quicker than storing through the C API. Private.
local root = (...):match("^(.*)%.time%.[^.]*$")
local core = require(root .. ".native.ffi.init").use("tween")

local compile = rawget(_G, "loadstring") or load

-- Keys that are constants in the code are far quicker, so each key gets a number, and each shape
-- (see src/core/tween/batch.h) a function. A program may make up keys without end, hence the limits.
local BYTE, LONGEST, LAST_INDEX = 256, 32, 16

---@alias anim.Store fun(sheet: anim.LaneSheet, agenda: userdata, number: integer, now: number)

local store = {}

---@type table<any, integer>, (string|integer)[]
local numbers, keys = {}, {}
store.numbers, store.keys = numbers, keys

---@param key any
---@return boolean
local function is_plain(key)
  if type(key) == "number" then
    return key >= 1 and key <= LAST_INDEX and key % 1 == 0
  end
  return type(key) == "string" and #key <= LONGEST and key:find("^[A-Za-z0-9_]+$") ~= nil
end

---@param key any
---@return integer? number nil if the key cannot be part of a shape
function store.number(key)
  if not numbers[key] and #keys < BYTE - 1 and is_plain(key) then
    keys[#keys + 1] = key
    numbers[key] = #keys
  end
  return numbers[key]
end

-- Through the FFI the values are an array, which a compiled loop reads.
local LOOPED = [[
  local values = ...
  return function(sheet, agenda, number, now)
    local first = 0
    repeat
      local count, v = values(agenda, number, first, now)
      for i = 0, count - 1 do
        local t = sheet[first + i + 1]
        if not t then return end
        %s
      end
      first = first + %d
    until not sheet[first + 1]
  end]]

-- Through the C API they come back as results, so the stores are unrolled. Only a last block that
-- is not full looks for the end.
local UNROLLED = [[
  local values = ...
  return function(sheet, agenda, number, now)
    local first, t = 0
    repeat
      local @names = values(agenda, number, first, now)
      if sheet[first + @lanes] then @full else @last end
      first = first + @lanes
    until not sheet[first + 1]
  end]]

---@param fields string[] the code for each key, where @ is the lane's place after `first`
---@return string source
local function looped(fields)
  local stores = {}
  for i, key in ipairs(fields) do
    stores[i] = ("t[%s] = v[i + %d]"):format(key:gsub("@", "i + 1"), (i - 1) * core.slice_lanes)
  end
  return LOOPED:format(table.concat(stores, " "), core.slice_lanes)
end

---@param fields string[] as for `looped`
---@return string source
local function unrolled(fields)
  local names, lines = {}, {}
  for lane = 1, core.block_lanes do
    lines[#lines + 1] = ("t = sheet[first + %d] ?"):format(lane)
    for _, key in ipairs(fields) do
      names[#names + 1] = "v" .. #names
      lines[#lines + 1] = ("t[%s] = %s"):format(key:gsub("@", lane), names[#names])
    end
  end
  local stores = table.concat(lines, " ")
  local full, last = stores:gsub("%?", ""), stores:gsub("%?", "if not t then return end")
  return (
    UNROLLED:gsub("@(%a+)", { names = table.concat(names, ","), lanes = core.block_lanes, full = full, last = last })
  )
end

---@type table<number, anim.Store>
local made = setmetatable({}, { __mode = "v" })

-- The functions of the first shapes are kept for good.
local MOST_KEPT, kept = 64, {}

---@param shape number
---@return anim.Store
function store.of(shape)
  local found = made[shape]
  if not found then
    local fields, rest = { "sheet.keys[first + @]" }, shape
    for i = 1, 4 do
      local key = keys[rest % BYTE]
      fields[i] = key and (type(key) == "string" and '"%s"' or "%d"):format(key) or fields[i]
      rest = math.floor(rest / BYTE)
    end
    found = assert(compile((core.ffi and looped or unrolled)(fields), "=anim.update"))(core.lane_values)
    made[shape], kept[math.min(#kept + 1, MOST_KEPT)] = found, found
  end
  return found
end

return store
