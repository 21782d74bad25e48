-- Shows a body's rows on a sprite. Private.
local root = (...):match("^(.*)%.states%.[^.]*$")
local blend_space = require(root .. ".base.blend_space")
local check = require(root .. ".base.check")
local facing = require(root .. ".states.facing")
local rows = require(root .. ".states.row")
local sheets = require(root .. ".sprite.sheet")

---A tag as one row plays it in one direction.
---@class anim.RowTag
---@field row anim.StateRow
---@field entry integer of the row's blend, or 1
---@field direction anim.Direction2D|false
---@field tag anim.Tag
---@field flipped boolean
---@field length number seconds at speed 1; of one cycle, if it loops
---@field loops boolean

---@class anim.SpriteTarget: anim.StateTarget
---@field sprite anim.Sprite
---@field source anim.Playhead
---@field states anim.StateTable
---@field clips table what `on` was given in place of names
---@field tags table<anim.StateRow, table<anim.Direction2D|false, anim.RowTag>[]> by row, entry and direction
---@field shown anim.RowTag
---@field weights number[]
---@field options anim.SpriteOptions
local Target = {}
Target.__index = Target

---The direction's own tag; or else the opposite side's, flipped; or else the one with no direction.
---@param self anim.SpriteTarget
---@param clip any
---@param direction anim.Direction2D|false
---@param call string
---@param place string
---@return anim.Tag tag
---@return boolean flipped
local function find(self, clip, direction, call, place)
  local sheet = sheets.of(self.sprite)
  clip = self.clips[clip] or clip
  if direction and type(clip) == "string" then
    local own, opposite = facing.tag(direction, clip), direction.mirror and facing.tag(direction.mirror, clip)
    for _, name in ipairs({ own, opposite }) do
      if self.clips[name] or sheet.tags[name] then
        return sheets.find_tag(sheet, self.clips[name] or name, call, place), name ~= own
      end
    end
    if not sheet.tags[clip] then
      local hint = check.hint(clip, check.names(sheet.tags))
      check.fail(
        call,
        "%s: unknown tag %s, and there is no %s%s",
        place,
        check.describe(clip),
        check.describe(own),
        hint
      )
    end
  end
  return sheets.find_tag(sheet, clip, call, place), direction and direction.flips
end

---@param self anim.SpriteTarget
---@param shown anim.RowTag
---@param sync boolean
local function play(self, shown, sync)
  local options = self.options
  options.loop, options.speed, options.sync = shown.row.loop, shown.row.speed, sync
  self.sprite:play(shown.tag, options)
  self.shown, self.flipped = shown, shown.flipped
end

---@param self anim.SpriteTarget
---@return anim.RowTag
local function pick(self, row, direction, x, y)
  return self.tags[row][row.blend and blend_space.weigh(row.blend, x, y, self.weights) or 1][direction]
end

function Target:play(row, direction, x, y)
  play(self, pick(self, row, direction, x, y), row.sync and self.shown ~= nil)
end

function Target:steer(row, direction, x, y)
  local shown = pick(self, row, direction, x, y)
  if shown.tag ~= self.shown.tag then
    local ended = self.sprite:done()
    play(self, shown, true)
    if ended and not shown.loops then
      self.sprite:seek(self.sprite:duration())
    end
  end
  self.shown, self.flipped = shown, shown.flipped
end

---@param self anim.SpriteTarget
---@return anim.Tag tag
---@return boolean flipped
local function find_climb(self, row, situation, direction, call)
  local place = ("%s, climb %s"):format(row.place, check.describe(situation.name))
  return find(self, row.clip or situation.clip or situation.name, direction, call, place)
end

function Target:check_climb(row, situation, call)
  for _, direction in ipairs(facing.all(self.states.facing)) do
    find_climb(self, row, situation, direction, call)
  end
end

function Target:climb(row, direction, move)
  local moves = require(root .. ".climb.move")
  local tag, flipped = find_climb(self, row, moves.situation(move), direction, "body:update")
  moves.lead(move, self.sprite, tag)
  self.flipped = flipped
end

function Target:position()
  local shown = self.shown
  return self.source.time * shown.row.speed, shown.length, shown.loops
end

function Target:pace()
  return self.source.paused and 0 or math.max(0, self.source.rate)
end

function Target:save()
  local shown = self.shown
  local direction = shown.direction and shown.direction.name or nil
  return { row = shown.row.index, entry = shown.entry, facing = direction, time = self.source.time }
end

function Target:read(saved, body, call)
  local place, turns = "saved, sprite", self.states.facing
  local entries = self.tags[self.states.shown[check.type(saved, "table", call, place).row]]
  local entry = entries and entries[saved.entry]
  local shown = entry and entry[turns and facing.find(turns, saved.facing, call, place) or false]
  if not shown then
    check.fail(call, "%s: it is not of this table", place)
  end
  local time = check.number(saved.time, call, place .. ", time")
  return function(move)
    play(self, shown, false)
    if move then
      self:climb(body.row, body.direction, move)
    else
      self.sprite:seek(time)
    end
  end
end

---@param self anim.SpriteTarget
---@param row anim.StateRow
---@param entry integer
---@param call string
---@return table<anim.Direction2D|false, anim.RowTag>
local function find_all(self, row, entry, call)
  local found, sheet = {}, sheets.of(self.sprite)
  for _, direction in ipairs(facing.all(self.states.facing)) do
    local tag, flipped = find(self, row.blend and row.blend[entry].key or row.clip, direction, call, row.place)
    local length = sheet:sprite(tag, { loop = row.loop }):duration()
    local loops = length == math.huge
    length = loops and sheets.cycle(sheet, tag, call) or length
    rows.check_spans(row, length, call)
    found[direction] =
      { row = row, entry = entry, direction = direction, tag = tag, flipped = flipped, length = length, loops = loops }
  end
  return found
end

---@param sprite anim.Sprite
---@param states anim.StateTable
---@param clips table
---@param call string
---@return anim.SpriteTarget
return function(sprite, states, clips, call)
  -- stylua: ignore
  local self = setmetatable({
    sprite = sprite, source = sprite[1], states = states, clips = clips, tags = {}, flipped = false, weights = {},
    options = { restart = true },
  }, Target)
  for _, row in ipairs(states.shown) do
    if row.events then
      check.fail(call, "%s, events: they are for a character; a sprite has spans, and onframe", row.place)
    end
    self.tags[row] = {}
    for entry = 1, row.climb and 0 or row.blend and #row.blend or 1 do
      self.tags[row][entry] = find_all(self, row, entry, call)
    end
  end
  return self
end
