-- Measures a text, reads each letter, and draws it where there is a renderer.
local anim = require "anim"

local has_renderer, render = pcall(require, "anim.render")

local function finite(...)
  for _, value in ipairs({ ... }) do
    assert(value - value == 0, "a number is not finite")
  end
end

return function(source, options)
  local text = anim.layout_text(source, options)
  finite(text:duration(), text:size())
  for i = 1, text:count() do
    finite(select(2, text:letter(i, 0.3)))
  end
  if has_renderer then
    local canvas = render.canvas(16, 16)
    local drew, problem = pcall(canvas.text, canvas, source, 0, 0, options)
    assert(drew or problem:find("reaches past the limit"), problem)
  end
end
