-- Measures a routine's steps on a skeleton, against the routine's own table.
local anim = require "anim"
local rig = require "spec.support.bodies.rig"
local rotation = require "anim.rig.rotation"

local footwork = {}

-- One foot's moves over three passes, in order.
local function moves_of(data, foot)
  local moves = {}
  for pass = 0, 2 do
    for _, step in ipairs(data.footwork) do
      if step[2] == foot or step[2] == "both" then
        local stays = step.pivot and not (step.x or step.y or step.z or step.turn or step.lift)
        local beat = step[1] + pass * data.beats
        moves[#moves + 1] = { beat = beat, start = beat - (step.time or 0.5), stays = stays, aloft = step.y }
      end
    end
  end
  table.sort(moves, function(a, b)
    return a.beat < b.beat
  end)
  return moves
end

-- Gives the most that a planted foot moves between two steps, in the figure's metres, and the most
-- seconds from a step's beat to when its foot comes to rest. `pose_at(seconds)` gives the pose.
function footwork.measure(skeleton, data, pose_at)
  local qx, qy, qz, qw, metre = skeleton:figure()
  local routine, own = anim.routine(data), skeleton:pose("stance")
  local function place(joint, beat)
    local seconds = beat * 60 / data.bpm
    local p = rig.place(pose_at and pose_at(seconds) or routine:apply(own:reset(), seconds), joint)
    return { rotation.turn(-qx, -qy, -qz, qw, p[1] / metre, p[2] / metre, p[3] / metre) }
  end
  local slide, late = 0, 0
  for foot, side in pairs({ left = "_l", right = "_r" }) do
    local moves, ankle, toes = moves_of(data, foot), "foot" .. side, skeleton:role("toes" .. side)
    for i = 2, #moves - 1 do
      local move, after = moves[i], moves[i + 1]
      if not move.aloft then
        -- In a pivot only the ball of the foot holds still.
        local joint = after.stays and toes or ankle
        local stop = joint == ankle and math.max(after.start, move.beat) or after.beat
        local landed = place(joint, move.beat)
        for k = 1, 8 do
          slide = math.max(slide, rig.distance(landed, place(joint, move.beat + (stop - move.beat) * k / 8)))
        end
        local early, rest = 0, place(ankle, move.beat)
        while not move.stays and early < 0.1 do
          early = early + 0.002
          if rig.distance(rest, place(ankle, move.beat - early * data.bpm / 60)) > 0.001 then
            break
          end
        end
        late = math.max(late, early)
      end
    end
  end
  return slide, late
end

local function along_floor(a, b)
  return math.sqrt((a[1] - b[1]) ^ 2 + (a[3] - b[3]) ^ 2)
end

-- Gives a function to show each frame's pose of the built-in figure to. That gives how far its feet
-- have slid so far. A foot that pivots or rolls holds its ball or its heel still.
function footwork.slip_meter()
  local last, slid = {}, 0
  return function(pose)
    for _, foot in ipairs({ "foot_l", "foot_r" }) do
      local ankle, facing, now = rig.place(pose, foot), rig.facing(pose, foot), {}
      for i, z in ipairs({ 0.14, -0.04 }) do
        local offset = rig.rotate(facing, { 0, -0.08, z })
        now[i] = { ankle[1] + offset[1], ankle[2] + offset[2], ankle[3] + offset[3] }
      end
      local before = last[foot]
      if before and math.max(math.min(now[1][2], now[2][2]), math.min(before[1][2], before[2][2])) < 0.002 then
        slid = slid + math.min(along_floor(now[1], before[1]), along_floor(now[2], before[2]))
      end
      last[foot] = now
    end
    return slid
  end
end

return footwork
