-- The LÖVE adapter. Add this part only inside LÖVE.
local a = require("spec.integration.api.mark").a
local anim = require "anim"
local anim_love = require "anim.love"
local examples = require "spec.integration.api.examples"

local graphics = rawget(_G, "love").graphics

examples.modules.anim_love = anim_love

local function nothing() end

-- stylua: ignore start
local makers = {
  LoveGlare = function() return anim_love.glare({ radius = 2 }) end,
  LoveCanvas = function() return anim_love.canvas(8, 8):push() end,
  LoveTexture = function(get) return get("LoveCanvas"):texture(get("Image")) end,
  LoveMesh = function(get) return get("LoveCanvas"):mesh({ count = 3, uvs = anim.buffer(6) }) end,
  love_two_groups = function(get) return get("love_grouped"):push_group() end,
  love_grouped = function() return anim_love.canvas(8, 8):push_group() end,
  surface = function() return graphics.newCanvas(8, 8) end,
  dressed = function(get)
    return anim.grid({ width = 8, height = 8, columns = 2, image = graphics.newImage(get("pixels")) }):sprite()
  end,
  pixels = function() return rawget(_G, "love").image.newImageData(8, 8) end,
}

local calls = {
  { "anim_love.draw", a.Stage, 1, 1, 0.5, 1, 1, 0, 0 }, { "anim_love.draw", a.Scene }, { "anim_love.draw", a.Path },
  { "anim_love.draw", a.dressed, 1, 1 }, { "anim_love.draw", a.Character }, { "anim_love.draw", a.LoveCanvas },
  { "anim_love.image", a.Sheet, a.pixels }, { "anim_love.quads", a.dressed }, { "anim_love.quad", a.dressed, 1, 1 },
  { "anim_love.style", a.Character, { height = 8, yaw = 1, figure = { ground = true }, lights = a.Lights } },
  { "anim_love.cutout", 0.5 }, { "anim_love.samples", 1 }, { "anim_love.release" },
  { "anim_love.gpu_skinning", true },
  { "anim_love.canvas", 8, 8, { samples = 1 } }, { "LoveCanvas:release" }, { "LoveCanvas:picture" },
  { "Stage:draw", a.LoveCanvas }, { "anim.glare", a.pixels }, { "Stage:add", { image = a.surface } },
  { "LoveCanvas:image", a.LoveTexture, 1, 1, { alpha = 0.5 } }, { "LoveCanvas:image", a.surface },
  { "LoveCanvas:triangles", a.LoveMesh, a.vertices, { matrix = a.matrix, texture = a.LoveTexture, light = a.room } },
  { "LoveCanvas:glare_source", "emission" },
  { "love_grouped:pop_group", 0.5 },
  { "love_grouped:pop_group", 0.5, { blend = "add", flash = { 1, 1, 1, 0.5 } } },
  { "LoveTexture:size" }, { "LoveTexture:release" }, { "LoveMesh:release" },
  { "love_two_groups:pop_transition", { level = 0.5 } },
  { "anim_love.glare", { radius = 2 } }, { "LoveGlare:set", { strength = 9 } }, { "LoveGlare:release" },
  { "LoveGlare:apply", a.surface, a.surface, { mask = a.surface } }, { "LoveGlare:__call", nothing },
}
-- stylua: ignore end

-- The rest of its canvas is as the headless one.
for _, row in ipairs(require("spec.integration.api.calls.pictures").calls) do
  local method = row[1]:match("^Canvas(:.*)")
  if method and method ~= ":triangles" and method ~= ":picture" and method ~= ":image" then
    calls[#calls + 1] = { "LoveCanvas" .. method, row[2], row[3], row[4], row[5] }
  end
end

return { makers = makers, calls = calls }
