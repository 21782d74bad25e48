local checks = require "spec.support.love.glare_game"
local runner = require "spec.support.love"

local MAIN = [[
package.path = "./?/init.lua;" .. package.path
function love.load()
  print("gamma: " .. tostring(love.graphics.isGammaCorrect()))
  for _, check in ipairs(require "spec.support.love.glare_game") do
    local ok, problem = xpcall(check[2], debug.traceback)
    print(ok and "passed: " .. check[1] or problem)
    love.graphics.reset()
  end
  love.event.quit()
end
]]

for _, gamma in ipairs({ false, true }) do
  runner.describe(describe, "the glare shader, with gamma correction " .. (gamma and "on" or "off"), function()
    local output, status
    lazy_setup(function()
      output, status = runner.run(MAIN, { conf = { gammacorrect = gamma, window = { width = 64, height = 48 } } })
    end)

    it("runs in that mode", function()
      assert.equal(0, status, output)
      assert.matches("gamma: " .. tostring(gamma), output)
    end)

    for _, check in ipairs(checks) do
      it(check[1], function()
        assert(output:find("passed: " .. check[1], 1, true), (output:gsub("passed: [^\n]*\n", "")))
      end)
    end
  end)
end
