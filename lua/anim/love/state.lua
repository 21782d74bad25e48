-- Borrows love.graphics from the game. Private.
local root = (...):match("^(.*)%.love%.[^.]*$")
local graphics = require(root .. ".love.graphics")

---Calls `fn(...)` from a plain state, and then puts back the game's, also after an error.
---@param fn function
---@param ... any
return function(fn, ...)
  graphics.push("all")
  graphics.origin()
  graphics.setScissor()
  graphics.setStencilTest()
  graphics.setDepthMode()
  graphics.setMeshCullMode("none")
  graphics.setFrontFaceWinding("ccw")
  graphics.setColorMask(true, true, true, true)
  graphics.setWireframe(false)
  graphics.setColor(1, 1, 1, 1)
  graphics.setBlendMode("alpha", "premultiplied")
  local ok, problem = pcall(fn, ...)
  graphics.pop()
  if not ok then
    error(problem, 0)
  end
end
