-- The parts of VRM 0.x and 1.0 that give a model its face, springs and toon materials. Private.
--
-- Exporters leave -1 and stale indices in them, so the readers pass over what an index does not find.
local root = (...):match("^(.*)%.formats%.gltf%.[^.]*$")
local rules = require(root .. ".io.json_rules")

local array, map, object, one_of = rules.array, rules.map, rules.object, rules.one_of
local boolean, text, index = rules.boolean, rules.text, rules.whole(-1)
local MOST = 1e6

local function number(value)
  if type(value) == "number" and math.abs(value) <= MOST then
    return value
  end
  return rules.expected("a number within a million of 0", value)
end

local function present()
  return true
end

---A part with a fault is left out, and the rest of the model plays. Its `fault` is a sentence.
---@param what string
---@param rule anim.JsonRule
---@return anim.JsonRule
local function part(what, rule)
  return function(value, document)
    local kept, cause, path = rule(value, document)
    if cause then
      local place = path and path:gsub("^%.", ""):sub(1, 200) .. ": " or ""
      return { fault = ("A fault in the VRM's %s leaves them out (%s%s)."):format(what, place, cause) }
    end
    return kept
  end
end

local vector, xyz = array(number, 3), object("x", number, "y", number, "z", number)
local override = one_of("none", "block", "blend")

-- stylua: ignore start
local EXPRESSIONS = map(object(
  "node", index, "isBinary", boolean, "overrideBlink", override, "overrideLookAt", override, "overrideMouth", override,
  "morphTargetBinds*", object("node", index, "index", index, "weight", number),
  "materialColorBinds*", present, "textureTransformBinds*", present))
local RANGE = object("inputMaxValue", number, "outputScale", number)
local OLD_RANGE = object("xRange", number, "yRange", number)

return {
  expressions = part("expressions", object("preset", EXPRESSIONS, "custom", EXPRESSIONS)),
  lookAt = part("look-at settings", object(
    "node", index, "type", text, "offsetFromHeadBone", vector,
    "rangeMapHorizontalInner", RANGE, "rangeMapHorizontalOuter", RANGE,
    "rangeMapVerticalDown", RANGE, "rangeMapVerticalUp", RANGE)),
  springBone = part("springs", object(
    "colliders*", object("node", index, "shape", object(
      "sphere", object("offset", vector, "radius", number),
      "capsule", object("offset", vector, "radius", number, "tail", vector))),
    "colliderGroups*", object("colliders*", index),
    "springs*", object(
      "center", index, "colliderGroups*", index,
      "joints*", object(
        "node", index, "hitRadius", number, "stiffness", number, "dragForce", number,
        "gravityPower", number, "gravityDir", vector)))),
  mtoon = part("toon materials", object(
    "shadeColorFactor", vector, "shadingShiftFactor", number, "shadingToonyFactor", number,
    "renderQueueOffsetNumber", number, "transparentWithZWrite", boolean)),

  blendShapeMaster = part("expressions", object("blendShapeGroups*", object(
    "name", text, "presetName", text, "isBinary", boolean, "materialValues*", present,
    "binds*", object("mesh", index, "index", index, "weight", number)))),
  firstPerson = part("look-at settings", object(
    "firstPersonBoneOffset", xyz, "lookAtTypeName", text,
    "lookAtHorizontalInner", OLD_RANGE, "lookAtHorizontalOuter", OLD_RANGE,
    "lookAtVerticalDown", OLD_RANGE, "lookAtVerticalUp", OLD_RANGE)),
  secondaryAnimation = part("springs", object(
    "colliderGroups*", object("node", index, "colliders*", object("offset", xyz, "radius", number)),
    "boneGroups*", object(
      "bones*", index, "center", index, "colliderGroups*", index, "hitRadius", number,
      "stiffiness", number, "dragForce", number, "gravityPower", number, "gravityDir", xyz))),
  materialProperties = part("toon materials", array(object(
    "shader", text, "renderQueue", number,
    "floatProperties", object("_ShadeShift", number, "_ShadeToony", number),
    "vectorProperties", object("_ShadeColor", array(number, 4))))),
}
-- stylua: ignore end
