-- The actors that show a line of dialogue and the options of a choice. Private.
local root = (...):match("^(.*)%.stage%.verbs%.[^.]*$")
local check = require(root .. ".base.check")
local new_text = require(root .. ".text.init")
local TEXT = require(root .. ".stage.verbs.style").TEXT

local SIZE, WIDEST = 1 / 20, 32 -- a share of the picture's shorter side; and times the size
local NAME_SIZE, OPTIONS_WIDTH = 0.85, 0.7 -- shares of the line's
local SHRINK, MOST_SHRINKS = 0.9, 20
local CORNER_STEPS = 6
local ALIGN_SHARES = { center = 0.5, right = 1 }

---@class anim.DialogueBox
---@field style table
---@field actors table[] all of them, in the order of drawing
---@field panel? table this and the next three are the line's
---@field name? table
---@field text? table
---@field more? table the mark that says that the line is whole
---@field rows { panel: table, text: table }[]
---@field size [number, number] of the picture that it was last laid out for
local Box = {}
Box.__index = Box

---@param panel table an actor, whose `data` becomes its size
local function shape(panel, x, y, width, height, radius)
  local points = {}
  radius = math.min(radius, width / 2, height / 2)
  for corner = 0, 3 do
    local across = (corner == 0 or corner == 3) and width - radius or radius
    for step = 0, CORNER_STEPS do
      local angle = (corner + step / CORNER_STEPS) * math.pi / 2
      points[#points + 1] = across + radius * math.cos(angle)
      points[#points + 1] = (corner < 2 and height - radius or radius) + radius * math.sin(angle)
    end
  end
  panel.x, panel.y, panel.polygon, panel.data = x, y, points, { width, height }
end

---@param actor table of a text
---@return number height
local function set_text(actor, left, width, size)
  actor.size, actor.wrap, actor.x = size, math.max(size, width), left + width * (ALIGN_SHARES[actor.align] or 0)
  return (select(2, new_text(actor.text, actor):size()))
end

---@param self anim.DialogueBox
---@param size number of the text
---@return boolean fits
local function lay_out(self, size)
  local style, room, bottom, top = self.style, self.size[1], self.size[2], 0
  local margin, padding = style.margin or (0.7 * size), style.padding or (0.7 * size)
  local corner = style.corner or (0.45 * size)
  local width = style.width or math.max(0, math.min(room - 2 * margin, WIDEST * size))
  local left = (room - width) / 2
  if self.text then
    local inner, _, line = width - 2 * padding, new_text("x", { font = style.font, size = size }):size()
    local head = self.name and set_text(self.name, left + padding, inner, NAME_SIZE * size) + 0.2 * size or 0
    local least = line * (1 + (style.lines - 1) * style.line_spacing)
    local height = head + math.max(least, set_text(self.text, left + padding, inner, size)) + 2 * padding
    local y = style.position == "top" and margin or bottom - margin - height
    y = style.position == "center" and not self.rows[1] and (bottom - height) / 2 or y
    shape(self.panel, left, y, width, height, corner)
    self.text.y = y + padding + head
    self.more.x, self.more.y, self.more.scale = left + width - 0.7 * size, y + height - 0.5 * size, size
    if self.name then
      self.name.y = y + padding
    end
    top, bottom = style.position == "top" and y + height or 0, style.position == "top" and bottom or y
  end
  local gap, heights, total = 0.35 * size, {}, 0
  width, left = OPTIONS_WIDTH * width, (room - OPTIONS_WIDTH * width) / 2
  for i, row in ipairs(self.rows) do
    heights[i] = set_text(row.text, left + padding, width - 2 * padding, size) + padding
    total = total + heights[i] + gap
  end
  local y = (top + bottom - total + gap) / 2
  for i, row in ipairs(self.rows) do
    shape(row.panel, left, y, width, heights[i], corner)
    row.text.y, y = y + padding / 2, y + heights[i] + gap
  end
  return total + margin <= bottom - top
end

---Lays it out if the picture's size has changed. What would run off the picture is set smaller.
---@param size [number, number]
function Box:fit(size)
  if size[1] ~= self.size[1] or size[2] ~= self.size[2] then
    self.size = { size[1], size[2] }
    for shrinks = 0, MOST_SHRINKS do
      if lay_out(self, (self.style.size or SIZE * math.min(size[1], size[2])) * SHRINK ^ shrinks) then
        break
      end
    end
  end
end

---@param selected? integer
function Box:highlight(selected)
  for i = 1, #self.rows do
    self.rows[i].panel.color = i == selected and self.style.highlight or self.style.background
  end
end

---@param x number
---@param y number
---@return integer? option
function Box:option_at(x, y)
  for i = 1, #self.rows do
    local panel = self.rows[i].panel
    if x >= panel.x and x < panel.x + panel.data[1] and y >= panel.y and y < panel.y + panel.data[2] then
      return i
    end
  end
end

---@param style table
---@param text? string
---@param options string[]
---@return anim.DialogueBox box which is yet to be fitted
return function(style, text, options)
  local self = setmetatable({ style = style, actors = {}, rows = {}, size = {} }, Box)
  local function add(name, actor, color)
    actor.name, actor.color, actor.fixed, actor.layer = "dialogue." .. name, check.copy(color), true, style.layer
    actor.glare, self.actors[#self.actors + 1] = false, actor
    for _, key in ipairs(actor.text and TEXT or {}) do
      if actor[key] == nil then
        actor[key] = style[key]
      end
    end
    return actor
  end
  if text then
    self.panel = add("box", {}, style.background)
    self.name = style.name and add("name", { text = style.name, markup = false }, style.name_color)
    self.text = add("text", { text = text }, style.color)
    self.more = add("more", { polygon = { -0.22, -0.14, 0.22, -0.14, 0, 0.14 }, visible = false }, style.name_color)
  end
  for i, option in ipairs(options) do
    local panel = add("button", {}, style.background)
    self.rows[i] = { panel = panel, text = add("option", { text = option, align = "center" }, style.color) }
  end
  return self
end
