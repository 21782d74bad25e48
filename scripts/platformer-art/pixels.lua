-- A small painter of pixel art: hard-edged shapes, lit from above, each part with a dark outline.

---The palette grows as cels are made. Its first colour is the transparent one.
local pixels = { palette = { { 0, 0, 0, 0 } } }

local INK = 0x1b1430

---A part is a set of pixels, each a colour such as 0xff8800, by y * width + x.
local Part = {}
Part.__index = Part

function pixels.part(width, height)
  return setmetatable({ width = width, height = height, at = {} }, Part)
end

function Part:set(x, y, color)
  x, y = math.floor(x), math.floor(y)
  if x >= 0 and x < self.width and y >= 0 and y < self.height then
    self.at[y * self.width + x] = color
  end
end

---Paints each pixel for whose centre `color_at(x, y)` gives a colour.
function Part:fill(color_at)
  for y = 0, self.height - 1 do
    for x = 0, self.width - 1 do
      self.at[y * self.width + x] = color_at(x + 0.5, y + 0.5) or self.at[y * self.width + x]
    end
  end
  return self
end

---A tapered bar between two points. `shades` runs from the lit side to the dark one.
function Part:limb(from, to, radius, end_radius, shades)
  local dx, dy = to[1] - from[1], to[2] - from[2]
  return self:fill(function(x, y)
    local along = ((x - from[1]) * dx + (y - from[2]) * dy) / (dx * dx + dy * dy + 1e-9)
    along = math.max(0, math.min(along, 1))
    local reach = radius + (end_radius - radius) * along
    local across, down = (x - from[1] - dx * along) / reach, (y - from[2] - dy * along) / reach
    if across * across + down * down <= 1 then
      local dark = 0.5 + 0.35 * (down - across)
      return shades[math.max(1, math.min(math.ceil(dark * #shades), #shades))]
    end
  end)
end

---Paints rows of letters, each a key of the palette, from a top left corner.
function Part:stamp(rows, palette, left, top)
  for y, row in ipairs(rows) do
    for x = 1, #row do
      if palette[row:sub(x, x)] then
        self:set(left + x - 1, top + y - 1, palette[row:sub(x, x)])
      end
    end
  end
  return self
end

---Surrounds it with ink.
function Part:outline()
  local inked = {}
  for index in pairs(self.at) do
    inked[index - 1], inked[index + 1], inked[index - self.width], inked[index + self.width] = true, true, true, true
  end
  for index in pairs(inked) do
    self.at[index] = self.at[index] or INK
  end
  return self
end

local indices = {}

local function index_of(color)
  if color and not indices[color] then
    indices[color] = #pixels.palette
    table.insert(pixels.palette, { math.floor(color / 65536), math.floor(color / 256) % 256, color % 256 })
  end
  return indices[color] or 0
end

---Its pixels as a cel of an indexed .aseprite file, trimmed.
function Part:cel(layer)
  local left, top, right, bottom = self.width, self.height, 0, 0
  for index in pairs(self.at) do
    local x, y = index % self.width, math.floor(index / self.width)
    left, top, right, bottom = math.min(left, x), math.min(top, y), math.max(right, x), math.max(bottom, y)
  end
  local bytes = {}
  for y = top, bottom do
    for x = left, right do
      bytes[#bytes + 1] = string.char(index_of(self.at[y * self.width + x]))
    end
  end
  return { layer = layer, x = left, y = top, w = right - left + 1, h = bottom - top + 1, pixels = table.concat(bytes) }
end

return pixels
