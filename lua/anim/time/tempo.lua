-- anim.tempo: a map between a song's seconds and its beats, with its bars and sections.
local root = (...):match("^(.*)%.time%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.ffi.init")
local getmetatable = require(root .. ".native.getmetatable")

local tempos = {}

tempos.MAX_SECONDS = 1e10 -- with the highest bpm, this keeps each whole count exact

---The lowest and highest value of each number in a map.
local RANGES = {
  beat = { 0, 1e9 },
  bpm = { 0.001, 1e6 },
  metre = { 0.001, 1e6 },
  offset = { -tempos.MAX_SECONDS, tempos.MAX_SECONDS },
  stop = { 0, 1e6 },
}

---What a row may change, in the order that `tosource` writes it.
local CHANGES = { "bpm", "stop", "metre", "section" }
local ROW_KEYS = check.keys("beat", "bpm", "stop", "metre", "section")
local KEYS = check.keys("offset", "bpm", "metre")

---@class anim.TempoRow
---@field beat number from 0
---@field bpm? number beats a minute, from here on
---@field stop? number seconds for which the count stands still on this beat
---@field metre? number beats in a bar, from here on; a bar starts here
---@field section? string names the part of the song that starts here

---@class anim.TempoData
---@field [integer] anim.TempoRow in order of their beats
---@field offset? number the time of beat 0, in seconds; 0
---@field bpm? number until a row changes it; 120
---@field metre? number until a row changes it; 4

---@class anim.Section
---@field name string
---@field from number its first beat
---@field to? number the next section's first beat; the last has none

---@class anim.Tempo
---@field [1] { map: any, rows: anim.TempoRow[], offset: number }
local Tempo = { __name = "anim.Tempo" }
Tempo.__index = Tempo

---@param self any
---@param call string
local function state_of(self, call)
  return check.object(self, Tempo, call)[1]
end

---@param beat number
---@return number seconds at which it falls; for a beat with a stop, at which the stop begins
function Tempo:seconds(beat)
  return (state_of(self, "tempo:seconds").map:seconds(check.number(beat, "tempo:seconds", "beat")))
end

---@param seconds number
---@return number beats 0 on the first beat, and negative before it
function Tempo:beats(seconds)
  return (state_of(self, "tempo:beats").map:beats(check.number(seconds, "tempo:beats", "seconds")))
end

---@param beat? number 0
---@return number beats_a_minute
function Tempo:bpm(beat)
  return (state_of(self, "tempo:bpm").map:bpm(check.optional(beat, 0, "tempo:bpm", "beat")))
end

---@param beat? number 0
---@return number beats in a bar
function Tempo:metre(beat)
  return (state_of(self, "tempo:metre").map:metre(check.optional(beat, 0, "tempo:metre", "beat")))
end

---@param beat number
---@return number bars since beat 0, with a fraction
function Tempo:bars(beat)
  return (state_of(self, "tempo:bars").map:bars(check.number(beat, "tempo:bars", "beat")))
end

---@param bar number from 0
---@return number beat
function Tempo:bar_start(bar)
  return (state_of(self, "tempo:bar_start").map:bar_start(check.number(bar, "tempo:bar_start", "bar")))
end

---@return anim.Section[] sections a new list, in order; a name may come more than once
function Tempo:sections()
  local sections = {}
  for _, row in ipairs(state_of(self, "tempo:sections").rows) do
    if row.section then
      if #sections > 0 then
        sections[#sections].to = row.beat
      end
      sections[#sections + 1] = { name = row.section, from = row.beat }
    end
  end
  return sections
end

---The first section of this name.
---@param name string
---@return number from its first beat
---@return number? to the next section's first beat
function Tempo:section(name)
  local call, names = "tempo:section", {}
  state_of(self, call)
  check.type(name, "string", call, "name")
  for i, section in ipairs(self:sections()) do
    if section.name == name then
      return section.from, section.to
    end
    names[i] = section.name
  end
  error(check.fail(call, "no section is named %s%s", check.describe(name), check.hint(name, names)))
end

---@param value number|string
---@return string source which reads back as the same value
local function literal(value)
  if type(value) == "string" then
    return '"'
      .. value:gsub('[%z\1-\31\127"\\]', function(byte)
        return ("\\%03d"):format(byte:byte())
      end)
      .. '"'
  end
  local text = ("%.15g"):format(value)
  return ((tonumber(text) == value and text or ("%.17g"):format(value)):gsub(",", "."))
end

---@return string source a Lua table, from which `anim.tempo` makes the same map
function Tempo:tosource()
  local state = state_of(self, "tempo:tosource")
  local lines = { "{", ("  offset = %s,"):format(literal(state.offset)) }
  for _, row in ipairs(state.rows) do
    local fields = { "beat = " .. literal(row.beat) }
    for _, key in ipairs(CHANGES) do
      fields[#fields + 1] = row[key] and key .. " = " .. literal(row[key])
    end
    lines[#lines + 1] = "  { " .. table.concat(fields, ", ") .. " },"
  end
  return table.concat(lines, "\n") .. "\n}"
end

---@param source table
---@param key string
---@param call string
---@param prefix string of the place
---@return any value which may be nil
local function field(source, key, call, prefix)
  local value, range = source[key], RANGES[key]
  if type(value) == "nil" and key ~= "beat" then
    return nil
  elseif range then
    return check.range(value, range[1], range[2], call, prefix .. key)
  end
  return (check.type(value, "string", call, prefix .. key))
end

---Rows on the same beat become one, and the first is on beat 0.
---@param data any
---@param call string
---@param prefix string of each place
---@return anim.TempoRow[]
local function read_rows(data, call, prefix)
  local count = 0
  for key in next, data do
    if type(key) == "number" and key >= 1 and key % 1 == 0 then
      count = count + 1
    elseif not KEYS[key] then
      check.fail(call, "%sunknown key %s%s", prefix, check.describe(key), check.hint(key, check.names(KEYS)))
    end
  end
  local last = { beat = 0, bpm = field(data, "bpm", call, prefix), metre = field(data, "metre", call, prefix) }
  local rows = { last }
  for i = 1, count do
    local place = ("%srow %d"):format(prefix, i)
    local given = check.options(data[i], ROW_KEYS, call, place)
    local beat = field(given, "beat", call, place .. ": ")
    if beat < last.beat then
      local cause = "%s: beat: %s comes before the last row's %s; put the rows in order"
      check.fail(call, cause, place, check.describe(beat), check.describe(last.beat))
    elseif beat > last.beat then
      last = { beat = beat }
      rows[#rows + 1] = last
    end
    for _, key in ipairs(CHANGES) do
      local value = field(given, key, call, place .. ": ")
      if value and last[key] then
        check.fail(call, "%s: %s: beat %s has one already", place, key, check.describe(beat))
      end
      last[key] = value or last[key]
    end
  end
  rows[1].bpm, rows[1].metre = rows[1].bpm or 120, rows[1].metre or 4
  return rows
end

---A map as it is, or else the map that a table describes.
---@param data any
---@param call string
---@param place? string for an option of another call
---@return anim.Tempo
function tempos.get(data, call, place)
  if getmetatable(check.type(data, "table", call, place or "argument 1")) == Tempo then
    return data
  end
  local prefix = place and place .. ": " or ""
  local rows, offset = read_rows(data, call, prefix), field(data, "offset", call, prefix) or 0
  return setmetatable({ { map = core.tempo_map(rows, offset), rows = rows, offset = offset } }, Tempo)
end

---The same song, counted at another tempo or from another moment.
---@param tempo anim.Tempo
---@param factor number beats for each of the old
---@param seconds number by which they come later
---@return anim.Tempo
function tempos.adjusted(tempo, factor, seconds)
  local data = { offset = math.floor((tempo[1].offset + seconds) * 1e6 + 0.5) / 1e6 }
  for i, row in ipairs(tempo[1].rows) do
    data[i] = check.copy(row)
    data[i].beat, data[i].bpm = row.beat * factor, row.bpm and row.bpm * factor
  end
  return (tempos.get(data, "anim.tempo"))
end

---@param data anim.TempoData|anim.Tempo
---@return anim.Tempo
function tempos.new(data)
  return (tempos.get(data, "anim.tempo"))
end

return tempos
