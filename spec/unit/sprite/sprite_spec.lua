local anim = require "anim"
local support = require "spec.support"

local raises = support.raises

local sheet = anim.grid({
  width = 80,
  height = 10,
  columns = 8,
  tags = {
    run = { 1, 4 },
    hit = { 5, 6, repeats = 1 },
    idle = { 7, 8 },
    sway = { 1, 3, direction = "pingpong" },
  },
})

-- A sprite, and a function that gives its events since it was last called.
local function watched(tag, options)
  local log = {}
  local function note(event)
    log[#log + 1] = event
  end
  return sheet:sprite():play(tag, options):onframe(note):onend(note),
    function()
      local text = table.concat(log, " ")
      log = {}
      return text
    end
end

describe("sprite", function()
  it("reports each frame of a long update", function()
    local sprite, events = watched("run")
    assert.equal(4, sprite:update(0.35))
    assert.equal("2 3 4", events())
    assert.equal(1, sprite:update(0.05))
    assert.equal("1", events())
  end)

  it("starts a tag again only when told to, or once it has ended", function()
    local sprite = sheet:sprite("run")
    sprite:update(0.25)
    assert.equal(3, sprite:play("run"):frame())
    assert.equal(1, sprite:play("run", { restart = true }):frame())
    assert.equal(6, sprite:play("hit"):update(5))
    assert.is_true(sprite:done())
    assert.equal(5, sprite:play("hit"):frame())
  end)

  it("ends once", function()
    local sprite, events = watched("sway", { loop = false })
    sprite:update(9)
    assert.equal(1, sprite:update(9))
    assert.equal("2 3 2 1 sway", events())
  end)

  it("carries the time that is left into the next tag, at that tag's own speed", function()
    local sprite, events = watched("run", { next = "idle", speed = 2 })
    assert.equal(8, sprite:update(0.35))
    assert.equal("2 3 4 run 7 8", events())
    assert.equal("idle", sprite:tag())
    assert.equal(8, sprite:play("idle"):frame())
    assert.equal(8, sheet:sprite("hit", { next = "idle" }):update(0.35))
  end)

  it("carries it into a tag that a callback plays", function()
    local sprite = sheet:sprite("hit")
    sprite:onend(function()
      sprite:play("run")
    end)
    assert.equal(3, sprite:update(0.45))
  end)

  it("fits a tag into a duration", function()
    assert.near(3, sheet:sprite("run", { loop = 2, duration = 3 }):duration(), 1e-12)
    assert.equal(3, sheet:sprite("sway", { duration = 4 }):update(6))
  end)

  it("rewinds", function()
    local sprite, events = watched("run")
    sprite:update(0.25)
    events()
    assert.equal(3, sprite:speed(-1):update(0.05))
    assert.equal(4, sprite:update(0.25))
    assert.equal("2 1 4", events())
    sprite, events = watched("hit", { next = "idle" })
    assert.equal(5, sprite:seek(0.35):speed(-1):update(9))
    assert.equal("7 6 5", events())
    assert.is_true(sprite:done())
    sprite, events = watched("run", { speed = -1, loop = false })
    assert.equal(1, sprite:update(1))
    assert.equal("3 2 1 run", events())
    assert.equal(1, watched("run", { speed = 0 }):update(9))
  end)

  it("takes a year at once", function()
    assert.equal(3, sheet:sprite("run"):update(365 * 86400 + 0.25))
    local ends = 0
    local sprite = sheet:sprite("hit", { next = "idle" }):onend(function()
      ends = ends + 1
    end)
    assert.equal(8, sprite:update(365 * 86400 + 0.15))
    assert.equal(1, ends)
  end)

  it("plays alike at any frame rate, with callbacks or without", function()
    local random = support.random(5)
    for _ = 1, 40 do
      local tag = sheet.tags[random.int(1, 4)].name
      local options = { loop = random.int(1, 3), speed = random.int(1, 4) / 2, next = random.int(1, 4) }
      local whole, expected = watched(tag, options)
      local frame, story = whole:update(2), expected()
      for _, rate in ipairs({ 7, 30, 60, 144 }) do
        local sprite, events = watched(tag, options)
        local quiet = sheet:sprite(tag, options)
        for _ = 1, 2 * rate do
          assert(sprite:update(1 / rate) == quiet:update(1 / rate))
        end
        assert.equal(frame, sprite:frame())
        assert.equal(story, events())
      end
    end
  end)

  it("is driven by a group", function()
    local group, sprite, events = anim.group(), watched("hit", { next = "idle" })
    group:add(sprite)
    group:update(0.35)
    assert.equal("6 hit 7 8", events())
    sprite:play("run")
    group:update(0.25)
    assert.equal("2 3", events())
    assert.equal(3, sprite:frame())
  end)

  it("is driven by a timeline", function()
    local sprite, events = watched("run", { loop = false })
    local timeline = anim.timeline({ { wait = 1 }, { sprite } })
    timeline:update(2)
    assert.equal("2 3 4 run", events())
    timeline:seek(1.15)
    assert.equal(2, sprite:frame())
  end)

  it("shows after small steps just what a seek to that time shows", function()
    local random = support.random(3)
    local ways = { {}, { speed = 7 }, { speed = -0.3 }, { next = "idle" }, { loop = 2, duration = 0.7 } }
    for _, options in ipairs(ways) do
      local played, sought = sheet:sprite("run", options), sheet:sprite("run", options)
      for i = 1, 300 do
        played:speed(i % 100 < 80 and 1 or -1)
        local frame = played:update(i < 120 and 0.01 or random(0, 0.03))
        assert.equal(sought:seek(played:time()):frame(), frame)
      end
    end
  end)

  it("shows what a seek shows, however it is played, read and changed on the way", function()
    local ways = { {}, { speed = 7 }, { speed = -0.3 }, { next = "idle" }, { loop = 2, duration = 0.7 } }
    local function nothing() end
    for seed = 1, 40 do
      local random, group, options = support.random(seed), anim.group(), ways[seed % #ways + 1]
      local driven, by_hand, sought =
        sheet:sprite("run", options), sheet:sprite("run", options), sheet:sprite("run", options)
      local changes = {
        { "speed", 3 },
        { "speed", 0 },
        { "speed", 1 },
        { "speed", -1 },
        { "pause" },
        { "resume" },
        { "resume" },
        { "seek", 0.25 },
        { "onframe", nothing },
        { "onframe" },
        { "onend", nothing },
      }
      group:add(driven)
      for _ = 1, 200 do
        local change, dt = changes[random.int(1, 12 * #changes)], random(0, 0.03)
        if change then
          driven[change[1]](driven, change[2])
          by_hand[change[1]](by_hand, change[2])
          group:add(driven) -- it has left the group if it was done
        end
        group:update(dt)
        local frame = by_hand:update(dt)
        assert.equal(frame, driven:frame())
        assert.equal(frame, sought:seek(by_hand:time()):frame())
      end
      assert.near(by_hand:time(), driven:time(), 1e-6)
    end
  end)

  it("makes no garbage", function()
    local sprite, options = sheet:sprite():onframe(function() end):onend(function() end), { next = "idle" }
    local function frame(i)
      sprite:play(i % 50 < 25 and "run" or "hit", options):update(0.03)
    end
    assert.equal(0, support.garbage(frame))
  end)

  it("names what it refuses, and plays on", function()
    local sprite = sheet:sprite("run")
    raises(function()
      sprite:play("rum")
    end, "sprite:play: tag", 'did you mean "run"')
    raises(function()
      sprite:play()
    end, "sprite:play: tag")
    raises(function()
      sprite.play("run")
    end, "sprite:play: self")
    raises(function()
      sprite:play("hit", { next = "nap" })
    end, "next", '"nap"')
    raises(function()
      sprite:play("hit", { loop = true, next = "run" })
    end, "no next")
    raises(function()
      sprite:play("hit", { loop = 0 })
    end, "loop")
    raises(function()
      sprite:play("hit", { speed = 0 / 0 })
    end, "speed")
    raises(function()
      sprite:play("hit", { duration = 0 })
    end, "duration")
    raises(function()
      sprite:onframe(3)
    end, "sprite:onframe")
    raises(function()
      sprite:update(-1)
    end, "sprite:update: dt")
    assert.equal(2, sprite:update(0.1))
  end)
end)
