-- Arguments: MINUTES. Plays a game's worth of things at 60 frames a second. After each minute, every
-- clock must stand where arithmetic says; and memory must end as it was after the warm-up.
local anim = require "anim"
local figures = require "spec.support.bodies.character"
local common = require "spec.robustness.faults.common"
local host = require "host"

local minutes = assert(tonumber((...)))
local DT, WARM_MINUTES = 1 / 60, 2
local LINE = { { { 0, 0 } }, { { 70, 0 } } }
local SHEET = anim.grid({ width = 56, height = 8, columns = 7, tags = { run = { 1, 7 }, hit = { 1, 3, repeats = 1 } } })

local function near(expected, actual, tolerance, what)
  if not (math.abs(expected - actual) <= tolerance) then -- luacheck: ignore 581
    error(("%s: expected %.17g, got %.17g"):format(what, expected, actual), 2)
  end
end

-- Each part gives a function for a frame, and one that checks it at a whole number of seconds.
-- Periods of 0.7 s and its like are no whole number of minutes, nor exact in binary.
local parts = {}

local function count_of(period, seconds)
  return math.floor(seconds / period + 1e-7)
end

local function share_of(period, seconds)
  return math.max(0, seconds / period - count_of(period, seconds))
end

-- For a value that wraps: the distance round the circle.
local function near_share(period, seconds, share, tolerance, what)
  near(0, (share - share_of(period, seconds) + 0.5) % 1 - 0.5, tolerance, what)
end

function parts.tweens()
  local group, looped, ticks, relays, sparks = anim.group(), { x = 0 }, 0, 0, 0
  group:to(looped, 0.7, { x = 1 }):ease("linear"):loop()
  local function relay()
    relays = relays + 1
    group:to({ x = 0 }, 0.4, { x = 1 }):id("relay"):after(0.7, { x = 0 }):oncomplete(relay)
  end
  relay()
  local function spent()
    sparks = sparks + 1
  end
  group:every(0.13, function()
    ticks = ticks + 1
    group:to({ color = { 0, 0 } }, 0.13, { color = { 1, 1 } }):tag("spark " .. ticks):oncomplete(spent)
    group:timer(1e6, spent):id("never")
  end)
  return function()
    group:update(DT)
  end, function(seconds)
    near_share(0.7, seconds, looped.x, 1e-9, "a looping tween")
    near(count_of(0.13, seconds), ticks, 0, "a timer's calls")
    near(ticks - 1, sparks, 0, "tweens that a timer made")
    near(count_of(1.1, seconds) + 1, relays, 0, "a chain that starts itself again")
    near(5, group:count(), 0, "things under way")
  end
end

function parts.scripts()
  local group, box, laps, calls = anim.group(), { x = 0, y = 0, text = "" }, 0, 0
  group:script(function()
    while true do
      anim.wait(0.3)
      anim.wait(anim.script(function()
        anim.wait(anim.to(box, 0.5, { x = laps }), anim.typewrite(box, "text", "hello", 50))
      end))
      anim.wait_any(0.5, anim.timeline({ { wait = 0.9 } }))
      laps = laps + 1
    end
  end)
  local function count()
    calls = calls + 1
  end
  group:add(anim.timeline({ { box, 0.7, { y = 1 }, ease = "linear" }, { call = count } }):loop())
  return function()
    group:update(DT)
  end, function(seconds)
    near(count_of(1.3, seconds), laps, 0, "a script's laps")
    near(count_of(0.7, seconds), calls, 0, "a timeline's calls")
    near_share(0.7, seconds, box.y, 1e-9, "a looping timeline")
  end
end

function parts.clocks()
  local beat, clock, beats, frames = anim.beat({ bpm = 120, length = 8 }), anim.clock("30000/1001"), 0, 0
  beat:every(1, function()
    beats = beats + 1
  end)
  return function(frame)
    beat:update(DT, math.floor(frame / 3) % 160 * 0.05)
    frames = frames + clock:advance(DT)
  end, function(seconds)
    near(2 * seconds, beat:beats(), 0.1, "the beat")
    near(math.floor(beat:beats() + 1e-7) + 1, beats, 0, "the beat's calls")
    near(math.floor(seconds * 30000 / 1001), frames, 0, "a clock's frames")
  end
end

function parts.players()
  local shown, motion = 0, anim.motion(LINE, 0.7, { loop = true })
  local sprite, heard = SHEET:sprite("run"), SHEET:sprite("run")
  heard:onframe(function()
    shown = shown + 1
  end)
  return function()
    sprite:update(DT)
    heard:update(DT)
    motion:update(DT)
  end, function(seconds)
    near(10 * seconds % 7 + 1, sprite:frame(), 0, "a sprite's frame")
    near(10 * seconds, shown, 0, "a sprite's calls")
    near_share(0.7, seconds, motion:update(0) / 70, 1e-9, "a motion")
  end
end

function parts.characters()
  local model, steps, walked = figures.model(), 0, 0
  local walker, busy, dancer = anim.character(model), anim.character(model), anim.character(model)
  local function step()
    steps = steps + 1
  end
  walker:play("Stride", { root_motion = true, events = { [0.3] = step } })
  dancer:dance(anim.routines.groove, { fade = 0, plant = false })
  busy:spring({ "forearm_l" })
  local routine, pose = anim.routine(anim.routines.groove), model.skeleton:pose()
  return function(frame)
    walker:update(DT)
    walked = walked + select(3, walker:travel())
    if frame % 40 == 0 then
      local turn = math.floor(frame / 40)
      busy:play(turn % 5 + 1, { fade = 1 }):look_at("head", { turn % 7, 1.6, 3 })
      busy:dance(turn % 3 > 0 and { bpm = 90 + turn % 50, knee = 0.2 } or nil)
    end
    busy:update(DT)
    dancer:update(DT)
  end, function(seconds)
    near(seconds, steps, 0, "a clip's events")
    near(2 * seconds, walked, 1e-6 * seconds, "root motion")
    routine:apply(pose:reset(), seconds)
    near(0, figures.gap(pose, dancer.pose), 1e-5, "a dance")
    near(0, figures.gap(busy.pose, busy.pose), 1e-6, "a pose that keeps changing")
  end
end

function parts.climbs()
  local climb, pose, grabs, move = anim.climb(anim.climbs.default), anim.humanoid():pose(), 0, nil
  local function grab()
    grabs = grabs + 1
  end
  return function(frame)
    if frame % 300 == 1 then
      move = climb:start("chest_jump", { from = { frame, 0, 0 }, to = { frame, 1.3, 0.8 } }):on("grab", grab)
    end
    if not move:done() then
      move:update(DT)
      move:apply(pose)
    end
  end, function(seconds)
    near(seconds / 5, grabs, 0, "grabs")
    near(1.3, select(2, move:position()), 1e-12, "a climb's end")
  end
end

function parts.stage()
  local canvas, made = {}, 0
  local function nothing() end
  for name in ("push pop translate rotate scale color circle image clear_depth"):gmatch("%S+") do
    canvas[name] = nothing
  end
  function canvas.size()
    return 64, 36
  end
  local function release()
    made = made - 1
  end
  function canvas.texture()
    made = made + 1
    return { release = release, size = canvas.size }
  end
  local stage, added = anim.stage({ layers = { [0] = { sort = "y" } } }):open(canvas), 0
  stage.group:every(0.5, function()
    added = added + 1
    local actor = stage:add({
      name = "actor " .. added,
      sheet = SHEET,
      image = anim.image(56, 8),
      tag = "hit",
      layer = added % 2 * added,
      motion = { LINE, 1 },
      fader = { appear = 0.2, teardown = 0.25 },
      leave = 1,
    })
    stage.group:to(actor, 2, { angle = 1 })
  end)
  return function()
    stage:update(DT):draw()
  end, function(seconds)
    near(seconds, stage:time(), 1e-9, "the stage's time")
    near(2 * seconds, added, 0, "actors added")
    near(3, #stage:order(), 0, "actors on the stage")
    near(3, made, 0, "textures")
  end
end

local frames, checks = {}, {}
for _, part in pairs(parts) do
  local i = #frames + 1
  frames[i], checks[i] = part()
end

-- LuaJIT's traces count as memory, and grow until it has seen every branch.
local function memory()
  local jit = rawget(_G, "jit")
  if jit then
    jit.flush()
  end
  common.collect()
  return collectgarbage("count") * 1024, select(2, host.memory())
end

local first_lua, first_core
for minute = 1, minutes do
  for frame = minute * 3600 - 3599, minute * 3600 do
    for i = 1, #frames do
      frames[i](frame)
    end
  end
  for _, check in ipairs(checks) do
    check(minute * 60)
  end
  if minute == WARM_MINUTES then
    first_lua, first_core = memory()
  end
end

local lua, core = memory()
print(
  ("%d minutes with no drift; bytes in Lua %d to %d, in C %d to %d"):format(minutes, first_lua, lua, first_core, core)
)
-- Lua's count rises and falls by some tens of kilobytes. A leak of a byte a second passes this in a day.
assert(lua - first_lua < 81920 and core - first_core < 4096, "memory has grown")
