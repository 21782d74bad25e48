-- What the looks `model` and `geometry` share: placing, lighting and drawing pieces. Private.
local root = (...):match("^(.*)%.stage%.draw%.[^.]*$")
local camera = require(root .. ".stage.camera")
local check = require(root .. ".base.check")
local core = require(root .. ".native.ffi.init").use("light")
local fields = require(root .. ".stage.actor.fields")
local records = require(root .. ".stage.actor.record")

local STAGE, GEOMETRY_FRAME, TEXTURE_FRAME = records.STAGE, records.GEOMETRY_FRAME, records.TEXTURE_FRAME

---@class anim.Actor
---@field height? number of a model at rest, in the world's units
---@field lit? boolean false shows a mesh's own colours; by default its material says
---@field double_sided? boolean whether back faces show
---@field cutout? boolean|number a mesh fades by dropping the pixels with less alpha than this, or than 224/255

---A look of this kind puts these in its record.
---@class anim.SolidRecord: anim.ActorRecord
---@field shapes anim.Piece[][] for each geometry frame
---@field images table<anim.Piece, anim.Image> the pieces' own textures
---@field tall number? a model's height at rest, in its own units
---@field translucent boolean
---@field farthest number? its greatest depth as last drawn, if the frame asked for that

local FILTERS, FLAGS = check.keys("linear", "nearest"), { "lit", "double_sided" }
local CUTOFF = core.cutoff
local SHARE_OF_PICTURE = 0.8 -- a model's height under a 2D camera, as for a figure

-- With no lights, a face toward the key light shows just its own colour.
local FILL, KEY = { 0.4, 0.4, 0.4 }, { position = { 0, 0, 0 }, color = { 0.65, 0.65, 0.65 } }

local tint = { 1, 1, 1, 1 }
local options = { color = tint, cull = true }
local flat_view, picture_camera, key_light, no_lights = camera.view(), {}, core.lights({ KEY }), core.lights({})

---@type table<anim.Image, boolean>
local opaque = setmetatable({}, { __mode = "k" })

local solid = {}

---@param ... string a look's own keys
---@return string[]
function solid.keys(...)
  return { "cutout", "lit", "double_sided", "filter", ... }
end

---Checks the keys that both looks have, and makes no garbage.
---@param actor anim.Actor
---@param call string
function solid.check(actor, call)
  for i = 1, #FLAGS do
    if actor[FLAGS[i]] ~= nil then
      check.type(actor[FLAGS[i]], "boolean", call, FLAGS[i])
    end
  end
  local cutout = actor.cutout
  if cutout and cutout ~= true and not (type(cutout) == "number" and cutout >= 0 and cutout <= 1) then
    check.expected(cutout, call, "cutout", "true, or a cutoff from 0 to 1")
  elseif actor.height ~= nil then
    check.not_negative(actor.height, call, "height")
  end
  fields.choice(actor.filter, FILTERS, call, "filter")
end

---@param image anim.Image?
---@return boolean
local function has_alpha(image)
  if image and opaque[image] == nil then
    opaque[image] = core.is_opaque(image)
  end
  return image ~= nil and not opaque[image]
end

---@param piece anim.Piece
---@param image anim.Image?
---@return boolean
function solid.see_through(piece, image)
  return not piece.cutoff and (piece.translucent or has_alpha(image))
end

---Gives a record its design.
---@param record anim.SolidRecord
---@param shapes anim.Piece[][]
---@param images table<anim.Piece, anim.Image>
function solid.dress(record, shapes, images)
  local translucent = false
  for _, pieces in ipairs(shapes) do
    for _, piece in ipairs(pieces) do
      translucent = translucent or solid.see_through(piece, images[piece])
      for _, image in ipairs(record.textures or {}) do
        translucent = translucent or solid.see_through(piece, image)
      end
    end
  end
  record.shapes, record.images, record.translucent = shapes, images, translucent
end

---@param record anim.SolidRecord
---@return anim.Piece[]
local function pieces_of(record)
  local shapes, number = record.shapes, record[GEOMETRY_FRAME]
  if not shapes[number] and not record.tall then
    check.fail(record.call, "flipbook: it is at geometry frame %d, and `geometry` has %d", number, #shapes)
  end
  return shapes[number] or shapes[1]
end

---@param record anim.SolidRecord
---@param piece anim.Piece
---@return anim.Image?
local function image_of(record, piece)
  return piece.front.uvs and record.textures and record.textures[record[TEXTURE_FRAME]] or record.images[piece]
end

---@param record anim.SolidRecord
---@return anim.Image?
function solid.texture(record)
  local first = record.shapes and record.shapes[1][1]
  return first and image_of(record, first)
end

---@param actor anim.Actor
---@param record anim.SolidRecord
---@return boolean
function solid.blended(actor, record)
  return record.translucent and not actor.cutout
end

---@param record anim.SolidRecord
---@param gpu anim.Gpu
function solid.open(record, gpu)
  for _, image in ipairs(record.textures or {}) do
    gpu:texture(image)
  end
  for _, pieces in ipairs(record.shapes or {}) do
    for _, piece in ipairs(pieces) do
      gpu:mesh(piece.front, piece.front)
      if piece.double_sided or piece.mirrored then
        gpu:mesh(piece:back(), piece:back())
      end
      if record.images[piece] then
        gpu:texture(record.images[piece])
      end
    end
  end
end

---Where an actor puts its pieces in the world. Under a 2D camera that has y running down, so a piece
---is mirrored to stand upright, and `flip_x` mirrors its picture.
---@param actor anim.Actor
---@param record anim.SolidRecord
---@param picture_height? number for a 2D camera
---@return number ... x, y, z, yaw, angle, and three scales
local function stance(actor, record, picture_height)
  local scale = actor.scale --[[@as number]]
  local tall = record.tall
  local height = actor.height or picture_height and SHARE_OF_PICTURE * picture_height
  if tall and height then
    scale = scale * height / tall
  end
  local sx, sy, sz = actor.flip_x and -scale or scale, actor.flip_y and -scale or scale, scale
  local yaw, angle = actor.yaw, -actor.angle
  if picture_height then
    sy, sz, yaw, angle = -sy, math.abs(sz), sx < 0 and -yaw or yaw, actor.angle
  end
  return actor.x, actor.y, actor.z, yaw, angle, sx, sy, sz
end

---Writes a piece's vertices in the world.
---@param piece anim.Piece
---@param actor anim.Actor
---@param record anim.SolidRecord
---@param picture_height? number for a 2D camera
---@return boolean turned whether its triangles now look clockwise from their fronts
local function place(piece, actor, record, picture_height)
  local hero = actor.character
  return piece:place(record.call, hero and hero.pose, stance(actor, record, picture_height)) ~= (picture_height ~= nil)
end

---@param pieces anim.Piece[]
---@param actor anim.Actor
---@param record anim.SolidRecord
---@param view anim.View a 3D one
---@return boolean
local function out_of_view(pieces, actor, record, view)
  local hero = actor.character
  for i = 1, #pieces do
    if not pieces[i]:hidden(record.call, hero and hero.pose, view, stance(actor, record)) then
      return false
    end
  end
  return true
end

---Triangles ignore the canvas's transform, so a 2D view must span the whole canvas, which may be
---larger than the stage's picture on two sides.
---@param canvas anim.Canvas
---@param actor anim.Actor
---@param frame anim.StageFrame
---@return anim.View
local function view_for(canvas, actor, frame)
  if frame.deep then
    return frame.view
  end
  local width, height = canvas:size()
  local zoom = math.min(width / frame.width, height / frame.height)
  local given = actor.fixed and picture_camera or frame.view.camera
  picture_camera.x, picture_camera.y = frame.width / 2, frame.height / 2
  return flat_view:set(given, width / zoom, height / zoom)
end

---@param actor anim.Actor
---@param record anim.SolidRecord
---@param frame anim.StageFrame
---@param view anim.View
---@return anim.Lights? lights nil for none at all
---@return number[] ambient
local function lights_for(actor, record, frame, view)
  if actor.lit == false then
    return nil, FILL
  elseif not actor.fixed and (frame.lights or record[STAGE].ambient) then
    return frame.lights or no_lights, frame.ambient
  end
  local position = KEY.position
  position[1], position[2], position[3] = core.view_key_light(view.lens)
  return key_light:set(1, KEY), FILL
end

---@param canvas anim.Canvas
---@param gpu anim.Gpu
---@param piece anim.Piece
---@param turned boolean
---@param back boolean
---@param lights anim.Lights?
---@param ambient number[]
local function draw_side(canvas, gpu, piece, turned, back, lights, ambient)
  local description = turned == back and piece.front or piece:back()
  if lights then
    core.shade_side(lights, piece.vertices, piece.light, ambient[1], ambient[2], ambient[3], back)
  end
  options.light = lights and piece.light
  canvas:triangles(gpu:mesh(description, description), piece.vertices, options)
end

---@param piece anim.Piece which has been placed
---@param view anim.View
---@return number depth of the farthest corner of its box
local function farthest_of(piece, view)
  local x0, y0, z0, x1, y1, z1 = core.widen_box(piece.vertices)
  local girth = x1 - x0 + y1 - y0 + z1 - z0
  if not (girth >= 0 and girth < math.huge) then
    return math.huge
  end
  -- Depth is linear, so each side of the box adds its own share.
  local corner = view:depth(x0, y0, z0)
  local across, up, along = view:depth(x1, y0, z0), view:depth(x0, y1, z0), view:depth(x0, y0, z1)
  return math.max(across, corner) + math.max(up, corner) + math.max(along, corner) - 2 * corner
end

---@param canvas anim.Canvas
---@param actor anim.Actor
---@param record anim.SolidRecord
---@param frame anim.StageFrame
function solid.draw(canvas, actor, record, frame)
  solid.check(actor, record.call)
  local pieces, view, gpu = pieces_of(record), view_for(canvas, actor, frame), frame.gpu
  record.farthest = nil
  if frame.deep and out_of_view(pieces, actor, record, view) then
    return
  end
  local color = actor.color --[[@as number[] ]]
  local lights, ambient = lights_for(actor, record, frame, view)
  local alpha, cutoff = frame.alpha * fields.opacity(color), actor.cutout == true and CUTOFF or actor.cutout or nil
  local grouped = alpha < 1 and not cutoff
  if alpha <= 0 then
    return
  elseif not frame.view.is_3d then
    canvas:clear_depth() -- in 2D the order of drawing alone says what is on top
  end
  if grouped then
    canvas:push_group()
  end
  options.matrix, options.filter = view.matrix, actor.filter
  for i = 1, #pieces do
    local piece = pieces[i]
    local own, image = piece.color, image_of(record, piece)
    local turned = place(piece, actor, record, not frame.deep and frame.height or nil)
    tint[1], tint[2], tint[3] = own[1] * color[1], own[2] * color[2], own[3] * color[3]
    tint[4], options.texture = grouped and own[4] or own[4] * alpha, image and gpu:texture(image)
    options.cutoff = cutoff or piece.cutoff
    if frame.measure then
      record.farthest = math.max(record.farthest or -math.huge, farthest_of(piece, view))
    end
    local shining = (actor.lit or not piece.unlit) and lights or nil
    if actor.double_sided or actor.double_sided == nil and piece.double_sided then
      draw_side(canvas, gpu, piece, turned, true, shining, ambient)
    end
    draw_side(canvas, gpu, piece, turned, false, shining, ambient)
  end
  if grouped then
    canvas:pop_group(alpha)
  end
end

---The box round an actor's meshes as they are posed and placed now, in a 3D world.
---@param actor anim.Actor
---@return number? x0 with y0 and z0, its least corner; nil if the actor has no meshes
---@return number? y0
---@return number? z0
---@return number? x1 with y1 and z1, its greatest
---@return number? y1
---@return number? z1
function solid.bounds(actor)
  local record = require(root .. ".stage.actor.init").record(actor) --[[@as anim.SolidRecord?]]
  if not record then
    check.expected(actor, "bounds", "actor", "an actor")
  elseif record.shapes then
    local x0, y0, z0, x1, y1, z1
    for _, piece in ipairs(pieces_of(record)) do
      place(piece, actor, record)
      x0, y0, z0, x1, y1, z1 = core.widen_box(piece.vertices, x0, y0, z0, x1, y1, z1)
    end
    return x0, y0, z0, x1, y1, z1
  end
end

return solid
