-- The look `model`: a model's meshes, posed by the actor's character. Private.
local root = (...):match("^(.*)%.stage%.looks%.[^.]*$")
local blame = require(root .. ".base.error_context")
local character = require(root .. ".character.init")
local check = require(root .. ".base.check")
local core = require(root .. ".native.core")
local looks = require(root .. ".stage.looks.init")
local new_piece = require(root .. ".stage.draw.submesh")
local solid = require(root .. ".stage.draw.solid")

---@class anim.ModelDesign
---@field pieces anim.Piece[]
---@field tall number
---@field shapes? anim.Piece[][] one frame, with what is see-through last; made with `images`
---@field images? table<anim.Piece, anim.Image> decoded when an actor first needs them

---@type table<anim.Model, anim.ModelDesign>
local compiled = setmetatable({}, { __mode = "k" })

local NONE = {}

---glTF's colours are linear, and the canvas has no gamma.
---@param mesh anim.Mesh
---@param call string
---@return anim.Piece
local function piece_of(mesh, call)
  local base = core.srgb_colors(call, core.buffer(mesh.color))
  local colors = mesh.colors and core.srgb_colors(call, mesh.colors)
  if mesh.alpha_mode == "opaque" then
    base[4] = 1
    for i = 4, colors and #colors or 0, 4 do
      colors[i] = 1
    end
  end
  return new_piece(call, mesh --[[@as table]], colors, mesh, { base[1], base[2], base[3], base[4] })
end

---@param model anim.Model
---@param call string
---@return anim.ModelDesign
local function compile(model, call)
  local pieces, rest = {}, model.skeleton:pose()
  local x0, y0, z0, x1, y1, z1
  for i, mesh in ipairs(model.meshes) do
    pieces[i] = piece_of(mesh, call)
    pieces[i].mirrored = pieces[i]:place(call, rest, 0, 0, 0, 0, 0, 1, 1, 1)
    x0, y0, z0, x1, y1, z1 = core.widen_box(pieces[i].vertices, x0, y0, z0, x1, y1, z1)
  end
  -- One that lies flat goes by its width.
  local wide = math.max(x1 - x0, z1 - z0)
  return { pieces = pieces, tall = y1 - y0 > 1e-4 * wide and y1 - y0 or wide > 0 and wide or 1 }
end

---@param design anim.ModelDesign
---@param call string
local function load_images(design, call)
  local images, with_alpha, without_alpha, first, last = {}, {}, {}, {}, {}
  for i, piece in ipairs(design.pieces) do
    local mesh = piece.mesh --[[@as anim.Mesh]]
    local texture = mesh.uvs and mesh.texture
    if texture then
      local place = ("%s: the texture of mesh %s"):format(call, check.describe(mesh.name or i))
      local decoded = mesh.alpha_mode == "opaque" and without_alpha or with_alpha
      if not decoded[texture] then
        decoded[texture] = blame.call(place, texture.image, texture)
        if decoded == without_alpha then
          core.make_opaque(decoded[texture])
        end
      end
      images[piece] = decoded[texture]
    end
    table.insert(solid.see_through(piece, images[piece]) and last or first, piece)
  end
  for _, piece in ipairs(last) do
    first[#first + 1] = piece
  end
  design.shapes, design.images = { first }, images
end

---@param model anim.Model
---@param pose anim.Pose
---@param record anim.SolidRecord
local function dress(model, pose, record)
  local call = record.call .. ": model"
  local design = compiled[model] or compile(model, call)
  compiled[model] = design
  local first = design.pieces[1]
  blame.call(record.call .. ": character", first.place, first, call, pose, 0, 0, 0, 0, 0, 1, 1, 1)
  if record.textures then
    solid.dress(record, { design.pieces }, NONE)
  else
    if not design.images then
      load_images(design, call)
    end
    solid.dress(record, design.shapes, design.images)
  end
  record.tall = design.tall
end

local function refresh(actor, record)
  if actor.model == record.source and record.model then
    return false
  end
  local model, hero = record.design("model", actor.model), actor.character
  if not hero or record.model and record.model ~= model and hero == record.own_character then
    hero = character(model)
    record.own_character = hero
  end
  local has_meshes = model.meshes ~= nil and model.meshes[1] ~= nil
  if has_meshes then
    dress(model, hero.pose, record)
  end
  actor.character = hero
  if not has_meshes then
    actor.figure = actor.figure or { height = actor.height }
    looks.get("figure").make(actor, record, record)
    record.shapes = nil
  end
  record.solid, record.model, record.source = has_meshes, model, actor.model
  return true
end

---@type anim.Look
return {
  keys = solid.keys("height", "figure"),
  solid = true,
  refresh = refresh,
  texture = solid.texture,
  blended = solid.blended,
  open = solid.open,
  make = function(actor, record)
    solid.check(actor, record.call)
    refresh(actor, record)
  end,
  unit = function(actor, record)
    if not record.solid then
      return looks.get("figure").unit(actor, record)
    end
    return actor.height and check.not_negative(actor.height, record.call, "height") / record.tall or 1
  end,
  draw = function(canvas, actor, record, frame)
    local look = record.solid and solid or looks.get("figure")
    look.draw(canvas, actor, record --[[@as anim.SolidRecord]], frame)
  end,
}
