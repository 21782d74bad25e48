-- anim.love on WebGL 1, held to the headless renderer's pictures. `make check-web` runs this.
local anim = require "anim"
local command = require "spec.support.command"
local game = require "spec.support.love.game"
local render = require "anim.render"
local tube = require "spec.support.bodies.tube"
local web = require "spec.support.web"

local MAIN = [[
local anim, anim_love = require "anim", require "anim.love"
local scene, frame, instances = anim.load_scene("scene.lua"), 0, 0
local draw = love.graphics.drawInstanced
function love.graphics.drawInstanced(mesh, count)
  instances = instances + count
  draw(mesh, count)
end
function love.draw()
  scene:seek(frame)
  anim_love.draw(scene)
  print(instances)
  frame, instances = frame + 1, 0
end]]

local TRANSITIONS = [[
local anim = require "anim"
local slime = { sheet = "slime.json", x = 40, y = 60, scale = 3, filter = "nearest" }
local lamp = { rectangle = { 6, 6 }, x = 110, y = 40, color = { 1, 1, 1 } }
local function script(stage)
  for i, kind in ipairs { "dissolve", "fade", "wipe", "push", "iris", "mask" } do
    anim.wait(stage:transition(kind, 1, function()
      stage.background, slime.x = { i % 2 * 0.6, 0.2, i / 9 }, 40 + 10 * i
    end, { mask = kind == "mask" and "slime.png" or nil }))
  end
end
return { size = { 160, 120 }, fps = 3, background = { 0, 0.3, 0 }, actors = { slime, lamp }, script = script,
  glare = { radius = 24, strength = 12 } }]]

local MODELS = [[
local actors = {}
for i = 1, 3 do
  actors[i] = { model = "tube.glb", clip = "Sway", x = (i - 2) * 0.6, yaw = i, color = { 1, i / 3, 0.4 } }
end
return { size = { 160, 120 }, fps = 2, duration = 2, background = { 0.1, 0.2, 0.3 }, actors = actors,
  camera = { position = { 0.5, 1.6, 2.2 }, target = { 0, 0.4, 0 } } }]]

describe("WebGL 1 #slow", function()
  local place
  before_each(function()
    place = command.place()
    place:ok("mkdir game && cp ../examples/assets/slime.* game")
    place:write("game/main.lua", MAIN)
    place:write("game/conf.lua", "function love.conf(t) t.window.width, t.window.height = 160, 120 end")
    place:write("game/tube.glb", tube(12, 9):glb())
  end)
  after_each(function()
    place:remove()
  end)

  -- Gives what the game printed. Only edges may differ.
  local function compare(name, source, frames, most, plan)
    place:write("game/scene.lua", source)
    place:ok("anim web game -o " .. name)
    local steps = { { "frames", 1 } } -- which loads the game
    for frame = 1, frames do
      steps[2 * frame], steps[2 * frame + 1] = { "frames", 1 }, { "shot", tostring(frame - 1) }
    end
    local shots, result = web.play(place:path(name), steps, plan)
    local scene = anim.load_scene(place:path("game/scene.lua"))
    for frame = 0, frames - 1 do
      assert.near(0, game.changed(render.frame(scene, frame), shots[tostring(frame)]), most, "frame " .. frame)
    end
    scene:close()
    assert.is_true(game.changed(shots["0"], shots[tostring(frames - 1)]) > 2 * most)
    return result.lines
  end

  it("draws each transition, under glare", function()
    compare("transitions", TRANSITIONS, 18, 0.02)
  end)

  it("skins models on the GPU, also without instancing", function()
    assert.is_true(tonumber(compare("gpu", MODELS, 3, 0.03)[3]) >= 3)
    assert.is_true(tonumber(compare("singly", MODELS, 3, 0.03, { without = "instanced" })[3]) >= 3)
  end)

  it("skins them on the CPU without textures of floats", function()
    assert.equal("0", compare("cpu", MODELS, 3, 0.03, { without = "float" })[3])
  end)
end)
