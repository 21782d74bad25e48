-- Packs pictures into the pages of an atlas, on shelves. Each has its edge repeated in the pixels round it, so that
-- no filter brings in a neighbour. Private.
local root = (...):match("^(.*)%.formats%.aseprite%.[^.]*$")
local core = require(root .. ".native.core")

local max, min = math.max, math.min

---Phones and browsers all take textures of this size. A larger picture gets a page to itself.
local PAGE_SIDE, GAP = 4096, 2

---@class anim.PackedPicture
---@field bytes string RGBA
---@field w integer
---@field h integer
---@field index integer
---@field x? integer
---@field y? integer
---@field page? integer

---@param a anim.PackedPicture
---@param b anim.PackedPicture
---@return boolean
local function is_taller(a, b)
  return a.h > b.h or a.h == b.h and a.index < b.index
end

---@param pictures anim.PackedPicture[] the tallest first
---@return { w: integer, h: integer }[] pages
local function arrange(pictures)
  local area, widest = 0, 0
  for _, picture in ipairs(pictures) do
    area, widest = area + (picture.w + GAP) * (picture.h + GAP), max(widest, picture.w)
  end
  local width = min(PAGE_SIDE, max(widest, math.ceil(1.2 * math.sqrt(area))))
  local pages, open, x, y = {}, nil, 0, 0
  for _, picture in ipairs(pictures) do
    if open and x + picture.w > width then
      x, y = 0, pages[open].h + GAP
    end
    local is_large = max(picture.w, picture.h) > PAGE_SIDE
    if is_large then
      pages[#pages + 1] = { w = picture.w, h = picture.h }
      picture.page, picture.x, picture.y = #pages, 0, 0
    else
      if not open or y + picture.h > PAGE_SIDE then
        open, x, y = #pages + 1, 0, 0
        pages[open] = { w = 0, h = 0 }
      end
      local page = pages[open]
      page.w, page.h = max(page.w, x + picture.w), max(page.h, y + picture.h)
      picture.page, picture.x, picture.y, x = open, x, y, x + picture.w + GAP
    end
  end
  return pages
end

---@param page anim.Image
---@param picture anim.PackedPicture
local function stamp(page, picture)
  local w, h = picture.w, picture.h
  local image = core.image(w, h, picture.bytes)
  -- For the edge before, the picture itself and the edge after: where it starts, its size, and where it goes.
  for _, across in ipairs({ { 0, 1, -1 }, { 0, w, 0 }, { w - 1, 1, w } }) do
    for _, down in ipairs({ { 0, 1, -1 }, { 0, h, 0 }, { h - 1, 1, h } }) do
      core.paint(page, image, across[1], down[1], across[2], down[2], 0, picture.x + across[3], picture.y + down[3])
    end
  end
end

---Gives each picture its `page`, `x` and `y`.
---@param pictures anim.PackedPicture[] which it reorders
---@return anim.Image[] pages at least one
return function(pictures)
  table.sort(pictures, is_taller)
  local pages = {}
  for i, size in ipairs(arrange(pictures)) do
    pages[i] = core.image(size.w, size.h)
  end
  for _, picture in ipairs(pictures) do
    stamp(pages[picture.page], picture)
  end
  return pages[1] and pages or { core.image(1, 1) }
end
