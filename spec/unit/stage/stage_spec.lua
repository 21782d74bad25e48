local anim = require "anim"
local recorder = require "spec.support.pictures.recorder"
local render = require "anim.render"
local support = require "spec.support"

local raises, near = support.raises, support.near

local function names(stage)
  local list = {}
  for i, actor in ipairs(stage:order()) do
    list[i] = actor.name
  end
  return table.concat(list, " ")
end

local function kilobytes()
  support.forget_traces()
  for _ = 1, 4 do
    collectgarbage()
  end
  return collectgarbage("count")
end

describe("stage", function()
  local red, blue = anim.image(4, 4), anim.image(4, 4)

  describe("actors", function()
    it("adds, finds and removes, with namesakes in order", function()
      local stage = anim.stage()
      local first, second, third = stage:add({ name = "a" }), stage:add({ name = "a" }), stage:add({ name = "a" })
      assert.equal(first, stage:add(first))
      assert.equal(first, stage:remove(second):remove(second):find("a"))
      assert.equal(third, stage:remove("a"):find("a"))
      assert.is_nil(stage:remove(third):remove("a"):find("a"))
      assert.same({}, stage:order())
    end)

    it("takes an actor from another stage", function()
      local one, two = anim.stage(), anim.stage()
      one:remove(two:add(one:add({ name = "a" })))
      assert.same({ "", "a" }, { names(one), names(two) })
    end)

    it("leaves an actor on its own stage if it cannot be taken", function()
      for key, value in pairs({ enter = -1, layer = "top", motion = 7, fader = { appear = -1 } }) do
        local one, two = anim.stage(), anim.stage()
        local actor = one:add({ name = "a" })
        local before = actor[key]
        actor[key] = value
        assert.error_matches(function()
          two:add(actor)
        end, 'stage:add: actor "a": ' .. key)
        actor[key] = before
        assert.same({ "a", "" }, { names(one), names(two) })
      end
    end)

    it("lets go of a removed actor at once", function()
      local stage, weak = anim.stage({ layers = { [0] = { sort = "y" } } }), setmetatable({}, { __mode = "v" })
      for i = 1, 40 do
        weak[i] = stage:add({ circle = 1, y = -i })
      end
      stage:order()
      for i = 2, 40 do
        stage:remove(weak[i])
      end
      kilobytes()
      assert.same({ 1 }, { next(weak), next(weak, 1) })
    end)

    it("can change during an update", function()
      local stage, log = anim.stage(), {}
      local function note(actor, dt)
        log[#log + 1] = ("%s%g"):format(actor.name, dt)
      end
      stage:add({
        name = "a",
        update = function(actor, dt)
          note(actor, dt)
          stage:remove(actor):remove("b"):add({ name = "d", update = note })
          assert.equal("c d", names(stage))
        end,
      })
      stage:add({ name = "b", update = note })
      stage:add({ name = "c", update = note })
      stage.group:timer(0.75, function()
        stage:add({ name = "e", update = note })
      end)
      stage:update(0.5):update(1)
      assert.equal("a0.5 c0.5 c1 d1 e0.75", table.concat(log, " "))
    end)

    it("can change, and close, during a draw", function()
      local canvas, stage = recorder(), anim.stage()
      stage:add({
        draw = function(_, actor)
          stage:remove(actor):remove("b"):add({ name = "d", image = blue })
          assert.equal("c", names(stage))
          stage:close()
        end,
      })
      stage:add({ name = "b", image = red })
      stage:add({ name = "c", image = red })
      assert.same({ 1, 0 }, { #canvas:frame(stage), canvas.live })
      assert.equal(2, #canvas:frame(stage))
    end)
  end)

  describe("order", function()
    local function actors()
      return {
        { name = "a", image = red, y = 3 },
        { name = "b", image = blue, y = 1 },
        { name = "c", image = red, y = 1 },
        { name = "d", circle = 1, layer = -1 },
        { name = "e", image = blue, y = 2 },
      }
    end

    it("goes by layer and then by adding, whatever the pictures", function()
      local stage = anim.stage({ actors = actors() })
      stage:add({ name = "caption", text = "hi" })
      assert.equal("d a b c e caption", names(stage))
      stage:update(0):find("a").image = anim.image(4, 4)
      stage:update(0):find("e").image = red
      assert.equal("d a b c e caption", names(stage))
      stage:find("b").layer = 1
      assert.equal("d a c e caption b", names(stage))
      stage:find("b").layer = 0
      assert.equal("d a b c e caption", names(stage))
    end)

    it("goes by texture in a layer that asks for it, and follows changes", function()
      local stage = anim.stage({ actors = actors(), layers = { [0] = { sort = "texture" } } })
      local before = stage:order()
      assert.equal("d a c b e", names(stage))
      assert.equal(before, stage:order())
      assert.equal("d c b e", names(stage:remove("a")))
      stage:find("d").layer = 0.5
      stage:find("b").image = red
      assert.equal("b c e d", names(stage))
      assert.equal(5, #before)
    end)

    it("puts ranked textures on top", function()
      assert.equal("d b e a c", names(anim.stage({ actors = actors(), textures = { blue, red } })))
      assert.equal("d b e a c", names(anim.stage({ actors = actors(), textures = { red } })))
      assert.equal("d a c b e", names(anim.stage({ actors = actors(), textures = {} })))
    end)

    it("can go by y, or by adding alone", function()
      assert.equal("d b c e a", names(anim.stage({ actors = actors(), layers = { [0] = { sort = "y" } } })))
      assert.equal(
        "d a b c e",
        names(anim.stage({ actors = actors(), textures = { red }, layers = { [0] = { sort = "added" } } }))
      )
    end)

    it("goes from far to near in 3D, and then what is fixed", function()
      local stage = anim.stage({
        camera = { position = { 0, 0, 10 } },
        actors = {
          { name = "hud", text = "", fixed = true },
          { name = "near", circle = 1, z = 2 },
          { name = "far", circle = 1 },
        },
      })
      assert.equal("far near hud", names(stage))
      stage.camera.position[3] = -10
      assert.equal("near far hud", names(stage))
    end)

    it("agrees with a plain sort, through random changes", function()
      local random, images = support.random(6), { red, blue, anim.image(1, 1) }
      local stage, live = anim.stage({ textures = images, layers = { { sort = "y" } } }), {}
      local function key(actor)
        return actor.layer * 1e8 + (actor.layer == 1 and actor.y or actor.data.rank) * 1e4 + actor.data.serial
      end
      for serial = 1, 900 do
        local rank = random.int(1, 3)
        live[#live + 1] = stage:add({ image = images[rank], layer = 1, data = { serial = serial, rank = rank } })
        local moved = live[random.int(1, #live)]
        moved.layer, moved.y = random.int(0, 2), random.int(0, 40)
        for _ = 1, random() < (serial > 600 and 0.8 or 0.2) and 2 or 0 do
          stage:remove(table.remove(live, random.int(1, #live)) or "none")
        end
        if serial % 30 == 0 then
          table.sort(live, function(a, b)
            return key(a) < key(b)
          end)
          local found = stage:order()
          for i = 1, #live + 1 do
            assert(found[i] == live[i], serial)
          end
        end
      end
    end)
  end)

  describe("canvas objects", function()
    it("are made once on open or add, and freed when unused or on close", function()
      local canvas, stage = recorder(), anim.stage({ actors = { { image = red }, { textures = { red, blue } } } })
      assert.equal(2, stage:open(canvas) and canvas.made)
      local late = stage:add({ image = anim.image(1, 1) })
      assert.equal(3, canvas.made)
      stage:remove(late):add({ name = "heir", image = late.image })
      canvas:frame(stage)
      assert.same({ 3, 3 }, { canvas.made, canvas.live })
      stage:find("heir").image = red
      canvas:frame(stage)
      assert.equal(2, canvas.live)
      local other = recorder()
      other:frame(stage)
      assert.same({ 0, 2 }, { canvas.live, other.live })
      stage:close():close()
      assert.equal(0, other.live)
    end)

    it("are all freed if one cannot be made", function()
      local canvas, stage = recorder(), anim.stage({ actors = { { image = red }, { name = "b", image = blue } } })
      local make = canvas.texture
      function canvas:texture(image)
        return image == blue and error("out of memory") or make(self, image)
      end
      raises(function()
        stage:open(canvas)
      end, 'stage:open: actor "b": image: out of memory')
      assert.equal(0, canvas.live)
    end)

    it("leave memory flat over 1,000 openings", function()
      local real, counted = render.canvas(8, 8), recorder()
      local kept = anim.stage({ actors = { { image = red }, { circle = 2 } } })
      local function cycle(times)
        for _ = 1, times do
          kept:open(real):draw():close():open(counted):close()
          local fresh = anim.stage({ actors = { { name = "a", image = blue } }, timeline = { { "a", 1, { x = 1 } } } })
          fresh:open(real):update(0.1):draw():close()
        end
        return kilobytes()
      end
      -- A leak shows in both thousands. One of Lua's own tables may double in either.
      local before, middle, after = cycle(100), cycle(1000), cycle(1000)
      assert.is_true(math.min(middle - before, after - middle) < 32)
      assert.same({ 2100, 0 }, { counted.made, counted.live })
    end)

    it("and the stage stay flat as actors come and go", function()
      local stage, count = anim.stage():open(render.canvas(8, 8)), 0
      local function churn()
        for _ = 1, 1000 do
          count = count + 1
          stage:add({ name = "spark " .. count, image = anim.image(1, 1), layer = count, leave = 0.5 })
          stage:update(0.1)
        end
        return kilobytes()
      end
      local before = churn()
      assert.is_true(churn() - before < 32)
    end)
  end)

  describe("time", function()
    it("runs a timeline over names, tables and the camera", function()
      local a, b, later = { name = "a" }, { name = "b", y = 5 }, { x = 0 }
      local stage = anim.stage({
        size = { 100, 50 },
        glare = { strength = 0 },
        actors = { a, b },
        timeline = {
          { each = { "a", b }, 2, { x = 10 }, from = { x = 2 }, ease = "linear" },
          { "camera", 2, { x = 0, zoom = 3 }, ease = "linear", at = 0 },
          { "glare", 2, { strength = 8 }, ease = "linear", at = 0 },
          {
            call = function()
              anim.to(later, 1, { x = 1 }):ease("linear")
            end,
            at = 0.5,
          },
        },
      })
      assert.equal(2, a.x)
      stage:update(1)
      near(
        { 6, 6, 25, 2, 4, 0.5 },
        { a.x, b.x, stage.camera.x, stage.camera.zoom, stage.glare.strength, later.x },
        1e-9
      )
    end)

    it("runs a script in its own group, whose pace is the stage's", function()
      local woke
      local stage = anim.stage({
        actors = { { name = "a" } },
        script = function(stage)
          anim.wait(anim.to(stage:find("a"), 1, { x = 8 }))
          woke = stage:time()
        end,
      })
      stage.group:speed(2)
      stage:update(0.75)
      assert.same({ 8, 1, 1.5, true }, { stage:find("a").x, woke, stage:time(), stage.script:done() })
    end)

    it("follows a light's table, and lights:set", function()
      local lamp = { position = { 0, 0, 1 }, color = { 1, 1, 1 } }
      local canvas, stage = recorder(), anim.stage({ lights = { lamp } })
      lamp.color[1] = 0.5
      canvas:frame(stage)
      assert.near(0.5, stage.lights:diffuse(0, 0, 0, 0, 0, 1), 1e-6)
      stage.lights:set(1, { position = { 0, 0, 1 }, color = { 0.25, 0, 0 } })
      canvas:frame(stage)
      assert.near(0.25, stage.lights:diffuse(0, 0, 0, 0, 0, 1), 1e-6)
    end)
  end)

  describe("errors", function()
    it("name the key of the stage's table", function()
      for _, case in ipairs({
        { { actor = {} }, 'unknown key "actor" (did you mean "actors"?)' },
        { { actors = { circle = 1 } }, 'actors: expected a list with no holes, and it has the key "circle"' },
        { { actors = { 1 } }, "actor 1: expected a table" },
        { { size = { 0, 1 } }, "size[1]" },
        { { background = "black" }, "background: expected" },
        { { ambient = 1 }, "ambient: expected" },
        { { camera = { zoon = 1 } }, "camera" },
        { { lights = { {}, {}, {}, {} } }, "lights: " },
        { { bands = { { radius = 1 } } }, "bands: " },
        { { glare = { radius = 0 } }, "glare: " },
        { { layers = { { sort = "z" } } }, 'layers[1], sort: expected "texture", "y" or "added"' },
        { { textures = { 1 } }, "textures[1]: expected" },
        { { script = 1 }, "script: expected a function" },
        { { actors = { { name = "hero" } }, timeline = { { "hreo", 1, {} } } }, "timeline: step 1: ", '"hero"?' },
        { { actors = { { name = "a" }, { name = "a" } }, timeline = { { "a", 1, {} } } }, "timeline: step 1: more" },
        { { actors = { { name = "a" } }, timeline = { { "a", 1, { q = 1 } } } }, "timeline: ", "step 1", "q" },
      }) do
        raises(function()
          anim.stage(case[1])
        end, "anim.stage: " .. case[2], case[3], case[4])
      end
    end)

    it("name the call for a bad argument", function()
      local stage = anim.stage()
      for method, place in pairs({ add = "actor", remove = "actor", find = "name", update = "dt", open = "canvas" }) do
        raises(function()
          stage[method](stage, true)
        end, ("stage:%s: %s: expected"):format(method, place))
        raises(function()
          stage[method](1)
        end, ("stage:%s: self: expected an anim.Stage"):format(method))
      end
      raises(function()
        stage:draw()
      end, "stage:draw: canvas: expected a canvas")
    end)

    it("name the actor and the key of a bad live field", function()
      local canvas, stage = render.canvas(8, 8), anim.stage()
      local actors = {
        [{ rectangle = { 1, 1 } }] = "x y z angle yaw scale alpha layer color radius flip_x fixed rectangle origin",
        [{ circle = 1 }] = "circle motion flipbook fader",
        [{ text = "a" }] = "size align",
        [{ line = { 0, 0, 1, 1 } }] = "line width",
        [{ image = red }] = "image filter",
        [{ figure = true }] = "figure character dance",
      }
      for actor, keys in pairs(actors) do
        actor.name = "hero"
        stage:add(actor)
        for key in keys:gmatch("%S+") do
          local good = actor[key]
          for _, bad in ipairs({ 0 / 0, math.huge, -math.huge, "5", print }) do
            actor[key] = bad
            raises(function()
              stage:draw(canvas)
            end, 'stage:draw: actor "hero": ' .. key .. ": ")
          end
          actor[key] = good
        end
        stage:draw(canvas):remove(actor)
      end
    end)

    it("in a draw function leave the canvas as it was", function()
      local function fail(canvas)
        canvas:push():translate(3, 3):push_group():push()
        error("boom")
      end
      local stage =
        anim.stage({ actors = { { name = "bad", draw = fail, alpha = 0.5 }, { circle = 2, x = 4, y = 4 } } })
      local used, fresh = render.canvas(8, 8), render.canvas(8, 8)
      for _ = 1, 70 do
        raises(function()
          stage:draw(used)
        end, 'stage:draw: actor "bad": draw: boom')
      end
      stage:find("bad").draw = function(canvas)
        canvas:pop()
      end
      raises(function()
        stage:draw(used)
      end, "canvas:pop: there is no push")
      stage:find("bad").draw = function(canvas)
        canvas:push():scale(2, 2)
      end
      stage:draw(used):remove("bad"):draw(fresh)
      assert.equal(fresh:picture():bytes(), used:picture():bytes())
    end)

    it("in an update lose no time, and keep a value that is not a string", function()
      local stage, problem = anim.stage(), {}
      local bad = stage:add({
        update = function()
          error(problem)
        end,
      })
      local mover = stage:add({ motion = { { { { 0, 0 } }, { { 4, 0 } } }, 4 } })
      assert.equal(problem, select(2, pcall(stage.update, stage, 1)))
      function bad.update()
        stage:update(1)
      end
      raises(function()
        stage:update(1)
      end, "it cannot be called from within stage:update")
      stage:remove(bad):update(1)
      assert.near(3, mover.x, 1e-9)
    end)
  end)

  it("makes no garbage in a steady update, order and draw", function()
    local canvas, grid = render.canvas(16, 16), { width = 4, height = 4, columns = 2 }
    local loop = { { { { 0, 0 } }, { { 9, 9 } } }, 1, loop = true }
    local stage = anim.stage({
      background = { 0, 0, 0 },
      layers = { { sort = "y" } },
      lights = { { position = { 0, 0, 1 } } },
      actors = {
        { sheet = grid, image = red, motion = loop, layer = 1, flip_x = true, color = { 1, 0, 0 } },
        { textures = { red, blue }, flipbook = { texture = { frames = 2 } }, fader = {}, radius = 1 },
        { circle = 2, y = 4, layer = 1, leave = 1e9 },
        { rectangle = { 2, 2 }, angle = 1, fixed = true, update = function() end },
        { polygon = { 0, 0, 3, 0, 0, 3 } },
        { line = { 0, 0, 3, 3 } },
        { text = "a" },
        {
          draw = function(on)
            on:circle(0, 0, 1)
          end,
        },
      },
    })
    assert.equal(
      0,
      support.garbage(function()
        stage:update(0.07):draw(canvas)
      end, 50)
    )
    assert.equal(
      0,
      support.garbage(function()
        stage:order()
      end)
    )
  end)
end)
