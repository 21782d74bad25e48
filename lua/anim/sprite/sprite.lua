-- A sprite: the player of a sheet. Its time runs from a `play` through that tag and on through the
-- `next` one, so its frame depends on its time alone. While it has callbacks, a cursor (`part`,
-- `step`, `ended`) follows the time one event after another.
local root = (...):match("^(.*)%.sprite%.[^.]*$")
local batch = require(root .. ".base.table_batch")
local check = require(root .. ".base.check")
local core = require(root .. ".native.ffi.init")
local getmetatable = require(root .. ".native.getmetatable")
local player = require(root .. ".time.player.init")

local MOMENT, huge, abs, max, min = require(root .. ".time.moment").MOMENT, math.huge, math.abs, math.max, math.min
local step_at, start_of = core.flipbook_step, core.flipbook_start

---@class anim.SpriteOptions
---@field loop? boolean|integer for ever, not at all, or a number of one-way passes
---@field speed? number for this tag alone; below 0 plays it from its end to its start
---@field duration? number seconds to fit the tag into, or one cycle of it if it never ends
---@field next? string|integer|anim.Tag the tag to play when this one ends
---@field restart? boolean starts it again even if it is playing

---One tag's stretch of a sprite's time.
---@class anim.SpritePart
---@field tag anim.Tag|false
---@field book anim.Flipbook
---@field scale number the flipbook's seconds in one of the sprite's
---@field start number
---@field finish number

---@class anim.SpriteHead: anim.Playhead
---@field sheet anim.Sheet
---@field first anim.SpritePart
---@field second anim.SpritePart whose tag is false if there is no `next`
---@field part anim.SpritePart the one that it is in
---@field step number of that part's flipbook
---@field frame integer
---@field ended boolean whether that part's end has been passed
---@field onframe fun(frame: integer)|false
---@field onend fun(tag: string?)|false

---@class anim.Sprite: anim.Player
---@field [1] anim.SpriteHead
local Sprite, Head = player.kind("Sprite")
---@cast Head anim.SpriteHead

local OPTIONS = check.keys("loop", "speed", "duration", "next", "restart")
local FARTHEST = 1e300
---Far more than what counts as one moment: in seconds, and as a share of the time.
local MARGIN, SHARE = 1e-6, 1e-9

---@param self anim.SpriteHead
---@param time number
local function find_step(self, time)
  local part = self.part
  self.step, self.frame = step_at(part.book, max(-FARTHEST, min((time - part.start) * part.scale, FARTHEST)))
end

---@param self anim.SpriteHead
---@param step number
---@return function? fn
---@return integer frame
local function enter(self, step)
  local _, frame = start_of(self.part.book, step)
  self.step, self.frame, self.ended = step, frame, false
  return self.onframe or nil, frame
end

---@param self anim.SpriteHead
---@param step number
---@return number time not finite if there is no such step
local function time_of(self, step)
  local part = self.part
  return part.start + start_of(part.book, step) / part.scale
end

---@param time number
---@param before? number
---@return integer frame
function Head:show(time, before)
  self.calm = -huge
  if before and self.onframe then
    self.ended = self.ended and time >= self.part.finish - MOMENT
    return self.frame
  elseif not (before and self.onend) or self.rate < 0 then
    local second = self.second
    self.part = second.tag and time >= second.start - MOMENT and second or self.first
    self.ended = time >= self.part.finish
  end
  find_step(self, time)
  return self.frame
end

---@param self anim.SpriteHead
---@return number? time just before the present frame's start, which still belongs to that frame
local function cue_behind(self)
  local part = self.part
  if self.onframe and part.scale > 0 and (self.step > 0 or self.rewinds or part == self.second) then
    return time_of(self, self.step) - 2 * MOMENT * max(1, -self.rate, 1 / part.scale)
  end
end

---@param self anim.SpriteHead
---@return number time at which the next frame of this part starts, if anything waits for that
local function next_frame(self)
  return self.onframe and self.part.scale > 0 and time_of(self, self.step + 1) or huge
end

---@return number? time
function Head:cue()
  if not (self.onframe or self.onend) then
    return nil
  elseif self.rate < 0 then
    return cue_behind(self)
  elseif self.ended then
    return self.part == self.first and self.second.tag and self.second.start or nil
  end
  local time, finish = next_frame(self), self.part.finish
  time = time < finish and time or finish
  return time < huge and time or nil
end

---@return function? fn
---@return any argument
function Head:take_cue()
  if self.rate < 0 then
    if self.step == 0 and self.part == self.second then
      self.part = self.first
      return enter(self, (step_at(self.first.book, FARTHEST)))
    end
    return enter(self, self.step - 1)
  elseif self.ended then
    self.part = self.second
    return enter(self, 0)
  elseif next_frame(self) < huge then
    return enter(self, self.step + 1)
  end
  self.ended = true
  return self.onend or nil, self.part.tag.name
end

local add_time, update = require(root .. ".time.moment").add_time, Sprite.update

---Most updates stay within a frame, and those need only add to the time.
---@param dt number seconds, not negative
---@return integer frame an index into the sheet's frames
function Sprite:update(dt)
  if getmetatable(self) == Sprite and type(dt) == "number" and dt > 0 then
    local head = self[1]
    local before = head.time
    local time, carry = add_time(before, head.carry, dt * head.rate)
    if time > before and time < head.calm then
      head.time, head.carry = time, carry
      return head.frame
    end
  end
  local frame = update(check.object(self, Sprite, "sprite:update"), dt)
  local head = self[1]
  local part = head.part
  if
    not (head.onframe or head.onend or head.ended or head.paused or head.driver)
    and head.rate > 0
    and part.scale > 0
  then
    local change = min(time_of(head, head.step + 1), part.finish)
    head.calm = change - MARGIN * max(1, 1 / part.scale) - SHARE * (abs(change) + part.start)
  end
  return frame
end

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
  return { tag = false, book = false, scale = 0, start = 0, finish = 0 }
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
  local first, second = self.first, self.second
  set_part(first, tag, book, scale, 0)
  second.tag = false
  if following and next_book and first.finish < huge then
    set_part(second, following, next_book, 1.0, first.finish)
  end
  self.duration, self.rewinds = second.tag and second.finish or first.finish, passes == huge
  self:seek(self.rate < 0 and self.duration < huge and self.duration or 0)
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
  head:changed()
  return self
end

---Sets what is called with each frame that playing brings. A `play` or a `seek` does not call it.
---@param fn? fun(frame: integer) nil for nothing
---@return anim.Sprite self
function Sprite:onframe(fn)
  return (listen(self, "onframe", fn, "sprite:onframe"))
end

---Sets what is called with a tag's name when its last pass is over.
---@param fn? fun(tag: string?) nil for nothing
---@return anim.Sprite self
function Sprite:onend(fn)
  return (listen(self, "onend", fn, "sprite:onend"))
end

---@return integer frame an index into the sheet's frames
function Sprite:frame()
  local head = getmetatable(self) == Sprite and self[1] or check.object(self, Sprite, "sprite:frame")[1]
  if head.driver then
    head:catch_up()
  end
  return head.frame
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
    sheet = false, first = false, second = NO_PART, part = false, onframe = false, onend = false, ended = false,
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
