-- A sprite sheet: frames, tags, slices, and the flipbooks that play them.
local root = (...):match("^(.*)%.sprite%.[^.]*$")
local check = require(root .. ".base.check")
local host = require(root .. ".io.host")
local core = require(root .. ".native.core")
local frame_data = require(root .. ".sprite.frames")
local picture = require(root .. ".sprite.picture")
local slices = require(root .. ".sprite.slices")
local tag_data = require(root .. ".sprite.tags")
local flipbook = require(root .. ".sprite.flipbook")
local sprites = require(root .. ".sprite.sprite")

local huge, bounces = math.huge, tag_data.bounces

---@class anim.Sheet
---@field frames table<integer|string, anim.Frame> by index and by name
---@field tags table<integer|string, anim.Tag> by index and by name
---@field slices table<integer|string, anim.Slice> by index and by name
---@field layers? anim.SheetLayer[] those of an Aseprite file, from the bottom
---@field user_data? anim.UserData
---@field image? any its image, or the first: a file's name, an anim.Image or one of LÖVE's pictures
---@field images any[] one for each page; none if it names none
---@field pages integer
---@field unsupported string[] what its file holds that will not play
---@field _slices table<integer|string, anim.Slice[]> all that share a name
---@field _all anim.Tag every frame, for a call with no tag
---@field _books table<anim.Tag, table<number, anim.Flipbook>> by passes, negative for backwards
local Sheet = { __name = "anim.Sheet" }
Sheet.__index = Sheet

local sheet = {}

---@class anim.SheetData
---@field frames table[] each may have `layers`
---@field fps? number for frames that have no duration
---@field tags? table[]
---@field slices? table[]
---@field images? any[] one for each page
---@field pages? integer where it has no images
---@field layers? anim.SheetLayer[]
---@field user_data? anim.UserData
---@field unsupported? string[]

---@param data anim.SheetData
---@param pages integer
---@param call string
---@return table<integer|string, anim.Frame>
local function read_frames(data, pages, call)
  local count = #check.type(data.frames, "table", call, "frames")
  if count == 0 then
    check.fail(call, "frames: there are none")
  elseif count > core.most_frames then
    check.fail(call, "frames: %d is past the limit of %d", count, core.most_frames)
  end
  local frames, named, duration = {}, {}, frame_data.duration_at(data.fps, call)
  local function read_named(source, index, place)
    local frame = frame_data.read(source, call, place, pages, duration)
    frame.index = index
    if frame.name then
      named[frame.name] = named[frame.name] or frame
    end
    return frame
  end
  for i = 1, count do
    frames[i] = read_named(data.frames[i], i, "frame " .. i)
    local layers = data.frames[i].layers
    for j = 1, layers ~= nil and #check.type(layers, "table", call, ("frame %d: layers"):format(i)) or 0 do
      frames[i].layers = frames[i].layers or {}
      frames[i].layers[j] = read_named(layers[j], i, ("frame %d: layer %d"):format(i, j))
    end
  end
  return setmetatable(frames, { __index = named })
end

---Checks and copies a sheet's data. A repeated name means the first that has it.
---@param call string
---@param data anim.SheetData
---@return anim.Sheet
function sheet.new(call, data)
  local tags, images = {}, {}
  for i, image in ipairs(data.images or {}) do
    local is_picture = host.is_picture(image) or check.is(image, "anim.Image")
    images[i] = is_picture and image or check.type(image, "string", call, "image")
  end
  local pages = math.max(data.pages or 1, #images)
  local frames = read_frames(data, pages, call)
  for i, given in ipairs(data.tags or {}) do
    local tag = tag_data.read(given, i, #frames, call)
    local full_name = tag.file and tag.file .. "/" .. tag.name or tag.name
    tags[i], tags[tag.name], tags[full_name] = tag, tags[tag.name] or tag, tags[full_name] or tag
  end
  local all_slices, namesakes = slices.read(data.slices or {}, #frames, call)
  return setmetatable({
    frames = frames,
    tags = tags,
    slices = all_slices,
    layers = data.layers,
    user_data = data.user_data,
    image = images[1],
    images = images,
    pages = pages,
    unsupported = data.unsupported or {},
    _slices = namesakes,
    _all = { from = 1, to = #frames, direction = "forward" },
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
  if type(key) == "table" and rawequal(tags[rawget(key, "name")], key) then
    return key
  end
  for i = 1, type(key) == "table" and #tags or 0 do
    tag = rawequal(tags[i], key) and key or tag
  end
  if not tag and type(key) == "table" and type(rawget(key, "name")) == "string" then
    local cause = "%s: %s is not of this sheet: join the two with anim.sheet { sheets = { a, b } }"
    check.fail(call, cause, place, check.describe(key.name))
  elseif not tag then
    local names = {}
    for i, known in ipairs(tags) do
      names[i] = known.name
    end
    check.fail(call, "%s: unknown tag %s%s", place, check.describe(key), check.hint(key, names))
  end
  return tag
end

---@param value any
---@param call string
---@param place string
---@return anim.Sheet
function sheet.check(value, call, place)
  return (check.object(value, Sheet, call, place))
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
  for i, frame in ipairs(self.frames) do
    local layers = frame.layers
    for j = 1, layers and #layers or 1 do
      local part = layers and layers[j] or frame
      local across, down = part.rotated and part.h or part.w, part.rotated and part.w or part.h
      if part.page == (page or 1) and (part.x + across > width or part.y + down > height) then
        return i
      end
    end
  end
end

---The one-way passes of a tag that is played once: a ping-pong goes there and back.
---@param tag anim.Tag
---@return integer
function Sheet._once(_, tag)
  return tag.repeats or bounces(tag) and 2 or 1
end

---@param self anim.Sheet
---@param tag anim.Tag
---@param passes number
---@param backwards boolean
---@param call string
---@return anim.Flipbook
local function compile(self, tag, passes, backwards, call)
  local reversed = tag_data.is_reversed(tag, passes, backwards)
  local count = tag_data.length(tag)
  local track = { count = count, order = {}, durations = {}, pingpong = bounces(tag) }
  track.passes = passes < huge and passes or 0
  for i = 1, count do
    local place = reversed and count + 1 - i or i
    local index = tag.frames and tag.frames[place] or tag.from + place - 1
    track.order[i], track.durations[i] = index, (tag.durations and tag.durations[place] or self.frames[index].duration)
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
  return (core.flipbook_start(self:_book(tag, huge, false, call), tag_data.steps(tag)))
end

sheet.cycle = Sheet._cycle

---Plays a tag with its direction and repeat count. The texture frame is an index into `frames`.
---@param tag? string|integer|anim.Tag all the frames without it
---@return anim.Flipbook
function Sheet:flipbook(tag)
  local call = "sheet:flipbook"
  local found = check.object(self, Sheet, call):_tag(tag, call, "tag")
  return (compile(self, found, found.repeats or huge, false, call))
end

---@param self anim.Sheet
---@param frame any an index or a name
---@param call string
---@return anim.Frame
local function find_frame(self, frame, call)
  local found = check.object(self, Sheet, call).frames[frame]
  if not found then
    check.expected(frame, call, "frame", ("a frame's name, or a whole number from 1 to %d"):format(#self.frames))
  end
  return found
end

---Where a trimmed frame's left and top edges lie in its untrimmed box, which a flip mirrors.
---@param frame integer|string an index or a name
---@param flip_x? boolean
---@param flip_y? boolean
---@return number left
---@return number top
function Sheet:offset(frame, flip_x, flip_y)
  local call = "sheet:offset"
  local found = find_frame(self, frame, call)
  local left, top = found.offset_x, found.offset_y
  if check.type(flip_x or false, "boolean", call, "flip_x") then
    left = found.source_w - found.w - left
  end
  if check.type(flip_y or false, "boolean", call, "flip_y") then
    top = found.source_h - found.h - top
  end
  return left, top
end

---A slice's box in a frame's untrimmed picture, which a flip mirrors.
---@param name string|integer or its index
---@param frame integer|string an index or a name
---@param flip_x? boolean
---@param flip_y? boolean
---@return number? x nil where the slice is absent or empty
---@return number? y
---@return number? w
---@return number? h
---@return number? pivot_x nil if it has no pivot
---@return number? pivot_y
function Sheet:slice(name, frame, flip_x, flip_y)
  local call = "sheet:slice"
  return slices.box(self, name, find_frame(self, frame, call).index, flip_x, flip_y, call)
end

---A new image of a frame, upright and untrimmed.
---@param frame integer|string an index or a name
---@return anim.Image
function Sheet:picture(frame)
  local call = "sheet:picture"
  return (picture.of_frame(self, find_frame(self, frame, call), call))
end

sheet.origin = slices.origin

---Makes a player. Until it is given a tag, it loops through all the frames.
---@param tag? string|integer|anim.Tag to play at once
---@param options? anim.SpriteOptions
---@return anim.Sprite
function Sheet:sprite(tag, options)
  return (sprites.new(check.object(self, Sheet, "sheet:sprite"), tag, options))
end

return sheet
