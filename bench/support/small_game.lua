-- Three minutes of a small game, for bench/traces.lua. It prints its CPU seconds, and how often LuaJIT flushed.
local anim = require "anim"

local COUNT, DT, FRAMES = 200, 1 / 60, 3 * 3600
local TAGS = { idle = { 1, 2 }, run = { 3, 6 }, hit = { 7, 8, repeats = 1 } }

local flushes = 0
rawget(_G, "jit").attach(function(event)
  flushes = flushes + (event == "flush" and 1 or 0)
end, "trace")

local sheet, image = anim.grid({ width = 64, height = 8, columns = 8, tags = TAGS }), anim.image(64, 8)
local stage = anim.stage({ size = { 640, 360 }, layers = { [0] = { sort = "y" } } })
local group, actors = stage.group, {}

for i = 1, COUNT do
  local actor = stage:add({ sheet = sheet, image = image, tag = "idle", x = i, y = i })
  local function wander()
    actor.sprite:play("run")
    group:to(actor, 1 + i % 7 / 3, { x = math.random(640), y = math.random(360) }):oncomplete(function()
      actor.sprite:play("idle")
      group:timer(0.5, wander)
    end)
  end
  actors[i] = actor
  wander()
end

group:every(0.1, function()
  local actor = actors[math.random(COUNT)]
  actor.sprite:play("hit")
  group:to(actor, 0.1, { alpha = 0.3 }):after(0.2, { alpha = 1 })
end)

group:script(function()
  while true do
    local sign = { x = 0, text = "" }
    anim.wait(anim.to(sign, 0.5, { x = 100 }):ease("back_out"))
    anim.wait(anim.typewrite(sign, "text", "The ferry leaves at dawn.", 30))
  end
end)

local canvas = {}
local function nothing() end
for name in ("push pop translate rotate scale color image clear_depth"):gmatch("%S+") do
  canvas[name] = nothing
end
function canvas.size()
  return 640, 360
end
function canvas.texture()
  return { release = nothing, size = canvas.size }
end

for _ = 1, FRAMES do
  stage:update(DT):draw(canvas)
end
print(os.clock(), flushes)
