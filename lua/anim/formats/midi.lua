-- anim.load_tempo and anim.parse_tempo: the tempo, metre and markers of a Standard MIDI File.
local root = (...):match("^(.*)%.formats%.[^.]*$")
local check = require(root .. ".base.check")
local cursors = require(root .. ".formats.cursor")
local file = require(root .. ".io.file")
local limits = require(root .. ".io.limits")
local tempos = require(root .. ".time.tempo")

local META, END_OF_TRACK, MARKER, TEMPO, TIME_SIGNATURE = 0xFF, 0x2F, 0x06, 0x51, 0x58
local SYSEX, SYSEX_ESCAPE = 0xF0, 0xF7
local SMPTE_RATES = { [24] = 24, [25] = 25, [29] = 30000 / 1001, [30] = 30 }

---@class anim.MidiChange
---@field tick number
---@field order integer in the file
---@field key "bpm"|"metre"|"section"
---@field value number|string

---@param cursor anim.ByteCursor
---@param count integer bytes
---@return integer
local function big_endian(cursor, count)
  local value = 0
  for _ = 1, count do
    value = value * 256 + cursor:unsigned(1)
  end
  return value
end

---@param cursor anim.ByteCursor
---@return integer value of up to four bytes, with seven bits in each
local function variable_length(cursor)
  local value = 0
  for _ = 1, 4 do
    local byte = cursor:unsigned(1)
    value = value * 128 + byte % 128
    if byte < 128 then
      return value
    end
  end
  error(check.fail(cursor.call, "a number is longer than four bytes, at byte %d", cursor.at - 1))
end

---@param kind integer
---@param data anim.ByteCursor
---@return string? key of a tempo map's row
---@return any value
local function read_meta(kind, data)
  if kind == TEMPO then
    local microseconds = big_endian(data, 3)
    if microseconds < 60 then
      check.fail(data.call, "a tempo has beats of %d microseconds, at byte %d", microseconds, data.at - 1)
    end
    return "bpm", 6e7 / microseconds
  elseif kind == TIME_SIGNATURE then
    local count, power = data:unsigned(1), data:unsigned(1)
    if count == 0 or power > 10 then
      check.fail(data.call, "a time signature of %d/%g is not valid, at byte %d", count, 2 ^ power, data.at - 1)
    end
    return "metre", count * 4 / 2 ^ power
  elseif kind == MARKER then
    -- Some programs pad the text, or end it as C does.
    local name = data:bytes(data:left()):match("^[^%z]*"):match("%S.*")
    return name and "section", name and name:match("^.*%S")
  end
end

---@param track anim.ByteCursor
---@param tick number at which it starts
---@param changes anim.MidiChange[] gains the track's
---@return number tick at which it ends
local function read_track(track, tick, changes)
  local data_bytes -- of the last channel message, whose status the next may leave out
  while track:left() > 0 do
    tick = tick + variable_length(track)
    local status = track:unsigned(1)
    if status == META then
      local kind = track:unsigned(1)
      if kind == END_OF_TRACK then
        break
      end
      local key, value = read_meta(kind, track:section(variable_length(track)))
      changes[#changes + 1] = key and { tick = tick, order = #changes, key = key, value = value }
    elseif status == SYSEX or status == SYSEX_ESCAPE then
      track:skip(variable_length(track))
    elseif status >= 0x80 and status < SYSEX then
      data_bytes = (status >= 0xC0 and status < 0xE0) and 1 or 2
      track:skip(data_bytes)
    elseif status < 0x80 and data_bytes then
      track:skip(data_bytes - 1)
    else
      check.fail(track.call, "no event starts with 0x%02X, at byte %d", status, track.at - 1)
    end
  end
  return tick
end

---@param header anim.ByteCursor at its division
---@return fun(ticks: number, bpm: number): number beats
local function read_division(header)
  local high, low = header:unsigned(1), header:unsigned(1)
  local rate = SMPTE_RATES[256 - high]
  if high < 128 and high + low > 0 then
    return function(ticks)
      return ticks / (high * 256 + low)
    end
  elseif not rate or low == 0 then
    check.fail(header.call, "its header gives no valid length for a tick")
  end
  return function(ticks, bpm)
    return ticks / (rate * low) * bpm / 60
  end
end

---Of the tempos or metres on one tick the last holds, and its markers make one name.
---@param changes anim.MidiChange[]
---@param to_beats fun(ticks: number, bpm: number): number
---@return anim.TempoRow[]
local function to_rows(changes, to_beats)
  table.sort(changes, function(a, b)
    return a.tick < b.tick or a.tick == b.tick and a.order < b.order
  end)
  local rows, tick, bpm, names = { { beat = 0 } }, 0, 120, {}
  for _, change in ipairs(changes) do
    local row = rows[#rows]
    if change.tick > tick then
      local beat = row.beat + to_beats(change.tick - tick, bpm)
      -- Rounding must not carry a row off the whole beat that it is on.
      row = { beat = math.abs(beat - math.floor(beat + 0.5)) < 1e-9 and math.floor(beat + 0.5) or beat }
      rows[#rows + 1], tick = row, change.tick
    end
    if change.key == "section" then
      local list = names[row] or {}
      list[#list + 1] = not list[change.value] and change.value or nil
      names[row], list[change.value] = list, true
    else
      row[change.key] = change.value --[[@as number]]
    end
    bpm = row.bpm or bpm
  end
  for row, list in pairs(names) do
    row.section = table.concat(list, ", ")
  end
  return rows
end

local midi = {}

---@param bytes string
---@return integer? first byte of its header; nil if it is not MIDI
function midi.find(bytes)
  return bytes:match("^()MThd") or bytes:match("^RIFF....RMIDdata....()MThd")
end

---@param bytes string
---@param call string with the file's name, if there is one
---@return anim.Tempo
local function read(bytes, call)
  local first = midi.find(bytes)
  if not first then
    check.fail(call, #bytes == 0 and "it is empty" or "it is not a MIDI file; `anim beat` finds a recording's tempo")
  end
  limits.check_size(#bytes, "MIDI", call)
  local cursor = cursors.new(bytes, first + 4, #bytes, call)
  local header = cursor:section(big_endian(cursor, 4))
  local format, tracks = big_endian(header, 2), big_endian(header, 2)
  if format > 2 then
    check.fail(call, "its format is %d, and MIDI has only 0, 1 and 2", format)
  end
  local to_beats, changes, start, index = read_division(header), {}, 0.0, 1
  while index <= tracks do
    cursor.call = ("%s: track %d"):format(call, index)
    local name = cursor:bytes(4)
    local chunk = cursor:section(big_endian(cursor, 4))
    if name == "MTrk" then
      local ending = read_track(chunk, start, changes)
      -- The tracks of format 2 play one after another.
      start, index = format == 2 and ending or start, index + 1
    end
  end
  return (tempos.get(to_rows(changes, to_beats), call))
end

---@param name string
---@return anim.Tempo
function midi.load(name)
  local call = "anim.load_tempo"
  return (read(file.read(name, call), call .. ": " .. name))
end

---@param bytes string
---@return anim.Tempo
function midi.parse(bytes)
  local call = "anim.parse_tempo"
  return (read(file.check_bytes(bytes, call, "bytes"), call))
end

return midi
