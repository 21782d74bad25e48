local anim = require "anim"

describe("a compiled loop", function()
  -- Whether LuaJIT reads a result late depends on its choice of registers. In this loop it does,
  -- unless the FFI route prevents it.
  it("keeps one call's result across the next call", function()
    local buffer, wrong = anim.buffer(1000), 0
    for i = 1, 1000 do
      buffer[i] = i
    end
    for i = 1, 999 do
      local sum = buffer[i] + 2 * buffer[i + 1]
      if sum ~= 3 * i + 2 then
        wrong = wrong + 1
      end
    end
    assert.equal(0, wrong)
  end)
end)
