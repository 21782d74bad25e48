-- Loads LÖVE's sound, which the previewer leaves out until a scene has some. A page has it from the start. Private.
local root = (...):match("^(.*)%.cli%.preview%.[^.]*$")
local system = require(root .. ".cli.system")

return function()
  if love.sound and love.audio then
    return
  end
  require "love.sound"
  require "love.audio"
  system.need_process().hold(false) -- LÖVE 11 leaves every signal blocked when it finds no sound device, Ctrl-C too
end
