-- A signal is something that scripts can wait for, and that its maker ends, whichever group or hand moves that on.
-- Its public object keeps it at index 1, and has a `done` method. Private.
local root = (...):match("^(.*)%.time%.[^.]*$")
local chains = require(root .. ".time.chain")
local getmetatable = require(root .. ".native.getmetatable")

---@class anim.Signal: anim.Awaited
---@field cut_short fun(self: anim.Signal) ends it at once, since a script that waits for it is being skipped

local signals = {}

---@type table<table, boolean>
local classes = {}

---@param public table the class of the public objects of a kind of signal
function signals.kind(public)
  classes[public] = true
end

---@param value any
---@return anim.Signal?
function signals.of(value)
  return classes[getmetatable(value)] and value[1] or nil
end

---Wakes the scripts that wait for it.
---@type fun(signal: anim.Signal)
signals.send = chains.wake

return signals
