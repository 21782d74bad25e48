-- Each kind of transition, as the terms of the one formula that both canvases work out for each pixel. Private.
local root = (...):match("^(.*)%.stage%.verbs%.[^.]*$")
local check = require(root .. ".base.check")

---The share of the later picture, at dx, dy pixels from x, y, is level + across dx + down dy + radial (dx² + dy²)
---+ gain × the mask's brightness, clamped to 0..1. Each picture is first moved by its offset.
---@class anim.TransitionMix
---@field x? number
---@field y? number
---@field level? number
---@field across? number
---@field down? number
---@field radial? number
---@field gain? number
---@field before_x? integer
---@field before_y? integer
---@field after_x? integer
---@field after_y? integer

---@class anim.TransitionKind
---@field keys table<string, boolean> its options
---@field mix fun(mix: table, t: number, options: table, width: number, height: number, zoom: number) sets the terms
---at a progress of `t`, for a picture of that many pixels whose centre is at `mix.x, mix.y`

local WAYS = { left = { -1, 0 }, right = { 1, 0 }, up = { 0, -1 }, down = { 0, 1 } }

---@type table<string, anim.TransitionKind>
local kinds = {}

kinds.dissolve = {
  keys = check.keys("ease"),
  mix = function(mix, t)
    mix.level = t
  end,
}

-- Each half is a dissolve, in which the colour takes the place of one picture.
kinds.fade = {
  keys = check.keys("ease", "color"),
  mix = function(mix, t)
    mix.level = t < 0.5 and 2 * t or 2 * t - 1
  end,
}

kinds.wipe = {
  keys = check.keys("ease", "direction", "softness"),
  mix = function(mix, t, options, width, height)
    local way = WAYS[options.direction or "right"]
    local length = way[1] ~= 0 and width or height
    local edge = math.max(1, (options.softness or 0) * length)
    mix.level, mix.across, mix.down = (t * (length + edge) - length / 2) / edge, -way[1] / edge, -way[2] / edge
  end,
}

kinds.iris = {
  keys = check.keys("ease", "center", "softness", "reverse"),
  mix = function(mix, t, options, width, height, zoom)
    local center = options.center
    local dx, dy = center and center[1] * zoom - width / 2 or 0, center and center[2] * zoom - height / 2 or 0
    local reach = math.sqrt((math.abs(dx) + width / 2) ^ 2 + (math.abs(dy) + height / 2) ^ 2)
    local edge = math.max(1, (options.softness or 0) * reach)
    local outer = (options.reverse and 1 - t or t) * (reach + edge)
    -- The share falls with the square of the distance, which spares each pixel a root.
    local span = math.max(outer, edge) ^ 2 - math.max(0, outer - edge) ^ 2
    mix.x, mix.y, mix.level, mix.radial = mix.x + dx, mix.y + dy, outer ^ 2 / span, -1 / span
    if options.reverse then
      mix.level, mix.radial = 1 - mix.level, -mix.radial
    end
  end,
}

kinds.push = {
  keys = check.keys("ease", "direction"),
  mix = function(mix, t, options, width, height)
    local way = WAYS[options.direction or "left"]
    local length = math.floor((way[1] ~= 0 and width or height) + 0.5)
    local moved = math.floor(t * length + 0.5)
    mix.before_x, mix.before_y = way[1] * moved, way[2] * moved
    mix.after_x, mix.after_y = way[1] * (moved - length), way[2] * (moved - length)
    -- The seam is made far sharper than a pixel, since neither picture reaches past it.
    mix.level, mix.across, mix.down = 0.5 + 64 * (moved - length / 2), -64 * way[1], -64 * way[2]
  end,
}

kinds.mask = {
  keys = check.keys("ease", "mask", "softness", "reverse"),
  mix = function(mix, t, options)
    local edge = math.max(1 / 256, options.softness or 0.1)
    mix.level = (t * (1 + edge) - (options.reverse and 0 or 1)) / edge
    mix.gain = (options.reverse and -1 or 1) / edge
  end,
}

return kinds
