local anim = require "anim"
local files = require "spec.support.files"
local read_gif = require "spec.support.pictures.gif"
local render = require "anim.render"
local support = require "spec.support"

local raises = support.raises

local function film(options, count, frame_at, decode)
  local result
  files.in_folder(function(folder)
    local gif = render.gif(folder .. "/a.gif", options)
    for i = 1, count do
      gif:add(frame_at(i))
    end
    gif:close()
    result = read_gif(files.read(folder .. "/a.gif"), decode ~= false)
  end)
  return result
end

local function painted(width, height, color_at)
  local image = anim.image(width, height)
  for y = 0, height - 1 do
    for x = 0, width - 1 do
      image:set(x, y, color_at(x, y))
    end
  end
  return image
end

local function grey(level)
  return anim.image(1, 1, string.char(level, level, level, 255))
end

describe("render.gif", function()
  it("keeps up to 255 colours exactly, and loops unless told not to", function()
    local random, colors, frames = support.random(1), {}, {}
    for i = 1, 255 do
      colors[i] = { random(0.4, 0.5), random(0.4, 0.5), random() }
    end
    local gif = film(nil, 4, function(i)
      frames[i] = painted(37, 21, function()
        return support.unpack(colors[random.int(1, 255)])
      end)
      return frames[i]
    end)
    assert.same({ 37, 21, 4, 16, true }, { gif.width, gif.height, #gif, gif.ticks, gif.loops })
    for i, frame in ipairs(frames) do
      assert.is_true(frame:bytes() == gif[i].pixels)
    end
    assert.is_false(film({ loop = false }, 1, grey).loops)
  end)

  it("stores only what changed", function()
    local image = anim.image(20, 20)
    local gif = film(nil, 3, function(i)
      image:set(4, 7, i == 1 and 0 or 1, 0, 0)
      image:set(9, 8, 0, i == 1 and 0 or 1, 0, 0.2)
      return image
    end)
    assert.same({ { 0, 0, 20, 20 }, { 4, 7, 6, 2 }, { 0, 0, 1, 1 } }, { gif[1].box, gif[2].box, gif[3].box })
    assert.same({ 0, 0.2, 0, 1 }, { anim.image(20, 20, gif[3].pixels):get(9, 8) })
  end)

  it("has the exact length at any rate, with no delay that browsers would stretch", function()
    for _, fps in ipairs { 0.5, 12, 24, 30000 / 1001, 30, 50, 60, 144 } do
      for count = 59, 61 do
        local gif = film({ fps = fps }, count, grey, false)
        assert.near(100 * count / fps, gif.ticks, 0.5)
        assert.is_true(fps > 50 or #gif == count)
        for _, frame in ipairs(gif) do
          assert.is_true(frame.delay >= 2)
        end
      end
    end
  end)

  it("dithers a gradient to the right average, the same way each time it shows", function()
    local function ramp(x, y)
      return x / 95, y / 95, 0.3
    end
    local image = painted(96, 96, ramp)
    local gif = film(nil, 3, function(i)
      return i == 2 and anim.image(96, 96) or image
    end)
    assert.is_true(gif[1].pixels == gif[3].pixels)
    local shown, squares = anim.image(96, 96, gif[1].pixels), 0
    for block = 0, 24 * 24 - 1 do
      local off = 0
      for i = 0, 15 do
        local x, y = block % 24 * 4 + i % 4, math.floor(block / 24) * 4 + math.floor(i / 4)
        off = off + (select(2, shown:get(x, y)) - select(2, ramp(x, y))) * 255 / 16
      end
      squares = squares + off * off
    end
    assert.is_true(math.sqrt(squares / 24 / 24) < 1.5)
  end)

  it("starts a new palette when a film outgrows its memory #once", function()
    local canvas, picture = render.canvas(1024, 1024), anim.image(1024, 1024)
    local gif = film(nil, 28, function(i)
      return canvas:clear(i / 28, 0, 0):picture(picture)
    end, false)
    assert.same({ 28, 112, false, true }, { #gif, gif.ticks, gif[1].own_palette, gif[28].own_palette })
  end)

  it("leaves an old file alone until the new one is whole", function()
    files.in_folder(function(folder, list)
      files.write(folder .. "/a.gif", "old")
      local gif = render.gif(folder .. "/a.gif"):add(grey(1))
      assert.equal("old", files.read(folder .. "/a.gif"))
      gif:close()
      gif:close()
      assert.equal(1, #read_gif(files.read(folder .. "/a.gif")))
      assert.same({ "a.gif" }, list())
      raises(function()
        gif:add(grey(1))
      end, "gif:add", "closed")
    end)
  end)

  it("names what is wrong, and still works", function()
    files.in_folder(function(folder, list)
      raises(function()
        render.gif(folder .. "/none/a.gif")
      end, "render.gif", "none/a.gif: cannot write it: No such file")
      raises(function()
        render.gif(folder .. "/a.gif", { fps = 0 })
      end, "render.gif", "fps")
      local gif = render.gif(folder .. "/a.gif")
      raises(function()
        gif:close()
      end, "gif:close", "no frames")
      raises(function()
        gif.add(grey(1))
      end, "gif:add", "colon")
      raises(function()
        gif:add(grey(1)):add(anim.image(2, 1))
      end, "gif:add", "1 x 1 pixels like the first, got 2 x 1")
      assert.same({}, list())
      gif:close()
      assert.same({ "a.gif" }, list())
    end)
  end)

  it("reports a full disk, leaves nothing behind, and can try again", function()
    files.in_folder(function(folder, list)
      local gif, open = render.gif(folder .. "/a.gif"):add(grey(9)), io.open
      rawset(io, "open", function(name, mode)
        local handle = open(name, mode)
        return {
          write = function()
            return true
          end,
          close = function()
            handle:close()
            return nil, "No space left on device"
          end,
        }
      end)
      local _, problem = pcall(gif.close, gif)
      rawset(io, "open", open)
      assert.matches("gif:close: .*a.gif: cannot write it: No space left on device", problem)
      assert.same({}, list())
      gif:close()
      assert.equal(grey(9):bytes(), read_gif(files.read(folder .. "/a.gif"), true)[1].pixels)
    end)
  end)
end)
