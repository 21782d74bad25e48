-- How a sprite moves on. Its time runs from a `play` through that tag and on through the `next` one, so its frame
-- depends on its time alone. While it has callbacks, a cursor (`part`, `step`, `ended`) follows the time one event
-- after another. The two methods for every frame are here too; sprite.lua has the rest. Private.
local root = (...):match("^(.*)%.sprite%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.ffi.init")
local getmetatable = require(root .. ".native.getmetatable")
local player = require(root .. ".time.player.init")
local tag_data = require(root .. ".sprite.tags")

local MOMENT, huge, max = require(root .. ".time.moment").MOMENT, math.huge, math.max
local step_at, start_of, type = core.flipbook_step, core.flipbook_start, type

---One tag's stretch of a sprite's time.
---@class anim.SpritePart
---@field tag anim.Tag|false
---@field book anim.Flipbook
---@field reversed boolean whether it starts with the tag's last frame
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
---@field change number while it is calm, a time before which its frame stays
---@field ended boolean whether that part's end has been passed
---@field onframe fun(frame: integer)|false
---@field onloop fun(tag: string?)|false
---@field stepwise boolean whether a callback needs it to stop at each frame
---@field frame_due boolean whether `onframe` is still to be called, after `onloop`
---@field onend fun(tag: string?)|false

---@class anim.Sprite: anim.Player
---@field [1] anim.SpriteHead
local Sprite, Head = player.kind("Sprite")
---@cast Head anim.SpriteHead

-- Few sprites have callbacks, so these are not in each.
Head.onframe, Head.onloop, Head.onend, Head.stepwise, Head.frame_due = false, false, false, false, false

---Far more than what counts as one moment: in seconds, and as a share of the time.
local MARGIN, SHARE = 1e-6, 1e-9
---Its `calm` while playing on changes nothing at all. No time is below it.
local AT_REST = -1.7976931348623157e308

---@param part anim.SpritePart
---@param seconds number of its flipbook
---@return number time the sprite's, a little before that; what is nearer is left to the exact comparisons
local function shortly_before(part, seconds)
  return part.start * (1 - SHARE) + (seconds * (seconds > 0 and 1 - SHARE or 1 + SHARE) - MARGIN) / part.scale - MARGIN
end

---@param self anim.SpriteHead
---@param time number
local function find_step(self, time)
  local part = self.part
  local step, frame, next_start = step_at(part.book, (time - part.start) * part.scale)
  self.step, self.frame, self.change = step, frame, shortly_before(part, next_start)
end

---@param self anim.SpriteHead
---@param step number
---@return number time not finite if there is no such step
local function time_of(self, step)
  local part = self.part
  return part.start + start_of(part.book, step) / part.scale
end

---@param self anim.SpriteHead
---@param step number
---@return boolean whether a new cycle starts with it; a ping-pong's last step only closes the old one
local function starts_cycle(self, step)
  local tag = self.part.tag --[[@as anim.Tag]]
  return step % tag_data.steps(tag) == 0 and not (tag_data.bounces(tag) and time_of(self, step + 1) == huge)
end

---@param self anim.SpriteHead
---@param step number
---@param border? number the later of this step and the one before, if both are in one part
---@return function? fn
---@return any argument
local function enter(self, step, border)
  local _, frame = start_of(self.part.book, step)
  self.step, self.frame, self.ended = step, frame, false
  if self.onloop and border and starts_cycle(self, border) then
    self.frame_due = self.onframe ~= false
    return self.onloop or nil, self.part.tag.name
  end
  return self.onframe or nil, frame
end

---@param time number
---@param before? number
---@return integer frame
function Head:show(time, before)
  self:stir()
  if before and self.stepwise then
    self.ended = self.ended and time >= self.part.finish - MOMENT
    return self.frame
  elseif not (before and self.onend) or self.rate < 0 then
    local second = self.second
    self.part = second.tag and time >= second.start - MOMENT and second or self.first
    self.ended = time >= self.part.finish
  end
  if self.frame_due then
    self.frame_due = false
  end
  find_step(self, time)
  return self.frame
end

---@param self anim.SpriteHead
---@return number? time just before the present frame's start, which still belongs to that frame
local function cue_behind(self)
  local part = self.part
  if self.stepwise and part.scale > 0 and (self.step > 0 or self.rewinds or part == self.second) then
    return time_of(self, self.step) - 2 * MOMENT * max(1, -self.rate, 1 / part.scale)
  end
end

---@param self anim.SpriteHead
---@return number time at which the next frame of this part starts, if anything waits for that
local function next_frame(self)
  return self.stepwise and self.part.scale > 0 and time_of(self, self.step + 1) or huge
end

---@return number? time
function Head:cue()
  if not (self.stepwise or self.onend) then
    return nil
  elseif self.frame_due then
    return self.time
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
  if self.frame_due then
    self.frame_due = false
    return self.onframe or nil, self.frame
  elseif self.rate < 0 then
    if self.step == 0 and self.part == self.second then
      self.part = self.first
      return enter(self, (step_at(self.first.book, huge)))
    end
    return enter(self, self.step - 1, self.step)
  elseif self.ended then
    self.part = self.second
    return enter(self, 0)
  elseif next_frame(self) < huge then
    return enter(self, self.step + 1, self.step + 1)
  end
  self.ended = true
  return self.onend or nil, self.part.tag.name
end

---Finds how long it will be calm.
---@param self anim.SpriteHead
local function settle(self)
  local part = self.part
  if self.paused or self.rate == 0 or self.ended and self:at_end() then
    self.calm = self.owed == 0 and (self:until_event() or huge) == huge and AT_REST or -huge
  elseif self.rate > 0 and part.scale > 0 and self.owed == 0 and not (self.ended or self.frame_due) then
    self.change = shortly_before(part, (start_of(part.book, self.step + 1)))
    self.calm = self.stepwise and self.change < huge and self.change or shortly_before(part, part.book:duration())
  end
end

local add_time, advance, update = require(root .. ".time.moment").add_time, Head.advance, Sprite.update

---While it is calm, this need only add to the time, and now and then find the frame.
---@param dt number
---@return integer frame
function Head:advance(dt)
  local before = self.time
  local time, carry = add_time(before, self.carry, dt * self.rate)
  if not (time > before and time < self.calm) then
    advance(self, dt)
    settle(self)
    return self.frame
  end
  self.time, self.carry = time, carry
  if time >= self.change then
    find_step(self, time)
  end
  return self.frame
end

---@param dt number seconds, not negative
---@return integer frame an index into the sheet's frames
function Sprite:update(dt)
  local head = getmetatable(self) == Sprite and self[1] or check.object(self, Sprite, "sprite:update")[1]
  if type(dt) == "number" and dt >= 0 and not head.driver then
    local before, calm = head.time, head.calm
    local time, carry = add_time(before, head.carry, dt * head.rate)
    if time > before and time < calm then -- Head:advance, written out to spare a call
      head.time, head.carry = time, carry
      if time >= head.change then
        find_step(head, time)
      end
      return head.frame
    elseif calm == AT_REST and dt < huge then
      return head.frame
    end
  end
  update(self, dt)
  settle(head)
  return head.frame
end

---@return integer frame an index into the sheet's frames
function Sprite:frame()
  local head = getmetatable(self) == Sprite and self[1] or check.object(self, Sprite, "sprite:frame")[1]
  local driver = head.driver
  if driver and driver.schedule.now >= driver.fresh then
    driver:catch_up()
    if head.time < head.calm then
      driver:rest(((head.change < head.calm and head.change or head.calm) - head.time) / head.rate)
    end
  end
  return head.frame
end

return { Sprite = Sprite, Head = Head, time_of = time_of }
