-- The automatic scene of a climb table: each row at a ledge in the middle of its zone. Private.
local root = (...):match("^(.*)%.cli%.auto_scene%.[^.]*$")
local anim = require(root)
local body = require(root .. ".stage.figure.body")
local climbs = require(root .. ".climb.table")
local getmetatable = require(root .. ".native.getmetatable")
local show = require(root .. ".cli.auto_scene.show")

local PAUSE, LABEL, CELL_METRES = 0.5, 24, 2.2
local STONE = { 0.42, 0.38, 0.45 }

---@param climb anim.Climb
---@return { row: table, ledge: number }[] rows in the order of their zones, with each ledge's height in metres
local function list_rows(climb)
  local rows = {}
  for i, row in ipairs(climbs.rows(climb)) do
    local middle = (row.low + math.min(row.high, row.low + 1)) / 2
    rows[i] = { row = row.situation, ledge = math.max(middle, 0.05) * body.HEIGHT }
  end
  return rows
end

---@param request anim.AutoSceneRequest
---@return fun(): table
return function(request)
  local climb = getmetatable(request.data) and request.data or show.from(request.file, anim.climb, request.data)
  local rows, highest, longest = list_rows(climb), 0, 0
  for _, each in ipairs(rows) do
    local seconds = climb:start(each.row, { from = { 0, 0 }, to = { 1, 1 } }):duration()
    highest, longest = math.max(highest, each.ledge), math.max(longest, seconds)
  end
  local width, height = show.size(request, 960, #rows > 8 and 540 or 280)
  local tall = highest + body.HEIGHT + 0.4
  local columns, across, down = show.grid(#rows, width, height, CELL_METRES / tall)
  local metre = math.min(across / CELL_METRES, math.max(down - LABEL, down / 2) / tall)

  return function()
    local actors = {}
    for i, each in ipairs(rows) do
      local middle = ((i - 1) % columns + 0.5) * across
      local floor = math.floor((i - 1) / columns) * down + (down - LABEL + tall * metre) / 2
      local wall, top = middle + 0.1 * metre, floor - each.ledge * metre
      local climber =
        { name = each.row.name, character = anim.character(anim.humanoid()), yaw = math.pi / 2, layer = 1 }
      climber.figure = { height = body.HEIGHT * metre, pitch = 0, shadow = false }
      climber.x, climber.y = wall - 0.45 * metre, floor
      local options =
        { from = { climber.x, floor }, edge = { wall, top }, to = { wall + 0.35 * metre, top }, hold = false }
      options.height, options.character = climber.figure.height, climber.character
      anim.timer(PAUSE, function()
        climber.motion = climb:start(each.row, options)
      end)
      actors[#actors + 1] = climber
      actors[#actors + 1] =
        { rectangle = { 0.8 * metre, floor - top }, origin = { 0, 0 }, x = wall, y = top, color = STONE }
      actors[#actors + 1] = { rectangle = { across + 1, 3 }, x = middle, y = floor + 1, color = STONE }
      actors[#actors + 1] = show.label(each.row.name, middle, floor + 6, across)
    end
    return { size = { width, height }, duration = longest + 2.5 * PAUSE, background = show.PAPER, actors = actors }
  end
end
