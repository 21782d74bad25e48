-- Reads roles and sides from joints' names. Private.
local root = (...):match("^(.*)%.rig%.[^.]*$")
local lower = require(root .. ".base.ascii_lower")
local schemes = require(root .. ".rig.schemes")

local TRUNK = { "hips", "spine1", "spine2", "spine3", "neck", "head" }
local LIMBS = { "upper_arm", "forearm", "hand", "thigh", "shin", "foot" }

---@type string[] Of two roles that may have one name, such as "leg", the earlier gets it.
local ORDER = {}
for _, role in ipairs(TRUNK) do
  ORDER[#ORDER + 1] = role
end
for _, part in ipairs(LIMBS) do
  ORDER[#ORDER + 1], ORDER[#ORDER + 2] = part .. "_l", part .. "_r"
end

local NEAR = 3 -- two joints with roles are connected if at most this many links apart
local BODY = 8 -- this many roles make it a humanoid

local naming = {}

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

local SPELLINGS, KNOWN = {}, {}
for i, scheme in ipairs(schemes.all) do
  SPELLINGS[i] = naming.spell(scheme)
end
for _, form in ipairs({ "?%0", "%0?" }) do
  for _, sides in ipairs({ { "l", "r" }, { "left", "right" } }) do
    local limbs = schemes.plain.limbs:gsub("[a-z]+", form)
    SPELLINGS[#SPELLINGS + 1] = naming.spell({ sides = sides, trunk = schemes.plain.trunk, limbs = limbs })
  end
end
for _, spelling in ipairs(SPELLINGS) do
  for _, choices in pairs(spelling) do
    for name in choices:gmatch("[^|]+") do
      KNOWN[name] = true
    end
  end
end

---@param name string|false
---@param numbered boolean whether to drop a number that an exporter put after every name
---@return string plain
---@return boolean deforms whether it is one of Rigify's deforming bones
local function plain_name(name, numbered)
  local own = name and name:match("[^:|]*$", -120) or ""
  local plain = lower(numbered and own:gsub("[_.]%d+$", "") or own):gsub("[^a-z0-9]", "")
  local deforms = plain:sub(1, 3) == "def"
  for _, prefix in ipairs(schemes.prefixes) do
    plain = plain:match("^" .. prefix .. "(.+)") or plain
  end
  return plain, deforms
end

---The prefix on the name of the hips, such as a character's own name.
---@param plains string[]
---@return string?
local function own_prefix(plains)
  for _, plain in ipairs(plains) do
    local prefix = plain:match("^(.+)hips$") or plain:match("^(.+)pelvis$")
    if prefix then
      return prefix
    end
  end
end

---Of joints with one plain name, it takes a deforming bone before a control, and then one that is
---joined to the body before a mesh that is named after a part of it.
---@param plains string[]
---@param deforms boolean[]
---@param parents anim.Parents
---@return table<string, integer> index
local function plain_index(plains, deforms, parents)
  local index, ranks, joined = {}, {}, {}
  for joint, parent in pairs(parents) do
    for _ = 1, NEAR do
      if parent and KNOWN[plains[joint]] and KNOWN[plains[parent]] and plains[joint] ~= plains[parent] then
        joined[joint], joined[parent] = true, true
      end
      parent = parents[parent]
    end
  end
  for joint, plain in ipairs(plains) do
    local under_its_bone = plains[parents[joint]] == plain and joined[parents[joint]]
    local rank = (deforms[joint] and 2 or 0) + (joined[joint] and not under_its_bone and 1 or 0)
    if rank > (ranks[plain] or -1) then
      index[plain], ranks[plain] = joint, rank
    end
  end
  return index
end

---@param index table<string, integer>
---@param best table<string, integer> the roles to beat
---@param most integer their count
---@return table<string, integer> best
---@return integer most
local function best_scheme(index, best, most)
  for _, spelling in ipairs(SPELLINGS) do
    local found, taken, count = {}, {}, 0
    for _, role in ipairs(ORDER) do
      for name in spelling[role]:gmatch("[^|]+") do
        if not found[role] and index[name] and not taken[name] then
          found[role], taken[name], count = index[name], true, count + 1
        end
      end
    end
    if count > most then
      best, most = found, count
    end
  end
  return best, most
end

---@param names (string|false)[]
---@param parents anim.Parents
---@return table<string, integer> joints by role
---@return integer count of those
function naming.roles(names, parents)
  local best, most = {}, 0
  for _, numbered in ipairs({ false, true }) do
    local plains, deforms = {}, {}
    for joint, name in ipairs(names) do
      plains[joint], deforms[joint] = plain_name(name, numbered)
    end
    -- Names with a prefix or number removed count only if they make a whole humanoid.
    local found, count = best_scheme(plain_index(plains, deforms, parents), best, most)
    if not numbered or count >= BODY then
      best, most = found, count
    end
    local prefix = own_prefix(plains)
    if prefix then
      for joint, plain in ipairs(plains) do
        plains[joint] = plain:sub(1, #prefix) == prefix and plain:sub(#prefix + 1) or ""
      end
      found, count = best_scheme(plain_index(plains, deforms, parents), best, most)
      if count >= BODY then
        best, most = found, count
      end
    end
  end
  return best, most
end

local SIDES = { l = "_l", left = "_l", r = "_r", right = "_r" }

---The words of a name, in lower case: "LThumb_01" has "l" and "thumb".
---@param name string|false
---@return fun(): string?
function naming.words(name)
  local spaced = (name or ""):sub(-120):gsub("([a-z])([A-Z])", "%1 %2"):gsub("([A-Z])([A-Z][a-z])", "%1 %2")
  return lower(spaced):gmatch("[a-z]+")
end

---@param name string|false
---@return "_l"|"_r"|nil
function naming.side(name)
  for word in naming.words(name) do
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
