-- Checks a skeleton's table of morphs, and lays it out as src/bind/rig/morphs.c reads it. Private.
local root = (...):match("^(.*)%.rig%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.core")

local KEYS = check.keys("name", "joint", "weight", "targets", "binary", "override")
local GROUPS, GROUP_KEYS = { "blink", "look", "mouth" }, check.keys("blink", "look", "mouth")
local OVERRIDES, CODES = check.choices("none", "block", "blend"), { block = 1, blend = 2 }
local FLOAT_MAX = 3.4028234e38

---@param value any
---@param call string
---@param place string
---@return number
local function weight_of(value, call, place)
  if math.abs(check.number(value, call, place)) > FLOAT_MAX then
    check.expected(value, call, place, "a number that fits a float")
  end
  return value
end

---@param morph anim.MorphData
---@param count integer of morphs
---@param targets table<string, integer[]> by name
---@param call string
---@param place string
---@return number[]
local function expression_of(morph, count, targets, call, place)
  local list = { check.flag(morph.binary, false, call, place .. ", binary") and 1 or 0 }
  local override =
    check.options(morph.override == nil and {} or morph.override, GROUP_KEYS, call, place .. ", override")
  for i, group in ipairs(GROUPS) do
    check.choice(override[group], OVERRIDES, call, place .. ", override, " .. group)
    list[i + 1] = CODES[override[group]] or 0
  end
  place = place .. ", targets"
  for key, weight in pairs(check.type(morph.targets, "table", call, place)) do
    if type(key) == "string" and not targets[key] then
      check.fail(call, "%s: unknown target %s%s", place, check.describe(key), check.hint(key, check.names(targets)))
    end
    for _, index in ipairs(targets[key] or { check.integer(key, 1, count, call, place) }) do
      list[#list + 1] = index
      list[#list + 1] = weight_of(weight, call, place)
    end
  end
  return list
end

---@param data (anim.MorphData|string)[]?
---@param joint_of fun(value: any, place: string): integer
---@param call string
---@return table[]?
return function(data, joint_of, call)
  if data == nil then
    return nil
  end
  local count = #check.type(data, "table", call, "morphs")
  if count > core.max_morphs then
    check.fail(call, "%d morphs is past the limit of %d", count, core.max_morphs)
  end
  local given, morphs, targets, keys = {}, {}, {}, {}
  for i = 1, count do
    local place = "morph " .. i
    local morph = type(data[i]) == "string" and { name = data[i] } or check.options(data[i], KEYS, call, place)
    local name, joint = morph.name, morph.joint == nil and 1 or joint_of(morph.joint, place .. ", joint")
    if name ~= nil and check.type(name, "string", call, place .. ", name"):find("\0", 1, true) then
      check.fail(call, "%s, name: the string has a zero byte in it", place)
    elseif morph.targets == nil and (morph.binary ~= nil or morph.override ~= nil) then
      check.fail(call, "%s: `binary` and `override` are for an expression, which has `targets`", place)
    elseif name and morph.targets == nil then
      targets[name] = targets[name] or {}
      table.insert(targets[name], i)
    end
    local weight = morph.weight == nil and 0 or weight_of(morph.weight, call, place .. ", weight")
    given[i], morphs[i], keys[i] = morph, { joint, weight, name = name }, true
  end
  check.options(data, keys, call, "morphs")
  for i, morph in ipairs(given) do
    morphs[i].expression = morph.targets ~= nil and expression_of(morph, count, targets, call, "morph " .. i) or nil
  end
  return morphs
end
