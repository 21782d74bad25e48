-- A character walks with a box, puts on a dance and takes it off again, and her ponytail follows.
local anim = require "anim"

local model = anim.parse_model(require "character.walker")
local hero = anim.character(model)
local HAIR = { "hair1", "hair2", "hair3", "hair4", "hair5", "hair6" }

-- A pose for the arms, found by putting the hands on the sides of a box.
local HALF = { 0.19, 0.14, 0.15 }
local carry = model.skeleton:pose()
for suffix, side in pairs({ _l = 1, _r = -1 }) do
  local upper, middle, tip = "upper_arm" .. suffix, "forearm" .. suffix, "hand" .. suffix
  anim.ik.two_bone(carry, upper, middle, tip, side * (HALF[1] + 0.03), 1.13, 0.25, { pole = { side * 0.6, 1, -0.6 } })
end

hero:play(1, { root_motion = true })
hero:layer(carry, { mask = { upper_arm_l = 1, upper_arm_r = 1 }, fade = 0 })
hero:spring({ HAIR[1], HAIR[2], HAIR[3], HAIR[4], HAIR[5], HAIR[6], stiffness = 0.4, damping = 0.4, gravity = 1 })
hero:collider({ "spine2", "head", radius = 0.12 })

-- The arms have their hands full, so this dance is all hips, spine and head.
local sway =
  { bpm = 120 / 1.1, shape = 1.4, lag = 0.06, hip_swing = 0.07, hip_bob = 0.025, hip_roll = 0.16, hip_yaw = 0.15 }
sway.spine_roll, sway.spine_yaw, sway.spine_pitch = -0.45, 0.12, 0.16
sway.head_roll, sway.head_yaw, sway.head_bob = 0.3, 0.15, 0.2

local WIDTH, HEIGHT, FPS, YAW, PITCH = 320, 300, 25, 0.95, 0.2
local SKY, FLOOR, TILE, INK = { 0.16, 0.16, 0.25 }, { 0.22, 0.22, 0.33 }, { 0.26, 0.26, 0.38 }, { 0.86, 0.86, 0.94 }
local walked = 0

local function draw_floor(canvas)
  local scale, tile = 240 / 1.8, 0.6
  local function corner(points, x, z)
    points[#points + 1] = WIDTH / 2 + scale * (x * math.cos(YAW) + z * math.sin(YAW))
    points[#points + 1] = 268 + scale * math.sin(PITCH) * (z * math.cos(YAW) - x * math.sin(YAW))
  end
  for row = -8, 8 do
    for column = -8 + row % 2, 8, 2 do
      local points, x, z = {}, column * tile, row * tile - walked % (2 * tile)
      corner(points, x, z)
      corner(points, x + tile, z)
      corner(points, x + tile, z + tile)
      corner(points, x, z + tile)
      canvas:polygon(points)
    end
  end
end

local function draw_hair(canvas, project)
  local widths = { 0.05, 0.085, 0.08, 0.06, 0.035 }
  for _, coat in ipairs({ { 0.33, 0.16, 0.13, size = 1, lift = 0 }, { 0.5, 0.25, 0.17, size = 0.6, lift = 0.008 } }) do
    canvas:color(coat[1], coat[2], coat[3])
    for i, width in ipairs(widths) do
      local ax, ay = project(hero.pose:world(HAIR[i]))
      local bx, by = project(hero.pose:world(HAIR[i + 1]))
      canvas:line({ ax - coat.lift, ay + coat.lift, bx - coat.lift, by + coat.lift }, width * coat.size)
    end
  end
end

-- The box is as fixed to the chest as the arms that hold it.
local CHEST = { select(2, carry:world("spine3")) }
local CENTER = { 0, 1.17 - CHEST[1], 0.3 - CHEST[2] }
local matrices, chest = anim.buffer(16 * model.skeleton:count()), 16 * (model.skeleton:index("spine3") - 1)

local function on_chest(point, axis)
  local at = chest + axis
  return matrices[at] * point[1] + matrices[at + 4] * point[2] + matrices[at + 8] * point[3] + matrices[at + 12]
end

---Fills a strip of the box's face at one end of an axis, if it faces the camera.
local function draw_face(canvas, project, axis, side, across)
  local points, second, third = {}, axis % 3 + 1, (axis + 1) % 3 + 1
  for _, signs in ipairs({ { -1, -side }, { 1, -side }, { 1, side }, { -1, side } }) do
    local point = { [axis] = side, [second] = signs[1], [third] = signs[2] }
    for i = 1, 3 do
      point[i] = CENTER[i] + HALF[i] * point[i] * (i == 1 and across or 1)
    end
    local x, y = project(on_chest(point, 1), on_chest(point, 2), on_chest(point, 3))
    points[#points + 1], points[#points + 2] = x, y
  end
  if (points[3] - points[1]) * (points[6] - points[2]) > (points[4] - points[2]) * (points[5] - points[1]) then
    canvas:polygon(points)
  end
end

local function draw_box(canvas, project)
  hero.pose:matrices(matrices)
  for axis, light in ipairs({ 0.86, 1, 0.68 }) do
    for side = -1, 1, 2 do
      canvas:color(0.87 * light, 0.66 * light, 0.4 * light)
      draw_face(canvas, project, axis, side, 1)
      if axis > 1 then
        canvas:color(0.97 * light, 0.88 * light, 0.68 * light)
        draw_face(canvas, project, axis, side, 0.16)
      end
    end
  end
end

-- She stays in the middle of the picture, and the floor and her hair are told how far she has come.
local function follow()
  walked = walked + select(3, hero:travel())
  hero:place(0, 0, walked)
end

-- Two cycles unseen, so that the hair swings at the start as it does at the end.
local CYCLE = model.clips[1].duration
for _ = 1, FPS * 2 * CYCLE + 0.5 do
  follow()
  hero:update(1 / FPS)
end

local view = { height = 240, pitch = PITCH, behind = draw_hair, held = draw_box }

return {
  size = { WIDTH, HEIGHT },
  fps = FPS,
  duration = math.floor(8 * CYCLE * FPS + 0.5) / FPS,
  background = FLOOR,
  actors = {
    { draw = draw_floor, color = TILE },
    { rectangle = { WIDTH, 215 }, origin = { 0, 0 }, color = SKY },
    { name = "hero", character = hero, figure = view, x = WIDTH / 2, y = 268, yaw = YAW, update = follow },
    { name = "caption", text = "walk, carry", x = 10, y = 8, color = INK },
  },
  script = function(stage)
    local caption = stage:find("caption")
    anim.wait(1.6)
    hero:dance(sway, { fade = 0.8 })
    caption.text = "walk, carry, dance"
    anim.wait(4.4)
    hero:dance(nil, { fade = 0.8 })
    caption.text = "walk, carry"
  end,
}
