-- Shows a body's rows on a character. Private.
local root = (...):match("^(.*)%.states%.[^.]*$")
local check = require(root .. ".base.check")
local climbing = require(root .. ".states.climbing")
local directing = require(root .. ".character.clips.directing")
local facing = require(root .. ".states.facing")
local rows = require(root .. ".states.row")

---A clip, a blend or a climb as one row plays it in one direction.
---@class anim.RowClip
---@field row anim.StateRow
---@field direction anim.Direction2D|false
---@field settings anim.ClipSettings
---@field move? anim.Move

---@class anim.CharacterTarget: anim.StateTarget
---@field character anim.Character
---@field states anim.StateTable
---@field clips table what `on` was given in place of names
---@field prepared table<anim.StateRow, table<anim.Direction2D|false, anim.RowClip>>
---@field shown anim.RowClip
---@field instance anim.ClipInstance
local Target = { flipped = false }
Target.__index = Target

---@param self anim.CharacterTarget
---@param name any
---@param direction anim.Direction2D|false
---@return any clip the direction's own if there is one, or its name
local function choose(self, name, direction)
  name = self.clips[name] or name
  local own = direction and type(name) == "string" and facing.tag(direction, name)
  return own and (self.clips[own] or directing.own_clip(self.character, own)) or name
end

---@param self anim.CharacterTarget
---@param shown anim.RowClip
---@param fade number
---@param sync boolean
local function play(self, shown, fade, sync)
  self.shown, self.instance = shown, directing.play(self.character, shown.settings, fade, sync, shown)
end

function Target:play(row, direction, x, y, fade)
  local shown = self.prepared[row][direction]
  if row.blend then
    directing.steer(shown.settings.source, x, y)
  end
  play(self, shown, fade, row.sync)
end

function Target:steer(row, direction, x, y)
  local shown = self.prepared[row][direction]
  if row.blend then
    directing.steer(shown.settings.source, x, y)
  end
  local ended = row.loop == false and self.instance.time >= self.instance.clip.duration
  if shown.settings ~= self.shown.settings and not ended then
    play(self, shown, self.states.fade, true)
  end
end

---A climb's own name need not be a clip, since it has key poses to go by.
---@param self anim.CharacterTarget
---@return anim.Clip?
local function climb_clip(self, row, situation, call)
  local name = row.clip or situation.clip or situation.name
  local needed = row.clip or self.clips[name] or situation.clip and not situation.poses
  if needed or directing.own_clip(self.character, name) then
    local place = ("%s: %s, climb %s"):format(call, row.place, check.describe(situation.name))
    return (directing.find(self.character, self.clips[name] or name, place))
  end
end

function Target:check_climb(row, situation, call)
  climb_clip(self, row, situation, call)
  if not self.character.skeleton:role("hips") then
    check.fail(call, "%s: a climb needs a humanoid, and no joint of this skeleton has the role hips", row.place)
  end
end

---@param self anim.CharacterTarget
---@return anim.RowClip
---@return number seconds of the move's, after which the hands carry weight
local function prepare_climb(self, row, move, call)
  local clip = climb_clip(self, row, require(root .. ".climb.move").situation(move), call)
  local write, grab = require(root .. ".climb.layer").fit(move, self.character, clip, call)
  local settings = directing.prepare_function(self.character, write, call)
  return { row = row, direction = false, settings = settings, move = move }, grab
end

function Target:climb(row, _, move, fade)
  local shown, grab = prepare_climb(self, row, move, "body:update")
  play(self, shown, math.min(fade, grab / row.speed), false)
end

function Target:position()
  local settings = self.shown.settings
  return self.instance.time, settings.clip.duration, settings.loop
end

function Target.pace()
  return 1
end

---@param shown anim.RowClip
---@return table
local function describe(shown)
  local direction = shown.direction and shown.direction.name or nil
  return { row = shown.row.index, facing = direction, move = shown.move and climbing.save(shown.row, shown.move) }
end

function Target:save()
  return (directing.save(self.character, describe))
end

function Target:read(saved, body, call)
  local place, turns = "saved, character", self.states.facing
  local restore = directing.read(self.character, saved, function(label)
    local row = self.states.shown[check.type(label, "table", call, place).row]
    if not row then
      check.fail(call, "%s: it is not of this table", place)
    end
    local shown = row.climb and prepare_climb(self, row, climbing.load(body, row, label.move, call), call)
      or self.prepared[row][turns and facing.find(turns, label.facing, call, place) or false]
    return shown.settings, shown
  end, call, place)
  return function(move)
    self.instance = restore()
    self.shown = self.instance.label
    if move and self.shown.move then -- it must follow the move that the body plays, and not its copy
      self.shown = prepare_climb(self, body.row, move, call)
      self.instance.label, self.instance.clip = self.shown, self.shown.settings.clip
    end
  end
end

---@param self anim.CharacterTarget
---@param row anim.StateRow
---@param clips anim.Clip[] one, or those of its blend
---@param call string
---@return anim.ClipSettings
local function prepare(self, row, clips, call)
  local within, events = ("%s: %s"):format(call, row.place), {}
  for key, value in next, row.events or {} do
    events[type(key) == "string" and self.clips[key] or key] = value
  end
  if not row.blend then
    rows.check_spans(row, clips[1].duration, call)
  end
  local source = row.blend and directing.new_blend(self.character, row.blend, clips, within) or clips[1]
  -- stylua: ignore
  return (directing.prepare(self.character, source, {
    loop = row.loop, restart = row.loop == false, speed = row.speed, mirror = row.mirror, root_motion = row.root_motion,
    events = events,
  }, within))
end

---Directions that have the same clips share their settings, so that a turn between them changes nothing.
---@param self anim.CharacterTarget
---@param row anim.StateRow
---@param call string
---@return table<anim.Direction2D|false, anim.RowClip>
local function prepare_all(self, row, call)
  local prepared, known = {}, {}
  for _, direction in ipairs(facing.all(self.states.facing)) do
    local clips, node = {}, known
    for i, entry in ipairs(row.blend or { { key = row.clip } }) do
      clips[i] = directing.find(self.character, choose(self, entry.key, direction), ("%s: %s"):format(call, row.place))
      node[clips[i]] = node[clips[i]] or {}
      node = node[clips[i]]
    end
    node.settings = node.settings or prepare(self, row, clips, call)
    prepared[direction] = { row = row, direction = direction, settings = node.settings }
  end
  return prepared
end

---@param character anim.Character
---@param states anim.StateTable
---@param clips table
---@param call string
---@return anim.CharacterTarget
return function(character, states, clips, call)
  local self = { character = character, source = character[1], states = states, clips = clips, prepared = {} }
  for _, row in ipairs(states.shown) do
    self.prepared[row] = not row.climb and prepare_all(self, row, call) or nil
  end
  return setmetatable(self, Target)
end
