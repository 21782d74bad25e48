-- A sheet of split layers and one of two pages, whose tag "run" shows the same two frames of 2 x 1 pixels.
local anim = require "anim"
local files = require "spec.support.files"

local RED, GREEN, BLUE, WHITE = { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 }, { 1, 1, 1 }

local stacked_sheets = { COLORS = { { RED, BLUE }, { GREEN, WHITE } } }

local function write_row(name, colors)
  local image = anim.image(#colors, 1)
  for x, color in ipairs(colors) do
    image:set(x - 1, 0, color[1], color[2], color[3])
  end
  image:save(name)
end

local function item(name, x, w)
  local form = '"%s": {"frame": {"x": %d, "y": 0, "w": %d, "h": 1}, "spriteSourceSize": {"x": %d, "y": 0}, %s}'
  return form:format(name, x, w, 2 - w, '"sourceSize": {"w": 2, "h": 1}')
end

---@param folder string
---@return { layers: anim.Sheet, pages: anim.Sheet }
function stacked_sheets.write(folder)
  write_row(folder .. "/layers.png", { RED, RED, GREEN, GREEN, BLUE, WHITE })
  local items = {
    item("a (body) 0.aseprite", 0, 2),
    item("a (body) 1.aseprite", 2, 2),
    item("a (hat) 0.aseprite", 4, 1),
    item("a (hat) 1.aseprite", 5, 1),
  }
  local tags = '"meta": {"frameTags": [{"name": "run", "from": 0, "to": 1}]}'
  files.write(folder .. "/layers.json", ('{"frames": {%s}, %s}'):format(table.concat(items, ","), tags))

  write_row(folder .. "/pages.png", { RED, BLUE })
  write_row(folder .. "/more.png", { RED, GREEN, WHITE })
  local rest = '"animations": {"run": ["a", "b"]}, "meta": {"related_multi_packs": ["more.json"]}'
  files.write(folder .. "/pages.json", ('{"frames": {%s}, %s}'):format(item("a", 0, 2), rest))
  files.write(folder .. "/more.json", ('{"frames": {%s}}'):format(item("b", 1, 2)))
  return { layers = anim.load_sheet(folder .. "/layers.json"), pages = anim.load_sheet(folder .. "/pages.json") }
end

return stacked_sheets
