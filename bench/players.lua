-- Sprites, timers and timelines: what one of many costs in a frame. The variable ANIM8 names a folder that holds
-- anim8.lua, and HUMP one that holds hump's timer.lua. Without them, the rows have no baseline.
local anim = require "anim"

local COUNT, DT, FRAMES = 2000, 1 / 60, 6

---@param variable string
---@param file string
---@return table? library
local function peer(variable, file)
  local folder = os.getenv(variable)
  return folder and folder ~= "" and dofile(folder .. "/" .. file) or nil
end

local anim8, hump = peer("ANIM8", "anim8.lua"), peer("HUMP", "timer.lua")

local sheet = anim.grid({ width = 64, height = 8, columns = 8, fps = 10 })

-- Each side of each row gets a loop of its own, as each place in a game has.
local LOOP = [[
local list, group, dt, frames = ...
return function()
  local list, sum = list, 0
  for _ = 1, frames do
    if group then group:update(dt) end
    for i = 1, #list do
      local one = list[i]
      %s
    end
  end
  return sum
end]]

---Each side moves its sprites on, and reads the frame of each, as drawing must. In each update a sixth change frame.
---@param driven boolean
---@return fun(scale: integer): bench.Sides
local function sprites(driven)
  return function(scale)
    local ours, theirs, group = {}, {}, driven and anim.group()
    for i = 1, COUNT * scale do
      ours[i] = sheet:sprite():seek(i * 0.618 % 0.8 + 1e-4)
      if group then
        group:add(ours[i])
      end
    end
    if anim8 then
      for i = 1, #ours do
        theirs[i] = anim8.newAnimation({ 1, 2, 3, 4, 5, 6, 7, 8 }, 0.1)
        theirs[i]:update(ours[i]:time())
      end
    end
    local function side(list, step, driver)
      return assert(load(LOOP:format(step)))(list, driver, DT, FRAMES)
    end
    return {
      ours = side(ours, group and "sum = sum + one:frame()" or "sum = sum + one:update(dt)", group),
      baseline = anim8 and side(theirs, "one:update(dt) sum = sum + one.position"),
      check = function()
        for i, sprite in ipairs(ours) do
          assert(sprite:frame() == (anim8 and theirs[i].position or math.floor(sprite:time() * 10) % 8 + 1))
        end
      end,
    }
  end
end

---Their periods are from half a second to one and a half.
---@param scale integer
---@return bench.Sides
local function timers(scale)
  local calls = { ours = 0, baseline = 0 }
  local function side(name, group)
    local function tick()
      calls[name] = calls[name] + 1
    end
    for i = 1, COUNT * scale do
      group:every(0.5 + i * 0.618034 % 1, tick)
    end
    local function frames()
      for _ = 1, FRAMES do
        group:update(DT)
      end
    end
    for _ = 1, 30 do
      frames()
    end
    return frames
  end
  return {
    ours = side("ours", anim.group()),
    baseline = hump and side("baseline", hump.new()),
    check = function()
      assert(calls.ours > COUNT and (not hump or calls.ours == calls.baseline), "the timers disagree")
    end,
  }
end

---@param scale integer
---@return bench.Sides
local function timeline(scale)
  local targets, seconds = {}, 1e4
  for i = 1, COUNT * scale do
    targets[i] = { x = 0, y = 0 }
  end
  local moves = anim.timeline({ { each = targets, seconds, { x = 100, y = 50 } } })
  return {
    ours = function()
      moves:update(DT)
    end,
    check = function()
      assert(math.abs(targets[#targets].x - 100 * anim.ease("quad_out")(DT / seconds)) < 1e-12)
    end,
  }
end

---@param name string
---@param against string
---@param target [number, number]|nil
---@param setup fun(scale: integer): bench.Sides
---@return bench.Row
local function row(name, against, target, setup)
  return { name = name, against = against, target = target, items = COUNT * FRAMES, scales = true, setup = setup }
end

return {
  row("sprite:update, for each of 2,000", "anim8", anim8 and { 1.2, 1.5 }, sprites(false)),
  row("2,000 sprites moved by one group, and each frame read", "anim8", anim8 and { 5, 3 }, sprites(true)),
  row("2,000 repeating timers", "hump.timer", hump and { 20, 6 }, timers),
  { name = "a timeline's step of two fields", items = COUNT, scales = true, setup = timeline },
}
