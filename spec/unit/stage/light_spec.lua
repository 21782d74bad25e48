local anim = require "anim"
local gltf = require "spec.support.bodies.gltf"
local support = require "spec.support"

local near, raises = support.near, support.raises
local ABOVE = { position = { 0, 2, 0 } }

-- The formula, as the manual has it.
local function reference(list, x, y, z, nx, ny, nz)
  local sum = { 0, 0, 0 }
  for _, light in ipairs(list) do
    local dx, dy, dz = light.position[1] - x, light.position[2] - y, light.position[3] - z
    local square, w = dx * dx + dy * dy + dz * dz, light.attenuation
    local share = math.max(0, (nx * dx + ny * dy + nz * dz) / math.sqrt(square))
    for k = 1, 3 do
      sum[k] = sum[k] + light.color[k] * share / (w and math.sqrt(w * square + w) or 1)
    end
  end
  return sum
end

local function scatter(random, light_count, vertex_count)
  local list, floats = {}, {}
  for i = 1, light_count do
    list[i] = {
      position = { random(-5, 5), random(-5, 5), random(-5, 5) },
      color = { random(0, 2), random(0, 2), random(0, 2) },
      attenuation = random() < 0.6 and random(0.05, 3) or nil,
    }
  end
  for i = 0, vertex_count - 1 do
    local y, turn = random(-1, 1), random(0, 7)
    local across = math.sqrt(1 - y * y)
    floats[6 * i + 1], floats[6 * i + 2], floats[6 * i + 3] = random(-3, 3), random(-3, 3), random(-3, 3)
    floats[6 * i + 4], floats[6 * i + 5], floats[6 * i + 6] = across * math.cos(turn), y, across * math.sin(turn)
  end
  return list, anim.buffer(floats)
end

local function shaded(lights, ...)
  return gltf.list(lights:shade(anim.buffer({ ... }), anim.buffer(3)))
end

describe("anim.lights", function()
  it("follows the cosine, and falls off only with an attenuation", function()
    local lights = anim.lights({ { position = { 0, 3, 4 }, color = { 1, 0.5, 2 } } })
    near({ 0.6, 0.3, 1.2 }, { lights:diffuse(0, 0, 0, 0, 1, 0) }, 1e-15)
    near({ 0, 0, 0 }, { lights:diffuse(0, 0, 0, 0, -1, 0) }, 0)
    lights:set(1, { position = { 0, 2, 0 }, attenuation = 0.8 })
    near({ 0.5, 0.5, 0.5 }, { lights:diffuse(0, 0, 0, 0, 1, 0) }, 1e-15)
  end)

  it("adds its lights with no clamp, and is dark with none", function()
    near({ 3, 3, 3 }, { anim.lights({ ABOVE, ABOVE, ABOVE }):diffuse(0, 0, 0, 0, 1, 0) }, 0)
    near({ 0, 0, 0 }, { anim.lights({}):diffuse(0, 0, 0, 0, 1, 0) }, 0)
  end)

  it("gives the formula in both forms, for any count, and writes no further", function()
    local random = support.random(1)
    for count = 0, 26 do
      local list, vertices = scatter(random, count % 4, count)
      local lights, out = anim.lights(list), anim.buffer(3 * count + 1)
      out[#out] = 7
      assert.equal(out, lights:shade(vertices, out))
      assert.equal(7, out[#out])
      local floats = gltf.list(vertices)
      for i = 0, count - 1 do
        local expected = reference(list, support.unpack(floats, 6 * i + 1, 6 * i + 6))
        near(expected, { lights:diffuse(support.unpack(floats, 6 * i + 1, 6 * i + 6)) }, 1e-14)
        near(expected, { out[3 * i + 1], out[3 * i + 2], out[3 * i + 3] }, 1e-5)
      end
    end
  end)

  it("gives the same bits on each instruction set, and into a LÖVE Data", function()
    local list, vertices = scatter(support.random(2), 3, 101)
    support.same_on_each_simd(function()
      local out = anim.buffer(303)
      anim.lights(list):shade(support.love_data(vertices), support.love_data(out))
      assert.equal(out:bytes(), anim.lights(list):shade(vertices, anim.buffer(303)):bytes())
      return out:bytes()
    end)
  end)

  it("gives a point at a light nothing from that light", function()
    local lights = anim.lights({ { position = { 0, 1, 0 }, attenuation = 1 }, { position = { 0, 1, 0 } }, ABOVE })
    near({ 1, 1, 1 }, { lights:diffuse(0, 1, 0, 0, 1, 0) }, 0)
    near({ 1, 1, 1 }, shaded(lights, 0, 1, 0, 0, 1, 0), 0)
  end)

  it("keeps the direction of a light that is very far or very near", function()
    local sun = anim.lights({ { position = { 0, 3e30, 4e30 } } })
    near({ 0.6, 0.6, 0.6 }, shaded(sun, 1, 2, 3, 0, 1, 0), 1e-6)
    for _, unit in ipairs({ 1e-200, 1e200 }) do
      local lights = anim.lights({ { position = { 0, 0, 0 } } })
      near({ 0.6, 0.6, 0.6 }, { lights:diffuse(0, -3 * unit, -4 * unit, 0, 1, 0) }, 1e-15)
    end
  end)

  it("copies its tables, and changes or adds one light at a time", function()
    local red = { position = { 0, 1, 0 }, color = { 1, 0, 0 } }
    local lights = anim.lights({ red, red })
    red.color[1], red.color[2] = 0, 1
    near({ 2, 0, 0 }, { lights:diffuse(0, 0, 0, 0, 1, 0) }, 0)
    assert.equal(3, lights:set(2, red):set(3, ABOVE):count())
    near({ 2, 2, 1 }, shaded(lights, 0, 0, 0, 0, 1, 0), 0)
  end)

  it("names the light and the key that are wrong, and changes nothing", function()
    local lights = anim.lights({ ABOVE, ABOVE })
    for text, light in pairs({
      ["light 2: expected a table, got 5"] = 5,
      ["light 2, position: expected {x, y, z}, got nil"] = {},
      ["light 2, position: expected 3 numbers, got 2"] = { position = { 1, 2 } },
      ["light 2, position, value 3: expected a finite number"] = { position = { 1, 2, 0 / 0 } },
      ["light 2: position: "] = { position = { 1, 2, 1e300 } },
      ["light 2, color, value 1: expected a number"] = { position = { 0, -1, 0 }, color = { "1", 1, 1 } },
      ["light 2, attenuation: expected a"] = { position = { 0, -1, 0 }, attenuation = 0 },
      ['light 2: unknown key "colour" (did you mean "color"?)'] = { position = { 0, -1, 0 }, colour = {} },
    }) do
      raises(function()
        anim.lights({ ABOVE, light })
      end, "anim.lights: " .. text)
      raises(function()
        lights:set(2, light)
      end, "lights:set: " .. text)
    end
    near({ 2, 2, 2 }, { lights:diffuse(0, 0, 0, 0, 1, 0) }, 0)
  end)

  it("refuses a fourth light, bad numbers and bad buffers", function()
    local lights, six = anim.lights({ ABOVE }), anim.buffer(6)
    for text, call in pairs({
      ["anim.lights: light 4: a set has at most three lights"] = { anim.lights, { ABOVE, ABOVE, ABOVE, ABOVE } },
      ['anim.lights: lights: unknown key "position"'] = { anim.lights, ABOVE },
      ["anim.lights: lights: expected a table, got nil"] = { anim.lights },
      ["lights:set: light 4: a set has at most three lights"] = { lights.set, lights, 4, ABOVE },
      ["lights:set: light 3: the index is out of range: the set has 1 light"] = { lights.set, lights, 3, ABOVE },
      ["lights:set: index: expected a whole number from 1 to 3"] = { lights.set, lights, 0, ABOVE },
      ["lights:diffuse: ny: expected a finite number"] = { lights.diffuse, lights, 0, 0, 0, 0, 1 / 0, 0 },
      ["lights:diffuse: nx: expected a number, got nil"] = { lights.diffuse, lights, 0, 0, 0 },
      ["lights:diffuse: self: "] = { lights.diffuse, six, 0, 0, 0, 0, 1, 0 },
      ["lights:shade: out: the buffer overlaps vertices"] = { lights.shade, lights, six, six },
      ["lights:shade: out: "] = { lights.shade, lights, six, anim.buffer(2) },
      ["lights:shade: vertices: expected 6 floats for each vertex"] = { lights.shade, lights, anim.buffer(7), six },
      ["lights:shade: vertices: expected a buffer"] = { lights.shade, lights, lights, six },
    }) do
      raises(function()
        call[1](support.unpack(call, 2))
      end, text)
    end
  end)

  it("makes no garbage", function()
    local list, vertices = scatter(support.random(3), 3, 10)
    local lights, out = anim.lights(list), anim.buffer(30)
    local garbage = support.garbage(function(i)
      list[2].position[1] = i
      lights:set(2, list[2]):shade(vertices, out)
      lights:diffuse(i, 0, 0, 0, 1, 0)
    end)
    assert.equal(0, garbage)
  end)
end)
