-- The tutorial's steps and the programs of the LÖVE page, in real LÖVE.
local files = require "spec.support.files"
local love = require "spec.support.love"
local process = require "spec.support.process"

-- Runs each program in turn, and prints the box round its teal and the count of its lit pixels, after 1 and 2.5 s.
local MAIN = [[
local shot = require("spec.support.love.in_love").shot
assert(debug.getinfo(require("anim").info).source == "@anim/init.lua", "the game's own copy is not the one in use")
for number = 1, %d do
  love.update, love.draw, love.keypressed = function() end, nil, function() end
  love.filesystem.load(number .. ".lua")()
  for _, seconds in ipairs{ 1, 1.5 } do
    for _ = 1, seconds * 30 do love.update(1 / 30) end
    local picture = shot(800, 600, function() love.draw() end)
    local bytes, lit, left, bottom = picture:bytes(), 0, 800, 0
    for i = 0, 800 * 600 - 1 do
      local r, g, b = bytes:byte(4 * i + 1, 4 * i + 3)
      lit = lit + (r + g + b > 150 and 1 or 0)
      if g > r + 80 and b > r + 60 then
        left, bottom = math.min(left, i %% 800), math.floor(i / 800)
      end
    end
    print(lit, left, bottom)
  end
  love.keypressed("space")
  love.update(1 / 30)
end
love.update, love.draw = nil, nil
love.event.quit()
]]

-- Makes the game as the tutorial says, with the page's programs in it.
local function run(page)
  local programs, looks, output, status = {}, {}, nil, nil
  local count = 0
  for code in files.read(page):gmatch("```lua\n(.-)```") do
    count = count + 1
    programs[count .. ".lua"] = code
  end
  programs["main.lua"] = MAIN:format(count)
  files.in_folder(function(folder)
    local set_up = files.read("docs/tutorial.md"):match("```sh\n(mkdir.-)```")
    set_up = set_up:gsub("game", process.quote(folder .. "/game")):gsub("build/", process.build .. "/")
    local problem, ok = process.run("set -e\n" .. set_up)
    assert(ok, problem)
    output, status = love.run(folder .. "/game", { files = programs })
    process.run("rm -r " .. process.quote(folder .. "/game"))
  end)
  assert(status == 0, output)
  for lit, left, bottom in output:gmatch("(%d+)\t(%d+)\t(%d+)") do
    looks[#looks + 1] = { lit = tonumber(lit), left = tonumber(left), bottom = tonumber(bottom) }
  end
  assert(#looks == 2 * count, output)
  return looks
end

love.describe(describe, "the manual in LÖVE", function()
  it("has a tutorial whose character stands, then dances, then follows the path", function()
    local anim = require "anim"
    local looks = run("docs/tutorial.md")
    assert.equal(8, #looks)
    assert.same(looks[1], looks[2])
    assert.are_not.same(looks[3], looks[4])
    local path = anim.path({ { { 100, 480 } }, { { 700, 440 }, { 300, 280 }, { 480, 640 } }, pace = "constant" })
    for i, look in ipairs(looks) do
      local x, y = 400, 450
      if i > 4 then
        x, y = path:at((i % 2 == 1 and 1 or 2.5) / 6)
      end
      assert.near(x - 40, look.left, 35) -- the right hand
      assert.near(y, look.bottom, 12) -- the right shoe
    end
  end)

  it("has a LÖVE page whose programs each draw something", function()
    for _, look in ipairs(run("docs/love.md")) do
      assert.is_true(look.lit > 500)
    end
  end)
end)
