-- How models must look, on either canvas. Each case gets `shoot(stage)`, which gives the stage's picture.
local anim = require "anim"
local gltf = require "spec.support.bodies.gltf"
local raster = require "anim.native.raster"

local SIDE = 100
local RED, GREEN, BLUE, BLACK, WHITE = { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 }, { 0, 0, 0 }, { 1, 1, 1 }
local CLAMP, MIRROR, NEAREST = 33071, 33648, 9728

local function png(left, right)
  local image = anim.image(2, 1)
  image:set(0, 0, left[1], left[2], left[3], left[4] or 1)
  image:set(1, 0, right[1], right[2], right[3], right[4] or 1)
  return raster.write_png(image)
end

local function painted(color, more)
  more = more or {}
  more.pbrMetallicRoughness = { baseColorFactor = { color[1], color[2], color[3], color[4] or 1 } }
  return more
end

-- In a white light from all round, a card of this height covers the middle of the picture.
local function stage_of(file, height, actor, glare)
  actor = actor or {}
  actor.model, actor.height, actor.x, actor.y = file:parse(), height or SIDE, SIDE / 2, SIDE / 2
  return anim.stage({ size = { SIDE, SIDE }, background = BLACK, ambient = WHITE, glare = glare, actors = { actor } })
end

local function shows(color, picture, x, y)
  local got = { picture:get(x, y or SIDE / 2) }
  for i = 1, 3 do
    if math.abs(got[i] - color[i]) > 2.5 / 255 then
      error(("at x = %d: expected %s, got %s"):format(x, table.concat(color, " "), table.concat(got, " ")), 2)
    end
  end
end

local function sampled(sampler, reach, actor)
  local file = gltf.card({ pbrMetallicRoughness = { baseColorTexture = { index = 0 } } }, reach)
  return stage_of(file:texture(png(RED, BLUE), sampler), SIDE, actor)
end

return function(case)
  case("repeats, clamps and mirrors a texture", function(shoot)
    local repeated, mirrored = shoot(sampled(nil, 2)), shoot(sampled({ wrapS = MIRROR }, 2))
    shows(RED, repeated, 62)
    shows(BLUE, mirrored, 62)
    shows(RED, mirrored, 95)
    local clamped = shoot(sampled({ wrapS = CLAMP, wrapT = CLAMP }, 2))
    shows(BLUE, clamped, 62)
    shows(BLUE, clamped, 95)
    shows(RED, shoot(sampled({ wrapT = CLAMP }, 2)), 62)
  end)

  case("keeps the far edge out of a clamped texture", function(shoot)
    shows(RED, shoot(sampled({ wrapS = CLAMP })), 1)
    shows({ 0.53, 0, 0.47 }, shoot(sampled()), 1)
  end)

  case("filters as the sampler says, unless the actor does", function(shoot)
    shows(RED, shoot(sampled({ magFilter = NEAREST })), 45)
    shows({ 0.59, 0, 0.41 }, shoot(sampled({ magFilter = NEAREST }, 1, { filter = "linear" })), 45)
  end)

  case("adds emission to the lit colour", function(shoot)
    shows(GREEN, shoot(stage_of(gltf.card(painted(BLACK, { emissiveFactor = GREEN })))), 50)
    shows({ 1, 1, 0 }, shoot(stage_of(gltf.card(painted(RED, { emissiveFactor = GREEN })))), 50)
    local faded = stage_of(gltf.card(painted(RED, { emissiveFactor = GREEN })), SIDE, { alpha = 0.5 })
    shows({ 0.5, 0.5, 0 }, shoot(faded), 50)
    local behind = gltf.card(painted(BLACK, { emissiveFactor = GREEN, doubleSided = true }))
    shows(GREEN, shoot(stage_of(behind, SIDE, { yaw = math.pi })), 50)
  end)

  case("takes emission from its own texture, and none where a mask drops the surface", function(shoot)
    local material = painted(RED, { emissiveFactor = WHITE, emissiveTexture = { index = 0 } })
    local picture = shoot(stage_of(gltf.card(material):texture(png(BLACK, BLUE), { magFilter = NEAREST })))
    shows(RED, picture, 45)
    shows({ 1, 0, 1 }, picture, 55)
    material =
      { emissiveFactor = GREEN, alphaMode = "MASK", pbrMetallicRoughness = { baseColorTexture = { index = 0 } } }
    picture = shoot(stage_of(gltf.card(material):texture(png(RED, { 1, 0, 0, 0 }), { magFilter = NEAREST })))
    shows({ 1, 1, 0 }, picture, 45)
    shows(BLACK, picture, 55)
  end)

  case("fades emission with the alpha of a blended texture, or of the vertices", function(shoot)
    local base = { baseColorFactor = { 0, 0, 0, 1 }, baseColorTexture = { index = 0 } }
    for _, own in ipairs({ false, { index = 1 } }) do
      local material =
        { emissiveFactor = GREEN, emissiveTexture = own or nil, alphaMode = "BLEND", pbrMetallicRoughness = base }
      local file = gltf.card(material):texture(png(RED, { 1, 0, 0, 0.2 })):texture(png(WHITE, WHITE))
      local picture = shoot(stage_of(file))
      shows(GREEN, picture, 25)
      shows({ 0, 0.2, 0 }, picture, 75)
    end
    local file = gltf.card({ emissiveFactor = GREEN, alphaMode = "BLEND" })
    local colors = { 0, 0, 0, 0.4, 0, 0, 0, 0.4, 0, 0, 0, 0.4, 0, 0, 0, 0.4 }
    file.json.meshes[1].primitives[1].attributes.COLOR_0 = file:accessor("VEC4", colors)
    shows({ 0, 0.4, 0 }, shoot(stage_of(file)), 25)
  end)

  case("shades each face flat where the file has no normals", function(shoot)
    local file = gltf.card(painted(WHITE))
    local roof = file:accessor("VEC3", { -1, -1, 0, 1, -1, -1, 1, 1, 0, -1, 1, 0 })
    file.json.meshes[1].primitives[1].attributes.POSITION = roof
    local stage = stage_of(file)
    stage.ambient, stage.lights = BLACK, { { position = { 0, 0, 1e7 } } }
    local picture, slope = shoot(stage), math.sqrt(2 / 3)
    shows(WHITE, picture, 45)
    shows({ slope, slope, slope }, picture, 55)
  end)

  local function halo(shoot, material, actor)
    return (shoot(stage_of(gltf.card(material), 20, actor, true)):get(36, 36))
  end

  case("lets a pale model feed glare only if it is emissive, or its actor says so", function(shoot)
    local unlit = { extensions = { KHR_materials_unlit = { extras = 1 } } }
    assert(halo(shoot, painted(WHITE)) == 0)
    assert(halo(shoot, painted(WHITE, unlit)) == 0)
    assert(halo(shoot, painted(WHITE, { emissiveFactor = { 0.1, 0.1, 0.1 } })) == 0)
    assert(halo(shoot, painted(WHITE), { glare = true }) > 0.5)
    assert(halo(shoot, painted(BLACK, { emissiveFactor = WHITE })) > 0.5)
    assert(halo(shoot, painted(BLACK, { emissiveFactor = WHITE }), { glare = false }) == 0)
  end)

  case("hides a spark behind a model, and lights the model by one in front", function(shoot)
    local function with_spark(layer, glare)
      local stage = stage_of(gltf.card(painted({ 0.2, 0.2, 0.2 })), 40, nil, true)
      stage:add({ circle = 3, x = 50, y = 50, layer = layer, glare = glare })
      return shoot(stage)
    end
    local plain, hidden = with_spark(1, false), with_spark(-1)
    shows(WHITE, plain, 50)
    shows({ 0.484, 0.484, 0.484 }, plain, 58, 58)
    shows({ 0.484, 0.484, 0.484 }, hidden, 58, 58)
    assert(with_spark(1):get(58, 58) > 0.6)
  end)

  case("gives the same glare through a mask as without one", function(shoot)
    local function sparks(extra)
      local actors =
        { { circle = 3, x = 30, y = 30 }, { rectangle = { 40, 40 }, x = 60, y = 60, color = RED, glare = extra } }
      return shoot(anim.stage({ size = { SIDE, SIDE }, background = { 0.1, 0.2, 0.3 }, glare = true, actors = actors }))
    end
    assert(sparks(false):bytes() == sparks(nil):bytes())
  end)
end
