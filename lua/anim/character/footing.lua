-- Which dance a character's feet keep to, and where on the floor that is danced. Private.
--
-- They change from one footing to the next by a step of each foot, in the middle of the fade. A change
-- that has begun is seen through before the next one starts.
local root = (...):match("^(.*)%.character%.[^.]*$")
local core = require(root .. ".native.ffi.init")
local MOMENT = require(root .. ".native.core").moment

---@class anim.Footing
---@field dance anim.Dance|false with none, the feet stand
---@field weight number
---@field x number with `z`, the origin of the dance's floor
---@field z number

---@class anim.Feet
---@field from anim.Footing
---@field to anim.Footing
---@field seconds number of the change from the one to the other
---@field left number of those
---@field next { dance: anim.Dance|false, weight: number, seconds: number, wait: number, sought: boolean }
---@field waiting boolean whether `next` is still to come

local footing = {}

---Seconds for both steps, however long the fade.
local LONGEST_CHANGE = 0.6

---@return anim.Feet
function footing.new()
  return {
    from = { dance = false, weight = 0, x = 0, z = 0 },
    to = { dance = false, weight = 0, x = 0, z = 0 },
    next = { dance = false, weight = 0, seconds = 0, wait = 0, sought = false },
    seconds = 0,
    left = 0,
    waiting = false,
  }
end

---@param self anim.Feet
---@param dance anim.Dance|false
---@param weight number
---@param fade number 0 is a cut, back to the character's own origin
---@param sought boolean whether it is the same dance at another beat, and so on the same floor
function footing.set(self, dance, weight, fade, sought)
  local to, next = self.to, self.next
  if not (dance and dance.scored and weight > 0) then
    dance, weight = false, 0
  end
  if fade <= MOMENT then
    to.dance, to.weight, to.x, to.z, self.left = dance, weight, 0, 0, 0
  end
  next.dance, next.weight, next.sought, next.seconds = dance, weight, sought, math.min(fade, LONGEST_CHANGE)
  next.wait = math.min((fade - next.seconds) / 2, self.waiting and next.wait or math.huge)
  self.waiting = dance ~= to.dance or weight ~= to.weight
end

---@param it anim.Footing
---@param ahead number seconds from now
---@return number
local function beat_of(it, ahead)
  local dance = it.dance
  return dance and dance.count - dance.delay + ahead * (dance.beat and dance.beat:bpm() or dance.bpm) / 60 or 0
end

---@param it anim.Footing
---@param mix anim.Buffer
---@param slot 0|1
---@param ahead number seconds
local function sample(it, mix, slot, ahead)
  core.footing_sample(mix, slot, it.dance and it.dance.routine or nil, beat_of(it, ahead), it.weight, it.x, it.z)
end

---@param it anim.Footing
---@param ahead number seconds
---@return number x, number z
local function travelled(it, ahead)
  if not it.dance then
    return 0, 0
  end
  local x, z = core.footing_travelled(it.dance.routine, beat_of(it, ahead))
  return x * it.weight, z * it.weight
end

---@param self anim.Feet
---@param mix anim.Buffer
---@param late number seconds since it was due
local function begin(self, mix, late)
  local from, to, next = self.to, self.from, self.next
  local middle = next.seconds / 2 - late
  to.dance, to.weight, to.x, to.z = next.dance, next.weight, from.x, from.z
  if not (next.sought and from.dance) then
    -- The new dance starts where the old one has got to.
    local from_x, from_z = travelled(from, middle)
    local to_x, to_z = travelled(to, from.dance and middle or -late)
    to.x, to.z = from.x + from_x - to_x, from.z + from_z - to_z
  end
  sample(from, mix, 0, middle)
  sample(to, mix, 1, middle)
  core.footing_plan(mix)
  self.from, self.to, self.waiting = from, to, false
  self.seconds, self.left = next.seconds, math.max(0, next.seconds - late)
end

---Call it once the dances have moved on.
---@param self anim.Feet
---@param mix anim.Buffer
---@param dt number
function footing.step(self, mix, dt)
  local left = self.left
  self.left = math.max(0, left - dt)
  if self.waiting then
    local late = dt - math.max(left, self.next.wait)
    self.next.wait = math.max(0, self.next.wait - dt)
    if late >= 0 then
      begin(self, mix, late)
    end
  end
end

---@param self anim.Feet
---@return boolean whether they are anywhere but at home
function footing.moved(self)
  local to = self.to
  return self.left > 0 or to.weight > 0 or to.x ~= 0 or to.z ~= 0
end

---Writes the footings into the mix.
---@param self anim.Feet
---@param mix anim.Buffer
---@return number progress from the first to the second
function footing.show(self, mix)
  sample(self.to, mix, 1, 0)
  if self.left == 0 then
    return 1
  end
  sample(self.from, mix, 0, 0)
  return 1 - self.left / self.seconds
end

return footing
