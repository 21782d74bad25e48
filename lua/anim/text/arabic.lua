-- Finds how wide Arabic letters are once they join, with no shaper, from Unicode's presentation forms. Private.

-- How many forms each letter from U+0621 has, in order from U+FE80: alone, final, initial and medial.
local COUNTS = "122224242444442222444444440000004444444224"
local TATWEEL = 0x640

local alone, counts = {}, { [TATWEEL] = 4 }
do
  local code, form = 0x621, 0xFE80
  for digit in COUNTS:gmatch(".") do
    local count = tonumber(digit)
    if count > 0 then
      alone[code], counts[code] = form, count
    end
    code, form = code + 1, form + count
  end
end

---@param left anim.Letter? the earlier
---@param right anim.Letter?
---@return boolean
local function joins(left, right)
  return left ~= nil and right ~= nil and counts[left.codes[1]] == 4 and (counts[right.codes[1]] or 0) > 1
end

---@param letters anim.Letter[]
---@param index integer
---@return integer? code of that letter's form among its neighbours
return function(letters, index)
  local letter = letters[index]
  local form = alone[letter.codes[1]]
  return form and form + (joins(letters[index - 1], letter) and 1 or 0) + (joins(letter, letters[index + 1]) and 2 or 0)
end
