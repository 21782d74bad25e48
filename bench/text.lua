-- A line of dialogue: laid out, and drawn on the headless canvas.
local anim = require "anim"

local LINE = ("The quick brown fox jumps. "):rep(5)
local OPTIONS = { size = 28, wrap = 1100 }

---@return bench.Sides
local function laying_out()
  local count, text = 0, anim.layout_text("")
  return {
    ours = function()
      count = count + 1 -- so that the cache does not have it
      text = anim.layout_text(LINE .. count, OPTIONS)
    end,
    check = function()
      assert(#text:lines() == 2, "it is not in two lines")
    end,
  }
end

---@param outline? number
---@return fun(): bench.Sides
local function drawing(outline)
  return function()
    local canvas = require("anim.render").canvas(1280, 80)
    local options = { size = OPTIONS.size, wrap = OPTIONS.wrap, outline = outline }
    return {
      ours = function()
        canvas:text(LINE, 0, 0, options)
      end,
      check = function()
        assert(canvas:picture():bytes():find("\255\255\255\255", 1, true), "nothing was drawn")
      end,
    }
  end
end

---@type bench.Row[]
return {
  { name = "laying out 135 letters", items = #LINE, setup = laying_out },
  { name = "drawing 135 letters", items = #LINE, setup = drawing() },
  { name = "drawing 135 letters with an outline", items = #LINE, setup = drawing(2) },
}
