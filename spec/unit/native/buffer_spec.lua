local anim = require "anim"
local support = require "spec.support"

describe("a buffer", function()
  it("starts as zeros, or as a copy of a list", function()
    local values = { 1, -2.5, 3 }
    local zeros, copy = anim.buffer(2), anim.buffer(values)
    values[1] = 9
    assert.same({ 2, 0, 0 }, { #zeros, zeros[1], zeros[2] })
    assert.same({ 3, 1, -2.5, 3 }, { #copy, copy[1], copy[2], copy[3] })
    assert.same({ 0, 0 }, { #anim.buffer(0), #anim.buffer {} })
  end)

  it("holds 32-bit floats", function()
    local buffer = anim.buffer(1)
    buffer[1.0] = 2 ^ 24 + 1
    assert.equal(2 ^ 24, buffer[1])
    buffer[1] = 1
    assert.is_true(buffer:bytes() == "\0\0\128\63" or buffer:bytes() == "\63\128\0\0")
    assert.equal("userdata", type(buffer:pointer()))
  end)

  it("refuses what is not a count or a list of floats", function()
    for _, case in ipairs({
      { "3", "expected a count or a list of numbers" },
      { -1, "count: expected a whole number" },
      { 1.5, "count: expected a whole number" },
      { 0 / 0, "count: expected a finite number, got NaN" },
      { 1e12, "past the limit" },
      { { 1, "2" }, "value 2: expected a number" },
      { { 1, 1e39 }, "value 2: expected a number that fits a 32-bit float" },
      { { 1, n = 1 }, 'unknown key "n"' },
      { { 1, [3] = 1 }, "nil" },
    }) do
      support.raises(function()
        anim.buffer(case[1])
      end, "anim.buffer: ", case[2])
    end
  end)

  it("refuses a wrong index or value, and is unchanged", function()
    local buffer = anim.buffer { 1, 2 }
    for _, index in ipairs({ 0, 3, -1, 1.5, 0 / 0, 2 ^ 32 + 1, math.huge, true }) do
      support.raises(function()
        return buffer[index] + 0
      end, "buffer[i]: index: ", "the buffer has 2 floats")
      support.raises(function()
        buffer[index] = 0
      end, "buffer[i] = value: index: ")
    end
    for _, value in ipairs({ 0 / 0, math.huge, 1e39, "1", false }) do
      support.raises(function()
        buffer[1] = value
      end, "buffer[i] = value: value: expected a")
    end
    support.raises(function()
      buffer.bytes()
    end, "buffer:bytes: self: expected an anim.Buffer, got nil (call it with a colon)")
    assert.same({ 1, 2 }, { buffer[1], buffer[2] })
  end)

  it("hides its metatable, and shows its type", function()
    assert.equal("anim.Buffer", getmetatable(anim.buffer(1)))
    assert.matches("^anim%.Buffer: ", tostring(anim.buffer(1)))
  end)
end)
