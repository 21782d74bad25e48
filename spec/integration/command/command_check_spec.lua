local command = require "spec.support.command"

local fails = command.fails

-- Two balls in a set, and code that runs at the top of the file or as the first one's `update`.
local function with_set(top, update)
  return ([[
local red = { name = "red", circle = 3, x = 8, y = 9, color = { 1, 0, 0 } }
local blue = { name = "blue", circle = 3, x = 24, y = 9, color = { 0, 0, 1 } }
local set, named, y = { [red] = true, [blue] = true }, { red = red, blue = blue }, 4
%s
red.update = function(self, _, stage) %s end
return { size = { 32, 18 }, fps = 10, duration = 1, actors = { red, blue } }]]):format(top, update or "")
end

describe("anim check #once", function()
  local place
  before_each(function()
    place = command.place()
    place:ok("mkdir lib")
    place:write("lib/far.lua", "return function(t) for _, value in pairs(t) do return value end end")
  end)
  after_each(function()
    place:remove()
  end)

  local FAR = "package.path = 'lib/?.lua;' .. package.path; "
  for what, scene in pairs({
    ["pairs over a set"] = with_set("for ball in pairs(set) do ball.y, y = y, y + 8 end"),
    ["random numbers in the order of a set"] = with_set("for ball in pairs(set) do ball.y = math.random(16) end"),
    ["next over names"] = with_set("select(2, next(named)).y = 2"),
    ["pairs in a module from elsewhere"] = with_set(FAR .. "require('far')(named).y = 2"),
    ["the time"] = with_set("math.randomseed(os.time()); red.y = 16 * math.random()"),
    ["the date"] = with_set("red.y = os.date('*t').month"),
    ["the clock"] = with_set("", "self.y = os.clock() % 16"),
    ["a draw function that moves things"] = with_set("blue.circle, blue.draw = nil, function() red.x = red.x + 1 end"),
  }) do
    it("finds frames that differ by " .. what .. ", every time", function()
      place:write("a.lua", scene)
      fails(1, { "a.lua: frame", "differs", "5 of 5 files failed" }, place:shell("anim check" .. (" a.lua"):rep(5)))
    end)
  end

  it("names the first frame that differs, with a set of the stage's own actors", function()
    local late = "if stage:time() > 0.65 then local all = {} for _, a in ipairs(stage:order()) do all[a] = 1 end "
      .. "for a in pairs(all) do a.y = 2 break end end"
    place:write("a.lua", with_set("", late))
    fails(1, { "a.lua: frame 7 differs" }, place:shell("anim check a.lua"))
  end)

  it("passes a scene in which the order does not matter", function()
    local update = "for ball in pairs(set) do ball.x = ball.x + 0.1 end "
      .. "for _, ball in pairs(named) do ball.y = math.random(16) end "
      .. "local left, count = { 1, 2, a = 1, b = 2, c = 3, [red] = 1 }, 0 "
      .. "for key in next, left do left[key], count = nil, count + 1; local _ = next(left) end assert(count == 6)"
    place:write("a.lua", with_set("local _ = os.time(), os.clock()", update))
    assert.equal("a.lua: ok (scene, 10 frames)\n", place:ok("anim check a.lua"))
  end)

  it("names what will not play, as inspect does, also in a file that a scene loads", function()
    place:write("a.gltf", '{ "asset": { "version": "2.0" }, "nodes": [{ "camera": 0 }], "cameras": [{}] }')
    place:write("early.lua", "require('anim').load_model('a.gltf')\n" .. with_set(""))
    place:write("late.lua", with_set("", "if stage:time() > 0.5 then require('anim').load_model('a.gltf') end"))
    assert.matches("^a.gltf: ok %(model%)\na.gltf: will not play: Cameras[^\n]*\n$", place:ok("anim check a.gltf"))
    assert.matches("%)\nlate.lua: will not play: a.gltf: Cameras[^\n]*\n$", place:ok("anim check late.lua"))
    assert.matches("\nwill not play: 1\n  Cameras", place:ok("anim inspect a.gltf"))
    assert.matches("\nwill not play: 1\n  a.gltf: Cameras", place:ok("anim inspect early.lua"))
  end)

  it("names what a sheet or an SVG file holds that will not play", function()
    place:write("a.svg", '<svg><line x2="4"/><circle r="-4"/></svg>')
    local meta = '"meta": { "scale": "0.5" }'
    place:write("a.json", ('{ "frames": { "a": { "frame": { "x": 0, "y": 0, "w": 1, "h": 1 } } }, %s }'):format(meta))
    place:write("a.lua", "require('anim').load_svg('a.svg'); require('anim').load_sheet('a.json')\n" .. with_set(""))
    for _, words in ipairs({ "check a.svg a.json", "check a.lua", "inspect a.lua" }) do
      assert.matches("will not play: .*<circle>.*its scale", place:ok("anim " .. words))
    end
  end)

  it("refuses another tool's file under its name, as each command does", function()
    place:write("a.json", '{ "v": "5.7.4", "fr": 30, "ip": 0, "op": 60, "layers": [] }')
    place:write("a.scml", '<spriter_data scml_version="1.0"/>')
    for _, words in ipairs({ "check", "inspect", "path", "render -o a.gif" }) do
      fails(1, { "anim: a.json: it is a Lottie" }, place:shell("anim " .. words .. " a.json"))
      fails(1, { "anim: a.scml: it is a Spriter" }, place:shell("anim " .. words .. " a.scml"))
    end
  end)
end)
