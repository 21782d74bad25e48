-- Picks one of two, four or eight directions for a vector, and the tag that shows it. Private.
local root = (...):match("^(.*)%.states%.[^.]*$")
local check = require(root .. ".base.check")
local params = require(root .. ".states.params")

---@class anim.Direction2D
---@field name string
---@field x number with `y`, a unit vector; y runs down
---@field y number
---@field pattern string of its tags, in which %s is the clip's name
---@field mirror? anim.Direction2D the one that shows it when flipped
---@field flips boolean whether a tag with no direction is flipped for it

---@class anim.Facing
---@field [integer] anim.Direction2D
---@field named table<string, anim.Direction2D>
---@field by anim.ParamReader
---@field start anim.Direction2D
---@field dead_zone number
---@field keeps number the cosine of the widest angle at which a direction is kept

local facing = {}

local KEYS = check.keys("by", "directions", "tags", "art", "start", "dead_zone", "margin")
local ART = check.choices("right", "left")
local DEAD_ZONE, MARGIN, D = 0.1, 0.15, math.sqrt(0.5)

-- The first two, four or eight. Of two that are equally near, the earlier wins.
-- stylua: ignore
local DIRECTIONS = {
  { "right", 1, 0, "left" }, { "left", -1, 0, "right" }, { "down", 0, 1 }, { "up", 0, -1 },
  { "down_right", D, D, "down_left" }, { "down_left", -D, D, "down_right" },
  { "up_right", D, -D, "up_left" }, { "up_left", -D, -D, "up_right" },
}

---@param self anim.Facing
---@param name any
---@param call string
---@param place string
---@return anim.Direction2D
function facing.find(self, name, call, place)
  if not self.named[name] then
    check.fail(
      call,
      "%s: unknown direction %s%s",
      place,
      check.describe(name),
      check.hint(name, check.names(self.named))
    )
  end
  return self.named[name]
end

---@param data any
---@param call string
---@return anim.Facing
function facing.compile(data, call)
  data = type(data) == "string" and { by = data } or check.options(data, KEYS, call, "facing")
  local count = data.directions == nil and 2 or data.directions
  if count ~= 2 and count ~= 4 and count ~= 8 then
    check.expected(count, call, "facing, directions", "2, 4 or 8")
  end
  local self = { named = {}, by = params.reader(data.by, count > 2 and 2 or nil, call, "facing, by") }
  local art = check.choice(data.art, ART, call, "facing, art") or "right"
  for i = 1, count do
    local name, x, y = DIRECTIONS[i][1], DIRECTIONS[i][2], DIRECTIONS[i][3]
    self[i] = { name = name, x = x, y = y, pattern = "%s_" .. name, flips = (art == "right" and x or -x) < 0 }
    self.named[name] = self[i]
  end
  for i = 1, count do
    self[i].mirror = self.named[DIRECTIONS[i][4]]
  end
  for name, pattern in next, data.tags == nil and {} or check.type(data.tags, "table", call, "facing, tags") do
    local direction = facing.find(self, name, call, "facing, tags")
    if type(pattern) ~= "string" or not pattern:find("%s", 1, true) then
      check.expected(pattern, call, "facing, tags, " .. name, 'a name with %s for the clip, such as "%s_side"')
    end
    direction.pattern = pattern
  end
  local margin = check.optional(data.margin, MARGIN, call, "facing, margin")
  if margin < 0 or margin >= math.pi / count then
    check.expected(margin, call, "facing, margin", "an angle from 0 to less than half a direction's width")
  end
  self.keeps = math.cos(math.pi / count + margin)
  self.start = facing.find(self, data.start == nil and art or data.start, call, "facing, start")
  self.dead_zone = data.dead_zone == nil and DEAD_ZONE or check.not_negative(data.dead_zone, call, "facing, dead_zone")
  return self
end

---@param self anim.Facing
---@param present anim.Direction2D
---@param x number
---@param y number
---@return anim.Direction2D
function facing.turn(self, present, x, y)
  local length, best = math.sqrt(x * x + y * y), present
  if length > self.dead_zone and x * present.x + y * present.y < self.keeps * length then
    best = self[1]
    for i = 2, #self do
      best = x * self[i].x + y * self[i].y > x * best.x + y * best.y and self[i] or best
    end
  end
  return best
end

---@param self? anim.Facing
---@return any[] directions its own, or else only false
function facing.all(self)
  return self or { false }
end

---@param direction anim.Direction2D
---@param clip string
---@return string
function facing.tag(direction, clip)
  local before, after = direction.pattern:match("^(.-)%%s(.*)$")
  return before .. clip .. after
end

return facing
