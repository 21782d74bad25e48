local cases = require "spec.support.pictures.models"
local render = require "anim.render"

describe("a model on the headless canvas #renderer", function()
  cases(function(title, run)
    it(title, function()
      run(render.picture)
    end)
  end)
end)
