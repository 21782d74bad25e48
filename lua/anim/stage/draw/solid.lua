-- What the looks `model` and `geometry` share: placing, lighting and drawing submeshes. Private.
local root = (...):match("^(.*)%.stage%.draw%.[^.]*$")
local camera = require(root .. ".stage.camera")
local check = require(root .. ".base.check")
local core = require(root .. ".native.ffi.init")
local fields = require(root .. ".stage.actor.fields")
local new_pass = require(root .. ".stage.draw.pass")
local records = require(root .. ".stage.actor.record")
local transform = require(root .. ".stage.actor.transform")
local without_hidden = require(root .. ".stage.draw.hide")

---@class anim.Actor
---@field height? number of a model at rest, in the world's units
---@field hide? string[]|false names of a model's meshes, or of their nodes, that are not drawn
---@field lit? boolean false shows a mesh's own colours; by default its material says
---@field double_sided? boolean whether back faces show
---@field cutout? boolean|number a mesh fades by dropping the pixels with less alpha than this, or than 224/255

---A look of this kind puts these in its record.
---@class anim.SolidRecord: anim.ActorRecord
---@field shapes anim.Submesh[][] for each geometry frame
---@field images table<anim.Submesh, anim.Image> the submeshes' own textures
---@field tall number? a model's height, in its own units
---@field translucent boolean
---@field farthest number? its greatest depth as last drawn, if the frame asked for that

local FILTERS, FLAGS = check.choices("linear", "nearest"), { "lit", "double_sided", "shadow" }
local CUTOFF = core.cutoff

-- With no lights, a face toward the key light shows just its own colour.
local FILL, KEY = { 0.4, 0.4, 0.4 }, { position = { 0, 0, 0 }, color = { 0.65, 0.65, 0.65 } }

local surface, emitted, silhouette =
  new_pass({ cull = true }), new_pass({ cull = true, emissive = true }), new_pass({ write_depth = false })
local flat_view, picture_camera, key_light, no_lights = camera.view(), {}, core.lights({ KEY }), core.lights({})

---@type table<anim.Image, boolean>
local opaque = setmetatable({}, { __mode = "k" })

local solid = {}

---@param ... string a look's own keys
---@return string[]
function solid.keys(...)
  return { "cutout", "lit", "double_sided", "filter", "shadow", ... }
end

---Checks the keys that both looks have, and makes no garbage.
---@param actor anim.Actor
function solid.check(actor)
  for i = 1, #FLAGS do
    if actor[FLAGS[i]] ~= nil then
      check.type(actor[FLAGS[i]], "boolean", "", FLAGS[i])
    end
  end
  local cutout = actor.cutout
  if cutout and cutout ~= true and not (type(cutout) == "number" and cutout >= 0 and cutout <= 1) then
    check.expected(cutout, "", "cutout", "true, or a cutoff from 0 to 1")
  elseif actor.height ~= nil then
    check.not_negative(actor.height, "", "height")
  end
  check.choice(actor.filter, FILTERS, "", "filter")
end

---@param image anim.Image?
---@return boolean
local function has_alpha(image)
  if image and opaque[image] == nil then
    opaque[image] = core.is_opaque(image)
  end
  return image ~= nil and not opaque[image]
end

---@param submesh anim.Submesh
---@param image anim.Image?
---@return boolean
function solid.see_through(submesh, image)
  return not submesh.cutoff and (submesh.translucent or has_alpha(image))
end

---Gives a record its meshes.
---@param record anim.SolidRecord
---@param shapes anim.Submesh[][]
---@param images table<anim.Submesh, anim.Image>
function solid.set_meshes(record, shapes, images)
  local translucent = false
  for _, submeshes in ipairs(shapes) do
    for _, submesh in ipairs(submeshes) do
      translucent = translucent or solid.see_through(submesh, images[submesh])
      for _, image in ipairs(record.textures or {}) do
        translucent = translucent or solid.see_through(submesh, image)
      end
    end
  end
  record.shapes, record.images, record.translucent = shapes, images, translucent
end

---@param record anim.SolidRecord
---@return anim.Submesh[]
local function submeshes_of(record)
  local shapes, number = record.shapes, record.geometry_frame
  if not shapes[number] and not record.tall then
    check.fail("flipbook", "it is at geometry frame %d, and `geometry` has %d", number, #shapes)
  end
  return without_hidden(shapes[number] or shapes[1], record)
end

---@param record anim.SolidRecord
---@param submesh anim.Submesh
---@return anim.Image?
local function image_of(record, submesh)
  return submesh.front.uvs and record.textures and record.textures[record.texture_frame] or record.images[submesh]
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
  for _, submeshes in ipairs(record.shapes or {}) do
    for _, submesh in ipairs(submeshes) do
      local two_sided = submesh.double_sided or submesh.mirrored
      for _, pass in ipairs({ submesh, submesh.emission }) do
        gpu:mesh(pass.front, pass.front)
        if two_sided then
          gpu:mesh(pass:back(), pass:back())
        end
        if record.images[pass] then
          gpu:texture(record.images[pass])
        end
      end
    end
  end
end

---@param record anim.SolidRecord
---@return anim.Pose?
local function pose_of(record)
  return record.character and record.character.pose
end

---Writes a submesh's palette, which leads to the world.
---@param submeshes anim.Submesh[] those before the index have just been placed, in order
---@param index integer
---@param record anim.SolidRecord
---@param turned boolean what this gave for the one before
---@return boolean turned whether its triangles now look clockwise from their fronts
local function place(submeshes, index, record, turned)
  local submesh, before = submeshes[index], submeshes[index - 1]
  if before and before.mesh and before.mesh.palette_joints == submesh.mesh.palette_joints then
    return turned -- they share the skin, and so the scratch
  end
  return submesh:place("", pose_of(record), record.world, transform.unit(record)) == record.is_3d
end

---@param submeshes anim.Submesh[]
---@param record anim.SolidRecord
---@param view anim.View a 3D one
---@return boolean
local function out_of_view(submeshes, record, view)
  local pose, unit = pose_of(record), transform.unit(record)
  for i = 1, #submeshes do
    if not submeshes[i]:hidden("", pose, view, record.world, unit) then
      return false
    end
  end
  return true
end

---Triangles ignore the canvas's transform, so a 2D view must span the whole canvas, which may be
---larger than the stage's picture on two sides.
---@param canvas anim.Canvas
---@param frame anim.StageFrame
---@return anim.View
local function view_for(canvas, frame)
  if frame.is_3d then
    return frame.view
  end
  local width, height = canvas:size()
  local zoom = math.min(width / frame.width, height / frame.height)
  local given = frame.fixed and picture_camera or frame.view.camera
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
  elseif not frame.fixed and (frame.lights or record.stage.ambient) then
    return frame.lights or no_lights, frame.ambient
  end
  local position = KEY.position
  position[1], position[2], position[3] = core.view_key_light(view.lens)
  return key_light:set(1, KEY), FILL
end

---@param pass anim.Pass
---@param part anim.Submesh a submesh or its emission
---@param image anim.Image?
---@param actor anim.Actor
---@param gpu anim.Gpu
---@param alpha number
---@param cutoff number?
local function set_paint(pass, part, image, actor, gpu, alpha, cutoff)
  local own, color = part.color, actor.color --[[@as number[] ]]
  pass:color(own[1] * color[1], own[2] * color[2], own[3] * color[3], alpha, cutoff)
  pass:texture(image and gpu:texture(image), part.texture, actor.filter)
end

---@param vertices anim.Buffer
---@param view anim.View
---@return number depth of the farthest corner of its box
local function farthest_of(vertices, view)
  local x0, y0, z0, x1, y1, z1 = core.widen_box(vertices)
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
  solid.check(actor)
  local submeshes, view, gpu = submeshes_of(record), view_for(canvas, frame), frame.gpu
  record.farthest = nil
  if frame.is_3d and out_of_view(submeshes, record, view) then
    return
  end
  local color = actor.color --[[@as number[] ]]
  local lights, ambient = lights_for(actor, record, frame, view)
  local alpha, cutoff = frame.alpha * fields.opacity(color), actor.cutout == true and CUTOFF or actor.cutout or nil
  ---@cast cutoff number?
  local grouped = alpha < 1 and not cutoff
  if alpha <= 0 then
    return
  elseif not frame.view.is_3d then
    canvas:clear_depth() -- in 2D the order of drawing alone says what is on top
  end
  if grouped then
    canvas:push_group()
  end
  local pose, turned = pose_of(record), false
  surface:begin(view)
  emitted:begin(view)
  for i = 1, #submeshes do
    local submesh = submeshes[i]
    local image, emission = image_of(record, submesh), submesh.emission
    local own_alpha, own_cutoff = submesh.color[4] * (grouped and 1 or alpha), cutoff or submesh.cutoff
    turned = place(submeshes, i, record, turned)
    set_paint(surface, submesh, image, actor, gpu, own_alpha, own_cutoff)
    surface:light((actor.lit or not submesh.unlit) and lights or nil, ambient, submesh.ramp)
    surface.opaque = own_cutoff ~= nil or not solid.see_through(submesh, image)
    if emission and emission.texture and not record.images[emission] then
      emission = nil -- the actor's own textures have replaced the model's
    elseif emission then
      set_paint(emitted, emission, record.images[emission], actor, gpu, own_cutoff and 1 or own_alpha)
    end
    local vertices = (frame.measure or frame.floors) and submesh:skin(pose)
    if vertices and frame.measure then
      record.farthest = math.max(record.farthest or -math.huge, farthest_of(vertices, view))
    end
    if frame.floors then
      frame.floors:add(core.widen_box(vertices))
    end
    local both = actor.double_sided or actor.double_sided == nil and submesh.double_sided
    for side = both and 1 or 2, 2 do -- the back goes first
      vertices = surface:draw(canvas, gpu, submesh, submesh, pose, vertices, turned, side == 1)
      if emission then
        vertices = emitted:draw(canvas, gpu, submesh, emission, pose, vertices, turned, side == 1)
      end
    end
  end
  if grouped then
    canvas:pop_group(alpha)
  end
end

---Draws an actor's meshes in black, laid flat. Where they overlap they are no darker.
---@param canvas anim.Canvas
---@param record anim.SolidRecord
---@param frame anim.StageFrame
---@param shadow number[] where they fall, as `core.flatten_shadow` takes it
function solid.draw_flat(canvas, record, frame, shadow)
  local submeshes, gpu = submeshes_of(record), frame.gpu
  silhouette:begin(frame.view)
  silhouette.shadow, silhouette.opaque = shadow, true
  for i = 1, #submeshes do
    local submesh = submeshes[i]
    local image = image_of(record, submesh)
    place(submeshes, i, record, false)
    silhouette:color(0, 0, 0, submesh.color[4], submesh.cutoff or 0.5)
    silhouette:texture(has_alpha(image) and gpu:texture(image --[[@as anim.Image]]) or nil, submesh.texture, "linear")
    silhouette:draw(canvas, gpu, submesh, submesh, pose_of(record), nil, false, false)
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
  local record = records.of(actor) --[[@as anim.SolidRecord?]]
  if not record then
    check.expected(actor, "bounds", "actor", "an actor")
  elseif record.shapes then
    local x0, y0, z0, x1, y1, z1
    transform.place_afresh(record, true)
    local submeshes = submeshes_of(record)
    for i, submesh in ipairs(submeshes) do
      place(submeshes, i, record, false)
      x0, y0, z0, x1, y1, z1 = core.widen_box(submesh:skin(pose_of(record)), x0, y0, z0, x1, y1, z1)
    end
    return x0, y0, z0, x1, y1, z1
  end
end

return solid
