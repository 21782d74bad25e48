-- Routines of waves alone, for what does not step.
-- stylua: ignore
return {
  groove = {
    bpm = 112, shape = 1.4, hip_swing = 0.07, hip_bob = 0.025, hip_roll = 0.09, hip_yaw = 0.22,
    spine_roll = -0.2, spine_counter = 1.4, spine_pitch = 0.06, head_roll = 0.1, head_bob = 0.12,
    arm_out = 0.32, arm_swing = -0.45, elbow = 1.7, knee = 0.55,
  },
  robot = {
    bpm = 120, lag = 0, steps = 4, hip_bob_beats = 4, hip_yaw = 0.15, spine_yaw = 0.4, spine_pitch = 0.18,
    head_yaw = -1.1, arm_beats = 4, arm_out = 0.55, arm_swing = -0.8, elbow = 1.57, knee = 0.25,
  },
  twirl = {
    bpm = 66, lag = 0.04, hip_yaw = 1.15, spine_yaw = 0.3, spot = 0.85, hip_bob = 0.015, spine_roll = 0.08,
    arm_out = 1.4, arm_swing = 0.15, elbow = 0.5, knee = 0.3,
  },
  march = {
    bpm = 120, lag = 0.05, shape = 1.3, hip_bob_beats = 2, hip_swing = 0.015, hip_yaw = 0.06, spine_counter = 2,
    arm_out = 0.34, arm_swing = -0.95, elbow = 0.15, knee = 2.1,
  },
  cheer = {
    bpm = 132, lag = 0.03, shape = 1.5, hip_bob = 0.05, hip_swing = 0.03, spine_roll = 0.14, head_pitch = -0.15,
    arm_out = 2.6, arm_swing = 0.35, elbow = 0.9, knee = 0.6,
  },
  headbang = {
    bpm = 138, lag = 0.022, hip_bob = -0.02, hip_pitch = 0.06, spine_pitch = 0.5, head_bob = 0.6,
    arm_beats = 1, arm_out = 0.4, arm_swing = -0.2, elbow = 2.2, knee = 0.3,
  },
  hula = {
    bpm = 96, lag = 0.02, hip_swing = -0.11, hip_roll = -0.2, hip_pitch = 0.08, hip_bob_beats = 2,
    spine_roll = 0.42, spine_pitch = -0.14, head_roll = -0.18, arm_beats = 4, arm_out = 1.15, arm_swing = 0.5,
    elbow = 0.9, knee = 0.5,
  },
  twist = {
    bpm = 168, lag = 0.01, hip_yaw = 0.7, spine_counter = 1.45, head_yaw = 0.3, hip_swing = 0.04,
    hip_bob_beats = 4, spine_pitch = 0.12, arm_out = 0.65, arm_swing = -0.25, elbow = 1.6, knee = 0.9,
  },
  sway = {
    bpm = 54, lag = 0.12, hip_swing = 0.1, hip_roll = 0.08, spine_roll = 0.22, head_roll = 0.25,
    hip_bob_beats = 2, arm_out = 0.3, arm_swing = 0.1, elbow = 0.35, knee = 0.2,
  },
}
