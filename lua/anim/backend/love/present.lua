-- Puts what a canvas has recorded on the game's screen or canvas. It is drawn aside, at the target's own
-- resolution and with a depth buffer of its own, and then laid down like any image. Private.
local root = (...):match("^(.*)%.backend%.love%.[^.]*$")
local check = require(root .. ".base.check")
local graphics = require(root .. ".backend.love.graphics")
local new_affine = require(root .. ".backend.love.affine")
local new_surface = require(root .. ".backend.love.surface")
local replay = require(root .. ".backend.love.replay")
local state = require(root .. ".backend.love.state")

local ceil, cos, floor, max, min, sin = math.ceil, math.cos, math.floor, math.max, math.min, math.sin

local GRAIN, MOST_SURFACES = 64, 6
local FAR = 4096 -- LÖVE keeps its transform in floats, so a distant point gives its axes more exactly
local SLACK = 1e-3 -- of a pixel, for the same reason
local IDENTITY, masking = new_affine(), {}

local present = {}

---@param canvas anim.LoveCanvas one that keeps its pixels
---@param call string
---@return love.Canvas picture of all that has been drawn on it
function present.settle(canvas, call)
  if canvas._groups[1] then
    check.fail(call, "a group is open")
  end
  local fresh = not canvas._surfaces[1]
  local surface = canvas._surfaces[1] or new_surface(canvas._width, canvas._height, canvas._samples)
  if fresh or canvas._stream.run_count > 0 then
    state.borrow(replay, canvas._stream, surface, IDENTITY, fresh)
    canvas._surfaces[1] = surface
    canvas._stream:reset()
  end
  return surface:picture("plain")
end

---@param canvas anim.LoveCanvas
function present.release(canvas)
  for i = #canvas._surfaces, 1, -1 do
    table.remove(canvas._surfaces, i):release()
  end
  if canvas._glare then
    canvas._glare:release()
    canvas._glare = nil
  end
end

---@return number width of what the game is drawing on, in its units
---@return number height
---@return number density its pixels to a unit
function present.target()
  local target = graphics.getCanvas() --[[@as any]]
  while type(target) == "table" do
    target = target[1]
  end
  if target then
    return target:getWidth(), target:getHeight(), target:getDPIScale()
  end
  return graphics.getWidth(), graphics.getHeight(), graphics.getDPIScale()
end

---Sets `view` to go from a thing's coordinates to the target's pixels, as love.graphics.draw would.
---@param view anim.LoveAffine
function present.aim(view, x, y, r, sx, sy, ox, oy)
  local _, _, density = present.target()
  local x0, y0 = graphics.transformPoint(x, y)
  local x1, y1 = graphics.transformPoint(x + FAR * cos(r), y + FAR * sin(r))
  local x2, y2 = graphics.transformPoint(x - FAR * sin(r), y + FAR * cos(r))
  sx, sy = sx * density / FAR, sy * density / FAR
  view:set((x1 - x0) * sx, (x2 - x0) * sy, (y1 - y0) * sx, (y2 - y0) * sy, x0 * density, y0 * density)
  view.x, view.y = view:at(-ox, -oy)
end

---One that is large enough and not wastefully so. Sizes come in steps, so a moving thing keeps its surface.
---@param canvas anim.LoveCanvas
---@return anim.LoveSurface
local function surface_for(canvas, width, height)
  local list, found = canvas._surfaces, nil
  local roomy_width, roomy_height = ceil(width / GRAIN) * GRAIN, ceil(height / GRAIN) * GRAIN
  for i = 1, #list do
    local each = list[i]
    local snug = each.width * each.height <= 3 * roomy_width * roomy_height
    if snug and each.width >= width and each.height >= height and each.samples == canvas._samples then
      found = table.remove(list, i)
      break
    end
  end
  if not found and #list == MOST_SURFACES then
    table.remove(list):release()
  end
  table.insert(list, 1, found or new_surface(roomy_width, roomy_height, canvas._samples))
  return list[1]
end

---@param canvas anim.LoveCanvas
---@param surface anim.LoveSurface
---@param view anim.LoveAffine
---@param glare? table
local function render(canvas, surface, view, glare)
  replay(canvas._stream, surface, view, true)
  if glare then
    local masked = canvas._stream:has("glare_source")
    if masked then
      graphics.origin()
      graphics.setBlendMode("alpha", "premultiplied")
      replay(canvas._stream, surface, view, true, true)
    end
    glare.backend = nil
    canvas._glare = (canvas._glare or require(root .. ".backend.love.glare")(glare)):set(glare)
    masking.mask = masked and surface:picture("mask") or nil
    canvas._glare:apply(surface:picture("plain"), surface:picture("glared"), masking)
    masking.mask = nil
  end
end

local card ---@type love.Mesh

---Lays the part of a picture that a rectangle of the canvas covers on the target, pixel for pixel.
---@param picture love.Canvas
---@param view anim.LoveAffine to the picture
local function lay(picture, view, left, top, right, bottom, x, y, density)
  card = card or graphics.newMesh(4, "fan", "dynamic")
  local width, height = picture:getDimensions()
  for i = 1, 4 do
    local across, down = view:at((i == 2 or i == 3) and right or left, i > 2 and bottom or top)
    card:setVertex(i, across, down, across / width, down / height, 1, 1, 1, 1)
  end
  picture:setFilter("nearest", "nearest")
  card:setTexture(picture)
  graphics.origin()
  graphics.draw(card, x / density, y / density, 0, 1 / density)
  card:setTexture()
end

---@param canvas anim.LoveCanvas
---@param view anim.LoveAffine from `present.aim`; it is changed
---@param extent "picture"|"target"|"vertices" what bounds the drawing
---@param glare? table
function present.show(canvas, view, extent, glare)
  local width, height, density = present.target()
  local x0, y0, x1, y1 = 0, 0, canvas._width, canvas._height
  if extent == "vertices" then
    x0, y0, x1, y1 = canvas._stream:bounds(0)
  end
  local left, top, right, bottom = 0, 0, floor(width * density + 0.5), floor(height * density + 0.5)
  if extent ~= "target" and math.abs(x1 - x0) + math.abs(y1 - y0) < 1e9 then
    local a, b, c, d = view:box(x0, y0, x1, y1)
    left, top = max(left, floor(a + SLACK)), max(top, floor(b + SLACK))
    right, bottom = min(right, ceil(c - SLACK)), min(bottom, ceil(d - SLACK))
  end
  if left < right and top < bottom and canvas._stream.run_count > 0 and view:zoom() > 0 then
    local surface = surface_for(canvas, right - left, bottom - top)
    view.x, view.y = view.x - left, view.y - top
    state.borrow(render, canvas, surface, view, glare)
    if extent ~= "picture" then
      view, x0, y0, x1, y1 = IDENTITY, 0, 0, right - left, bottom - top
    end
    local picture = surface:picture(glare and "glared" or "plain")
    state.with(state.push_flat, lay, picture, view, x0, y0, x1, y1, left, top, density)
  end
  canvas._stream:reset()
end

return present
