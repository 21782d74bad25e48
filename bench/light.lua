-- Three lights, two of them with attenuation, on the vertices of a ball.
local anim = require "anim"

local COUNT = 10000
local LIGHTS = {
  { position = { 4, 5, 6 }, color = { 1, 0.9, 0.8 } },
  { position = { -2, 1, 2 }, color = { 1, 0.4, 0.1 }, attenuation = 0.3 },
  { position = { 1, -2, -2 }, color = { 0.2, 0.4, 1 }, attenuation = 0.1 },
}

---@return number[]
local function ball()
  local floats = {}
  for i = 0, COUNT - 1 do
    local y = 2 * (i + 0.5) / COUNT - 1
    local across = math.sqrt(1 - y * y)
    for k, value in ipairs({ across * math.cos(2.4 * i), y, across * math.sin(2.4 * i) }) do
      floats[6 * i + k], floats[6 * i + k + 3] = value, value
    end
  end
  return floats
end

---One pass for each light, with its numbers in locals and one square root a vertex.
---@type fun(vertices: number[], out: number[])
local function plain(vertices, out)
  local sqrt = math.sqrt
  for i = 1, 3 * COUNT do
    out[i] = 0.0
  end
  for _, light in ipairs(LIGHTS) do
    local x, y, z, w = light.position[1], light.position[2], light.position[3], light.attenuation
    local r, g, b = light.color[1], light.color[2], light.color[3]
    for i = 0, COUNT - 1 do
      local v, o = 6 * i, 3 * i
      local dx, dy, dz = x - vertices[v + 1], y - vertices[v + 2], z - vertices[v + 3]
      local facing = vertices[v + 4] * dx + vertices[v + 5] * dy + vertices[v + 6] * dz
      if facing > 0 then
        local square = dx * dx + dy * dy + dz * dz
        local share = facing / sqrt(w and square * (w * square + w) or square)
        out[o + 1], out[o + 2], out[o + 3] = out[o + 1] + r * share, out[o + 2] + g * share, out[o + 3] + b * share
      end
    end
  end
end

---@return bench.Sides
local function setup()
  local floats, lights, expected = ball(), anim.lights(LIGHTS), {}
  local vertices, out = anim.buffer(floats), anim.buffer(3 * COUNT)
  return {
    ours = function()
      lights:shade(vertices, out)
    end,
    baseline = function()
      plain(floats, expected)
    end,
    check = function()
      for i = 1, #expected do
        assert(math.abs(out[i] - expected[i]) < 1e-5, "the colours differ")
      end
    end,
  }
end

---@type bench.Row[]
return {
  { name = "10,000 vertices under three lights", against = "plain Lua", items = COUNT, setup = setup },
}
