-- anim.routines: the built-in dances, as plain tables to use, copy and change.

local PI = math.pi

-- Arms that several poses share.
-- stylua: ignore start
local ON_HIP = { 0.08, -0.66, 0.08, elbow = { 1, 0, -0.3 }, hand = "fist", wrist = 0.4 }
local FORWARD = { -0.05, -0.3, 0.55, elbow = { 0.3, -1, -0.3 }, hand = "fist" }
local BACK = { 0.12, -0.66, -0.05, elbow = { 0.3, 0, -1 }, hand = "fist" }
local WIDE = { 0.92, -0.2, 0.15, elbow = { 0, -0.5, -1 }, hand = "relaxed" }

---@type table<string, anim.RoutineData>
local routines = {}

-- Step and touch from side to side, with a bounce and pumping arms.
routines.groove = {
  bpm = 112, beats = 4, hip_bob = -0.025, spine_pitch = 0.06, head_bob = 0.12,
  footwork = {
    { 0, "left", x = 0.2 }, { 1, "right", x = 0.24, on = "toe" },
    { 2, "right", x = -0.2 }, { 3, "left", x = -0.24, on = "toe" },
  },
  poses = {
    { 0, shift = { 0, -0.08, 0 }, chest = { 0.1, 0, 0 }, arms = { 0.25, -0.55, 0.35, hand = "fist" } },
    { 1, shift = { 0, -0.03, 0 }, hips = { 0, 0.2, 0.08 }, chest = { 0.05, 0.15, -0.2 }, left = BACK, right = FORWARD },
    { 2, shift = { 0, -0.08, 0 }, chest = { 0.1, 0, 0 }, arms = { 0.25, -0.55, 0.35, hand = "fist" } },
    { 3, shift = { 0, -0.03, 0 }, hips = { 0, -0.2, -0.08 }, chest = { 0.05, -0.15, 0.2 },
      left = FORWARD, right = BACK },
  },
}

-- Right angles, snapped to and held.
local UP = { 0.53, 0.47, 0, elbow = { 1, -1, 0 }, hand = "open" }
local DOWN = { 0.53, -0.47, 0, elbow = { 1, 1, 0 }, hand = "open" }
local LEVEL = { 0.53, 0, 0.47, elbow = { 1, 0, -1 }, hand = "open" }
local TRAY = { 0.04, -0.53, 0.47, elbow = { 0, -1, -1 }, hand = "open" }
routines.robot = {
  bpm = 120, beats = 8,
  footwork = {
    { 0, "left", x = 0.1, time = 0.3, lift = 0.04 }, { 4, "left", x = 0.04, time = 0.3, lift = 0.04 },
    { 2, "right", x = -0.1, time = 0.3, lift = 0.04 }, { 6, "right", x = -0.04, time = 0.3, lift = 0.04 },
  },
  poses = {
    { 0, time = 0.3, arms = TRAY },
    { 1, time = 0.3, arms = TRAY, chest = { 0, 0.8, 0 } },
    { 2, time = 0.3, left = UP, right = DOWN, head = { 0, 1.1, 0 } },
    { 2.85, time = 0.15, arms = LEVEL },
    { 3, time = 0.15, left = DOWN, right = UP, head = { 0, -1.1, 0 } },
    { 4, time = 0.3, arms = TRAY, hips = { 0.5, 0, 0 }, shift = { 0, 0, -0.08 } },
    { 5, time = 0.3, arms = TRAY, chest = { 0, -0.8, 0 } },
    { 6, time = 0.3, arms = DOWN },
    { 6.85, time = 0.15, arms = LEVEL },
    { 7, time = 0.15, arms = UP },
  },
}

-- A whole turn on the toes in four steps. The gaze stays on the front, and then whips round to it.
local ROUND = { -0.15, 0.85, 0.1, elbow = { 1, 0, 0 }, hand = "relaxed", wrist = 0.5 }
routines.twirl = {
  bpm = 120, beats = 4, turn = 2 * PI,
  footwork = {
    { 0, "left", turn = 0.25 * PI, on = "toe", time = 0.9 }, { 1, "right", turn = 0.75 * PI, on = "toe", time = 0.9 },
    { 2, "left", turn = 1.25 * PI, on = "toe", time = 0.9 }, { 3, "right", turn = 1.75 * PI, on = "toe", time = 0.9 },
    { 1, "left", pivot = 0.5 * PI, on = "toe", time = 0.9 }, { 2, "right", pivot = 0.5 * PI, on = "toe", time = 0.9 },
    { 3, "left", pivot = 0.5 * PI, on = "toe", time = 0.9 }, { 0, "right", pivot = 0.5 * PI, on = "toe", time = 0.9 },
  },
  poses = {
    { 0, shift = { 0, 0.04, 0 }, arms = WIDE, head = { 0, -0.7, 0 } },
    { 0.7, shift = { 0, 0.06, 0 }, left = ROUND, right = WIDE, head = { 0, -1.4, 0 } },
    { 2.2, shift = { 0, 0.06, 0 }, arms = ROUND, head = { 0, 1.4, 0 } },
    { 3, shift = { 0, 0.04, 0 }, arms = WIDE, head = { 0, 0.75, 0 } },
  },
}

-- On the spot: knees high, back straight, and straight arms swinging wide.
local AHEAD = { 0.05, -0.2, 0.97, elbow = { 0.2, -1, 0 }, hand = "fist" }
local BEHIND = { 0.12, -0.78, -0.6, elbow = { 0.2, 0.5, -1 }, hand = "fist" }
local HANGING = { 0.1, -0.93, 0.2, elbow = { 0.2, -0.3, -1 }, hand = "fist" }
routines.march = {
  bpm = 120, beats = 2,
  footwork = {
    { 0, "left" }, { 0.5, "right", y = 0.38, z = 0.25, on = "toe", time = 0.45 },
    { 1, "right" }, { 1.5, "left", y = 0.38, z = 0.25, on = "toe", time = 0.45 },
  },
  poses = {
    { 0, arms = HANGING }, { 1, arms = HANGING },
    { 0.5, left = AHEAD, right = BEHIND, chest = { -0.06, -0.12, 0 } },
    { 1.5, left = BEHIND, right = AHEAD, chest = { -0.06, 0.12, 0 } },
  },
}

-- Fists punch the air in turn, and then both go up with a jump.
local PUNCH = { 0.35, 0.92, 0.1, elbow = { 1, 0, 0.3 }, hand = "fist", shrug = 0.25 }
local READY = { 0.25, 0.15, 0.35, elbow = { 0.6, -1, 0.2 }, hand = "fist" }
routines.cheer = {
  bpm = 132, beats = 4,
  footwork = { { 3, "both", lift = 0.22, time = 0.75 } },
  poses = {
    { 0, left = PUNCH, right = READY, chest = { -0.1, 0, 0.12 }, head = { -0.25, 0, 0 } },
    { 0.5, arms = READY, shift = { 0, -0.08, 0 } },
    { 1, left = READY, right = PUNCH, chest = { -0.1, 0, -0.12 }, head = { -0.25, 0, 0 } },
    { 1.9, arms = READY, shift = { 0, -0.16, -0.04 }, chest = { 0.25, 0, 0 } },
    { 2.5, arms = PUNCH, chest = { -0.15, 0, 0 }, head = { -0.3, 0, 0 } },
    { 3, arms = PUNCH, shift = { 0, -0.03, 0 }, head = { -0.2, 0, 0 } },
    { 3.4, arms = READY, shift = { 0, -0.13, -0.03 }, chest = { 0.15, 0, 0 } },
  },
}

-- Feet wide and one hand making horns, while the back whips the head down on each beat.
routines.headbang = {
  bpm = 138, beats = 4, lag = 0.015, hip_bob = -0.025, hip_pitch = 0.12, spine_pitch = 0.45, head_bob = 0.55,
  footwork = { { 0, "left", x = 0.14, z = 0.14, pivot = 0.2, lift = 0.04 },
    { 2, "right", x = -0.14, z = -0.14, pivot = -0.2, lift = 0.04 } },
  poses = {
    { 0, shift = { 0, -0.08, -0.05 }, hips = { 0.15, 0, 0 }, chest = { 0.25, 0, 0 }, head = { 0.1, 0, 0 },
      left = BACK, right = { 0.35, 0.65, 0.4, elbow = { 1, -0.5, 0.3 }, hand = "horns" } },
  },
}

-- The hips circle under a level chest, and both arms ripple to one side and then the other.
local function ripple(out, up)
  return { out, up, 0.2, elbow = { 0, -0.6, -1 }, hand = "open", wrist = 4 * up }
end
local function across(up)
  return { -0.3, up - 0.05, 0.42, elbow = { 1, -0.2, 0 }, hand = "open", wrist = 4 * up }
end
routines.hula = {
  bpm = 96, beats = 8, lag = 0, hip_swing = 0.13, hip_roll = -0.35, spine_roll = 0.25,
  footwork = {
    { 0, "left", x = 0.06, lift = 0.03 }, { 1, "right", x = 0.03, lift = 0.03 },
    { 4, "right", x = -0.06, lift = 0.03 }, { 5, "left", x = -0.03, lift = 0.03 },
  },
  poses = {},
}
for beat = 0, 7 do
  local up, front, to_left = beat % 2 == 0 and 0.1 or -0.1, beat % 2 == 0 and 1 or -1, beat < 4
  routines.hula.poses[beat + 1] = {
    beat, shift = { 0, -0.11, 0.06 * front }, hips = { -0.15 * front, 0, 0 }, chest = { 0.12 * front, 0, 0 },
    head = { 0, to_left and 0.7 or -0.7, 0 },
    left = to_left and ripple(0.9, up) or across(up), right = to_left and across(up) or ripple(0.9, up),
  }
end

-- The feet and the hips swivel against the shoulders, sinking and rising over eight beats.
routines.twist = { bpm = 168, beats = 8, footwork = {}, poses = {} }
for beat = 0, 7 do
  local way, low = beat % 2 == 0 and 1 or -1, 1 - math.abs(beat - 4) / 4
  local near, far = { -0.15, -0.38, 0.52, hand = "fist" }, { 0.5, -0.42, 0.25, hand = "fist" }
  routines.twist.footwork[beat + 1] = { beat, "both", pivot = 0.6 * way, on = "toe", time = 1 }
  routines.twist.poses[beat + 1] = {
    beat, shift = { -0.06 * way, -0.04 - 0.24 * low, -0.05 * low }, hips = { 0.15 + 0.2 * low, 0.1 * way, 0 },
    chest = { 0.05, -1.05 * way, 0 }, head = { -0.15 - 0.2 * low, 0.35 * way, 0 },
    left = way > 0 and near or far, right = way > 0 and far or near,
  }
end

-- A slow lean from side to side, with both hands waving overhead.
local function aloft(out)
  return { out, 0.8, 0.12, elbow = { 1, 0, 0.3 }, hand = "open", shrug = 0.15 }
end
routines.sway = {
  bpm = 54, beats = 2,
  footwork = {
    { 0, "right", pivot = 0, on = "toe" }, { 0.5, "both", pivot = 0 },
    { 1, "left", pivot = 0, on = "toe" }, { 1.5, "both", pivot = 0 },
  },
  poses = {
    { 0, shift = { 0.09, -0.01, 0 }, chest = { 0, 0, -0.35 }, head = { 0, 0, -0.15 },
      left = aloft(0.5), right = aloft(-0.2) },
    { 1, shift = { -0.09, -0.01, 0 }, chest = { 0, 0, 0.35 }, head = { 0, 0, 0.15 },
      left = aloft(-0.2), right = aloft(0.5) },
  },
}

-- Forward, side, close; back, side, close: a square on the floor, with the arms swinging low.
routines.box_step = {
  bpm = 116, beats = 8, hip_bob = -0.012, arm_beats = 4, arm_out = 0.25, arm_swing = -0.35, elbow = 0.9,
  footwork = {
    { 0, "left", x = 0.2, z = 0.25, time = 0.9 }, { 2, "right", x = -0.2, z = 0.25, time = 1.2 },
    { 3, "left", x = -0.2, z = 0.25, time = 0.8 }, { 4, "right", x = -0.2, z = -0.25, time = 0.9 },
    { 6, "left", x = 0.2, z = -0.25, time = 1.2 }, { 7, "right", x = 0.2, z = -0.25, time = 0.8 },
  },
  poses = { { 0, shift = { 0, -0.03, 0 }, arms = { hand = "relaxed" } } },
}

-- Side, cross behind, side, touch; and back the other way.
routines.grapevine = {
  bpm = 120, beats = 8, hip_bob = -0.015,
  footwork = {
    { 0, "left", x = -0.05, time = 0.7 }, { 1, "right", x = 0.4, z = -0.2, on = "toe", time = 0.8 },
    { 2, "left", x = 0.5, time = 0.8 }, { 3, "right", x = 0.53, on = "toe", time = 0.7 },
    { 4, "right", x = 0.05, time = 0.7 }, { 5, "left", x = -0.4, z = -0.2, on = "toe", time = 0.8 },
    { 6, "right", x = -0.5, time = 0.8 }, { 7, "left", x = -0.53, on = "toe", time = 0.7 },
  },
  poses = {
    { 0, shift = { 0, -0.04, 0 }, arms = WIDE },
    { 1, shift = { 0, -0.06, 0 }, hips = { 0, -0.3, 0 }, chest = { 0, 0.25, 0 }, arms = WIDE },
    { 2, shift = { 0, -0.04, 0 }, arms = WIDE },
    { 3, clap = true },
    { 4, shift = { 0, -0.04, 0 }, arms = WIDE },
    { 5, shift = { 0, -0.06, 0 }, hips = { 0, 0.3, 0 }, chest = { 0, -0.25, 0 }, arms = WIDE },
    { 6, shift = { 0, -0.04, 0 }, arms = WIDE },
    { 7, clap = true },
  },
}

-- One knee comes up as the other foot skips back, so it runs and gets nowhere.
routines.running_man = {
  bpm = 108, beats = 2,
  footwork = {
    { 0, "left", z = 0.28, time = 0.4 }, { 0, "right", z = -0.4, on = "toe", time = 0.3, lift = 0.03 },
    { 0.5, "left", time = 0.3, lift = 0.03 }, { 0.5, "right", y = 0.34, z = 0.08, on = "toe", time = 0.4 },
    { 1, "right", z = 0.28, time = 0.4 }, { 1, "left", z = -0.4, on = "toe", time = 0.3, lift = 0.03 },
    { 1.5, "right", time = 0.3, lift = 0.03 }, { 1.5, "left", y = 0.34, z = 0.08, on = "toe", time = 0.4 },
  },
  poses = {
    { 0, shift = { 0, -0.1, 0 }, hips = { 0.15, 0, 0 }, chest = { 0.2, 0.2, 0 }, left = BACK, right = FORWARD },
    { 0.5, shift = { 0, -0.04, 0 }, hips = { 0.08, 0, 0 }, chest = { 0.2, 0, 0 },
      arms = { 0.05, -0.45, 0.35, hand = "fist" } },
    { 1, shift = { 0, -0.1, 0 }, hips = { 0.15, 0, 0 }, chest = { 0.2, -0.2, 0 }, left = FORWARD, right = BACK },
    { 1.5, shift = { 0, -0.04, 0 }, hips = { 0.08, 0, 0 }, chest = { 0.2, 0, 0 },
      arms = { 0.05, -0.45, 0.35, hand = "fist" } },
  },
}

-- One hand on the hip, and the other pointing to the sky and then across to the floor.
routines.disco = {
  bpm = 116, beats = 2,
  footwork = { { 0, "right", x = -0.16, on = "toe", lift = 0.04 }, { 1, "right", pivot = 0 },
    { 1, "left", x = 0.08, lift = 0.03, time = 0.4 } },
  poses = {
    { 0, time = 0.7, shift = { 0.08, -0.02, 0 }, hips = { 0, 0, 0.16 }, chest = { -0.1, -0.1, -0.25 },
      head = { -0.3, -0.5, 0 },
      left = ON_HIP, right = { 0.55, 0.82, 0.1, elbow = { 1, -0.5, 0 }, hand = "point", shrug = 0.2 } },
    { 1, time = 0.7, shift = { -0.06, -0.08, 0 }, hips = { 0, 0.15, -0.14 }, chest = { 0.2, 0.3, 0.1 },
      head = { 0.25, 0.3, 0 },
      left = ON_HIP, right = { -0.42, -0.6, 0.66, elbow = { 1, -0.3, 0.3 }, hand = "point" } },
  },
}

-- In three: down on the first beat and up on the toes for two, holding a partner and turning a
-- quarter in each bar.
local LEAD = { 0.68, 0.25, 0.38, elbow = { 0.5, -1, -0.2 }, hand = "relaxed" }
local HOLD = { -0.15, -0.08, 0.7, elbow = { 1, -0.2, 0 }, hand = "open" }
routines.waltz = {
  bpm = 138, beats = 6, turn = PI,
  footwork = {
    { 0, "left", x = 0.05, z = 0.25, turn = PI / 8, time = 0.9 },
    { 1, "right", x = 0.03, z = 0.5, turn = 3 * PI / 8, on = "toe", time = 0.9 },
    { 1, "left", pivot = PI / 4, on = "toe", time = 0.9 },
    { 2, "left", x = 0.03, z = 0.5, turn = PI / 2, on = "toe", time = 0.9 }, { 2, "right", pivot = PI / 8, time = 0.9 },
    { 3, "right", x = -0.25, z = 0.5, turn = 5 * PI / 8, time = 0.9 },
    { 4, "left", x = -0.05, z = 0.2, turn = 7 * PI / 8, on = "toe", time = 0.9 },
    { 4, "right", pivot = PI / 4, on = "toe", time = 0.9 },
    { 5, "right", x = -0.05, z = 0.2, turn = PI, on = "toe", time = 0.9 }, { 5, "left", pivot = PI / 8, time = 0.9 },
  },
  poses = {
    { 0, shift = { 0, -0.08, 0 }, chest = { -0.1, 0, 0 }, head = { -0.1, 0.5, 0 }, left = LEAD, right = HOLD },
    { 1.6, shift = { 0, 0.05, 0 }, chest = { -0.12, 0, -0.12 }, head = { -0.1, 0.5, 0 }, left = LEAD, right = HOLD },
    { 3, shift = { 0, -0.08, 0 }, chest = { -0.1, 0, 0 }, head = { -0.1, 0.5, 0 }, left = LEAD, right = HOLD },
    { 4.6, shift = { 0, 0.05, 0 }, chest = { -0.12, 0, 0.12 }, head = { -0.1, 0.5, 0 }, left = LEAD, right = HOLD },
  },
}

-- A heel taps out in front while the hands clap on every beat.
local APART = { 0.3, -0.2, 0.55, elbow = { 0.3, -1, -0.3 }, hand = "open" }
routines.clap = {
  bpm = 104, beats = 4, hip_bob = -0.02, head_bob = 0.1,
  footwork = {
    { 0, "left", x = 0.05, z = 0.22, on = "heel" }, { 1, "left" },
    { 2, "right", x = -0.05, z = 0.22, on = "heel" }, { 3, "right" },
  },
  poses = {},
}
for beat = 0, 3 do
  local chest = { 0.05, 0, beat < 2 and -0.1 or 0.1 }
  routines.clap.poses[2 * beat + 1] = { beat, time = 0.35, clap = true, shift = { 0, -0.04, 0 }, chest = chest }
  routines.clap.poses[2 * beat + 2] = { beat + 0.55, time = 0.45, arms = APART, shift = { 0, -0.04, 0 }, chest = chest }
end

-- A knee and then a high kick with each leg, hands on hips.
routines.can_can = {
  bpm = 132, beats = 8, hip_bob = -0.02,
  footwork = {
    { 0, "left", y = 0.42, z = 0.22, on = "toe", time = 0.8 }, { 1, "left", time = 0.7 },
    { 2, "left", y = 1.1, z = 0.82, on = "heel", time = 0.9 }, { 3, "left", time = 0.8 },
    { 4, "right", y = 0.42, z = 0.22, on = "toe", time = 0.8 }, { 5, "right", time = 0.7 },
    { 6, "right", y = 1.1, z = 0.82, on = "heel", time = 0.9 }, { 7, "right", time = 0.8 },
  },
  poses = {
    { 1, arms = ON_HIP }, { 2, arms = ON_HIP, hips = { -0.25, 0, 0 }, chest = { 0.12, 0, 0 } }, { 3, arms = ON_HIP },
    { 5, arms = ON_HIP }, { 6, arms = ON_HIP, hips = { -0.25, 0, 0 }, chest = { 0.12, 0, 0 } }, { 7, arms = ON_HIP },
  },
}
-- stylua: ignore end

-- No two routines share a table, so changing one leaves the others alone.
local function unshared(value)
  if type(value) ~= "table" then
    return value
  end
  local copy = {}
  for key, item in pairs(value) do
    copy[key] = unshared(item)
  end
  return copy
end

for name, routine in pairs(routines) do
  routine.name = name
end

return unshared(routines)
