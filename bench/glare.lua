-- Glare at 1080p and radius 32, into another image: one thread beside a memcpy of the frame, and
-- two threads beside one. Where there is a device, OpenCL beside the CPU.
local anim = require "anim"
local core = require "anim.native"
local memcpy = require("bench.native").memcpy
local verify = require("spec.support.glare").verify

local WIDTH, HEIGHT = 1920, 1080
local DARK = string.char(20, 30, 40, 255)

local function blank()
  math.randomseed(1)
  return anim.image(WIDTH, HEIGHT, DARK:rep(WIDTH * HEIGHT))
end

local function scattered(share)
  return function()
    local image = blank()
    for y = 0, HEIGHT - 1 do
      for x = 0, WIDTH - 1 do
        if math.random() < share then
          image:set(x, y, 1, 1, 1)
        end
      end
    end
    return image
  end
end

-- Discs 17 pixels across, which cover 2% of the frame.
local function blobs()
  local image, radius = blank(), 8
  for _ = 1, math.floor(0.02 * WIDTH * HEIGHT / (math.pi * radius ^ 2)) do
    local x, y = math.random(radius, WIDTH - 1 - radius), math.random(radius, HEIGHT - 1 - radius)
    for dy = -radius, radius do
      local half = math.floor(math.sqrt(radius ^ 2 - dy ^ 2))
      for dx = -half, half do
        image:set(x + dx, y + dy, 1, 1, 1)
      end
    end
  end
  return image
end

local function white()
  return anim.image(WIDTH, HEIGHT, ("\255"):rep(WIDTH * HEIGHT * 4))
end

local SCENES = {
  { name = "nothing bright", draw = blank, at_most = 2.5 },
  { name = "0.1% scattered", draw = scattered(0.001), at_most = 6 },
  { name = "2% in blobs", draw = blobs, at_most = 8 },
  { name = "all white", draw = white, at_most = 6 },
  { name = "50% noise", draw = scattered(0.5), at_most = 18, busy = true },
  { name = "3% scattered", draw = scattered(0.03), at_most = 40, busy = true },
}

---@param threads integer ours; the baseline is a memcpy for one, and one thread for more
---@return bench.Sides
local function sides(scene, threads)
  local image, result, other = scene.draw(), anim.image(WIDTH, HEIGHT), anim.image(WIDTH, HEIGHT)
  local ours, theirs = { into = result }, { into = other }
  return {
    before = function(side)
      anim.threads(side == "ours" and threads or 1)
    end,
    ours = function()
      anim.glare(image, ours)
    end,
    baseline = threads == 1 and function()
      memcpy(other:pointer(), image:pointer(), WIDTH * HEIGHT * 4)
    end or function()
      anim.glare(image, theirs)
    end,
    check = function()
      verify(image:bytes(), result:bytes(), WIDTH, HEIGHT, {}, 500)
      assert(other:bytes() == (threads == 1 and image or result):bytes(), "the baseline's bytes differ")
    end,
  }
end

---@type bench.Row[]
local rows = {}
for _, scene in ipairs(SCENES) do
  rows[#rows + 1] = {
    name = "glare, " .. scene.name,
    against = "memcpy",
    items = 1,
    at_most = scene.at_most,
    setup = function()
      return sides(scene, 1)
    end,
  }
end
for _, scene in ipairs(SCENES) do
  if scene.busy then
    rows[#rows + 1] = {
      name = "glare, " .. scene.name .. ", two threads",
      against = "one thread",
      items = 1,
      target = { 1.5, 1.5 },
      setup = function()
        return sides(scene, 2)
      end,
    }
  end
end

-- OpenCL beside the CPU pass on all its threads: the whole call, and then the kernels alone.
local THREADS = anim.threads()

---@return bench.Sides
local function opencl_sides(scene, transfers)
  local image, result, other = scene.draw(), anim.image(WIDTH, HEIGHT), anim.image(WIDTH, HEIGHT)
  local ours, theirs = { into = result, backend = "opencl" }, { into = other }
  local function call()
    anim.glare(image, ours)
  end
  anim.threads(THREADS)
  call()
  return {
    ours = transfers and call or core.glare_repeat,
    baseline = function()
      anim.glare(image, theirs)
    end,
    check = function()
      verify(image:bytes(), result:bytes(), WIDTH, HEIGHT, {}, 500)
    end,
  }
end

local found, problem = pcall(anim.glare, anim.image(1, 1), { backend = "opencl" })
print(found and "OpenCL: " .. core.glare_repeat() or "OpenCL is left out: " .. tostring(problem):match("backend: (.*)"))
for _, scene in ipairs(found and SCENES or {}) do
  for _, transfers in ipairs({ true, false }) do
    rows[#rows + 1] = {
      name = "glare, " .. scene.name .. (transfers and ", OpenCL" or ", OpenCL, no transfers"),
      against = "the CPU",
      items = 1,
      setup = function()
        return opencl_sides(scene, transfers)
      end,
    }
  end
end
return rows
