-- The figure's shape, in metres, for a body 1.8 m tall that faces +Z. Private.
--
-- A part is a skin stretched over a row of ellipsoids. Each sits on a role's joint, or a share `by`
-- of the way to the joint `to`, is moved by `at`, has the radii `size`, and turns with the joint,
-- or with `base`. The "chest" is the highest joint of the spine.

local body = {}

body.HEIGHT = 1.8
body.HEAD_TO_ANKLE = 1.53

body.colors = {
  skin = { 0.98, 0.78, 0.62 },
  hair = { 0.50, 0.25, 0.17 },
  shirt = { 0.72, 0.66, 0.93 },
  trousers = { 0.33, 0.40, 0.74 },
  left = { 1.00, 0.48, 0.36 },
  right = { 0.22, 0.80, 0.76 },
}

---An ellipsoid near the foot of the neck. Rigs put their neck joint anywhere from the chest up, or
---have none, so it goes by the shoulders if it can.
local function collar(at, size)
  local up, otherwise = { at[1], at[2] + 0.06, at[3] }, { "neck", base = "chest", at = at, size = size }
  return { "upper_arm_l", to = "upper_arm_r", by = 0.5, base = "chest", at = up, size = size, otherwise = otherwise }
end

body.center = {
  pelvis = {
    color = "trousers",
    { "hips", at = { 0, -0.045, -0.005 }, size = { 0.155, 0.105, 0.10 } },
    { "hips", at = { 0, 0.04, 0 }, size = { 0.125, 0.06, 0.085 } },
  },
  torso = {
    color = "shirt",
    { "hips", at = { 0, 0.035, 0 }, size = { 0.152, 0.035, 0.102 } },
    { "spine1", at = { 0, 0.03, 0 }, size = { 0.128, 0.06, 0.092 } },
    { "spine2", at = { 0, 0.02, 0.005 }, size = { 0.138, 0.08, 0.10 } },
    { "spine3", at = { 0, 0.01, 0.01 }, size = { 0.162, 0.10, 0.108 } },
    collar({ 0, -0.066, 0 }, { 0.21, 0.058, 0.075 }),
    collar({ 0, -0.01, -0.004 }, { 0.075, 0.036, 0.056 }),
  },
  neck = {
    color = "skin",
    collar({ 0, 0.012, 0.012 }, { 0.048, 0.028, 0.044 }),
    { "head", at = { 0, 0.02, 0 }, size = 0.04 },
  },
  head = {
    color = "skin",
    { "head", at = { 0, 0.085, 0.005 }, size = 0.11 },
    { "head", at = { 0, 0.025, 0.035 }, size = { 0.066, 0.064, 0.064 } },
  },
  nose = { color = "skin", { "head", at = { 0, 0.06, 0.104 }, size = { 0.016, 0.019, 0.024 } } },
}

-- Roles here get _l or _r, and a part with no colour has its side's.
body.side = {
  leg = {
    color = "trousers",
    { "thigh", size = 0.075 },
    { "thigh", to = "shin", by = 0.35, size = 0.072 },
    { "shin", size = 0.058 },
    { "shin", to = "foot", by = 0.3, size = 0.058 },
    { "shin", to = "foot", by = 0.92, size = 0.041 },
  },
  foot = {
    { "foot", at = { 0, -0.028, -0.008 }, size = { 0.046, 0.052, 0.054 } },
    { "foot", at = { 0, -0.048, 0.11 }, size = { 0.05, 0.032, 0.06 } },
  },
  upper_arm = {
    { "upper_arm", at = { 0, -0.008, 0 }, size = 0.055 },
    { "upper_arm", to = "forearm", by = 0.4, size = 0.046 },
    { "forearm", size = 0.04 },
  },
  forearm = {
    { "forearm", size = 0.04 },
    { "forearm", to = "hand", by = 0.3, size = 0.04 },
    { "forearm", to = "hand", by = 0.92, size = 0.029 },
  },
  hand = {
    color = "skin",
    { "hand", size = 0.024 },
    { "forearm", to = "hand", by = 1.18, size = 0.037 },
    { "forearm", to = "hand", by = 1.32, size = 0.027 },
  },
}

-- Round patches on the head's first ellipsoid: a direction from its middle, and an angle across.
local INK, WHITE = { 0.16, 0.10, 0.16 }, { 0.80, 0.76, 0.76 }
body.face = {
  { 0.56, -0.30, 0.77, angle = 0.15, color = { 0.96, 0.40, 0.42, 0.3 } },
  { -0.56, -0.30, 0.77, angle = 0.15, color = { 0.96, 0.40, 0.42, 0.3 } },
  { 0, -0.26, 0.97, angle = 0.085, color = { 0.80, 0.45, 0.36, 0.55 } },
  { 0.37, 0.02, 0.93, angle = 0.125, color = INK },
  { -0.37, 0.02, 0.93, angle = 0.125, color = INK },
  { 0.33, 0.07, 0.94, angle = 0.04, color = WHITE },
  { -0.41, 0.07, 0.91, angle = 0.04, color = WHITE },
  { 0, 0.50, -0.87, angle = 1.50, color = "hair" },
  { 0.35, 0.90, 0.20, angle = 0.86, color = "hair" },
  { -0.50, 0.86, 0.05, angle = 0.80, color = "hair" },
  { -0.25, 0.95, -0.1, angle = 0.62, color = { 1, 0.8, 0.6, 0.14 } },
}
body.smile = { color = { 0.55, 0.20, 0.22 }, width = 0.009 }
for i = -3, 3 do
  body.smile[i + 4] = { i * 0.085, -0.60 + i * i * 0.013, 0.82 }
end

-- Soft pools on the floor, under a part's ellipsoid. They thin out as it rises through `reach`.
body.shadows = {
  { part = "pelvis", radius = 0.50, alpha = 0.4, reach = 4 },
  { side = "left", part = "foot", radius = 0.17, alpha = 0.5, reach = 0.4 },
  { side = "right", part = "foot", radius = 0.17, alpha = 0.5, reach = 0.4 },
}

return body
