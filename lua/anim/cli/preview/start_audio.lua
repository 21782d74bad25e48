-- Loads LÖVE's sound, which the previewer leaves out until a scene has some. Private.
local root = (...):match("^(.*)%.cli%.preview%.[^.]*$")
local process = require(root .. ".cli.system").need_process()

return function()
  require "love.sound"
  require "love.audio"
  process.hold(false) -- LÖVE 11 leaves every signal blocked when it finds no sound device, Ctrl-C too
end
