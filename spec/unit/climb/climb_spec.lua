local anim = require "anim"
local climbs = require "spec.support.bodies.climb"
local support = require "spec.support"

local raises, row, data = support.raises, climbs.row, climbs.data

local function name_of(climb, ledge, height, forward, rise)
  local situation = climb:select { ledge = ledge, height = height, forward = forward, rise = rise }
  return situation and situation.name
end

describe("climb:select", function()
  local climb = anim.climb(anim.climbs.default)

  for _, units in ipairs({ { "metres", 1.8, 1 }, { "pixels", 48, 100 } }) do
    local height, speed = units[2], units[3]
    local function pick(share, forward, rise)
      return name_of(climb, share * height, height, forward * speed, rise * speed)
    end

    describe("in " .. units[1], function()
      it("reaches each situation", function()
        assert.equal("knees", pick(0.25, 3, 2))
        assert.equal("knees", pick(0.25, 3, -2))
        assert.equal("hips_jump", pick(0.5, 3, 2))
        assert.equal("hips_drop", pick(0.5, 3, -2))
        assert.equal("chest_jump", pick(0.75, 3, 2))
        assert.equal("chest_drop", pick(0.75, 3, -2))
        assert.equal("head_jump", pick(1.1, 3, 2))
        assert.equal("head_jump_up", pick(1.1, 0, 2))
        assert.equal("head_drop", pick(1.1, 0, -2))
      end)

      it("holds each zone's low edge, and not its high one", function()
        local edges = { 0.10, 0.40, 0.62, 0.87, 1.30 }
        local names = { "knees", "hips_jump", "chest_jump", "head_jump" }
        for i, edge in ipairs(edges) do
          assert.equal(names[i - 1], pick(edge - 1e-14, 3, 2))
          assert.equal(names[i], pick(edge, 3, 2))
          assert.equal(names[i], pick(edge + 1e-14, 3, 2))
        end
      end)

      it("tells the moves apart at their edges", function()
        assert.equal("head_jump", pick(1, 1, 4))
        assert.equal("head_jump_up", pick(1, 0.999, 4))
        assert.equal("head_jump_up", pick(1, -0.999, 4))
        assert.equal("head_jump", pick(1, -1, 4))
        assert.equal("head_jump", pick(1, 0, 0))
        assert.equal("head_drop", pick(1, 0, -1e-9))
        assert.equal("head_drop", pick(1, -1, -4))
      end)

      it("gives nil for a ledge out of reach, a body that leaves the wall, and a gap", function()
        for _, share in ipairs({ -1, 0, 0.05, 1.3, 2, 1e300 }) do
          assert.is_nil(pick(share, 3, 2))
          assert.is_nil(pick(share, 0, 2))
          assert.is_nil(pick(share, 3, -2))
        end
        for _, share in ipairs({ 0.25, 0.5, 0.75, 1.1 }) do
          assert.is_nil(pick(share, -1.001, 4))
          assert.is_nil(pick(share, -1.001, -4))
          assert.is_nil(pick(share, -1e-9, 0))
        end
        for _, share in ipairs({ 0.25, 0.5, 0.75 }) do
          assert.is_nil(pick(share, 0, 2))
        end
      end)
    end)
  end

  it("puts a ledge on an edge in the upper zone, however its quotient rounds", function()
    assert.is_true(0.72 / 1.8 < 0.4)
    local names = { "knees", "hips_jump", "chest_jump", "head_jump" }
    for centimetres = 20, 400 do
      for i, percent in ipairs({ 10, 40, 62, 87, 130 }) do
        local height = centimetres / 100
        local written = name_of(climb, percent * centimetres / 10000, height, 3, 2)
        local multiplied = name_of(climb, percent / 100 * height, height, 3, 2)
        local pixels = name_of(climb, percent * centimetres / 100, centimetres, 3, 2)
        assert(written == names[i] and multiplied == names[i] and pixels == names[i], centimetres)
      end
    end
  end)

  it("takes its steepness from the table", function()
    local own = data(row(), row { name = "up", moves = { "jump_up" } })
    own.steep = 1
    assert.equal("up", name_of(anim.climb(own), 0.2, 1, 1.9, 2))
    assert.equal("pull", name_of(anim.climb(own), 0.2, 1, 2, 2))
    assert.is_nil(name_of(anim.climb(own), 0.2, 1, -2.1, 2))
  end)

  it("asks each `when` in order, with the game's own contact", function()
    local function tired(contact)
      return contact.tired
    end
    local own = anim.climb(data(row { name = "slow", when = tired }, row()))
    assert.equal("slow", own:select({ ledge = 1, height = 4, forward = 1, rise = 0, tired = true }).name)
    assert.equal("pull", name_of(own, 1, 4, 1, 0))
  end)

  it("gives nil between zones that do not touch", function()
    local own = { zones = { low = { -1, 0 }, high = { 2, 3 } }, row(), row { name = "far", zone = "high" } }
    assert.equal("pull", name_of(anim.climb(own), -1, 1, 1, 0))
    assert.is_nil(name_of(anim.climb(own), 0, 1, 1, 0))
    assert.equal("far", name_of(anim.climb(own), 2, 1, 1, 0))
  end)

  it("names what is wrong with a contact", function()
    local function refused(contact, ...)
      raises(function()
        climb:select(contact)
      end, "climb:select", ...)
    end
    refused(nil, "contact: expected a table")
    refused({ ledge = 1, height = 0, forward = 0, rise = 0 }, "height: expected a number above 0")
    for _, key in ipairs({ "ledge", "height", "forward", "rise" }) do
      for _, bad in pairs({ 0 / 0, math.huge, "1", false }) do
        local contact = { ledge = 1, height = 2, forward = 0, rise = 0 }
        contact[key] = bad or nil
        refused(contact, key .. ": expected")
      end
    end
    raises(function()
      climb.select {} ---@diagnostic disable-line: missing-parameter, missing-fields
    end, "self: expected an anim.Climb")
  end)
end)

describe("climb:gaps", function()
  it("lists what the default table leaves out, from the feet up", function()
    assert.same({
      { zone = "knees", move = "jump_up" },
      { zone = "hips", move = "jump_up" },
      { zone = "chest", move = "jump_up" },
    }, anim.climb(anim.climbs.default):gaps())
  end)

  it("marks a pair that only rows with `when` cover", function()
    local all = { "jump_on", "jump_up", "drop" }
    local own = data(row { moves = all }, row { zone = "high", moves = { "jump_on", "jump_up" } })
    own[3] = row { zone = "high", moves = { "drop" }, when = print }
    assert.same({ { zone = "high", move = "drop", conditional = true } }, anim.climb(own):gaps())
    own[3].when = nil
    assert.same({}, anim.climb(own):gaps())
  end)
end)

describe("anim.climb", function()
  local function refused(own, ...)
    raises(function()
      anim.climb(own)
    end, "anim.climb: ", ...)
  end

  it("copies its table, with the game's own fields", function()
    local sound, ring = setmetatable({}, {}), {}
    ring.ring = ring
    local own = data(row { cost = { stamina = 3 }, sound = sound, ring = ring })
    local climb = anim.climb(own)
    own[1].cost.stamina, own[1].duration, own[1].path[2][1][1], own.zones.low[2] = 9, 9, 0, 0.1
    local situation = assert(climb:select { ledge = 1, height = 4, forward = 1, rise = 0 })
    assert.equal(3, situation.cost.stamina)
    assert.equal(sound, situation.sound)
    assert.equal(situation.ring, situation.ring.ring)
    situation.duration = 7
    assert.same({ 2, 2 }, { climb:start(situation, { from = { 0, 0 }, to = { 4, 2 } }):at(1) })
  end)

  it("needs no more of a row than its name, zone and moves", function()
    local climb = anim.climb(data { name = "plain", zone = "low", moves = { "drop" } })
    local move = climb:start("plain", { from = { 0, 0 }, to = { 1, 2 } })
    assert.equal(0.6, move:duration())
    assert.same({ 1, 2 }, { move:update(1) })
  end)

  it("tells a typo from a field of the game's own", function()
    -- stylua: ignore
    for typo, key in pairs({
      durration = "duration", duraton = "duration", druation = "duration", move = "moves", zones = "zone",
      event = "events", pose = "poses", paht = "path", Hold = "hold", wehn = "when", clpi = "clip", nane = "name",
    }) do
      refused(data(row { [typo] = 1 }), 'row 1 ("pull")', ('"%s" (did you mean "%s"?)'):format(typo, key))
    end
    for _, own in ipairs({ "note", "mode", "flip", "gold", "sound", "direction", "damage", "data", "cost", "tag" }) do
      local climb = anim.climb(data(row { [own] = 1 }))
      assert.equal(1, climb:select({ ledge = 1, height = 4, forward = 1, rise = 0 })[own])
    end
  end)

  it("names the row and the key of a mistake", function()
    for _, case in ipairs({
      { "zone", "lwo", '"lwo" is not defined in zones (did you mean "low"?)' },
      { "zone", 1, "expected a string" },
      { "moves", "drop", "expected a table" },
      { "moves", { "dorp" }, 'unknown move "dorp" (did you mean "drop"?)' },
      { "moves", { true }, "unknown move true" },
      { "moves", { [2] = "drop" }, "no holes" },
      { "moves", {}, "can never match" },
      { "duration", 0, "above 0" },
      { "duration", 0 / 0, "finite" },
      { "when", true, "expected a function" },
      { "clip", 5, "expected a string" },
      { "hold", "garb", 'unknown event "garb" (did you mean "grab"?)' },
      { "hold", true, "expected a string" },
      { "events", { grab = 1.5 }, '"grab": expected a path time from 0 to 1' },
      { "events", { grab = 0 / 0 }, '"grab"' },
      { "events", { "grab" }, "a name for each key" },
      { "poses", { { 0, hipz = 1 } }, '"hipz"' },
      { "path", "up", "expected an anim.Path or a table" },
      { "path", {}, "at least two segments" },
      { "path", { { { 0, 0 } }, { { 1 } } }, "segment 2, point 1" },
      { "path", { { { 0, 0, 0 } }, { { 1, 1, 0 } } }, "3D" },
      { "path", { { { 0, 0 } }, { { "100%", 1 } } }, "shares" },
      { "path", { { { 0, 0.1 } }, { { 0, 1 } }, { { 1, 1 } } }, "must start at {0, 0}" },
      { "path", { { { 0, 0 } }, { { 0, 1 } }, { { 1, 1.1 } } }, "must end at {1, 1}" },
      { "path", { { { 0, 0 } }, { { 0, 1 } }, { { 1, 1 }, 2 } }, "must end at {1, 1}" },
    }) do
      local own = data(row(), row { name = "bad", zone = "high" })
      own[2][case[1]] = case[2]
      refused(own, 'row 2 ("bad"), ' .. case[1], case[3])
    end
    refused(data(row { events = { stand = 1 }, hold = "stand" }), "hold", "at the end")
    refused(data(row(), { zone = "high" }), "row 2, name: expected a string")
    refused(data(row(), { nmae = "a" }), "row 2", 'did you mean "name"')
    refused(data(row { 5 }), "row 1", "unknown key 1")
    refused(data(row(), 5), "row 2: expected a table")
    refused(data(row(), nil, row()), "row 2: expected a table, got nil")
  end)

  it("names a mistake in the table's own keys", function()
    local function with(key, value)
      local own = data(row())
      own[key] = value
      return own
    end
    refused(nil, "expected a table")
    refused(data(), "at least one row")
    refused(with("stepe", 1), 'did you mean "steep"')
    refused(with("steep", -1), "steep")
    refused(with("zones", nil), "zones: expected a table")
    refused(with("zones", {}), "at least one zone")
    refused(with("zones", { { 0, 1 } }), "zones: expected a name")
    refused(with("zones", { low = { 1 } }), 'zones, "low": expected {low, high}')
    refused(with("zones", { low = { 1, 1 } }), 'zones, "low": low must be below high')
    refused(with("zones", { low = { 0, math.huge } }), 'zones, "low", high')
    refused(with("jumps", { {} }), "jumps: expected a name")
    refused(with("jumps", { up = { duration = -1 } }), 'jump "up", duration')
    refused(with("jumps", { up = { paht = {} } }), 'jump "up"', 'did you mean "path"')
  end)

  it("refuses zones that overlap, and not those that touch", function()
    refused({ zones = { low = { 0, 0.5 }, high = { 0.49, 1 } }, row() }, '"low" {0, 0.5} and "high" {0.49, 1} overlap')
    refused({ zones = { low = { 0, 1 }, inner = { 0.2, 0.3 } }, row() }, '"low"', '"inner"', "overlap")
    refused({ zones = { low = { 0, 1 }, twin = { 0, 1 } }, row() }, '"low"', '"twin"', "overlap")
    local touching = anim.climb { zones = { low = { 0, 0.1 + 0.2 }, high = { 0.3, 1 } }, row() }
    assert.equal("pull", name_of(touching, 0.29, 1, 1, 0))
  end)

  it("refuses a row that those before it shadow, alone or together", function()
    local both = { "jump_on", "drop" }
    refused(data(row(), row { name = "late" }), 'row 2 ("late"), moves: it can never match', 'row 1 ("pull")')
    refused(data(row(), row { name = "late", when = print }), 'row 2 ("late")', "can never match")
    refused(data(row(), row { moves = { "drop" } }, row { moves = both }), "row 3", "row 1", "row 2", "never match")
    assert.equal("late", name_of(anim.climb(data(row(), row { name = "late", moves = both })), 1, 4, 1, -1))
    local flat = data(row { moves = { "jump_up" } })
    flat.steep = 0
    refused(flat, "row 1", "steep is 0")
  end)

  describe("with a path", function()
    local function through(...)
      local path = { { { 0, 0 } }, ... }
      path[#path + 1] = { { 1, 1 } }
      return data(row { path = path })
    end

    it("refuses one that enters the ledge, by however little or briefly", function()
      refused(through(), 'row 1 ("pull"), path: the feet enter the ledge at {0.5, 0.5}')
      refused(through { { 0.5, 1 - 1e-9 } }, "enter the ledge")
      refused(through { { 0.5 + 1e-9, 1 } }, "enter the ledge")
      refused(through({ { 0.4, 0.5 }, 0.5 }, { { 0.6, 0.5 }, 0.5 + 1e-12 }, { { 0, 1 }, 0.5 + 2e-12 }), "enter")
      refused(through({ { 0.5, 1 } }, { { 1, 1 }, { 0.6, 1.2 }, { 0.9, 0.999 } }), "enter the ledge")
      refused(through({ { 0, 1 }, { 1 + 1e-9, 0.5 } }), "enter the ledge")
      refused(through({ { 0, 0.5 } }, { { 0.9, 1 }, jump = true }), "enter the ledge")
    end)

    it("takes one that only touches it", function()
      for _, own in ipairs({
        through({ { 0.5, 0 } }, { { 0.5, 1 } }),
        through({ { 0, 1 }, { 1, 0.5 } }),
        through({ { 0.2, 0.7 } }, { { 0.8, 1.3 } }),
        through({ { 0.2, 0.7 } }, { { 0.8, 1.3 }, jump = true }),
        data(row { path = anim.path { { { 0, 0 } }, { { 0.5, 1 }, { 0, 1 } }, { { 1, 1 } }, pace = "constant" } }),
      }) do
        local move = anim.climb(own):start("pull", { from = { 0, 0 }, to = { 1, 1 } })
        for i = 0, 200 do
          local x, y = move:at(i / 100)
          assert(x <= 0.5 or y >= 1)
        end
      end
    end)

    it("agrees with dense sampling of random curves", function()
      local random, taken = support.random(6), 0
      for _ = 1, 150 do
        local first, second = { random(-0.5, 0.7), random(0, 2) }, { random(-0.2, 1.2), random(0.8, 2) }
        local path, depth = anim.path { { { 0, 0 } }, { { 1, 1 }, first, second } }, 0
        for i = 0, 1000 do
          local x, y = path:at(i / 1000)
          depth = math.max(depth, math.min(x - 0.5, 1 - y))
        end
        local ok = pcall(anim.climb, data(row { path = path }))
        assert.equal(depth == 0, ok)
        taken = taken + (ok and 1 or 0)
      end
      assert.is_true(taken > 30 and taken < 120)
    end)
  end)
end)
