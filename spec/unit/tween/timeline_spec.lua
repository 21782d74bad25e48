local anim = require "anim"
local support = require "spec.support"

describe("a timeline", function()
  local a, b, log
  before_each(function()
    a, b, log = { x = 0 }, { x = 0 }, {}
  end)

  local function cue(text, at)
    return {
      call = function()
        log[#log + 1] = text
      end,
      at = at,
    }
  end

  local function move(target, seconds, x, at)
    return { target, seconds, { x = x }, ease = "linear", at = at }
  end

  describe("makes each call once, in order, when a timeline in it", function()
    local function play(passes, change)
      local inner = anim.timeline({ { wait = 2 }, cue("i", 0.25), cue("j", 1.5) }):loop(passes)
      local outer = anim.timeline({ { anim.timeline({ { inner } }) }, cue("a", 0.5), cue("z") })
      outer:update(2 * passes - 1)
      change(inner, outer)
      outer:update(99)
      return table.concat(log)
    end

    it("gains a callback", function()
      assert.equal(
        "iajcz",
        play(1, function(inner)
          inner:oncomplete(cue("c").call)
        end)
      )
    end)

    it("gains or loses passes", function()
      for _, case in ipairs({ { 1, 2, "iajijz" }, { 2, 1, "iajiz" }, { 3, 2, "iajijiz" }, { 2, 3, "iajijijz" } }) do
        log = {}
        assert.equal(
          case[3],
          play(case[1], function(inner)
            inner:loop(case[2])
          end)
        )
      end
    end)

    it("loops, and changes its speed again and again", function()
      math.randomseed(14)
      for _ = 1, 50 do
        log = {}
        local calls = play(2, function(inner, outer)
          for _ = 1, 4 do
            inner:speed(math.random(2, 9) / 8)
            outer:update(math.random(0, 2) / 4)
          end
        end)
        assert.equal("iajijz", calls)
      end
    end)
  end)

  it("calls the oncomplete of a player whose new speed has put its end behind", function()
    local motion = anim.motion({ { { 0, 0 } }, { { 8, 0 } } }, 2):oncomplete(cue("end").call)
    local outer = anim.timeline({ { motion }, { wait = 5 } })
    outer:update(1.5)
    motion:speed(2)
    outer:update(1)
    motion:speed(4)
    outer:update(9)
    assert.same({ "end" }, log)
  end)

  it("places steps after the latest end, or by their `at`", function()
    local function start_of(at)
      return anim
        .timeline({ move(a, 2, 1), { label = "door", at = 1 }, move(b, 1, 1, 0.5), { label = "it", at = at } })
        :seek("it")
        :time()
    end
    assert.same({ 2, 0.25, 0.5, 1.5 }, { start_of(nil), start_of(0.25), start_of("<"), start_of(">") })
    assert.same({ 2.5, 1.5, 1, 2, 0.75 }, {
      start_of("+=0.5"),
      start_of("-=0.5"),
      start_of("door"),
      start_of("door+=1"),
      start_of("<+=0.25"),
    })
  end)

  it("settles start values when it is built, from the steps before", function()
    local timeline = anim.timeline { move(a, 2, 20), move(a, 1, 0, 1), { a, 1, { x = 4 } } }
    a.x = 99
    for time, x in pairs({ [0] = 0, [0.5] = 5, [1.5] = 5, [2.5] = 3, [9] = 4 }) do
      timeline:seek(time)
      assert.equal(x, a.x)
    end
  end)

  it("sets any value, and undoes it on the way back", function()
    local timeline = anim.timeline { { wait = 1 }, { a, set = { sprite = "open", x = false } } }
    timeline:update(1)
    assert.same({ sprite = "open", x = false }, a)
    timeline:speed(-1):update(0.5)
    assert.same({ x = 0 }, a)
    timeline:update(1)
    assert.is_true(timeline:done())
  end)

  it("makes calls when it plays forward, and not on a seek", function()
    local timeline = anim.timeline { cue("A"), { wait = 1 }, { label = "door" }, cue("B"), { wait = 1 }, cue("C") }
    timeline:seek(2)
    assert.is_true(timeline:done())
    timeline:speed(-1):update(1.5)
    assert.same({}, log)
    timeline:speed(1):seek("door"):update(5)
    timeline:update(5)
    assert.same({ "B", "C" }, log)
  end)

  it("shows a call the steps before it, and not those after", function()
    local function look()
      log[#log + 1] = { a.x, a.open }
    end
    local open = { a, set = { open = true } }
    anim.timeline({ move(a, 2, 2), { call = look, at = 1 }, { call = look }, open, { call = look } }):update(9)
    assert.same({ { 1 }, { 2 }, { 2, true } }, log)
  end)

  it("skips to its end with the calls that remain, once each and in order", function()
    local function quiet()
      log[#log + 1] = anim.skipping()
    end
    local timeline = anim.timeline { cue("A"), move(a, 1, 5), cue("B"), move(b, 1, 7), cue("C"), { call = quiet } }
    timeline:update(0.5)
    timeline:skip():skip()
    assert.same({ { "A", "B", "C", true }, 5, 7, true }, { log, a.x, b.x, timeline:done() })
    assert.is_false(anim.skipping())
  end)

  it("loops with its calls, and passes a year at once without them", function()
    anim.timeline({ cue("start"), move(a, 1, 4), cue("end") }):loop(3):update(2.25)
    assert.same({ { "start", "end", "start", "end", "start" }, 1 }, { log, a.x })
    anim.timeline({ move(b, 0.5, 4) }):loop():update(365 * 86400 + 0.25)
    assert.near(2, b.x, 1e-6)
  end)

  it("goes on from where a call seeks to", function()
    local function back(timeline)
      log[#log + 1] = "back"
      timeline:seek(0.5)
    end
    anim.timeline({ move(a, 2, 2), { call = back, at = 1 } }):update(1.75)
    assert.same({ { "back", "back" }, 0.75 }, { log, a.x })
  end)

  it("loses nothing to a call that raises", function()
    local timeline = anim.timeline { move(a, 4, 4), { call = error, at = 1 }, cue("after", 1) }
    assert.is_false(pcall(timeline.update, timeline, 2))
    timeline:update(0)
    assert.same({ { "after" }, 2 }, { log, a.x })
  end)

  it("staggers a list", function()
    local timeline = anim.timeline { { each = { a, b }, 1, { x = 4 }, stagger = 0.5, ease = "linear" } }
    timeline:seek(0.75)
    assert.same({ 1.5, 3, 1 }, { timeline:duration(), a.x, b.x })
  end)

  it("nests another, which goes on from the steps before it", function()
    local inner = anim.timeline({ move(a, 2, 20), cue("inner") }):speed(2)
    local outer = anim.timeline { move(a, 1, 10), { inner }, cue("outer") }
    outer:update(1.5)
    assert.equal(15, a.x)
    outer:update(0.5)
    assert.same({ "inner", "outer" }, log)
  end)

  it("follows a later change of a player's speed or passes, through any depth", function()
    local inner, motion = anim.timeline { move(a, 2, 100) }, anim.motion({ { { 0, 0 } }, { { 1, 1 } } }, 4)
    local middle = anim.timeline { { inner }, { motion }, { label = "after" }, move(a, 1, 0) }
    local outer = anim.timeline { { middle } }
    a.x = -7
    inner:speed(2)
    motion:speed(4)
    assert.same({ 3, 3, -7 }, { middle:duration(), outer:duration(), a.x })
    assert.same({ 50, 0.5 }, { outer:seek(0.5) and a.x, outer:time() })
    assert.equal(2, middle:seek("after"):time())
    inner:loop(3):speed(0)
    assert.equal(5, outer:duration())
  end)

  it("makes each call once, though its steps move as it plays", function()
    local inner = anim.timeline { cue("A", 1), cue("B", 2), move(a, 4, 4, 0) }
    local outer = anim.timeline { move(b, 0.5, 1), { inner, at = 0 }, cue("C", 1.25), cue("D") }
    local g = anim.group()
    g:add(outer)
    g:update(1.5)
    b.x = 9
    inner:speed(2)
    g:update(0)
    assert.same({ { "A", "C", "B" }, 3, 9 }, { log, a.x, b.x })
    inner:speed(0.5)
    g:update(99)
    assert.same({ { "A", "C", "B", "D" }, 4 }, { log, a.x })
  end)

  it("moves only the players that are under way, forwards and back", function()
    local steps, seeks = {}, 0
    local function count()
      seeks = seeks + 1
    end
    for i = 1, 200 do
      steps[i] = { { update = print, seek = count, done = print, duration = print }, 1 }
    end
    local timeline = anim.timeline(steps)
    for frame = 1, 400 do
      timeline:speed(frame <= 200 and 1 or -1):update(0.999)
    end
    assert.is_true(seeks > 400 and seeks < 1000)
  end)

  it("nests one that loops", function()
    local inner = anim.timeline({ move(a, 1, 4), cue("lap") }):loop()
    local outer = anim.timeline { { wait = 1 }, { inner, 2.5 }, cue("cut"), move(a, 1, 0) }
    outer:update(2.25)
    assert.same({ 1, { "lap" } }, { a.x, log })
    outer:update(1.75)
    assert.same({ 1, { "lap", "lap", "cut" } }, { a.x, log })
  end)

  it("makes a nested loop's calls once a pass, whatever the rounding of their times", function()
    for tenths = 1, 30 do
      log = {}
      local inner = anim.timeline({ cue("in"), { wait = 0.8 }, cue("out") }):loop(2)
      anim.timeline({ { wait = tenths / 10 + 0.0717729489056 }, { inner } }):loop(2):update(99)
      assert.equal(8, #log)
    end
  end)

  it("gives a nested loop's call the timeline that is playing", function()
    local inner = anim
      .timeline({ { wait = 1 }, {
        call = function(timeline)
          log[1] = timeline
        end,
      } })
      :loop(2)
    local outer = anim.timeline { { inner } }
    outer:update(1)
    assert.equal(outer, log[1])
  end)

  it("holds paths, players, typewriters, buffers and dances", function()
    local path = anim.path { { { 0, 0 } }, { { 10, 10 } } }
    local motion, pose, buffer, group = anim.motion(path, 2), anim.humanoid():pose(), anim.buffer { 2 }, anim.group()
    local timeline = anim.timeline {
      { wait = 1 },
      { a, 2, path = path, orient = true, ease = "linear" },
      { motion, at = "<" },
      { b, typewrite = "abcd", rate = 2, at = "<" },
      { group:typewrite(b, "line", "wxyz", 2), at = "<" },
      { buffer, 2, anim.buffer { 6 }, at = "<" },
      { pose, 2, dance = anim.routines.groove, at = "<" },
    }
    timeline:seek(2)
    assert.same({ x = 5, y = 5, angle = math.pi / 4 }, a)
    assert.same({ 1, "ab", "wx", 5, 0 }, { motion:time(), b.text, b.line, buffer[1], group:count() })
    local danced = anim.routine(anim.routines.groove):apply(anim.humanoid():pose(), 1)
    assert.equal(danced:matrices():bytes(), pose:matrices():bytes())
    timeline:seek(0)
    assert.same({ { x = 0 }, { x = 0 }, 0, 2 }, { a, b, motion:time(), buffer[1] })
    assert.same({ 0, 1, 0 }, { pose:position("hips") })
  end)

  it("leaves a field to the game once its step is over", function()
    local timeline = anim.timeline { move(a, 1, 1), { wait = 5 } }
    timeline:update(2)
    a.x = 7
    timeline:update(1)
    assert.equal(7, a.x)
  end)

  it("joins a group's order of time", function()
    local g = anim.group()
    g:timer(1.5, cue("timer").call)
    g:add(anim.timeline { move(a, 4, 4), cue("A", 1), cue("B", 2) })
    g:timer(3, function()
      log[#log + 1] = a.x
    end)
    g:update(9)
    assert.same({ { "A", "timer", "B", 3 }, 0 }, { log, g:count() })
    anim.timeline({ move(b, 1, 2) }):play()
    anim.update(1)
    assert.equal(2, b.x)
  end)

  it("names the step and the cause of a mistake", function()
    for text, step in pairs({
      ['step 2: unknown key "wiat" (did you mean "wait"?)'] = { wiat = 1 },
      ['step 2: unknown key "eas"'] = { a, 1, { x = 1 }, eas = "linear" },
      ['step 2, target, field "y": expected a finite number, got nil'] = { a, 1, { y = 1 } },
      ['step 2, goal, field "x"'] = { a, 1, { x = 0 / 0 } },
      ["step 2, seconds"] = { a, -1, { x = 1 } },
      ["step 2, target: expected"] = {},
      ["step 2: expected a table"] = 5,
      ['step 2, at: no step before this has the label "dor" (did you mean "door"?)'] = { wait = 1, at = "dor" },
      ["before the timeline's start"] = { wait = 1, at = "-=1" },
      ["expected seconds after the ="] = { wait = 1, at = "+=soon" },
      ["step 2, call: expected a function"] = { call = "open" },
      ["step 2, each[2], target"] = { each = { a, 5 }, 1, { x = 1 } },
      ['step 2: unknown key "bmp"'] = { anim.humanoid():pose(), 1, dance = { bmp = 1 } },
      ["step 2, target: expected an anim.Pose"] = { a, 1, dance = {} },
      ["write a tween as"] = { anim.group():to(a, 1, { x = 1 }) },
    }) do
      support.raises(function()
        anim.timeline { { label = "door" }, step }
      end, "anim.timeline: ", text)
    end
    support.raises(function()
      anim.timeline({ { label = "door" } }):seek("dor")
    end, 'timeline:seek: unknown label "dor"')
    support.raises(function()
      anim.timeline({}):loop()
    end, "timeline:loop", "zero length")
  end)
end)
