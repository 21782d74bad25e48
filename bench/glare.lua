-- Glare into another image, at 1080p and radius 32 unless a row says otherwise: one thread beside a
-- memcpy of the frame, and two threads beside one. Where there is a device, OpenCL beside the CPU.
local anim = require "anim"
local core = require "anim.native.core"
local memcpy = require("bench.native").memcpy
local run_kernels = require "bench.opencl_kernels"
local verify = require("spec.support.pictures.glare").verify

local WIDTH, HEIGHT = 1920, 1080
local DARK, WHITE = string.char(20, 30, 40, 255), string.char(255, 255, 255, 255)
local STRIP = 400000

local function blank(width, height)
  math.randomseed(1)
  return anim.image(width, height, DARK:rep(width * height))
end

-- Rows are cut from one long strip at random places, since setting each pixel would take seconds.
local function scattered(share)
  return function(width, height)
    math.randomseed(1)
    local pixels, lines = {}, {}
    for i = 1, STRIP do
      pixels[i] = math.random() < share and WHITE or DARK
    end
    local strip = table.concat(pixels)
    for y = 1, height do
      local from = math.random(0, STRIP - width)
      lines[y] = strip:sub(4 * from + 1, 4 * (from + width))
    end
    return anim.image(width, height, table.concat(lines))
  end
end

-- Discs 17 pixels across, which cover 2% of the frame.
local function blobs(width, height)
  local image, radius = blank(width, height), 8
  for _ = 1, math.floor(0.02 * width * height / (math.pi * radius ^ 2)) do
    local x, y = math.random(radius, width - 1 - radius), math.random(radius, height - 1 - radius)
    for dy = -radius, radius do
      local half = math.floor(math.sqrt(radius ^ 2 - dy ^ 2))
      for dx = -half, half do
        image:set(x + dx, y + dy, 1, 1, 1)
      end
    end
  end
  return image
end

local function white(width, height)
  return anim.image(width, height, WHITE:rep(width * height))
end

local SCENES = {
  { name = "nothing bright", draw = blank, at_most = 2.5 },
  { name = "0.1% scattered", draw = scattered(0.001), at_most = 6 },
  { name = "2% in blobs", draw = blobs, at_most = 8 },
  { name = "all white", draw = white, at_most = 6 },
  { name = "50% noise", draw = scattered(0.5), at_most = 18, busy = true },
  { name = "3% scattered", draw = scattered(0.03), at_most = 40, busy = true },
}

local SPARKS, BLOBS, WORST = SCENES[2], SCENES[3], SCENES[6]

---@class bench.GlareCase
---@field size? [integer, integer]
---@field radius? integer
---@field threads? integer with it, the baseline is one thread
---@field changing? boolean each frame has another star; the baseline is then a steady one
---@field scales? boolean
---@field at_most? number

---@param case bench.GlareCase
---@return bench.Sides
local function sides(scene, case, scale)
  local size, stretch = case.size or { WIDTH, HEIGHT }, math.sqrt(scale)
  local width, height = math.floor(size[1] * stretch), math.floor(size[2] * stretch)
  local image, result, other = scene.draw(width, height), anim.image(width, height), anim.image(width, height)
  local ours, theirs = { into = result, radius = case.radius }, { into = other, radius = case.radius }
  local copies, frame = not (case.threads or case.changing), 0
  return {
    before = function(side)
      anim.threads(side == "ours" and case.threads or 1)
    end,
    ours = function()
      if case.changing then
        -- Small changes, so that the two sides differ only by the making of a plan.
        frame = frame + 1
        ours.strength, ours.falloff, ours.threshold = 8 + frame % 7 / 1000, 3 + frame % 5 / 1000, 600 + frame % 3
      end
      anim.glare(image, ours)
    end,
    baseline = copies and function()
      memcpy(other:pointer(), image:pointer(), width * height * 4)
    end or function()
      anim.glare(image, theirs)
    end,
    check = function()
      verify(image:bytes(), result:bytes(), width, height, ours, 100)
      assert(case.changing or other:bytes() == (copies and image or result):bytes(), "the baseline's bytes differ")
    end,
  }
end

---@type bench.Row[]
local rows = {}

---@param detail string
---@param case bench.GlareCase
local function add(scene, detail, case)
  rows[#rows + 1] = {
    name = "glare, " .. scene.name .. detail,
    against = case.threads and "one thread" or case.changing and "steady options" or "memcpy",
    items = 1,
    at_most = case.at_most,
    target = case.threads and { 1.5, 1.5 },
    scales = case.scales,
    setup = function(scale)
      return sides(scene, case, scale)
    end,
  }
end

for _, scene in ipairs(SCENES) do
  add(scene, "", { at_most = scene.at_most, scales = true })
end
for _, scene in ipairs(SCENES) do
  if scene.busy then
    add(scene, ", two threads", { threads = 2, scales = true })
  end
end
for _, scene in ipairs({ BLOBS, WORST }) do
  add(scene, ", 720p", { size = { 1280, 720 }, at_most = scene.at_most })
  add(scene, ", 4K", { size = { 3840, 2160 }, at_most = scene.at_most })
end
for _, scene in ipairs({ SPARKS, BLOBS, WORST }) do
  for _, radius in ipairs({ 8, 64, 128 }) do
    add(scene, ", radius " .. radius, { radius = radius })
  end
end
for _, radius in ipairs({ 8, 128 }) do
  local case = { size = { 1280, 720 }, radius = radius, changing = true, at_most = 1.25 }
  add(SPARKS, (", 720p, radius %d, changing options"):format(radius), case)
end

-- OpenCL beside the CPU pass on all its threads: the whole call, and then the kernels alone.

local function kernels_alone()
  return run_kernels(core.context)
end

---@return bench.Sides
local function opencl_sides(scene, transfers)
  local image, result, other = scene.draw(WIDTH, HEIGHT), anim.image(WIDTH, HEIGHT), anim.image(WIDTH, HEIGHT)
  local ours, theirs = { into = result, backend = "opencl" }, { into = other }
  local function call()
    anim.glare(image, ours)
  end
  call()
  return {
    ours = transfers and call or kernels_alone,
    baseline = function()
      anim.glare(image, theirs)
    end,
    check = function()
      verify(image:bytes(), result:bytes(), WIDTH, HEIGHT, {}, 500)
    end,
  }
end

local found, problem = pcall(anim.glare, anim.image(1, 1), { backend = "opencl" })
print(found and "OpenCL: " .. kernels_alone() or "OpenCL is left out: " .. tostring(problem):match("backend: (.*)"))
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
