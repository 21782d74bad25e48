-- Paints the hero's frames over the joints of each pose, seen from the side.
local pixels = require "scripts.platformer-art.pixels"
local tags = require "scripts.platformer-art.poses"

local sin, cos, floor = math.sin, math.cos, math.floor
local atan2 = rawget(math, "atan2") or math.atan

local WIDTH, HEIGHT, FEET_X, FEET_Y, METRE, BLADE = 80, 80, 36, 60, 20, 19

local TUNIC, SCARF = { 0x6fe0cf, 0x2fb0b0, 0x2fb0b0, 0x1f7590 }, { 0xff7a5c, 0xe0384a, 0xa31f48 }
local GOLD, STEEL, LEATHER = { 0xffd966, 0xd9952e }, { 0xffffff, 0xaec4e0 }, { 0xb0703c, 0x7a4528 }
local NEAR = { sleeve = { 0xffffff, 0xd8d4e8 }, leg = { 0x6660a8, 0x47427f }, boot = LEATHER, skin = { 0xfac79e } }
local FAR = { sleeve = { 0xa9a4c8 }, leg = { 0x363264 }, boot = { 0x5c3322 }, skin = { 0xd9956f } }

local FACE = { H = 0xf2a03d, h = 0xc9662b, L = 0xffd27a, s = 0xfac79e, d = 0xd9956f, e = 0x1b1430, c = 0xf59a88 }
local HEAD = {
  "...H..H....",
  "..HLHHLHH..",
  ".HHLLLLLHH.",
  "hHHHHHHHHHH",
  ".hHHHHsHHsH",
  "hhHHHssssH.",
  ".hhdHssese.",
  ".hhdsssese.",
  "..hhsscsss.",
  "....dssss..",
}

local function point(pose, joint, ahead, up)
  local _, y, z, qx, qy, qz, qw = pose:world(joint)
  local tilt = atan2(2 * (qy * qz + qx * qw), 1 - 2 * (qx * qx + qz * qz))
  ahead, up = ahead or 0, up or 0
  z, y = z + ahead * cos(tilt) + up * sin(tilt), y + up * cos(tilt) - ahead * sin(tilt)
  return { FEET_X + METRE * z, FEET_Y - METRE * y }
end

local function toward(from, angle, length)
  return { from[1] + length * cos(angle), from[2] + length * sin(angle) }
end

local function between(a, b, share)
  return { a[1] + (b[1] - a[1]) * share, a[2] + (b[2] - a[2]) * share }
end

local function leg(part, pose, side, colors)
  local hip, knee, ankle = point(pose, "thigh" .. side), point(pose, "shin" .. side), point(pose, "foot" .. side)
  part:limb(hip, knee, 2.3, 1.8, colors.leg):limb(knee, ankle, 1.7, 1.4, colors.leg)
  part:limb(between(knee, ankle, 0.45), ankle, 1.9, 1.5, colors.boot)
  part:limb(ankle, point(pose, "foot" .. side, 0.14, -0.01), 1.5, 1.2, colors.boot)
end

local function arm(part, pose, side, colors)
  local elbow, hand = point(pose, "forearm" .. side), point(pose, "hand" .. side, 0, -0.04)
  part:limb(point(pose, "upper_arm" .. side), elbow, 1.9, 1.4, colors.sleeve)
  return part:limb(elbow, hand, 1.3, 1.3, colors.boot):limb(hand, hand, 1.6, 1.6, colors.skin)
end

local function scarf(part, neck, wind, phase)
  local from = { neck[1] - 2, neck[2] }
  for i = 1, 5 do
    local flutter = (0.15 + 0.35 * math.min(wind, 1)) * sin(2 * math.pi * phase - 1.3 * i)
    local to = toward(from, 1.95 + 1.1 * wind + flutter, 2.6)
    part:limb(from, to, 1.7 - 0.12 * i, 1.6 - 0.12 * i, SCARF)
    from = to
  end
end

local function sword(part, grip, angle, length, shades)
  local guard = toward(grip, angle, 2.5)
  part
    :limb(toward(grip, angle, -2), guard, 0.9, 0.9, LEATHER)
    :limb(guard, toward(grip, angle, length), 1.4, 0.8, shades)
  return part:limb(toward(guard, angle + 1.57, 2.5), toward(guard, angle - 1.57, 2.5), 0.8, 0.8, GOLD)
end

---A crescent that thickens toward the blade.
local function smear(part, centre, from, to)
  return part:fill(function(x, y)
    local share = (atan2(y - centre[2], x - centre[1]) - from) / (to - from)
    local depth = BLADE + 9 - math.sqrt((x - centre[1]) ^ 2 + (y - centre[2]) ^ 2)
    if share > 0 and share < 1 and depth > 0 and depth < 10 * share * share + 0.5 then
      return depth < 5 * share and 0xffffff or 0x9fe8ff
    end
  end)
end

---@return table[] parts one for each layer
local function paint(frame, phase)
  local pose, parts = frame[1], {}
  for i = 1, 4 do
    parts[i] = pixels.part(WIDTH, HEIGHT)
  end
  local back, body, front, effects = parts[1], parts[2], parts[3], parts[4]
  local hips, neck, head = point(pose, "hips"), point(pose, "neck"), point(pose, "head", 0.02, 0.14)
  local waist, chest = between(hips, neck, 0.2), between(hips, neck, 0.72)
  local lean = atan2(neck[2] - hips[2], neck[1] - hips[1])
  scarf(back, neck, frame[3], phase)
  if frame.blade then
    sword(front, point(pose, "hand_r", 0, -0.04), frame.blade, BLADE, STEEL)
  else
    sword(back, toward(waist, lean + 1.2, 3), lean - 2.15, 15, LEATHER)
  end
  if frame.trail then
    smear(effects, chest, frame.trail, frame.blade)
  end
  arm(back, pose, "_l", FAR)
  leg(back, pose, "_l", FAR)
  leg(body, pose, "_r", NEAR)
  body:limb(between(hips, neck, -0.15), waist, 3.9, 3, TUNIC):limb(waist, chest, 3, 3.8, TUNIC)
  body:limb(toward(waist, lean + 1.57, 2.6), toward(waist, lean - 1.57, 2.6), 0.9, 0.9, LEATHER)
  body:set(waist[1] + 2, waist[2], GOLD[1])
  body:limb(toward(neck, lean + 1.57, 2), toward(neck, lean - 1.57, 2), 1.8, 1.8, SCARF)
  body:stamp(HEAD, FACE, head[1] - 5, head[2] - 6)
  arm(front, pose, "_r", NEAR)
  return { back:outline(), body:outline(), front:outline(), effects }
end

local file = {
  width = WIDTH,
  height = HEIGHT,
  depth = 8,
  palette = pixels.palette,
  layers = { { name = "back" }, { name = "body" }, { name = "front" }, { name = "effects" } },
  frames = {},
  tags = {},
  slices = {
    { name = "body", keys = { { x = FEET_X - 6, y = FEET_Y - 36, w = 12, h = 36, pivot = { 6, 36 } } } },
    { name = "sword", keys = {} },
    { name = "grip", keys = {} },
  },
}

local NOWHERE = { w = 0, h = 0, pivot = { 0, 0 } }

local function add_key(keys, number, box)
  if box or not keys[1] or keys[#keys].w > 0 then
    box = box or NOWHERE
    keys[#keys + 1] = { frame = number, x = box.x, y = box.y, w = box.w, h = box.h, pivot = box.pivot or NOWHERE.pivot }
  end
end

for _, tag in ipairs(tags) do
  local name, frames = tag[1], tag[2]
  file.tags[#file.tags + 1] = { name = name, from = #file.frames + 1, to = #file.frames + #frames }
  for i, frame in ipairs(frames) do
    local cels, number, corner = {}, #file.frames + 1, frame.corner
    for layer, part in ipairs(paint(frame, i / #frames)) do
      cels[#cels + 1] = next(part.at) and part:cel(layer) or nil
    end
    file.frames[number] = { duration = frame[2], cels = cels }
    add_key(file.slices[2].keys, number, frame.trail and { x = FEET_X + 6, y = FEET_Y - 38, w = 27, h = 32 })
    local x, y = corner and floor(FEET_X + METRE * corner[1] + 0.5), corner and floor(FEET_Y - METRE * corner[2] + 0.5)
    add_key(file.slices[3].keys, number, corner and { x = x - 2, y = y - 2, w = 4, h = 4, pivot = { 2, 2 } })
  end
end

return file
