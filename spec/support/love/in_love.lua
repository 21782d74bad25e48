-- Specs whose bodies run inside LÖVE. The spec's file is loaded twice: by busted, where each case
-- reports its result, and by one LÖVE process for each setup, where the cases run.
local in_love = {}

local MAIN = [[
local cases = {}
require("spec.support.love.in_love").cases = cases
dofile(%q)
function love.draw()
  for number, case in ipairs(cases) do
    love.graphics.push("all")
    local ok, problem = xpcall(case, debug.traceback, require("anim.love"), love)
    while love.graphics.getStackDepth() > 0 do
      love.graphics.pop()
    end
    print(("<%%d>%%s</>"):format(number, ok and "ok" or tostring(problem)))
  end
  love.event.quit()
end
]]

in_love.PLAIN = { name = "in LÖVE" }
in_love.GAMMA = {
  name = "in LÖVE with gamma correction, and a window with depth and MSAA",
  conf = { gammacorrect = true, window = { depth = 24, msaa = 4 } },
}
in_love.ES = { name = "in LÖVE on OpenGL ES", variables = "LOVE_GRAPHICS_USE_OPENGLES=1" }
-- As on WebGL 1: GLSL ES 1.00, and no multisampling.
in_love.ES2 =
  { name = "in LÖVE on OpenGL ES 2", variables = "LOVE_GRAPHICS_USE_OPENGLES=1 MESA_GLES_VERSION_OVERRIDE=2.0" }
in_love.NO_FFI = { name = "in LÖVE without the FFI", variables = "ANIM_FFI=0" }

-- `body(case)` calls `case(name, function(anim_love, love) ... end)` for each case. A setup is a name
-- and the options of spec.support.love.run.
function in_love.describe(describe, it, name, setups, body)
  if in_love.cases then
    return body(function(_, fn)
      table.insert(in_love.cases, fn)
    end)
  end
  local love, file = require "spec.support.love", debug.getinfo(body, "S").source:sub(2)
  for _, setup in ipairs(setups) do
    love.describe(describe, name .. " " .. setup.name, function()
      local count, output = 0, nil
      body(function(title)
        count = count + 1
        local pattern = "<" .. count .. ">(.-)</>"
        it(title, function()
          output = output or love.run(MAIN:format(file), setup)
          local result = output:match(pattern)
          assert(result == "ok", result or output)
        end)
      end)
    end)
  end
end

-- What `draw` leaves on a game's own canvas, which starts black, as an anim.Image.
function in_love.shot(width, height, draw)
  local graphics = rawget(_G, "love").graphics
  local canvas = graphics.newCanvas(width, height)
  graphics.push("all")
  graphics.setCanvas({ canvas, stencil = true })
  graphics.clear(0, 0, 0, 1)
  draw(graphics, canvas)
  graphics.pop()
  local bytes = canvas:newImageData():getString()
  canvas:release()
  return require("anim").image(width, height, bytes)
end

local EDGE, CLOSE = 16, 6

-- How two pictures differ, in levels: the count of pixels that are not close though they lie away from
-- any edge of `expected`, and the mean difference of all.
function in_love.difference(expected, actual)
  local width, height = expected:size()
  local ffi, wrong, sum = require "ffi", 0, 0
  local a, b = ffi.cast("uint8_t*", expected:pointer()), ffi.cast("uint8_t*", actual:pointer())
  assert(#expected:bytes() == #actual:bytes())
  for y = 0, height - 1 do
    for x = 0, width - 1 do
      local at, gap, contrast = 4 * (y * width + x), 0, 0
      for channel = 0, 3 do
        gap = math.max(gap, math.abs(a[at + channel] - b[at + channel]))
      end
      for i = 0, gap > CLOSE and 35 or -1 do
        local across = math.max(0, math.min(x + i % 3 - 1, width - 1))
        local down = math.max(0, math.min(y + math.floor(i / 3) % 3 - 1, height - 1))
        local channel = math.floor(i / 9)
        contrast = math.max(contrast, math.abs(a[at + channel] - a[4 * (down * width + across) + channel]))
      end
      wrong, sum = wrong + (gap > CLOSE and contrast < EDGE and 1 or 0), sum + gap
    end
  end
  return wrong, sum / (width * height)
end

function in_love.alike(expected, actual, most_wrong, most_mean, label)
  local wrong, mean = in_love.difference(expected, actual)
  if wrong > most_wrong or mean > most_mean then
    error(("%s: %d pixels differ away from edges; the mean is %.2f levels"):format(label or "picture", wrong, mean), 2)
  end
end

return in_love
