-- The per-frame calls of clocks, easings, tweens, timelines and sprites.
local anim = require "anim"
local player = require "spec.support.frame.player"

local DT, LONG = 1 / 60, 1e6
local ARCH = { { { 0, 0 } }, { { 100, 0 }, { 50, 100 } } }

local function nothing() end

-- stylua: ignore start
local function clocks()
  local clock, beat, shake = anim.clock(29.97), anim.beat({ bpm = 120, length = 8 }), anim.shake({ decay = 0.1 })
  local free, position = anim.beat({}), 0
  local tempo = anim.tempo({ { beat = 8, stop = 0.5, bpm = 180, metre = 3 } })
  beat:every(1, nothing)
  return {
    ["clock:next_ms"] = function() clock:next_ms() end,
    ["clock:advance"] = function() clock:advance(DT) end,
    ["clock:frame"] = function(i) clock:frame(i * DT) end,
    ["clock:seconds"] = function(i) clock:seconds(i) end,
    ["beat:update"] = function() position = (position + DT) % 8 beat:update(DT, position - position % 0.05) end,
    ["beat:update with no position"] = function() free:update(DT) end,
    ["beat:beats"] = function() beat:beats() end,
    ["beat:bpm"] = function() beat:bpm() end,
    ["tempo:seconds"] = function(i) tempo:seconds(i % 16) end,
    ["tempo:beats"] = function(i) tempo:beats(i % 16) end,
    ["tempo:bpm"] = function(i) tempo:bpm(i % 16) end,
    ["tempo:metre"] = function(i) tempo:metre(i % 16) end,
    ["tempo:bars"] = function(i) tempo:bars(i % 16) end,
    ["tempo:bar_start"] = function(i) tempo:bar_start(i % 16) end,
    ["anim.damp"] = function(i) anim.damp(i, 100, 0.5, DT) end,
    ["shake:add"] = function() shake:add(0.01) end,
    ["shake:update"] = function() shake:update(DT) end,
    ["shake:done"] = function() shake:done() end,
  }
end

local function easings()
  local back, bezier = anim.ease("back_out"), anim.ease("cubic-bezier(0.2, 0, 0, 1)")
  return {
    ["a named easing"] = function(i) back(i % 50 / 50) end,
    ["a CSS easing"] = function(i) bezier(i % 50 / 50) end,
    ["anim.ease"] = function(i) anim.ease("quad_out")(i % 50 / 50) end,
  }
end

local function updating(fill)
  local group = anim.group()
  fill(group)
  return function() group:update(DT) end
end

local function tweens()
  local group = anim.group()
  local handle = group:to({ x = 0 }, LONG, { x = 1 })
  return {
    ["anim.update"] = function() anim.update(DT) end,
    ["group:update of fields"] = updating(function(g)
      for _ = 1, 40 do g:to({ x = 0, y = 0 }, LONG, { x = 1, y = 2 }) end
    end),
    ["group:update of nested fields"] = updating(function(g)
      g:to({ color = { 0, 0, 0 } }, LONG, { color = { 1, 1, 1 } }):ease("sine_in")
    end),
    ["group:update of a loop"] = updating(function(g) g:to({ x = 0 }, 0.3, { x = 1 }):loop():pingpong() end),
    ["group:update with functions"] = updating(function(g)
      g:to({ x = 0 }, LONG, { x = 1 }):ease(math.sqrt):onupdate(nothing)
    end),
    ["group:update of a buffer"] = updating(function(g) g:to(anim.buffer(3), LONG, anim.buffer({ 1, 2, 3 })) end),
    ["group:update of a value"] = updating(function(g) g:value(0, 1, LONG, nothing) end),
    ["group:update of a follower"] = updating(function(g) g:follow({ x = 0, y = 0 }, LONG, ARCH):orient() end),
    ["group:update of a timer"] = updating(function(g) g:every(0.1, nothing) end),
    ["group:update of a player"] = updating(function(g) g:add(anim.motion(ARCH, 1, { loop = true })) end),
    ["group:update of a waiting script"] = updating(function(g) g:script(function() anim.wait(nothing) end) end),
    ["group:count"] = function() group:count() end,
    ["group:speed"] = function(i) group:speed(1 + i % 2) end,
    ["handle:done"] = function() handle:done() end,
    ["anim.skipping"] = function() anim.skipping() end,
  }
end

local function timelines()
  local box, pose = { x = 0, y = 0, angle = 0, alpha = 0 }, anim.humanoid():pose()
  local function looping(steps)
    local timeline = anim.timeline(steps):loop()
    return function() timeline:update(DT) end
  end
  local timeline = anim.timeline({
    { box, 0.5, { x = 300 } }, { box, 1, { alpha = 1 }, at = "<" }, { call = nothing }, { box, set = { y = 1 } },
    { box, 1, { x = 0 } },
  })
  return player("timeline", timeline, {
    ["timeline:update of a path"] = looping({ { box, 1, path = ARCH, orient = true } }),
    ["timeline:update of a buffer"] = looping({ { anim.buffer(2), 1, anim.buffer({ 1, 2 }) } }),
    ["timeline:update of a dance"] = looping({ { pose, 1, dance = anim.routines.groove, fade = 0.2 } }),
    ["timeline:update of a player"] = looping({ { anim.motion(ARCH, 1) } }),
  })
end

local function sprites()
  local sheet = anim.grid({
    width = 64, height = 8, columns = 8, tags = { run = { 1, 4 }, hit = { 5, 8 } },
    slices = { body = { w = 4, h = 8, pivot_x = 2, pivot_y = 8 } },
  })
  local sprite, heard = sheet:sprite("run"), sheet:sprite("run"):onframe(nothing):onend(nothing):onloop(nothing)
  local book = anim.flipbook({ geometry = { frames = 4 }, texture = { durations = { 0.1, 0.2 }, mode = "pingpong" } })
  return player("sprite", sprite, {
    ["sprite:update with callbacks"] = function() heard:update(DT) end,
    ["sprite:play of what is playing"] = function() sprite:play("run") end,
    ["sprite:frame"] = function() sprite:frame() end,
    ["sprite:tag_frame"] = function() sprite:tag_frame() end,
    ["sprite:slice"] = function() sprite:slice("body", true) end,
    ["sheet:slice"] = function(i) sheet:slice("body", i % 8 + 1) end,
    ["sprite:tag"] = function() sprite:tag() end,
    ["sheet:offset"] = function(i) sheet:offset(i % 8 + 1, true, false) end,
    ["flipbook:at"] = function(i) book:at(i * DT) end,
  })
end
-- stylua: ignore end

return {
  { name = "clocks", make = clocks },
  { name = "easings", make = easings },
  { name = "tweens", make = tweens, uncompiled = { ["group:update of a timer"] = "C hands out the events" } },
  { name = "timelines", make = timelines },
  { name = "sprites", make = sprites },
}
