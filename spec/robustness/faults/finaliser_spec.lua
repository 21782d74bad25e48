-- A finaliser can bring back an object whose own finaliser is still to come, and that one can then run in the midst
-- of any call that takes memory. Only Lua 5.4's collector can be steered to that point.
local anim = require "anim"

if _VERSION ~= "Lua 5.4" then
  return
end

local function bury(make, revive)
  local doomed = make()
  for _ = 1, 300 do -- finalisers run newest first, and only a few in a step
    setmetatable({}, { __gc = function() end })
  end
  setmetatable({}, {
    __gc = function()
      revive(doomed)
    end,
  })
end

-- Gives what pcall does for a call in which a new object is finalised.
local function finalising(make, call, ...)
  local revived
  collectgarbage("incremental", 200, 4, 1)
  collectgarbage()
  collectgarbage("stop")
  bury(make, function(doomed)
    revived = doomed
  end)
  repeat
    collectgarbage("step", 0)
  until revived
  collectgarbage("incremental", 200, 1000, 20)
  collectgarbage("restart")
  local ok, result = pcall(call, revived, ...)
  collectgarbage("incremental", 200, 100, 13)
  return ok, result, revived
end

local function skeleton()
  return anim.skeleton({ { name = "hips", position = { 1, 2, 3 } } })
end

describe("a canvas that is finalised during a call #renderer", function()
  it("lasts through it", function()
    local function canvas()
      return require("anim.render").canvas(2, 2):clear({ 1, 0, 0 })
    end
    local ok, picture, revived = finalising(canvas, canvas().picture)
    assert.is_true(ok, picture)
    assert.same({ 1, 0, 0, 1 }, { picture:get(1, 1) })
    assert.error_matches(function()
      revived:size()
    end, "has been released")
  end)
end)

describe("a skeleton that is finalised during a call", function()
  it("is refused by a call that has not yet read it", function()
    local _, problem = finalising(skeleton, anim.crowd, 1)
    assert.matches("anim.crowd: skeleton: this anim.Skeleton has been released", tostring(problem), 1, true)
  end)

  it("lasts through one that has, and is refused afterwards", function()
    local ok, pose, revived = finalising(skeleton, skeleton().pose)
    assert.is_true(ok, pose)
    assert.error_matches(function()
      revived:count()
    end, "has been released")
    collectgarbage()
    assert.same({ 1, 2, 3 }, { pose:position("hips") })
  end)
end)
