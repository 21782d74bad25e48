-- The per-frame calls of paths, motions, fades and lights.
local anim = require "anim"
local player = require "spec.support.frame.player"

local DT = 1 / 60
local SWOOP = { { { 0, 0 } }, { { 100, 0 }, { 50, 100 } }, { { 200, 50 }, { 120, -40 }, { 180, 0 } } }

-- stylua: ignore start
local function paths()
  local path, deep = anim.path(SWOOP), anim.path({ { { 0, 0, 0 } }, { { 1, 2, 3 }, { 0, 2, 0 } } })
  local even = anim.spline({ { 0, 0 }, { 9, 0 }, { 9, 6 }, closed = true, pace = "constant" })
  local times, points, angles = anim.buffer({ 0.1, 0.9, 0.5 }), anim.buffer(6), anim.buffer(3)
  return {
    ["path:at"] = function(i) path:at(i % 50 / 50) end,
    ["path:at in 3D"] = function(i) deep:at(i % 50 / 50) end,
    ["path:at with a constant pace"] = function(i) even:at(i % 50 / 50) end,
    ["path:place"] = function(i) path:place(i % 50 / 50, 800, 600, 64, 64) end,
    ["path:length"] = function() path:length() end,
    ["path:at_distance"] = function(i) path:at_distance(i % 200) end,
    ["path:angle"] = function(i) path:angle(i % 50 / 50) end,
    ["path:tangent"] = function(i) path:tangent(i % 50 / 50) end,
    ["path:nearest"] = function(i) path:nearest(i % 200, 20) end,
    ["path:sample"] = function() path:sample(times, points) end,
    ["path:sample with angles"] = function() even:sample(times, points, angles) end,
  }
end

local function motions()
  local motion = anim.motion(SWOOP, 2, { bounce = true, ease = "sine_in_out", size = { 8, 8 } })
  local eased = anim.motion(SWOOP, 2, { loop = true, ease = math.sqrt })
  local timed = anim.motion(SWOOP, 2, { timebase = function() return 0.5 end })
  return player("motion", motion, {
    ["motion:at"] = function(i) motion:at(i * DT) end,
    ["motion:update with an easing function"] = function() eased:update(DT) end,
    ["motion:update with a timebase"] = function() timed:update() end,
  })
end

local function fades()
  local fade, spheres, alphas = anim.fade, anim.buffer({ 45, 0, 0.5, 0, 108, 2.5 }), anim.buffer(2)
  local bands = fade.bands({ { radius = 1, start = 10, range = 5 } })
  local fader = anim.fader({ parent = anim.fader({}):appear(0) }):appear(0)
  return {
    ["fade.ramp"] = function(i) fade.ramp(0, 1, i * DT) end,
    ["fade.teardown"] = function(i) fade.teardown(1, i * DT) end,
    ["fade.mode"] = function(i) fade.mode(i * DT) end,
    ["fade.passes"] = function(i) fade.passes(0.9, i * DT) end,
    ["fade.distance"] = function(i) fade.distance(0.5, i) end,
    ["fade.distance with bands"] = function(i) fade.distance(0.5, i, bands) end,
    ["fade.band"] = function() fade.band(0.5, bands) end,
    ["fade.distances"] = function(i) fade.distances(spheres, i, 0, alphas) end,
    ["fader:alpha"] = function(i) fader:alpha(i * DT) end,
    ["fader:gone"] = function(i) fader:gone(i * DT) end,
    ["fader:declare"] = function() fader:declare(0.5) end,
    ["fader:feather"] = function() fader:feather(0.5) end,
    ["fader:distance"] = function(i) fader:distance(0.5, i, bands) end,
    ["fader:publish"] = function() fader:publish(0.5) end,
  }
end

local function lights()
  local lamp = { position = { 0, 3, 4 }, color = { 1, 0.5, 0 }, attenuation = 0.5 }
  local set, vertices, colors = anim.lights({ lamp }), anim.buffer({ 0, 0, 0, 0, 1, 0 }), anim.buffer(3)
  return {
    ["lights:diffuse"] = function(i) set:diffuse(i, 0, 0, 0, 1, 0) end,
    ["lights:shade"] = function() set:shade(vertices, colors) end,
    ["lights:set"] = function(i) lamp.position[1] = i set:set(1, lamp) end,
  }
end
-- stylua: ignore end

return {
  { name = "paths", make = paths },
  { name = "motions", make = motions },
  { name = "fades", make = fades },
  { name = "lights", make = lights },
}
