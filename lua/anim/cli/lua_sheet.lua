-- The sheet that a Lua file gives as data, with its images found beside that file. Private.
local root = (...):match("^(.*)%.cli%.[^.]*$")
local file = require(root .. ".io.file")
local from_data = require(root .. ".sprite.from_data")

---@param name string of the Lua file
---@param data table for `anim.sheet` or `anim.grid`
---@return anim.Sheet
return function(name, data)
  local function locate(image)
    return type(image) == "string" and not file.is_absolute(image) and (name:match("^.*[/\\]") or "") .. image or image
  end
  local sheet = from_data.grid_or_sheet(data, locate)
  for page, image in ipairs(sheet.images) do
    sheet.images[page] = locate(image)
  end
  sheet.image = sheet.images[1]
  return sheet
end
