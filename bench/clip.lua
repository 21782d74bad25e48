local anim = require "anim"
local baseline = require "bench.baseline.clip"

local JOINTS, KEYS, RATE, CALLS = 65, 300, 30, 300

---Thirteen chains of five joints, each of which moves and turns on every key.
---@param count integer keys
---@return string bvh
---@return integer[] parents
local function capture(count)
  local lines, parents = { "HIERARCHY" }, {}
  local channels = "CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation"
  for joint = 1, JOINTS do
    parents[joint] = joint == 1 and 0 or joint % 5 == 1 and 1 or joint - 1
    lines[#lines + 1] = ("%s j%d { OFFSET 0 1 0 %s"):format(joint == 1 and "ROOT" or "JOINT", joint, channels)
    lines[#lines + 1] = joint % 5 == 0 and ("}"):rep(joint == 5 and 4 or 5) or nil
  end
  lines[#lines + 1] = ("} MOTION Frames: %d Frame Time: %.9f"):format(count, 1 / RATE)
  for key = 1, count do
    local row = {}
    for i = 0, JOINTS * 6 - 1 do
      row[i + 1] = ("%.4f"):format(math.sin(key * 0.2 + i) * (i % 6 < 3 and 0.3 or 40))
    end
    lines[#lines + 1] = table.concat(row, " ")
  end
  return table.concat(lines, "\n"), parents
end

---@param name string
---@param time_of fun(i: integer, duration: number): number
---@return bench.Row
local function row(name, time_of)
  local function setup(scale)
    local count, calls = KEYS * scale, CALLS * scale
    local text, parents = capture(count)
    local model = anim.parse_model(text)
    local clip, pose, out = model.clips[1], model.skeleton:pose(), anim.buffer(JOINTS * 16)
    local times, keys, seeks, theirs = {}, {}, {}, {}
    for key = 1, count do
      times[key] = (key - 1) / RATE
      clip:apply(pose, times[key])
      for joint = 1, JOINTS do
        local at = #keys
        keys[at + 1], keys[at + 2], keys[at + 3] = pose:position(joint)
        keys[at + 4], keys[at + 5], keys[at + 6], keys[at + 7] = pose:rotation(joint)
      end
    end
    for i = 1, calls do
      seeks[i] = time_of(i, (count - 1) / RATE)
    end
    local sample = baseline(parents, times, keys)
    return {
      ours = function()
        for i = 1, calls do
          clip:apply(pose, seeks[i]):matrices(out)
        end
      end,
      baseline = function()
        for i = 1, calls do
          theirs = sample(seeks[i])
        end
      end,
      check = function()
        for i = 1, JOINTS * 16 do
          assert(math.abs(out[i] - theirs[16 + i]) < 1e-4, "the baseline's matrices disagree")
        end
      end,
    }
  end
  return { name = name, against = "plain Lua", items = CALLS * JOINTS, scales = true, setup = setup }
end

---@type bench.Row[]
return {
  row("a joint of a clip, to matrices, in order", function(i)
    return i / 60 + 0.004
  end),
  row("a joint of a clip, to matrices, random seeks", function(i, duration)
    return i * i * 0.6180339887 % 1 * duration
  end),
}
