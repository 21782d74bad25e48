local anim = require "anim"
local recorder = require "spec.support.pictures.recorder"
local support = require "spec.support"

local raises, near = support.raises, support.near

local ACROSS = { { { 0, 0 } }, { { 100, 50 } } }
local GRID = { width = 40, height = 10, columns = 4, tags = { idle = { 1, 2 }, run = { 3, 4 }, knees = { 1, 4 } } }

local function collect()
  support.forget_traces()
  for _ = 1, 3 do
    collectgarbage()
  end
end

describe("actor", function()
  it("is the user's own table, with the common fields filled in", function()
    local given = { circle = 3, x = 7, data = { hp = 3 } }
    assert.equal(given, anim.actor(given))
    assert.equal(given, anim.actor(given))
    assert.same({ 7, 0, 1, 1, 0, true }, { given.x, given.y, given.scale, given.alpha, given.layer, given.visible })
  end)

  it("can be posed with no stage, while open, and after close", function()
    local hero = anim.actor({ figure = true, dance = "groove" })
    local alone = anim.character(anim.humanoid()):dance(anim.routines.groove, { fade = 0 })
    local function compare(dt)
      near({ alone:update(dt):world("hand_l") }, { hero.character.pose:world("hand_l") }, 1e-6)
    end
    compare(0)
    hero.character:update(0.3)
    compare(0.3)
    local stage = anim.stage({ actors = { hero } }):open(recorder())
    stage:update(0.2)
    compare(0.2)
    stage:close():update(0.1)
    compare(0.1)
  end)

  it("is collected even when its callbacks lead back to it", function()
    local seen, stage = setmetatable({}, { __mode = "v" }), anim.stage()
    local function visit()
      local actor = stage:add({ name = "a", sheet = GRID, image = anim.image(40, 10) })
      actor.sprite:onend(function()
        return actor
      end)
      seen[1], seen[2] = actor, actor.image
      local canvas = recorder()
      canvas:frame(stage:update(0.1))
      canvas:clear()
      stage:order()
      stage:remove(actor):update(0)
    end
    visit()
    collect()
    assert.is_nil(next(seen))
  end)

  it("names itself and the key in a mistake, and is left as it was", function()
    local image = anim.image(40, 10)
    for _, case in ipairs({
      { { circel = 3 }, 'unknown key "circel" (did you mean "circle"?)' },
      { { circle = 3, align = "left" }, 'unknown key "align"' },
      { { circle = 3, text = "a" }, "text: an actor has one look" },
      { { circle = -1 }, "circle: expected a number that is not negative" },
      { { x = "5" }, "x: expected a number" },
      { { color = { 1, 0 } }, "color: expected {r, g, b}" },
      { { rectangle = { 1, 0 / 0 } }, "rectangle[2]: expected a finite number" },
      { { polygon = { 1, 2, 3, 4 } }, "polygon: expected" },
      { { line = { { { 0, 0 } } } }, "line: " },
      { { text = "a", align = "top" }, 'align: expected "left", "center" or "right"' },
      { { image = "no such.png" }, "image: anim.load_image: no such.png: cannot read" },
      { { image = 4 }, "image: expected a file's name or an anim.Image" },
      { { textures = {} }, "textures: there are none" },
      { { textures = { image, true } }, "textures[2]: expected" },
      { { sheet = GRID }, "sheet: it names no image" },
      { { sheet = GRID, image = anim.image(8, 8) }, "sheet: frame 1 lies outside its image" },
      { { sheet = GRID, image = image, tag = "rnu" }, "tag: ", 'did you mean "run"' },
      { { motion = { ACROSS, 1, lop = true } }, "motion: ", '"lop"' },
      { { motion = 3 }, "motion: expected" },
      { { flipbook = { texture = { frames = 0 } } }, "flipbook: ", "frames" },
      { { fader = { apear = 1 } }, "fader: ", '"apear"' },
      { { figure = { heigth = 3 } }, 'figure: unknown key "heigth"' },
      { { figure = { height = "tall" } }, "figure: ", "height" },
      { { figure = true, dance = "grove" }, 'dance: unknown routine "grove" (did you mean "groove"?)' },
      { { figure = true, clip = "Walk" }, "clip: ", "Walk" },
      { { circle = 1, dance = "groove" }, "dance: the actor has no character" },
      { { enter = 2, leave = 1 }, "leave: 1 is before enter" },
      { { draw = 1 }, "draw: expected a function" },
    }) do
      local actor, before = case[1], {}
      actor.name = "hero"
      for key, value in pairs(actor) do
        before[key] = value
      end
      raises(function()
        anim.actor(actor)
      end, 'anim.actor: actor "hero": ' .. case[2], case[3])
      for key in pairs(actor) do
        assert.equal(before[key], actor[key], key)
      end
    end
    raises(function()
      anim.stage({ actors = { {}, { circle = true } } })
    end, "anim.stage: actor 2: circle: expected a number")
  end)

  describe("design #renderer", function()
    local name = os.tmpname()
    setup(function()
      anim.image(40, 10):save(name)
    end)
    teardown(function()
      os.remove(name)
    end)

    it("is loaded once, shared, and let go when unused", function()
      local seen = setmetatable({}, { __mode = "v" })
      local function visit()
        local folder, leaf = name:match("^(.*)/(.*)$")
        local grid = { width = 40, height = 10, columns = 4, image = leaf }
        local actors = { anim.actor({ image = name }), { image = "./" .. leaf }, { sheet = grid }, { sheet = grid } }
        local canvas = recorder()
        local drawn = canvas:frame(anim.stage({ folder = folder, actors = actors }))
        assert.same({ 4, 1 }, { #drawn, canvas.made })
        assert.are_not.equal(actors[3].sprite, actors[4].sprite)
        seen[1] = drawn[1].image
      end
      visit()
      collect()
      assert.is_nil(seen[1])
    end)
  end)

  describe("motion", function()
    it("moves it from when it enters, and lets go at its end", function()
      local stage = anim.stage()
      local actor = stage:add({ motion = { ACROSS, 2, orient = true }, x = 9, enter = 1 })
      near({ 0, 0, math.atan(0.5) }, { actor.x, actor.y, actor.angle }, 1e-6)
      stage:update(0.75):update(0.75)
      near({ 25, 12.5 }, { actor.x, actor.y }, 1e-9)
      stage:update(5)
      assert.equal(100, actor.x)
      actor.x = 3
      stage:update(1)
      assert.equal(3, actor.x)
      actor.motion:seek(0)
      stage:update(1)
      assert.near(50, actor.x, 1e-9)
    end)

    it("turns it to face along a 3D path", function()
      local actor = anim.actor({ motion = { { { { 0, 0, 1 } }, { { 4, 0, 1 } } }, 1, orient = true } })
      near({ 1, math.pi / 2 }, { actor.z, actor.yaw }, 1e-9)
    end)

    it("is moved once, when it is shared or a script waits for it", function()
      local shared, awaited = anim.motion(ACROSS, 2), anim.motion(ACROSS, 2)
      local actors = { { motion = shared }, { motion = shared }, { motion = awaited } }
      local stage = anim.stage({
        actors = actors,
        script = function()
          anim.wait(awaited)
        end,
      })
      stage:update(1)
      near({ 50, 50, 50 }, { actors[1].x, actors[2].x, actors[3].x }, 1e-9)
    end)

    it("is moved once, as a sprite is, by whichever actors come to share it", function()
      local random, sheet, image = support.random(5), anim.grid(GRID), anim.image(40, 10)
      local stage, actors, things = anim.stage(), {}, { motion = {}, sprite = {} }
      for i = 1, 5 do
        things.motion[i], things.sprite[i] = anim.motion(ACROSS, 1000), sheet:sprite()
        actors[i] = stage:add({ sheet = sheet, image = image })
        actors[i].motion, actors[i].sprite = things.motion[i], things.sprite[i]
      end
      for round = 1, 60 do
        local key, place, held = round % 2 == 0 and "motion" or "sprite", math.floor(random(1, 6)), {}
        actors[place][key] = things[key][math.floor(random(1, 6))]
        for _, actor in ipairs(actors) do
          held[actor.motion], held[actor.sprite] = actor.motion:time(), actor.sprite:time()
        end
        collectgarbage(round % 10 == 0 and "collect" or "count")
        stage:update(0.25)
        for thing, before in pairs(held) do
          assert.equal(before + 0.25, thing:time())
        end
      end
    end)

    it("is moved once when an actor that shares it updates another stage", function()
      local shared, inner = anim.motion(ACROSS, 2), anim.stage()
      local first, second = { motion = shared }, { motion = shared }
      function first.update(_, dt)
        inner:update(dt)
      end
      anim.stage({ actors = { first, second } }):update(1)
      near({ 50, 50 }, { first.x, second.x }, 1e-9)
    end)

    it("may be a climb, which leads the sprite", function()
      local stage = anim.stage()
      local hero = stage:add({ sheet = GRID, image = anim.image(40, 10) })
      local move = anim.climb(anim.climbs.default):start("knees", {
        from = { 0, 64 },
        to = { 12, 60 },
        sprite = hero.sprite,
      })
      hero.motion = move
      stage:update(move:duration() * 0.3)
      near({ move:at(move:duration() * 0.3) }, { hero.x, hero.y }, 1e-9)
      assert.equal(2, hero.sprite:frame())
      stage:update(9)
      near({ 12, 60 }, { hero.x, hero.y }, 0)
    end)

    it("may be any player, and must give numbers", function()
      local function nothing() end
      local own = { seek = nothing, duration = nothing, done = nothing, seconds = 0 }
      function own:update(dt)
        self.seconds = self.seconds + dt
        return self.seconds, -self.seconds
      end
      local stage = anim.stage()
      local actor = stage:add({ name = "a", motion = own })
      stage:update(2)
      assert.same({ 2, -2 }, { actor.x, actor.y })
      own.update = nothing
      raises(function()
        stage:update(1)
      end, 'stage:update: actor "a": motion: expected it to give x and y')
    end)
  end)

  describe("lifetime", function()
    it("runs from enter to leave", function()
      local canvas, stage =
        recorder(), anim.stage({ actors = { { name = "a", circle = 1, enter = 0.3, leave = 0.7 } } })
      for frame = 0, 9 do
        assert.equal(frame >= 3 and frame < 7 and 1 or 0, #canvas:frame(stage), frame)
        assert.equal(frame < 7, stage:find("a") ~= nil, frame)
        stage:update(0.1)
      end
    end)

    it("follows the fader's curves, from the very moments given", function()
      local canvas, stage = recorder(), anim.stage()
      stage:update(10):add({ name = "a", circle = 1, enter = 1, leave = 4, fader = { appear = 2, teardown = 1 } })
      assert.near(0.125, canvas:frame(stage:update(2))[1].alpha, 1e-6)
      assert.near(0.5, canvas:frame(stage:update(2.5))[1].alpha, 1e-6)
      assert.is_nil(stage:update(0.5):find("a"))
    end)

    it("ends when a fader that was despawned by hand is gone", function()
      local stage = anim.stage({ actors = { { name = "a", fader = anim.fader() } } })
      stage:update(1):find("a").fader:despawn(stage:time())
      assert.is_table(stage:update(1.9):find("a"))
      assert.is_nil(stage:update(0.1):find("a"))
    end)

    it("fades in only if its fader's table says so", function()
      local actors = { { fader = { appear = 2 } }, { fader = {} }, { fader = { appear = 2, pending = true } } }
      anim.stage({ actors = actors })
      near({ 0.125, 1, 0 }, { actors[1].fader:alpha(1), actors[2].fader:alpha(1), actors[3].fader:alpha(1) }, 1e-6)
    end)
  end)

  it("takes a tag, a motion and a dance from a timeline", function()
    local walker, dancer =
      { name = "walker", sheet = GRID, image = anim.image(40, 10), tag = "idle" }, { figure = true }
    local stage = anim.stage({
      actors = { walker, dancer },
      timeline = {
        { "walker", set = { tag = { "run", speed = 0.1 }, motion = { ACROSS, 2 } }, at = 1 },
        { dancer, set = { dance = "groove" }, at = 1 },
        { "walker", set = { motion = false }, at = 2.25 },
      },
    })
    stage:update(0.5)
    local still = { dancer.character.pose:world("hand_l") }
    assert.equal("idle", walker.sprite:tag())
    for _ = 1, 8 do
      stage:update(0.25)
    end
    assert.same({ "run", 4 }, { walker.sprite:tag(), walker.sprite:frame() })
    assert.near(50, walker.x, 1e-9)
    assert.are_not.same(still, { dancer.character.pose:world("hand_l") })
  end)
end)
