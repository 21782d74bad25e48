-- A stage's whole draw at 1080p in the middle of a transition, on the headless canvas, beside a memcpy of the frame.
local anim = require "anim"
local memcpy = require("bench.native").memcpy
local render = require "anim.render"

local WIDTH, HEIGHT = 1920, 1080

local function sides(kind)
  local mask = kind == "mask" and anim.image(2, 1, "\255\255\255\255\0\0\0\255") or nil
  local stage = anim.stage({ size = { WIDTH, HEIGHT }, background = { 1, 0, 0 } })
  local canvas = render.canvas(WIDTH, HEIGHT)
  stage:transition(kind, 1, function()
    stage.background = { 0, 0, 1 }
  end, { mask = mask })
  local from, to = stage:update(0.6):draw(canvas) and canvas:picture(), anim.image(WIDTH, HEIGHT)
  return {
    ours = function()
      stage:draw(canvas)
    end,
    baseline = function()
      memcpy(to:pointer(), from:pointer(), WIDTH * HEIGHT * 4)
    end,
    check = function()
      local bytes = canvas:picture():bytes()
      assert(bytes == to:bytes(), "the picture has changed")
      assert(bytes ~= ("\255\0\0\255"):rep(WIDTH * HEIGHT) and bytes ~= ("\0\0\255\255"):rep(WIDTH * HEIGHT))
    end,
  }
end

---@type bench.Row[]
local rows = {}
for i, kind in ipairs({ "fade", "dissolve", "wipe", "iris", "push", "mask" }) do
  rows[i] = {
    name = "transition at 1080p: " .. kind,
    against = "memcpy",
    items = 1,
    at_most = 10,
    setup = function()
      return (sides(kind))
    end,
  }
end
return rows
