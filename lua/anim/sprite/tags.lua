-- Checks and copies the tags of a sheet. Private.
local root = (...):match("^(.*)%.sprite%.[^.]*$")
local check = require(root .. ".base.check")
local frames = require(root .. ".sprite.frames")

---@alias anim.Direction "forward"|"reverse"|"pingpong"|"pingpong_reverse"

---@class anim.Tag
---@field name string
---@field from integer
---@field to integer
---@field direction anim.Direction
---@field repeats? integer one-way passes; nil for ever
---@field frames? integer[] the frames that it plays, in place of all from `from` to `to`
---@field durations? number[] seconds for each of its frames, in place of their own
---@field file? string the title of its file, in a sheet of several
---@field user_data? anim.UserData

local MOST_PASSES = 2147483647
local DIRECTIONS = check.keys("forward", "reverse", "pingpong", "pingpong_reverse")
local KEYS = check.keys("name", "from", "to", "direction", "repeats", "frames", "fps", "durations", "file", "user_data")

local tags = {}

---@param tag anim.Tag
---@return integer frames in one pass
function tags.length(tag)
  return tag.frames and #tag.frames or tag.to - tag.from + 1
end

---@param tag anim.Tag
---@return boolean whether it turns back at its end
function tags.bounces(tag)
  return (tag.direction == "pingpong" or tag.direction == "pingpong_reverse") and tags.length(tag) > 1
end

---@param tag anim.Tag
---@param passes number math.huge for ever
---@param backwards boolean whether it is played from its end
---@return boolean whether it starts with its last frame
function tags.is_reversed(tag, passes, backwards)
  local reversed = tag.direction == "reverse" or tag.direction == "pingpong_reverse"
  -- An even number of bounces reads the same from either end.
  local is_symmetric = tags.bounces(tag) and passes < math.huge and passes % 2 == 0
  return reversed ~= (backwards and not is_symmetric)
end

---@param tag anim.Tag
---@return integer frames that it shows before it is back at its start
function tags.steps(tag)
  return tags.bounces(tag) and 2 * tags.length(tag) - 2 or tags.length(tag)
end

---Reads a number, or a range such as "2-5" or "5-2".
---@param value any
---@param most integer
---@param call string
---@param place string
---@return integer first
---@return integer last
---@return integer step 1 or -1
function tags.range(value, most, call, place)
  local first, last = value, value
  if type(value) == "string" then
    first, last = value:match("^%s*(%d+)%s*%-%s*(%d+)%s*$")
    if not first then
      check.expected(value, call, place, 'a number, or a range such as "1-4"')
    end
    first, last = tonumber(first), tonumber(last)
  end
  first, last = check.integer(first, 1, most, call, place), check.integer(last, 1, most, call, place)
  return first, last, first <= last and 1 or -1
end

---@param data table
---@param length integer
---@param call string
---@return number[]?
local function read_durations(data, length, call)
  local given, durations = data.durations, {}
  if data.fps ~= nil then
    if given ~= nil then
      check.fail(call, "give fps or durations, not both")
    end
    given = frames.duration_at(data.fps, call)
  elseif given == nil then
    return nil
  end
  for key, seconds in pairs(type(given) == "table" and given or { ["1-" .. length] = given }) do
    local first, last, step = tags.range(key, length, call, "durations: frame")
    for i = first, last, step do
      if durations[i] then
        check.fail(call, "durations: frame %d has two", i)
      end
      durations[i] = frames.duration(seconds, call, "durations")
    end
  end
  for i = 1, length do
    if not durations[i] then
      check.fail(call, "durations: frame %d of its %d has none", i, length)
    end
  end
  return durations
end

---@param tag table to fill
---@param data table
---@param count integer of the sheet's frames
---@param call string
local function read_span(tag, data, count, call)
  local from, to = data.from, data.to
  if data.frames ~= nil then
    local list = {}
    for i = 1, math.max(1, #check.type(data.frames, "table", call, "frames")) do
      list[i] = frames.index(data.frames[i], count, call, "frames: item " .. i)
    end
    tag.frames, from, to = list, from == nil and list[1] or from, to == nil and list[#list] or to
  end
  tag.from, tag.to = frames.index(from, count, call, "from"), frames.index(to, count, call, "to")
  if tag.from > tag.to and not tag.frames then
    check.fail(call, 'from, %d, is after to, %d; to play backwards, use the direction "reverse"', tag.from, tag.to)
  end
end

---@param data table
---@param index integer
---@param count integer of the sheet's frames
---@param call string
---@return anim.Tag
function tags.read(data, index, count, call)
  local place = "tag " .. check.describe(check.type(data.name, "string", call, "tag " .. index .. ": name"))
  check.options(data, KEYS, call, place)
  call = call .. ": " .. place
  local tag = { name = data.name, direction = data.direction == nil and "forward" or data.direction }
  if not DIRECTIONS[tag.direction] then
    local hint = check.hint(tag.direction, check.names(DIRECTIONS))
    check.fail(call, "unknown direction %s%s", check.describe(tag.direction), hint)
  end
  if data.repeats ~= nil and data.repeats ~= 0 and data.repeats ~= math.huge then
    tag.repeats = check.integer(data.repeats, 1, MOST_PASSES, call, "repeats")
  end
  read_span(tag, data, count, call)
  tag.durations, tag.user_data = read_durations(data, tags.length(tag), call), data.user_data
  tag.file = data.file ~= nil and check.type(data.file, "string", call, "file") or nil
  return tag
end

---Copies the tags that a user wrote into a list, with `{ 1, 4 }` spelt out as `from` and `to`.
---@param given any
---@param call string
---@return table[]
function tags.list(given, call)
  local list = frames.by_name(given, call, "tag")
  for _, tag in ipairs(list) do
    if tag[1] ~= nil and tag.from == nil and tag.to == nil then
      tag.from, tag.to, tag[1], tag[2] = tag[1], tag[2] == nil and tag[1] or tag[2], nil, nil
    end
  end
  return list
end

return tags
