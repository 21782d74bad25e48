-- Keeps what a scene's plain table holds, to put it back when the scene starts again. Private.
local root = (...):match("^(.*)%.scene%.[^.]*$")
local beats = require(root .. ".time.beat.init")
local characters = require(root .. ".character.init")
local check = require(root .. ".base.check")
local getmetatable = require(root .. ".native.getmetatable")
local player = require(root .. ".time.player.init")
local sources = require(root .. ".time.player.source")

local FAR = 1e9 -- seconds; a fader has settled by then

---@param value any
---@return string?
local function kind_of(value)
  local class = getmetatable(value)
  local name = type(class) == "table" and rawget(class, "__name") or class and check.is(value, class) and class
  return type(name) == "string" and name or nil
end

---For each kind of object that changes: gives a function that puts it back, or gives true if it cannot.
---@type table<string, fun(object: any): fun(): boolean?>
local KEEPERS = {}

KEEPERS["anim.Pose"] = function(pose)
  local kept = pose:skeleton():pose()
  kept:copy(pose)
  return function()
    pose:copy(kept)
  end
end

KEEPERS["anim.Buffer"] = function(buffer)
  local kept = {}
  for i = 1, #buffer do
    kept[i] = buffer[i]
  end
  return function()
    for i, value in ipairs(kept) do
      buffer[i] = value
    end
  end
end

KEEPERS["anim.Fader"] = function(fader)
  local last, gone = fader:alpha(FAR), fader:gone(FAR)
  return function()
    return fader:alpha(FAR) ~= last or fader:gone(FAR) ~= gone
  end
end

KEEPERS["anim.Beat"] = function(beat)
  return function()
    beats.restored(beat)
  end
end

-- The rest of a character is tables and poses. The state of its springs is in C, and cannot be copied.
KEEPERS["anim.Character"] = function(character)
  local has_springs = characters.has_springs(character)
  return function()
    return has_springs
  end
end

---The library's objects that are written in Lua and change as they play, besides players.
local CHANGING = { ["anim.Beat"] = true, ["anim.BeatCue"] = true, ["anim.Character"] = true }

---@class anim.Snapshot
---@field holder? anim.SceneRun the run that has the tables now
---@field stuck? string the kind of an object in them that could not be put back
---@field may_stick? boolean whether they hold an object of which that could be so
---@field functions function[] those in them
---@field package _description table
---@field package _seen table<any, boolean>
---@field package _tables table<table, table>
---@field package _players anim.Player[]
---@field package _objects { kind: string, restore: fun(): boolean? }[]
local Snapshot = {}
Snapshot.__index = Snapshot

---@param run anim.SceneRun
function Snapshot:lend(run)
  self.holder = run
  rawset(self._description, "_snapshot", self)
end

---@return string? kind of an object that cannot be put back
function Snapshot:restore()
  local stuck
  self.holder = nil
  rawset(self._description, "_snapshot", nil)
  -- A seek has a timeline work out what it shows anew. It writes to the tables, so it goes first.
  for _, playing in ipairs(self._players) do
    local head = player.head_of(playing)
    head.driver = false
    playing:seek(self._tables[head].time)
  end
  for list, kept in pairs(self._tables) do
    for key in next, list do
      rawset(list, key, nil)
    end
    for key, value in next, kept do
      rawset(list, key, value)
    end
  end
  for _, object in ipairs(self._objects) do
    stuck = object.restore() and object.kind or stuck
  end
  return stuck
end

---Keeps the tables and objects that it has not met before.
---@param self anim.Snapshot
---@param description table
local function keep(self, description)
  local seen, queue = self._seen, {}

  local function meet(list)
    for key, value in next, list do
      local shared = (key == "driver" or key == "parents") and sources.of(rawget(list, "object")) == list
      if (type(value) == "table" or type(value) == "userdata") and not (seen[value] or shared) then
        seen[value], queue[#queue + 1] = true, value
      elseif type(value) == "function" and not seen[value] then
        seen[value], self.functions[#self.functions + 1] = true, value
      end
    end
  end

  meet(description)
  for _, value in ipairs(queue) do
    local kind = kind_of(value) or ""
    if KEEPERS[kind] then
      self._objects[#self._objects + 1] = { kind = kind, restore = KEEPERS[kind](value) }
      self.may_stick = self.may_stick
        or kind == "anim.Fader"
        or kind == "anim.Character" and characters.has_springs(value)
    end
    if type(value) == "table" and (player.head_of(value) or CHANGING[kind] or not kind:find("^anim%.")) then
      local kept = {}
      for key, field in next, value do
        kept[key] = field
      end
      self._tables[value] = kept
      self._players[#self._players + 1] = player.head_of(value) and value or nil
      meet(value)
    end
  end
end

---Scenes that are made from one table take turns with it, and share what it first held. That is kept
---in the table while a scene has it, since LuaJIT's weak tables would never let it go.
---@param description table
---@return anim.Snapshot
---@return table copy of its own keys, which no run changes
return function(description)
  local self, copy = rawget(description, "_snapshot"), {}
  if getmetatable(self) ~= Snapshot or self._description ~= description then
    self = setmetatable({ _description = description, _tables = {}, _players = {}, _objects = {} }, Snapshot)
    self._seen, self.functions = { [description] = true, [_G] = true }, {}
  end
  for key, value in next, description do
    copy[key] = value
  end
  copy._snapshot = nil
  keep(self, copy)
  return self, copy
end
