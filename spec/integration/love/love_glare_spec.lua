local checks = require "spec.support.love.glare_game"
local runner = require "spec.support.love"

local MAIN = [[
package.path = "./?/init.lua;" .. package.path
function love.load()
  print("gamma: " .. tostring(love.graphics.isGammaCorrect()) .. ", on " .. love.graphics.getRendererInfo() .. ".")
  for _, check in ipairs(require "spec.support.love.glare_game") do
    local ok, problem = xpcall(check[2], debug.traceback)
    print(ok and "passed: " .. check[1] or problem)
    love.graphics.reset()
  end
  love.event.quit()
end
]]

for _, setup in ipairs({
  { name = "with gamma correction off", gamma = false, api = "OpenGL" },
  { name = "with gamma correction on", gamma = true, api = "OpenGL" },
  {
    name = "on OpenGL ES 2",
    gamma = false,
    api = "OpenGL ES",
    variables = "LOVE_GRAPHICS_USE_OPENGLES=1 MESA_GLES_VERSION_OVERRIDE=2.0",
  },
}) do
  local gamma = setup.gamma
  runner.describe(describe, "the glare shader, " .. setup.name, function()
    local output, status
    lazy_setup(function()
      output, status = runner.run(
        MAIN,
        { variables = setup.variables, conf = { gammacorrect = gamma, window = { width = 64, height = 48 } } }
      )
    end)

    it("runs in that mode", function()
      assert.equal(0, status, output)
      assert.matches("gamma: " .. tostring(gamma) .. ", on " .. setup.api .. "%.", output)
    end)

    for _, check in ipairs(checks) do
      it(check[1], function()
        assert(output:find("passed: " .. check[1], 1, true), (output:gsub("passed: [^\n]*\n", "")))
      end)
    end
  end)
end
