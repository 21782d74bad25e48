-- The bridge and the page, in headless Chromium. `make check-web` runs all of this.
local command = require "spec.support.command"
local fonts = require "spec.support.fonts"
local gltf = require "spec.support.bodies.gltf"
local web = require "spec.support.web"

local NOTICE = { "read", "notice", "document.getElementById('notice').textContent" }

describe("a page", function()
  local place
  before_each(function()
    place = command.place()
    place:ok("mkdir game")
  end)
  after_each(function()
    place:remove()
  end)

  local function build(main, flags)
    place:write("game/main.lua", main)
    place:ok("anim web game -o site " .. (flags or ""))
    return place:path("site")
  end

  -- What a game prints as it loads.
  local function printed(main, plan)
    return select(2, web.play(build(main), { { "frames", 1 } }, plan)).lines
  end

  for simd, name in pairs({ [true] = "simd128", [false] = "scalar" }) do
    it("reads each kind of file from lib/anim, with the " .. name .. " kernels", function()
      place:ok("mkdir game/lib && cp -RL ../examples/assets game && cp ../examples/love/platformer/hero.* game/assets")
      place:ok(("cd %q && cp spec/integration/dist/game/use.lua $OLDPWD/game"):format(command.checkout))
      place:ok(("cp -R %q game/lib"):format(command.checkout .. "/lua/anim"))
      place:write("game/assets/tiny.ttf", fonts.tiny())
      place:write("game/assets/arm.glb", gltf.arm():glb())
      place:write("game/main.lua", 'print(require("use")("lib.anim").info().simd)')
      assert.equal(0, (place:run("web", "game", "-o", "site")))
      assert.same({ name }, select(2, web.play(place:path("site"), { { "frames", 1 } }, { simd = simd })).lines)
    end)
  end

  it("carries errors and coroutines through the core, while its memory grows", function()
    local lines = printed([[
      local anim = require "anim"
      local function cause(...)
        return (select(2, pcall(...)):gsub("^.-%.lua:%d+: ", ""))
      end
      -- So many would use up the core's stack, if an error did not unwind it.
      for _ = 1, 30000 do
        assert(not pcall(anim.fade, { duration = -1 }) and not pcall(anim.buffer, -1))
      end
      print(cause(anim.ease, "quad_ou"):match("quad_out"))
      print(cause(love.image.newImageData, "missing.png"):match("missing.png"))
      print((love.filesystem.read("missing.txt")))

      local ball, thrown = { x = 0 }, {}
      anim.to(ball, 1, { x = 1 }):oncomplete(function() error(thrown) end)
      print(select(2, pcall(anim.update, 2)) == thrown)

      anim.script(function()
        anim.wait(anim.to(ball, 1, { x = 5 }))
        print(ball.x, cause(anim.buffer, -1) ~= nil)
      end)
      local routine = coroutine.create(function()
        coroutine.yield(anim.ease("quad_out")(0.5))
        anim.buffer(-1)
      end)
      print(coroutine.resume(routine))
      print((coroutine.resume(routine)))

      local kept = {}
      for i = 1, 20 do
        kept[i] = anim.buffer(4e6)
        kept[i][4e6] = i
      end
      anim.update(2)
      print(kept[1][4e6] + kept[20][4e6])
      print(cause(function()
        for i = 21, 99 do
          kept[i] = anim.buffer(6e7)
        end
      end):match("memory"))
      kept = nil
      collectgarbage()
      print(#anim.buffer(6e7))
    ]])
    local expected = { "quad_out", "missing.png", "nil", "true", "true\t0.75", "false", "5\ttrue", "21", "memory" }
    expected[#expected + 1] = "60000000"
    assert.same(expected, lines)
  end)

  it("shows a game's error on LÖVE's screen, with its line", function()
    local result = web.open(build('\nrequire("anim").ease("nothing")'), { stepped = true, steps = { { "frames", 2 } } })
    assert.same({}, result.problems)
    assert.matches("^Error: main.lua:2: anim.ease", result.lines[1])
  end)

  it("gives one true message in a love.js that lacks the core", function()
    local site = build('print(select(2, pcall(require, "anim")))')
    place:write(
      "site/anim.js",
      "export const start = (Love, all) => new Promise((go) => ((all.postRun = go), Love(all)));"
    )
    local _, result = web.play(site, { { "frames", 1 } })
    assert.same(
      { "anim: this page lacks anim's WebAssembly module. Make the site with `anim web GAME -o SITE`." },
      result.lines
    )
  end)

  it("can be put together by hand #slow", function()
    place:write("game/main.lua", 'print(#require("anim").parse_svg("<svg><line x2=\'1\'/></svg>"))')
    place:ok(
      ([[mkdir site && cp %q/module/* %q/love.js/love.js %q/love.js/love.wasm site && cp -R %q game &&
      cd game && zip -qr ../site/game.love .]]):format(
        web.built,
        web.built,
        web.built,
        command.checkout .. "/lua/anim"
      )
    )
    assert.same({ "1" }, select(2, web.play(place:path("site"), { { "frames", 1 } })).lines)
  end)

  it("refuses another love.wasm by name #slow", function()
    local site = build("")
    place:ok("echo >>site/love.wasm")
    assert.matches("love.js 11.4.1", web.open(site, { stepped = true, steps = { NOTICE } }).values.notice, 1, true)
  end)

  it("shows a title as text, and keeps what a game saves #slow", function()
    local title = [[</title><script>alert("&amp;")</script>']]
    place:write("title", title)
    local site =
      build('print("had", (love.filesystem.read("n"))) love.filesystem.write("n", "7")', '--title "$(cat title)"')
    local steps =
      { { "frames", 1 }, { "pause", 4 }, { "reload" }, { "frames", 1 }, { "read", "title", "document.title" } }
    local _, result = web.play(site, steps)
    assert.same({ title, { "had\tnil", "had\t7" } }, { result.values.title, result.lines })
  end)

  it("loads 50 MB of assets #slow", function()
    place:ok("for i in 1 2 3 4 5; do head -c 10000000 /dev/urandom >game/$i.bin; done")
    local lines = printed([[
      local anim, kept = require "anim", {}
      for i = 1, 5 do
        kept[i] = love.filesystem.read(i .. ".bin")
        print(love.data.encode("string", "hex", kept[i]:sub(-8)))
      end
      print(#table.concat(kept), anim.ease("quad_out")(0.5))
    ]])
    local expected = {}
    for i = 1, 5 do
      expected[i] = ("%02x"):rep(8):format(place:read(("game/%d.bin"):format(i)):byte(-8, -1))
    end
    expected[6] = "50000000\t0.75"
    assert.same(expected, lines)
  end)

  it("has flat memory over ten minutes of frames #slow", function()
    place:ok("cp ../examples/love/platformer/slime.aseprite game")
    place:write("game/conf.lua", "function love.conf(t) t.window.width, t.window.height = 64, 48 end")
    local site = build([[
      local anim, anim_love = require "anim", require "anim.love"
      local dot = { circle = 4, x = 0, y = 9 }
      local slime = { sheet = "slime.aseprite", x = 40, y = 30 }
      local stage = anim.stage { size = { 64, 48 }, actors = { dot, slime, { text = "Hi", size = 9 } } }
      local hero, glare, rounds = anim.character(anim.humanoid()), anim_love.glare { radius = 3 }, 0
      hero:dance(anim.routines.groove)
      stage.group:script(function()
        while true do
          anim.wait(stage.group:to(dot, 0.9, { x = 60 - dot.x }))
          anim.wait(stage:transition("dissolve", 0.1, function() rounds = rounds + 1 end))
        end
      end)
      function love.update(dt)
        anim.to({ x = 0 }, 0.5, { x = 1 }):oncomplete(function() anim.buffer(1000) end)
        assert(not pcall(anim.buffer, -1))
        anim.update(dt)
        hero:update(dt)
        stage:update(dt)
      end
      function love.draw()
        if dot.x < 2 then glare(anim_love.draw, stage) else anim_love.draw(stage) end
      end
      function love.keypressed()
        collectgarbage()
        collectgarbage()
        print(rounds, collectgarbage("count"), love.graphics.getStats().texturememory)
      end
    ]])
    local steps = {}
    for name, frames in ipairs({ 2 * 3600, 8 * 3600 }) do
      for _, step in ipairs({ { "frames", frames }, { "press", "x" }, { "frames", 1 } }) do
        steps[#steps + 1] = step
      end
      steps[#steps + 1] = { "read", "heap" .. name, "heap.buffer.byteLength" }
      steps[#steps + 1] = { "read", "top" .. name, "heapTop()" }
    end
    local _, result = web.play(site, steps)
    local _, early, early_textures = result.lines[1]:match("(%S+)\t(%S+)\t(%S+)")
    local rounds, late, late_textures = result.lines[2]:match("(%S+)\t(%S+)\t(%S+)")
    assert.is_true(tonumber(rounds) >= 595)
    -- Each wavers with the moment in a round. A table lost in each frame would be a megabyte.
    assert.near(tonumber(early), tonumber(late), 128) -- KiB
    assert.near(tonumber(early_textures), tonumber(late_textures), 32 * 1024)
    assert.is_true(result.values.top2 - result.values.top1 < 768 * 1024)
    assert.equal(result.values.heap1, result.values.heap2)
  end)
end)
