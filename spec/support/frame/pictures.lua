-- The per-frame calls of buffers, images, glare and stages.
local anim = require "anim"
local gltf = require "spec.support.bodies.gltf"

local DT = 1 / 60
local ARCH = { { { 0, 0 } }, { { 100, 0 }, { 50, 100 } } }

local WALKS = {}
for _, name in ipairs({ "draw", "draw in 3D", "draw with its verbs under way", "order" }) do
  WALKS["stage:" .. name] = "one call a frame, which reads the camera's table"
end

-- stylua: ignore start
local function nothing() end

local function pixels()
  local buffer, image, into = anim.buffer(8), anim.image(16, 8), anim.image(16, 8)
  local options = { into = into, radius = 8 }
  image:set(8, 4, 1, 1, 1)
  return {
    ["buffer[i]"] = function(i) return buffer[i % 8 + 1] end,
    ["buffer[i] = v"] = function(i) buffer[i % 8 + 1] = i end,
    ["#buffer"] = function() return #buffer end,
    ["image:get"] = function(i) image:get(i % 16, 2) end,
    ["image:set"] = function(i) image:set(i % 16, 2, 0.1, 0.2, 0.3) end,
    ["image:size"] = function() image:size() end,
    ["anim.glare"] = function(i) options.radius, options.strength = 4 + i % 5, i % 40 anim.glare(image, options) end,
  }
end

-- A canvas that does nothing, so that only the stage is measured.
local function new_canvas()
  local canvas, made = {}, { release = nothing, size = function() return 32, 8 end }
  local names = "push pop translate rotate scale color circle image triangles clear_depth push_group pop_group"
    .. " polygon text pop_transition"
  for name in names:gmatch("%S+") do
    canvas[name] = nothing
  end
  function canvas.size() return 64, 36 end
  function canvas.texture() return made end
  canvas.mesh = canvas.texture
  return canvas
end

local function stages()
  local sheet, image = anim.grid({ width = 32, height = 8, columns = 4 }), anim.image(32, 8)
  local flat = anim.stage({
    layers = { [0] = { sort = "y" } },
    camera = { follow = "hero", dead_zone = { 4, 4 }, look_ahead = 0.2, bounds = { 0, 0, 900, 900 } },
    actors = {
      { name = "hero", sheet = sheet, image = image, motion = { ARCH, 1, loop = true, orient = true } },
      { image = image, y = 20, fader = { appear = 1 }, update = nothing },
      { circle = 3, y = 30, radius = 1 },
      { image = image, parent = "hero", scale_x = 2, blend = "add", flash = { 1, 1, 1, 0.5 } },
    },
  }):open(new_canvas())
  local still = anim.stage({ actors = { { circle = 3 }, { image = image } } })
  local deep = anim.stage({
    camera = { position = { 0, 1, 5 } },
    lights = { { position = { 1, 2, 3 } } },
    actors = {
      { geometry = { positions = { 0, 0, 0, 1, 0, 0, 0, 1, 0 } } },
      { name = "arm", model = gltf.arm():parse(), textures = { image }, clip = 1, hide = {} },
      { image = image, parent = "arm", joint = 1, rotation = { 0, 1, 0, 0 } },
      { sheet = sheet, image = image, scale = 0.1 },
    },
  }):open(new_canvas())
  local talking = anim.stage({ size = { 64, 36 }, actors = { { image = image }, { name = "hero", circle = 3 } } })
  talking:sound("examples/love/cutscene/theme.ogg", { loop = true })
  talking:walk("hero", { 50, 9 }, 1e6)
  talking:say("Mira", "A line of dialogue")
  talking:update(9):open(new_canvas()):transition("iris", 1e6)
  return {
    ["stage:draw with its verbs under way"] = function() talking:update(DT):draw() end,
    ["stage:waiting"] = function() talking:waiting() end,
    ["stage:update"] = function() flat:update(DT) end,
    ["stage:update in 3D"] = function() deep:update(DT) end,
    ["stage:draw"] = function() flat:update(DT):draw() end,
    ["stage:draw in 3D"] = function() deep:update(DT):draw() end,
    ["stage:order"] = function() still:order() end,
    ["stage:find"] = function() flat:find("hero") end,
    ["stage:time"] = function() flat:time() end,
  }
end

local function texts()
  local text = anim.layout_text("a {color=#f00}{wave}b {shake}c", { markup = true, wrap = 20 })
  return {
    ["text:size"] = function() text:size() end,
    ["text:count"] = function(i) text:count(i % 10 / 10) end,
    ["text:letter"] = function(i) text:letter(i % 5 + 1, i * DT) end,
  }
end
-- stylua: ignore end

return {
  { name = "buffers and images", make = pixels },
  { name = "texts", make = texts, large = true },
  { name = "stages", make = stages, large = true, uncompiled = WALKS },
}
