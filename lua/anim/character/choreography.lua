-- anim.choreography: lays rows of routines out over a song's bars and sections. The core joins them into one.
local root = (...):match("^(.*)%.character%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.core")
local routines = require(root .. ".data.routines")
local tempos = require(root .. ".time.tempo")

local CALL = "anim.choreography"
local KEYS = check.keys("bpm", "metre", "tempo", "bars")
local ROW_KEYS = check.keys(1, "bars", "beats", "section", "mirror")

local SHORTEST, MOST_ROWS = core.choreography_limits()

---A tempo map does not say where its last section ends.
local LAST_SECTION_BARS = 64

---@class anim.ChoreographyRow
---@field [1] string|anim.Routine|anim.RoutineData
---@field bars? number
---@field beats? number in place of `bars`
---@field section? string danced in each of the tempo map's sections of this name
---@field mirror? boolean

---@class anim.ChoreographyData
---@field [integer] anim.ChoreographyRow
---@field bpm? number by default the first routine's
---@field metre? number beats in a bar; 4
---@field tempo? anim.Tempo|anim.TempoData in place of `bpm` and `metre`
---@field bars? number the length of the whole

---@param given any
---@param call string
---@param compiled table<any, anim.Routine> by what each came from
---@return anim.ChoreographyRow row which holds an anim.Routine
local function read_row(given, call, compiled)
  local row = check.copy(check.options(check.type(given, "table", call, "the row"), ROW_KEYS, call))
  local source = row[1]
  if type(source) == "string" then
    source = routines[source]
      or check.fail(call, "unknown routine %s%s", check.describe(source), check.hint(source, check.names(routines)))
  end
  local routine = compiled[source] or core.compile_routine(source, call)
  if select(3, core.routine_bpm(routine)) then
    check.fail(call, "a row cannot hold another choreography; list its rows")
  end
  compiled[source] = routine
  row[1] = check.flag(row.mirror, false, call, "mirror") and routine:mirror() or routine
  if row.bars ~= nil and row.beats ~= nil then
    check.fail(call, "give `bars` or `beats`, not both")
  elseif row.bars ~= nil or row.beats ~= nil then
    check.positive(row.bars or row.beats, call, row.bars and "bars" or "beats")
  elseif row.section == nil then
    check.fail(call, "give it `bars`, `beats` or a `section`")
  end
  if row.section ~= nil then
    check.type(row.section, "string", call, "section")
  end
  row.call = call
  return row
end

---@param data anim.ChoreographyData
---@param first anim.Routine
---@return anim.Tempo
local function read_tempo(data, first)
  if data.tempo == nil then
    return (tempos.get({ bpm = data.bpm == nil and core.routine_bpm(first) or data.bpm, metre = data.metre }, CALL))
  elseif data.bpm ~= nil or data.metre ~= nil then
    check.fail(CALL, "tempo: it has its own `bpm` and `metre`")
  end
  return (tempos.get(data.tempo, CALL, "tempo"))
end

---@param rows table[]
---@param sections anim.Section[]
---@return table<string|false, table[]> rows by their section; false for those with none
local function by_section(rows, sections)
  local lists, names = { [false] = {} }, {}
  for i, section in ipairs(sections) do
    lists[section.name], names[i] = {}, section.name
  end
  for _, row in ipairs(rows) do
    local name = row.section or false
    if not lists[name] then
      local hint = names[1] and check.hint(name, names) or "; give a `tempo` that has sections"
      check.fail(row.call, "no section is named %s%s", check.describe(name), hint)
    end
    table.insert(lists[name], row)
  end
  return lists
end

---@class anim.ChoreographyPlan
---@field tempo anim.Tempo
---@field routines anim.Routine[]
---@field ends number[] the beat on which each gives way to the next

---Adds a row, up to a beat at most. What is too short to dance goes to the row before, or the first to the next.
---@param plan anim.ChoreographyPlan
---@param row table
---@param from number
---@param limit number
---@return number beat on which it ends
local function add(plan, row, from, limit)
  local tempo, count = plan.tempo, #plan.ends
  local to = row.beats and from + row.beats or row.bars and tempo:bar_start(tempo:bars(from) + row.bars) or limit
  if to - from < SHORTEST - 1e-9 and to < limit then
    check.fail(row.call, "it lasts %s beats, and a change needs %d", check.describe(to - from), SHORTEST)
  elseif count == MOST_ROWS then
    check.fail(CALL, "it is past the limit of %d changes", MOST_ROWS)
  end
  to = math.min(to, limit)
  if to - (plan.ends[count] or 0) >= SHORTEST - 1e-9 then
    plan.routines[count + 1], plan.ends[count + 1] = row[1], to
  elseif count > 0 then
    plan.ends[count] = to
  end
  return to
end

---Repeats rows from one beat to another. With none, the dancer stands.
local function fill(plan, rows, from, to)
  local i = 0
  while from < to do
    from, i = add(plan, rows[i % math.max(#rows, 1) + 1] or { core.routine({}) }, from, to), i + 1
  end
end

---@param data anim.ChoreographyData
---@return anim.Routine
return function(data)
  local rows, compiled = {}, {}
  for i = 1, check.rows(data, KEYS, CALL) do
    rows[i] = read_row(data[i], ("%s: row %d"):format(CALL, i), compiled)
  end
  local tempo = read_tempo(data, rows[1][1])
  local plan, sections = { tempo = tempo, routines = {}, ends = {} }, tempo:sections()
  local lists = by_section(rows, sections)
  local plain, finish = lists[false], data.bars ~= nil and tempo:bar_start(check.positive(data.bars, CALL, "bars"))
  if #plain < #rows then
    finish = finish or tempo:bar_start(tempo:bars(sections[#sections].from) + LAST_SECTION_BARS)
    fill(plan, plain, 0, math.min(sections[1].from, finish))
    for _, section in ipairs(sections) do
      local own = lists[section.name]
      fill(plan, own[1] and own or plain, section.from, math.min(section.to or finish, finish))
    end
  elseif finish then
    fill(plan, rows, 0, finish)
  else
    for _, row in ipairs(rows) do
      add(plan, row, plan.ends[#plan.ends] or 0, math.huge)
    end
  end
  if not plan.ends[1] then
    check.fail(CALL, "bars: it needs at least %d beats", SHORTEST)
  end
  return (core.choreography(plan.routines, plan.ends, tempo:bpm()))
end
