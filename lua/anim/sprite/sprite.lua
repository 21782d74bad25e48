-- A sprite: the player of a sheet. Its time runs from a `play` through that tag and on through the
-- `next` one, so its frame depends on its time alone. While it has callbacks, a cursor (`_part`,
-- `_step`, `_ended`) follows the time one event after another.
local root = (...):match("^(.*)%.sprite%.[^.]*$")
local batch = require(root .. ".base.table_batch")
local check = require(root .. ".base.check")
local core = require(root .. ".native.ffi.init")
local getmetatable = require(root .. ".native.getmetatable")
local player = require(root .. ".time.player")

local MOMENT, huge, abs, max, min = player.MOMENT, math.huge, math.abs, math.max, math.min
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

---@class anim.Sprite: anim.Player
---@field _sheet anim.Sheet
---@field _first anim.SpritePart
---@field _second anim.SpritePart whose tag is false if there is no `next`
---@field _part anim.SpritePart the one that it is in
---@field _step number of that part's flipbook
---@field _frame integer
---@field _calm number a time before which playing on by hand changes nothing but the time
---@field _ended boolean whether that part's end has been passed
---@field _onframe fun(frame: integer)|false
---@field _onend fun(tag: string?)|false
local Sprite = player.kind("Sprite")

local OPTIONS = check.keys("loop", "speed", "duration", "next", "restart")
local FARTHEST = 1e300
---Far more than what counts as one moment: in seconds, and as a share of the time.
local MARGIN, SHARE = 1e-6, 1e-9

---@param self anim.Sprite
---@param time number
local function find_step(self, time)
  local part = self._part
  self._step, self._frame = step_at(part.book, max(-FARTHEST, min((time - part.start) * part.scale, FARTHEST)))
end

---@param self anim.Sprite
---@param step number
---@return function? fn
---@return integer frame
local function enter(self, step)
  local _, frame = start_of(self._part.book, step)
  self._step, self._frame, self._ended = step, frame, false
  return self._onframe or nil, frame
end

---@param self anim.Sprite
---@param step number
---@return number time not finite if there is no such step
local function time_of(self, step)
  local part = self._part
  return part.start + start_of(part.book, step) / part.scale
end

---@param time number
---@param before? number
---@return integer frame
function Sprite:_show(time, before)
  self._calm = -huge
  if before and self._onframe then
    self._ended = self._ended and time >= self._part.finish - MOMENT
    return self._frame
  elseif not (before and self._onend) or self._rate < 0 then
    local second = self._second
    self._part = second.tag and time >= second.start - MOMENT and second or self._first
    self._ended = time >= self._part.finish
  end
  find_step(self, time)
  return self._frame
end

---@param self anim.Sprite
---@return number? time just before the present frame's start, which still belongs to that frame
local function cue_behind(self)
  local part = self._part
  if self._onframe and part.scale > 0 and (self._step > 0 or self._rewinds or part == self._second) then
    return time_of(self, self._step) - 2 * MOMENT * max(1, -self._rate, 1 / part.scale)
  end
end

---@param self anim.Sprite
---@return number time at which the next frame of this part starts, if anything waits for that
local function next_frame(self)
  return self._onframe and self._part.scale > 0 and time_of(self, self._step + 1) or huge
end

---@return number? time
function Sprite:_cue()
  if not (self._onframe or self._onend) then
    return nil
  elseif self._rate < 0 then
    return cue_behind(self)
  elseif self._ended then
    return self._part == self._first and self._second.tag and self._second.start or nil
  end
  local time, finish = next_frame(self), self._part.finish
  time = time < finish and time or finish
  return time < huge and time or nil
end

---@return function? fn
---@return any argument
function Sprite:_take()
  if self._rate < 0 then
    if self._step == 0 and self._part == self._second then
      self._part = self._first
      return enter(self, (step_at(self._first.book, FARTHEST)))
    end
    return enter(self, self._step - 1)
  elseif self._ended then
    self._part = self._second
    return enter(self, 0)
  elseif next_frame(self) < huge then
    return enter(self, self._step + 1)
  end
  self._ended = true
  return self._onend or nil, self._part.tag.name
end

local catch_up, add_time, advance = player.catch_up, player.add_time, Sprite.update

---Most updates stay within a frame, and those need only add to the time.
---@param dt number seconds, not negative
---@return integer frame an index into the sheet's frames
function Sprite:update(dt)
  if getmetatable(self) == Sprite and type(dt) == "number" and dt > 0 and not self._driver then
    local before = self._time
    local time, carry = add_time(before, self._carry, dt * self._rate)
    if time > before and time < self._calm then
      self._time, self._carry = time, carry
      return self._frame
    end
  end
  local frame = advance(check.object(self, Sprite, "sprite:update"), dt)
  local part = self._part
  if not (self._onframe or self._onend or self._ended) and self._rate > 0 and part.scale > 0 then
    local change = min(time_of(self, self._step + 1), part.finish)
    self._calm = change - MARGIN * max(1, 1 / part.scale) - SHARE * (abs(change) + part.start)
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

---@param self anim.Sprite
---@param key any
---@param options any
---@param call string
local function play(self, key, options, call)
  local sheet = self._sheet
  local tag = sheet:_tag(key, call, "tag")
  options = check.options(options, OPTIONS, call)
  local passes = read_passes(sheet, tag, options, call)
  local following = options.next ~= nil and sheet:_tag(options.next, call, "next")
  local speed = options.speed == nil and 1.0 or check.number(options.speed, call, "speed")
  local seconds = options.duration ~= nil and check.positive(options.duration, call, "duration")
  local restart = check.flag(options.restart, false, call, "restart")
  catch_up(self)
  local over = self._ended
  if self._rate < 0 then
    over = self:done()
  end
  if self._part.tag == tag and not (restart or over) then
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
  if following and self._second == NO_PART then
    self._second = new_part()
  end
  local first, second = self._first, self._second
  set_part(first, tag, book, scale, 0)
  second.tag = false
  if following and next_book and first.finish < huge then
    set_part(second, following, next_book, 1.0, first.finish)
  end
  self._duration, self._rewinds = second.tag and second.finish or first.finish, passes == huge
  self._time, self._carry = self._rate < 0 and self._duration < huge and self._duration or 0, 0
  self:_show(self._time)
  if self._driver then
    self._driver:_changed()
  end
end

---Plays a tag from its start, unless it is playing already.
---@param tag? string|integer|anim.Tag nil, with options or on a sheet with no tags, for all the frames
---@param options? anim.SpriteOptions
---@return anim.Sprite self
function Sprite:play(tag, options)
  local call = "sprite:play"
  check.object(self, Sprite, call)
  if tag == nil and options == nil and self._sheet.tags[1] then
    check.expected(tag, call, "tag", "a tag's name")
  end
  play(self, tag, options, call)
  return self
end

---@param self anim.Sprite
---@param field string
---@param fn any
---@param call string
---@return anim.Sprite self
local function listen(self, field, fn, call)
  check.object(self, Sprite, call)
  fn = fn ~= nil and check.callable(fn, call, "fn")
  catch_up(self)
  self[field], self._calm = fn, -huge
  if self._driver then
    self._driver:_changed()
  end
  return self
end

---Sets what is called with each frame that playing brings. A `play` or a `seek` does not call it.
---@param fn? fun(frame: integer) nil for nothing
---@return anim.Sprite self
function Sprite:onframe(fn)
  return (listen(self, "_onframe", fn, "sprite:onframe"))
end

---Sets what is called with a tag's name when its last pass is over.
---@param fn? fun(tag: string?) nil for nothing
---@return anim.Sprite self
function Sprite:onend(fn)
  return (listen(self, "_onend", fn, "sprite:onend"))
end

---@return integer frame an index into the sheet's frames
function Sprite:frame()
  if getmetatable(self) ~= Sprite or self._driver then
    catch_up(check.object(self, Sprite, "sprite:frame"))
  end
  return self._frame
end

---@return string? name of the tag that it shows; nil while it plays all the frames
function Sprite:tag()
  catch_up(check.object(self, Sprite, "sprite:tag"))
  return self._part.tag.name
end

-- With every field, so that it need not grow.
local blank = batch(function()
  -- stylua: ignore
  return {
    _time = 0, _carry = 0, _rate = 0, _duration = 0, _rewinds = false, _moved = false, _calm = 0, _frame = 0, _step = 0,
    _sheet = false, _first = false, _second = NO_PART, _part = false, _onframe = false, _onend = false, _ended = false,
  }
end)

---@param sheet anim.Sheet
---@param tag? string|integer|anim.Tag
---@param options? anim.SpriteOptions
---@return anim.Sprite
return function(sheet, tag, options)
  local self = blank() --[[@as anim.Sprite]]
  local first = new_part()
  self._sheet, self._first, self._part = sheet, first, first
  play(player.new(self, Sprite, huge), tag, options, "sheet:sprite")
  return self
end
