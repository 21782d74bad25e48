-- The shading of a VRM's MToon materials. Private.
local NONE = {}
local GAMMA, TRANSPARENT_QUEUE, Z_WRITE_QUEUE = 2.2, 3000, 2501

local function clamp(x, low, high)
  return math.max(low, math.min(x, high))
end

---VRM 0.x has Unity's colours, in gamma space, and a ramp from `_ShadeShift` up to a top that `_ShadeToony` lowers.
---@param old table
---@return anim.Toon
local function upgrade(old)
  local floats, color = old.floatProperties or NONE, (old.vectorProperties or NONE)._ShadeColor or { 0.97, 0.81, 0.86 }
  local low = clamp(floats._ShadeShift or 0, -1, 1)
  local shade = {}
  for i = 1, 3 do
    shade[i] = clamp(color[i], 0, 1) ^ GAMMA
  end
  local high = 1 + (low - 1) * clamp(floats._ShadeToony or 0.9, 0, 1)
  return { shade = shade, from = low, to = high, order = old.renderQueue or TRANSPARENT_QUEUE }
end

---@param document table
---@param index integer? a material
---@return anim.Toon?
return function(document, index)
  local material = document.materials[(index or -1) + 1] or NONE
  local new = (material.extensions or NONE).VRMC_materials_mtoon
  if new and not new.fault then
    local middle, half = -(new.shadingShiftFactor or 0), 1 - clamp(new.shadingToonyFactor or 0.9, 0, 1)
    local queue = new.transparentWithZWrite and Z_WRITE_QUEUE or TRANSPARENT_QUEUE
    local order = queue + (new.renderQueueOffsetNumber or 0)
    return { shade = new.shadeColorFactor or { 0, 0, 0 }, from = middle - half, to = middle + half, order = order }
  end
  local old = (((document.extensions or NONE).VRM or NONE).materialProperties or NONE)[(index or -1) + 1]
  return old and old.shader == "VRM/MToon" and upgrade(old) or nil
end
