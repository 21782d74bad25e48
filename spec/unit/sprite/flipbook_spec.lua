local anim = require "anim"
local support = require "spec.support"

local raises = support.raises

local function textures(book, count, seconds)
  local seen = {}
  for i = 1, count do
    seen[i] = select(2, book:at((i - 1) * seconds))
  end
  return table.concat(seen, " ")
end

local function tagged(tag)
  return anim.grid({ width = 50, height = 10, columns = 5, tags = { it = tag } }):flipbook("it")
end

describe("flipbook", function()
  it("runs its tracks at their own rates", function()
    local book = anim.flipbook({ geometry = { frames = 4, fps = 6 }, texture = { frames = 12, fps = 24 } })
    assert.same({ 2, 7 }, { book:at(0.25) })
    assert.same({ 4, 12 }, { book:at(-0.01) })
    assert.same({ 3, 1 }, { anim.flipbook({ geometry = { frames = 4 } }):at(0.2) })
    assert.equal(math.huge, book:duration())
  end)

  it("does not show a ping-pong's end frames twice", function()
    assert.equal("1 2 3 2 1 2 3", textures(anim.flipbook({ texture = { frames = 3, mode = "pingpong" } }), 7, 0.1))
    assert.equal("1 1 1 1", textures(anim.flipbook({ texture = { frames = 1, mode = "pingpong" } }), 4, 0.1))
    local uneven = anim.flipbook({ texture = { durations = { 0.1, 0.2, 0.1 }, mode = "pingpong" } })
    assert.equal("1 2 2 3 2 2 1 2", textures(uneven, 8, 0.1))
  end)

  it("holds both ends of a track that plays once", function()
    local book = anim.flipbook({ texture = { durations = { 0.1, 0.2, 0.1 }, mode = "once" } })
    assert.equal("1 2 2 3 3 3", textures(book, 6, 0.1))
    assert.same({ 1, 1 }, { book:at(-1.7e308) })
    assert.same({ 1, 3 }, { book:at(1.7e308) })
    assert.near(0.4, book:duration(), 1e-15)
  end)

  it("gives a frame from its very start, even after a year", function()
    for _, fps in ipairs({ 6, 10, 24, 30000 / 1001, 49, 60, 144 }) do
      local even = { 1 / fps, 1 / fps, 1 / fps, 1 / fps, 1 / fps, 1 / fps, 1 / fps }
      local book = anim.flipbook({ geometry = { frames = 7, fps = fps }, texture = { durations = even } })
      for i = 1, 400 do
        local n = i <= 200 and i or math.floor(fps * 3.2e7) + i
        local geometry, texture = book:at(n / fps)
        local before, also = book:at(n / fps - 1e-6)
        assert(geometry == n % 7 + 1 and texture == geometry and before == (n - 1) % 7 + 1 and also == before, n)
      end
    end
  end)

  it("names what it refuses", function()
    for text, track in pairs({
      ["frames"] = { frames = 0 },
      ["fps"] = { frames = 2, fps = 0 },
      ['did you mean "pingpong"'] = { frames = 2, mode = "ping-pong" },
      ["durations: item 2: expected a number"] = { durations = { 1, "1" } },
      ["durations: item 1"] = { durations = { 0 / 0 } },
      ["there are none"] = { durations = {} },
      ["not both"] = { fps = 1, durations = { 1 } },
      ["there are 1 durations"] = { frames = 2, durations = { 1 } },
      ["unknown key"] = { frame = 2 },
    }) do
      raises(function()
        anim.flipbook({ texture = track })
      end, "anim.flipbook: texture", text)
    end
    local book = anim.flipbook({})
    raises(function()
      book:at(0 / 0)
    end, "flipbook:at: seconds")
    raises(function()
      book.at(1)
    end, "flipbook:at: self")
  end)
end)

describe("a sheet's tag", function()
  it("plays in each direction", function()
    assert.equal("2 3 4 2 3", textures(tagged({ 2, 4 }), 5, 0.1))
    assert.equal("4 3 2 4 3", textures(tagged({ 2, 4, direction = "reverse" }), 5, 0.1))
    assert.equal("1 2 3 2 1 2 3", textures(tagged({ 1, 3, direction = "pingpong" }), 7, 0.1))
    assert.equal("3 2 1 2 3", textures(tagged({ 1, 3, direction = "pingpong_reverse" }), 5, 0.1))
    assert.equal("5 1 1 3 5", textures(tagged({ frames = { 5, 1, 1, 3 } }), 5, 0.1))
  end)

  it("counts repeats in one-way passes, then holds", function()
    local book = tagged({ from = 1, to = 3, direction = "pingpong", repeats = 3 })
    assert.equal("1 2 3 2 1 2 3 3 3 3", textures(book, 10, 0.1))
    assert.near(0.7, book:duration(), 1e-15)
    assert.equal("1 2 1 2 2 2", textures(tagged({ 1, 2, repeats = 2 }), 6, 0.1))
  end)

  it("is named when it is wrong", function()
    raises(function()
      tagged({ 2, 6 })
    end, 'anim.grid: tag "it": to', "outside the frames")
    raises(function()
      tagged({ 3, 2 })
    end, 'tag "it"', "reverse")
    raises(function()
      tagged({ 1, 2, direction = "revers" })
    end, 'did you mean "reverse"')
    raises(function()
      anim.grid({ width = 1, height = 1 }):flipbook("run")
    end, 'unknown tag "run"')
  end)
end)

describe("a sheet's frame", function()
  it("has its trimmed edges, flipped too", function()
    local frame = { x = 0, y = 0, w = 10, h = 20, offset_x = 4, offset_y = 1, source_w = 32, source_h = 24 }
    local sheet = require("anim.sprite.sheet").new("sheet", { frames = { frame } })
    assert.same({ 4, 1 }, { sheet:offset(1) })
    assert.same({ 18, 1 }, { sheet:offset(1, true) })
    assert.same({ 4, 3 }, { sheet:offset(1, false, true) })
    raises(function()
      sheet:offset(2)
    end, "sheet:offset: frame")
  end)

  it("is cut from a grid along each row", function()
    local sheet = anim.grid({ width = 54, height = 21, columns = 3, rows = 2, frames = 5, margin = 2, spacing = 1 })
    local last = sheet.frames[5]
    assert.same({ 5, 19, 11, 16, 8, 0.1 }, { #sheet.frames, last.x, last.y, last.w, last.h, last.duration })
    raises(function()
      anim.grid({ width = 4, height = 4, margin = 2 })
    end, "width", "no room")
    raises(function()
      anim.grid({ width = 100, height = 16, columns = 3 })
    end, "width: 100 pixels in 3 columns make cells of 33.33", "not whole")
    raises(function()
      anim.grid({ width = 32, height = 32, rows = 2, spacing = 1 })
    end, "height: 32 pixels in 2 rows make cells of 15.5")
    raises(function()
      anim.grid({ width = 1e5, height = 1e5, columns = 1e5, rows = 1e5 })
    end, "limit")
  end)
end)
