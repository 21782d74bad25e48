-- A stage's lights. Those that were given as tables stay live, so that a timeline can move them. Private.
local root = (...):match("^(.*)%.stage%.[^.]*$")
local check = require(root .. ".base.check")
local error_context = require(root .. ".base.error_context")
local fields = require(root .. ".stage.actor.fields")

local UNLIT, DIM, NONE = { 1, 1, 1 }, { 0.2, 0.2, 0.2 }, {}

local lighting = {}

---Notes a light's values.
---@param light table
---@param seen table
---@return boolean changed since they were last noted
local function note(light, seen)
  local position = type(light.position) == "table" and light.position or NONE
  local color = type(light.color) == "table" and light.color or NONE
  local changed = seen.attenuation ~= light.attenuation
  seen.attenuation = light.attenuation
  for i = 1, 3 do
    changed = changed or seen[i] ~= position[i] or seen[i + 3] ~= color[i]
    seen[i], seen[i + 3] = position[i], color[i]
  end
  return changed
end

---@param stage anim.Stage
local function compile(stage)
  local given, watched = stage.lights, {}
  if type(given) == "table" then
    stage.lights = error_context.call("lights", require(root .. ".native.ffi.init").lights, given)
    for i = 1, stage.lights:count() do
      watched[i] = { light = given[i] }
      note(given[i], watched[i])
    end
  elseif given ~= nil and not check.is(given, "anim.Lights") then
    check.fail("lights", "expected an anim.Lights or a list of lights, got %s", check.describe(given))
  end
  stage._lights, stage._watched = stage.lights, watched
end

---@param stage anim.Stage
---@return any lights
---@return number[] ambient
function lighting.read(stage)
  if stage.lights ~= stage._lights then
    compile(stage)
  end
  for i, seen in ipairs(stage._watched) do
    if note(seen.light, seen) or seen.refused then
      seen.refused = true
      stage.lights:set(i, seen.light)
      seen.refused = false
    end
  end
  if stage.ambient == nil then
    return stage.lights, stage.lights and DIM or UNLIT
  end
  return stage.lights, fields.color(stage.ambient, "", "ambient")
end

return lighting
