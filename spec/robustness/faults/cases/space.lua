-- Cases for allocations.lua: buffers, paths and their readers, motions, fades and lights.
local anim = require "anim"
local show = require("spec.robustness.faults.common").show

local SWOOP = { { { 0, 0 } }, { { 100, 0 }, { 50, 100 } }, { { 200, 50 }, { 120, -40 }, { 180, 0 } } }
local SHARES = { { { "0%", "0%" } }, { { "100%", "50%" }, { "50%", 0 } }, pace = "constant" }
local DATA = "M0 0" .. ("l5 1q4 4 8 0a5 3 0 0 1 6 2"):rep(12) .. "zm3 3h4"
local SVG = [[<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><g transform="rotate(30)">
  <path id="a" d="M0 0C1 2 3 4 5 0"/><circle id="b" r="2"/></g></svg>]]

-- stylua: ignore start
local function path_of(path) return show(path:length(), { path:at(0.3) }, { path:at_distance(7) }) end

local function making_path(make)
  return function()
    local source = anim.path(SWOOP)
    return function() return make(source) end, function(path) return path_of(path) .. path_of(source) end
  end
end

local function asking(data, ask)
  return function()
    local path = anim.path(data)
    return function() return { ask(path) } end, function(result) return show(result, { ask(path) }) end
  end
end

local function making(make, look)
  return function() return make, function(made) return show(look(made)) end end
end

local function sampled(path)
  local times, points, angles = anim.buffer(300), anim.buffer(600), anim.buffer(300)
  for i = 1, #times do times[i] = i / #times end
  path:sample(times, points, angles)
  return points[99], angles[200]
end

local function moved(motion) return motion:update(0.7) end

local makes = {
  ["anim.buffer"] = making(function() return anim.buffer({ 1, 2, 3 }):bytes() end, tostring),
  ["anim.buffer of a megabyte"] = making(function() return anim.buffer(300000) end, function(b) return #b end),
  ["anim.path"] = making_path(function() return anim.path(SWOOP) end),
  ["anim.path with times"] = making_path(function()
    return anim.path({ { { 0, 0 } }, { { 9, 0 }, 0.2 }, { { 9, 9 } }, { { 0, 9 }, 0.9 }, { { 0, 20 } } })
  end),
  ["anim.spline"] = making_path(function()
    return anim.spline({ { 0, 0, 0 }, { 9, 0, 1 }, { 9, 6, 2 }, closed = true, pace = "constant" })
  end),
  ["anim.svg_path"] = making_path(function() return anim.svg_path(DATA) end),
  ["anim.parse_svg"] = making_path(function() return anim.parse_svg(SVG, { fit = { 80, 45 } }).b end),
  ["anim.renpy_path"] = making_path(function() return anim.renpy_path("(((0, 0),), ((400, 300), (250, 450)),)") end),
  ["path:reverse"] = making_path(function(path) return path:reverse() end),
  ["path:transform"] = making_path(function(path) return path:transform({ x = 3, angle = 1 }) end),
  ["path:totable"] = making_path(function(path) return anim.path(path:totable()) end),
  ["path:tosource"] = asking(SWOOP, function(path) return path:tosource() end),
  ["path:length"] = asking(SWOOP, function(path) return path:length() end),
  ["path:at_distance"] = asking(SWOOP, function(path) return path:at_distance(90) end),
  ["path:polyline"] = asking(SWOOP, function(path) return path:polyline(2) end),
  ["path:sample"] = asking(SWOOP, sampled),
  ["path:sample at a constant pace"] = asking({ SWOOP[1], SWOOP[2], SWOOP[3], pace = "constant" }, sampled),
  ["path:place in new areas"] = asking(SHARES, function(path)
    return path:place(0.3, 800, 600, 8, 8), path:place(0.3, 100, 900, 8, 8)
  end),
  ["anim.motion"] = making(function() return anim.motion(SWOOP, 2, { bounce = true, ease = "sine_in" }) end, moved),
  ["anim.motion in an area"] = making(function() return anim.motion(SHARES, 2, { area = { 80, 60 } }) end, moved),
  ["anim.fade.bands"] = making(
    function() return anim.fade.bands({ { radius = 1, start = 10, range = 5 } }) end,
    function(bands) return anim.fade.distance(0.5, 12, bands) end
  ),
  ["anim.fader"] = making(
    function() return anim.fader({ appear = 2, parent = anim.fader({ appear = 4 }):appear(0) }):appear(0) end,
    function(fader) return fader:alpha(1) end
  ),
  ["anim.lights"] = making(
    function() return anim.lights({ { position = { 0, 3, 4 }, attenuation = 0.5 } }) end,
    function(lights) return lights:diffuse(0, 0, 0, 0, 1, 0) end
  ),
}
-- stylua: ignore end

return { makes = makes }
