-- Hot calls must give in a compiled loop what they give one at a time.
local anim = require "anim"

local COUNT = 400

-- `call` is used twice in one expression, so a result that is read too late shows.
local function holds_when_compiled(name, call)
  it(name .. " gives the same values in a compiled loop", function()
    local each, sums = {}, {}
    for i = 1, COUNT + 1 do
      each[i] = call(i)
    end
    -- A loop of its own, since LuaJIT compiles a loop for the first function that it meets there.
    local loop = "local call, sums, count = ... for i = 1, count do sums[i] = call(i) + call(i + 1) * 2 end"
    assert((rawget(_G, "loadstring") or load)(loop))(call, sums, COUNT)
    for i = 1, COUNT do
      assert.equal(each[i] + each[i + 1] * 2, sums[i])
    end
    assert.is_not.equal(each[1], each[2])
  end)
end

describe("the call", function()
  local buffer, pose = anim.buffer(COUNT + 1), anim.humanoid():pose()
  for i = 1, #buffer do
    buffer[i] = i
  end
  anim.routine(anim.routines.groove):apply(pose, 0.3)

  holds_when_compiled("buffer[i]", function(i)
    return buffer[i]
  end)
  holds_when_compiled("anim.wave", function(i)
    return anim.wave(i, 7)
  end)
  holds_when_compiled("pose:world", function(i)
    return (pose:world(i % 18 + 1))
  end)
end)
