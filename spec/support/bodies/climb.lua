-- Small climb tables for the specs.
local anim = require "anim"

local climbs = {}

-- A row that is right, with some of its keys replaced.
function climbs.row(changes)
  local row = {
    name = "pull",
    zone = "low",
    moves = { "jump_on" },
    duration = 2,
    path = { { { 0, 0 } }, { { 0.5, 1 } }, { { 1, 1 } } },
    events = { grab = 0.25, release = 0.5, stand = 0.9 },
  }
  for key, value in pairs(changes or {}) do
    row[key] = value
  end
  return row
end

-- The data of a table of these rows.
function climbs.data(...)
  return { zones = { low = { 0, 0.5 }, high = { 0.5, 1 } }, ... }
end

-- A move from {0, 0} to {4, 2} in two seconds, and the list of the events that it has fired.
function climbs.move(changes, options)
  local row, log = climbs.row(changes), {}
  options = options or {}
  options.from, options.to = options.from or { 0, 0 }, options.to or { 4, 2 }
  local move = anim.climb(climbs.data(row)):start(row.name, options)
  for name in pairs(row.events) do
    move:on(name, function(_, event)
      log[#log + 1] = event
    end)
  end
  return move, log
end

return climbs
