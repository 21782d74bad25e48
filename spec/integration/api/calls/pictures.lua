-- Images, glare, canvases, actors, stages and scenes.
local a = require("spec.integration.api.mark").a
local anim = require "anim"
local files = require "spec.support.files"
local wav = require("spec.support.sounds").wav
local render = require "anim.render"

-- stylua: ignore start
local ARCH = { { { 0, 0 } }, { { 8, 0 }, { 4, 8 } } }
local TRIANGLE = { positions = { 0, 0, 0, 1, 0, 0, 0, 1, 0 }, indices = { 1, 2, 3 }, uvs = { 0, 0, 1, 0, 0, 1 } }
local SCENE = "return { size = { 8, 8 }, duration = 0.1, actors = { { circle = 2 } } }"

local function nothing() end
local function story() anim.wait(0.1) end
local function description() return { size = { 8, 8 }, actors = { { circle = 2, leave = 0.1 } } } end

local makers = {
  Image = function() return anim.image(8, 8, ("\255"):rep(256)) end,
  png = function(get, folder)
    get("Image"):save(folder .. "/made.png")
    return files.read(folder .. "/made.png")
  end,
  Canvas = function() return render.canvas(8, 8):push() end,
  grouped = function() return render.canvas(8, 8):push_group() end,
  two_groups = function() return render.canvas(8, 8):push_group():push_group() end,
  bell = function(_, folder)
    files.write(folder .. "/bell.wav", wav(0.1))
    return folder .. "/bell.wav"
  end,
  PlayingSound = function(get) return get("Stage"):sound(get("bell")) end,
  saved = function(get) return get("Scene"):save() end,
  CanvasTexture = function(get) return get("Canvas"):texture(get("Image")) end,
  CanvasMesh = function(get) return get("Canvas"):mesh({ count = 3, uvs = anim.buffer(6) }) end,
  vertices = function() return anim.buffer({ 0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 1 }) end,
  matrix = function() return anim.buffer({ 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1 }) end,
  Gif = function(_, folder) return render.gif(folder .. "/made.gif"):add(anim.image(8, 8)) end,
  Actor = function() return anim.actor({ name = "hero", circle = 2 }) end,
  Stage = function(get) return anim.stage({ size = { 8, 8 }, actors = { get("Actor") } }) end,
  font_bytes = function() return require("spec.support.fonts").tiny() end,
  Font = function(get) return anim.parse_font(get("font_bytes")) end,
  Text = function() return anim.layout_text("a {color=#f00}b", { markup = true }) end,
  Scene = function() return anim.scene(description) end,
}

local calls = {
  { "anim.image", 2, 1, "12345678" }, { "anim.image", 8, 8 }, { "anim.parse_image", a.png },
  { "anim.load_image", "image", file = 1 }, { "Image:save", "saved.png", file = 1 },
  { "Image:get", 1, 0 }, { "Image:set", 1, 0, 1, 1, 1, 1 }, { "Image:size" }, { "Image:bytes" }, { "Image:pointer" },
  { "anim.glare", a.Image, { strength = 9, radius = 4, spread = 2, falloff = 2, into = a.Image, backend = "cpu" } },

  { "render.canvas", 8, 8, { samples = 1 } }, { "Canvas:size" }, { "Canvas:clear", 0, 0, 0, 1 },
  { "Canvas:color", 1, 0, 0, 0.5 }, { "Canvas:color", { 1, 0, 0 }, 0.5 }, { "Canvas:line", { 0, 0, 5, 5, 7, 1 }, 2 },
  { "Canvas:polygon", { 0, 0, 5, 5, 7, 1 } }, { "Canvas:circle", 4, 4, 3 }, { "Canvas:texture", a.Image },
  { "Canvas:image", a.Image, 1, 1, { source = { 0, 0, 2, 1 }, alpha = 0.5, color = { 1, 1, 0 }, filter = "nearest" } },
  { "Canvas:image", a.CanvasTexture, 1, 1 }, { "Canvas:text", "é\nb", 1, 1, { size = 6, align = "center" } },
  { "Canvas:mesh", { count = 3, indices = { 1, 2, 3 }, uvs = a.points, colors = a.vertices } },
  { "Canvas:triangles", a.CanvasMesh, a.vertices, {
    matrix = a.matrix, light = a.room, texture = a.CanvasTexture, source = { 0, 0, 1, 1 }, color = { 1, 1, 1, 0.5 },
    filter = "linear", cull = false, cutoff = 0.1, write_depth = true,
    wrap_u = "clamp", wrap_v = "mirror", emissive = false,
  } },
  { "Canvas:clear_depth" }, { "Canvas:push" }, { "Canvas:pop" }, { "Canvas:push_group" },
  { "grouped:pop_group", 0.5 }, { "grouped:pop_group", 0.5, { blend = "add", flash = { 1, 1, 1, 0.5 } } },
  { "grouped:pop_texture" }, { "two_groups:pop_transition", { level = 0.5, across = 0.1, after_x = 2 } },
  { "Canvas:translate", 1, 1 }, { "Canvas:rotate", 0.3 }, { "Canvas:scale", 2, 1 }, { "Canvas:picture", a.Image },
  { "CanvasTexture:size" }, { "CanvasTexture:release" }, { "CanvasMesh:release" },
  { "figure.draw", a.Canvas, a.Pose, { yaw = 1, ground = true, alpha = 0.5, colors = { skin = { 1, 1, 1 } } } },
  { "figure.draw", a.Canvas, a.Pose, { x = 4, y = 7, height = 6, behind = nothing, held = nothing } },
  { "render.gif", "film.gif", { fps = 25, loop = false }, file = 1 }, { "Gif:add", a.Image }, { "Gif:close" },

  { "anim.actor", { rectangle = { 2, 2 }, origin = { 0, 1 }, color = { 1, 0, 0 }, radius = 1, data = 1 } },
  { "anim.actor", { text = "a", size = 6, align = "left", enter = 0.1, leave = 0.5, fader = { appear = 0.2 } } },
  { "anim.actor", {
    text = "a{w=1}b", font = a.Font, wrap = 9, line_spacing = 2, outline = 1, shadow = 1, markup = true, reveal = 0.5,
    rate = 9,
  } },
  { "Canvas:text", "a b", 1, 1, { font = { a.Font }, outline = { width = 1, color = { 1, 0, 0 } }, time = 1 } },
  { "anim.parse_font", a.font_bytes }, { "anim.load_font", "font", file = 1 }, { "anim.escape_markup", "{a}" },
  { "anim.layout_text", "a b", { wrap = 9, shadow = { x = 1, y = 2, color = { 0, 0, 0 } } } },
  { "Text:size" }, { "Text:duration" }, { "Text:plain" }, { "Text:lines" }, { "Text:count", 0.5 },
  { "Text:letter", 3, 0.5 },
  { "Stage:add", a.Actor }, { "Stage:add", { polygon = { 0, 0, 5, 5, 7, 1 }, update = nothing, layer = 1 } },
  { "Stage:add", { line = a.Path, width = 2, motion = { ARCH, 1, loop = true, orient = true } } },
  { "Stage:add", { image = a.Image, filter = "nearest", motion = a.Motion, fader = a.Fader, fixed = true } },
  { "Stage:add", { sheet = a.Sheet, image = a.Image, tag = { "hit", next = "run" }, flip_x = true } },
  { "Stage:add", { textures = { a.Image, a.Image }, flipbook = { texture = { frames = 2 } }, angle = 1 } },
  { "Stage:add", { figure = { height = 6 }, dance = "groove", character = a.Character, motion = a.Move } },
  { "Stage:add", { figure = true, dance = { a.Routine, plant = true }, clip = { a.Clip, loop = false } } },
  { "Stage:add", { crowd = { count = 2, formation = "line", spacing = 2, canon = 0.5 }, dance = "groove" } },
  { "Stage:add", { draw = nothing, alpha = 0.5, name = "hero" } },
  { "Stage:add", { geometry = { TRIANGLE }, textures = { a.Image }, flipbook = a.Flipbook, cutout = 0.5, yaw = 1 } },
  { "Stage:add", { model = a.Model, textures = { a.Image }, clip = 1, height = 2, lit = false, scale = 2 } },
  { "anim.stage", {
    camera = {
      follow = "hero", dead_zone = { 2, 2 }, look_ahead = 0.2, smooth = 0.1, offset = { 0, 1 }, bounds = { 0, 0, 9, 9 },
    },
    actors = {
      { name = "hero", figure = true, scale_x = 2, scale_y = 0.5, flash = { 1, 1, 1, 0.5 } },
      { geometry = TRIANGLE, parent = "hero", joint = "head", pitch = 1, rotation = { 0, 0, 0, 1 }, blend = "add" },
    },
  } },
  { "anim.stage", {
    size = { 8, 8 }, background = { 0, 0, 0 }, camera = { x = 4, y = 4, zoom = 1, angle = 0 }, bands = a.Bands,
    layers = { [0] = { sort = "y" } }, textures = { a.Image }, glare = { radius = 2 }, script = story,
    actors = { { name = "hero", circle = 2 } }, timeline = { { "hero", 1, { x = 5 } }, { "camera", 1, { zoom = 2 } } },
  } },
  { "anim.stage", {
    size = { 8, 8 }, camera = { position = { 0, 1, 5 }, target = { 0, 0, 0 }, fov = 1, near = 0.1, far = 99 },
    lights = { { position = { 1, 2, 3 } } }, ambient = { 0.2, 0.2, 0.2 }, actors = { { geometry = TRIANGLE } },
  } },
  { "Stage:remove", "hero" }, { "Stage:remove", a.Actor }, { "Stage:find", "hero" }, { "Stage:time" },
  { "Stage:update", 0.05 }, { "Stage:update", 0.4 }, { "Stage:order" }, { "Stage:open", a.Canvas },
  { "Stage:draw", a.Canvas }, { "Stage:draw", a.Canvas }, { "Stage:close" }, { "render.picture", a.Stage, a.Image },
  { "Stage:input", 1 }, { "Stage:press" }, { "Stage:press", 1, 1 }, { "Stage:select", 1 }, { "Stage:waiting" },
  { "Stage:say", "Mira", "Hi", { size = 2, markup = true, position = "top", seconds = 1 } },
  { "anim.stage", { size = { 8, 8 }, dialogue = { rate = 9, speakers = { Mira = { name = "M" } } } } },
  { "Stage:choose", { "Yes", "No", text = "Go?", who = "Mira", default = 2 } },
  { "Stage:label", "here" }, { "Stage:walk", "hero", { 4, 4 }, { seconds = 1, faces = "left" } },
  { "Stage:sound", a.bell, { volume = 0.5, loop = true, fade_in = 1, fade_out = 1, duration = 3 }, file = 1 },
  { "PlayingSound:stop", 0.5 }, { "PlayingSound:done" },
  { "Stage:transition", "iris", 1, nothing, { center = { 1, 1 }, softness = 0.1, reverse = true, ease = "linear" } },
  { "Stage:transition", "mask", 1, nothing, { mask = a.Image } },
  { "Stage:transition", "push", 1, nothing, { direction = "up" } },
  { "Stage:transition", "fade", 1, nothing, { color = { 1, 1, 1 } } },

  { "Scene:press" }, { "Scene:skip" }, { "Scene:save" }, { "Scene:restore", a.saved },
  { "anim.scene", description, { fps = 10, size = { 8, 8 }, interactive = true, mute = true } },
  { "anim.scene", {
    size = { 8, 8 }, fps = 10, duration = 0.3, timeout = 1, audio = { { file = "theme.ogg", at = 0, volume = 1 } },
    actors = { { figure = true, character = a.Character, motion = a.Motion, update = nothing } }, script = story,
  } },
  { "anim.parse_scene", SCENE, { fps = 10 } }, { "anim.load_scene", "scene", { fps = 10 }, file = 1 },
  { "Scene:seek", 2 }, { "Scene:seek", 0 }, { "Scene:draw", a.Canvas, 1 }, { "Scene:close" },
  { "render.frame", a.Scene, 1, a.Image }, { "render.save", a.Scene, "film.gif", { frames = { 0, 1 } }, file = 2 },
}
-- stylua: ignore end

return { makers = makers, calls = calls }
