-- The joints of the built-in figure, which is about 1.8 m tall.

---@type anim.SkeletonData
return {
  { name = "hips", position = { 0, 1, 0 } },
  { name = "spine1", parent = "hips", position = { 0, 0.10, 0 } },
  { name = "spine2", parent = "spine1", position = { 0, 0.13, 0 } },
  { name = "spine3", parent = "spine2", position = { 0, 0.13, 0 } },
  { name = "neck", parent = "spine3", position = { 0, 0.16, 0 } },
  { name = "head", parent = "neck", position = { 0, 0.09, 0 } },
  { name = "upper_arm_l", parent = "spine3", position = { 0.21, 0.10, 0 } },
  { name = "forearm_l", parent = "upper_arm_l", position = { 0.03, -0.29, 0 } },
  { name = "hand_l", parent = "forearm_l", position = { 0.02, -0.26, 0 } },
  { name = "upper_arm_r", parent = "spine3", position = { -0.21, 0.10, 0 } },
  { name = "forearm_r", parent = "upper_arm_r", position = { -0.03, -0.29, 0 } },
  { name = "hand_r", parent = "forearm_r", position = { -0.02, -0.26, 0 } },
  { name = "thigh_l", parent = "hips", position = { 0.10, -0.06, 0 } },
  { name = "shin_l", parent = "thigh_l", position = { 0, -0.43, 0 } },
  { name = "foot_l", parent = "shin_l", position = { 0, -0.43, 0 } },
  { name = "thigh_r", parent = "hips", position = { -0.10, -0.06, 0 } },
  { name = "shin_r", parent = "thigh_r", position = { 0, -0.43, 0 } },
  { name = "foot_r", parent = "shin_r", position = { 0, -0.43, 0 } },
}
