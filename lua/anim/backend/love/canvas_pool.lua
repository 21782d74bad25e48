-- Scratch canvases for one purpose, kept from frame to frame. Private.
-- luacheck: read globals love
local root = (...):match("^(.*)%.backend%.love%.[^.]*$")
local keep = require(root .. ".backend.love.keep")

-- A canvas goes when this many requests in a row did not want it, so that a few sizes can take turns.
local MOST_IDLE = 4

---@class anim.CanvasPool
---@field package _kept table[]
local Pool = {}
Pool.__index = Pool

---@param pixels integer
---@param scale number
---@return integer
local function units(pixels, scale)
  return math.max(1, math.floor(pixels / scale + 0.5))
end

---@param width integer in pixels, like the height
---@param height integer
---@param format string
---@param scale? number pixels to a unit
---@param msaa? integer
---@return love.Canvas canvas with whatever pixels it last had
function Pool:get(width, height, format, scale, msaa)
  scale, msaa = scale or 1, msaa or 0
  local kept, found = self._kept, nil
  for i = #kept, 1, -1 do
    local old = kept[i]
    old.idle = old.idle + 1
    if
      old.width == width
      and old.height == height
      and old.format == format
      and old.dpiscale == scale
      and old.msaa == msaa
    then
      found, old.idle = old, 0
    elseif old.idle >= MOST_IDLE then
      table.remove(kept, i).canvas:release()
    end
  end
  if not found then
    local settings = { format = format, dpiscale = scale, msaa = msaa }
    found = settings --[[@as table]]
    found.canvas = love.graphics.newCanvas(units(width, scale), units(height, scale), settings)
    if found.canvas:isReadable() then -- WebGL would complain
      found.canvas:setFilter("nearest", "nearest")
    end
    found.width, found.height, found.idle = width, height, 0
    kept[#kept + 1] = found
  end
  return found.canvas
end

function Pool:release()
  for i = #self._kept, 1, -1 do
    table.remove(self._kept, i).canvas:release()
  end
end

---@return anim.CanvasPool
return function()
  local self = setmetatable({ _kept = {} }, Pool)
  return keep(self, "canvases", self._kept)
end
