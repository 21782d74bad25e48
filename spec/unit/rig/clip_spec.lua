local anim = require "anim"
local make = require "spec.support.bodies.clip"
local rig = require "spec.support.bodies.rig"
local support = require "spec.support"

local near, raises = support.near, support.raises
local IDENTITY, ZERO = { 0, 0, 0, 1 }, { 0, 0, 0, 0 }
local pair = anim.skeleton { { name = "a" }, { name = "b", parent = "a", position = { 0, 1, 0 } } }

local function along_x(interpolation, times, xs)
  local values = {}
  for i, x in ipairs(xs) do
    values[i] = { x, 0, 0 }
  end
  local clip = make(pair, { { 1, "position", interpolation, times, values } })
  return function(seconds)
    return (clip:apply(pair:pose(), seconds):position(1))
  end, clip
end

local function turned(interpolation, values, seconds)
  return { make(pair, { { 1, "rotation", interpolation, { 0, 1 }, values } }):apply(pair:pose(), seconds):rotation(1) }
end

local function combine(weights, values)
  local sum = {}
  for i = 1, #values[1] do
    sum[i] = 0
    for k, value in ipairs(values) do
      sum[i] = sum[i] + weights[k] * value[i]
    end
  end
  return sum
end

local function unit(q)
  return combine({ 1 / math.sqrt(q[1] ^ 2 + q[2] ^ 2 + q[3] ^ 2 + q[4] ^ 2) }, { q })
end

local function mix(part, a, b, t)
  return part == "rotation" and rig.slerp(unit(a), unit(b), t) or combine({ 1 - t, t }, { a, b })
end

-- The formulas of the glTF specification, in doubles.
local function reference(channel, seconds)
  local _, part, interpolation, times, values = support.unpack(channel)
  local k = 1
  while times[k + 1] and times[k + 1] <= seconds do
    k = k + 1
  end
  local j = math.min(k + 1, #times)
  local gap = times[j] - times[k]
  local t = (gap == 0 or interpolation == "step") and 0 or math.max(0, (seconds - times[k]) / gap)
  if interpolation ~= "cubic" then
    return mix(part, values[k], values[j], t)
  end
  local weights =
    { 2 * t ^ 3 - 3 * t ^ 2 + 1, gap * (t ^ 3 - 2 * t ^ 2 + t), 3 * t ^ 2 - 2 * t ^ 3, gap * (t ^ 3 - t ^ 2) }
  local value = combine(weights, { values[3 * k - 1], values[3 * k], values[3 * j - 1], values[3 * j - 2] })
  return part == "rotation" and unit(value) or value
end

-- With `only`, every channel has that interpolation and the same times.
local function random_channels(random, count, only)
  local channels, times = {}, nil
  for joint = 1, count do
    for _, part in ipairs({ "position", "rotation", "scale" }) do
      if not times or (not only and random() < 0.3) then
        times = { random.int(0, 8) / 16 }
        for k = 2, only and 4 or random.int(1, 9) do
          times[k] = times[k - 1] + random.int(1, 8) / 16
        end
      end
      local interpolation, values = only or ({ "step", "linear", "cubic" })[random.int(1, 3)], {}
      for k = 1, #times * (interpolation == "cubic" and 3 or 1) do
        local q = combine({ random(0.8, 1.2) }, { rig.random_rotation(random) })
        values[k] = part == "rotation" and q or { random(0.5, 2), random(0.5, 2), random(0.5, 2) }
      end
      channels[#channels + 1] = { joint, part, interpolation, times, values }
    end
  end
  return channels
end

describe("a clip", function()
  it("holds its first and last key, and lasts until the last", function()
    local x, clip = along_x("linear", { 1, 2 }, { 5, 9 })
    assert.same({ 5, 5, 5, 6, 9, 9, 9 }, { x(-1e300), x(0), x(1), x(1.25), x(2), x(3), x(1e300) })
    assert.same({ "take", 2 }, { clip.name, clip.duration })
    assert.equal(pair, clip.skeleton)
  end)

  it("steps on the key, though its time is a float", function()
    local x = along_x("step", { 0, 0.1, 0.7 }, { 1, 2, 3 })
    assert.same({ 1, 2, 2, 3 }, { x(0.0999), x(0.1), x(0.69), x(0.7) })
  end)

  it("jumps at equal times", function()
    local x = along_x("linear", { 0, 1, 1, 2, 2 }, { 0, 4, 10, 20, 7 })
    assert.same({ 2, 10, 15, 7 }, { x(0.5), x(1), x(1.5), x(2) })
  end)

  it("may have no length, no change or no channels", function()
    local x, clip = along_x("cubic", { 0 }, { 8, 3, 9 })
    assert.same({ 0, 3, 3 }, { clip.duration, x(0), x(1) })
    x, clip = along_x("linear", { 0, 4 }, { 3, 3 })
    assert.same({ 4, 3 }, { clip.duration, x(1) })
    assert.same({ 0, 1, 0 }, { make(pair, {}):apply(pair:pose(), 1):position(2) })
  end)

  it("turns the short way, at an even rate, whatever the length of its keys", function()
    rig.same_rotation({ 0, 0, -0.38268, 0.92388 }, turned("linear", { { 0, 0, 0.7071, -0.7071 }, IDENTITY }, 0.5), 1e-5)
    rig.same_rotation(rig.about(1, 0.75), turned("linear", { { 0, 0, 0, 9 }, rig.about(1, 3) }, 0.25), 1e-6)
  end)

  it("normalises a cubic rotation, even through zero", function()
    local quarter = rig.about(3, math.pi / 2)
    near(rig.about(3, math.pi / 4), turned("cubic", { ZERO, IDENTITY, ZERO, ZERO, quarter, ZERO }, 0.5), 1e-6)
    near(IDENTITY, turned("cubic", { ZERO, IDENTITY, ZERO, ZERO, { 0, 0, 0, -1 }, ZERO }, 0.5), 0)
  end)

  it("follows the tangents between equal cubic keys", function()
    assert.near(0.5, along_x("cubic", { 0, 2 }, { 0, 0, 1, -1, 0, 0 })(1), 1e-6)
  end)

  it("takes the first of two channels for one part", function()
    local clip =
      make(pair, { { 1, "scale", "step", { 0 }, { { 2, 2, 2 } } }, { 1, "scale", "step", { 0 }, { { 3, 3, 3 } } } })
    assert.equal(2, (clip:apply(pair:pose(), 0):scale(1)))
  end)

  for seed, case in ipairs({ { 1 }, { 8 }, { 21 }, { 70, "linear" }, { 66, "cubic" } }) do
    it(("matches the formulas on %d joints, with weights, masks and added"):format(case[1]), function()
      local random = support.random(seed)
      local skeleton, channels = rig.random_skeleton(random, case[1]), random_channels(random, case[1], case[2])
      local clip, rest, shares = make(skeleton, channels), skeleton:pose(), {}
      for joint = 1, case[1] do
        shares[joint] = random.int(0, 4) / 4
      end
      local mask = skeleton:mask(shares)
      for _ = 1, 3 do
        local seconds, weight = random(-0.1, 1.6), random()
        local whole, blended = clip:apply(skeleton:pose(), seconds), clip:apply(skeleton:pose(), seconds, weight, mask)
        local added = clip:add(skeleton:pose(), seconds, weight, mask)
        for _, channel in ipairs(channels) do
          local joint, part = channel[1], channel[2]
          local get, share, same = rest[part], weight * shares[joint], part == "rotation" and rig.same_rotation or near
          local was, value, first = { get(rest, joint) }, reference(channel, seconds), reference(channel, -1)
          same(value, { get(whole, joint) }, 2e-5, part)
          same(mix(part, was, value, share), { get(blended, joint) }, 2e-5, part)
          local sum = combine({ 1, share, -share }, { was, value, first })
          if part == "rotation" then
            sum = rig.mul(was, rig.slerp(IDENTITY, rig.mul(rig.inverse(first), value), share))
          end
          for i = 1, part == "scale" and 3 or 0 do
            sum[i] = was[i] * (1 + (value[i] / first[i] - 1) * share)
          end
          same(sum, { get(added, joint) }, 2e-5, part)
        end
      end
    end)
  end

  it("gives the same bits with each instruction set", function()
    local random = support.random(9)
    local skeleton = rig.random_skeleton(random, 27)
    local clip = make(skeleton, random_channels(random, 27))
    support.same_on_each_simd(function()
      local matrices, list = clip:add(clip:apply(clip:apply(skeleton:pose(), 0.4), 0.9, 0.3), 0.7, 0.6):matrices(), {}
      for i = 1, #matrices do
        list[i] = matrices[i]
      end
      return list
    end)
  end)

  it("clamps its weight, and makes no garbage", function()
    local _, clip = along_x("linear", { 0, 1 }, { 0, 8 })
    local pose, mask = pair:pose(), pair:mask { a = 0.5 }
    assert.equal(0, (clip:apply(pose, 1, -3):position(1)))
    assert.equal(8, (clip:apply(pose, 1, 3):position(1)))
    local function frame(i)
      clip:add(clip:apply(pose, i / 200), i / 300, 0.5, mask)
    end
    assert.equal(0, support.garbage(frame))
  end)

  it("names a wrong argument, and leaves the pose alone", function()
    local _, clip = along_x("linear", { 0, 1 }, { 4, 8 })
    local pose, other = pair:pose(), anim.humanoid()
    for _, name in ipairs({ "apply", "add" }) do
      for text, arguments in pairs({
        ["self: expected an anim.Clip"] = { pose, 1 },
        ["pose: expected an anim.Pose"] = { clip, pair, 1 },
        ["pose: it belongs to another skeleton"] = { clip, other:pose(), 1 },
        ["seconds: expected a number"] = { clip, pose, "1" },
        ["seconds: expected a finite number"] = { clip, pose, 0 / 0 },
        ["weight: expected a number"] = { clip, pose, 1, false },
        ["weight: expected a finite number"] = { clip, pose, 1, math.huge },
        ["mask: expected an anim.Mask"] = { clip, pose, 1, 1, {} },
        ["mask: it belongs to another skeleton"] = { clip, pose, 1, 1, other:mask { hips = 1 } },
      }) do
        raises(function()
          clip[name](support.unpack(arguments))
        end, "clip:" .. name .. ": " .. text)
      end
    end
    assert.equal(0, (pose:position(1)))
  end)

  it("names a wrong channel", function()
    local one = { 1, 1, 1 }
    for text, channel in pairs({
      ["channel 1, joint: expected a whole number from 1 to 2"] = { 3, "scale", "step", { 0 }, { one } },
      ["channel 1, part: expected"] = { 1, "size", "step", { 0 }, { one } },
      ["channel 1, interpolation: expected"] = { 1, "scale", "smooth", { 0 }, { one } },
      ["channel 1, values: expected 9 numbers"] = { 1, "scale", "cubic", { 0 }, { one } },
      ["channel 1, key 2: its time, 1, is before"] = { 1, "scale", "step", { 2, 1 }, { one, one } },
      ["channel 1, key 1: a quaternion of length 0"] = { 1, "rotation", "step", { 0 }, { ZERO } },
    }) do
      assert.error_matches(function()
        make(pair, { channel })
      end, text, 1, true)
    end
  end)
end)
