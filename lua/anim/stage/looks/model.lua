-- The look `model`: a model's meshes, posed by the actor's character. Private.
local root = (...):match("^(.*)%.stage%.looks%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.core")
local error_context = require(root .. ".base.error_context")
local new_character = require(root .. ".character.init").new
local figure_look = require(root .. ".stage.looks.figure")
local new_submesh = require(root .. ".stage.draw.submesh")
local solid = require(root .. ".stage.draw.solid")
local without_hidden = require(root .. ".stage.draw.hide")

---@class anim.CompiledModel
---@field submeshes anim.Submesh[]
---@field tall number
---@field shapes? anim.Submesh[][] one frame, with what is see-through last; made with `images`
---@field images? table<anim.Submesh, anim.Image> decoded when an actor first needs them

---@type table<anim.Model, anim.CompiledModel>
local by_model = setmetatable({}, { __mode = "k" })

local NONE, GAMMA, USUAL_ORDER = {}, 2.2, 3000

---Light is worked out at vertices, so a sharper edge than this to a toon's shade would show the triangles.
local LEAST_RAMP = 0.3

---@param toon anim.Toon
---@param base anim.Buffer the base colour, as the screen shows it
---@param call string
---@return anim.Buffer
local function ramp_of(toon, base, call)
  local shade, width = core.srgb_colors(call, core.buffer(toon.shade)), math.max(toon.to - toon.from, LEAST_RAMP)
  local ramp = core.buffer({ 1, 1, 1, (toon.from + toon.to - width) / 2, 1 / width })
  for i = 1, 3 do
    ramp[i] = shade[i] < base[i] and shade[i] / base[i] or 1
  end
  return ramp
end

---glTF's colours are linear, and the canvas has no gamma.
---@param mesh anim.Mesh
---@param call string
---@return anim.Submesh
local function submesh_of(mesh, call)
  local base = core.srgb_colors(call, core.buffer(mesh.color))
  local colors = mesh.colors and core.srgb_colors(call, mesh.colors)
  if mesh.alpha_mode == "opaque" then
    base[4] = 1
    for i = 4, colors and #colors or 0, 4 do
      colors[i] = 1
    end
  end
  local submesh = new_submesh(call, mesh --[[@as table]], colors, mesh, { base[1], base[2], base[3], base[4] })
  submesh.ramp = mesh.toon and ramp_of(mesh.toon, base, call)
  local r, g, b = mesh.emissive[1], mesh.emissive[2], mesh.emissive[3]
  if r + g + b > 0 and not submesh.unlit then
    -- sRGB ends at 1, but a greater strength must still brighten a dim texture.
    local peak = math.max(1, r, g, b)
    local light, gain = core.srgb_colors(call, core.buffer({ r / peak, g / peak, b / peak })), peak ^ (1 / GAMMA)
    local texture, uvs = mesh.emissive_texture, mesh.emissive_uvs
    if not texture and mesh.alpha_mode == "blend" then -- for the base colour's alpha
      texture, uvs = submesh.texture, mesh.uvs
    end
    submesh:emit({ gain * light[1], gain * light[2], gain * light[3] }, texture, uvs)
  end
  return submesh
end

---@param model anim.Model
---@param call string
---@return anim.CompiledModel
local function compile(model, call)
  local submeshes, rest = {}, model.skeleton:pose()
  -- A humanoid's nodes may have been saved in a crouch.
  local standing = model.skeleton:role("head") and model.skeleton:pose("stance") or rest
  local x0, y0, z0, x1, y1, z1
  for i, mesh in ipairs(model.meshes) do
    submeshes[i] = submesh_of(mesh, call)
    submeshes[i]:place(call, standing)
    x0, y0, z0, x1, y1, z1 = core.widen_box(submeshes[i]:skin(standing), x0, y0, z0, x1, y1, z1)
    submeshes[i].mirrored = submeshes[i]:place(call, rest)
  end
  -- One that lies flat goes by its width.
  local wide = math.max(x1 - x0, z1 - z0)
  return { submeshes = submeshes, tall = y1 - y0 > 1e-4 * wide and y1 - y0 or wide > 0 and wide or 1 }
end

---@param submesh anim.Submesh
---@return boolean whether its emission fades with the alpha of its base colour's texture
local function emits_through_alpha(submesh)
  local mesh = submesh.mesh --[[@as anim.Mesh]]
  local uvs = submesh.emission and submesh.emission.front.uvs --[[@as anim.Buffer?]]
  return mesh.alpha_mode == "blend" and submesh.texture ~= nil and uvs ~= nil and uvs:bytes() == mesh.uvs:bytes()
end

---@param texture anim.Texture? nil for white
---@param base anim.Image
---@return anim.Image image of the texture, with the alpha of `base`
local function with_alpha_of(texture, base)
  local width, height = base:size()
  local image = texture and texture:image() or core.image(width, height, ("\255"):rep(4 * width * height))
  core.copy_alpha(image, base)
  return image
end

---@param compiled anim.CompiledModel
---@param call string
local function load_images(compiled, call)
  local images, with_alpha, without_alpha, faded, first, last = {}, {}, {}, {}, {}, {}
  local ranks = {}
  local function decode(texture, opaque, place)
    local decoded = opaque and without_alpha or with_alpha
    if texture and not decoded[texture] then
      decoded[texture] = error_context.call(place, texture.image, texture)
      if opaque then
        core.make_opaque(decoded[texture])
      end
    end
    return decoded[texture]
  end
  for i, submesh in ipairs(compiled.submeshes) do
    local mesh = submesh.mesh --[[@as anim.Mesh]]
    local place = ("%s: the texture of mesh %s"):format(call, check.describe(mesh.name or i))
    images[submesh] = decode(submesh.texture, mesh.alpha_mode == "opaque", place)
    if emits_through_alpha(submesh) then
      local base, own = images[submesh], mesh.emissive_texture
      local made = faded[base] or {}
      made[own or base] = made[own or base] or error_context.call(place, with_alpha_of, own, base)
      faded[base], images[submesh.emission] = made, made[own or base]
    elseif submesh.emission then
      images[submesh.emission] = decode(submesh.emission.texture, true, place)
    end
    ranks[submesh] = math.floor(mesh.toon and mesh.toon.order or USUAL_ORDER) * #compiled.submeshes + i
    table.insert(solid.see_through(submesh, images[submesh]) and last or first, submesh)
  end
  table.sort(last, function(a, b)
    return ranks[a] < ranks[b]
  end)
  for _, submesh in ipairs(last) do
    first[#first + 1] = submesh
  end
  compiled.shapes, compiled.images = { first }, images
end

---@param model anim.Model
---@param pose anim.Pose
---@param record anim.SolidRecord
local function set_model(model, pose, record)
  local call = "model"
  local compiled = by_model[model] or compile(model, call)
  by_model[model] = compiled
  local first = compiled.submeshes[1]
  error_context.call("character", first.place, first, call, pose)
  if record.textures then
    solid.set_meshes(record, { compiled.submeshes }, NONE)
  else
    if not compiled.images then
      load_images(compiled, call)
    end
    solid.set_meshes(record, compiled.shapes, compiled.images)
  end
  record.tall = compiled.tall
end

local function refresh(actor, record)
  if actor.model == record.source and record.model then
    return false
  end
  local model, character = record.load("model", actor.model), actor.character
  if not character or record.model and record.model ~= model and character == record.own_character then
    character = new_character(model)
    record.own_character = character
  end
  local has_meshes = model.meshes ~= nil and model.meshes[1] ~= nil
  if has_meshes then
    set_model(model, character.pose, record)
  end
  actor.character = character
  if not has_meshes then
    actor.figure = actor.figure or { height = actor.height }
    figure_look.make(actor, record)
    record.shapes = nil
  end
  record.solid, record.model, record.source = has_meshes, model, actor.model
  return true
end

---@type anim.Look
return {
  keys = solid.keys("height", "figure", "hide"),
  solid = true,
  refresh = refresh,
  texture = solid.texture,
  blended = solid.blended,
  open = solid.open,
  make = function(actor, record)
    solid.check(actor)
    refresh(actor, record)
    if record.shapes then
      without_hidden(record.shapes[1], record)
    end
  end,
  joint = figure_look.joint,
  unit = function(actor, record, default_height)
    if not record.solid then
      return figure_look.unit(actor, record, default_height)
    end
    local height = actor.height or default_height
    return height and check.not_negative(height, "", "height") / record.tall or 1
  end,
  draw = function(canvas, actor, record, frame)
    local look = record.solid and solid or figure_look
    look.draw(canvas, actor, record --[[@as anim.SolidRecord]], frame)
  end,
}
