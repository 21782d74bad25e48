local anim = require "anim"
local support = require "spec.support"

local raises, unpack = support.raises, support.unpack
local NAN = 0 / 0
local START, END = { { 0, 0 } }, { { 9, 9 } }

describe("anim.path", function()
  for _, case in ipairs({
    { nil, "argument 1: expected a table of segments, got nil" },
    { {}, "expected at least two segments, got 0" },
    { { START }, "expected at least two segments, got 1" },
    { { START, END, [9] = END }, "unknown key 9 (the list has a nil before it)" },
    { { START, END, anchr = { 0, 0 } }, 'unknown key "anchr" (did you mean "anchor"?)' },
    { { START, END, pace = "even" }, 'pace: expected "constant", got "even"' },
    { { START, END, area = { 1 } }, "area: expected 2 numbers, got 1" },
    { { START, END, area = { -1, 1 } }, "area: expected a finite number that is not negative" },
    { { START, END, anchor = { 16, 0 } }, "anchor: a bare anchor", '"16px"' },
    { { START, END, anchor = { 0, 0, 0 } }, "anchor: expected 2 values, got 3" },
    { { START, 5 }, "segment 2: expected a tuple" },
    { { START, {} }, "segment 2: expected 1 to 3 points" },
    { { START, { { 1, 1 }, { 1, 1 }, { 1, 1 }, { 1, 1 } } }, "segment 2: expected 1 to 3 points" },
    { { START, { 1, 2 } }, "segment 2, point 1: expected a point such as {x, y}, got 1" },
    { { START, { { 1, 1 }, "soon" } }, "segment 2: expected a point or a time" },
    { { START, { { 1, 1 }, time = 1 } }, 'segment 2: unknown key "time"' },
    { { START, { { 1, 1 }, NAN } }, "segment 2, time: expected a finite number, got NaN" },
    { { START, END, { { 1, 1 }, { 1 } } }, "segment 3, point 2: expected a number, got nil" },
    { { START, { { x = 1, y = 1 } } }, "segment 2, point 1: unknown key" },
    { { START, { { 1, 2, 3, 4, 5 } } }, "segment 2, point 1: expected 2, 3 or 4 values, got 5" },
    { { START, { { 1, math.huge } } }, "segment 2, point 1: expected a finite number, got infinity" },
    { { START, { { 1, 1e300 } } }, "segment 2, point 1: expected a number from -1e15 to 1e15" },
    { { START, { { 1, "1e999%" } } }, "segment 2, point 1: expected a finite number" },
    { { START, { { 1, "12" } } }, "segment 2, point 1: expected a number, or text such as" },
    { { START, { { 1, "centre" } } }, "segment 2, point 1", '(did you mean "center"?)' },
    { { START, { { 1, 1, 0, -16 } } }, "segment 2, point 1: a bare anchor", '"-16px"' },
    { { START, { { 1, 1, 1 } } }, "segment 2, point 1: expected a 2D point like the first" },
    { { { { 1, 1, "5%" } }, END }, "segment 1, point 1: z cannot be a share" },
    { { { { 1, 1 }, jump = true }, END }, "segment 1: a jump needs a segment before it" },
    { { START, { { 1, 1 }, 1, jump = true } }, "segment 2: a jump has no time" },
  }) do
    it("refuses: " .. case[2], function()
      raises(function()
        anim.path(case[1])
      end, "anim.path: " .. case[2], case[3])
    end)
  end

  it("refuses more segments than the limit", function()
    local tuples = {}
    for i = 1, 1000001 do
      tuples[i] = START
    end
    raises(function()
      anim.path(tuples)
    end, "anim.path: 1000001 segments is past the limit")
  end)
end)

describe("anim.spline", function()
  for _, case in ipairs({
    { { { 0, 0 } }, "expected at least two points, got 1" },
    { { { 0, 0 }, { 1, NAN } }, "point 2: expected a finite number" },
    { { { 0, 0 }, { 1, true } }, "point 2: expected a number, got true" },
    { { { 0, 0 }, { 1, 1 }, closed = 1 }, "closed: expected true or false" },
    { { { 0, 0 }, { 1, "50%" } }, "the path has shares" },
  }) do
    it("refuses: " .. case[2], function()
      raises(function()
        anim.spline(case[1])
      end, "anim.spline: " .. case[2])
    end)
  end
end)

describe("a path's methods", function()
  local path = anim.path({ START, { { 9, 9 }, { 0, 9 } } })
  local CALLS = {
    at = { 0.5 },
    place = { 0.5, 8, 6, 1, 1 },
    length = {},
    at_distance = { 1 },
    angle = { 0.5 },
    tangent = { 0.5 },
    nearest = { 1, 1 },
    bounds = {},
    polyline = { 1 },
    sample = { anim.buffer(1), anim.buffer(2) },
    transform = { {} },
    reverse = {},
    totable = {},
  }

  local function refuses(self, name, arguments, ...)
    raises(function()
      path[name](self, unpack(arguments))
    end, "path:" .. name .. ": ", ...)
  end

  it("refuse a wrong self", function()
    for name, arguments in pairs(CALLS) do
      for _, self in ipairs({ 0.5, {}, anim.buffer(4), io.stdout }) do
        refuses(self, name, arguments, "self: expected an anim.Path")
      end
      refuses(nil, name, arguments, "self: expected an anim.Path")
    end
  end)

  it("refuse a wrong value in any argument", function()
    for name, arguments in pairs(CALLS) do
      for i = 1, #arguments do
        for _, bad in ipairs({ NAN, math.huge, "1", true }) do
          local changed = { unpack(arguments) }
          changed[i] = bad
          refuses(path, name, changed, "expected")
        end
      end
    end
  end)

  it("say when shares lack an area", function()
    local shared = anim.path({ START, { { "50%", 0 } } })
    for name, arguments in pairs(CALLS) do
      if name ~= "place" and name ~= "reverse" and name ~= "totable" then
        refuses(shared, name, arguments, "needs area = {w, h}")
      end
    end
    refuses(shared, "place", { 0.5 }, "needs area = {w, h}")
    assert.same({ 4, 0 }, { shared:reverse():place(0, 8, 6, 0, 0) })
  end)

  it("refuse what the path's dimensions do not allow", function()
    local deep = anim.path({ { { 0, 0, 0 } }, { { 1, 1, 1 } } })
    refuses(deep, "place", CALLS.place, "3D")
    refuses(deep, "angle", CALLS.angle, "3D")
    refuses(deep, "nearest", CALLS.nearest, "z: expected a number, got nil")
    refuses(path, "transform", { { z = 1 } }, "z: this path is 2D")
  end)

  it("refuse sizes out of range", function()
    refuses(path, "polyline", { 0 }, "tolerance: expected a finite number above 0")
    refuses(path, "polyline", { 1e-300 }, "past the limit")
    refuses(path, "place", { 0, 8, 6, -1, 1 }, "size: expected")
    refuses(path, "nearest", { 1e300, 0 }, "x: expected a number from")
    refuses(path, "transform", { { sx = 1e15 } }, "expected a number from")
    refuses(path, "transform", { { angel = 1 } }, 'did you mean "angle"')
  end)
end)
