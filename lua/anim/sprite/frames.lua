-- Checks and copies the frames of a sheet, and has the checks that its tags and slices share. Private.
local root = (...):match("^(.*)%.sprite%.[^.]*$")
local check = require(root .. ".base.check")

---@class anim.Frame
---@field name? string
---@field index integer in the sheet's frames
---@field x number its left edge in the image
---@field y number its top edge in the image
---@field w number its width as drawn, after trimming
---@field h number its height as drawn, after trimming
---@field duration number seconds
---@field offset_x number what was trimmed from the left
---@field offset_y number what was trimmed from the top
---@field source_w number its width before trimming
---@field source_h number its height before trimming
---@field rotated boolean whether the image holds it turned a quarter clockwise, `h` wide and `w` high
---@field trimmed boolean
---@field page integer which of the sheet's images holds it
---@field layers? anim.Frame[] the pictures that make it up, from the bottom; its other fields are the first's
---@field user_data? table<string, anim.UserData> that of its cels, by their layers' names

---@class anim.UserData
---@field text? string
---@field color? number[]
---@field properties? table<string, any>
---@field extensions? table<string, table> the properties of Aseprite's extensions, by their names

local SHORTEST, LONGEST = 1e-6, 1e9
-- stylua: ignore
local KEYS = check.keys(
  1, 2, 3, 4, "name", "x", "y", "w", "h", "duration", "offset_x", "offset_y", "source_w", "source_h", "rotated",
  "trimmed", "page", "index", "layers", "user_data"
)

local frames = {}

---@param value any
---@param otherwise any
---@return any
local function given(value, otherwise)
  if value == nil then
    return otherwise
  end
  return value
end

---@param value any
---@param call string
---@param place string
---@return number seconds
function frames.duration(value, call, place)
  if check.number(value, call, place) < SHORTEST or value > LONGEST then
    check.expected(value, call, place, "from 1e-06 to 1e+09 seconds")
  end
  return value
end

---@param fps any
---@param call string
---@return number seconds for each frame
function frames.duration_at(fps, call)
  return 1 / check.positive(given(fps, 10), call, "fps")
end

---@param data any
---@param call string
---@param place string
---@param pages integer
---@param duration number for a frame that has none
---@return anim.Frame frame without its layers
function frames.read(data, call, place, pages, duration)
  check.options(data, KEYS, call, place)
  call = call .. ": " .. place
  local w, h =
    check.not_negative(given(data.w, data[3]), call, "w"), check.not_negative(given(data.h, data[4]), call, "h")
  local frame = {
    name = data.name ~= nil and check.type(data.name, "string", call, "name") or nil,
    x = check.not_negative(given(data.x, data[1]), call, "x"),
    y = check.not_negative(given(data.y, data[2]), call, "y"),
    w = w,
    h = h,
    duration = frames.duration(given(data.duration, duration), call, "duration"),
    offset_x = check.optional(data.offset_x, 0, call, "offset_x"),
    offset_y = check.optional(data.offset_y, 0, call, "offset_y"),
    source_w = check.not_negative(given(data.source_w, w), call, "source_w"),
    source_h = check.not_negative(given(data.source_h, h), call, "source_h"),
    rotated = check.flag(data.rotated, false, call, "rotated"),
    page = check.integer(given(data.page, 1), 1, pages, call, "page"),
    user_data = data.user_data,
  }
  frame.trimmed = check.flag(data.trimmed, w ~= frame.source_w or h ~= frame.source_h, call, "trimmed")
  return frame
end

---@param value any
---@param count integer
---@param call string
---@param place string
---@return integer
function frames.index(value, count, call, place)
  if type(value) == "number" and (value < 1 or value > count) then
    check.fail(call, "%s: frame %s is outside the frames, which are 1 to %d", place, check.describe(value), count)
  end
  return check.integer(value, 1, count, call, place)
end

---The keys of a table that lists things, names them, or does both: its indices, and then its names in order.
---A name for something that is also listed is left out, so a sheet's own `tags` can be given again.
---@param things any
---@param call string
---@param place string
---@return (integer|string)[]
function frames.keys_of(things, call, place)
  local keys, names, listed = {}, {}, {}
  for i = 1, #check.type(things, "table", call, place) do
    keys[i], listed[things[i] or false] = i, true
  end
  for key, thing in pairs(things) do
    if type(key) == "string" then
      names[#names + 1] = not listed[thing] and key or nil
    elseif not keys[key] then
      check.fail(call, "%s: unknown key %s", place, check.describe(key))
    end
  end
  table.sort(names)
  for _, name in ipairs(names) do
    keys[#keys + 1] = name
  end
  return keys
end

---@param things any tags or slices, in a list or by name; nil for none
---@param call string
---@param what "tag"|"slice"
---@return table[] copies each with its `name`
function frames.by_name(things, call, what)
  local list = {}
  for i, key in ipairs(frames.keys_of(given(things, list), call, what .. "s")) do
    list[i] = check.copy(check.type(things[key], "table", call, what .. " " .. check.describe(key)))
    list[i].name = type(key) == "string" and key or list[i].name
  end
  return list
end

return frames
