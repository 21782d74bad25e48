-- Draws a stage's actors on its canvas, layer by layer. Private.
local root = (...):match("^(.*)%.stage%.draw%.[^.]*$")
local arrange = require(root .. ".stage.draw.arrange")
local characters = require(root .. ".character.init")
local fields = require(root .. ".stage.actor.fields")
local glare = require(root .. ".stage.glare")
local groups = require(root .. ".time.group")
local lighting = require(root .. ".stage.lighting")
local picture = require(root .. ".stage.draw.picture")
local shadows = require(root .. ".stage.draw.shadows")
local transform = require(root .. ".stage.actor.transform")

local huge, flat_transform, show_card = math.huge, transform.flat, picture.show

---Sets the canvas's transform for actors in the world, or for those fixed to the picture.
---@param stage anim.Stage
---@param fixed boolean
local function set_space(stage, fixed)
  local proxy, canvas, frame = stage._proxy, stage._canvas, stage._frame
  stage._current, frame.fixed, frame.is_3d = false, fixed, frame.view.is_3d and not fixed
  proxy:_unwind(0)
  proxy:push()
  if frame.zoom ~= 1 then
    canvas:scale(frame.zoom, frame.zoom)
  end
  if not frame.is_3d and (frame.left ~= 0 or frame.top ~= 0) then
    canvas:translate(frame.left, frame.top)
  end
  if not fixed then
    frame.view:apply(canvas)
  end
end

---Tells a canvas that can keep things out of the glare how much of the next drawing may shine.
---@param stage anim.Stage
---@param source anim.GlareSource
local function set_glare_source(stage, source)
  local canvas, frame = stage._canvas, stage._frame
  if source ~= frame.glare_source and canvas.glare_source then
    frame.glare_source = source
    canvas:glare_source(source)
  end
end

---@param stage anim.Stage
---@param record anim.ActorRecord which has a look
local function draw_look(stage, record)
  local actor, frame, proxy = record.actor, stage._frame, stage._proxy
  local look = record.look --[[@as anim.Look]]
  if look.billboard or record.solid then
    look.draw(proxy, actor, record, frame)
    return
  end
  local x, y, z, angle, across, down, first_angle = flat_transform(record)
  if frame.is_3d then
    local seen_x, seen_y, unit = frame.view:project(x, y, z)
    if not seen_x then
      return
    end
    x, y, across, down = seen_x, seen_y, across * unit, down * unit
  end
  if proxy:_enter(x, y, angle, across, down, first_angle) then
    look.draw(look.never_pushes and stage._canvas or proxy, actor, record, frame)
    proxy:_leave()
  end
end

local effects = {}

---@param stage anim.Stage
---@param record anim.ActorRecord which has a look
local function draw_actor(stage, record)
  local actor, frame, proxy = record.actor, stage._frame, stage._proxy
  local character, fixed = record.has_parts and record.character, record.fixed
  if fixed ~= frame.fixed then
    set_space(stage, fixed)
  end
  stage._current, stage._key, frame.gpu.holder, frame.alpha = record, true, record, record.alpha
  frame.floors = frame.is_3d and shadows.floors_for(frame, record)
  if character and not characters.updated(character) then
    character:update(0)
  end
  if stage.glare then
    set_glare_source(stage, glare.source(actor, record))
  end
  local blend, flash
  if actor.blend or actor.flash then
    blend, flash = fields.effects(actor)
  end
  if blend or flash then
    proxy:push_group()
    draw_look(stage, record)
    effects.blend, effects.flash = blend, flash
    proxy:pop_group(1, effects)
  else
    draw_look(stage, record)
  end
end

---It reads nothing of the actor, which in a crowd has left the cache by now.
---@param stage anim.Stage
---@param record anim.ActorRecord
---@param card anim.Card
local function draw_card(stage, record, card)
  local frame = stage._frame
  if frame.fixed ~= false then
    set_space(stage, false)
  end
  if frame.glare_source ~= "all" then
    set_glare_source(stage, "all")
  end
  stage._current, stage._key = record, true
  show_card(stage._proxy, frame.gpu, card)
end

---Draws again the meshes that hide what has been painted, and go before an actor with this key.
---@param stage anim.Stage
---@param layer anim.DrawLayer
---@param key number
local function redraw_meshes(stage, layer, key)
  local place = stage._occlusion:take(key)
  while place do
    if layer.records[place] then
      draw_actor(stage, layer.records[place])
    end
    place = stage._occlusion:take(key)
  end
end

---Draws an actor of a 3D layer in which meshes may have to hide flat looks.
---@param stage anim.Stage
---@param layer anim.DrawLayer
---@param record anim.ActorRecord
local function draw_with_occlusion(stage, layer, record)
  local frame, opaque = stage._frame, arrange.is_opaque(record)
  redraw_meshes(stage, layer, record.sort_key)
  frame.measure = opaque
  draw_actor(stage, record)
  frame.measure = false
  if opaque then
    stage._occlusion:mesh(record.place, record.farthest or huge)
  elseif arrange.is_flat(record) then
    stage._occlusion:flat(record.sort_key)
  end
end

---@param stage anim.Stage which is open
return function(stage)
  local has_flat, frame, canvas = arrange.run(stage, true), stage._frame, stage._canvas
  frame.now, frame.fixed, frame.measure, frame.gpu = groups.now(stage._group), nil, false, stage._gpu
  frame.lights, frame.ambient = lighting.read(stage)
  frame.glare_source = "all"
  shadows.begin(stage)
  if stage.background ~= nil then
    canvas:clear(fields.color(stage.background, "", "background"))
  elseif frame.view.is_3d then
    canvas:clear_depth()
  end
  for _, layer in ipairs(stage._order.layers) do
    local records, cards, occludes = layer.records, layer.cards, has_flat and (layer.sort or "texture") == "texture"
    local shadows_due = frame.shadows.wanted
    stage._occlusion:reset()
    for i = 1, layer.count do
      local record, card = records[i], cards[i]
      if card and card[1] then
        draw_card(stage, record --[[@as anim.ActorRecord]], card)
      elseif record and record.look and record.alpha > 0 then
        -- They go over the layer's opaque meshes, any of which may be the floor, and under the rest.
        if shadows_due and (layer.sort or "texture") == "texture" and not arrange.is_opaque(record) then
          shadows_due = false
          shadows.draw(stage, layer)
        end
        if occludes then
          draw_with_occlusion(stage, layer, record)
        else
          draw_actor(stage, record)
        end
      end
    end
    if shadows_due then
      shadows.draw(stage, layer)
    end
    redraw_meshes(stage, layer, huge)
  end
  set_glare_source(stage, "all")
end
