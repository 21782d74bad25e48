-- Skinning on the GPU, held to the picture that the CPU gives.
local anim = require "anim"
local in_love = require "spec.support.love.in_love"
local raster = require "anim.native.raster"
local tube = require "spec.support.bodies.tube"

local WIDTH, HEIGHT = 128, 96

local NO_INSTANCING = {
  name = "in LÖVE on OpenGL ES 2 with no instancing",
  variables = in_love.ES2.variables,
  after = [[
    local supported, draw = love.graphics.getSupported(), love.graphics.drawInstanced
    supported.instancing = false
    function love.graphics.getSupported() return supported end
    function love.graphics.drawInstanced(mesh, count) draw(mesh, assert(count == 1 and count)) end
  ]],
}

local function stripes()
  local image = anim.image(4, 2)
  for i = 0, 7 do
    image:set(i % 4, math.floor(i / 4), 1, i % 2, i / 7, i == 5 and 0.2 or 1)
  end
  return raster.write_png(image)
end

local function model(material, bones, influences)
  local file = tube(bones or 12, 9, influences):texture(stripes())
  file.json.materials[1] = material or file.json.materials[1]
  return file:parse()
end

local function textured(material)
  material.pbrMetallicRoughness = { baseColorTexture = { index = 0 } }
  return material
end

local FLOOR = { positions = { -1, 0, -1, -1, 0, 1, 1, 0, 1, 1, 0, -1 }, indices = { 1, 2, 3, 1, 3, 4 } }

local function stage_of(actors, options)
  options = options or {}
  options.size, options.background, options.actors = { WIDTH, HEIGHT }, { 0.1, 0.2, 0.3 }, actors
  options.camera = options.camera or { position = { 0.5, 1.6, 2.2 }, target = { 0, 0.4, 0 } }
  for _, actor in ipairs(actors) do
    actor.clip = actor.model and "Sway"
  end
  return anim.stage(options):update(0.7)
end

local function row_of(count, subject)
  local actors = {}
  for i = 1, count do
    local along = i / count
    actors[i] = { model = subject, x = 2 * along - 1, z = i % 3 / -3, yaw = i, scale = 0.6, color = { 1, along, 1 } }
  end
  return actors
end

local SETUPS = { in_love.GAMMA, in_love.NO_FFI, in_love.ES, NO_INSTANCING }

in_love.describe(describe, it, "skinning on the GPU", SETUPS, function(case)
  -- Gives the picture, the instances that the GPU has skinned, and in how many calls.
  local function shoot(anim_love, on_gpu, thing, ...)
    local graphics, instances, calls, x, y = rawget(_G, "love").graphics, 0, 0, ...
    local draw = graphics.drawInstanced
    function graphics.drawInstanced(mesh, count)
      instances, calls = instances + count, calls + 1
      draw(mesh, count)
    end
    assert(anim_love.gpu_skinning(on_gpu) == on_gpu)
    local picture = in_love.shot(WIDTH, HEIGHT, function()
      anim_love.draw(thing, x, y)
    end)
    graphics.drawInstanced = draw
    return picture, instances, calls
  end

  local function agrees(title, instances, make)
    case(title, function(anim_love)
      local thing, x, y = make(anim_love)
      local expected, none = shoot(anim_love, false, thing, x, y)
      local picture, skinned = shoot(anim_love, true, thing, x, y)
      assert(none == 0 and skinned == instances, skinned .. " instances")
      in_love.alike(expected, picture, 0, 0.05)
      local backdrop = shoot(anim_love, true, stage_of({}))
      assert(select(2, in_love.difference(backdrop, picture)) > 2, "nothing shows")
    end)
  end

  agrees("bends and stretches a mesh under the soft light", 1, function()
    return stage_of({ { model = model() } })
  end)

  agrees("takes any number of joints", 1, function()
    return stage_of({ { model = model(nil, 300) } })
  end)

  agrees("gives three lights to both sides of a textured mesh", 2, function()
    local lights = {
      { position = { 1, 1, 1 }, color = { 1, 0.5, 0 }, attenuation = 0.3 },
      { position = { 0, 0.9, 0 }, color = { 0, 0.4, 1 } },
      { position = { -1e30, 0, 1e30 }, color = { 0, 0.6, 0 } },
    }
    local actor = { model = model(textured({ doubleSided = true })), pitch = 0.5 }
    return stage_of({ actor }, { lights = lights, ambient = { 0.1, 0, 0.2 } })
  end)

  agrees("shades a toon", 1, function()
    local toon = { shadeColorFactor = { 0.5, 0, 0 }, shadingToonyFactor = 0.8 }
    local actor = { model = model({ extensions = { VRMC_materials_mtoon = toon } }) }
    return stage_of({ actor }, { lights = { { position = { 2, 1, 1 }, color = { 3, 2, 1 }, attenuation = 0.2 } } })
  end)

  agrees("keeps each actor's own side, light, filter and texture", 7, function()
    local actors = row_of(6, model(textured({})))
    actors[2].flip_x, actors[3].lit, actors[4].filter, actors[5].double_sided = true, false, "nearest", true
    actors[6].textures = { anim.image(1, 1, "\0\255\0\255") }
    return stage_of(actors)
  end)

  agrees("follows a node that mirrors", 1, function()
    local file = tube(12, 9)
    table.insert(file.json.nodes, { scale = { -1, 1, 1 }, children = { 1 } })
    return stage_of({ { model = file:parse() } })
  end)

  agrees("fades, cuts out, flashes and blends", 5, function()
    local actors = row_of(5, model(textured({ alphaMode = "BLEND" })))
    actors[1].alpha, actors[2].cutout, actors[3].flash, actors[4].blend = 0.5, 0.5, { 1, 0, 0, 0.5 }, "add"
    return stage_of(actors)
  end)

  agrees("feeds glare from emission alone", 8, function()
    local material = { emissiveFactor = { 1, 1, 1 }, emissiveTexture = { index = 0 } }
    local actors = row_of(2, model(material))
    actors[2].glare = false
    return stage_of(actors, { glare = true })
  end)

  agrees("casts shadows, which end with the floor and fade with their actors", 8, function()
    local actors = row_of(3, model(textured({ alphaMode = "MASK" })))
    actors[2].alpha, actors[3].y, actors[4] = 0.6, 0.2, { geometry = FLOOR }
    return stage_of(actors, { lights = { { position = { -3, 3, -2 } } }, ambient = { 0.5, 0.5, 0.5 } })
  end)

  agrees("leaves a morphed mesh, and one with over 4 joints a vertex, to the CPU", 2, function()
    local actors = row_of(4, model())
    actors[4].model = model(nil, 12, 8)
    local stage = stage_of(actors)
    actors[2].character.pose:set_morph(1, 1)
    return stage
  end)

  agrees("stands meshes under a 2D camera, and fixed ones", 3, function()
    local subject = model()
    local actors = { { model = subject, x = 40, y = 90 }, { model = subject, x = 50, y = 90, flip_x = true } }
    actors[3] = { model = subject, x = 100, y = 80, fixed = true, alpha = 0.5 }
    return stage_of(actors, { camera = { zoom = 0.8, angle = 0.2 } })
  end)

  agrees("draws the whole of a character that is on no stage", 1, function(anim_love)
    local character = anim.character(model())
    character:play("Sway")
    character:update(1.9)
    return anim_love.style(character, { height = 70 }), 80, 85
  end)

  case("draws a crowd and its shadows in a call for each side", function(anim_love, love)
    local file = tube(8, 2)
    file.json.materials[1].doubleSided = true
    local actors = row_of(1100, file:parse())
    for _, actor in ipairs(actors) do
      actor.shadow, actor.scale = true, 0.2
    end
    local stage = stage_of(actors, { camera = { position = { 0, 2, 3 } } })
    local picture, instances, calls = shoot(anim_love, true, stage)
    assert(instances == 3300 and calls == (love.graphics.getSupported().instancing and 6 or 3300), calls)
    in_love.alike(shoot(anim_love, false, stage), picture, 0, 0.05)
  end)

  case("shows what was drawn before its stage closed, and then frees it", function(anim_love, love)
    local stage, canvas = stage_of({ { model = model(textured({})) } }), anim_love.canvas(WIDTH, HEIGHT)
    local expected = shoot(anim_love, true, stage)
    local before = stage:close() and love.graphics.getStats().images
    stage:draw(canvas):close()
    in_love.alike(expected, canvas:picture(), 0, 0.05)
    canvas:release()
    assert(love.graphics.getStats().images <= before)
  end)
end)
