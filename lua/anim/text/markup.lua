-- Splits a text into letters, and reads its tags if it has markup. Private.
local root = (...):match("^(.*)%.text%.[^.]*$")
local check = require(root .. ".base.check")
local unicode = require(root .. ".text.unicode")

local MOST_BYTES = 4096
local LEAST, MOST = 1e-3, 1e6 -- of a tag's number

---What the open tags say of a letter.
---@class anim.TextSpan
---@field tag? string the innermost
---@field outer? anim.TextSpan
---@field color? number[]
---@field speed number a factor
---@field cps? number letters a second, in place of the text's rate
---@field wave? number how far it moves, as a share of the size
---@field shake? number

---A moment in the typing of a text: `count / rate + seconds`.
---@class anim.TypingTime
---@field count number
---@field seconds number

---What a reader takes for one character, and when it appears.
---@class anim.Letter: anim.TypingTime
---@field string string
---@field codes integer[]
---@field span anim.TextSpan

---@type anim.TextSpan
local PLAIN = { speed = 1 }

---@param value string
---@param least number
---@return number?
local function number(value, least)
  local whole, part = value:match("^(%d*)%.?(%d*)$") -- tonumber would follow the locale's decimal point
  local result = whole and #whole + #part <= 15 and tonumber(whole .. part)
  result = result and result / 10 ^ #part
  return result and result >= least and result <= MOST and result or nil
end

---@param value string
---@return number[]?
local function color(value)
  local digits = value:match("^#(%x+)$") or ""
  digits = #digits <= 4 and digits:gsub(".", "%0%0") or digits
  local channels = {}
  for pair in digits:gmatch("..") do
    channels[#channels + 1] = tonumber(pair, 16) / 255
  end
  return (#digits == 6 or #digits == 8) and channels or nil
end

---@param name "wave"|"shake"
---@param reach number
local function movement(name, reach)
  return {
    form = ("{%s} or {%s=2}"):format(name, name),
    open = function(span, value)
      local strength = value == "" and 1 or number(value, 0)
      span[name] = strength and strength * reach
      return strength
    end,
  }
end

---`open` changes a span, and gives nil for a bad value. A tag without it is a pause.
---@type table<string, { form: string, open?: fun(span: anim.TextSpan, value: string): any }>
local TAGS = {
  pause = { form = "{pause=0.5}, in seconds" },
  w = { form = "{w=0.5}, in seconds" },
  wave = movement("wave", 0.12),
  shake = movement("shake", 0.05),
  color = {
    form = "{color=#f80}, with 3, 4, 6 or 8 digits",
    open = function(span, value)
      span.color = color(value)
      return span.color
    end,
  },
  speed = {
    form = "{speed=2}, with a factor above 0",
    open = function(span, value)
      local factor = number(value, LEAST)
      span.speed = factor or 1
      return factor
    end,
  },
  cps = {
    form = "{cps=20} or {cps=*2}, with a number above 0",
    open = function(span, value)
      local factor = value:match("^%*(.*)$")
      local amount = number(factor or value, LEAST)
      span.speed, span.cps = factor and amount or 1, not factor and amount or span.cps
      return amount
    end,
  },
}

---@param text string
---@param at integer
---@param format string
local function fail(text, at, format, ...)
  local before = text:sub(1, at - 1):gsub("\r\n?", "\n")
  local _, newlines = before:gsub("\n", "")
  local _, column = before:reverse():match("^[^\n]*"):gsub("[^\128-\191]", "")
  check.fail("text", "line %d, column %d: " .. format, newlines + 1, column + 1, ...)
end

---@param text string
---@param at integer of a tag's brace
---@param span anim.TextSpan
---@return anim.TextSpan span
---@return number pause
---@return integer after
local function read_tag(text, at, span)
  local inside, after = text:match("^{([^{}]*)}()", at)
  if not inside then
    fail(text, at, "the tag in %s has no }; write {{ for a brace", check.describe(text:sub(at)))
  end
  local closes, name, value = inside:match("^(/?)([^=]*)=?(.*)$")
  local tag, quoted = TAGS[name], check.describe("{" .. inside .. "}")
  if not tag then
    fail(text, at, "unknown tag %s%s; write {{ for a brace", quoted, check.hint(name, check.names(TAGS)))
  elseif closes == "/" then
    if inside ~= "/" .. tostring(span.tag) then
      fail(text, at, "%s closes nothing%s", quoted, span.tag and ("; the open tag is {%s}"):format(span.tag) or "")
    end
    return span.outer, 0, after
  end
  local inner = check.copy(span)
  inner.tag, inner.outer = name, span
  local pause = not tag.open and number(value, 0)
  if not (pause or tag.open and tag.open(inner, value)) then
    fail(text, at, "expected %s, got %s", tag.form, quoted)
  end
  return pause and span or inner, pause or 0, after
end

local markup = {}

---Letters a second, by default.
markup.RATE = 30

---As in Ren'Py, a tag that is left open lasts to the end.
---@param text string
---@param has_tags boolean
---@return anim.Letter[] letters
---@return anim.TypingTime ending
function markup.parse(text, has_tags)
  if #text > MOST_BYTES then
    check.fail("text", "past the limit of %d bytes", MOST_BYTES)
  end
  local letters, span, count, seconds, at = {}, PLAIN, 0, 0, 1
  while at <= #text do
    local code, after = unicode.decode(text, at)
    local last, is_brace = letters[#letters], has_tags and text:sub(at, at) == "{"
    if not code then
      fail(text, at, "it is not UTF-8")
    elseif is_brace and text:sub(after, after) ~= "{" then
      local pause
      span, pause, after = read_tag(text, at, span)
      seconds = seconds + pause
    elseif last and unicode.continues(last.codes, code) then
      last.string, last.codes[#last.codes + 1] = last.string .. text:sub(at, after - 1), code
    else
      if span.cps then
        seconds = seconds + 1 / (span.cps * span.speed)
      else
        count = count + 1 / span.speed
      end
      letters[#letters + 1] =
        { string = text:sub(at, after - 1), codes = { code }, span = span, count = count, seconds = seconds }
      after = is_brace and after + 1 or after
    end
    at = after
  end
  return letters, { count = count, seconds = seconds }
end

---@param moment anim.TypingTime
---@param rate number
---@return number seconds
function markup.time_of(moment, rate)
  return moment.count / rate + moment.seconds
end

---@param letters anim.Letter[]
---@param ending anim.TypingTime
---@param rate number
---@param reveal number the share of the time that has passed
---@return integer count of the letters that have appeared
function markup.count_shown(letters, ending, rate, reveal)
  local count, now = #letters, (reveal + 1e-9) * markup.time_of(ending, rate)
  while count > 0 and markup.time_of(letters[count], rate) > now do
    count = count - 1
  end
  return count
end

---Makes a text safe to put inside markup, where it then shows as it is.
---@param text string
---@return string
function markup.escape(text)
  return (check.type(text, "string", "anim.escape_markup", "text"):gsub("{", "{{"))
end

return markup
