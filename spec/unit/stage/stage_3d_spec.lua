local anim = require "anim"
local blocks = require "spec.support.bodies.blocks"
local cameras = require "anim.stage.camera"
local files = require "spec.support.files"
local gltf = require "spec.support.bodies.gltf"
local render = require "anim.render"
local solid = require "anim.stage.draw.solid"
local support = require "spec.support"

local near, raises = support.near, support.raises
local SIDE, LEVEL = 40, 1.5 / 255
local BLACK, RED, GREEN, BLUE = { 0, 0, 0 }, { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 }
local SQUARE = {
  positions = { -1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0 },
  indices = { 1, 2, 3, 1, 3, 4 },
  uvs = { 0, 1, 1, 1, 1, 0, 0, 0 },
}

local function sun(x, y, z)
  return { { position = { x * 1e6, y * 1e6, z * 1e6 } } }
end

-- At z = 0 a unit is 10 pixels, and the origin is at pixel 20, 20.
local function stage_of(description)
  description.size, description.background = description.size or { SIDE, SIDE }, BLACK
  description.camera = description.camera or { position = { 0, 0, 2 }, fov = math.pi / 2 }
  return anim.stage(description)
end

-- Gives a function that reads the colours of the stage's picture.
local function shot(stage, width, height)
  local canvas = render.canvas(width or SIDE, height or SIDE)
  stage:draw(canvas)
  stage:close()
  local picture = canvas:picture()
  return function(x, y)
    local r, g, b = picture:get(x or 20, y or 20)
    return { r, g, b }
  end
end

local function unlit(...)
  return shot(stage_of({ ambient = { 1, 1, 1 }, actors = { ... } }))
end

local function sunlit(actor, x, y, z)
  return shot(stage_of({ lights = sun(x, y, z), ambient = BLACK, actors = { actor } }))()[1]
end

local function image_of(width, ...)
  local colors = { ... }
  local image = anim.image(width, #colors / width)
  for i, color in ipairs(colors) do
    image:set((i - 1) % width, math.floor((i - 1) / width), support.unpack(color))
  end
  return image
end

local function square_model(node, material, colors)
  local file = gltf.new({ node })
  file.json.materials = { material or { name = "plain" } }
  local attributes = {
    POSITION = file:accessor("VEC3", SQUARE.positions),
    TEXCOORD_0 = file:accessor("VEC2", SQUARE.uvs),
    COLOR_0 = colors and file:accessor("VEC3", colors),
  }
  local indices = file:accessor("SCALAR", { 0, 1, 2, 0, 2, 3 }, gltf.UINT16)
  return file:mesh({ attributes = attributes, indices = indices, material = 0 })
end

describe("a stage's camera", function()
  it("projects as a pinhole does, and not what is behind it", function()
    local view = cameras.view():set({ position = { 4, 1, 0 }, target = { 0, 1, 0 }, fov = math.pi / 2 }, 200, 100)
    near({ 75, 37.5, 12.5 }, { view:project(0, 2, 2) }, 1e-12)
    near({ 4, 5, math.pi / 2, 0 }, { view:depth(0, 2, 2), view:distance(0, 9, 3), view.yaw, view.pitch }, 1e-12)
    assert.is_nil(view:project(5, 1, 0))
  end)

  it("has a matrix that agrees with its projection, even looking straight down", function()
    local random, view = support.random(4), cameras.view()
    for i = 1, 40 do
      local deep = { position = i == 1 and { 0, 6, 0 } or { random(-5, 5), random(-5, 5), 6 }, fov = random(0.5, 2) }
      local flat = { x = random(-9, 9), y = random(-9, 9), zoom = random(0.5, 9), angle = random(-4, 4) }
      local m = view:set(i % 2 == 1 and deep or flat, 200, 100).matrix
      local x, y, z, clip = random(-1, 1), random(-1, 1), random(-1, 1), {}
      for k = 1, 4 do
        clip[k] = m[k] * x + m[4 + k] * y + m[8 + k] * z + m[12 + k]
      end
      local across, down = view:project(x, y, z)
      near({ 100 + 100 * clip[1] / clip[4], 50 - 50 * clip[2] / clip[4] }, { across, down }, 1e-3)
    end
  end)

  it("names the key that is wrong", function()
    for text, camera in pairs({
      ["camera, zoom: "] = { zoom = 0 },
      ["camera, fov: expected radians between 0 and pi, got 45"] = { fov = 45 },
      ["camera, far: expected a number above near"] = { near = 2, far = 1 },
      ["camera, position: expected 3 numbers, got 2"] = { position = { 1, 2 } },
      ["camera, target: expected a number from"] = { target = { 0, 0, 1e300 } },
      ['camera: unknown key "zoom"'] = { position = { 0, 0, 1 }, zoom = 2 },
    }) do
      raises(function()
        anim.stage({ camera = camera })
      end, "anim.stage: " .. text)
    end
  end)
end)

describe("the look geometry", function()
  it("is placed, turned clockwise and scaled", function()
    near({ 1, 2, 3, 5, 6, 3 }, { solid.bounds(anim.actor({ geometry = SQUARE, x = 3, y = 4, z = 3, scale = 2 })) }, 0)
    local arrow = { positions = { 0, 0, 0, 2, 0, 0, 0, 1, 0 } }
    near({ 0, 0, -2, 0, 1, 0 }, { solid.bounds(anim.actor({ geometry = arrow, yaw = math.pi / 2 })) }, 1e-6)
    near({ 0, -2, 0, 1, 0, 0 }, { solid.bounds(anim.actor({ geometry = arrow, angle = math.pi / 2 })) }, 1e-6)
    assert.is_nil(solid.bounds(anim.actor({ circle = 1 })))
  end)

  it("takes ambient and diffuse light, times its colour", function()
    local actor = { geometry = { SQUARE }, color = { 1, 0.5, 1 } }
    local at = shot(stage_of({ lights = sun(0, 4, 3), ambient = { 0.2, 0.2, 0 }, actors = { actor } }))
    near({ 0.8, 0.4, 0.6 }, at(), LEVEL)
    near(BLACK, at(5, 5), 0)
    assert.equal(1, sunlit({ geometry = SQUARE, lit = false }, 0, 0, -1))
  end)

  it("keeps its normals under a scale or a mirror, and lights its back from behind", function()
    for _, actor in ipairs({
      { scale = 0.3 },
      { scale = 500 },
      { flip_x = true, double_sided = false },
      { flip_x = true, flip_y = true, double_sided = false },
      { yaw = math.pi },
      { scale = -1 },
    }) do
      actor.geometry = SQUARE
      assert.near(0.6, sunlit(actor, 0, 4, 3), LEVEL)
    end
    assert.near(0.8, sunlit({ geometry = SQUARE, yaw = math.asin(0.8) }, 1, 0, 0), LEVEL)
    near(BLACK, unlit({ geometry = SQUARE, yaw = math.pi, double_sided = false })(), 0)
  end)

  it("is lit from the camera's side on a stage with no light", function()
    for _, z in ipairs({ 2, -2 }) do
      local level = shot(stage_of({ camera = { position = { 0, 0, z } }, actors = { { geometry = SQUARE } } }))()[1]
      assert.is_true(level > 0.7 and level < 1)
    end
  end)

  it("changes geometry and texture at their own rates", function()
    local left = { positions = anim.buffer({ -3, -3, 0, 0, -3, 0, 0, 9, 0 }), uvs = anim.buffer(6) }
    local right = { positions = { 0, -3, 0, 3, -3, 0, 0, 9, 0 }, uvs = support.love_data(anim.buffer(6)) }
    local colors = { RED, GREEN, BLUE }
    local stage = stage_of({ ambient = { 1, 1, 1 } })
    stage:add({
      geometry = { left, right },
      textures = { image_of(1, RED), image_of(1, GREEN), image_of(1, BLUE) },
      flipbook = { geometry = { frames = 2, fps = 1 }, texture = { frames = 3, fps = 2 } },
    })
    for step = 0, 5 do
      local at, x = shot(stage), step % 4 < 2 and 15 or 25
      near(colors[step % 3 + 1], at(x, 20), 0)
      near(BLACK, at(40 - x, 20), 0)
      stage:update(0.5)
    end
  end)

  it("hides what is farther, and fades by blending or by cutting out", function()
    local function over_blue(front)
      front.geometry, front.z, front.color = SQUARE, 0.5, RED
      return unlit(front, { geometry = SQUARE, color = BLUE })()
    end
    near(RED, over_blue({}), 0)
    near({ 0.25, 0, 0.75 }, over_blue({ alpha = 0.25 }), LEVEL)
    near({ 0.2, 0, 0.8 }, over_blue({ textures = { image_of(1, { 1, 1, 1, 0.2 }) } }), LEVEL)
    near(RED, over_blue({ alpha = 0.9, cutout = true }), 0)
    near(BLUE, over_blue({ alpha = 0.85, cutout = true }), 0)
    near(RED, over_blue({ alpha = 0.6, cutout = 0.5 }), 0)
  end)

  it("stands upright under a 2D camera, in the order of drawing, on a canvas of any shape", function()
    local textures = { image_of(1, RED, GREEN) }
    local under = { geometry = SQUARE, x = 10, y = 10, z = 5, scale = 8, layer = -1 }
    local over = { geometry = SQUARE, textures = textures, x = 10, y = 10, scale = 8, filter = "nearest" }
    over.double_sided = false
    local at = shot(stage_of({ camera = {}, ambient = { 1, 1, 1 }, actors = { over, under } }), 120, 80)
    near(RED, at(25, 5), 0)
    near(GREEN, at(55, 35), 0)
    near(BLACK, at(22, 5), 0)
    near(BLACK, at(57, 35), 0)
  end)

  it("shares one copy between actors, and frees it", function()
    local canvas, made = render.canvas(SIDE, SIDE), {}
    local counting = setmetatable({}, {
      __index = function(_, name)
        return function(_, ...)
          local result, second = canvas[name](canvas, ...)
          made[#made + 1] = name == "mesh" and result or nil
          return result, second
        end
      end,
    })
    local stage = stage_of({ actors = { { geometry = SQUARE }, { geometry = { SQUARE, SQUARE } } } })
    stage:draw(counting)
    stage:close()
    assert.equal(2, #made) -- its front and its back
    assert.is_false(pcall(canvas.triangles, canvas, made[1], anim.buffer(24)))
  end)

  it("names the actor, the frame and the key that are wrong", function()
    local three = { 0, 0, 0, 1, 0, 0, 0, 1, 0 }
    for text, frame in pairs({
      [": positions: expected a list of numbers or a buffer, got nil"] = {},
      [": positions: expected 3 numbers for each vertex, got 2"] = { positions = { 1, 2 } },
      [": positions: with no indices"] = { positions = { 1, 2, 3 } },
      [": indices[3]: expected a whole number from 1 to 3, got 0"] = { positions = three, indices = { 1, 2, 0 } },
      [": indices: expected 3 for each triangle"] = { positions = three, indices = { 1, 2 } },
      [": uvs: expected 2 numbers for each of 3 vertices, got 9"] = { positions = three, uvs = three },
      [": normals: anim.buffer: value 1: expected a finite"] = { positions = three, normals = { 0 / 0 } },
      [': unknown key "normal" (did you mean "normals"?)'] = { positions = three, normal = three },
      [": expected a table, got 7"] = 7,
    }) do
      raises(function()
        anim.actor({ name = "gem", geometry = { SQUARE, frame } })
      end, 'actor "gem": geometry[2]' .. text)
    end
    for text, actor in pairs({
      ["geometry: there are no frames"] = { geometry = {} },
      ["geometry: it needs `uvs`"] = { geometry = { positions = three }, textures = { image_of(1, RED) } },
      ["cutout: expected true, or a cutoff from 0 to 1"] = { geometry = SQUARE, cutout = 2 },
      ["flipbook: it is at geometry"] = { geometry = SQUARE, flipbook = { geometry = { frames = 2, fps = 1 } } },
    }) do
      raises(function()
        local stage = stage_of({ actors = { actor } })
        stage:update(1)
        shot(stage)
      end, "actor 1: " .. text)
    end
  end)
end)

describe("flat looks among meshes", function()
  local function wall(z, color, alpha)
    return { geometry = SQUARE, z = z, color = color, scale = 0.25, alpha = alpha }
  end
  local function disc(z, color, layer)
    return { circle = 2, z = z, color = color, layer = layer }
  end

  it("are hidden by the nearer ones alone", function()
    local at = unlit(wall(0, RED), disc(-1, GREEN))
    assert.same({ RED, GREEN }, { at(), at(26, 20) })
    assert.same(GREEN, unlit(wall(-2, RED), disc(-1, GREEN))())
    assert.same(BLUE, unlit(disc(0.5, BLUE), wall(0, RED), disc(-1, GREEN))())
    assert.same(RED, unlit(wall(1, RED), disc(0.5, BLUE), wall(0, BLACK), disc(-1, GREEN))())
    assert.same(RED, unlit(wall(0, RED), { figure = true, y = -1, z = -1 })())
  end)

  it("keep glass, higher layers and what is fixed on top", function()
    near({ 0.5, 0, 0.5 }, unlit(wall(1, BLUE, 0.5), wall(0, RED), disc(-1, GREEN))(), LEVEL)
    assert.same(BLUE, unlit(wall(0, RED), disc(-1, GREEN), disc(-2, BLUE, 1))())
    local badge = { circle = 3, x = 20, y = 20, fixed = true, color = BLUE }
    assert.same(BLUE, unlit(badge, wall(0, RED), disc(-1, GREEN))())
  end)
end)

describe("the look model", function()
  it("shows linear colours as a screen wants them", function()
    local paint = { pbrMetallicRoughness = { baseColorFactor = { 0.2140, 1, 0.001, 1 } } }
    local colors = { 1, 0.0509, 1, 1, 0.0509, 1, 1, 0.0509, 1, 1, 0.0509, 1 }
    near({ 0.5, 0.25, 0.0129 }, unlit({ model = square_model({ name = "n" }, paint, colors):parse() })(), LEVEL)
  end)

  it("shows a back only if it is double-sided, and the front of a mirrored node", function()
    assert.equal(0, sunlit({ model = square_model({ name = "n" }):parse(), yaw = math.pi }, 0, 4, 3))
    local both = square_model({ name = "n" }, { doubleSided = true }):parse()
    assert.near(0.6, sunlit({ model = both, yaw = math.pi }, 0, 4, 3), LEVEL)
    local mirrored = square_model({ scale = { -2, 1, 3 } }):parse()
    assert.near(0.6, sunlit({ model = mirrored }, 0, 4, 3), LEVEL)
    assert.near(0.6, sunlit({ model = mirrored, flip_x = true }, 0, 4, 3), LEVEL)
  end)

  it("hides meshes by name", function()
    local actor = { model = square_model({ name = "cape" }):parse(), hide = { "cape" } }
    assert.same(BLACK, unlit(actor)())
    actor.hide[1] = nil
    assert.same({ 1, 1, 1 }, unlit(actor)())
    raises(function()
      anim.actor({ model = actor.model, hide = { "cap" } })
    end, 'hide: the model has no mesh named "cap" (did you mean "cape"?)')
  end)

  it("follows its character, and fits a height", function()
    local file = square_model({ name = "n" })
    file:clip("Slide", "translation", { 0, 4 }, file:accessor("VEC3", { 0, 0, 0, 8, 0, 0 }))
    local stage = stage_of({})
    local actor = stage:add({ model = file:parse(), clip = "Slide", height = 1 })
    stage:update(1)
    near({ 0.5, -0.5, 0, 1.5, 0.5, 0 }, { solid.bounds(actor) }, 1e-6)
    actor.model, actor.clip = square_model({ translation = { 0, 2, 0 } }):parse(), nil
    stage:update(1)
    near({ -0.5, 0.5, 0, 0.5, 1.5, 0 }, { solid.bounds(actor) }, 1e-6)
  end)

  it("fits a humanoid's height as it stands, though it was saved in a bow", function()
    local model = blocks.model(blocks.stylised(), function(nodes)
      nodes.spine.rotation = { 0.6, 0, 0, 0.8 }
    end)
    local stage = stage_of({})
    local actor = stage:add({ model = model, height = 2, dance = { {}, fade = 0 } })
    stage:update(1)
    local _, low, _, _, high = solid.bounds(actor)
    assert.near(2, high - low, 1e-3)
  end)

  it("reads its texture, names one that is missing, and takes others in its place", function()
    local file = square_model({ name = "sail" }, { pbrMetallicRoughness = { baseColorTexture = { index = 0 } } })
    file.json.images, file.json.textures = { { uri = "paint.png" } }, { { source = 0 } }
    files.in_folder(function(folder)
      image_of(1, GREEN):save(folder .. "/paint.png")
      near(
        GREEN,
        unlit({ model = file:parse({ files = { ["paint.png"] = files.read(folder .. "/paint.png") } }) })(),
        0
      )
    end)
    raises(function()
      anim.actor({ name = "boat", model = file:parse() })
    end, 'actor "boat": model: the texture of mesh "sail"', "paint.png")
    near(BLUE, unlit({ model = file:parse(), textures = { image_of(1, BLUE) } })(), 0)
  end)

  it("ignores, tests or blends alpha as its material says", function()
    local function over_blue(material, texel, factor, alpha)
      material.pbrMetallicRoughness = { baseColorTexture = { index = 0 }, baseColorFactor = { 1, 1, 1, factor } }
      local file, model = square_model({ name = "n" }, material), nil
      file.json.images, file.json.textures = { { uri = "paint.png" } }, { { source = 0 } }
      files.in_folder(function(folder)
        image_of(1, { 1, 0, 0, texel }):save(folder .. "/paint.png")
        model = file:parse({ files = { ["paint.png"] = files.read(folder .. "/paint.png") } })
      end)
      return unlit({ model = model, alpha = alpha }, { geometry = SQUARE, color = BLUE, z = -0.5 })()
    end
    near(RED, over_blue({ name = "opaque" }, 0, 0.5), 0)
    near({ 0.2, 0, 0.8 }, over_blue({ alphaMode = "BLEND" }, 0.4, 0.5), LEVEL)
    near(RED, over_blue({ alphaMode = "MASK" }, 0.6, 1), 0)
    near(BLUE, over_blue({ alphaMode = "MASK" }, 0.6, 0.8), 0)
    near(BLUE, over_blue({ alphaMode = "MASK", alphaCutoff = 0.7 }, 0.6, 1), 0)
    near({ 0.25, 0, 0.75 }, over_blue({ alphaMode = "MASK" }, 0.6, 1, 0.25), LEVEL)
  end)

  it("leaves an unlit material unlit, unless the actor is lit", function()
    local material = { alphaMode = "MASK", extensions = { KHR_materials_unlit = { extras = 1 } } }
    local model = square_model({ name = "n" }, material):parse()
    local mesh, plain = model.meshes[1], square_model({ name = "n" }):parse().meshes[1]
    assert.same({ "mask", 0.5, true }, { mesh.alpha_mode, mesh.alpha_cutoff, mesh.unlit })
    assert.same({ "opaque", nil, false }, { plain.alpha_mode, plain.alpha_cutoff, plain.unlit })
    assert.equal(1, sunlit({ model = model }, 0, 4, 3))
    assert.near(0.6, sunlit({ model = model, lit = true }, 0, 4, 3), LEVEL)
  end)

  it("refuses a character of another skeleton", function()
    raises(function()
      anim.actor({ model = square_model({ name = "n" }):parse(), character = anim.humanoid() })
    end, "anim.actor: actor: character: ")
  end)

  it("shows as a figure when it has no meshes", function()
    local model = { skeleton = anim.humanoid(), clips = {}, meshes = {} }
    local as_model, as_figure = unlit({ model = model, y = -1 }), unlit({ figure = true, y = -1 })
    assert.is_true(as_model(20, 18)[3] > 0.1)
    assert.same(as_figure(20, 18), as_model(20, 18))
  end)
end)

describe("a billboard", function()
  it("faces the camera from any side, and is hidden by a nearer mesh", function()
    local card = { image = image_of(2, RED, GREEN, BLUE, RED), filter = "nearest" }
    local wall = { geometry = SQUARE, x = 0.5, y = -1, z = -1, yaw = math.pi / 2, lit = false }
    local at = shot(stage_of({ camera = { position = { 2, 0, 0 }, fov = math.pi / 2 }, actors = { card, wall } }))
    assert.same({ RED, GREEN, BLUE, { 1, 1, 1 }, BLACK }, { at(11, 11), at(28, 11), at(11, 28), at(28, 28), at(8, 8) })
  end)

  it("shows a trimmed, rotated, flipped and turned sprite as the 2D canvas does", function()
    local sheet = anim.parse_sheet([[{ "frames": [{
      "filename": "a", "frame": { "x": 0, "y": 0, "w": 1, "h": 2 }, "rotated": true, "trimmed": true,
      "spriteSourceSize": { "x": 2, "y": 1, "w": 1, "h": 2 }, "sourceSize": { "w": 4, "h": 4 } }] }]])
    local image = image_of(3, RED, GREEN, BLUE)
    for _, angle in ipairs({ 0, math.pi / 2 }) do
      local deep = unlit({ sheet = sheet, image = image, filter = "nearest", flip_x = true, angle = angle })
      local actor = { sheet = sheet, image = image, filter = "nearest", flip_x = true, angle = angle, scale = 10 }
      local flat, seen = shot(stage_of({ camera = { x = 0, y = 0 }, actors = { actor } })), 0
      for i = 0, 15 do
        local x, y = 5 + i % 4 * 10, 5 + math.floor(i / 4) * 10
        assert.same(flat(x, y), deep(x, y))
        seen = seen + deep(x, y)[1] + 2 * deep(x, y)[2]
      end
      assert.equal(3, seen)
    end
  end)
end)

describe("a stage of solids", function()
  it("makes no garbage in a steady frame", function()
    local lamp, canvas = { position = { 0, 0, 2 } }, render.canvas(8, 8)
    local stage = stage_of({
      lights = { lamp },
      actors = {
        { model = square_model({ name = "n" }):parse(), alpha = 0.5 },
        { geometry = { SQUARE, SQUARE }, flipbook = { geometry = { frames = 2, fps = 30 } }, cutout = true },
        { geometry = SQUARE, fixed = true },
        { image = image_of(1, RED) },
      },
    })
    local garbage = support.garbage(function(i)
      lamp.position[1] = i
      stage:update(1 / 30)
      stage:draw(canvas)
    end, 50)
    assert.equal(0, garbage)
  end)
end)

describe("the lit example #once", function()
  it("runs at 29.97 frames a second, and gives a frame alone as in a run", function()
    local options = { size = { 160, 90 } }
    local run, alone = anim.load_scene("examples/lit.lua", options), anim.load_scene("examples/lit.lua", options)
    assert.equal(30000 / 1001, run.fps)
    local before = render.frame(run, 19):bytes()
    local bytes = render.frame(run, 20):bytes()
    assert.is_true(bytes ~= before and bytes == render.frame(alone, 20):bytes())
    run:close()
    alone:close()
  end)
end)

describe("an actor in 3D", function()
  it("flips and turns a line through a 3D path", function()
    local function is_drawn_to(x, y, actor)
      actor.line, actor.width = { { { 0, 0, 0 } }, { { 1.5, 1.5, 0 } } }, 0.4
      return render.picture(stage_of({ actors = { actor } })):get(20 + 10 * x, 20 - 10 * y) == 1
    end
    assert.is_true(is_drawn_to(1, 1, {}))
    assert.is_false(is_drawn_to(-1, 1, {}))
    assert.is_true(is_drawn_to(-1, 1, { flip_x = true }))
    assert.is_true(is_drawn_to(1, -1, { flip_y = true }))
    assert.is_true(is_drawn_to(1, -1, { angle = math.pi / 2 }))
  end)

  -- Where the tip of a chain is, after the actor has set off.
  local function swing(actor, chain, speed)
    local stage = stage_of({ actors = { actor } })
    actor.character:spring({ chain[1], chain[2], stiffness = 0.05 })
    for frame = 0, 6 do
      actor.x = speed * frame / 60
      stage:update(1 / 60)
    end
    return (actor.character.pose:world(chain[2]))
  end

  it("swings a figure's springs alike, whether its scale or its height sizes it", function()
    local arm = { "forearm_l", "hand_l" }
    local plain = swing({ figure = true }, arm, 1)
    assert.is_true(plain < swing({ figure = true }, arm, 0) - 0.02)
    assert.near(plain, swing({ figure = true, scale = 10 }, arm, 10), 1e-4)
    assert.near(plain, swing({ figure = { height = 18 } }, arm, 10), 1e-4)
  end)

  it("swings a model's springs alike, whether its scale or its height sizes it", function()
    local file, tail = square_model({ name = "n", children = { 1 } }), { "n", "tip" }
    file.json.nodes[2] = { name = "tip", translation = { 0, -1, 0 } }
    local plain = swing({ model = file:parse() }, tail, 1)
    assert.is_true(plain < -0.02)
    assert.near(plain, swing({ model = file:parse(), scale = 10 }, tail, 10), 1e-4)
    assert.near(plain, swing({ model = file:parse(), height = 20 }, tail, 10), 1e-4)
  end)
end)
