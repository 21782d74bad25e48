local anim = require "anim"
local states = require "spec.support.bodies.states"

local SHEET = states.SHEET

local function sheet_of(...)
  local tags = {}
  for i, name in ipairs({ ... }) do
    tags[name] = { 4 * i - 3, 4 * i }
  end
  return anim.grid({ width = 320, height = 10, columns = 32, tags = tags })
end

describe("anim.states", function()
  it("shows the first row that holds, and moves the sprite on", function()
    local body, player, sprite = states.body("sprite")
    assert.same({ "idle", 2 }, { body:update(0.1):state(), sprite:frame() })
    player.moving, player.speed = true, 1.4
    assert.same({ "move", "walk", 4 }, { body:update(0.1):state(), sprite:tag(), sprite:frame() })
    player.grounded = false
    assert.equal("jump", body:update(0):state())
  end)

  it("takes a blend's heaviest tag, in step", function()
    local body, player, sprite = states.body("sprite")
    player.moving, player.speed = true, 2.4
    assert.equal(5, body:update(0.25) and sprite:frame())
    player.speed = 2.5
    assert.same({ "jog", 8 }, { body:update(0) and sprite:tag(), sprite:frame() })
  end)

  it("goes through the clip of a transition", function()
    local body, player, sprite = states.body("sprite")
    player.grounded = false
    body:update(1)
    player.grounded = true
    assert.same({ "idle", "land" }, { body:update(0.05):state(), sprite:tag() })
    assert.same({ "idle", 2 }, { body:update(0.17) and sprite:tag(), sprite:frame() })
  end)

  it("fades a character by the pair, the row or the table", function()
    local model = require("spec.support.bodies.character").model()
    local angle = require("spec.support.bodies.character").angle
    local player, hero = {}, anim.character(model)
    local body = anim
      .states({
        fade = 2,
        transitions = { { from = "Nod", to = "Bow", fade = 0.5 } },
        { "Bow", when = "bows", fade = 1 },
        { "Nod", when = "nods" },
        { "Walk" },
      })
      :on(hero, player)
    body:update(0)
    player.bows = true
    assert.near(1.1 / 2, angle(body:update(0.5) and hero.pose, "spine1", 1), 1e-3)
    body:update(1)
    player.bows, player.nods = false, true
    assert.near(1.1 / 2, angle(body:update(1) and hero.pose, "spine1", 1), 1e-3)
    body:update(1)
    player.bows = true
    assert.near(1.05 / 2, angle(body:update(0.25) and hero.pose, "spine1", 1), 1e-3)
  end)

  it("checks the table, and its names at `on`", function()
    local climb = anim.climb(anim.climbs.default)
    for message, data in pairs({
      ['row 1 %("a"%): unknown key "wen"'] = { { "a", wen = "x" } },
      ["can never win"] = { { "idle" }, { "walk" } },
      ["a last row that always holds"] = { { "idle", when = "x" } },
      ["row 1 has that name"] = { { "idle", when = "x" }, { "idle" } },
      ["buffer: it is for"] = { { "idle", buffer = 1 } },
      ["by: expected a key"] = { { "idle", blend = { walk = 1 } } },
      ['from: unknown state "idel"'] = { { "idle" }, transitions = { { from = "idel" } } },
      ['states:on: row 1 %("wlak"%): unknown tag "wlak" %(did you mean "walk"'] = { { "wlak" } },
      ['states:on: transition 1, via: unknown tag "x"'] = { { "idle" }, transitions = { { via = "x" } } },
      ['states:on: row 1 %("c"%), climb "knees": unknown tag'] = { { "c", climb = climb }, { "idle" } },
      ["the clip lasts 0.2 s"] = { { "idle", spans = { late = { 3, 4 } } } },
      ["by speed: expected a number, got nil"] = { { "idle", blend = { walk = 1 }, by = "speed" } },
    }) do
      local sprite = SHEET:sprite("jog")
      assert.error_matches(function()
        anim.states(data):on(sprite, {})
      end, message)
      assert.equal("jog", sprite:tag())
    end
  end)
end)

describe("an action", function()
  local body, player, sprite, log

  local function fire(name)
    return body:fire(name):onend(function(result)
      log[#log + 1] = name .. " " .. result
    end)
  end

  before_each(function()
    body, player, sprite = states.body("sprite")
    log = {}
  end)

  it("plays once, holds while it plays, and hands on the rest of the frame", function()
    local attack = fire("attack")
    player.grounded = false
    assert.same({ "attack", 12, false }, { body:update(0.29):state(), sprite:frame(), attack:done() })
    assert.equal(attack, body:action())
    player.grounded = true
    assert.same({ "idle", 2, "finished" }, { body:update(0.12):state(), sprite:frame(), attack:result() })
    assert.same({ "attack finished" }, body:update(5) and log)
  end)

  it("is interrupted by a row above it, and waits for one within its buffer", function()
    fire("attack")
    body:update(0.1)
    fire("hurt")
    fire("attack")
    assert.equal("attack", body:update(0.1):state())
    body:update(0.1)
    fire("attack") -- the one that is playing has 0.2 s left
    body:update(1)
    assert.same({ "attack interrupted", "hurt finished", "attack forgotten", "attack finished" }, log)
  end)

  it("starts again at the moment of its end, from a callback", function()
    body:fire("attack"):onend(function()
      fire("attack")
    end)
    assert.same({ "attack", 11 }, { body:update(0.45):state(), sprite:frame() })
  end)

  it("has spans, which a long frame does not hide", function()
    fire("attack")
    local seen = {}
    for i = 1, 5 do
      body:update(0.05)
      seen[i] = (body:during("hit") and "d" or "") .. (body:entered("hit") and "e" or "")
    end
    assert.same({ "", "de", "d", "", "" }, seen)
    body:update(1):fire("attack")
    assert.same({ false, true }, { body:update(0.5):during("hit"), body:entered("hit") })
    assert.error_matches(function()
      body:during("hti")
    end, 'unknown span "hti"')
  end)

  it("holds while its sprite is paused", function()
    fire("attack")
    sprite:pause()
    assert.equal("attack", body:update(9):state())
    sprite:resume()
    assert.equal("idle", body:update(0.3):state())
  end)

  it("lets the sprite's own callbacks come before the change", function()
    sprite:onend(function(tag)
      log[#log + 1] = "end of " .. tag
    end)
    fire("attack")
    assert.same({ "end of attack", "attack finished" }, body:update(0.3) and log)
  end)

  it("carries on after an error in a callback or a test, and still ends once", function()
    fire("attack"):onend(error)
    assert.error_matches(function()
      body:update(0.45)
    end, "finished")
    player.moving, player.speed = true, "fast"
    assert.error_matches(function()
      body:update(0)
    end, "by speed: expected a number")
    player.speed = 1
    assert.same({ "move", 4, { "attack finished" } }, { body:update(0):state(), sprite:frame(), log })
  end)

  it("fires a character's events at their moments, even at its very end", function()
    for _, grouped in ipairs({ false, true }) do
      local hero, times = anim.character(require("spec.support.bodies.character").model()), {}
      local function note()
        times[#times + 1] = ("%.4f"):format((select(2, hero:playing())))
      end
      local nod = { "Nod", action = true, events = { [0] = note, [0.25] = note, [1] = note } }
      body = anim.states({ nod, { "Bow", events = { [0.5] = note } } }):on(hero)
      local clock = grouped and anim.group() or body
      if grouped then
        clock:add(body)
      end
      body:fire("Nod")
      clock:update(2)
      assert.same({ "0.0000", "0.2500", "1.0000", "0.5000" }, times)
    end
  end)

  it("wakes a script at its moment, in a group", function()
    local group = anim.group()
    local clock = group:timer(9, type)
    group:add(body)
    group:script(function()
      for _ = 1, 2 do
        anim.wait(body:fire("attack"))
        log[#log + 1] = ("%.6f"):format(clock:time())
      end
    end)
    group:update(0.75)
    assert.same({ { "0.300000", "0.600000" }, 2 }, { log, sprite:frame() })
  end)

  it("is finished by the skip of a script that waits for it", function()
    local script = anim.group():script(function()
      anim.wait(fire("attack"))
      anim.wait(fire("hurt"))
    end)
    assert.same({ true, "idle" }, { script:skip():done(), body:state() })
    assert.same({ "attack finished", "hurt finished" }, body:update(0) and log)
  end)

  it("ends when it is stopped, or its body is replaced", function()
    assert.equal("idle", fire("attack"):stop() and body:state())
    fire("hurt")
    anim.states({ { "jog" } }):on(sprite)
    assert.same({ { "attack interrupted", "hurt interrupted" }, 7 }, { body:update(0.1) and log, sprite:frame() })
  end)

  it("is moved by its body and not by a stage as well", function()
    local stage = anim.stage()
    local actor = anim.actor({ sheet = SHEET, image = anim.image(320, 16) })
    stage:add(actor)
    sprite, body = actor.sprite, anim.states({ { "idle" } }):on(actor.sprite)
    stage:update(0.1)
    assert.equal(1, sprite:frame())
    assert.error_matches(function()
      anim.group():add(sprite)
    end, "a body moves this sprite on")
    body:release()
    stage:update(0.1)
    assert.equal(2, sprite:frame())
  end)

  for _, target in ipairs({ "sprite", "character" }) do
    it("may be a climb, on a " .. target, function()
      body, player, sprite = states.body(target)
      local climb = body:update(0.1):fire("climb", "chest_jump", { from = { 0, 0 }, to = { 1, 1.2 }, hold = "grab" })
      assert.same({ "climb", true }, { body:update(9):state(), climb:move():holding() })
      local saved = body:save()
      climb:move():resume()
      assert.same({ "idle", "finished" }, { body:update(9):state(), climb:result() })
      assert.same({ 1, 1.2 }, { climb:move():position() })
      local again = body:restore(saved):update(1):action()
      assert.is_true(again:move():holding())
      body:fire("hurt")
      assert.same({ "interrupted", true }, { again:result(), again:move():cancelled() })
    end)
  end
end)

describe("facing", function()
  local function turner(directions, sheet, tags)
    local player, sprite = { x = 0, y = 0 }, sheet:sprite()
    local facing = { by = { "x", "y" }, directions = directions, tags = tags }
    local body =
      anim.states({ facing = facing, { "hit", action = true, clip = "walk" }, { "walk" } }):on(sprite, player)
    return function(x, y, dt)
      player.x, player.y = x, y
      local direction, flipped = body:update(dt or 0):facing()
      return ("%s %s%s"):format(direction, sprite:tag(), flipped and " flipped" or "")
    end,
      sprite,
      body
  end

  it("flips a tag with no direction, and holds when it stands or goes straight up", function()
    local turn = turner(2, SHEET)
    assert.same({ "right walk", "left walk flipped" }, { turn(0, 0), turn(-1, 0) })
    assert.same({ "left walk flipped", "left walk flipped" }, { turn(0.05, 0), turn(0.2, 9) })
  end)

  it("picks tags, flips for a side that has none, and keeps the phase", function()
    local turn, sprite = turner(4, sheet_of("walk_side", "walk_up", "walk_down"), { right = "%s_side" })
    assert.same({ "right walk_side", "up walk_up" }, { turn(1, 0, 0.25), turn(0, -1) })
    assert.equal(7, sprite:frame())
    assert.same({ "left walk_side flipped", "down walk_down" }, { turn(-1, 0), turn(0, 1) })
  end)

  it("does not flicker at a boundary", function()
    local turn = turner(8, sheet_of("walk_right", "walk_up", "walk_down", "walk_up_right", "walk_down_left"))
    for i = 1, 20 do
      local angle = math.pi / 8 + 0.1 * (-1) ^ i
      assert.equal("right walk_right", turn(math.cos(angle), math.sin(angle)))
    end
    assert.equal("down_right walk_down_left flipped", turn(1, 1))
  end)

  it("is held through an action", function()
    local turn, _, body = turner(2, SHEET)
    body:fire("hit")
    assert.same({ "right walk", "left walk flipped" }, { turn(-1, 0, 0.3), turn(-1, 0, 0.1) })
  end)
end)
