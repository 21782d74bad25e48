local anim = require "anim"
local support = require "spec.support"

describe("threads", function()
  local before = anim.threads()
  after_each(function()
    anim.threads(before)
  end)

  it("start at 1 to 8", function()
    assert.is_true(before >= 1 and before <= 8)
  end)

  it("are set, read back and reported", function()
    for _, count in ipairs({ 1, 64, 3 }) do
      assert.equal(count, anim.threads(count))
      assert.equal(count, anim.threads())
      assert.equal(count, anim.info().threads)
    end
  end)

  it("refuse a wrong count, and keep the old one", function()
    anim.threads(2)
    for _, count in ipairs({ 0, -1, 65, 1.5, 1e300, 0 / 0, "2", true }) do
      support.raises(function()
        anim.threads(count)
      end, "anim.threads: count: expected")
    end
    assert.equal(2, anim.threads())
  end)

  it("finish every job while the count keeps changing", function()
    local side = 256
    local image = anim.image(side, side, ("\100\100\100\255"):rep(side * side))
    local expected = ("\101\101\101\255"):rep(side * side)
    for round = 1, 40 do
      anim.threads(math.floor(round / 2) % 5 + 1)
      local options = { into = anim.image(side, side), strength = 1, threshold = 0, radius = 1, spread = 1 }
      assert.is_true(expected == anim.glare(image, options):bytes())
    end
  end)
end)
