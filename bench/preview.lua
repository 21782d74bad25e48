-- Stepping back in the previewer at minute ten of a scene, in real LÖVE: from the key to the picture that it asks for.
local love = require "spec.support.love"

local SCENE = [[
local anim = require "anim"
local actors = {}
for i = 1, 20 do
  actors[i] = { circle = 10, x = 30 * i, y = 100 }
end
return { size = { 640, 360 }, fps = 30, duration = 601, actors = actors, script = function(stage)
  for line = 1, math.huge do
    for i, actor in ipairs(actors) do
      anim.to(actor, 2, { y = 100 + 80 * math.sin(i + line) })
    end
    stage:say("Ada", ("This is line %d."):format(line))
  end
end }]]

-- Prints the seconds of the jump to minute ten, and of the slowest of 30 steps back after a pause.
local STORY = [[
local user = require "spec.support.love.preview"
require("anim.cli.system").raise_jit_limits()
user.start(love.filesystem.getSource() .. "/scene.lua", function(playback, preview)
  local function until_shown(frame)
    local from = love.timer.getTime()
    repeat
      preview:update(0)
      assert(not playback.problem, playback.problem)
    until preview.shots.current
    assert(playback:frame() == frame)
    return love.timer.getTime() - from
  end
  playback.playing = false
  playback:go(18000)
  local jump, slowest = until_shown(18000), 0
  love.timer.sleep(0.3)
  user.wait("the frames near it", function() return not preview:update(0) end, 60)
  for frame = 17999, 17970, -1 do
    love.keypressed("left", "left", false)
    slowest = math.max(slowest, until_shown(frame))
    user.frames(1)
  end
  print("seconds", jump, slowest)
end)]]

local seconds ---@type string[]?

---@param index 1|2
---@return fun(): bench.Sides
local function figure(index)
  return function()
    if not seconds then
      local conf = { window = { width = 960, height = 596 } }
      local output = love.run(STORY, { conf = conf, files = { ["scene.lua"] = SCENE }, timeout = 180 })
      seconds = { assert(output:match("seconds%s+(%S+%s+%S+)"), output):match("(%S+)%s+(%S+)") }
    end
    return {
      self_timed = true,
      ours = function()
        return tonumber(seconds[index])
      end,
      check = function() end, -- the story checks each frame's number
    }
  end
end

-- LÖVE is always LuaJIT.
local jit = rawget(_G, "jit")
if
  not (jit and jit.status() and assert(io.popen("command -v love && command -v xvfb-run")):read("*a"):find("xvfb"))
then
  return {}
end
return {
  { name = "the previewer: a jump to minute ten", items = 1, setup = figure(1) },
  { name = "the previewer: the slowest of 30 steps back from there", items = 1, under = 0.05, setup = figure(2) },
}
