-- Finds the public names of anim.love, inside LÖVE.
local love = require "spec.support.love"

local GAME = [[
require("spec.integration.api.lua")(function(format, ...)
  print("fact " .. format:format(...))
end, love.filesystem.read("recorded"))
love.event.quit()
]]

return function(add, recorded)
  local output, status = love.run(GAME, { files = { recorded = recorded }, timeout = 300 })
  assert(status == 0, output)
  for fact in output:gmatch("fact ([^\n]+)") do
    add("%s", fact)
  end
end
