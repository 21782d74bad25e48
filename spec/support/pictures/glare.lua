-- The definition of glare, read directly, for the specs and the benchmark to compare with.
local glare = {}

local DEFAULTS = { strength = 8, radius = 32, spread = 4, threshold = 600, min_alpha = 250, falloff = 3 }

-- Gives a function from x and y to the four levels that the pixel should have.
function glare.reference(bytes, width, height, options)
  local o = setmetatable({}, {
    __index = function(_, key)
      return options[key] or DEFAULTS[key]
    end,
  })
  local radius, spread, strength, falloff = o.radius, o.spread, o.strength, o.falloff
  local threshold, min_alpha = o.threshold, o.min_alpha
  local across, down = math.min(radius, width - 1), math.min(radius, height - 1)

  local dxs, dys, weights = {}, {}, {}
  for dy = -down, down do
    for dx = -across, across do
      local a, b = math.abs(dx), math.abs(dy)
      local taper = math.floor((a + b) / math.max(1, math.floor(radius / 2)))
      local shape = math.max(0, spread - math.abs(a - b) - taper) / spread
      if shape > 0 then
        local fade = math.max(0, 1 - math.sqrt(a * a + b * b) / (falloff * radius))
        local n = #weights + 1
        dxs[n], dys[n], weights[n] = dx, dy, strength * shape * fade
      end
    end
  end

  local function pixel(index)
    return bytes:byte(index * 4 + 1, index * 4 + 4)
  end
  local bright = setmetatable({}, {
    __index = function(known, index)
      local r, g, b, a = pixel(index)
      known[index] = r + g + b > threshold and a > min_alpha
      return known[index]
    end,
  })

  return function(x, y)
    local sum = 0
    for i = 1, #weights do
      local u, v = x + dxs[i], y + dys[i]
      if u >= 0 and u < width and v >= 0 and v < height and bright[v * width + u] then
        sum = sum + weights[i]
      end
    end
    local gain = math.floor(math.min(sum, 255))
    local r, g, b, a = pixel(y * width + x)
    return math.min(255, r + gain), math.min(255, g + gain), math.min(255, b + gain), math.min(255, a + gain)
  end
end

-- Raises unless `after` is within 1 level of the definition: at every pixel, or at `samples` of
-- them, spread over the image.
function glare.verify(before, after, width, height, options, samples)
  local expect, count = glare.reference(before, width, height, options), width * height
  samples = math.min(samples or count, count)
  for i = 0, samples - 1 do
    local index = samples == count and i or math.floor(i * 0.6180339887498949 % 1 * count)
    local x, y = index % width, math.floor(index / width)
    local r, g, b, a = expect(x, y)
    local r2, g2, b2, a2 = after:byte(index * 4 + 1, index * 4 + 4)
    if math.max(math.abs(r - r2), math.abs(g - g2), math.abs(b - b2), math.abs(a - a2)) > 1 then
      local settings = {}
      for key in pairs(DEFAULTS) do
        settings[#settings + 1] = ("%s = %.17g"):format(key, options[key] or DEFAULTS[key])
      end
      local message = "pixel %d, %d of %d x %d: expected %d %d %d %d, got %d %d %d %d (%s)"
      error(message:format(x, y, width, height, r, g, b, a, r2, g2, b2, a2, table.concat(settings, ", ")), 2)
    end
  end
end

return glare
