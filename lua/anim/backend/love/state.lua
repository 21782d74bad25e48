-- Borrows love.graphics from the game, and gives it back. Private.
local root = (...):match("^(.*)%.backend%.love%.[^.]*$")
local graphics = require(root .. ".backend.love.graphics")

local state = {}

---Call it after a change of target. LÖVE 11 leaves the scissor placed for the target before, which is upside
---down between a canvas and the screen.
function state.renew_scissor()
  graphics.setScissor(graphics.getScissor())
end

---Pushes the state that laying a picture down needs. The game's still says where it may go.
function state.push_flat()
  graphics.push("all")
  graphics.setDepthMode()
  graphics.setMeshCullMode("none")
end

---Likewise, but the picture is not tinted.
function state.push_untinted()
  state.push_flat()
  graphics.setColor(1, 1, 1, 1)
  graphics.setWireframe(false)
  graphics.setBlendMode("alpha", "premultiplied")
end

---Pushes a state for drawing on a canvas of our own.
local function push_aside()
  state.push_untinted()
  graphics.origin()
  graphics.setScissor()
  graphics.setStencilTest()
  graphics.setFrontFaceWinding("ccw")
  graphics.setColorMask(true, true, true, true)
end

---Calls `push()` and `fn(...)`, and then pops all that they have pushed, also after an error.
---@param push function
---@param fn function
---@param ... any
---@return any first of its results
function state.with(push, fn, ...)
  local depth = graphics.getStackDepth()
  push()
  local ok, result = pcall(fn, ...)
  for _ = depth + 1, graphics.getStackDepth() do
    graphics.pop()
  end
  state.renew_scissor()
  if not ok then
    error(result, 0)
  end
  return result
end

---Calls `fn(...)` in the state of `push_aside`.
---@param fn function
---@param ... any
---@return any first of its results
function state.borrow(fn, ...)
  return (state.with(push_aside, fn, ...))
end

return state
