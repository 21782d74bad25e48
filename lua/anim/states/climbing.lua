-- The rows that are climbs: their moves, and those as plain data. The climbs' modules load only for a table that has
-- such a row. Private.
local root = (...):match("^(.*)%.states%.[^.]*$")
local check = require(root .. ".base.check")

local climbing = {}

local OPTIONS = check.keys("from", "edge", "to", "height", "hold")

local function climbs()
  return require(root .. ".climb.table")
end

local function moves()
  return require(root .. ".climb.move")
end

---Refuses a row if its target cannot show every climb that `select` can give.
---@param body anim.BodyState
---@param row anim.StateRow
---@param call string
function climbing.check(body, row, call)
  for _, each in ipairs(row.climb and climbs().rows(row.climb) or {}) do
    body.target:check_climb(row, each.situation, call)
  end
end

---@param body anim.BodyState
---@param row anim.StateRow
---@param situation any
---@param options any
---@param call string
---@return anim.Move move at time 0, on no sprite or character
function climbing.start(body, row, situation, options, call)
  local move = climbs().start(row.climb, situation, check.options(options, OPTIONS, call, "options"), call)
  body.target:check_climb(row, moves().situation(move), call)
  move:speed(row.speed)[1].leader = body
  return move
end

---@param row anim.StateRow
---@param move anim.Move
---@return table saved
function climbing.save(row, move)
  local options, clock = moves().save(move)
  return { situation = climbs().index(row.climb, moves().situation(move)), options = options, clock = clock }
end

---@param body anim.BodyState
---@param row anim.StateRow
---@param saved any
---@param call string
---@return anim.Move move a new one, where the saved one was
function climbing.load(body, row, saved, call)
  check.type(saved, "table", call, "saved, move")
  local situation = climbs().situation(row.climb, saved.situation)
  if not situation then
    check.expected(saved.situation, call, "saved, move, situation", "one of the climb's")
  end
  return (moves().restore(climbing.start(body, row, situation, saved.options, call), saved.clock, call))
end

---Puts a move where another is, if both were started alike.
---@param row anim.StateRow
---@param move anim.Move
---@param other anim.Move
---@param call string
---@return boolean alike
function climbing.follow(row, move, other, call)
  local a, b = climbing.save(row, move), climbing.save(row, other)
  local alike = a.situation == b.situation and a.options.hold == b.options.hold and not move:cancelled()
  for _, point in ipairs({ "from", "edge", "to" }) do
    for i = 1, 3 do
      alike = alike and a.options[point][i] == b.options[point][i]
    end
  end
  if alike then
    moves().restore(move, b.clock, call)
  end
  return alike
end

return climbing
