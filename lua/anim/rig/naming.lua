-- Reads roles and sides from joints' names. Private.
local root = (...):match("^(.*)%.rig%.[^.]*$")
local schemes = require(root .. ".rig.schemes")

local TRUNK = { "hips", "spine1", "spine2", "spine3", "neck", "head" }
local LIMBS = { "upper_arm", "forearm", "hand", "thigh", "shin", "foot" }

local naming = {}

---Lower case for ASCII alone, since string.lower goes by the locale.
---@param text string
---@return string
local function lower(text)
  return (text:gsub("[A-Z]", function(letter)
    return string.char(letter:byte() + 32)
  end))
end

---@param scheme anim.Scheme
---@return table<string, string> choices by role: names, with `|` between them
function naming.spell(scheme)
  local names, trunk, limbs = {}, scheme.trunk:gmatch("%S+"), scheme.limbs:gmatch("%S+")
  for _, role in ipairs(TRUNK) do
    names[role] = trunk()
  end
  for _, part in ipairs(LIMBS) do
    local name = limbs()
    names[part .. "_l"], names[part .. "_r"] = name:gsub("%?", scheme.sides[1]), (name:gsub("%?", scheme.sides[2]))
  end
  return names
end

local SPELLINGS = {}
for i, scheme in ipairs(schemes.all) do
  SPELLINGS[i] = naming.spell(scheme)
end

---@param names (string|false)[]
---@return table<string, integer> index the first joint with each plain name
local function plain_index(names)
  local index, deforms = {}, {}
  for joint, name in ipairs(names) do
    local plain = name and lower(name:match("[^:|]*$", -120)):gsub("[^a-z0-9]", "") or ""
    local deform = plain:sub(1, 3) == "def"
    for _, prefix in ipairs(schemes.prefixes) do
      plain = plain:match("^" .. prefix .. "(.+)") or plain
    end
    -- A Rigify export may have its control bones too, under the same plain names.
    if not index[plain] or deform and not deforms[plain] then
      index[plain], deforms[plain] = joint, deform
    end
  end
  return index
end

---@param names (string|false)[]
---@return table<string, integer> joints by role
---@return integer count of those
function naming.roles(names)
  local index, best, most = plain_index(names), {}, 0
  for _, spelling in ipairs(SPELLINGS) do
    local found, count = {}, 0
    for role, choices in pairs(spelling) do
      for name in choices:gmatch("[^|]+") do
        found[role] = found[role] or index[name]
      end
      count = count + (found[role] and 1 or 0)
    end
    if count > most then
      best, most = found, count
    end
  end
  return best, most
end

local SIDES = { l = "_l", left = "_l", r = "_r", right = "_r" }

---@param name string|false
---@return "_l"|"_r"|nil
function naming.side(name)
  for word in lower((name or ""):gsub("([a-z])([A-Z])", "%1 %2")):gmatch("[a-z]+") do
    if SIDES[word] then
      return SIDES[word]
    end
  end
end

---Whether a joint is from 3ds Max Biped, in any language.
---@param name string|false
---@return boolean
function naming.is_biped(name)
  return name and lower(name):find("bip%d") ~= nil
end

return naming
