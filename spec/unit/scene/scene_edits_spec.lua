local anim = require "anim"
local edits = require "anim.scene.edits"
local files = require "spec.support.files"

local ROUTE = "{ { { 0, 0 } }, { { 100, 0 } } }"
local ID = edits.id(anim.path({ { { 0, 0 } }, { { 100, 0 } } }):totable())
local MOVED = ("points = { { path = %q, tuple = 2, point = 1, to = { 100, 60 } } }"):format(ID)

-- Loads a scene of one actor, "a", with the keys and the edits given.
local function load(keys, edited)
  local scene
  files.in_folder(function(folder)
    local source = "local anim, route, a = require 'anim', %s, { name = 'a', circle = 1 }\n"
    files.write(folder .. "/s.lua", (source .. "return { fps = 10, actors = { a }, %s }"):format(ROUTE, keys))
    files.write(folder .. "/s.edits.lua", edited:find("^return") and edited or "return { " .. edited .. " }")
    scene = anim.load_scene(folder .. "/s.lua")
  end)
  return scene
end

describe("a scene's file of edits", function()
  for way, keys in pairs({
    motion = "actors = { { name = 'a', circle = 1, motion = { route, 1 } } }",
    timeline = "timeline = { { a, 1, path = anim.path(route) } }",
    follow = "script = function() anim.wait(anim.follow(a, 1, route)) end",
    walk = "script = function(stage) stage:walk(a, route, 1) end",
  }) do
    it("moves a point of a path, for a " .. way .. ", in every run", function()
      local scene = load(keys, MOVED)
      for _ = 1, 2 do
        assert.near(0, scene:seek(0):find("a").y, 1e-9)
        assert.near(60, scene:seek(10):find("a").y, 1e-9)
      end
      assert.matches("s.edits.lua$", scene.files[2])
    end)
  end

  it("keeps a walk's edit and its speed when the end of the walk before is dragged too", function()
    local second = edits.id({ { { 100, 0 } }, { { 200, 0 } } })
    local both = MOVED:gsub(" }$", (", { path = %q, tuple = 2, point = 1, to = { 100, 90 } } }"):format(second))
    local walks = "anim.wait(stage:walk(a, { 100, 0 }, 1)) stage:walk(a, { 200, 0 }, { speed = 10 })"
    local scene = load(("script = function(stage) %s end"):format(walks), both)
    assert.near(4, scene.duration, 1e-9)
    assert.same({ 100, 90 }, { scene:seek(40):find("a").x, scene:seek(40):find("a").y })
  end)

  it("leaves other paths alone, and those outside the scene", function()
    local scene = load("timeline = { { a, 1, path = { { { 0, 0 } }, { { 101, 0 } } } } }", MOVED)
    assert.equal(0, scene:seek(10):find("a").y)
    assert.equal(0, select(2, anim.motion({ { { 0, 0 } }, { { 100, 0 } } }, 1):at(1)))
  end)

  it("knows a path by its points, on every runtime and whatever their last bits", function()
    local function id(tuples)
      return edits.id(anim.path(tuples):totable())
    end
    assert.equal("2109dfa7", ID)
    assert.equal(ID, id({ { { 0, -1e-13 } }, { { 100 + 1e-13, 0 } }, pace = "constant" }))
    local seen = { [ID] = true }
    for _, last in ipairs({
      { { 0, 100 } },
      { { -100, 0 } },
      { { "100%", 0 } },
      { { 100, 0 }, { 0, 0 } },
      { { 1e15, 0 } },
    }) do
      local other = id({ { { 0, 0 } }, last })
      assert.is_nil(seen[other])
      seen[other] = true
    end
  end)

  it("moves a timeline's label either way, with the steps that follow it", function()
    local keys = "timeline = { { wait = 1 }, { label = 'go' }, { a, 1, { x = 10 }, ease = 'linear' } }"
    for shift, x in pairs({ [0.5] = 0, [-0.3] = 8, [-7] = 10 }) do
      local scene = load(keys, ("labels = { go = %s }"):format(shift))
      assert.near(math.max(0, 1 + shift), scene.labels[1].time, 1e-9)
      assert.near(x, scene:seek(15):find("a").x, 1e-6)
    end
  end)

  it("holds a script at its label, and never hurries it", function()
    local keys = "script = function(stage) anim.wait(1) stage:label('go') a.x = 5 anim.wait(1) end"
    local scene = load(keys, "labels = { go = 0.5 }")
    assert.near(1.5, scene.labels[1].time, 1e-9)
    assert.near(2.5, scene.duration, 1e-9)
    assert.same({ 0, 5 }, { scene:seek(14):find("a").x, scene:seek(15):find("a").x })
    assert.near(1, load(keys, "labels = { go = -0.5 }").labels[1].time, 1e-9)
  end)

  it("names itself and the place of a mistake", function()
    for edited, message in pairs({
      ["return {\n<<<<<<<"] = "s.edits.lua:2:",
      ["return 1"] = "s.edits.lua: .*expected a table",
      ["lables = {}"] = 's.edits.lua: unknown key "lables"',
      ["labels = { go = 'soon' }"] = "s.edits.lua: labels: go: ",
      ["loop = { 1 }"] = "s.edits.lua: loop: end: ",
      [MOVED:gsub("point = 1", "point = 4")] = "s.edits.lua: point 1: point: ",
      [MOVED:gsub("60", "0/0")] = "s.edits.lua: point 1: to: ",
      [MOVED:gsub("60", "60, 1")] = "s.edits.lua: points: ",
    }) do
      assert.error_matches(function()
        load("timeline = { { a, 1, path = route } }", edited)
      end, message)
    end
  end)
end)
