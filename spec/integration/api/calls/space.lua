-- Buffers, paths, motions, fades and lights.
local a = require("spec.integration.api.mark").a
local anim = require "anim"
local with_players = require "spec.integration.api.calls.player"

-- stylua: ignore start
local SWOOP = { { { 0, 0 } }, { { 9, 0 }, { 5, 9 }, 0.4 }, { { 20, 5 }, { 12, -4 }, { 18, 0 } } }
local BANDS = { { radius = 1, start = 10, range = 5 }, { radius = 3, start = 20, range = 5 } }
local LAMP = { position = { 0, 3, 4 }, color = { 1, 0.5, 0 }, attenuation = 0.5 }
local SVG = '<svg viewBox="0 0 9 9"><circle id="orbit" r="5"/><path d="M0 0q1 2 3 4"/></svg>'

local function smooth(t) return t end
local function now() return 0.5 end

local makers = {
  Buffer = function() return anim.buffer({ 0, 0, 0, 0, 1, 0 }) end,
  times = function() return anim.buffer({ 0.1, 0.9, 0.5 }) end,
  points = function() return anim.buffer(6) end,
  room = function() return anim.buffer(1000) end,
  Path = function() return anim.path(SWOOP) end,
  deep_path = function() return anim.path({ { { 0, 0, 0 } }, { { 1, 2, 3 }, { 0, 2, 0 } } }) end,
  Motion = function() return anim.motion(SWOOP, 1) end,
  Bands = function() return anim.fade.bands(BANDS) end,
  Fader = function() return anim.fader({}) end,
  Lights = function() return anim.lights({ LAMP }) end,
}

local calls = {
  { "anim.info" }, { "anim.threads", 2 }, { "anim.threads" },
  { "anim.buffer", 6 }, { "anim.buffer", { 1, 2, 3 } }, { "Buffer:bytes" }, { "Buffer:pointer" },

  { "anim.path", SWOOP }, { "anim.path", { { { 0, 0, 0 } }, { { 1, 2, 3 }, { 0, 2, 0 } } } },
  { "anim.path", {
    { { "25%", "top", "2px", 0.5 } }, { { 9, 9 }, jump = true }, { { "left", 4 } },
    anchor = { "center", 1 }, area = { 80, 60 }, pace = "constant",
  } },
  { "anim.spline", { { 0, 0 }, { 9, 0 }, { 9, 6 }, closed = true, pace = "constant" } },
  { "anim.svg_path", "M0 0A5 5 0 0110 0z" }, { "anim.parse_svg", SVG, { fit = { 8, 8 } } },
  { "anim.load_svg", "svg", { fit = { 8, 8 } }, file = 1 },
  { "anim.renpy_path", "(((0.0, 1.0),), ((4, 3), (2, 4)))", { area = { 8, 6 }, pace = "constant" } },
  { "Path:at", 0.3 }, { "Path:place", 0.3, 80, 60, 4, 4 }, { "Path:length" }, { "Path:at_distance", 5 },
  { "Path:angle", 0.3 }, { "Path:tangent", 0.3 }, { "Path:nearest", 3, 4 }, { "deep_path:nearest", 1, 1, 1 },
  { "Path:bounds" }, { "Path:polyline", 0.5 }, { "Path:sample", a.times, a.points, a.room },
  { "Path:transform", { x = 1, y = 2, sx = -1, sy = 2, angle = 0.5 } }, { "deep_path:transform", { z = 1, sz = 2 } },
  { "Path:reverse" }, { "Path:totable" }, { "Path:tosource" },
  { "anim.motion", a.Path, 1, { loop = true, ease = "sine_in", area = { 80, 60 }, size = { 4, 4 }, snap = true } },
  { "anim.motion", SWOOP, 1, { bounce = true, ease = smooth } }, { "anim.motion", a.Path, 1, { timebase = now } },
  { "Motion:at", 0.5 },

  { "anim.fade.ramp", 0, 1, 0.5 }, { "anim.fade.teardown", 1, 0.5 }, { "anim.fade.mode", 0.5 },
  { "anim.fade.passes", 0.9, 0.9, 0.5 }, { "anim.fade.distance", 0.5, 12, a.Bands }, { "anim.fade.band", 0.5, a.Bands },
  { "anim.fade.distances", a.Buffer, 1, 2, a.times, a.Bands }, { "anim.fade.bands", BANDS },
  { "anim.fader", { pending = true, parent = a.Fader, appear = 1, teardown = 1, min_alpha = 0.1, handoff = true } },
  { "Fader:alpha", 0.5 }, { "Fader:gone", 3 }, { "Fader:appear", 0 }, { "Fader:despawn", 1 }, { "Fader:declare", 0.5 },
  { "Fader:feather", 0.5 }, { "Fader:distance", 0.5, 12, a.Bands }, { "Fader:publish", 0.5 },
  { "Fader:attach", a.Fader }, { "Fader:destroy" },

  { "anim.lights", { LAMP, { position = { 1, 1, 1 } } } }, { "Lights:diffuse", 0, 0, 0, 0, 1, 0 },
  { "Lights:shade", a.Buffer, a.times }, { "Lights:set", 2, LAMP }, { "Lights:count" },
}
-- stylua: ignore end

return { makers = makers, calls = with_players(calls, "Motion") }
