-- A text that is revealed by whole UTF-8 characters. Private.
local root = (...):match("^(.*)%.tween%.values%.[^.]*$")
local check = require(root .. ".base.check")

local CHARACTERS_A_SECOND = 30

---@param text any
---@param rate any characters a second
---@param call string
---@param place string what goes before an argument's name in an error
---@return anim.Value value whose curve makes no garbage between characters
---@return number seconds
return function(text, rate, call, place)
  check.type(text, "string", call, place .. "text")
  rate = rate == nil and CHARACTERS_A_SECOND or check.positive(rate, call, place .. "rate")
  local ends = { [0] = 0 }
  for after in text:gmatch(".[\128-\191]*()") do
    ends[#ends + 1] = after - 1
  end
  local count, shown, prefix = #ends, 0, ""
  local function reveal(eased)
    local wanted = math.max(0, math.min(count, math.floor(eased * count + 1e-6)))
    if wanted ~= shown then
      shown, prefix = wanted, text:sub(1, ends[wanted])
    end
    return prefix
  end
  local function begin()
    return reveal
  end
  return { begin = begin, is_text = true }, check.number(count / rate, call, place .. "the time that it takes")
end
