-- Clocks, easings, tweens, scripts, timelines and sprites.
local a = require("spec.integration.api.mark").a
local anim = require "anim"
local with_players = require "spec.integration.api.calls.player"

local ARCH = { { { 0, 0 } }, { { 100, 0 }, { 50, 100 } } }

-- stylua: ignore start
local SHEET = [[{ "frames": [{ "frame": { "x": 0, "y": 0, "w": 4, "h": 4 }, "duration": 50, "filename": "one" }],
  "meta": { "image": "image", "frameTags": [{ "name": "run", "from": 0, "to": 0, "repeat": "2" }] } }]]
local ASEPRITE = require "spec.support.aseprite_file" {
  width = 2, height = 2, raw = true, frames = { { cels = { { w = 1, h = 1, pixels = "rgba" } } } },
}
local SLICES = { body = { x = 0, y = 1, w = 2, h = 3, pivot_x = 1, pivot_y = 4 } }
local GRID = {
  width = 8, height = 8, columns = 4, rows = 2, fps = 10, image = "image", slices = SLICES,
  tags = { run = { 1, 4, direction = "pingpong" }, hit = { from = 5, to = 8, repeats = 1 }, knees = { 1, 2 } },
}

local function nothing() end
local function smooth(t) return t end
local function story()
  anim.wait(0.2, anim.to({ x = 0 }, 0.3, { x = 1 }))
  anim.wait_any(nothing, 0.5)
  anim.wait(0.4, { skip = false })
end

local makers = {
  target = function() return { x = 0, y = 0, angle = 0, color = { 1, 1, 1 }, text = "" } end,
  Clock = function() return anim.clock(5000) end,
  Beat = function() return anim.beat({ bpm = 240 }) end,
  Tempo = function() return anim.tempo({ { beat = 0, bpm = 90, section = "door" }, { beat = 4, stop = 1 } }) end,
  BeatCue = function(get) return get("Beat"):every(1, nothing) end,
  Shake = function() return anim.shake({}) end,
  Group = function() return anim.group() end,
  Handle = function(get) return get("Group"):to(get("target"), 1, { x = 1, angle = 2 }) end,
  follower = function(get) return get("Group"):follow(get("target"), 1, ARCH) end,
  Script = function(get) return get("Group"):script(story) end,
  Timeline = function(get)
    return anim.timeline({ { get("target"), 1, { x = 5 } }, { label = "door" }, { call = nothing }, { wait = 1 } })
  end,
  Sheet = function()
    return anim.grid({ image = anim.image(8, 8), columns = 4, rows = 2, tags = GRID.tags, slices = SLICES })
  end,
  Sprite = function(get) return get("Sheet"):sprite("run") end,
  Flipbook = function() return anim.flipbook({ geometry = { frames = 2 } }) end,
}

local calls = {
  { "anim.clock", "30000/1001", { max_frames = 5 } }, { "anim.clock", 2000 },
  { "Clock:next_ms" }, { "Clock:advance", 0.1 }, { "Clock:frame", 1.5 }, { "Clock:seconds", 3 },
  { "Clock:timecode", 1800 }, { "Clock:wait" }, { "Clock:rate" }, { "Clock:reset" },
  { "anim.beat", { bpm = 120, offset = 0.1, length = 8, position = nothing } },
  { "Beat:update", 0.3, 0.5 }, { "Beat:update", 1 }, { "Beat:beats" }, { "Beat:bpm" }, { "Beat:seek", 1 },
  { "Beat:every", 0.5, nothing }, { "BeatCue:stop" },
  { "anim.tempo", { offset = 1, bpm = 90, metre = 3, { beat = 6, bpm = 80, stop = 1, metre = 4, section = "door" } } },
  { "Tempo:seconds", 5 }, { "Tempo:beats", 3 }, { "Tempo:bpm", 2 }, { "Tempo:metre", 2 }, { "Tempo:bars", 6 },
  { "Tempo:bar_start", 2 }, { "Tempo:section", "door" }, { "Tempo:sections" }, { "Tempo:tosource" },
  { "anim.parse_tempo", require("spec.support.midi_file").SONG }, { "anim.load_tempo", "tempo", file = 1 },
  { "anim.beat", { tempo = a.Tempo } }, { "Beat:tempo" },
  { "anim.damp", 0, 1, 0.5, 0.1 },
  { "anim.shake", { amplitude = 2, angle = 0.1, frequency = 9, decay = 0.5, seed = 3 } },
  { "Shake:add", 0.5 }, { "Shake:update", 0.1 }, { "Shake:stop" }, { "Shake:done" },
  { "anim.ease", "back_out" }, { "anim.ease", "cubic-bezier(0.2, 0, 0, 1)" }, { "anim.ease", smooth },

  { "anim.group", { exact = true } },
  { "Group:pause" }, { "Group:resume" }, { "Group:speed", 2 }, { "Group:count" },
  { "Handle:after", 0.2, { x = 0 } }, { "Handle:after", a.target, 0.2, { y = 3 } }, { "Handle:delay", 0.1 },
  { "Handle:ease", "sine_in" }, { "Handle:ease", smooth }, { "Handle:loop", 3 }, { "Handle:loop" },
  { "Handle:pingpong" }, { "Handle:relative" }, { "Handle:shortest", "angle", 360 }, { "follower:orient", 0.5 },
  { "Handle:onstart", nothing }, { "Handle:onupdate", nothing }, { "Handle:oncomplete", nothing },
  { "Handle:tag", "run" }, { "Handle:id", "door" }, { "Handle:stop" }, { "Handle:finish" }, { "Handle:pause" },
  { "Handle:resume" }, { "Handle:speed", 2 }, { "Handle:done" }, { "Handle:additive" },
  { "Handle:seek", 0.5 }, { "Handle:time" }, { "Handle:duration" },
  { "Script:skip" }, { "Script:stop" }, { "Script:done" }, { "anim.skipping" },
  { "anim.wait", 0.1, a.Handle, a.Motion, { a.Script, nothing, skip = false } }, { "anim.wait", a.Timeline },
  { "anim.wait_any", 0.2, a.Sprite, nothing, { skip = true } },

  { "anim.timeline", { { a.target, 1, { x = 3, color = { 0, 1, 0 } }, ease = "linear", from = { x = 1 }, at = 0 } } },
  { "anim.timeline", { { a.target, set = { text = "a" } }, { a.target, 0.5, { x = 1 }, relative = true, at = "<" } } },
  { "anim.timeline", { { a.target, 1, path = a.Path, orient = true, size = { 2, 2 }, ease = smooth } } },
  { "anim.timeline", { { a.target, typewrite = "héllo", field = "text", rate = 9 } } },
  { "anim.timeline", { { a.Pose, 1, dance = a.Routine, fade = 0.2 } } },
  { "anim.timeline", { { a.rig_pose, 1, clip = a.Clip, fade = 0.2 } } },
  { "anim.timeline", { { a.Timeline }, { a.Motion, 1 }, { a.Sprite, 0.5 }, { a.Move } } },
  { "anim.timeline", { { label = "door" }, { wait = 0.5 }, { call = nothing, at = "door+=0.1" } } },
  { "anim.timeline", { { each = { a.target, { x = 0 } }, 0.5, { x = 1 }, stagger = 0.1 } } },
  { "anim.timeline", { { a.Buffer, 1, a.points } } },
  { "anim.timeline", { tempo = a.Tempo, { a.target, 6, { x = 1 }, at = "door" }, { a.Motion, 1 }, { a.Motion } } },
  { "anim.stage", { tempo = a.Tempo, timeline = { tempo = true, { wait = 2 } } } },
  { "Timeline:play" }, { "Timeline:skip" }, { "Timeline:loop", 2 }, { "Timeline:loop" }, { "Timeline:seek", "door" },

  { "anim.grid", GRID }, { "anim.parse_sheet", SHEET }, { "anim.load_sheet", "sheet", file = 1 },
  { "anim.grid", { width = 9, height = 4, columns = 2, spacing = 1, tags = { { name = "run", frames = { 2, 1 } } } } },
  { "Sheet:sprite", "run", { loop = 2, speed = 2 } }, { "Sheet:offset", 1, true, false }, { "Sheet:flipbook", "run" },
  { "Sprite:play", "hit", { next = "run", duration = 0.5, restart = true } }, { "Sprite:play", "run" },
  { "anim.sheet", { frames = { { 0, 0, 4, 4 } }, fps = 5, tags = { run = { 1, fps = 2 } }, slices = SLICES } },
  { "anim.sheet", { sheets = { hero = a.Sheet } } },
  { "anim.sheet", { frames = { { 0, 0, 4, 4 } }, images = { a.Image } } },
  { "anim.grid", { image = a.Image, frame_width = 1, frame_height = 1, tags = { run = { cells = { 1, 1 } } } } },
  { "anim.parse_sheet", ASEPRITE, { layers = { "Layer 1" }, ignore_layers = {} } }, { "Sheet:picture", 1 },
  { "Sheet:slice", "body", 1, true, false }, { "Sprite:slice", "body", true, false }, { "Sprite:onloop", nothing },
  { "Sprite:play", "knees", { sync = true } }, { "Sprite:seek_frame", 2 }, { "Sprite:tag_frame" },
  { "Sprite:frame" }, { "Sprite:tag" }, { "Sprite:onframe", nothing }, { "Sprite:onend", nothing },
  { "anim.flipbook", { geometry = { frames = 4, fps = 6 }, texture = { durations = { 0.1, 0.2 }, mode = "once" } } },
  { "Flipbook:at", 0.3 }, { "Flipbook:duration" },
}

-- A group has as methods what `anim` has as functions.
for _, call in ipairs({
  { "to", a.target, 0.5, { x = 3, color = { 0, 0, 1 } } }, { "to", a.target, 0.5, { x = 9, y = 2 } },
  { "to", a.Buffer, 0.5, a.points }, { "to", a.Actor, 0.5, { x = 3, alpha = 0.5 } },
  { "to", a.target, 0.5, { x = { 6, 0, 3 }, y = { 1, 2, times = { 0.2, 1 }, smooth = true } } },
  { "from", a.target, 0.5, { x = 1 } }, { "add", a.Beat }, { "add", a.Character },
  { "from_to", a.target, 0.5, { x = 1 }, { x = 2 } }, { "value", 0, 1, 0.5, nothing },
  { "typewrite", a.target, "text", "héllo", 9 }, { "follow", a.target, 0.5, a.Path, { bounce = true } },
  { "timer", 0.3, nothing }, { "every", 0.3, nothing }, { "script", story }, { "add", a.Timeline },
  { "add", { update = nothing, seek = nothing, speed = nothing, done = nothing, duration = function() return 1 end } },
  { "stop", a.target }, { "stop", "run" }, { "stop", a.Motion }, { "finish", a.Handle }, { "finish", a.target },
  { "clear" }, { "update", 0.05 }, { "update", 0.2 }, { "update", 0.45 }, { "update", 1.1 },
}) do
  for _, prefix in ipairs({ "anim.", "Group:" }) do
    calls[#calls + 1] = { prefix .. call[1], call[2], call[3], call[4], call[5] }
  end
end
-- stylua: ignore end

return { makers = makers, calls = with_players(calls, "Timeline", "Sprite") }
