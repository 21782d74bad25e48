-- Pictures of the user's own words, in any script. The renderer draws them, since LÖVE cannot shape text. Private.
local root = (...):match("^(.*)%.cli%.preview%.[^.]*$")
local any_font = require(root .. ".cli.any_font")
local layout_text = require(root .. ".text.init")
local new_canvas = require(root .. ".backend.headless.canvas")

local graphics = love.graphics

local MOST_KEPT = 1000

local lettering = {}

local scene_files, kept, count = {}, {}, 0

---@param names string[] of the scene's files
function lettering.use(names)
  scene_files, kept, count = names, {}, 0
end

---@param text string
---@param size integer
---@param wrap? number
---@return love.Image
local function paint(text, size, wrap)
  local options = { size = size, wrap = wrap, align = "left", font = any_font(text, scene_files) }
  local scale, width, height = graphics.getDPIScale(), layout_text(text, options):size()
  width, height = math.ceil(scale * (width + 1)), math.ceil(scale * (height + 2))
  local picture = new_canvas(width, height):scale(scale, scale):color(1, 1, 1):text(text, 0, 0, options):picture()
  local data = love.image.newImageData(width, height, "rgba8", picture:bytes())
  local image = graphics.newImage(data, { dpiscale = scale })
  data:release()
  image:setFilter("nearest", "nearest")
  return image
end

---@param text string well-formed UTF-8
---@param size integer
---@param wrap? number
---@return love.Image|love.Text picture in white
function lettering.picture(text, size, wrap)
  local key = ("%d %s %s %s"):format(size, tostring(wrap), graphics.getDPIScale(), text)
  if not kept[key] then
    if count == MOST_KEPT then
      lettering.use(scene_files)
    end
    -- An error must show even where it is too long for the renderer, or says that there is no font.
    local ok, picture = pcall(paint, text, size, wrap)
    kept[key], count = ok and picture or graphics.newText(graphics.newFont(size)), count + 1
    if not ok then
      kept[key]:setf(text, wrap or math.huge, "left")
    end
  end
  return kept[key]
end

return lettering
