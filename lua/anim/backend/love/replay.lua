-- Draws a stream on a surface. Private.
local root = (...):match("^(.*)%.backend%.love%.[^.]*$")
local host = require(root .. ".io.host")
local graphics = require(root .. ".backend.love.graphics")
local shaders = require(root .. ".backend.love.shaders")
local text = require(root .. ".backend.love.text")

local ceil, floor, max, min = math.ceil, math.floor, math.max, math.min

local transform, ink = host.module("math").newTransform(), {}

-- Of the replay that is under way.
local surface ---@type anim.LoveSurface
local view ---@type anim.LoveAffine from the canvas to the surface
local mesh ---@type love.Mesh
local instances ---@type anim.LoveInstances
local level = 0
local masking = false -- whether it draws only what feeds glare, and the rest in black
local glare_source ---@type anim.GlareSource

---@param emissive? boolean
---@return 0|1
local function brightness(emissive)
  return (not masking or glare_source == "all" or emissive and glare_source == "emission") and 1 or 0
end

---@param m anim.LoveAffine
local function apply(m)
  graphics.applyTransform(transform:setMatrix(m.xx, m.xy, 0, m.x, m.yx, m.yy, 0, m.y, 0, 0, 1, 0, 0, 0, 0, 1))
end

local MODES, flash = { alpha = 0, add = 1, screen = 1, multiply = -1 }, {}

---@param shader love.Shader
---@param run anim.LoveRun
local function use_for(shader, run)
  local lit = brightness()
  flash[1], flash[2], flash[3], flash[4] = lit * run.flash_r, lit * run.flash_g, lit * run.flash_b, run.flash
  graphics.setShader(shader)
  shader:send("flash", flash)
  shader:send("mode", MODES[run.blend])
end

---LÖVE's "add" and "multiply" do not build up alpha, so that takes a pass of its own.
---@param drawable love.Drawable
---@param blend anim.BlendMode
local function draw_blended(drawable, blend)
  if blend == "alpha" then
    graphics.draw(drawable)
    return
  end
  graphics.setColorMask(true, true, true, false)
  graphics.setBlendMode(blend, "premultiplied")
  graphics.draw(drawable)
  graphics.setColorMask(false, false, false, true)
  graphics.setBlendMode("alpha", "premultiplied")
  graphics.draw(drawable)
  graphics.setColorMask(true, true, true, true)
end

local function use(shader, run, cutoff, emissive)
  use_for(shader, run)
  shader:send("cutoff", cutoff)
  shader:send("brightness", brightness(emissive))
end

local function draw_mesh()
  graphics.draw(mesh)
end

local steps = {}

function steps.glare_source(run)
  glare_source = run.source
end

function steps.flat(run)
  use(shaders.plain, run, -1)
  draw_blended(mesh, run.blend)
end

---Paints the run's last two triangles, which cover the rest, where the stencil is set; and unsets it.
local function cover(run, indices)
  mesh:setDrawRange(run.first + indices - 6, 6)
  graphics.setStencilTest("notequal", 0)
  draw_mesh()
  graphics.setStencilTest()
  graphics.stencil(draw_mesh, "replace", 0, true)
end

function steps.stroke(run, indices)
  use(shaders.plain, run, -1)
  mesh:setDrawRange(run.first, indices - 6)
  graphics.stencil(draw_mesh, "replace", 1, true)
  cover(run, indices)
end

function steps.winding(run, indices)
  use(shaders.plain, run, -1)
  mesh:setDrawRange(run.first, indices - 6)
  graphics.setMeshCullMode("back")
  graphics.stencil(draw_mesh, "incrementwrap", 1, true)
  graphics.setMeshCullMode("front")
  graphics.stencil(draw_mesh, "decrementwrap", 1, true)
  graphics.setMeshCullMode("none")
  cover(run, indices)
end

local axes = {}

---Sends 1 for each axis of the run's texture that wraps in that way.
local function send_axes(shader, name, run, wrap)
  axes[1], axes[2] = run.wrap_u == wrap and 1 or 0, run.wrap_v == wrap and 1 or 0
  shader:send(name, axes)
end

---Sets the state for a run of triangles.
---@param shader love.Shader
---@param run anim.LoveRun
---@param drawable love.Mesh
---@param reversed? boolean its fronts run clockwise
local function begin_triangles(shader, run, drawable, reversed)
  local texture, emissive = run.texture, run.depth == "match"
  use(shader, run, run.cutoff, emissive)
  if texture then
    drawable:setTexture(texture._image)
    shader:send("size", texture._size)
    shader:send("range", run.range)
    send_axes(shader, "clamps", run, "clamp")
    send_axes(shader, "mirrors", run, "mirror")
    send_axes(shader, "tiles", run, run.whole and "repeat")
  end
  if emissive then
    graphics.setDepthMode("equal", false)
    graphics.setBlendMode("add", "premultiplied")
  elseif run.depth then
    graphics.setDepthMode("lequal", run.depth == "write")
  end
  if run.cull then
    graphics.setMeshCullMode((view.xx * view.yy < view.xy * view.yx) == not reversed and "front" or "back")
  end
end

---@param drawable love.Mesh
local function end_triangles(drawable)
  graphics.setDepthMode()
  graphics.setBlendMode("alpha", "premultiplied")
  graphics.setMeshCullMode("none")
  drawable:setTexture()
end

function steps.painted(run)
  begin_triangles(shaders[run.texture and run.filter or "plain"], run, mesh)
  draw_blended(mesh, run.blend)
  end_triangles(mesh)
end

function steps.skinned(run)
  begin_triangles(shaders.skinned, run, run.skin.mesh, run.reversed)
  shaders.skinned:send("taps", not run.texture and 0 or run.filter == "linear" and 4 or 1)
  instances:draw(run)
  end_triangles(run.skin.mesh)
end

function steps.text(run)
  local lit = brightness()
  ink[1], ink[2], ink[3], ink[4] = lit * run.r, lit * run.g, lit * run.b, run.a
  graphics.setShader(shaders.text)
  shaders.text:send("ink", ink)
  graphics.push()
  apply(run)
  text.draw(run)
  graphics.pop()
end

---@param channel number
---@return number channel on a whole level, since GPUs round halves in different ways
local function whole(channel)
  return floor(channel * 255 + 0.5) / 255
end

-- LÖVE corrects the colour of a clear for gamma, whatever the canvas.
function steps.clear(run)
  local share = brightness() * run.a
  local r, g, b = whole(run.r * share), whole(run.g * share), whole(run.b * share)
  if graphics.isGammaCorrect() then
    r, g, b = host.module("math").linearToGamma(r, g, b)
  end
  graphics.clear(r, g, b, whole(run.a), true, true)
end

function steps.clear_depth()
  graphics.clear(false, false, true)
end

---Cuts drawing down to the part of the surface that a group touches.
local function cut_to(run)
  local left, top, right, bottom = 0, 0, surface.width, surface.height
  if run.right - run.left < 1e9 and run.bottom - run.top < 1e9 then
    local x0, y0, x1, y1 = view:box(run.left, run.top, run.right, run.bottom)
    left, top = min(max(left, floor(x0) - 1), right), min(max(top, floor(y0) - 1), bottom)
    right, bottom = max(left, min(right, ceil(x1) + 1)), max(top, min(bottom, ceil(y1) + 1))
  end
  graphics.setScissor(left, top, right - left, bottom - top)
end

-- Leaving a layer resolves its samples, but only within the scissor.
function steps.push_group(run)
  level = level + 1
  graphics.setScissor(0, 0, 1, 1)
  surface:bind(level)
  cut_to(run)
  graphics.clear(0, 0, 0, 0, false, false)
  graphics.setScissor()
end

function steps.pop_group(run)
  level = level - 1
  cut_to(run)
  surface:bind(level)
  use_for(shaders.group, run)
  shaders.group:send("alpha", whole(run.alpha))
  graphics.push()
  graphics.origin()
  draw_blended(surface:layer(level + 1), run.blend)
  graphics.pop()
  graphics.setScissor()
end

local vector = {}

local function send(shader, name, x, y, z, w)
  vector[1], vector[2], vector[3], vector[4] = x, y, z, w
  shader:send(name, vector)
end

---@return number u of the surface, for a move in the canvas's pixels
---@return number v
local function to_uv(x, y)
  return (view.xx * x + view.xy * y) / surface.width, (view.yx * x + view.yy * y) / surface.height
end

function steps.pop_transition(run)
  local shader, mix, top = shaders.transition, run.mix, level
  level = level - run.groups
  for each = top - 1, level, -1 do -- leaving a layer resolves its samples, which push_group has put off
    surface:bind(each)
  end
  graphics.setShader(shader)
  shader:send("before", surface:layer(level + 2))
  shader:send("mask", surface:layer(top))
  -- The shader measures in heights of the surface, so that a device with only medium precision does not overflow.
  local x, y = view:at(mix.x, mix.y)
  local area, unit = view.xx * view.yy - view.xy * view.yx, surface.height
  local across, down = surface.width / unit / area, 1 / area
  send(shader, "center", x / surface.width, y / surface.height, mix.level, mix.gain)
  send(shader, "axes", view.yy * across, -view.xy * down, -view.yx * across, view.xx * down)
  send(shader, "slopes", mix.across * unit, mix.down * unit, mix.radial * unit * unit, 0)
  x, y = to_uv(mix.before_x, mix.before_y)
  send(shader, "offsets", x, y, to_uv(mix.after_x, mix.after_y))
  graphics.push()
  graphics.origin()
  graphics.draw(surface:layer(level + 1))
  graphics.pop()
  graphics.setShader()
end

local DRAWS_MESH = { flat = true, stroke = true, winding = true, painted = true }

---It changes the graphics state, and leaves the drawing in the surface's picture "plain".
---@param stream anim.LoveStream with no group left open
---@param onto anim.LoveSurface
---@param through anim.LoveAffine
---@param afresh boolean whether to wipe the surface first
---@param as_mask? boolean leaves what feeds glare in the picture "mask" instead
return function(stream, onto, through, afresh, as_mask)
  local runs, count = stream.runs, stream.run_count
  surface, view, level, masking, glare_source = onto, through, 0, as_mask == true, "all"
  instances, mesh = stream.instances, stream:upload() --[[@as love.Mesh]]
  surface:bind(0)
  if afresh and not (count > 0 and runs[1].kind == "clear") then
    graphics.clear(0, 0, 0, 0, true, true)
  end
  apply(view)
  for i = 1, count do
    local run = runs[i]
    local indices = (i < count and runs[i + 1].first or stream.index_count + 1) - run.first
    if indices > 0 then
      mesh:setDrawRange(run.first, indices)
    end
    if indices > 0 or not DRAWS_MESH[run.kind] then
      steps[run.kind](run, indices)
    end
  end
  surface:develop(masking and "mask" or "plain")
end
