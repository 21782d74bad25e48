-- A sprite: the player of a sheet. This file chooses what it plays; playhead.lua moves it on.
local root = (...):match("^(.*)%.sprite%.[^.]*$")
local batch = require(root .. ".base.table_batch")
local check = require(root .. ".base.check")
local core = require(root .. ".native.ffi.init")
local getmetatable = require(root .. ".native.getmetatable")
local player = require(root .. ".time.player.init")
local playhead = require(root .. ".sprite.playhead")
local slices = require(root .. ".sprite.slices")
local tag_data = require(root .. ".sprite.tags")

local Head, time_of, start_of = playhead.Head, playhead.time_of, core.flipbook_start
local huge, max, min = math.huge, math.max, math.min

---@class anim.SpriteOptions
---@field loop? boolean|integer for ever, not at all, or a number of one-way passes
---@field speed? number for this tag alone; below 0 plays it from its end to its start
---@field duration? number seconds to fit the tag into, or one cycle of it if it never ends
---@field next? string|integer|anim.Tag the tag to play when this one ends
---@field restart? boolean starts it again even if it is playing
---@field sync? boolean starts it as far through its cycle as the tag before it was

---@class anim.Sprite
local Sprite = playhead.Sprite

local OPTIONS = check.keys("loop", "speed", "duration", "next", "restart", "sync")
local FARTHEST = 1e300

---@param sheet anim.Sheet
---@param tag anim.Tag
---@param options anim.SpriteOptions
---@param call string
---@return number passes
local function read_passes(sheet, tag, options, call)
  local loop = options.loop
  if loop == true or loop == huge then
    if options.next ~= nil then
      check.fail(call, "next: a tag that loops for ever has no next")
    end
    return huge
  elseif loop == false or loop == nil and options.next ~= nil then
    return sheet:_once(tag)
  elseif loop == nil then
    return tag.repeats or huge
  elseif type(loop) ~= "number" then
    check.expected(loop, call, "loop", "true, false or a number of passes")
  end
  return check.integer(loop --[[@as number]], 1, 2147483647, call, "loop")
end

---With all of its fields, so that filling it takes no memory, and cannot fail halfway.
---@return table
local new_part = batch(function()
  return { tag = false, book = false, reversed = false, scale = 0, start = 0, finish = 0 }
end)

---Most sprites never have a `next`, and share this in place of a second part.
local NO_PART = new_part()

---@param part anim.SpritePart
---@param tag anim.Tag
---@param book anim.Flipbook
---@param scale number
---@param start number
local function set_part(part, tag, book, scale, start)
  part.start, part.finish = start, start + book:duration() / scale
  part.tag, part.book, part.scale = tag, book, scale
end

---@param part anim.SpritePart
---@return number seconds of its flipbook in one cycle, or in all if it ends sooner
local function cycle_of(part)
  return min(
    part.book:duration(),
    (
      start_of(part.book, tag_data.steps(part.tag --[[@as anim.Tag]]))
    )
  )
end

---@param self anim.SpriteHead
---@param step number
---@return number step with which that step's cycle starts
local function cycle_start(self, step)
  return step - step % tag_data.steps(self.part.tag --[[@as anim.Tag]])
end

---@param self anim.SpriteHead
---@return number phase how far it is through its cycle, from 0 to 1
local function phase_of(self)
  local part = self.part
  local seconds = (self.time - part.start) * part.scale - start_of(part.book, cycle_start(self, self.step))
  return max(0, min(seconds / cycle_of(part), 1))
end

---@param self anim.SpriteHead
---@param key any
---@param options any
---@param call string
local function play(self, key, options, call)
  local sheet = self.sheet
  local tag = sheet:_tag(key, call, "tag")
  options = check.options(options, OPTIONS, call)
  local passes = read_passes(sheet, tag, options, call)
  local following = options.next ~= nil and sheet:_tag(options.next, call, "next")
  local speed = options.speed == nil and 1.0 or check.number(options.speed, call, "speed")
  local seconds = options.duration ~= nil and check.positive(options.duration, call, "duration")
  local restart = check.flag(options.restart, false, call, "restart")
  local sync = check.flag(options.sync, false, call, "sync")
  self:catch_up()
  local over = self.ended
  if self.rate < 0 then
    over = self:done()
  end
  if self.part.tag == tag and not (restart or over) then
    return
  end

  local book, scale = sheet:_book(tag, passes, speed < 0, call), math.abs(speed + 0.0)
  if seconds then
    scale = scale * (passes < huge and book:duration() or sheet:_cycle(tag, call)) / seconds
  end
  if scale == huge then
    check.fail(call, "duration: %s is too short", check.describe(seconds))
  end
  local next_book = following and sheet:_book(following, following.repeats or huge, false, call)
  if following and self.second == NO_PART then
    self.second = new_part()
  end
  local phase = sync and self.part.tag and not over and scale > 0 and phase_of(self)
  local first, second = self.first, self.second
  set_part(first, tag, book, scale, 0)
  first.reversed = tag_data.is_reversed(tag, passes, speed < 0)
  second.tag = false
  if following and next_book and first.finish < huge then
    set_part(second, following, next_book, 1.0, first.finish)
    second.reversed = tag_data.is_reversed(following, huge, false)
  end
  self.duration, self.rewinds = second.tag and second.finish or first.finish, passes == huge
  self:seek(
    phase and min(phase * cycle_of(first) / scale, FARTHEST)
      or self.rate < 0 and self.duration < huge and self.duration
      or 0
  )
  self:changed()
end

---Plays a tag from its start, unless it is playing already.
---@param tag? string|integer|anim.Tag nil, with options or on a sheet with no tags, for all the frames
---@param options? anim.SpriteOptions
---@return anim.Sprite self
function Sprite:play(tag, options)
  local call = "sprite:play"
  local head = check.object(self, Sprite, call)[1]
  if tag == nil and options == nil and head.sheet.tags[1] then
    check.expected(tag, call, "tag", "a tag's name")
  end
  play(head, tag, options, call)
  return self
end

---@param self anim.Sprite
---@param field string
---@param fn any
---@param call string
---@return anim.Sprite self
local function listen(self, field, fn, call)
  local head = check.object(self, Sprite, call)[1]
  fn = fn ~= nil and check.callable(fn, call, "fn")
  head:catch_up()
  head[field] = fn
  head.stepwise = (head.onframe or head.onloop) ~= false
  head:changed()
  return self
end

---Sets what is called with each frame that playing brings. A `play` or a `seek` does not call it.
---@param fn? fun(frame: integer) nil for nothing
---@return anim.Sprite self
function Sprite:onframe(fn)
  return (listen(self, "onframe", fn, "sprite:onframe"))
end

---Sets what is called with a tag's name each time that playing brings it round to its start.
---@param fn? fun(tag: string?) nil for nothing
---@return anim.Sprite self
function Sprite:onloop(fn)
  return (listen(self, "onloop", fn, "sprite:onloop"))
end

---Sets what is called with a tag's name when its last pass is over.
---@param fn? fun(tag: string?) nil for nothing
---@return anim.Sprite self
function Sprite:onend(fn)
  return (listen(self, "onend", fn, "sprite:onend"))
end

---@return integer position of the frame that it shows among those of its tag, from 1
function Sprite:tag_frame()
  local head = check.object(self, Sprite, "sprite:tag_frame")[1]
  head:catch_up()
  local tag = head.part.tag --[[@as anim.Tag]]
  local length, steps = tag_data.length(tag), tag_data.steps(tag)
  local step = math.floor(head.step % steps)
  step = step < length and step or steps - step
  return head.part.reversed and length - step or step + 1
end

---Jumps to the start of one of its tag's frames, in the cycle that it is in. It fires no events.
---@param position integer among the tag's frames, from 1
---@return anim.Sprite self
function Sprite:seek_frame(position)
  local call = "sprite:seek_frame"
  local head = check.object(self, Sprite, call)[1]
  head:catch_up()
  local part = head.part
  local length = tag_data.length(part.tag --[[@as anim.Tag]])
  position = check.integer(position, 1, length, call, "position")
  if part.scale == 0 then
    check.fail(call, "the tag was played with speed = 0, so it has no other frame: hold it with sprite:pause()")
  end
  local offset = part.reversed and length - position or position - 1
  local time = time_of(head, cycle_start(head, head.step) + offset)
  -- A ping-pong's last step is in a cycle that has no other.
  head:seek(time < huge and time or time_of(head, cycle_start(head, head.step - 1) + offset))
  head:changed()
  return self
end

---A slice's box in the frame that it shows, as `sheet:slice` gives it.
---@param name string|integer
---@param flip_x? boolean
---@param flip_y? boolean
---@return number? x nil where the slice is absent or empty
---@return number? y
---@return number? w
---@return number? h
---@return number? pivot_x nil if it has no pivot
---@return number? pivot_y
function Sprite:slice(name, flip_x, flip_y)
  local call = "sprite:slice"
  local head = check.object(self, Sprite, call)[1]
  head:catch_up()
  return slices.box(head.sheet, name, head.frame, flip_x, flip_y, call)
end

---@return string? name of the tag that it shows; nil while it plays all the frames
function Sprite:tag()
  local head = check.object(self, Sprite, "sprite:tag")[1]
  head:catch_up()
  return head.part.tag.name
end

-- With every field, so that it need not grow.
local blank = batch(function()
  -- stylua: ignore
  return { {
    object = false, time = 0, carry = 0, rate = 0, duration = 0, rewinds = false, calm = 0, frame = 0, step = 0,
    sheet = false, first = false, second = NO_PART, part = false, change = 0, driver = false, ended = false,
  } }
end)

local sprites = {}

---@param sheet anim.Sheet
---@param tag? string|integer|anim.Tag
---@param options? anim.SpriteOptions
---@return anim.Sprite
function sprites.new(sheet, tag, options)
  local self, first = blank(), new_part()
  local head = self[1]
  head.sheet, head.first, head.part = sheet, first, first
  player.new(Sprite, Head, head, huge, self)
  play(head, tag, options, "sheet:sprite")
  return self
end

---@param value any
---@return anim.Sheet? sheet nil if it is not a sprite
function sprites.sheet_of(value)
  return getmetatable(value) == Sprite and value[1].sheet or nil
end

---@param sprite anim.Sprite
---@return anim.Tag tag that of its last `play`
function sprites.first_tag(sprite)
  return sprite[1].first.tag --[[@as anim.Tag]]
end

return sprites
