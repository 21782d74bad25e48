-- Uses the library in a thread and in the game at once, draws with it, and prints "works".
local root = love.filesystem.getInfo("lib") and "lib.anim" or "anim"

local thread = love.thread.newThread([[
  package.path, package.cpath = "", ""
  require("use")(...)
]])
thread:start(root)
local anim, anim_love = require("use")(root), require(root .. ".love")
thread:wait()
assert(not thread:getError(), thread:getError())

local function draws(thing, x, y)
  local canvas = love.graphics.newCanvas(64, 64)
  canvas:renderTo(function()
    anim_love.draw(thing, x, y)
  end)
  return canvas:newImageData()
end

local stage = anim.stage({ size = { 64, 64 }, actors = { { circle = 9, x = 20, y = 20, color = { 1, 0, 0 } } } })
local red, green = draws(stage, 0, 0):getPixel(20, 20)
assert(red == 1 and green == 0)
assert(draws(anim.load_sheet("assets/slime.json"):sprite(), 0, 0):getString():find("%Z"))
assert(draws(anim.character(anim.humanoid()), 32, 64):getString():find("%Z"))
assert(draws(anim.load_sheet("assets/hero.aseprite"):sprite(), 0, 0):getString():find("%Z"))

-- Each of this font's letters is a block, half as wide as the size.
local text = { text = "ab", font = "assets/tiny.ttf", size = 40, color = { 1, 0, 0 } }
local letters = draws(anim.stage({ size = { 64, 64 }, actors = { text } }), 0, 0)
assert(letters:getPixel(30, 22) == 1 and letters:getPixel(50, 22) == 0)

local talk = anim.stage({ size = { 64, 64 }, dialogue = { size = 10, color = { 1, 0, 0 } } })
talk:say("Hi")
talk:update(0.01)
local begun = draws(talk, 0, 0):getString()
talk:update(1)
assert(begun:find("%Z") and draws(talk, 0, 0):getString() ~= begun)

print("works")
love.event.quit()
