-- Notices a change to any file that the library has read, or tried to. It compares their bytes, since
-- a file's time may be no finer than a second. Private.
local root = (...):match("^(.*)%.cli%.preview%.[^.]*$")
local file = require(root .. ".io.file")
local observers = require(root .. ".base.observers")

local PERIOD = 0.05 -- seconds between looks at a small file
local THRIFT = 30 -- a large one waits this many times as long as it took to read
local GRACE = 0.5 -- seconds for which a file may be missing or empty while an editor replaces it

---@class anim.WatchedFile
---@field bytes string|false as the scene got them; false if it could not be read
---@field due number when to look again
---@field seen? string|false what it held at the last look, if that was something else
---@field since? number when that was first seen

---@type table<string, anim.WatchedFile>
local files = {}

function observers.read(name, bytes)
  files[name] = files[name] or { bytes = bytes or false, due = 0 }
end

local watch = {}

---Starts afresh, for a new load.
function watch.forget()
  files = {}
end

---Tells of the previewer's own write, which is no reason to load again.
---@param name string
---@param bytes string
function watch.expect(name, bytes)
  files[name] = { bytes = bytes, due = 0 }
end

---@param name string
---@param entry anim.WatchedFile
---@return boolean changed and has held still for two looks, so that it is not half written
local function look(name, entry)
  local start = love.timer.getTime()
  local ok, bytes = pcall(file.read_path, name, "")
  local now, found = love.timer.getTime(), ok and bytes
  entry.due = now + math.max(PERIOD, math.min(THRIFT * (now - start), 2))
  if found == entry.bytes then
    entry.seen = nil
  elseif found ~= entry.seen then
    entry.seen, entry.since = found, now
  else
    return found and found ~= "" or now - entry.since >= GRACE
  end
  return false
end

---@return boolean
function watch.changed()
  local now = love.timer.getTime()
  for name, entry in pairs(files) do
    if now >= entry.due and look(name, entry) then
      entry.due = 0
      return true
    end
  end
  return false
end

return watch
