-- Checks and copies one row of a table of states. Private.
local root = (...):match("^(.*)%.states%.[^.]*$")
local blend_space = require(root .. ".base.blend_space")
local check = require(root .. ".base.check")
local params = require(root .. ".states.params")

---@class anim.StateRow
---@field name string
---@field index integer in its table's `shown`
---@field place string names it in errors
---@field when? fun(params: table): any
---@field action boolean
---@field buffer number
---@field spans { name: string, from: number, to: number }[]
---@field clip? any nil for a blend, and for a climb whose rows name their own
---@field blend? anim.BlendSpace
---@field by? anim.ParamReader
---@field climb? anim.Climb
---@field loop? boolean
---@field speed number
---@field fade? number
---@field sync boolean
---@field mirror? boolean
---@field root_motion? boolean
---@field events? table

local rows = {}

-- stylua: ignore
local KEYS = check.keys(
  1, "when", "action", "buffer", "spans", "clip", "blend", "by", "climb", "loop", "speed", "fade", "sync", "mirror",
  "root_motion", "events"
)

---The keys that each kind of row has no use for.
local REFUSED = {
  action = { "loop", "sync", "blend" },
  blend = { "clip", "spans" },
  climb = { "mirror", "root_motion", "events" },
}

---@return (fun(params: table): any)?
local function read_when(when, call, place)
  if type(when) == "string" then
    return function(source)
      return source[when]
    end
  elseif when ~= nil and not check.can_call(when) then
    check.expected(when, call, place, "a key or a function")
  end
  return when
end

---@return { name: string, from: number, to: number }[]
local function read_spans(data, call, place)
  local spans = {}
  for name, span in next, data == nil and {} or check.type(data, "table", call, place) do
    if type(name) ~= "string" then
      check.expected(name, call, place, "a name for each key")
    end
    local within = ("%s, %s"):format(place, check.describe(name))
    if #check.list(span, call, within) ~= 2 then
      check.fail(call, "%s: expected {from, to}, got %d values", within, #span)
    elseif check.not_negative(span[1], call, within) >= check.number(span[2], call, within) then
      check.fail(
        call,
        "%s: from must be before to, got {%s, %s}",
        within,
        check.describe(span[1]),
        check.describe(span[2])
      )
    end
    spans[#spans + 1] = { name = name, from = span[1], to = span[2] }
  end
  return spans
end

---@return any clip
local function read_clip(clip, call, place)
  if type(clip) ~= "string" and type(clip) ~= "number" and type(clip) ~= "table" then
    check.expected(clip, call, place, "a tag or a clip, or its name or index")
  end
  return clip
end

---@param row anim.StateRow
---@param data table
---@param call string
local function read_what_plays(row, data, call)
  local place = row.place
  if data.blend ~= nil then
    row.blend = blend_space.new(data.blend, call, place .. ", blend")
    row.by = params.reader(data.by, row.blend.dimensions, call, place .. ", by")
  elseif data.by ~= nil then
    check.fail(call, "%s, by: it is for a row with a blend", place)
  elseif data.clip ~= nil then
    row.clip = read_clip(data.clip, call, place .. ", clip")
  elseif data.climb == nil then
    row.clip = row.name
  end
  if data.climb ~= nil and not require(root .. ".climb.table").is(data.climb) then
    check.expected(data.climb, call, place .. ", climb", "an anim.Climb")
  end
  row.climb = data.climb
  if data.events ~= nil then
    row.events = {}
    for key, value in next, check.type(data.events, "table", call, place .. ", events") do
      row.events[key] = type(value) == "table" and not check.can_call(value) and check.copy(value) or value
    end
  end
end

---@param data any
---@param index integer
---@param call string
---@return anim.StateRow
function rows.compile(data, index, call)
  local place = "row " .. index
  local name = check.type(check.type(data, "table", call, place)[1], "string", call, place .. ", name")
  place = ("%s (%s)"):format(place, check.describe(name))
  check.options(data, KEYS, call, place)
  local row = { name = name, index = index, place = place, when = read_when(data.when, call, place .. ", when") }
  for _, key in ipairs({ "action", "loop", "sync", "mirror", "root_motion" }) do
    if data[key] ~= nil then
      row[key] = check.type(data[key], "boolean", call, place .. ", " .. key)
    end
  end
  row.action, row.sync = row.action or data.climb ~= nil, row.sync or false
  read_what_plays(row, data, call)
  for _, kind in ipairs({ "action", "blend", "climb" }) do
    for _, key in ipairs(row[kind] and REFUSED[kind] or {}) do
      if data[key] ~= nil then
        check.fail(call, "%s, %s: it is not for %s %s", place, key, kind == "action" and "an" or "a", kind)
      end
    end
  end
  if row.action then
    row.loop = false
  elseif data.buffer ~= nil then
    check.fail(call, "%s, buffer: it is for a row with action = true", place)
  end
  row.buffer = data.buffer == nil and 0 or check.not_negative(data.buffer, call, place .. ", buffer")
  row.speed = data.speed == nil and 1.0 or check.positive(data.speed, call, place .. ", speed") + 0.0
  row.fade = data.fade ~= nil and check.not_negative(data.fade, call, place .. ", fade") or nil
  row.spans = read_spans(data.spans, call, place .. ", spans")
  return row
end

---The clip that a transition goes through, as a row that plays once.
---@param clip any
---@param index integer
---@param call string
---@param place string
---@return anim.StateRow
function rows.via(clip, index, call, place)
  local row = rows.compile({ "via", clip = read_clip(clip, call, place), loop = false }, index, call)
  row.place = place
  return row
end

---@param row anim.StateRow
---@return boolean
function rows.always_holds(row)
  return not (row.when or row.action)
end

---@param states anim.StateTable
---@param name any
---@param call string
---@param place string
---@return anim.StateRow
function rows.find(states, name, call, place)
  if not states.named[name] then
    check.fail(call, "%s: unknown state %s%s", place, check.describe(name), check.hint(name, check.names(states.named)))
  end
  return states.named[name]
end

---Refuses a span that starts after its row's clip has ended.
---@param row anim.StateRow
---@param seconds number the clip's length
---@param call string
function rows.check_spans(row, seconds, call)
  for _, span in ipairs(row.spans) do
    if span.from >= seconds then
      local name, from, length = check.describe(span.name), check.describe(span.from), check.describe(seconds)
      check.fail(call, "%s, spans, %s: it starts at %s s, and the clip lasts %s s", row.place, name, from, length)
    end
  end
end

return rows
