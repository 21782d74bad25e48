-- love.graphics, or an error that says why it is not there. Private.
local root = (...):match("^(.*)%.backend%.love%.[^.]*$")
local file = require(root .. ".io.file")

if not file.love("graphics") then
  local cause = file.love("filesystem")
      and "it needs love.graphics: leave t.modules.graphics on in conf.lua, and require it from main.lua"
    or 'it runs only inside LÖVE 11. To draw without a window, use require "anim.render"'
  error("anim.love: " .. cause, 0)
end

return file.love("graphics") --[[@as love.graphics]]
