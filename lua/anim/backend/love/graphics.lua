-- love.graphics, or an error that says why it is not there. Private.
local root = (...):match("^(.*)%.backend%.love%.[^.]*$")
local host = require(root .. ".io.host")

if not host.module("graphics") then
  local cause = host.module("filesystem")
      and "it needs love.graphics: leave t.modules.graphics on in conf.lua, and require it from main.lua"
    or 'it runs only inside LÖVE 11. To draw without a window, use require "anim.render"'
  error("anim.love: " .. cause, 0)
end

return host.module("graphics") --[[@as love.graphics]]
