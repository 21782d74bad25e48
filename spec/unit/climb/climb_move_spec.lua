local anim = require "anim"
local climbs = require "spec.support.bodies.climb"
local support = require "spec.support"

local raises, near, new = support.raises, support.near, climbs.move
local ALL = { "grab", "release", "stand" }

describe("climb:start", function()
  local climb = anim.climb(anim.climbs.default)

  it("puts the face on the edge, which is midway and level by default", function()
    local move = new()
    near({ 1, 1 }, { move:at(0.5) }, 0)
    near({ 2, 2 }, { move:at(1) }, 0)
    near({ 3, 2 }, { move:at(1.5) }, 0)
    near({ 0, 0 }, { move:at(-1e300) }, 0)
    near({ 4, 2 }, { move:at(1e300) }, 0)
  end)

  it("faces left, with Y down, onto a top that slopes from an edge off the centre", function()
    local move = new(nil, { from = { 100, 200 }, edge = { 96, 160 }, to = { 76, 150 } })
    near({ 98, 180 }, { move:at(0.5) }, 0)
    near({ 96, 160 }, { move:at(1) }, 0)
    near({ 86, 155 }, { move:at(1.5) }, 0)
  end)

  it("goes by way of the edge in 3D", function()
    local move = new(nil, { from = { 0, 0, 0 }, edge = { 1, 2, -2 }, to = { 1, 2, -4 } })
    near({ 0.5, 1, -1 }, { move:at(0.5) }, 0)
    near({ 1, 2, -3 }, { move:update(1.5) }, 0)
    near({ 1, 2, -3 }, { move:position() }, 0)
  end)

  it("carries on past both ends of ledge space", function()
    local path = { { { 0, 0 } }, { { -0.5, -0.5 } }, { { 0.5, 1.5 } }, { { 1.5, 1.5 } }, { { 1, 1 } } }
    local move = new { path = path }
    near({ -2, -1 }, { move:at(0.5) }, 0)
    near({ 6, 3 }, { move:at(1.5) }, 0)
  end)

  it("takes a ledge with no width, no height or neither", function()
    near({ 0, 1 }, { new(nil, { to = { 0, 2 } }):at(0.5) }, 0)
    near({ 1, 0 }, { new(nil, { to = { 4, 0 } }):at(0.5) }, 0)
    near({ 0, 0 }, { new(nil, { to = { 0, 0 } }):at(0.5) }, 0)
    near({ 0, 1 }, { new(nil, { edge = { 0, 2 } }):at(0.5) }, 0)
    near({ 4, 2 }, { new(nil, { edge = { 4, 2 } }):at(1.5) }, 0)
  end)

  -- A ledge for a body of any size, which faces any way. Its top may slope.
  local function random_ledge(random, zone)
    local height, flat = 10 ^ random(-1, 3), random() < 0.5
    local angle, up = random(0, 2 * math.pi), random() < 0.5 and 1 or -1
    local dx, dz = flat and (angle < math.pi and 1 or -1) or math.cos(angle), flat and 0 or math.sin(angle)
    local x, y, z = random(-50, 50) * height, random(-50, 50) * height, random(-50, 50) * height
    local function point(ahead, above)
      return { x + dx * ahead * height, y + up * above * height, not flat and z + dz * ahead * height or nil }
    end
    local gap, depth, rise = random() < 0.1 and 0 or random(0, 0.4), random(0.05, 0.5), random(zone[1], zone[2])
    local slope = random() < 0.5 and 0 or random(-0.2, 0.2)
    local options = { from = point(0, 0), edge = point(gap, rise), to = point(gap + depth, rise + slope * depth) }
    local edge = options.edge
    local function is_inside(px, py, pz)
      local past = (px - edge[1]) * dx + (flat and 0 or (pz - edge[3]) * dz)
      local margin = flat and slope == 0 and 0 or 1e-12 * height
      return past > margin and (py - edge[2]) * up < slope * past - margin
    end
    return options, is_inside
  end

  it("starts and ends each default move exactly, and keeps the feet out of the ledge", function()
    local random = support.random(66)
    for _, row in ipairs(anim.climbs.default) do
      for _ = 1, 40 do
        local options, is_inside = random_ledge(random, anim.climbs.default.zones[row.zone])
        local move = climb:start(row, options)
        near(options.from, { move:at(0) }, 0, row.name)
        near(options.to, { move:at(move:duration()) }, 0, row.name)
        near(options.from, { move:update(0) }, 0, row.name)
        while not move:done() do
          if is_inside(move:resume():update(random(0, move:duration() / 100))) then
            error(("%s is inside the ledge at %g s"):format(row.name, move:time()))
          end
        end
        near(options.to, { move:position() }, 0, row.name)
      end
    end
  end)

  it("plays the jumps, which have no ledge to keep out of", function()
    for _, name in ipairs({ "up", "forward" }) do
      local move, left = climb:start(climb.jumps[name], { from = { 0.1, 0.2 }, to = { 0.7, 1.3 } }), false
      move:on("takeoff", function()
        left = true
      end)
      near({ 0.1, 0.2 }, { move:at(0) }, 0)
      near({ 0.7, 1.3 }, { move:update(10) }, 0)
      assert.is_true(left)
    end
    local own = climbs.data(climbs.row())
    own.jumps = { dart = { duration = 1, path = { { { 0, 0 } }, { { 1, 1 } } } } }
    near({ 3, 6 }, { anim.climb(own):start("dart", { from = { 0, 0 }, to = { 4, 8 } }):at(0.75) }, 0)
  end)

  it("copies its points", function()
    local options = { from = { 0, 0 }, to = { 4, 2 } }
    local move = new(nil, options)
    options.to[1] = 9
    near({ 4, 2 }, { move:at(2) }, 0)
  end)

  it("names what is wrong", function()
    local function refused(situation, changes, ...)
      local options = { from = { 0, 0 }, to = { 1, 1 } }
      for key, value in pairs(changes) do
        options[key] = value
      end
      raises(function()
        climb:start(situation, options)
      end, "climb:start: ", ...)
    end
    refused(nil, {}, "situation: expected a row of this table")
    refused({ name = "knees" }, {}, "situation: expected a row of this table")
    refused("kness", {}, 'did you mean "knees"')
    refused("knees", { egde = { 0, 0 } }, 'did you mean "edge"')
    refused("knees", { from = 1 }, "from: expected a table")
    refused("knees", { from = { 1 } }, "from: expected {x, y} or {x, y, z}")
    refused("knees", { from = { x = 1, y = 1 } }, "from: expected a list")
    refused("knees", { to = { 1, 1, 1 } }, "to: expected 2 values")
    refused("knees", { to = { 1, 0 / 0 } }, "to, value 2: expected a finite number")
    refused("knees", { edge = { 1e308, 0 } }, "edge, value 1: expected a number from -1e15 to 1e15")
    refused("knees", { height = 0 }, "height")
    refused("knees", { hold = "nap" }, 'hold: unknown event "nap"')
    refused("knees", { sprite = {} }, "sprite: expected an anim.Sprite")
    raises(function()
      climb:start("knees") ---@diagnostic disable-line: missing-parameter
    end, "options: expected a table")
  end)
end)

describe("a move", function()
  it("fires its events once each and in order, in one long frame or in many", function()
    for _, dt in ipairs({ 1e308, 2, 0.5, 0.1, 1 / 60 }) do
      local move, log = new()
      for _ = 1, 130 do
        move:update(dt)
      end
      assert.same(ALL, log)
      assert.is_true(move:done())
    end
  end)

  it("is at an event's own time in its callbacks, which run in the order that they were added", function()
    local move, log = new()
    move:on("release", function(self, name)
      log[#log + 1] = { self == move, name, self:time(), self:position() }
    end)
    move:update(1.5)
    assert.same({ "grab", "release", { true, "release", 1, 2, 2 } }, log)
  end)

  it("fires events at its very ends, and ties by name", function()
    local move, log = new { events = { first = 0, b = 0.5, a = 0.5, last = 1 } }
    move:update(0)
    assert.same({ "first" }, log)
    for _ = 1, 20 do
      move:update(0.1)
    end
    assert.same({ "first", "a", "b", "last" }, log)
    near({ 4, 2 }, { move:position() }, 0)
  end)

  it("fires nothing for a seek or backwards, and plays on from there", function()
    local move, log = new()
    move:seek(1.5):speed(-1):update(0.75)
    assert.same({}, log)
    move:speed(2):update(1)
    assert.same({ "release", "stand" }, log)
    near({ 0, 0 }, { move:speed(-1):update(9) }, 0)
    assert.is_true(move:done())
  end)

  it("loses no event to a callback that raises", function()
    local move, log = new()
    move:on("grab", error)
    assert.is_false(pcall(move.update, move, 5))
    move:update(0)
    assert.same(ALL, log)
  end)

  it("listens for any event of its table, and for no other", function()
    local move = anim.climb(anim.climbs.default):start("knees", { from = { 0, 0 }, to = { 1, 1 } })
    move:on("grab", error):update(9)
    raises(function()
      move:on("garb", print)
    end, 'move:on: unknown event "garb" (did you mean "grab"?)')
  end)

  it("checks its arguments", function()
    local move = new() ---@type any
    for _, method in ipairs({ "at", "update", "seek", "speed", "on" }) do
      raises(function()
        move[method](move, 0 / 0)
      end, "move:" .. method)
    end
    for _, method in ipairs({ "at", "position", "on", "resume", "cancel", "cancelled", "holding", "apply" }) do
      raises(function()
        move[method](1)
      end, "move:" .. method .. ": self")
    end
    raises(function()
      move:on("grab")
    end, "fn: expected a function")
  end)

  it("makes no garbage", function()
    local sheet = anim.grid { width = 4, height = 1, columns = 4, tags = { pull = { 1, 4 } } }
    local move = anim.climb(climbs.data(climbs.row { hold = "grab" })):start("pull", {
      from = { 0, 0, 0 },
      to = { 1, 1, 1 },
      sprite = sheet:sprite(),
    })
    move:on("grab", move.resume)
    local function frame(i)
      move:update(0.05)
      move:at(i / 100)
      move:position()
      if move:done() then
        move:seek(0)
      end
    end
    assert.equal(0, support.garbage(frame))
  end)

  describe("with a hold", function()
    local HOLD = { hold = "grab" }

    it("hangs there until it resumes, and keeps none of that time", function()
      local move, log = new(HOLD)
      move:resume()
      near({ 1, 1 }, { move:update(100) }, 0)
      near({ 1, 1 }, { move:update(100) }, 0)
      assert.same({ true, false, { "grab" } }, { move:holding(), move:done(), log })
      near({ 2, 2 }, { move:resume():update(0.5) }, 0)
      assert.is_false(move:holding())
      move:update(1)
      assert.same({ true, ALL }, { move:done(), log })
    end)

    it("loses no time if the event's callback resumes it", function()
      local move = new(HOLD)
      near({ 3, 2 }, { move:on("grab", move.resume):update(1.5) }, 0)
    end)

    it("takes another hold, or none, from start", function()
      near({ 4, 2 }, { new(HOLD, { hold = false }):update(9) }, 0)
      near({ 2, 2 }, { new(HOLD, { hold = "release" }):update(9) }, 0)
    end)

    it("first fires the events that share its time", function()
      local move, log = new { hold = "grab", events = { grab = 0, puff = 0, stand = 1 } }
      near({ 0, 0 }, { move:update(9) }, 0)
      assert.same({ "grab", "puff" }, log)
    end)

    it("keeps a speed for later, and lets go for a seek", function()
      local move = new(HOLD)
      move:update(1)
      near({ 1, 1 }, { move:speed(2):update(1) }, 0)
      near({ 2, 2 }, { move:resume():update(0.25) }, 0)
      move:seek(0):update(9)
      assert.is_true(move:holding())
      near({ 3, 2 }, { move:seek(1):update(0.25) }, 0)
    end)

    it("ends for good where it is cancelled", function()
      local move, log = new(HOLD)
      move:update(1)
      move:cancel()
      assert.same({ true, true, false }, { move:done(), move:cancelled(), move:holding() })
      near({ 1, 1 }, { move:resume():seek(0):speed(-1):update(9) }, 0)
      assert.same({ true, 2, { "grab" } }, { move:done(), move:duration(), log })
    end)

    it("can be cancelled by a callback, but not once it is over", function()
      local move, log = new()
      near({ 2, 2 }, { move:on("release", move.cancel):update(9) }, 0)
      assert.same({ "grab", "release" }, log)
      move = new()
      move:update(9)
      assert.is_false(move:cancel():cancelled())
    end)

    it("keeps a script waiting in its group", function()
      for _, ending in ipairs({ "resume", "cancel" }) do
        local group, move, log = anim.group(), new(HOLD)
        group:script(function()
          anim.wait(move)
          log[#log + 1] = "after"
        end)
        group:update(50)
        group:update(50)
        assert.same({ "grab" }, log)
        move[ending](move)
        group:update(0.5)
        near(ending == "resume" and { 2, 2 } or { 1, 1 }, { move:position() }, 1e-12)
        group:update(1)
        assert.same(ending == "resume" and { "grab", "release", "stand", "after" } or { "grab", "after" }, log)
        assert.equal(0, group:count())
      end
    end)

    it("resumes at a timer's own time within a group's long frame", function()
      local group, move = anim.group(), new(HOLD)
      group:add(move)
      group:timer(3, function()
        move:resume()
      end)
      group:update(4)
      near({ 3, 2 }, { move:position() }, 1e-12)
    end)

    it("is played through by a finish, and left hanging by a skip, from before the hold or at it", function()
      for _, seconds in ipairs({ 0.1, 1 }) do
        local group, move, log = anim.group(), new(HOLD)
        group:add(move)
        group:update(seconds)
        group:finish(move)
        assert.same({ ALL, true, 4, 2 }, { log, move:done(), move:position() })

        move, log = new(HOLD)
        local script = group:script(function()
          anim.wait(move)
        end)
        group:update(seconds)
        assert.same({ true, true }, { script:skip():done(), move:holding() })
        move:resume()
        group:update(9)
        assert.same({ ALL, true, 4, 2 }, { log, move:done(), move:position() })
      end
    end)

    it("follows a timeline through the hold, with each event once a pass", function()
      local move, log = new(HOLD)
      local timeline = anim.timeline({ { move, at = 1 } }):loop(2)
      timeline:update(2.5)
      assert.same({ { "grab", "release" }, false, 3, 2 }, { log, move:holding(), move:position() })
      timeline:update(9)
      assert.equal("grab release stand grab release stand", table.concat(log, " "))
    end)

    it("hangs in a timeline for as long as its callback stops that", function()
      local move, log = new(HOLD)
      local timeline = anim.timeline { { move } }
      move:on("grab", function()
        timeline:speed(0)
      end)
      timeline:update(9)
      assert.same({ { "grab" }, true, 1, 1 }, { log, move:holding(), move:position() })
      timeline:speed(1):update(9)
      assert.same({ ALL, true, 4, 2 }, { log, move:done(), move:position() })
    end)

    it("stays where it is cancelled in a timeline, which goes on", function()
      local move, log = new(HOLD)
      local timeline = anim.timeline { { move:on("grab", move.cancel) } }
      timeline:update(9)
      assert.same({ { "grab" }, true, 1, 1 }, { log, timeline:done(), move:position() })
    end)
  end)

  describe("with a sprite", function()
    local tags = { idle = { 1, 2 }, pull = { 3, 6 }, vault = { 7, 8 } }
    local sheet = anim.grid { width = 8, height = 1, columns = 8, tags = tags }

    it("stretches the tag to its duration, and ends on the last frame", function()
      local sprite, frames = sheet:sprite("idle"), {}
      local move = new(nil, { sprite = sprite })
      for i = 1, 6 do
        frames[i] = sprite:frame()
        move:update(0.5)
      end
      assert.same({ 3, 4, 5, 6, 6, 6 }, frames)
      assert.is_true(sprite:done())
    end)

    it("holds the sprite while it hangs, or lends it, and lets it go at the end", function()
      local sprite = sheet:sprite("idle")
      local move = new({ hold = "grab" }, { sprite = sprite })
      move:update(1)
      sprite:update(1)
      move:update(1)
      assert.equal(4, sprite:frame())
      sprite:play("idle")
      move:update(1)
      assert.equal("idle", sprite:tag())
      move:resume():update(0.5)
      assert.equal(5, sprite:frame())
      move:update(9)
      sprite:play("idle")
      move:update(1)
      assert.equal("idle", sprite:tag())
    end)

    it("shares it with the next move of a timeline", function()
      local sprite = sheet:sprite("idle")
      local first, second = new(nil, { sprite = sprite }), new({ clip = "vault" }, { sprite = sprite })
      local timeline = anim.timeline { { first }, { second } }
      timeline:update(0.5)
      assert.equal(4, sprite:frame())
      timeline:update(2)
      assert.equal(7, sprite:frame())
      timeline:seek(1)
      assert.equal(5, sprite:frame())
    end)

    it("names the row whose tag is missing, and leaves the sprite alone", function()
      local sprite = sheet:sprite("idle")
      local climb = anim.climb(climbs.data(climbs.row { clip = "valt" }))
      raises(function()
        climb:start("pull", { from = { 0, 0 }, to = { 1, 1 }, sprite = sprite })
      end, 'row 1 ("pull"), clip: unknown tag "valt" (did you mean "vault"?)')
      assert.equal("idle", sprite:tag())
    end)
  end)
end)
