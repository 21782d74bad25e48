local anim = require "anim"
local support = require "spec.support"

describe("an image", function()
  it("starts as transparent black, or as a copy of bytes, top row first", function()
    local blank = anim.image(3, 2)
    assert.same({ 3, 2 }, { blank:size() })
    assert.equal(("\0"):rep(24), blank:bytes())
    assert.equal("userdata", type(blank:pointer()))
    assert.same({ 1, 0.2, 0, 0.4 }, { anim.image(1, 2, "abcd\255\51\0\102"):get(0, 1) })
  end)

  it("rounds and clamps what is set, and is opaque by default", function()
    local image = anim.image(2, 1)
    image:set(1, 0, 0.5, -1e300, 1e300)
    assert.equal("\0\0\0\0\128\0\255\255", image:bytes())
  end)

  it("gives back each of the 256 levels", function()
    local image = anim.image(1, 1)
    for level = 0, 255 do
      image:set(0, 0, 0, 0, 0, level / 255)
      assert.equal(level / 255, select(4, image:get(0, 0)))
    end
  end)

  it("refuses wrong sizes", function()
    for message, args in pairs({
      ["width: expected a whole number above 0, got 0"] = { 0, 1 },
      ["height: expected a whole number above 0, got 1.5"] = { 1, 1.5 },
      ["height: expected a number, got nil"] = { 1 },
      ["width: 16385 is past the limit of 16384"] = { 16385, 1 },
      ["bytes: expected 8 for 2 x 1 pixels, got 3"] = { 2, 1, "abc" },
      ["bytes: expected a string"] = { 1, 1, 1234 },
    }) do
      support.raises(function()
        anim.image(support.unpack(args))
      end, "anim.image: " .. message)
    end
  end)

  it("refuses a pixel outside it or a wrong colour, and is unchanged", function()
    local image = anim.image(2, 1)
    support.raises(function()
      image:get(2, 0)
    end, "image:get: x: expected a whole number from 0 to 1, got 2")
    support.raises(function()
      image:set(0, -1, 1, 1, 1)
    end, "image:set: y: ")
    support.raises(function()
      image:set(0, 0, 1, 1, 0 / 0)
    end, "image:set: b: expected a finite number, got NaN")
    support.raises(function()
      image.size(anim.buffer(4))
    end, "image:size: self: expected an anim.Image, got an anim.Buffer")
    assert.equal(("\0"):rep(8), image:bytes())
  end)
end)
