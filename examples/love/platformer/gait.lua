-- Standing, running and jumping, as a layer of the hero's character. A climb plays over it.
local anim = require "anim"
local hero = require "hero"

local sin, cos, pi = math.sin, math.cos, math.pi

local STRIDE, PLANTED = 3, 0.26 -- metres in a cycle of two steps, and the share of it that a foot is down
local ANKLE, KNEES = 0.08, { pole = { 0, 1, 3 } }
local LEFT = { thigh = "thigh_l", shin = "shin_l", foot = "foot_l", arm = "upper_arm_l", forearm = "forearm_l" }
local RIGHT = { thigh = "thigh_r", shin = "shin_r", foot = "foot_r", arm = "upper_arm_r", forearm = "forearm_r" }

---Tips a spine forward, or swings a limb back.
local function tip(pose, role, angle)
  pose:set_rotation(role, sin(angle / 2), 0, 0, cos(angle / 2))
end

local function trunk(pose, height, lean)
  pose:reset():set_position("hips", 0, height, 0)
  tip(pose, "spine1", lean)
  tip(pose, "head", -0.7 * lean)
end

---Puts an ankle at a place, with the toes pointing down by `tilt`, and swings the arm of that side.
local function limbs(pose, side, ahead, up, tilt, arm, elbow)
  local x = pose:world(side.thigh)
  anim.ik.two_bone(pose, side.thigh, side.shin, side.foot, x, ANKLE + up, ahead, KNEES)
  local _, _, _, shin = pose:world(side.shin)
  tip(pose, side.foot, tilt - 2 * math.asin(shin))
  tip(pose, side.arm, arm)
  tip(pose, side.forearm, -elbow)
end

---A foot that is down goes back as fast as the ground does, so it does not slide.
local function stride(pose, side, cycle)
  local swing = math.max(0, (cycle - PLANTED) / (1 - PLANTED))
  local ahead = STRIDE * (PLANTED / 2 - cycle + swing - 0.11 * sin(2 * pi * swing)) - 0.06
  local lift = sin(pi * swing) * (1 - 0.6 * swing)
  limbs(pose, side, ahead, 0.55 * lift, 1.8 * lift * (1 - swing), 0.1 + 0.8 * cos(2 * pi * (cycle + 0.1)), 1.4)
end

local skeleton = hero.character.skeleton
local running, rising, falling = skeleton:pose(), skeleton:pose(), skeleton:pose()
trunk(rising, 1, 0.12)
limbs(rising, LEFT, 0.18, 0.38, 0.4, 0.7, 0.7)
limbs(rising, RIGHT, -0.3, 0.12, 1, -1.7, 0.9)
trunk(falling, 1, 0.15)
limbs(falling, LEFT, 0.22, 0.1, 0, -0.9, 0.8)
limbs(falling, RIGHT, -0.15, 0.22, 0.7, -1.4, 0.7)

local time, cycle, run, rise, fall, crouch = 0, 0, 0, 0, 0, 0

return function(pose, dt)
  local aloft, speed = not hero.floor, math.abs(hero.vx)
  time, cycle = time + dt, (cycle + speed * dt / STRIDE) % 1
  run = anim.damp(run, math.min(speed / 4, 1), 0.04, dt)
  rise = anim.damp(rise, aloft and 1 or 0, 0.035, dt)
  fall = anim.damp(fall, aloft and hero.vy < 0 and 1 or 0, aloft and 0.1 or 0.03, dt)
  crouch = anim.damp(crouch, aloft and 1 or 0, 0.08, dt)

  trunk(pose, 0.99 - 0.3 * crouch + 0.004 * sin(2 * time), 0.03 + 0.6 * crouch)
  limbs(pose, LEFT, 0.08, 0, 0, 0.08, 0.25)
  limbs(pose, RIGHT, -0.08, 0, 0, -0.02, 0.3)
  trunk(running, 0.93 - 0.035 * cos(4 * pi * (cycle - PLANTED / 2)) - 0.15 * crouch, 0.25)
  stride(running, LEFT, cycle)
  stride(running, RIGHT, (cycle + 0.5) % 1)
  pose:blend(running, run):blend(rising, rise):blend(falling, fall)
end
