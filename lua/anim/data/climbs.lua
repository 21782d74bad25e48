-- anim.climbs: the built-in climb table, as plain data to use, copy and change.
--
-- A path runs from {0, 0}, the feet at contact, to {1, 1}, standing on the ledge; the wall is at x = 0.5.
-- The hands carry weight from `grab` to `release`. A key pose is a path time and then roles. Angles are
-- radians, and the first tips a spine forward or swings a limb back. A place is {forward, up, left},
-- in metres on a body 1.8 m tall, from the `path`, `from`, `edge` or `to`. See docs/climb-poses.md.

-- stylua: ignore
local default = {
  zones = { knees = { 0.10, 0.40 }, hips = { 0.40, 0.62 }, chest = { 0.62, 0.87 }, head = { 0.87, 1.30 } },

  -- A step up: one foot goes on the ledge, and the other swings through. The hands stay free.
  {
    name = "knees", zone = "knees", moves = { "jump_on", "drop" }, duration = 0.7, clip = "knees",
    path = {
      { { 0, 0 } }, { { 0.15, 0.1 }, 0.3 }, { { 0.48, 1.04 }, { 0.25, 0.8 }, 0.7 }, { { 1, 1 }, { 0.7, 1.15 } },
    },
    events = { step = 0.32, stand = 0.9 },
    poses = {
      { 0, hips = { 0.1, path = { 0, 0.92 } }, upper_arm_l = 0.2, upper_arm_r = -0.3, forearm = -0.6,
        foot_l = { 0.3, path = { -0.02, 0.14 } }, foot_r = { from = { -0.05, 0 } } },
      { 0.2, hips = { 0.1, path = { 0, 0.92 } }, spine2 = 0.15, upper_arm_l = 0.5, upper_arm_r = -0.6, forearm = -1,
        foot_l = { edge = { -0.16, 0.08 } }, foot_r = { from = { -0.05, 0 } } },
      { 0.32, hips = { 0.3, path = { 0, 0.9 } }, spine2 = 0.2, head = -0.2, upper_arm_l = 0.6, upper_arm_r = -0.9,
        forearm = -1.2, foot_l = { edge = { 0.08, 0 } }, foot_r = { 0.4, from = { -0.05, 0.04 } } },
      { 0.58, hips = { 0.35, edge = { -0.04, 0.76 } }, spine2 = 0.15, head = -0.3, upper_arm_l = 0.1,
        upper_arm_r = -0.5, forearm = -1, foot_l = { edge = { 0.08, 0 } }, foot_r = { 0.9, edge = { -0.42, 0.02 } } },
      { 0.72, hips = { 0.15, edge = { 0.1, 0.88 } }, upper_arm_l = -0.3, upper_arm_r = 0.1, forearm = -0.7,
        foot_l = { edge = { 0.08, 0 } }, foot_r = { 0.3, edge = { 0.02, 0.16 } } },
      { 0.86, hips = { 0.05, to = { -0.06, 0.91 } }, upper_arm_l = -0.2, upper_arm_r = 0.2, forearm = -0.3,
        foot_l = { 0.4, to = { -0.18, 0.07 } }, foot_r = { to = { 0, 0 } } },
      { 1 },
    },
  },

  -- A vault: the hands strike the edge, the hips fly up, and both legs swing round one side.
  {
    name = "hips_jump", zone = "hips", moves = { "jump_on" }, duration = 1, clip = "hips_jump",
    path = {
      { { 0, 0 } }, { { 0.15, 0.25 }, 0.18 }, { { 0.45, 1.12 }, { 0.2, 1 }, 0.5 },
      { { 1, 1 }, { 0.8, 1.25 }, 0.78 }, { { 1, 1 } },
    },
    events = { grab = 0.18, release = 0.56, stand = 0.9 },
    poses = {
      { 0, hips = { 0.2, path = { 0, 0.95 } }, spine2 = 0.1, upper_arm = -0.8, forearm = -0.7,
        foot_r = { 0.4, path = { 0, 0.15 } }, foot_l = { 0.7, path = { -0.25, 0.1 } } },
      { 0.18, hips = { 0.6, edge = { -0.45, 0.06 } }, spine2 = 0.2, head = -0.5, upper_arm = -1, forearm = -0.6,
        foot = { 0.8, edge = { -0.7, -0.66 } } },
      { 0.32, hips = { 1.15, 0, -0.25, edge = { -0.38, 0.46, -0.1 } }, spine2 = 0.15, head = -0.8, upper_arm = -1.2,
        forearm = -0.3, foot_l = { 1.2, edge = { -1.05, 0.02, -0.45 } },
        foot_r = { 1.2, edge = { -1.05, 0.16, -0.4 } } },
      { 0.44, hips = { 0.85, 0, -0.6, edge = { -0.26, 0.42, -0.25 } }, spine2 = 0.2, head = { -0.6, 0, 0.3 },
        upper_arm = -0.9, forearm = -0.3, foot_l = { 0.6, edge = { -0.5, 0.02, -0.9 } },
        foot_r = { 0.6, edge = { -0.4, 0.14, -0.95 } } },
      { 0.56, hips = { 0.5, 0, -0.6, edge = { -0.1, 0.36, -0.28 } }, spine2 = 0.3, head = { -0.4, 0, 0.4 },
        upper_arm = -0.6, forearm = -0.3, foot_l = { -0.1, edge = { 0.25, 0.06, -0.7 } },
        foot_r = { -0.1, edge = { 0.32, 0.14, -0.7 } } },
      { 0.78, hips = { 0.45, to = { -0.16, 0.68 } }, spine2 = 0.2, head = -0.5, upper_arm = { -1.1, 0, 0.5 },
        forearm = -0.5, foot = { to = { 0, 0 } } },
      { 1, foot = { to = { 0, 0 } } },
    },
  },

  -- Falls onto the hands and folds at the waist, pushes back up, and gets on by one knee.
  {
    name = "hips_drop", zone = "hips", moves = { "drop" }, duration = 1.4, clip = "hips_drop",
    path = {
      { { 0, 0 } }, { { 0.1, -0.22 }, { 0.05, -0.22 }, 0.23 }, { { 0.3, 0.3 }, { 0.15, -0.2 }, 0.4 },
      { { 0.48, 1.02 }, { 0.3, 0.9 }, 0.66 }, { { 1, 1 }, { 0.75, 1.08 }, 0.89 }, { { 1, 1 } },
    },
    events = { grab = 0.13, release = 0.57, stand = 0.92 },
    poses = {
      { 0, hips = { 0.1, path = { 0, 0.98 } }, upper_arm = { -0.9, 0, 0.5 }, forearm = -0.6,
        foot = { 0.5, path = { -0.05, 0.08 } } },
      { 0.13, hips = { 0.4, path = { -0.03, 0.92 } }, spine2 = 0.2, head = -0.2, upper_arm = -0.9, forearm = -0.7,
        foot = { 0.5, path = { -0.15, 0.04 } } },
      { 0.24, hips = { 0.7, edge = { -0.36, -0.36 } }, spine2 = 0.4, head = 0.2, upper_arm = -0.6, forearm = -1.6,
        foot = { 0.7, edge = { -0.6, -1.15 } } },
      { 0.41, hips = { 0.45, edge = { -0.22, 0.06 } }, spine2 = 0.15, head = -0.3, upper_arm = -0.3,
        foot_l = { 0.8, edge = { -0.4, -0.82 } }, foot_r = { 1, edge = { -0.6, -0.55 } } },
      { 0.55, hips = { 1, edge = { -0.17, 0.4 } }, spine2 = 0.25, head = -0.6, upper_arm = -1,
        foot_l = { 0.9, edge = { -0.5, -0.4 } }, foot_r = { 1.8, edge = { -0.42, 0.02 } } },
      { 0.73, hips = { 0.45, edge = { 0, 0.5 } }, spine2 = 0.15, head = -0.3, upper_arm = -0.6, forearm = -0.8,
        foot_l = { edge = { 0.2, 0.03 } }, foot_r = { 1.6, edge = { -0.36, 0.04 } } },
      { 0.89, hips = { 0.25, to = { -0.08, 0.84 } }, upper_arm = -0.2, forearm = -0.5,
        foot_l = { to = { 0, 0 } }, foot_r = { 0.5, to = { -0.2, 0.1 } } },
      { 1 },
    },
  },

  -- A press: the jump carries the chest over the hands, the arms lock, and a foot comes up beside them.
  {
    name = "chest_jump", zone = "chest", moves = { "jump_on" }, duration = 1.4, clip = "chest_jump",
    path = {
      { { 0, 0 } }, { { 0.25, 0.36 }, { 0.15, 0.25 }, 0.31 }, { { 0.28, 0.45 }, 0.4 },
      { { 0.48, 1.02 }, { 0.3, 0.95 }, 0.58 }, { { 1, 1 }, { 0.75, 1.06 }, 0.88 }, { { 1, 1 } },
    },
    events = { grab = 0.13, release = 0.58, stand = 0.91 },
    poses = {
      { 0, hips = { 0.05, path = { 0, 0.95 } }, head = -0.1, upper_arm = -1.1, forearm = -0.9,
        foot_r = { 0.4, path = { -0.05, 0.15 } }, foot_l = { 0.7, path = { -0.2, 0.08 } } },
      { 0.15, hips = { 0.25, edge = { -0.3, -0.24 } }, spine2 = 0.2, head = -0.3, upper_arm = -0.5, forearm = -1.6,
        foot = { 0.8, edge = { -0.42, -1.08 } } },
      { 0.3, hips = { 0.25, edge = { -0.16, 0.03 } }, head = -0.25, foot = { 0.9, edge = { -0.3, -0.88 } } },
      { 0.38, hips = { 0.4, edge = { -0.2, 0.07 } }, spine2 = 0.1, head = -0.3,
        foot_r = { 0.7, -0.8, edge = { -0.38, -0.56, -0.25 } }, foot_l = { 0.9, edge = { -0.34, -0.84 } } },
      { 0.48, hips = { 0.85, edge = { -0.3, 0.27 } }, spine2 = 0.25, head = -0.6, upper_arm = -0.8,
        foot_r = { 0.2, -0.6, edge = { -0.18, 0.02, -0.45 } }, foot_l = { 0.9, edge = { -0.42, -0.6 } } },
      { 0.58, hips = { 1, edge = { -0.22, 0.42 } }, spine2 = 0.3, head = -0.7, upper_arm = -1.1,
        foot_r = { 0, -0.4, edge = { 0.08, 0, -0.32 } }, foot_l = { 0.9, edge = { -0.48, -0.36 } } },
      { 0.75, hips = { 0.55, edge = { 0, 0.72, -0.1 } }, spine2 = 0.2, head = -0.4, upper_arm = -0.6, forearm = -0.6,
        foot_r = { 0, -0.3, edge = { 0.08, 0, -0.32 } }, foot_l = { 0.6, edge = { -0.2, 0.12 } } },
      { 0.89, hips = { 0.15, to = { -0.05, 0.89 } }, upper_arm = -0.1, forearm = -0.4,
        foot_r = { 0.3, to = { -0.14, 0.06, -0.1 } }, foot_l = { to = { 0, 0 } } },
      { 1 },
    },
  },

  -- Sinks to the armpits, kicks at the wall, flops over the edge on the belly, and crawls up.
  {
    name = "chest_drop", zone = "chest", moves = { "drop" }, duration = 1.9, clip = "chest_drop",
    path = {
      { { 0, 0 } }, { { 0.15, -0.2 }, { 0.1, -0.2 }, 0.21 }, { { 0.25, 0.35 }, { 0.2, -0.2 }, 0.48 },
      { { 0.48, 1.02 }, { 0.3, 0.9 }, 0.71 }, { { 1, 1 }, { 0.75, 1.06 }, 0.92 }, { { 1, 1 } },
    },
    events = { grab = 0.1, release = 0.66, stand = 0.94 },
    poses = {
      { 0, hips = { path = { 0, 1 } }, upper_arm = { -1.5, 0, 0.4 }, forearm = -0.7,
        foot = { 0.5, path = { -0.05, 0.1 } } },
      { 0.1, hips = { 0.15, path = { 0, 0.95 } }, upper_arm = -1.2, forearm = -1,
        foot = { 0.6, path = { -0.1, 0.06 } } },
      { 0.21, hips = { 0.1, edge = { -0.27, -0.8 } }, spine2 = 0.1, head = -0.3, upper_arm = -1, forearm = -1.8,
        foot = { 0.8, edge = { -0.36, -1.68 } } },
      { 0.31, hips = { 0.3, edge = { -0.4, -0.55 } }, spine2 = 0.2, head = -0.4, upper_arm = -0.7, forearm = -1.8,
        foot_l = { 0.7, edge = { -0.5, -1.4 } }, foot_r = { -0.2, -0.5, edge = { -0.18, -1.05 } } },
      { 0.41, hips = { 0.5, edge = { -0.36, -0.24 } }, spine2 = 0.3, head = -0.4, upper_arm = -0.2, forearm = -1.8,
        foot_l = { -0.2, 0.5, edge = { -0.18, -0.8 } }, foot_r = { 0.3, edge = { -0.2, -1.05 } } },
      { 0.52, hips = { 1.25, edge = { -0.13, 0.1 } }, spine2 = 0.2, head = -0.6, forearm = -1.4,
        foot_l = { 1.3, edge = { -0.72, -0.48 } }, foot_r = { 1.7, edge = { -0.85, -0.15 } } },
      { 0.64, hips = { 1.15, edge = { -0.14, 0.42 } }, spine2 = 0.2, head = -0.6, upper_arm = -1,
        foot_l = { 1.8, edge = { -0.4, 0.02 } }, foot_r = { 1, edge = { -0.55, -0.32 } } },
      { 0.78, hips = { 0.6, edge = { 0, 0.5 } }, spine2 = 0.25, head = -0.3, upper_arm = -0.7, forearm = -0.8,
        foot_l = { 1.6, edge = { -0.36, 0.04 } }, foot_r = { edge = { 0.2, 0.03 } } },
      { 0.9, hips = { 0.3, to = { -0.08, 0.84 } }, upper_arm = -0.2, forearm = -0.5,
        foot_l = { 0.5, to = { -0.2, 0.1 } }, foot_r = { to = { 0, 0 } } },
      { 1 },
    },
  },

  -- Lands on the wall with a foot, leans back from the hands, and runs up it into a squat on top.
  {
    name = "head_jump", zone = "head", moves = { "jump_on" }, duration = 1.7, clip = "head_jump",
    path = {
      { { 0, 0 } }, { { 0.25, 0.2 }, { 0.2, 0.15 }, 0.19 }, { { 0.3, 0.55 }, 0.49 },
      { { 0.48, 1.02 }, { 0.3, 0.95 }, 0.66 }, { { 1, 1 }, { 0.75, 1.04 }, 0.91 }, { { 1, 1 } },
    },
    events = { grab = 0.12, release = 0.66, stand = 0.93 },
    poses = {
      { 0, hips = { path = { 0, 0.95 } }, head = -0.4, upper_arm = -2.2, forearm = -0.6,
        foot_l = { 0.2, path = { 0.02, 0.3 } }, foot_r = { 0.7, path = { -0.2, 0.08 } } },
      { 0.15, hips = { 0.1, edge = { -0.55, -0.8 } }, spine2 = 0.2, head = -0.6, upper_arm = -2.4, forearm = -0.3,
        foot_l = { -0.8, 0.3, edge = { -0.14, -1.2 } }, foot_r = { 0.5, edge = { -0.5, -1.56 } } },
      { 0.28, hips = { 0.3, edge = { -0.58, -0.58 } }, spine2 = 0.25, head = -0.6, upper_arm = -2, forearm = -0.8,
        foot_l = { -0.6, 0.3, edge = { -0.14, -1.2 } }, foot_r = { -0.8, -0.3, edge = { -0.14, -0.85 } } },
      { 0.41, hips = { 0.55, edge = { -0.48, -0.16 } }, spine2 = 0.3, head = -0.6, upper_arm = -0.8, forearm = -1.5,
        foot_l = { 0.5, edge = { -0.45, -0.95 } }, foot_r = { -0.3, -0.3, edge = { -0.14, -0.85 } } },
      { 0.52, hips = { 0.85, edge = { -0.36, 0.22 } }, spine2 = 0.25, head = -0.6, upper_arm = -0.8,
        foot_l = { 0.8, edge = { -0.6, -0.55 } }, foot_r = { 0.2, -0.4, edge = { -0.22, -0.28, -0.05 } } },
      { 0.64, hips = { 1.05, edge = { -0.25, 0.42 } }, spine2 = 0.3, head = -0.7, upper_arm = -1.1,
        foot_l = { 1, edge = { -0.62, -0.2 } }, foot_r = { edge = { 0.06, 0 } } },
      { 0.79, hips = { 0.6, edge = { 0, 0.66 } }, spine2 = 0.2, head = -0.4, upper_arm_l = -0.9, upper_arm_r = 0.1,
        forearm = -0.9, foot_l = { 0.5, edge = { -0.16, 0.14 } }, foot_r = { edge = { 0.06, 0 } } },
      { 0.91, hips = { 0.15, to = { -0.05, 0.89 } }, forearm = -0.4,
        foot_l = { to = { 0, 0 } }, foot_r = { 0.3, to = { -0.15, 0.06 } } },
      { 1 },
    },
  },

  -- A hang and pull: straight arms, then the chin, then a press, with the legs together and still.
  {
    name = "head_jump_up", zone = "head", moves = { "jump_up" }, duration = 2.1, clip = "head_jump_up",
    path = {
      { { 0, 0 } }, { { 0.15, 0.04 }, { 0, 0.05 }, 0.1 }, { { 0.25, 0.01 }, 0.19 }, { { 0.25, 0.58 }, 0.56 },
      { { 0.48, 1.02 }, { 0.3, 0.95 }, 0.7 }, { { 1, 1 }, { 0.75, 1.04 }, 0.92 }, { { 1, 1 } },
    },
    events = { grab = 0.1, release = 0.7, stand = 0.93 },
    poses = {
      { 0, hips = { path = { 0, 0.97 } }, head = -0.5, upper_arm = { -2.8, 0, 0.1 }, forearm = -0.2,
        foot = { 0.7, path = { -0.02, 0.04 } } },
      { 0.1, hips = { path = { 0, 0.97 } }, head = -0.5, upper_arm = -2.8, forearm = -0.2,
        foot = { 0.8, path = { -0.04, 0.04 } } },
      { 0.18, hips = { path = { 0, 0.94 } }, head = -0.4, upper_arm = -2.8, forearm = -0.2,
        foot = { 0.8, path = { -0.04, 0.02 } } },
      { 0.35, hips = { -0.1, edge = { -0.2, -0.52 } }, spine2 = 0.15, head = -0.2, upper_arm = -0.8, forearm = -2,
        foot = { 0.9, edge = { -0.3, -1.43 } } },
      { 0.45, hips = { 0.45, edge = { -0.26, -0.24 } }, spine2 = 0.3, head = -0.4, forearm = -1.9,
        foot = { 0.9, edge = { -0.28, -1.15 } } },
      { 0.55, hips = { 0.35, edge = { -0.18, 0.05 } }, spine2 = 0.1, head = -0.3, upper_arm = -0.3,
        foot = { 1, edge = { -0.4, -0.84 } } },
      { 0.63, hips = { 1, edge = { -0.34, 0.35 } }, spine2 = 0.3, head = -0.6, upper_arm = -1,
        foot = { 0.8, edge = { -0.48, -0.14 } } },
      { 0.7, hips = { 1.05, edge = { -0.24, 0.44 } }, spine2 = 0.35, head = -0.7, upper_arm = -1.1,
        foot = { 0.1, edge = { -0.02, 0.04 } } },
      { 0.82, hips = { 0.7, to = { -0.2, 0.54 } }, spine2 = 0.2, head = -0.5, upper_arm = -1.2, forearm = -0.4,
        foot = { to = { 0, 0 } } },
      { 1, foot = { to = { 0, 0 } } },
    },
  },

  -- The grab while falling: drops to straight arms, swings, then hooks a heel over and rolls up after it.
  {
    name = "head_drop", zone = "head", moves = { "drop" }, duration = 2.4, clip = "head_drop",
    path = {
      { { 0, 0 } }, { { 0.15, -0.2 }, { 0.05, -0.2 }, 0.16 }, { { 0.2, -0.12 }, { 0.3, -0.2 }, 0.3 },
      { { 0.25, 0.5 }, 0.57 }, { { 0.48, 1.02 }, { 0.3, 0.95 }, 0.73 }, { { 1, 1 }, { 0.75, 1.04 }, 0.93 },
      { { 1, 1 } },
    },
    events = { grab = 0.08, release = 0.73, stand = 0.95 },
    poses = {
      { 0, hips = { path = { 0, 1.04 } }, head = -0.4, upper_arm = { -2.4, 0, 0.3 }, forearm = -0.7,
        foot_r = { 0.6, path = { -0.1, 0.3 } }, foot_l = { 0.7, path = { -0.25, 0.2 } } },
      { 0.08, hips = { 0.1, path = { 0, 1.08 } }, head = -0.5, upper_arm = -2.4, forearm = -0.7,
        foot = { 0.7, path = { -0.25, 0.25 } } },
      { 0.16, hips = { edge = { -0.18, -1.05 } }, head = 0.15, upper_arm = -2.9,
        foot = { 0.8, edge = { -0.18, -1.98 } } },
      { 0.27, hips = { 0.25, edge = { -0.32, -1.02 } }, spine2 = -0.15, head = -0.6, upper_arm = -2.9,
        foot_r = { 1.2, edge = { -0.72, -1.76 } }, foot_l = { 1, edge = { -0.58, -1.88 } } },
      { 0.41, hips = { -0.1, 0, -0.3, edge = { -0.36, -0.58, -0.1 } }, spine2 = 0.3, head = -0.3, upper_arm = -1.2,
        forearm = -1.8, foot_r = { 0, -1, edge = { -0.26, -0.8, -0.55 } }, foot_l = { 0.7, edge = { -0.3, -1.45 } } },
      { 0.5, hips = { 0.2, 0, -0.55, edge = { -0.34, -0.3, -0.22 } }, spine2 = 0.3, head = { -0.3, 0, 0.3 },
        upper_arm = -0.6, forearm = -1.9,
        foot_r = { 0, -0.9, edge = { -0.12, 0.06, -0.75 } }, foot_l = { 0.7, edge = { -0.34, -1.2, -0.2 } } },
      { 0.62, hips = { 0.9, 0, -0.3, edge = { -0.24, 0.14, -0.2 } }, spine2 = 0.25, head = -0.6, forearm = -1.2,
        foot_r = { 0, -0.7, edge = { 0.08, 0, -0.6 } }, foot_l = { 0.9, edge = { -0.42, -0.72, -0.15 } } },
      { 0.73, hips = { 1.05, 0, -0.1, edge = { -0.18, 0.44, -0.18 } }, spine2 = 0.3, head = -0.7, upper_arm = -1.1,
        foot_r = { 0, -0.6, edge = { 0.08, 0, -0.6 } }, foot_l = { 0.9, edge = { -0.4, -0.06, -0.05 } } },
      { 0.85, hips = { 0.6, to = { -0.16, 0.62, -0.12 } }, spine2 = 0.2, head = -0.3, upper_arm = -0.6, forearm = -0.6,
        foot_r = { 0, -0.5, edge = { 0.1, 0.02, -0.5 } }, foot_l = { to = { 0, 0 } } },
      { 1, foot = { to = { 0, 0 } } },
    },
  },

  -- The jumps that lead to a ledge. Each ends in the air, with the arms ready for it.
  jumps = {
    up = {
      name = "up", duration = 0.6, clip = "jump_up",
      path = { { { 0, 0 } }, { { 0, 0 }, 0.4 }, { { 0.4, 1 }, { 0.05, 0.95 }, 0.9 }, { { 1, 1 } } },
      events = { takeoff = 0.4 },
      poses = {
        { 0, foot = { from = { 0, 0 } } },
        { 0.26, hips = { 0.6, from = { -0.16, 0.66 } }, spine2 = 0.15, head = -0.7, upper_arm = 0.6, forearm = -0.3,
          foot = { from = { 0, 0 } } },
        { 0.45, hips = { 0.05, path = { 0, 0.96 } }, head = -0.4, upper_arm = -1.6, forearm = -0.7,
          foot = { 0.6, path = { 0, 0.03 } } },
        { 1, hips = { path = { 0, 0.97 } }, head = -0.5, upper_arm = { -2.8, 0, 0.1 }, forearm = -0.2,
          foot = { 0.7, path = { -0.02, 0.04 } } },
      },
    },
    forward = {
      name = "forward", duration = 0.65, clip = "jump_forward",
      path = {
        { { 0, 0 } }, { { 0, 0 }, 0.25 }, { { 0.5, 1.05 }, { 0.25, 0.8 }, 0.62 }, { { 1, 1 }, { 0.75, 1.3 } },
      },
      events = { takeoff = 0.25 },
      poses = {
        { 0, foot = { from = { 0, 0 } } },
        { 0.2, hips = { 0.5, from = { 0.05, 0.74 } }, head = -0.4, upper_arm_l = -0.4, upper_arm_r = 0.5,
          forearm = -0.8, foot = { from = { 0, 0 } } },
        { 0.55, hips = { 0.2, path = { 0, 0.95 } }, head = -0.2, upper_arm_l = 0.5, upper_arm_r = -1.2, forearm = -1.1,
          foot_l = { 0.3, path = { 0.22, 0.38 } }, foot_r = { 1.1, path = { -0.55, 0.22 } } },
        { 1, hips = { 0.05, path = { 0, 0.95 } }, head = -0.1, upper_arm = -1, forearm = -1.4,
          foot_l = { 0.3, path = { 0, 0.2 } }, foot_r = { 0.7, path = { -0.2, 0.08 } } },
      },
    },
  },
}

return { default = default }
