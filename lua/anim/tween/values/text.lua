-- A text that is typed. Private.
local root = (...):match("^(.*)%.tween%.values%.[^.]*$")
local check = require(root .. ".base.check")
local error_context = require(root .. ".base.error_context")
local markup = require(root .. ".text.markup")
local values = require(root .. ".tween.values.init")

---@param curve anim.Curve
---@return anim.Value
local function value_of(curve)
  return values.of_curve(curve, { is_text = true })
end

---Ever longer starts of it, by whole UTF-8 characters.
---@param text string
---@param rate number
---@return anim.Value value
---@return number seconds
local function by_prefixes(text, rate)
  local ends = { [0] = 0 }
  for after in text:gmatch(".[\128-\191]*()") do
    ends[#ends + 1] = after - 1
  end
  local count, shown, prefix = #ends, 0, ""
  return value_of(function(eased)
    local wanted = math.max(0, math.min(count, math.floor(eased * count + 1e-6)))
    if wanted ~= shown then
      shown, prefix = wanted, text:sub(1, ends[wanted])
    end
    return prefix
  end),
    count / rate
end

---All of it at once, with a second value for the actor's `reveal`.
---@param text string
---@param rate number
---@param actor table
---@return anim.Value value
---@return number seconds
local function by_reveal(text, rate, actor)
  local letters, ending = markup.parse(text, actor.markup == true)
  local seconds = markup.time_of(ending, rate)
  local own_rate = actor.rate == nil and markup.RATE or check.positive(actor.rate, "", "the actor's rate")
  local value = value_of(function()
    return text
  end)
  -- Pauses take another share of the time at the actor's own rate, which `reveal` goes by.
  value.reveal = value_of(function(eased)
    local last = letters[markup.count_shown(letters, ending, rate, eased)]
    return eased >= 1 and 1 or last and markup.time_of(last, own_rate) / markup.time_of(ending, own_rate) or 0
  end)
  return value, seconds
end

---@param target any
---@param field any
---@param text any
---@param rate any characters a second
---@param call string
---@param place string what goes before an argument's name in an error
---@return anim.Value value whose curve makes no garbage between characters
---@return number seconds
return function(target, field, text, rate, call, place)
  check.type(text, "string", call, place .. "text")
  -- In such an actor, the start of a text would break its lines elsewhere, or cut a tag in two.
  local is_laid_out = field == "text"
    and type(target) == "table"
    and rawget(target, "reveal")
    and (rawget(target, "wrap") or rawget(target, "markup"))
  rate = rate == nil and is_laid_out and target.rate or rate
  rate = rate == nil and markup.RATE or check.positive(rate, call, place .. "rate")
  local where = place == "" and call or call .. ": " .. place:gsub(", $", "")
  local value, seconds = error_context.call(where, is_laid_out and by_reveal or by_prefixes, text, rate, target)
  return value, check.number(seconds, call, place .. "the time that it takes")
end
