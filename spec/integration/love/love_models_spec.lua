local cases = require "spec.support.pictures.models"
local in_love = require "spec.support.love.in_love"

in_love.describe(describe, it, "a model", { in_love.PLAIN, in_love.ES2 }, function(case)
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
