local anim = require "anim"
local files = require "spec.support.files"
local render = require "anim.render"
local stacked_sheets = require "spec.support.stacked_sheets"
local support = require "spec.support"

describe("a stage", function()
  for _, name in ipairs({ "layers", "pages" }) do
    it("draws all the " .. name .. " of a sheet, flipped or not", function()
      files.in_folder(function(folder)
        local sheet, canvas = stacked_sheets.write(folder)[name], render.canvas(2, 2)
        local stage = anim.stage({
          actors = {
            { sheet = sheet, tag = "run", x = 1, y = 0.5 },
            { sheet = folder .. "/" .. name .. ".json", tag = "run", x = 1, y = 1.5, flip_x = true },
          },
        })
        for _, colors in ipairs(stacked_sheets.COLORS) do
          stage:draw(canvas)
          local image = canvas:picture()
          for x = 0, 1 do
            support.near(colors[x + 1], { support.unpack({ image:get(x, 0) }, 1, 3) }, 0.01)
            support.near(colors[2 - x], { support.unpack({ image:get(x, 1) }, 1, 3) }, 0.01)
          end
          stage:update(0.1)
        end
      end)
    end)
  end

  it("refuses one image in place of several pages", function()
    files.in_folder(function(folder)
      support.raises(function()
        anim.stage({ actors = { { sheet = stacked_sheets.write(folder).pages, image = anim.image(9, 9) } } })
      end, "it has 2 pages")
    end)
  end)
end)
