local anim = require "anim"
local export = require "spec.support.aseprite_export"

local function played(sprite, dt, count)
  local frames = { sprite:frame() }
  for i = 2, count do
    frames[i] = sprite:update(dt)
  end
  return frames
end

local function strip(count, more)
  more = more or {}
  more.frame_width, more.frame_height, more.columns, more.rows = 16, 20, count, 1
  return anim.grid(more)
end

local function refuses(text, fn, ...)
  local ok, problem = pcall(fn, ...)
  assert.is_false(ok)
  assert.matches(text, problem, 1, true)
end

describe("a grid by the size of its cells", function()
  it("has as many as fit, from its left and top", function()
    local sheet =
      anim.grid { width = 110, height = 60, frame_width = 32, frame_height = 16, left = 3, top = 20, spacing = 1 }
    assert.equal(6, #sheet.frames)
    assert.same({ 69, 37, 32, 16 }, { sheet.frames[6].x, sheet.frames[6].y, sheet.frames[6].w, sheet.frames[6].h })
    assert.equal(8, #anim.grid({ image = anim.image(32, 16), frame_width = 8, frame_height = 8 }).frames)
    refuses("no room for 3 columns of 8", anim.grid, { width = 16, height = 8, frame_width = 8, columns = 3 })
  end)

  it("takes a tag's cells by column and row", function()
    local function grid(cells)
      return anim.grid { width = 4, height = 3, frame_width = 1, frame_height = 1, tags = { a = { cells = cells } } }
    end
    assert.same({ 6, 7, 8, 3, 2, 9, 5 }, grid({ "2-4", 2, "3-2", 1, 1, "3-2" }).tags.a.frames)
    assert.same({ 1, 2, 5, 6 }, grid({ "1-2", "1-2" }).tags.a.frames)
    refuses('tag "a": cells: column: expected a whole number from 1 to 4, got 5', grid, { "1-5", 1 })
    refuses("cells: row", grid, { 1 })
  end)
end)

describe("a tag's own timing", function()
  it("leaves that of other tags alone", function()
    local sheet = strip(3, { tags = { slow = { 1, 3, fps = 5 }, plain = { 1, 3 } } })
    assert.same({ 1, 1, 2, 2, 3, 3, 1 }, played(sheet:sprite("slow"), 0.1, 7))
    assert.same({ 1, 2, 3, 1 }, played(sheet:sprite("plain"), 0.1, 4))
  end)

  it("is a number, a list or ranges, and stays with its frames in reverse", function()
    local function tag(durations)
      return strip(3, { tags = { a = { 1, 3, durations = durations, direction = "reverse" } } })
    end
    assert.same({ 0.5, 0.5, 0.5 }, tag(0.5).tags.a.durations)
    assert.same({ 3, 2, 2, 1, 1, 3 }, played(tag({ ["1-2"] = 0.2, [3] = 0.1 }):sprite("a"), 0.1, 6))
    refuses("frame 3 of its 3 has none", tag, { 0.1, 0.1 })
    refuses("frame 1 has two", tag, { 0.1, ["1-3"] = 0.1 })
  end)
end)

describe("anim.sheet", function()
  it("makes a sheet from data, and from another's fields", function()
    local sheet = anim.sheet {
      frames = { { 0, 0, 8, 8 }, { name = "b", x = 8, y = 0, w = 4, h = 8, duration = 0.1 } },
      fps = 5,
      tags = { run = { 1, 2 } },
      slices = { body = { w = 2, h = 3 } },
    }
    assert.same({ 1, 1, 2, 1 }, played(sheet:sprite("run"), 0.1, 4))
    local copy = anim.sheet { frames = sheet.frames, tags = sheet.tags, slices = sheet.slices }
    assert.same({ sheet.frames, sheet.tags, sheet.slices }, { copy.frames, copy.tags, copy.slices })
    refuses('frame 1: unknown key "width"', anim.sheet, { frames = { { width = 1 } } })
  end)

  it("joins sheets, each with its own image, tags and slices", function()
    local idle = strip(2, { image = "idle.png", slices = { body = { w = 1, h = 1 } } })
    local fight = strip(3, { image = "fight.png", tags = { jab = { frames = { 3, 2 } } } })
    local run = strip(2, { image = "idle.png", slices = { body = { frame = 2, w = 5, h = 5 } } })
    local sheet = anim.sheet { sheets = { idle = idle, fight = fight, run = run } }
    assert.same({ "fight.png", "idle.png" }, sheet.images)
    local sprite = sheet:sprite("fight/jab", { next = "idle" })
    assert.same({ 3, 2, 4, 5, 4 }, played(sprite, 0.1, 5))
    assert.equal(2, sheet.frames[4].page)
    local widths = {}
    for i = 1, 7 do
      widths[i] = select(3, sheet:slice("body", i)) or 0
    end
    assert.same({ 0, 0, 0, 1, 1, 0, 5 }, widths)
    refuses("give the sheets names", anim.sheet, { sheets = { fight, fight } })
    refuses("to all of the sheets, or to none", anim.sheet, { sheets = { fight, strip(1) } })
    refuses("join the two", sprite.play, sprite, fight.tags.jab)
  end)
end)

describe("slices", function()
  local keys = { { frame = 2, x = 1, y = 2, w = 4, h = 6, pivot_x = 3, pivot_y = 8 }, { frame = 4, w = 0, h = 0 } }
  local sheet = strip(4, { slices = { hit = { keys = keys }, body = { x = 2, y = 0, w = 3, h = 3 } } })

  it("hold from a key until the next, and mirror", function()
    assert.is_nil(sheet:slice("hit", 1))
    assert.same({ 1, 2, 4, 6, 3, 8 }, { sheet:slice("hit", 3) })
    assert.same({ 11, 12, 4, 6, 13, 12 }, { sheet:slice("hit", 2, true, true) })
    assert.is_nil(sheet:slice("hit", 4))
    assert.is_nil(sheet:slice("none", 1))
    assert.same({ 11, 0, 3, 3 }, { sheet:sprite():slice("body", true) })
    assert.same({ 1, 12, 4, 6, 3, 12 }, { sheet:sprite():seek(0.15):slice("hit", false, true) })
  end)

  local function slice(name, ...)
    local list = {}
    for i, frame in ipairs({ ... }) do
      list[i] = { frame = frame, bounds = { x = frame, y = 1, w = 2, h = 2 }, pivot = { x = 1, y = 2 } }
    end
    return { name = name, data = "sharp", keys = list }
  end

  it("follow the timeline's numbers in an export that left frames out", function()
    local hero = { title = "hero", frames = 4, tags = { { name = "run", from = 0, to = 3 } }, empty = { [1] = true } }
    local read =
      anim.parse_sheet((export({ hero }, { ignore_empty = true, meta = { slices = { slice("hit", 0, 2) } } })))
    assert.same({ 0, 1, 2, 2, 1, 3 }, { read:slice("hit", 1) })
    assert.same({ 2, 1, 2, 2, 3, 3 }, { read:slice("hit", 2) })
    assert.equal("sharp", read.slices.hit.user_data.text)
  end)

  it("go to their own files in an export of several, or are named as left out", function()
    local tags = { { name = "run", from = 0, to = 1 } }
    local files = { { title = "hero", frames = 2, tags = tags }, { title = "slime", frames = 2, tags = tags } }
    local read =
      anim.parse_sheet((export(files, { meta = { slices = { slice("a", 0), slice("b", 0), slice("a", 1) } } })))
    assert.same(
      { 0, 0, [4] = 1 },
      { (read:slice("a", 1)), (read:slice("a", 2)), (read:slice("a", 3)), (read:slice("a", 4)) }
    )
    assert.matches('the slice "b" is left out', read.unsupported[1])
  end)

  it("go by place among items that were named by hand", function()
    local item = '{"frame": {"x": 0, "y": 0, "w": 8, "h": 8}}'
    local read = anim.parse_sheet(
      ([[{"frames": {"crouch": %s, "air": %s}, "meta": {"app": "Aseprite",
      "slices": [{"name": "a", "keys": [{"frame": 1, "bounds": {"x": 7, "y": 0, "w": 1, "h": 1}}]}]}}]]):format(
        item,
        item
      )
    )
    assert.is_nil(read:slice("a", "crouch"))
    assert.equal(7, (read:slice("a", "air")))
  end)

  it("have TexturePacker's pivots as the slice pivot", function()
    local read =
      anim.parse_sheet [[{"frames": {"a": {"frame": {"x": 0, "y": 0, "w": 4, "h": 6}, "pivot": {"x": 0.25, "y": 1},
      "spriteSourceSize": {"x": 1, "y": 2, "w": 4, "h": 6}, "sourceSize": {"w": 8, "h": 10}}}}]]
    assert.same({ 0, 0, 8, 10, 2, 10 }, { read:slice("pivot", "a") })
  end)
end)

describe("a sprite", function()
  local sheet = strip(12, {
    tags = {
      left = { 1, 4 },
      right = { 5, 8 },
      slow = { 9, 10, fps = 1 },
      back = { 1, 4, direction = "reverse" },
      bounce = { 1, 3, direction = "pingpong" },
    },
  })

  it("keeps its phase with sync", function()
    local sprite = sheet:sprite("left")
    sprite:update(4.25)
    assert.equal(7, sprite:play("right", { sync = true }):frame())
    assert.same({ 7, 8 }, { sprite:update(0.04), sprite:update(0.01) })
    assert.near(1.5, sprite:play("slow", { sync = true }):time(), 1e-9)
    assert.near(0.15, sprite:play("left", { sync = true, speed = 2 }):time(), 1e-9)
  end)

  it("starts at 0 with sync after a tag that has ended, and on the border of a cycle", function()
    local sprite = sheet:sprite("left", { loop = false })
    sprite:update(1)
    assert.equal(0, sprite:play("right", { sync = true }):time())
    played(sprite, 0.1, 13)
    assert.near(0, sprite:play("left", { sync = true, loop = false }):time(), 1e-9)
  end)

  it("goes to a frame of its tag, and tells which it is on", function()
    for tag, frames in pairs({ right = { 5, 6, 7, 8 }, back = { 1, 2, 3, 4 }, bounce = { 1, 2, 3 } }) do
      for _, options in ipairs({ {}, { loop = false }, { speed = -2 } }) do
        for position, frame in ipairs(frames) do
          local sprite = sheet:sprite(tag, options)
          sprite:update(7.33)
          assert.same({ frame, position }, { sprite:seek_frame(position):frame(), sprite:tag_frame() })
        end
      end
    end
    refuses("from 1 to 4", sheet:sprite().seek_frame, sheet:sprite("left"), 5)
  end)

  it("tells of each loop, before the frame, at any frame rate", function()
    local function heard(tag, options, steps, rate)
      local log = {}
      local function note(what)
        log[#log + 1] = what
      end
      local sprite = sheet:sprite(tag, options):onloop(note):onframe(note):speed(rate or 1)
      played(sprite, 0.85 / steps, steps + 1)
      return table.concat(log, " ")
    end
    for _, steps in ipairs({ 1, 7, 100 }) do
      assert.equal("2 3 4 left 1 2 3 4 left 1", heard("left", nil, steps))
      assert.equal("2 3 4 left 1 2 3 4", heard("left", { loop = 2 }, steps))
      assert.equal("2 3 2 bounce 1 2 3 2 1", heard("bounce", { loop = 4 }, steps))
      assert.equal("left 4 3 2 1 left 4 3 2 1 left 4", heard("left", nil, steps, -1))
    end
  end)

  it("may play another tag from onloop", function()
    local sprite = sheet:sprite("left")
    sprite:onloop(function()
      sprite:play("right")
    end)
    assert.equal(6, sprite:update(0.55))
  end)
end)
