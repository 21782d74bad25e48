local anim = require "anim"
local figures = require "spec.support.bodies.character"
local limbs = require "spec.support.bodies.limbs"
local rig = require "spec.support.bodies.rig"
local rotation = require "anim.rig.rotation"
local support = require "spec.support"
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

  it("keep the place and the turn that a layer gives them, though it bends, twists and stretches the legs", function()
    local random = support.random(3)
    local skeleton = limbs.figure(random)
    local squat = { poses = { { 0, shift = { 0, -0.1, 0 } } } }
    for _, routine in ipairs({ waves.groove, waves.twirl, waves.hula, squat }) do
      local held = anim.routine({ knee = 1.6, hip_bob_beats = 0 }):apply(skeleton:pose("stance"), 0)
      for _, foot in ipairs({ "foot_l", "foot_r" }) do
        local shin = skeleton:parent(skeleton:parent(foot))
        for _, joint in ipairs({ skeleton:parent(foot), shin, skeleton:parent(shin) }) do
          local x, y, z = held:position(joint)
          held:set_position(joint, 1.1 * x, 1.1 * y, 1.1 * z)
          held:set_rotation(joint, support.unpack(rig.mul({ held:rotation(joint) }, rig.about(random.int(1, 4), 0.15))))
        end
      end
      local hero = anim.character(skeleton):layer(held, { fade = 0 }):dance(routine)
      figures.run(hero, 1, function()
        for _, foot in ipairs({ "foot_l", "foot_r" }) do
          support.near(rig.place(held, foot), rig.place(hero:update(0), foot), 0.1) -- centimetres
          rig.same_rotation(rig.facing(held, foot), rig.facing(hero.pose, foot), 1e-3)
        end
      end)
    end
  end)

  it("let the knees move smoothly as the dance comes and goes, even if they were locked past straight", function()
    for _, bend in ipairs({ 0, -0.1 }) do
      local skeleton = anim.humanoid()
      local held = skeleton:pose():set_rotation("shin_l", support.unpack(rig.about(1, bend)))
      local hero = anim.character(skeleton):layer(held, { fade = 0 })
      local last = rig.place(hero:update(0), "shin_l")
      for frame = 1, 600 do
        hero:dance(frame < 300 and waves.hula or nil, { fade = 0.5 })
        local knee = rig.place(hero:update(1 / 480), "shin_l")
        assert.near(0, rig.distance(last, knee), 0.01)
        last = knee
      end
    end
  end)

  it("let knees that rest bent backwards go on folding so", function()
    local joints = rig.humanoid_joints()
    for _, joint in ipairs(joints) do
      local turn = ({ thigh = 0.3, shin = -0.6, foot = 0.3 })[joint.name:match("^%a+")]
      joint.rotation = turn and rig.about(1, turn)
    end
    joints.fit = true
    local hero = anim.character(anim.skeleton(joints)):dance({ hip_bob = 0.1 })
    figures.run(hero, 1)
    assert.is_true(rig.place(hero:update(0.2), "shin_l")[3] < rig.place(hero.pose, "foot_l")[3] - 0.02)
  end)

  it("swing with the hips when plant is false", function()
    assert.is_true(footwork(anim.humanoid(), waves.hula, { plant = false }) > 0.05)
  end)

  it("pivot with hips that spin past half a turn, with no jump", function()
    local hero = anim.character(anim.humanoid()):dance({ bpm = 10, hip_yaw = 7, knee = 0.3 })
    assert.near(0, figures.run(hero, 12), 0.2)
  end)
end)
