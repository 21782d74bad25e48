-- Cases for allocations.lua: images, glare, the renderer, stages and scenes.
local anim = require "anim"
local figure = require "anim.figure"
local files = require "spec.support.files"
local fonts = require "spec.support.fonts"
local gltf = require "spec.support.bodies.gltf"
local render = require "anim.render"
local show = require("spec.robustness.faults.common").show

local ARCH = { { { 0, 0 } }, { { 20, 0 }, { 10, 20 } } }
local CORNERS = anim.buffer({ -1, -1, 0, 0, 0, 1, 1, -1, 0, 0, 0, 1, 0, 1, 0, 0, 0, 1 })
local GRID, MODEL = { width = 24, height = 16, columns = 4, tags = { a = { 1, 2 } } }, gltf.arm():parse()
local SCENE = [[return { size = { 24, 16 }, fps = 5, actors = { { name = "a", circle = 3, y = 8 } },
  timeline = { { "a", 1, { x = 20 } } } }]]
local FONT = fonts.kerned("GPOS")
local WEBP = require("anim.native.core").base64("spec", "UklGRhwAAABXRUJQVlA4TA8AAAAvAkAAAAcQ/Y/+ByKi/wEA")

-- stylua: ignore start
local function spark()
  local image = anim.image(24, 16)
  image:set(8, 4, 1, 1, 1)
  image:set(20, 12, 1, 0.9, 0.8)
  return image
end

local SPARK = spark()

local function making(make, look)
  return function() return make, function(made) return look(made) end end
end

local function bytes_of(image) return image:bytes() end
local function picture_of(canvas) return canvas:picture():bytes() end

-- `write(name)` gives a function that writes a file, and perhaps a GIF to close. It is read back.
local function writing(write)
  return function()
    local name = os.tmpname()
    os.remove(name)
    local act, gif = write(name)
    return act, function()
      if gif then gif:close() end
      local bytes = files.read(name)
      os.remove(name)
      return bytes
    end
  end
end

local function drawn(stage)
  local canvas = render.canvas(24, 16)
  stage:update(0.5):draw(canvas)
  return picture_of(canvas) .. #stage:order()
end

local function flat_stage()
  return anim.stage({
    background = { 0, 0, 0.2 },
    layers = { [1] = { sort = "y" } },
    actors = {
      { name = "hero", sheet = GRID, image = SPARK, tag = "a", motion = { ARCH, 1 } },
      { name = "ball", circle = 3, y = 9, layer = 1, fader = { appear = 1 } },
    },
    timeline = { { "ball", 1, { x = 9 } } },
  })
end

local function deep_stage()
  return anim.stage({
    camera = { position = { 0, 1, 5 } },
    lights = { { position = { 1, 2, 3 } } },
    actors = {
      { geometry = { positions = { 0, 0, 0, 1, 0, 0, 0, 1, 0 } }, alpha = 0.5 },
      { model = MODEL, textures = { SPARK } },
    },
  })
end

local function drawing(make)
  return function()
    local stage, canvas = make(), render.canvas(24, 16)
    return function() stage:draw(canvas:clear()) end, function() return picture_of(canvas) end
  end
end

local makes = {
  ["anim.image"] = making(function() return anim.image(2, 1, "rgbaRGBA") end, bytes_of),
  ["anim.load_image of PNG"] = making(
    function() return anim.load_image("spec/support/images/palette.png") end,
    bytes_of
  ),
  ["anim.load_image of JPEG"] = making(
    function() return anim.load_image("spec/support/images/baseline.jpg") end,
    bytes_of
  ),
  ["anim.parse_image of WebP"] = making(function() return anim.parse_image(WEBP) end, bytes_of),
  ["anim.parse_font"] = making(
    function() return anim.parse_font(FONT) end,
    function(font) return show(anim.layout_text("ab", { font = font }):size()) end
  ),
  ["canvas:text that is shaped"] = making(function()
    local options = { font = anim.parse_font(FONT), markup = true, wrap = 20, outline = 1 }
    return picture_of(render.canvas(24, 16):text("ab {wave}سلام", 0, 0, options))
  end, tostring),
  ["image:save"] = writing(function(name) return function() SPARK:save(name) end end),
  ["render.canvas"] = making(function() return picture_of(render.canvas(24, 16):circle(9, 9, 5)) end, tostring),
  ["render.gif"] = writing(function(name)
    return function() render.gif(name):add(SPARK):add(anim.image(24, 16)):close() end
  end),
  ["gif:close"] = writing(function(name)
    local gif = render.gif(name):add(SPARK):add(anim.image(24, 16))
    return function() gif:close() end
  end),
  ["figure.draw"] = function()
    local canvas, pose = render.canvas(24, 16), anim.humanoid():pose()
    return function() figure.draw(canvas:clear(), pose, { alpha = 0.5 }) end, function() return picture_of(canvas) end
  end,
  ["anim.stage"] = making(flat_stage, drawn),
  ["anim.stage in 3D"] = making(deep_stage, drawn),
  ["stage:draw"] = drawing(flat_stage),
  ["stage:draw in 3D"] = drawing(deep_stage),
  ["stage:draw in a transition"] = drawing(function()
    local stage = flat_stage()
    stage:transition("iris", 1, function() stage.background = { 1, 0, 0 } end)
    return stage:update(0.5)
  end),
  ["anim.parse_scene"] = making(
    function() return anim.parse_scene(SCENE) end,
    function(scene) return render.frame(scene, 2):bytes() end
  ),
  ["render.frame"] = function()
    local scene = anim.parse_scene(SCENE)
    scene:seek(4)
    return function() return render.frame(scene, 2) end, bytes_of
  end,
}

local function painting(paint)
  return function()
    local canvas = render.canvas(24, 16):circle(4, 4, 3)
    return function() paint(canvas) end, function() return picture_of(canvas:circle(20, 12, 3)) end
  end
end

local changes = {
  ["canvas:line"] = painting(function(canvas) canvas:line({ 0, 0, 20, 9, 3, 14 }, 2) end),
  ["canvas:polygon"] = painting(function(canvas) canvas:polygon({ 0, 0, 20, 9, 3, 14 }) end),
  ["canvas:texture"] = painting(function(canvas) canvas:image(canvas:texture(SPARK), 1, 1) end),
  ["canvas:mesh"] = painting(function(canvas)
    canvas:triangles(canvas:mesh({ count = 3, indices = { 1, 2, 3 }, uvs = anim.buffer(6) }), CORNERS)
  end),
  ["canvas:push_group"] = painting(function(canvas) canvas:push_group():circle(9, 9, 4):pop_group(0.5) end),
  ["gif:add"] = writing(function(name)
    local gif = render.gif(name):add(SPARK)
    return function() gif:add(anim.image(24, 16)) end, gif
  end),
  ["stage:add"] = function()
    local stage = flat_stage()
    return function() stage:add({ name = "new", image = anim.image(2, 1, "rgbaRGBA"), x = 5, y = 5, leave = 9 }) end,
      function() return drawn(stage) .. show(stage:find("new") ~= nil) end
  end,
}
local plays = {
  ["stage:update"] = function()
    local stage = flat_stage()
    stage:add({ circle = 2, enter = 0.2, leave = 0.4, fader = { teardown = 0.1 } })
    stage:add({ figure = true, dance = "groove", enter = 0.1, leave = 0.9 })
    stage:find("hero").motion = { ARCH, 0.5 }
    return function() stage:update(0.5):update(0.5) end, function() return drawn(stage:update(5):update(5)) end
  end,
}
-- stylua: ignore end

return { makes = makes, changes = changes, plays = plays }
