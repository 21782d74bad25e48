-- anim.states: a table of states, of which the first that holds wins.
local root = (...):gsub("%.init$", ""):match("^(.*)%.states$")
local bodies = require(root .. ".states.body")
local check = require(root .. ".base.check")
local facing = require(root .. ".states.facing")
local rows = require(root .. ".states.row")

---@class anim.Transition
---@field from? anim.StateRow nil for any
---@field to? anim.StateRow likewise
---@field fade? number
---@field via? anim.StateRow

---@class anim.StateTable
---@field rows anim.StateRow[]
---@field shown anim.StateRow[] the rows, and after them the clips that transitions go through
---@field named table<string, anim.StateRow>
---@field actions anim.StateRow[]
---@field spans table<string, boolean> the names of all the rows' spans
---@field fade number
---@field transitions anim.Transition[]
---@field facing? anim.Facing

---@class anim.States
---@field [1] anim.StateTable
local States = { __name = "anim.States" }
States.__index = States

local CALL, FADE = "anim.states", 0.2
local TABLE_KEYS = check.keys("fade", "transitions", "facing")
local TRANSITION_KEYS = check.keys("from", "to", "fade", "via")

---@param self anim.StateTable
---@param data any
local function add_row(self, data)
  local last = self.rows[#self.rows]
  local row = rows.compile(data, #self.rows + 1, CALL)
  if self.named[row.name] then
    check.fail(
      CALL,
      "%s: row %d has that name; to share a clip, give it as `clip`",
      row.place,
      self.named[row.name].index
    )
  elseif last and rows.always_holds(last) then
    check.fail(CALL, "%s: it can never win, since %s always holds", row.place, last.place)
  end
  self.rows[row.index], self.shown[row.index], self.named[row.name] = row, row, row
  self.actions[#self.actions + 1] = row.action and row or nil
  for _, span in ipairs(row.spans) do
    self.spans[span.name] = true
  end
end

---@param self anim.StateTable
---@param data any
---@param place string
local function add_transition(self, data, place)
  check.options(data, TRANSITION_KEYS, CALL, place)
  local transition = {
    from = data.from ~= nil and rows.find(self, data.from, CALL, place .. ", from") or nil,
    to = data.to ~= nil and rows.find(self, data.to, CALL, place .. ", to") or nil,
    fade = data.fade ~= nil and check.not_negative(data.fade, CALL, place .. ", fade") or nil,
  }
  if data.via ~= nil then
    transition.via = rows.via(data.via, #self.shown + 1, CALL, place .. ", via")
    self.shown[#self.shown + 1] = transition.via
  end
  self.transitions[#self.transitions + 1] = transition
end

---Puts a sprite or a character under this table's control.
---@param target anim.Sprite|anim.Character
---@param params? table the game's own, which is read in each update
---@param options? anim.BodyOptions
---@return anim.Body
function States:on(target, params, options)
  return (bodies.new(check.object(self, States, "states:on")[1], target, params, options))
end

---@param data anim.StatesData
---@return anim.States
return function(data)
  local count = check.rows(data, TABLE_KEYS, CALL)
  local self = { rows = {}, shown = {}, named = {}, actions = {}, spans = {}, transitions = {} }
  self.fade = data.fade == nil and FADE or check.not_negative(data.fade, CALL, "fade")
  self.facing = data.facing ~= nil and facing.compile(data.facing, CALL) or nil
  for index = 1, count do
    add_row(self, data[index])
  end
  if not rows.always_holds(self.rows[count]) then
    check.fail(CALL, 'expected a last row that always holds, such as { "idle" }')
  end
  for i, transition in ipairs(data.transitions == nil and {} or check.list(data.transitions, CALL, "transitions")) do
    add_transition(self, transition, "transition " .. i)
  end
  return setmetatable({ self }, States)
end
