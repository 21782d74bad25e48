local anim = require "anim"
local figures = require "spec.support.bodies.character"
local rig = require "spec.support.bodies.rig"
local rotation = require "anim.rig.rotation"
local waves = require "spec.support.bodies.waves"

-- The most that a foot slides, sinks and rises from its place at rest, in the figure's metres.
local function footwork(skeleton, routine, options)
  local qx, qy, qz, qw, metre = skeleton:figure()
  local hero, rest = anim.character(skeleton):dance(routine, options), skeleton:pose()
  local slide, sink, rise = 0, 0, 0
  for _ = 1, 75 do
    hero:update(1 / 30)
    for _, foot in ipairs({ "foot_l", "foot_r" }) do
      local a, b = rig.place(rest, foot), rig.place(hero.pose, foot)
      local x, y, z = rotation.turn(-qx, -qy, -qz, qw, b[1] - a[1], b[2] - a[2], b[3] - a[3])
      slide = math.max(slide, math.sqrt(x * x + z * z) / metre)
      sink, rise = math.max(sink, -y / metre), math.max(rise, y / metre)
    end
  end
  return slide, sink, rise
end

local function stays_on_the_floor(skeleton)
  for name, routine in pairs(waves) do
    local slide, sink, rise = footwork(skeleton, routine)
    assert.near(0, slide, 0.003, name)
    assert.near(0, sink, 0.003, name)
    assert.near(name == "march" and 0.44 or 0, rise, name == "march" and 0.06 or 0.003, name)
  end
end

describe("a dancer's feet", function()
  it("stay on the floor in every routine of waves, and only march lifts them", function()
    stays_on_the_floor(anim.humanoid())
  end)

  it("stay apart on a rig that rests with its legs apart", function()
    local joints = rig.humanoid_joints()
    for _, joint in ipairs(joints) do
      if joint.name:find("^shin") or joint.name:find("^foot") then
        joint.position = { joint.name:find("_l$") and 0.05 or -0.05, -0.43, 0 }
      end
    end
    joints.fit = true
    stays_on_the_floor(anim.skeleton(joints))
  end)

  local folder = os.getenv("ANIM_SAMPLES")
  for _, file in ipairs({ "unreal_named.glb", "mixamo_named.glb", "RiggedFigure.glb", "CesiumMan.glb" }) do
    (folder and it or pending)("stay on the floor on " .. file .. " #once", function()
      stays_on_the_floor(anim.load_model(folder .. "/gltf/" .. file).skeleton)
    end)
  end

  it("swing with the hips when plant is false", function()
    assert.is_true(footwork(anim.humanoid(), waves.hula, { plant = false }) > 0.05)
  end)

  it("pivot with hips that spin past half a turn, with no jump", function()
    local hero = anim.character(anim.humanoid()):dance({ bpm = 10, hip_yaw = 7, knee = 0.3 })
    assert.near(0, figures.run(hero, 12), 0.2)
  end)
end)
