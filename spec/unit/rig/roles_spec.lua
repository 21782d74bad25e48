local anim = require "anim"
local rig = require "spec.support.bodies.rig"
local support = require "spec.support"

local SHOWN = "hips spine1 spine2 spine3 neck head upper_arm_l forearm_l hand_r thigh_l shin_r foot_r"

local function roles_of(skeleton)
  local names = {}
  for role in SHOWN:gmatch("%S+") do
    names[#names + 1] = skeleton:role(role) or "-"
  end
  return table.concat(names, ",")
end

-- A trunk, with an arm and a leg on each side. `?` in a name stands for the side.
local function figure(trunk, arm, leg, sides, arms_on, legs_on)
  local joints = {}
  local function add(names, parent, side)
    for name in names:gmatch("[^,]+") do
      joints[#joints + 1] = { name = name:gsub("%?", side or ""), parent = parent }
      parent = #joints
    end
  end
  add(trunk)
  for _, side in ipairs(sides) do
    add(arm, arms_on, side)
    add(leg, legs_on, side)
  end
  return anim.skeleton(joints)
end

describe("roles", function()
  it("are read through any prefix, namespace and case", function()
    for _, prefix in ipairs({ "", "mixamorig:", "mixamorig_", "mixamorig12:", "Armature|hero:" }) do
      local function all(names)
        return (names:gsub("[^,]+", prefix .. "%0"))
      end
      local trunk, sides = all("Hips,Spine,Spine1,Spine2,NECK,Head"), { "Left", "Right" }
      local skeleton = figure(trunk, all("?Shoulder,?Arm,?ForeArm,?Hand"), all("?UpLeg,?Leg,?Foot"), sides, 4, 1)
      assert.equal(trunk .. all(",LeftArm,LeftForeArm,RightHand,LeftUpLeg,RightLeg,RightFoot"), roles_of(skeleton))
    end
  end)

  it("take the hips from the hierarchy, and spread a long spine", function()
    local trunk = "pelvis,cog,spine_01,spine_02,spine_03,spine_04,spine_05,neck_01,head"
    local skeleton = figure(trunk, "upperarm_?,lowerarm_?,hand_?", "thigh_?,calf_?,foot_?", { "l", "r" }, 7, 2)
    assert.matches("^cog,spine_01,spine_03,spine_05,neck_01,head,upperarm_l,", roles_of(skeleton))
  end)

  it("are found in another language, from the sides and the hierarchy", function()
    local skeleton =
      figure("cadera,a,b,cuello,cabeza", "hombro.?,brazo.?,codo.?,mano.?", "m.?,r.?,pie.?", { "L", "R" }, 3, 1)
    assert.equal("cadera,a,b,-,cuello,cabeza,brazo.L,codo.L,mano.R,m.L,r.R,pie.R", roles_of(skeleton))
  end)

  it("are found with no telling names, from the shape alone, however it is turned", function()
    local random = support.random(1)
    for _ = 1, 10 do
      local joints = rig.humanoid_joints()
      for i, joint in ipairs(joints) do
        joint.name = "bone" .. i
      end
      joints[19] = { name = "toe1", parent = 15, position = { 0, -0.06, 0.12 } }
      joints[20] = { name = "toe2", parent = 18, position = { 0, -0.06, 0.12 } }
      joints[1].rotation = rig.random_rotation(random)
      local skeleton = anim.skeleton(joints)
      for i = 1, 18 do
        assert.equal(i, skeleton:index(anim.humanoid():name(i)))
      end
    end
  end)

  it("are not given to an animal", function()
    local joints = rig.humanoid_joints()
    for i, joint in ipairs(joints) do
      joint.rotation = joint.name == "spine1" and rig.about(1, math.pi / 2) or joint.rotation
      joint.name = "bone" .. i
    end
    assert.equal("-,-,-,-,-,-,-,-,-,-,-,-", roles_of(anim.skeleton(joints)))
  end)

  local samples = os.getenv("ANIM_SAMPLES")
  for file, expected in pairs({
    biped = "Pelvis,Spine,Spine1,Spine2,Neck,Head,L_UpperArm,L_Forearm,R_Hand,L_Thigh,R_Calf,R_Foot",
    biped_german = "Becken,ule,ule1,ule2,Hals,Kopf,L Oberarm,L Unterarm,R Hand,L Oberschenkel,R Unterschenkel,R Fu_",
    cmu = "Hips,LowerBack,Spine,Spine1,Neck,Head,LeftArm,LeftForeArm,RightHand,LeftUpLeg,RightLeg,RightFoot",
    mixamo = "Hips,Spine,Spine1,Spine2,Neck,Head,LeftArm,LeftForeArm,RightHand,LeftUpLeg,RightLeg,RightFoot",
    rigify_game = "hips,001,002,003,neck,head,upper_arm.L,forearm.L,hand.R,thigh.L,shin.R,foot.R",
    rigify_stock = "spine,001,002,003,004,006,upper_arm.L,forearm.L,hand.R,thigh.L,shin.R,foot.R",
    unreal = "pelvis,01,02,03,neck_01,head,upperarm_l,lowerarm_l,hand_r,thigh_l,calf_r,foot_r",
    unreal_mannequin = "pelvis,01,02,03,neck_01,head,upperarm_l,lowerarm_l,hand_r,thigh_l,calf_r,foot_r",
    vrm = "hips,spine,chest,-,neck,head,leftUpperArm,leftLowerArm,rightHand,leftUpperLeg,rightLowerLeg,rightFoot",
    vroid = "Hips,Spine,C_Chest,UpperChest,Neck,Head,L_UpperArm,L_LowerArm,R_Hand,L_UpperLeg,R_LowerLeg,R_Foot",
  }) do
    (samples and it or pending)("are found on the sample rig " .. file, function()
      local joints = {}
      for line in io.lines(samples .. "/rigs/" .. file .. ".txt") do
        local name, parent = line:match("^(.-)\t(.*)$")
        joints[#joints + 1] = { name = name, parent = parent ~= "-" and parent or nil }
      end
      -- Each expected name is the end of the real one.
      local found = roles_of(anim.skeleton(joints)):gmatch("[^,]+")
      for ending in expected:gmatch("[^,]+") do
        assert.equal(ending, found():sub(-#ending))
      end
    end)
  end
end)
