-- Cases for allocations.lua: clocks, sprites, tweens, scripts and timelines.
local anim = require "anim"
local midi = require "spec.support.midi_file"
local show = require("spec.robustness.faults.common").show

local ARCH = { { { 0, 0 } }, { { 100, 0 }, { 50, 100 } } }
local GRID = { width = 64, height = 8, columns = 8, tags = { run = { 1, 4 }, hit = { 5, 8, direction = "pingpong" } } }
local JSON = [[{"frames": {"a": {"frame": {"x": 0, "y": 0, "w": 8, "h": 8}, "duration": 50},
  "b": {"frame": {"x": 8, "y": 0, "w": 8, "h": 8}}}, "meta": {"frameTags": [{"name": "run", "from": 0, "to": 1}]}}]]

-- stylua: ignore start
local function making(make, look)
  return function() return make, function(made) return show(look(made)) end end
end

local ASEPRITE = require "spec.support.aseprite_file" {
  width = 2, height = 2, tags = { { name = "run", from = 1, to = 2 } },
  frames = { { cels = { { w = 1, h = 1, pixels = "rgba" } } }, {} },
}
local function sheet_of(sheet) return sheet:sprite("run"):update(0.36), #sheet.frames end

local makes = {
  ["anim.clock"] = making(function() return anim.clock("30000/1001"):timecode(1800) end, tostring),
  ["anim.shake"] = making(function() return anim.shake({ seed = 3 }) end, function(shake)
    shake:add(1)
    return shake:update(0.1)
  end),
  ["anim.ease"] = making(function() return anim.ease("cubic-bezier(0.2, 0, 0, 1)") end, function(f) return f(0.3) end),
  ["anim.beat"] = making(function() return anim.beat({ length = 8 }) end, function(it) return it:update(0.3, 0.3) end),
  ["anim.parse_tempo"] = making(function() return anim.parse_tempo(midi.SONG):seconds(9) end, tostring),
  ["anim.flipbook"] = making(
    function() return anim.flipbook({ geometry = { frames = 4 }, texture = { durations = { 0.1, 0.2 } } }) end,
    function(book) return book:at(0.25) end
  ),
  ["anim.grid"] = making(function() return anim.grid(GRID) end, sheet_of),
  ["anim.parse_sheet"] = making(function() return anim.parse_sheet(JSON) end, sheet_of),
  ["anim.parse_sheet of an .aseprite file"] = making(function() return anim.parse_sheet(ASEPRITE) end, sheet_of),
  ["sheet:sprite"] = function()
    local sheet = anim.grid(GRID)
    return function() return sheet:sprite("hit") end, function(sprite) return show(sprite:update(0.45)) end
  end,
  ["states:on"] = function()
    local sprite = anim.grid(GRID):sprite()
    return function() return anim.states({ { "hit", action = true }, { "run" } }):on(sprite, {}) end, function(body)
      body:fire("hit")
      body:update(0.15)
      return show(body:state(), sprite:frame())
    end
  end,
  ["anim.group"] = making(function() return anim.group() end, function(group)
    local box = { x = 0 }
    group:to(box, 1, { x = 1 })
    group:update(0.5)
    return box.x
  end),
  ["anim.timeline"] = function()
    local box = { x = 0, y = 0, text = "", color = { 0, 0 } }
    local steps = {
      { box, 1, { x = 3, color = { 1, 2 } } }, { label = "a" }, { box, set = { y = 5 } }, { box, typewrite = "words" },
      { box, 1, path = ARCH, at = "a+=1" }, { anim.timeline({ { box, 1, { x = 9 } } }) },
    }
    return function() return anim.timeline(steps) end, function(timeline)
      timeline:seek(2.5)
      return show(box.x, box.y, box.text, box.color, timeline:duration())
    end
  end,
}

-- A group with `others` tweens under way, and a box for `act` to work on.
local function in_group(others, prepare, act)
  return function()
    local group, rest = anim.group(), {}
    local box = { x = 0, y = 0, text = "", color = { 0, 0 }, calls = 0, buffer = anim.buffer(2) }
    function box.count() box.calls = box.calls + 1 end
    for i = 1, others do
      rest[i] = { x = 0 }
      group:to(rest[i], 4, { x = i })
    end
    group:update(0.25)
    local prepared = prepare and prepare(group, box)
    local function state()
      local sum = 0
      for _, each in ipairs(rest) do sum = sum + each.x end
      local essentials = show(box.calls, sum, group:count())
      return show(box.x, box.y, box.text, box.color, box.buffer[2], essentials), essentials
    end
    return function() act(group, box, prepared) end, state, group
  end
end

local changes, plays = {}, {}

local function change(name, act, prepare)
  for _, others in ipairs({ 0, 16 }) do
    local case = in_group(others, prepare, act)
    changes[("%s beside %d"):format(name, others)] = function()
      local call, state, group = case()
      return call, function()
        group:update(0.5)
        local early = state()
        group:update(9)
        return early .. ", " .. state()
      end
    end
  end
end

local function tween(group, box) return group:to(box, 1, { x = 10 }) end

local function running(group, box)
  local handle = tween(group, box):id("old"):tag("tag"):oncomplete(box.count)
  group:update(0.125)
  return handle
end

change("group:to", tween)
change("group:to of nested fields", function(group, box) group:to(box, 1, { y = 1, color = { 1, 2 } }) end)
change("group:to of a buffer", function(group, box) group:to(box.buffer, 1, anim.buffer({ 1, 2 })) end)
change("group:to of a field that moves", function(group, box) group:to(box, 2, { x = -5 }) end, running)
change("group:from_to", function(group, box) group:from_to(box, 1, { x = 5, y = 5 }, { x = 1, y = 9 }) end)
change("group:value", function(group, box) group:value(0, 1, 1, function(value) box.x = value end) end)
change("group:typewrite", function(group, box) group:typewrite(box, "text", "some wörds", 10) end)
change("group:follow", function(group, box) group:follow(box, 1, ARCH) end)
change("group:timer", function(group, box) group:timer(0.25, box.count) end)
change("group:every", function(group, box) group:every(0.25, box.count) end)
change("group:add", function(group, box) group:add(anim.timeline({ { box, 1, { x = 4 } } })) end)
change("handle:after", function(_, _, handle) handle:after(1, { y = 3 }) end, tween)
change("handle:ease", function(_, _, handle) handle:ease("cubic-bezier(0.2, 0, 0, 1)") end, tween)
change("handle:delay", function(_, _, handle) handle:delay(0.25) end, tween)
change("handle:oncomplete", function(_, box, handle) handle:oncomplete(box.count) end, tween)
change("handle:id", function(_, _, handle) handle:id("old") end, function(group, box)
  running(group, box)
  return group:to(box, 1, { y = 1 })
end)

-- A tween that was just starting when Lua ran out of memory may leave its fields where they are.
local function play(name, prepare, act)
  for _, others in ipairs({ 0, 16 }) do
    local case = in_group(others, prepare, act or function(group) group:update(2) end)
    plays[("%s beside %d"):format(name, others)] = function()
      local call, state, group = case()
      return call, function()
        group:update(0)
        group:update(20)
        return state()
      end
    end
  end
end

local function chain(group, box)
  return tween(group, box):oncomplete(box.count):after(0.5, { y = 3, color = { 1, 1 } }):oncomplete(box.count)
end

play("group:update of new tweens", function(group, box)
  tween(group, box)
  for _ = 1, 40 do group:to({ x = 0, y = 0 }, 3, { x = 1, y = 1 }) end
end)
play("group:update of a chain", chain)
play("group:update of a takeover", function(group, box)
  running(group, box)
  group:to(box, 1, { x = -5 }):delay(0.25)
end)
play("group:update of timers", function(group, box) group:every(0.25, box.count):loop(5) end)
play("group:update of a timeline", function(group, box)
  group:add(anim.timeline({ { box, 1, { x = 4 } }, { call = box.count }, { box, typewrite = "some words" } }))
end)
play("handle:finish", chain, function(_, _, handle) handle:finish() end)

changes["sprite:play"] = function()
  local sprite = anim.grid(GRID):sprite("run")
  return function() sprite:play("hit", { next = "run" }) end, function()
    return show(sprite:update(0.15), sprite:update(0.9), sprite:tag())
  end
end

changes["beat:every"] = function()
  local beat, calls = anim.beat({}), 0
  local function count() calls = calls + 1 end
  beat:every(2, count)
  return function() beat:every(1, count) end, function()
    beat:update(4)
    return show(calls)
  end
end

-- An error ends a script, so all that can be asked is that the group goes on, and lets it go.
plays["group:script"] = function()
  local group, box, other = anim.group(), { x = 0 }, { x = 0 }
  group:to(other, 3, { x = 1 })
  local function story()
    anim.wait(anim.to(box, 1, { x = 1 }), 0.5)
    anim.wait_any(anim.timer(1, function() end), 2)
    anim.wait(anim.to(box, 1, { x = 0 }))
  end
  return function()
    local script = group:script(story)
    group:update(1.5)
    script:skip()
  end, function()
    group:update(20)
    return show(other.x, group:count(), anim.skipping())
  end
end
-- stylua: ignore end

return { makes = makes, changes = changes, plays = plays }
