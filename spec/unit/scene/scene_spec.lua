local anim = require "anim"
local files = require "spec.support.files"
local process = require "spec.support.process"
local render = require "anim.render"
local support = require "spec.support"

local raises = support.raises

-- All that has a past: springs, a script with a wait for the player, tweens from the top of the file
-- and from an update, a global, a local, and random numbers in both an update and a drawing.
local BUSY = [[
local anim = require "anim"
local ball = { name = "ball", circle = 4, x = 8, y = 8, color = { 1, 1, 1 } }
local hero = anim.character(anim.humanoid())
hero:dance(anim.routines.groove):spring { "upper_arm_l", "forearm_l", "hand_l", stiffness = 0.05 }
anim.to(ball, 9, { x = 56 })
local turns, actors = 0, { ball }
function ball.update(self)
  turns, total = turns + 1, (total or 0) + math.random()
  if turns % 30 == 0 then
    anim.to(self, 0.7, { y = total % 40 })
  end
end
for name in pairs { one = 1, two = 2, three = 3, four = 4, five = 5 } do
  actors[#actors + 1] = { name = name, circle = #name, x = math.random(64), y = math.random(48), alpha = 0.5 }
end
actors[#actors + 1] = { figure = { height = 40 }, character = hero, x = 32, y = 46 }
actors[#actors + 1] = { draw = function(canvas) canvas:circle(math.random() * 64, 3, 2) end }
return {
  size = { 64, 48 }, fps = 29.97, duration = 8, background = { 0, 0, 0.2 }, actors = actors, glare = { radius = 4 },
  script = function()
    anim.wait(function() return false end)
    anim.wait(anim.to(ball.color, 9, { 1, 0, 0 }))
  end,
}
]]

local function x_at(scene, frame, name)
  return scene:seek(frame):find(name or "dot").x
end

local function dot(more)
  local actor = { name = "dot", circle = 2, x = 0, y = 8 }
  for key, value in pairs(more or {}) do
    actor[key] = value
  end
  return actor
end

local function never()
  return false
end

describe("a scene's frame", function()
  it("has the same bytes alone, in a whole run, and after going back", function()
    local whole, pictures = anim.parse_scene(BUSY), {}
    for frame = 0, 200 do
      pictures[frame] = (frame % 4 == 0) and render.frame(whole, frame):bytes()
    end
    assert.is_true(pictures[200] ~= pictures[196])
    assert.is_true(pictures[200] == render.frame(anim.parse_scene(BUSY), 200):bytes())
    for _, frame in ipairs({ 200, 80, 0, 200 }) do
      assert.is_true(pictures[frame] == render.frame(whole, frame):bytes())
    end
  end)

  it("has the same bytes in another process #once", function()
    files.in_folder(function(folder)
      files.write(folder .. "/busy.lua", BUSY)
      local code = "require('anim.render').save(require('anim').load_scene(%q), %q, { frames = { 200, 200 } })"
      local output, ran = process.run_lua(code:format(folder .. "/busy.lua", folder .. "/%d.png"))
      assert(ran, output)
      assert.is_true(anim.load_image(folder .. "/200.png"):bytes() == render.frame(anim.parse_scene(BUSY), 200):bytes())
    end)
  end)

  it("is not moved by the default group or by another scene", function()
    local expected = render.frame(anim.parse_scene(BUSY), 70):bytes()
    local one, other, random = anim.parse_scene(BUSY), anim.parse_scene(BUSY), math.random
    for frame = 1, 70 do
      one:seek(frame)
      other:seek(frame * 2)
      anim.update(0.1)
      anim.clear()
      math.random()
    end
    assert.is_true(expected == render.frame(one, 70):bytes())
    assert.is_nil(rawget(_G, "total"))
    assert.equal(random, math.random)
  end)

  it("is at the clock's time", function()
    local scene = anim.scene({ fps = 29.97, duration = 10 })
    assert.near(200 * 1001 / 30000, scene:seek(200):time(), 1e-12)
    assert.same({ 30000 / 1001, 10, 300 }, { scene.fps, scene.duration, scene.frames })
    assert.equal("00:01:00;02", scene.clock:timecode(1800))
  end)

  it("makes no garbage as it runs on", function()
    local scene = anim.scene({ actors = { dot() }, timeline = { { "dot", 1e4, { x = 9 } } } })
    local frame = 0
    assert.equal(
      0,
      support.garbage(function()
        frame = frame + 1
        scene:seek(frame)
      end)
    )
  end)
end)

describe("what a scene starts", function()
  it("is in the stage's group, wherever it starts", function()
    local scene = anim.scene(function()
      local actor = dot()
      anim.to(actor, 4, { x = 400 }):ease("linear")
      return {
        fps = 10,
        actors = { actor },
        script = function()
          anim.wait(1)
          anim.stop(actor)
        end,
      }
    end)
    assert.near(100, x_at(scene, 30), 1e-9)
  end)

  it("leaves the default group to the program, after an error too", function()
    assert.is_false(pcall(anim.parse_scene, "error('no')"))
    local box = { x = 0 }
    anim.to(box, 1, { x = 1 })
    anim.update(1)
    assert.equal(1, box.x)
  end)

  it("cannot wait at the top of a file", function()
    raises(function()
      anim.parse_scene("require('anim').wait(1) return {}")
    end, "scene:1:", "only inside a script")
  end)
end)

describe("a scene from a plain table", function()
  local function description()
    local actor, data = dot({ motion = anim.motion(anim.path({ { { 0, 0 } }, { { 90, 0 } } }), 3) }), { ticks = 0 }
    local other = dot({ name = "other", data = data })
    function other.update(self)
      data.ticks, data[data.ticks] = data.ticks + 1, true
      self.y = data.ticks
    end
    return {
      fps = 10,
      actors = { actor, other },
      timeline = anim.timeline({ { other, 2, { x = 20 }, ease = "linear" }, { other, set = { visible = false } } }),
    }
  end

  it("gets back what it held", function()
    local scene = anim.scene(description())
    for _, frame in ipairs({ 25, 5, 30, 0, 10 }) do
      local other = scene:seek(frame):find("other")
      support.near({ 3 * frame, math.min(frame, 20), frame + 1 }, { x_at(scene, frame), other.x, other.y }, 1e-4)
      assert.equal(frame, #other.data)
      assert.equal(frame >= 20, other.visible == false)
    end
  end)

  it("can share it with another, and leaves it as it was", function()
    local shared = description()
    anim.scene(shared):seek(7)
    collectgarbage()
    local one = anim.scene(shared)
    one:seek(15)
    local two = anim.scene(shared, { fps = 20 })
    support.near({ 5, 16, 6 }, { x_at(two, 10, "other"), x_at(one, 16, "other"), x_at(two, 12, "other") }, 1e-9)
    one:close()
    two:close()
    assert.same({ 0, { ticks = 0 } }, { shared.actors[2].x, shared.actors[2].data })
  end)

  it("is left as it was by a mistake, which can then be put right", function()
    local faulty = { actors = { dot(), dot({ name = "other", circle = "big" }) } }
    assert.is_false(pcall(anim.scene, faulty))
    assert.same({ actors = { dot(), dot({ name = "other", circle = "big" }) } }, faulty)
    faulty.actors[2].circle = 3
    assert.equal(3, anim.scene(faulty):seek(1):find("other").circle)
  end)

  it("makes its figures anew", function()
    local scene =
      anim.scene({ size = { 48, 48 }, actors = { { figure = { height = 40 }, dance = "groove", x = 24, y = 44 } } })
    local first = render.frame(scene, 9):bytes()
    assert.is_true(first ~= render.frame(scene, 20):bytes())
    assert.is_true(first == render.frame(scene, 9):bytes())
  end)

  local function swinging(hero)
    hero = hero or anim.character(anim.humanoid()):dance(anim.routines.sway)
    local actor = { figure = { height = 90 }, character = hero, x = 48, y = 94 }
    function actor.update(_, _, stage)
      hero:place(math.sin(stage:time() * 4), 0, 0)
    end
    return anim.scene({
      size = { 96, 96 },
      duration = 8,
      actors = { actor },
      script = function()
        anim.wait(0.2)
        hero:spring({ "upper_arm_l", "forearm_l", "hand_l", stiffness = 0.05 })
        hero:dance(anim.routines.twirl, { fade = 1 }):look_at("head", { 1, 1, 1 })
      end,
    })
  end

  it("puts back a character, and takes off the springs that its script gave it", function()
    local scene = swinging()
    for _, frame in ipairs({ 200, 17, 0, 200 }) do
      local expected = { swinging():seek(frame):order()[1].character.pose:world("hand_l") }
      assert.same(expected, { scene:seek(frame):order()[1].character.pose:world("hand_l") })
      assert.is_true(render.frame(swinging(), frame):bytes() == render.frame(scene, frame):bytes())
    end
  end)

  it("says so when it cannot go back", function()
    for kind, scene in pairs({
      ["anim.Character"] = swinging(anim.character(anim.humanoid()):spring({ "shin_l", "foot_l" })),
      ["anim.Fader"] = anim.scene({ actors = { dot({ fader = anim.fader({}), leave = 0.2 }) } }),
    }) do
      scene:seek(9)
      raises(function()
        scene:seek(2)
      end, "scene:seek", kind, "function")
    end
  end)
end)

describe("a wait for the player", function()
  local function waiting(wait, timeout, options)
    return anim.scene({
      fps = 10,
      timeout = timeout,
      actors = { dot() },
      script = function(stage)
        stage:find("dot").x = wait() or 1
      end,
    }, options)
  end
  local function key()
    anim.wait(never)
  end

  it("times out", function()
    assert.same({ 0, 1 }, { x_at(waiting(key), 19), x_at(waiting(key), 20) })
    assert.same({ 0, 1 }, { x_at(waiting(key, 0.5), 4), x_at(waiting(key, 0.5), 5) })
  end)

  it("goes on in an interactive scene until it is met", function()
    local pressed = false
    local scene = waiting(function()
      anim.wait(function()
        return pressed
      end)
    end, nil, { interactive = true })
    assert.same({ 2, 0 }, { scene.duration, x_at(scene, 500) })
    pressed = true
    assert.equal(1, x_at(scene, 501))
  end)

  it("is left to the other part of a wait_any, if that will end", function()
    local scene = waiting(function()
      return anim.wait_any(never, 5)
    end)
    assert.same({ 0, 2 }, { x_at(scene, 49), x_at(scene, 50) })
    scene = waiting(function()
      return anim.wait_any(anim.every(1, never), never)
    end)
    assert.equal(2, x_at(scene, 20))
  end)
end)

describe("a scene's duration", function()
  local LINE = { { { 0, 0 } }, { { 9, 0 } } }
  local function length(description)
    description.fps = 10
    local scene = anim.scene(description)
    return { scene.duration, scene.frames }
  end

  it("counts the frames that start within it", function()
    assert.same({ 0.3, 3 }, length({ duration = 0.3 }))
    assert.same({ 0.31, 4 }, length({ duration = 0.31 }))
    assert.same({ 0, 1 }, length({}))
    assert.equal(1001, anim.scene({ fps = 29.97, duration = 1001 * 1001 / 30000 }).frames)
  end)

  it("comes from the timeline and the motions, with one pass of a loop", function()
    assert.same({ 2.55, 26 }, length({ timeline = { { wait = 2.55 } }, actors = { dot({ motion = { LINE, 1 } }) } }))
    assert.same({ 3, 30 }, length({ timeline = { { wait = 1 } }, actors = { dot({ motion = { LINE, 3 } }) } }))
    assert.same({ 4, 40 }, length({ actors = { dot({ motion = { LINE, 4, loop = true }, visible = false }) } }))
    assert.same({ 1.5, 15 }, length({ timeline = anim.timeline({ { wait = 1.5 } }):loop() }))
  end)

  it("counts one pass of a looping motion that is an object", function()
    local motion = anim.motion(LINE, 4, { loop = true }):speed(2)
    assert.same({ 3, 30 }, length({ actors = { dot({ motion = motion, enter = 1 }) } }))
  end)

  it("lets actors fade in and out", function()
    assert.same({ 1.5, 15 }, length({ actors = { dot({ enter = 1, fader = { appear = 0.5 } }) } }))
    assert.same({ 4, 40 }, length({ actors = { dot({ leave = 3, fader = { teardown = 1 } }) } }))
    assert.same({ 5, 50 }, length({ actors = { dot({ leave = 3, fader = {} }) } }))
  end)

  it("counts the actors that a script adds", function()
    local function script(stage)
      anim.wait(1)
      stage:add(dot({ motion = { LINE, 3 } }))
    end
    assert.same({ 4, 40 }, length({ script = script }))
  end)

  it("comes from the script and what that leaves running", function()
    local function script()
      anim.every(0.3, never)
      anim.timer(9, never):pause()
      anim.wait(1)
      anim.to({ x = 0 }, 1, { x = 1 }):after(0.5, { x = 0 }):after(1, { x = 1 }):loop()
    end
    assert.same({ 2.5, 25 }, length({ script = script }))
  end)

  it("is endless with an endless script", function()
    local scene = anim.scene({
      fps = 1,
      script = function()
        repeat
        until anim.wait(60) == 0
      end,
    })
    assert.same({ math.huge, math.huge }, { scene.duration, scene.frames })
    raises(function()
      render.save(scene, "endless.gif")
    end, "render.save", "duration")
  end)
end)

describe("a scene's math.random", function()
  local function numbers(code)
    local source =
      "local list = {} for i = 1, 2000 do list[i] = %s end return { actors = { { name = 'a', data = list } } }"
    return anim.parse_scene(source:format(code)):seek(0):find("a").data
  end

  it("gives the same numbers on every runtime", function()
    local list = numbers("math.random(1000000)")
    assert.same({ 458480, 378004, 870866 }, { list[1], list[2], list[2000] })
  end)

  it("is even, keeps to its bounds, and has seeds that differ", function()
    for _, code in ipairs({ "math.random(-2, 2)", "math.randomseed(i) or math.floor(math.random() * 5) - 2" }) do
      local counts = { 0, 0, 0, 0, 0 }
      for _, value in ipairs(numbers(code)) do
        counts[value + 3] = counts[value + 3] + 1
      end
      support.near({ 400, 400, 400, 400, 400 }, counts, 72) -- four standard deviations
    end
    raises(function()
      numbers("math.random(0)")
    end, "scene:1:", "empty")
  end)
end)

describe("a scene's mistakes", function()
  for source, texts in pairs({
    ["return {\n  fps = = 3 }"] = { "scene:2:" },
    ["local x\n\nreturn x.y"] = { "scene:3:" },
    [""] = { "return a table", "nil" },
    ["return { durration = 1 }"] = { '"durration"', 'did you mean "duration"' },
    ["return { fps = 0 }"] = { "fps", "0" },
    ["return { duration = 0/0 }"] = { "duration" },
    ["return { duration = 1e300 }"] = { "duration", "limit" },
    ["return { timeout = -1 }"] = { "timeout" },
    ["return { size = { 10 } }"] = { "size" },
    ["return { actors = { { name = 'hero', circle = 1, colour = {} } } }"] = { "hero", '"colour"' },
    ["return { audio = { 'a.ogg', { file = 'b.ogg', volume = 'loud' } } }"] = { "audio 2: volume" },
    ["return { audio = { { file = 'a.ogg', start = 1 } } }"] = { "audio 1", '"start"' },
    ["return { audio = { { at = 1 } } }"] = { "audio 1: file" },
    ["return { audio = { [2] = 'a.ogg' } }"] = { "audio", "holes" },
    ["return { audio = 3 }"] = { "audio" },
    ["return { glare = { radius = 0 } }"] = { "glare", "radius" },
    ["require 'no_such_module'"] = { "scene:1:", "no_such_module" },
    [string.dump(never)] = { "compiled" },
    ["#!lua\n" .. string.dump(never)] = { "compiled" },
  }) do
    it("name " .. table.concat(texts, " and "), function()
      raises(function()
        anim.parse_scene(source)
      end, "anim.parse_scene: ", support.unpack(texts))
    end)
  end

  it("name the frame, and leave the scene usable", function()
    local scene = anim.parse_scene([[
      return { duration = 1, actors = { { update = function(_, _, stage)
        assert(stage:time() < 0.32, "too late")
      end } } }]])
    for _ = 1, 2 do
      raises(function()
        scene:seek(20)
      end, "scene:seek: scene:2: frame 10: ", "too late")
    end
    assert.near(0.3, scene:seek(9):time(), 1e-12)
  end)

  it("in calls are named", function()
    local scene, canvas = anim.scene({}), render.canvas(4, 4)
    local inner
    inner = anim.scene({
      actors = { {
        update = function()
          return inner and inner:seek(0)
        end,
      } },
    })
    -- stylua: ignore
    for text, mistake in pairs({
      ["anim.scene: scene: "] = function() anim.scene("a.lua") end,
      ['unknown key "rate"'] = function() anim.scene({}, { rate = 1 }) end,
      ["anim.scene: size: height"] = function() anim.scene({}, { size = { 1, 0 } }) end,
      ["anim.scene: fps"] = function() anim.scene({}, { fps = true }) end,
      ["anim.scene: interactive"] = function() anim.scene({}, { interactive = 1 }) end,
      ["no/such.lua: cannot read"] = function() anim.load_scene("no/such.lua") end,
      ["scene:seek: frame"] = function() scene:seek(-1) end,
      ["scene:draw: frame"] = function() scene:draw(canvas, 1.5) end,
      ["scene:draw: canvas"] = function() scene:draw(0) end,
      ["scene:seek: self"] = function() scene.seek(1) end,
      ["its own code"] = function() inner:seek(1) end,
    }) do
      raises(mistake, text)
    end
    scene:close()
    scene:close()
    raises(function()
      scene:seek(0)
    end, "closed")
  end)
end)
