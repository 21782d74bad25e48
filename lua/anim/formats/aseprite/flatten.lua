-- Flattens the layers of each frame of an .aseprite file into one picture. All the frames are planned, and checked
-- against the limits, before any pixel is inflated. Private.
local root = (...):match("^(.*)%.formats%.aseprite%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.core")
local inflate = require(root .. ".io.inflate")
local limits = require(root .. ".io.limits")

local max, min = math.max, math.min

local MAX_PAINTED, MAX_PAIRS = 2 ^ 30, 10000000
local HUE, LUMINOSITY = 12, 15

---A cel to paint, or a group that is painted by itself.
---@class anim.AsepriteStroke
---@field [integer] anim.AsepriteStroke those of a group, from the bottom
---@field layer anim.AsepriteLayer
---@field cel? anim.AsepriteCel
---@field order integer
---@field z integer

---@class anim.AsepritePlan
---@field [integer] anim.AsepriteStroke from the bottom
---@field left integer of the part of the frame that its cels cover
---@field top integer
---@field right integer
---@field bottom integer
---@field painted number pixels of its cels
---@field groups integer
---@field depth integer of its groups

---@param call string
---@param w number
---@param h number
local function check_size(call, w, h)
  if max(w, h) > limits.IMAGE_SIDE then
    check.fail(call, "%.0f x %.0f is past the limit of %d pixels for an image's side", w, h, limits.IMAGE_SIDE)
  end
  limits.check_pixels(w * h, call)
end

---@param a anim.AsepriteStroke
---@param b anim.AsepriteStroke
---@return boolean
local function is_below(a, b)
  return a.order < b.order or a.order == b.order and a.z < b.z
end

---@param file anim.AsepriteDocument
---@param plan anim.AsepritePlan
---@param layer anim.AsepriteLayer
---@param cel anim.AsepriteCel
---@return boolean whether any of it lies in the frame
local function cover(file, plan, layer, cel)
  local pixels, tileset = cel.pixels, file.tilesets[layer.tileset]
  local w, h = pixels.w, pixels.h
  check_size(pixels.data.call, w, h)
  if layer.tileset then
    if not tileset or tileset.h == 0 then
      return false
    end
    limits.check_pixels(1.0 * tileset.w * tileset.h, tileset.data.call)
    plan.painted = plan.painted + tileset.w * tileset.h
    w, h = w * tileset.w, h * tileset.tile_h
  end
  local left, top = max(cel.x, 0), max(cel.y, 0)
  local right, bottom = min(cel.x + w, file.width), min(cel.y + h, file.height)
  if left >= right or top >= bottom then
    return false
  end
  plan.left, plan.top = min(plan.left, left), min(plan.top, top)
  plan.right, plan.bottom = max(plan.right, right), max(plan.bottom, bottom)
  plan.painted = plan.painted + max(pixels.w * pixels.h, (right - left) * (bottom - top))
  return true
end

---A z-index moves a cel by that many layers, of which hidden ones count too.
---@param file anim.AsepriteDocument
---@param frame anim.AsepriteFrame
---@param shown table<anim.AsepriteLayer, boolean>
---@return anim.AsepritePlan
local function plan_frame(file, frame, shown)
  local plan = { left = file.width, top = file.height, right = 0, bottom = 0, painted = 0, groups = 0, depth = 0 }
  local function fill(strokes, layers, depth)
    for place, layer in ipairs(layers) do
      local cel = shown[layer] and frame.cels[layer]
      if cel and cover(file, plan, layer, cel) then
        strokes[#strokes + 1] = { layer = layer, cel = cel, order = place + cel.z, z = cel.z }
      elseif layer.is_group and file.composes_groups then
        local group = fill({ layer = layer, order = place, z = 0 }, layer, depth + 1)
        if group[1] then
          strokes[#strokes + 1], plan.groups, plan.depth = group, plan.groups + 1, max(plan.depth, depth)
        end
      end
    end
    table.sort(strokes, is_below)
    return strokes
  end
  return (fill(plan, file.composes_groups and file.top or file.layers, 1))
end

---@param pixels anim.AsepritePixels
---@return string
local function bytes_of(pixels)
  local from, size = pixels.data:copy(), pixels.w * pixels.h * pixels.unit
  return pixels.is_raw and from:bytes(size) or inflate.zlib(from:bytes(from:left()), size, from.call)
end

---@param file anim.AsepriteDocument
---@param frame anim.AsepriteFrame
---@param layer anim.AsepriteLayer
---@param pixels anim.AsepritePixels
---@return anim.Image
local function image_of(file, frame, layer, pixels)
  local palette, hole = frame.palette, 4 * file.transparent
  if pixels.unit == 1 and not layer.is_background then
    palette = palette:sub(1, hole) .. "\0\0\0\0" .. palette:sub(hole + 5)
  end
  return (core.expand_pixels(bytes_of(pixels), pixels.w, pixels.h, pixels.unit, palette))
end

---@param file anim.AsepriteDocument
---@param frame anim.AsepriteFrame
---@param plan anim.AsepritePlan
---@param strokes anim.AsepriteStroke[]
---@return anim.Image picture of the part of the frame that the plan covers
local function paint(file, frame, plan, strokes)
  local w, h = plan.right - plan.left, plan.bottom - plan.top
  local target = core.image(w, h)
  for _, stroke in ipairs(strokes) do
    local layer, cel = stroke.layer, stroke.cel
    local is_grey_hsl = file.pixel_bytes == 2 and layer.mode >= HUE and layer.mode <= LUMINOSITY
    local mode, opacity = is_grey_hsl and 0 or layer.mode, layer.opacity
    if not cel then
      core.paint(target, paint(file, frame, plan, stroke), 0, 0, w, h, 0, 0, 0, mode, 255, opacity)
    else
      local pixels, tileset, x, y = cel.pixels, file.tilesets[layer.tileset], cel.x - plan.left, cel.y - plan.top
      local image = image_of(file, frame, layer, tileset or pixels)
      if tileset then
        -- stylua: ignore
        core.paint_tiles(
          target, image, tileset.tile_h, bytes_of(pixels), pixels.w, pixels.h, pixels.unit, pixels.masks,
          x, y, mode, cel.opacity, opacity
        )
      else
        core.paint(target, image, 0, 0, pixels.w, pixels.h, 0, x, y, mode, cel.opacity, opacity)
      end
    end
  end
  return target
end

---@param file anim.AsepriteDocument
---@param shown table<anim.AsepriteLayer, boolean>
local function check_cost(file, shown)
  check_size(file.call, file.width, file.height)
  if #file.frames * #file.layers > MAX_PAIRS then
    check.fail(file.call, "%d frames by %d layers is past the limit of 10,000,000", #file.frames, #file.layers)
  end
  local painted, kept = 0, 0
  for _, frame in ipairs(file.frames) do
    local plan = plan_frame(file, frame, shown)
    local area = plan[1] and (plan.right - plan.left) * (plan.bottom - plan.top) or 0
    painted, kept = painted + plan.painted + area * (1 + plan.groups), kept + area
    limits.check_pixels(kept + area * plan.depth, file.call)
    if painted > MAX_PAINTED then
      check.fail(file.call, "its cels and groups are past the limit of %.0f pixels in all", MAX_PAINTED)
    end
  end
end

---Calls `take` for each frame, with the part of it that its cels cover, if there is any, and where that lies.
---@param file anim.AsepriteDocument
---@param shown table<anim.AsepriteLayer, boolean>
---@param take fun(frame: anim.AsepriteFrame, picture: anim.Image?, left: integer, top: integer)
return function(file, shown, take)
  check_cost(file, shown)
  for _, frame in ipairs(file.frames) do
    local plan = plan_frame(file, frame, shown)
    take(frame, plan[1] and paint(file, frame, plan, plan), plan.left, plan.top)
  end
end
