-- Slices: named boxes, such as hit boxes, that move from frame to frame. Private.
local root = (...):match("^(.*)%.sprite%.[^.]*$")
local check = require(root .. ".base.check")
local frames = require(root .. ".sprite.frames")

---Holds from its frame until the next key. All is in the pixels of the untrimmed frame.
---@class anim.SliceKey
---@field frame integer
---@field x number
---@field y number
---@field w number 0 hides the slice
---@field h number
---@field pivot_x? number
---@field pivot_y? number
---@field center? number[] x, y, w and h of a 9-patch's middle, from the slice's corner

---@class anim.Slice
---@field name string
---@field keys anim.SliceKey[] in the order of their frames
---@field user_data? anim.UserData

local SLICE_KEYS = check.keys("name", "keys", "user_data")
local KEY_KEYS = check.keys("frame", "x", "y", "w", "h", "pivot_x", "pivot_y", "center")
local NONE = {}

local slices = {}

---@param data any
---@param count integer of frames
---@param call string
---@param place string
---@return anim.SliceKey
local function read_key(data, count, call, place)
  check.options(data, KEY_KEYS, call, place)
  call = call .. ": " .. place
  local key = { frame = data.frame == nil and 1 or frames.index(data.frame, count, call, "frame") }
  key.x, key.y = check.optional(data.x, 0, call, "x"), check.optional(data.y, 0, call, "y")
  key.w, key.h = check.not_negative(data.w, call, "w"), check.not_negative(data.h, call, "h")
  if data.pivot_x ~= nil or data.pivot_y ~= nil then
    key.pivot_x, key.pivot_y = check.number(data.pivot_x, call, "pivot_x"), check.number(data.pivot_y, call, "pivot_y")
  end
  for i = 1, data.center ~= nil and 4 or 0 do
    key.center = key.center or {}
    key.center[i] = check.number(check.type(data.center, "table", call, "center")[i], call, "center")
  end
  return key
end

---@param data table with `keys`, or else with the fields of its only key
---@param index integer
---@param count integer of frames
---@param call string
---@return anim.Slice
local function read_slice(data, index, count, call)
  local place = "slice " .. check.describe(check.type(data.name, "string", call, "slice " .. index .. ": name"))
  local keys = {}
  if data.keys == nil then
    local only = check.copy(data)
    only.name, only.user_data = nil, nil
    keys[1] = read_key(only, count, call, place)
  else
    check.options(data, SLICE_KEYS, call, place)
    for i, key in ipairs(check.list(data.keys, call, place .. ": keys")) do
      keys[i] = read_key(key, count, call, ("%s: key %d"):format(place, i))
      if i > 1 and keys[i].frame <= keys[i - 1].frame then
        check.fail(call, "%s: key %d: its frame, %d, is not after that of the key before", place, i, keys[i].frame)
      end
    end
  end
  return { name = data.name, keys = keys, user_data = data.user_data }
end

---@param list table[]
---@param count integer of frames
---@param call string
---@return table<integer|string, anim.Slice> slices
---@return table<integer|string, anim.Slice[]> namesakes all that each index or name stands for
function slices.read(list, count, call)
  local all, namesakes = {}, {}
  for i, data in ipairs(list) do
    local slice = read_slice(data, i, count, call)
    all[i], all[slice.name] = slice, all[slice.name] or slice
    namesakes[i], namesakes[slice.name] = { slice }, namesakes[slice.name] or {}
    table.insert(namesakes[slice.name], slice)
  end
  return all, namesakes
end

---@param keys { frame: integer }[] in order
---@param frame integer
---@return integer index of the key that holds in that frame; 0 before the first
function slices.key_at(keys, frame)
  local low, high = 0, #keys
  while low < high do
    local middle = math.ceil((low + high) / 2)
    if keys[middle].frame <= frame then
      low = middle
    else
      high = middle - 1
    end
  end
  return low
end

---@param key? anim.SliceKey
---@return boolean
local function shows(key)
  return key ~= nil and key.w > 0 and key.h > 0
end

---@param namesakes anim.Slice[]
---@param frame integer
---@return anim.SliceKey? key of the first that shows in that frame
local function shown_key(namesakes, frame)
  for i = 1, #namesakes do
    local keys = namesakes[i].keys
    local key = keys[slices.key_at(keys, frame)]
    if shows(key) then
      return key
    end
  end
end

---@param sheet anim.Sheet
---@param name any
---@param index integer of a frame
---@param flip_x any
---@param flip_y any
---@param call string
---@return number? ... x, y, w and h; and the pivot's x and y if it has one
function slices.box(sheet, name, index, flip_x, flip_y, call)
  if type(name) ~= "string" and type(name) ~= "number" then
    check.expected(name, call, "name", "a slice's name or index")
  end
  flip_x, flip_y = check.flag(flip_x, false, call, "flip_x"), check.flag(flip_y, false, call, "flip_y")
  local key, frame = shown_key(sheet._slices[name] or NONE, index), sheet.frames[index]
  if not key then
    return nil
  end
  local x = flip_x and frame.source_w - key.x - key.w or key.x
  local y = flip_y and frame.source_h - key.y - key.h or key.y
  local pivot_x, pivot_y = key.pivot_x, key.pivot_y
  if not pivot_x then
    return x, y, key.w, key.h
  end
  return x,
    y,
    key.w,
    key.h,
    flip_x and frame.source_w - pivot_x or pivot_x,
    flip_y and frame.source_h - pivot_y or pivot_y
end

---@param namesakes anim.Slice[]
---@param frame integer
---@return anim.SliceKey? key the last that showed before that frame, or else the first that will
local function nearest_key(namesakes, frame)
  local before, after
  for i = 1, #namesakes do
    for _, key in ipairs(namesakes[i].keys) do
      if shows(key) and key.frame <= frame then
        before = before and before.frame >= key.frame and before or key
      elseif shows(key) then
        after = after and after.frame <= key.frame and after or key
      end
    end
  end
  return before or after
end

---The point by which a frame is held: a slice's pivot, or else its centre. It stays put where the slice is hidden.
---@param sheet anim.Sheet
---@param name string
---@param index integer of a frame
---@param call string
---@param place string
---@return number x
---@return number y
function slices.origin(sheet, name, index, call, place)
  local namesakes = sheet._slices[name] or NONE
  local key = shown_key(namesakes, index) or nearest_key(namesakes, index)
  if not key then
    local names = {}
    for i, slice in ipairs(sheet.slices) do
      names[i] = slice.name
    end
    check.fail(call, "%s: no frame has the slice %s%s", place, check.describe(name), check.hint(name, names))
  end
  ---@cast key anim.SliceKey
  return key.pivot_x or key.x + key.w / 2, key.pivot_y or key.y + key.h / 2
end

return slices
