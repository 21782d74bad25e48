local cases = require "spec.support.pictures.models"
local in_love = require "spec.support.love.in_love"

local SPARSE = {
  name = "in a LÖVE with no Canvas or Image types, no floats, and none of the usual formats for masks and depth",
  after = [[
    local graphics, missing = love.graphics, { r8 = true, depth24stencil8 = true }
    local formats, new_canvas = graphics.getCanvasFormats(), graphics.newCanvas
    for format in pairs(missing) do
      formats[format] = false
    end
    function graphics.getCanvasFormats() return formats end
    function graphics.getImageFormats() return { rgba8 = true } end
    graphics.drawInstanced = nil
    function graphics.newCanvas(width, height, settings)
      assert(not missing[settings and settings.format or ""], "the format is not supported")
      return new_canvas(width, height, settings)
    end
    for _, texture in ipairs({ new_canvas(1, 1), graphics.newImage(love.image.newImageData(1, 1)) }) do
      local class = getmetatable(texture)
      local type_of = class.typeOf
      function class.typeOf(self, name) return name ~= "Canvas" and name ~= "Image" and type_of(self, name) end
    end
  ]],
}

in_love.describe(describe, it, "a model", { SPARSE, in_love.ES2 }, function(case)
  cases(function(title, run)
    case(title, function(anim_love)
      run(function(stage)
        return in_love.shot(stage.size[1], stage.size[2], function()
          anim_love.draw(stage)
        end)
      end)
    end)
  end)

  case("is tried on the API that the setup names, with text and images", function(anim_love, love)
    local actors = { { text = "a", x = 4, y = 4 }, { image = require("anim").image(1, 1) } }
    anim_love.draw(require("anim").stage({ size = { 8, 8 }, actors = actors }))
    local es = os.getenv("LOVE_GRAPHICS_USE_OPENGLES") ~= nil
    assert((love.graphics.getRendererInfo() == "OpenGL ES") == es)
    assert(love.graphics.getSupported().glsl3 == not es)
  end)
end)
