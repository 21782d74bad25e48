-- A sprite sheet: frames, tags, and the flipbooks that play them.
local root = (...):match("^(.*)%.sprite%.[^.]*$")
local check = require(root .. ".base.check")
local host = require(root .. ".io.host")
local core = require(root .. ".native.core")
local flipbook = require(root .. ".sprite.flipbook")
local sprites = require(root .. ".sprite.sprite")

local huge = math.huge

---@class anim.Frame
---@field name? string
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

---@alias anim.Direction "forward"|"reverse"|"pingpong"|"pingpong_reverse"

---@class anim.Tag
---@field name string
---@field from integer
---@field to integer
---@field direction anim.Direction
---@field repeats? integer one-way passes; nil for ever
---@field frames? integer[] the frames that it plays, in place of all from `from` to `to`
---@field file? string the title of its file, in a sheet of several

---@class anim.Sheet
---@field frames table<integer|string, anim.Frame> by index and by name
---@field tags table<integer|string, anim.Tag> by index and by name
---@field image? string the name of its image, or of the first
---@field images string[] one for each page; none if it names none
---@field pages integer
---@field unsupported string[] what its file holds that will not play
---@field _all anim.Tag every frame, for a call with no tag
---@field _books table<anim.Tag, table<number, anim.Flipbook>> by passes, negative for backwards
local Sheet = { __name = "anim.Sheet" }
Sheet.__index = Sheet

local sheet = {}

local NONE = {}
local MOST_FRAMES, MOST_PASSES, SHORTEST, LONGEST = core.most_frames, 2147483647, 1e-6, 1e9
local DIRECTIONS = check.keys("forward", "reverse", "pingpong", "pingpong_reverse")
local TAG_KEYS = check.keys("name", "from", "to", "direction", "repeats", "frames")

---@param value any
---@param otherwise any
---@return any
local function given(value, otherwise)
  if value == nil then
    return otherwise
  end
  return value
end

---@param data table
---@param call string
---@param place string
---@param pages integer
---@return anim.Frame
local function read_frame(data, call, place, pages)
  check.type(data, "table", call, place)
  call = call .. ": " .. place
  local frame = {
    name = data.name ~= nil and check.type(data.name, "string", call, "name") or nil,
    x = check.not_negative(data.x, call, "x"),
    y = check.not_negative(data.y, call, "y"),
    w = check.not_negative(data.w, call, "w"),
    h = check.not_negative(data.h, call, "h"),
    duration = check.number(given(data.duration, 0.1), call, "duration"),
    offset_x = check.number(given(data.offset_x, 0), call, "offset_x"),
    offset_y = check.number(given(data.offset_y, 0), call, "offset_y"),
    source_w = check.not_negative(given(data.source_w, data.w), call, "source_w"),
    source_h = check.not_negative(given(data.source_h, data.h), call, "source_h"),
    rotated = check.type(given(data.rotated, false), "boolean", call, "rotated"),
    page = check.integer(given(data.page, 1), 1, pages, call, "page"),
  }
  if frame.duration < SHORTEST or frame.duration > LONGEST then
    check.expected(frame.duration, call, "duration", "from 1e-06 to 1e+09 seconds")
  end
  local smaller = frame.w ~= frame.source_w or frame.h ~= frame.source_h
  frame.trimmed = check.type(given(data.trimmed, smaller), "boolean", call, "trimmed")
  return frame
end

---@param value any
---@param count integer
---@param call string
---@param place string
---@return integer
local function read_index(value, count, call, place)
  if type(value) == "number" and (value < 1 or value > count) then
    check.fail(call, "%s: frame %s is outside the frames, which are 1 to %d", place, check.describe(value), count)
  end
  return check.integer(value, 1, count, call, place)
end

---@param data table
---@param index integer
---@param count integer of frames
---@param call string
---@return anim.Tag
local function read_tag(data, index, count, call)
  check.type(data, "table", call, "tag " .. index)
  local place = "tag " .. check.describe(check.type(data.name, "string", call, "tag " .. index .. ": name"))
  check.options(data, TAG_KEYS, call, place)
  call = call .. ": " .. place
  local tag = { name = data.name, direction = given(data.direction, "forward") }
  if not DIRECTIONS[tag.direction] then
    local hint = check.hint(tag.direction, check.names(DIRECTIONS))
    check.fail(call, "unknown direction %s%s", check.describe(tag.direction), hint)
  end
  if data.repeats ~= nil and data.repeats ~= 0 and data.repeats ~= huge then
    tag.repeats = check.integer(data.repeats, 1, MOST_PASSES, call, "repeats")
  end
  if data.frames ~= nil then
    local list = {}
    for i = 1, math.max(1, #check.type(data.frames, "table", call, "frames")) do
      list[i] = read_index(data.frames[i], count, call, "frames: item " .. i)
    end
    tag.frames = list
    tag.from = read_index(given(data.from, list[1]), count, call, "from")
    tag.to = read_index(given(data.to, list[#list]), count, call, "to")
    return tag
  end
  tag.from, tag.to = read_index(data.from, count, call, "from"), read_index(data.to, count, call, "to")
  if tag.from > tag.to then
    check.fail(call, 'from, %d, is after to, %d; to play backwards, use the direction "reverse"', tag.from, tag.to)
  end
  return tag
end

---@class anim.SheetData
---@field frames table[] each may have `layers`
---@field tags? table[]
---@field tag_files? table<integer, string> the title of each tag's file
---@field images? any[] a name or one of LÖVE's pictures for each page
---@field unsupported? string[]

---Checks and copies a sheet's data. A repeated name means the first that has it.
---@param call string
---@param data anim.SheetData
---@return anim.Sheet
function sheet.new(call, data)
  local count = #check.type(data.frames, "table", call, "frames")
  if count == 0 then
    check.fail(call, "frames: there are none")
  elseif count > MOST_FRAMES then
    check.fail(call, "frames: %d is past the limit of %d", count, MOST_FRAMES)
  end
  local frames, named, tags, images = {}, {}, {}, {}
  for i, image in ipairs(data.images or {}) do
    images[i] = host.is_picture(image) and image or check.type(image, "string", call, "image")
  end
  local pages = math.max(1, #images)
  local function read_named(source, place)
    local frame = read_frame(source, call, place, pages)
    if frame.name then
      named[frame.name] = named[frame.name] or frame
    end
    return frame
  end
  for i = 1, count do
    frames[i] = read_named(data.frames[i], "frame " .. i)
    frames[i].layers = data.frames[i].layers and {}
    for j, layer in ipairs(data.frames[i].layers or NONE) do
      frames[i].layers[j] = read_named(layer, ("frame %d: layer %d"):format(i, j))
    end
  end
  for i = 1, #check.type(given(data.tags, tags), "table", call, "tags") do
    local tag = read_tag(data.tags[i], i, count, call)
    tag.file = data.tag_files and data.tag_files[i]
    local full_name = tag.file and tag.file .. "/" .. tag.name or tag.name
    tags[i], tags[tag.name], tags[full_name] = tag, tags[tag.name] or tag, tags[full_name] or tag
  end
  return setmetatable({
    frames = setmetatable(frames, { __index = named }),
    tags = tags,
    image = images[1],
    images = images,
    pages = pages,
    unsupported = data.unsupported or {},
    _all = { from = 1, to = count, direction = "forward" },
    _books = {},
  }, Sheet)
end

---@param key any a tag, its name or its index; nil for all the frames
---@param call string
---@param place string
---@return anim.Tag
function Sheet:_tag(key, call, place)
  local tags = self.tags
  local tag = key == nil and self._all or tags[key]
  for i = 1, type(key) == "table" and #tags or 0 do
    tag = rawequal(tags[i], key) and key or tag
  end
  if not tag then
    local names = {}
    for i, known in ipairs(tags) do
      names[i] = known.name
    end
    check.fail(call, "%s: unknown tag %s%s", place, check.describe(key), check.hint(key, names))
  end
  return tag
end

sheet.of = sprites.sheet_of

---Finds a tag as `sprite:play` does, or raises.
sheet.find_tag = Sheet._tag

---@param self anim.Sheet
---@param width number
---@param height number
---@param page? integer 1 by default
---@return integer? frame the first on that page that does not lie inside an image of this size
function sheet.first_outside(self, width, height, page)
  local function is_outside(part)
    local across, down = part.rotated and part.h or part.w, part.rotated and part.w or part.h
    return part.page == (page or 1) and (part.x + across > width or part.y + down > height)
  end
  for i, frame in ipairs(self.frames) do
    for _, part in ipairs(frame.layers or { frame }) do
      if is_outside(part) then
        return i
      end
    end
  end
end

---@param tag anim.Tag
---@return boolean
local function bounces(tag)
  return tag.direction == "pingpong" or tag.direction == "pingpong_reverse"
end

---@param tag anim.Tag
---@return integer frames in one pass
local function length(tag)
  return tag.frames and #tag.frames or tag.to - tag.from + 1
end

---The one-way passes of a tag that is played once: a ping-pong goes there and back.
---@param tag anim.Tag
---@return integer
function Sheet._once(_, tag)
  return tag.repeats or bounces(tag) and length(tag) > 1 and 2 or 1
end

---@param self anim.Sheet
---@param tag anim.Tag
---@param passes number
---@param backwards boolean
---@param call string
---@return anim.Flipbook
local function compile(self, tag, passes, backwards, call)
  local reversed = tag.direction == "reverse" or tag.direction == "pingpong_reverse"
  -- An even number of bounces reads the same from either end.
  if backwards and not (bounces(tag) and passes < huge and passes % 2 == 0) then
    reversed = not reversed
  end
  local count = length(tag)
  local track = { count = count, order = {}, durations = {}, pingpong = bounces(tag) }
  track.passes = passes < huge and passes or 0
  for i = 1, count do
    local place = reversed and count + 1 - i or i
    local index = tag.frames and tag.frames[place] or tag.from + place - 1
    track.order[i], track.durations[i] = index, self.frames[index].duration
  end
  return (flipbook.of_texture(call, track))
end

---A tag's flipbook, made when it is first wanted.
---@param tag anim.Tag
---@param passes number math.huge for ever
---@param backwards boolean
---@param call string
---@return anim.Flipbook
function Sheet:_book(tag, passes, backwards, call)
  local books, key = self._books[tag] or {}, backwards and -passes or passes
  books[key] = books[key] or compile(self, tag, passes, backwards, call)
  self._books[tag] = books
  return books[key]
end

---@param tag anim.Tag
---@param call string
---@return number seconds before a tag that loops for ever is back at its start
function Sheet:_cycle(tag, call)
  local steps = bounces(tag) and math.max(1, 2 * length(tag) - 2) or length(tag)
  return (core.flipbook_start(self:_book(tag, huge, false, call), steps))
end

---Plays a tag with its direction and repeat count. The texture frame is an index into `frames`.
---@param tag? string|integer|anim.Tag all the frames without it
---@return anim.Flipbook
function Sheet:flipbook(tag)
  local call = "sheet:flipbook"
  local found = check.object(self, Sheet, call):_tag(tag, call, "tag")
  return (compile(self, found, found.repeats or huge, false, call))
end

---Where a trimmed frame's left and top edges lie in its untrimmed box, which a flip mirrors.
---@param frame integer|string an index or a name
---@param flip_x? boolean
---@param flip_y? boolean
---@return number left
---@return number top
function Sheet:offset(frame, flip_x, flip_y)
  local call = "sheet:offset"
  local found = check.object(self, Sheet, call).frames[frame]
  if not found then
    check.expected(frame, call, "frame", ("a frame's name, or a whole number from 1 to %d"):format(#self.frames))
  end
  local left, top = found.offset_x, found.offset_y
  if check.type(flip_x or false, "boolean", call, "flip_x") then
    left = found.source_w - found.w - left
  end
  if check.type(flip_y or false, "boolean", call, "flip_y") then
    top = found.source_h - found.h - top
  end
  return left, top
end

---Makes a player. Until it is given a tag, it loops through all the frames.
---@param tag? string|integer|anim.Tag to play at once
---@param options? anim.SpriteOptions
---@return anim.Sprite
function Sheet:sprite(tag, options)
  return (sprites.new(check.object(self, Sheet, "sheet:sprite"), tag, options))
end

return sheet
