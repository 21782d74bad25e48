-- The file beside a scene in which the previewer keeps what has been dragged: points of paths, and labels. Private.
local root = (...):match("^(.*)%.scene%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.core")
local file = require(root .. ".io.file")
local new_scope = require(root .. ".scene.scope")
local run_program = require(root .. ".scene.program")

local KEYS, POINT_KEYS = check.keys("loop", "labels", "points"), check.keys("path", "tuple", "point", "to")
local PRIME, FACTOR = 2147483647, 65599 -- their product is exact in a double
local MOST_TUPLES = 1000000

---@class anim.PointEdit
---@field path string the id of the path as the scene makes it
---@field tuple integer
---@field point integer in that tuple: 1 for its destination, 2 and 3 for its control points
---@field to (number|string)[] the whole of the new point

---@class anim.Edits
---@field name string of the file
---@field loop? [number, number] seconds; only the previewer heeds it
---@field labels table<string, number> seconds by which each comes later than the scene has it
---@field points anim.PointEdit[]
---@field used table<string, boolean> the ids of the paths that have been met
---@field only_later table<string, boolean> the labels that a script has reached, which it cannot reach any sooner
---@field package _old_ends table<string, table> where each dragged end of a path was, by the id of where it is
---@field package _paths table<anim.Path, anim.Path|false> what each becomes
local Edits = {}
Edits.__index = Edits

local edits = {}

---@param scene_file string
---@return string
function edits.name_for(scene_file)
  return scene_file:gsub("%.[Ll][Uu][Aa]$", "") .. ".edits.lua"
end

---A path has no name, so it is known by a hash of its points. They are rounded, since machines differ in the last bits
---of a sine.
---@param tuples table from `path:totable`
---@return string
function edits.id(tuples)
  local hash = 0.0
  local function add(number)
    hash = (hash * FACTOR + math.fmod(number, PRIME) + PRIME + 1) % PRIME
  end
  for _, tuple in ipairs(tuples) do
    for place, point in ipairs(tuple) do
      for _, value in ipairs(type(point) == "table" and point or {}) do
        add(place)
        if type(value) == "number" then
          add(math.floor(value * 1024 + 0.49))
        else
          for i = 1, #value do
            add(value:byte(i))
          end
        end
      end
    end
  end
  return ("%08x"):format(math.floor(hash))
end

---@param self anim.Edits
---@param id string
---@return boolean
local function has_points(self, id)
  for _, edit in ipairs(self.points) do
    if edit.path == id then
      return true
    end
  end
  return false
end

---A walk starts where the last one ended. So that dragging that end does not make it another path, its start counts
---as where the end was before.
---@param tuples table from `path:totable`
---@return string id
function Edits:id_of(tuples)
  local id, start = edits.id(tuples), self._old_ends[edits.id({ { tuples[1][1] } })]
  if not start or has_points(self, id) then
    return id
  end
  tuples = check.copy(tuples)
  tuples[1] = { start }
  return edits.id(tuples)
end

---@param tuples table from `path:totable`; it is changed
---@return boolean whether any point has moved
function Edits:move_points(tuples)
  local id, old_end, moved = self:id_of(tuples), tuples[#tuples][1], false
  self.used[id] = true
  for _, edit in ipairs(self.points) do
    local tuple = edit.path == id and tuples[edit.tuple]
    if tuple and type(tuple[edit.point]) == "table" then
      tuple[edit.point], moved = edit.to, true
    end
  end
  if tuples[#tuples][1] ~= old_end then
    self._old_ends[edits.id({ { tuples[#tuples][1] } })] = old_end
  end
  return moved
end

---@param source any a path or its tuples; anything else is given back, for the caller to refuse
---@return any path to use in its place
function Edits:path(source)
  if not self.points[1] then
    return source
  end
  local is_path, path = check.is(source, "anim.Path"), source
  if not is_path then
    is_path, path = pcall(core.path, source)
  end
  if is_path and self._paths[path] == nil then
    local tuples, ok, edited = path:totable(), true, false
    if self:move_points(tuples) then
      ok, edited = pcall(core.path, tuples)
    end
    self._paths[path] = ok and edited
    if not ok then
      check.fail(self.name, "points: %s", check.failure(edited).cause)
    end
  end
  return is_path and self._paths[path] or source
end

---@param entry any
---@param call string
---@param place string
local function check_point(entry, call, place)
  check.options(check.type(entry, "table", call, place), POINT_KEYS, call, place)
  check.type(entry.path, "string", call, place .. ": path")
  check.integer(entry.tuple, 1, MOST_TUPLES, call, place .. ": tuple")
  check.integer(entry.point, 1, 3, call, place .. ": point")
  local ok, problem = pcall(core.path, { { entry.to }, { entry.to } })
  if not ok then
    check.fail(call, "%s: to: %s", place, check.failure(problem).cause)
  end
end

---@param given any
---@param call string
---@return anim.Edits
local function check_edits(given, call)
  check.options(check.type(given, "table", call, "what it returns"), KEYS, call)
  local loop, labels, points = given.loop, given.labels, given.points
  if loop ~= nil then
    check.options(loop, check.keys(1, 2), call, "loop")
    loop = { check.not_negative(loop[1], call, "loop: start"), check.not_negative(loop[2], call, "loop: end") }
  end
  labels = labels == nil and {} or check.type(labels, "table", call, "labels")
  for name, seconds in pairs(labels) do
    check.number(seconds, call, "labels: " .. check.type(name, "string", call, "a key of labels"))
  end
  points = points == nil and {} or check.list(points, call, "points")
  for i, entry in ipairs(points) do
    check_point(entry, call, "point " .. i)
  end
  local self = { loop = loop, labels = labels, points = points, used = {}, only_later = {}, _old_ends = {} }
  self._paths = setmetatable({}, { __mode = "k" })
  return setmetatable(self, Edits)
end

---@param name string of the file of edits, which need not exist
---@param call string
---@return anim.Edits
---@return boolean found
function edits.read(name, call)
  local found, bytes = pcall(file.read_path, name, call)
  if not found and file.exists(name) then
    error(bytes, 0)
  end
  local ran, given = pcall(run_program, found and bytes or "", name, new_scope(name, ""))
  if not ran then
    check.fail(call, "%s", tostring(given))
  end
  local self = check_edits(given == nil and {} or given, call .. ": " .. name)
  self.name = name
  return self, found
end

return edits
