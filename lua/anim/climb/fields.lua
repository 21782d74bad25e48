-- The fields of a row, to which a game may add its own: telling those from typos, and copying
-- them. Private.
local root = (...):match("^(.*)%.climb%.[^.]*$")
local ascii_lower = require(root .. ".base.ascii_lower")
local check = require(root .. ".base.check")
local getmetatable = require(root .. ".native.getmetatable")

local fields = {}

---In a key of this many letters, two wrong ones still count as a typo.
local LONG = 8

---Whether a word is a typo of a key. This is stricter than `check.hint`, since a
---match refuses the word: "note" must not pass for "name", nor "flip" for "clip".
---@param word string
---@param key string
---@return boolean
local function is_typo(word, key)
  word = ascii_lower((word:gsub("^_+", "")))
  local shorter, head, tail = math.min(#word, #key), 0, 0
  while head < shorter and word:byte(head + 1) == key:byte(head + 1) do
    head = head + 1
  end
  while head + tail < shorter and word:byte(#word - tail) == key:byte(#key - tail) do
    tail = tail + 1
  end
  local typed, meant = word:sub(head + 1, #word - tail), key:sub(head + 1, #key - tail)
  if #key >= LONG then
    return #typed <= 2 and #meant <= 2
  elseif #typed == 1 and #meant == 1 then
    return head > 0
  end
  return #typed + #meant <= 1 or #typed == 2 and typed:reverse() == meant
end

---Refuses keys that are not names, or that are nearly known ones.
---@param data table
---@param known table<string, boolean>
---@param call string
---@param place string
function fields.check(data, known, call, place)
  for word in next, data do
    if type(word) ~= "string" then
      check.fail(call, "%s: unknown key %s", place, check.describe(word))
    elseif not known[word] then
      for _, key in ipairs(check.names(known)) do
        if is_typo(word, key) then
          check.fail(call, '%s: unknown key %s (did you mean "%s"?)', place, check.describe(word), key)
        end
      end
    end
  end
end

---Copies a table and the plain tables in it. Objects, which have metatables, are shared.
---@param data table
---@return table
function fields.copy(data)
  local copies, waiting = { [data] = {} }, { data }
  while waiting[1] do
    local source = table.remove(waiting)
    for key, value in next, source do
      if type(value) == "table" and getmetatable(value) == nil and not copies[value] then
        copies[value], waiting[#waiting + 1] = {}, value
      end
      copies[source][key] = copies[value] or value
    end
  end
  return copies[data]
end

return fields
