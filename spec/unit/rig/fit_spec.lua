local anim = require "anim"
local blocks = require "spec.support.bodies.blocks"
local capture = require "spec.support.bodies.capture"
local rig = require "spec.support.bodies.rig"
local support = require "spec.support"

local near, raises, place = support.near, support.raises, rig.place
local LEDGE = { from = { 0, 0, 0 }, edge = { 0, 1.1, 0.4 }, to = { 0, 1.1, 0.8 } }

local function climb()
  return (anim.climb(anim.climbs.default):start("chest_jump", LEDGE))
end

local function same_places(expected, actual, label)
  for _, role in ipairs({ "head", "hand_l", "hand_r", "shin_l", "foot_l", "foot_r" }) do
    near(place(expected, role), place(actual, role), 2e-3, label .. ", " .. role)
  end
end

local function danced(model, options)
  return (anim.character(model):dance(anim.routines.march, options):update(0.7))
end

describe("a model with a mesh", function()
  local model = blocks.model(blocks.stylised())

  it("is measured by it", function()
    local skeleton = model.skeleton
    near({ 1.6, 0 }, { skeleton:height() }, 1e-5)
    near({ 0, 0, 0, 1, 0.6 }, { skeleton:figure() }, 1e-5)
    near({ -0.3, 0, -0.3, 0.3, 0.6, 0.3 }, { skeleton:bounds("head") }, 1e-5)
    near({ -0.25, -0.05, -0.15, 0.25, 0.4, 0.12 }, { skeleton:bounds("trunk") }, 1e-5)
    near({ 1.8, 0 }, { anim.humanoid():height() }, 1e-6)
    assert.is_nil(anim.skeleton({ { name = "lid" } }):bounds("head"))
  end)

  it("ends a climb with its soles on the ledge, at its own size", function()
    local move = climb()
    assert.near(1.6, anim.climber(move, model.skeleton):height(), 1e-5)
    assert.near(0, blocks.lowest(model, move:apply(model.skeleton:pose(), move:duration())), 1e-3)
  end)

  it("lays thick hands on a ledge, and not in it", function()
    local parts = blocks.stylised()
    parts[7][4] = { { 0, -0.08, -0.08 }, { 0.2, 0.08, 0.08 } }
    local skeleton, move = blocks.model(parts).skeleton, climb()
    local climber, pose = anim.climber(move, skeleton), skeleton:pose()
    for seconds = 0, move:duration(), 0.02 do
      local _, y, z = move:at(seconds)
      local wrist, deepest = place(move:apply(pose, seconds), "hand_l"), -math.huge
      for corner = 0, 7 do
        local own = { corner % 2 * 0.2, corner % 4 < 2 and -0.08 or 0.08, corner < 4 and -0.08 or 0.08 }
        local offset = rig.rotate(rig.facing(pose, "hand_l"), own)
        deepest = math.max(deepest, math.min(1.1 - y - wrist[2] - offset[2], z + wrist[3] + offset[3] - 0.4))
      end
      assert.is_true(deepest < 0.02, seconds)
      if climber:gripping(seconds) then
        assert.near(0, deepest, 0.01)
        assert.near(select(2, climber:hold("hand_l")), y + wrist[2], 0.01)
      end
    end
  end)

  it("lays its palms on a ledge, and does not stand on its thumbs or fingertips", function()
    local parts, nub = blocks.stylised(), { { -0.01, -0.01, -0.01 }, { 0.01, 0.01, 0.01 } }
    parts[#parts + 1] = { "thumb1.?", "hand.?", { 0.67, 0.95, 0.04 } }
    parts[#parts + 1] = { "thumb2.?", "thumb1.?", { 0.7, 0.87, 0.08 }, nub }
    parts[#parts + 1] = { "middle1.?", "hand.?", { 0.75, 0.95, 0 } }
    parts[#parts + 1] = { "middle2.?", "middle1.?", { 0.8, 0.9, 0 }, nub }
    local skeleton, move = blocks.model(parts).skeleton, climb()
    local seconds = 0.4 * move:duration()
    assert.is_true(anim.climber(move, skeleton):gripping(seconds))
    local pose, _, y = move:apply(skeleton:pose(), seconds), move:at(seconds)
    for role in ("hand_l hand_r thumb2_l thumb2_r middle2_l middle2_r"):gmatch("%S+") do
      assert.near(1.1 + 0.02, y + place(pose, role)[2], 0.005, role)
    end
  end)

  it("is fitted from its bind pose, however its nodes were saved", function()
    local random = support.random(1)
    for _ = 1, 5 do
      local jumping = blocks.model(blocks.stylised(), function(nodes)
        for _, name in ipairs({ "hips", "spine", "head", "thigh.l", "shin.l", "foot.r", "hand.l" }) do
          nodes[name].rotation = rig.about(random.int(1, 3), random(-0.8, 0.8))
        end
        nodes.hips.translation = { 0, 0.9, 0.2 }
      end)
      near({ model.skeleton:figure() }, { jumping.skeleton:figure() }, 1e-4)
      same_places(model.skeleton:pose("stance"), jumping.skeleton:pose("stance"), "stance")
    end
  end)

  it("dances the same when it is mirrored", function()
    local mirrored = blocks.model(blocks.stylised(), function(nodes)
      nodes.root.scale = { -1, 1, 1 }
    end)
    assert.equal("hand.r", mirrored.skeleton:role("hand_l"))
    same_places(danced(model, { fade = 0 }), danced(mirrored, { fade = 0 }), "dance")
  end)

  it("brings along feet that hang from the root", function()
    local loose = blocks.model(blocks.stylised("root"))
    local kick = capture.new(capture.t_pose(94), { { at = { 0, 94, 20 }, LeftUpLeg = { 0, 0, -50 } } }).clips[1]
    -- stylua: ignore
    for label, pose in pairs({
      planted = function(it) return danced(it, { fade = 0 }) end,
      free = function(it) return danced(it, { fade = 0, plant = false }) end,
      retargeted = function(it) return kick:retarget(it.skeleton):apply(it.skeleton:pose(), 0) end,
      climbing = function(it) return climb():apply(it.skeleton:pose(), 0.5) end,
    }) do
      same_places(pose(model), pose(loose), label)
      rig.same_rotation(rig.facing(pose(model), "foot_l"), rig.facing(pose(loose), "foot_l"), 2e-3, label)
    end
  end)

  it("brings them along in a crowd", function()
    local results = {}
    for i, skeleton in ipairs({ model.skeleton, blocks.model(blocks.stylised("root")).skeleton }) do
      local crowd, at = anim.crowd(skeleton, 2), (skeleton:count() + skeleton:index("foot_l")) * 16
      crowd:set(2, anim.routines.march)
      local matrices = crowd:apply(0.2):matrices()
      results[i] = { matrices[at - 3], matrices[at - 2], matrices[at - 1] }
      near(results[i], place(crowd:pose(2, skeleton:pose()), "foot_l"), 1e-4)
    end
    near(results[1], results[2], 1e-4)
  end)

  it("may have limbs of one piece, with a side before their names", function()
    -- stylua: ignore
    local toy = blocks.model({
      { "root", false, { 0, 0, 0 } },
      { "torso", "root", { 0, 0.8, 0 }, { { -0.2, 0, -0.1 }, { 0.2, 0.6, 0.1 } } },
      { "head", "torso", { 0, 1.4, 0 }, { { -0.2, 0, -0.2 }, { 0.2, 0.4, 0.2 } } },
      { "?-arm", "torso", { 0.25, 1.3, 0 }, { { 0, -0.05, -0.05 }, { 0.6, 0.05, 0.05 } } },
      { "?-leg", "root", { 0.1, 0.8, 0 }, { { -0.1, -0.8, -0.1 }, { 0.1, 0, 0.1 } } },
    })
    local skeleton = toy.skeleton
    assert.same({ "l-arm", "r-leg" }, { skeleton:role("upper_arm_l"), skeleton:role("thigh_r") })
    near({ 1.8, 0 }, { skeleton:height() }, 1e-5)
    assert.near(-1, rig.rotate(rig.facing(skeleton:pose("stance"), "l-arm"), { 1, 0, 0 })[2], 0.01)
    local stride = { at = { 0, 82.5, 0 }, LeftUpLeg = { 0, 0, -30 }, RightUpLeg = { 0, 0, 30 } }
    stride.LeftFoot, stride.RightFoot = { 0, 0, 30 }, { 0, 0, -30 }
    local clip = capture.new(capture.t_pose(94), { stride }).clips[1]
    assert.near(0, blocks.lowest(toy, clip:retarget(skeleton):apply(skeleton:pose(), 0)), 1e-3)
  end)
end)

describe("a mirrored rig with no mesh", function()
  it("bends its knees forward, with toes or without", function()
    for toes = 0, 1 do
      local joints = rig.humanoid_joints()
      for i = 1, 2 * toes do
        joints[#joints + 1] = { name = "toe" .. i, parent = 12 + 3 * i, position = { 0, -0.06, 0.12 } }
      end
      joints[1].scale, joints.fit = { -1, 1, 1 }, true
      local pose = anim.character(anim.skeleton(joints)):dance({ knee = 1.2 }, { fade = 0 }):update(0)
      assert.is_true(place(pose, "shin_r")[3] > (place(pose, "thigh_r")[3] + place(pose, "foot_r")[3]) / 2 + 0.05)
    end
  end)
end)

describe("a rig that cannot be fitted", function()
  local walk = capture.new(capture.t_pose(94), { { at = { 0, 94, 0 } } }).clips[1]

  for cause, spoil in pairs({
    ["its shin_l (joint 14) does not hang from its thigh_l (joint 13)"] = function(joints)
      joints[14].parent, joints[14].position = 1, { 0.1, -0.49, 0 }
    end,
    ["it has no pose in a human shape"] = function(joints)
      joints[2].rotation = rig.about(1, 2.5)
    end,
  }) do
    it("is refused, since " .. cause, function()
      local joints = rig.humanoid_joints()
      joints.fit = true
      spoil(joints)
      local skeleton = anim.skeleton(joints)
      -- stylua: ignore
      for _, use in ipairs({
        function() walk:retarget(skeleton) end,
        function() anim.character(skeleton):dance(anim.routines.groove) end,
        function() anim.routine({ knee = 1 }):apply(skeleton:pose(), 1) end,
        function() anim.crowd(skeleton, 3):set(2, { knee = 1 }) end,
        function() anim.climber(climb(), skeleton) end,
      }) do
        raises(use, "cannot be fitted: " .. cause)
      end
    end)
  end

  it("is danced as it is, if it was never to be fitted", function()
    local joints = rig.humanoid_joints()
    joints[14].parent = 1
    local skeleton, nod = anim.skeleton(joints), anim.routine({ head_bob = 0.5 })
    local expected = { nod:apply(anim.humanoid():pose(), 1):rotation("head") }
    support.near(expected, { nod:apply(skeleton:pose(), 1):rotation("head") }, 1e-6)
    support.near(expected, { anim.character(skeleton):dance(nod):update(1):rotation("head") }, 1e-6)
  end)
end)

describe("a capture of legs alone", function()
  local BONES = { { "UpLeg", "%d -6 0" }, { "Leg", "0 -43 0" }, { "Foot", "0 -43 0" } }
  for count, last in ipairs({ "thighs", "shins", "feet" }) do
    it("is retargeted at its own scale, if it goes down to the " .. last, function()
      local text = "HIERARCHY ROOT Hips { OFFSET 0 0 0 CHANNELS 3 Xposition Yposition Zposition\n"
      for _, side in ipairs({ "Left", "Right" }) do
        for i = 1, count do
          local offset = BONES[i][2]:format(side == "Left" and 10 or -10)
          text = text .. ("JOINT %s%s { OFFSET %s CHANNELS 1 Xrotation\n"):format(side, BONES[i][1], offset)
        end
        text = text .. ("}\n"):rep(count)
      end
      local still = (" 0"):rep(2 * count - 1)
      text = text .. "} MOTION Frames: 2 Frame Time: 1\n0 100 0 0" .. still .. "\n0 100 60 -40" .. still
      local figure = anim.humanoid()
      local pose = anim.parse_model(text).clips[1]:retarget(figure):apply(figure:pose(), 1)
      support.near({ 0, 1, 0.6 }, place(pose, "hips"), 0.05)
      assert.near(0.86 * math.sin(math.rad(40)), place(pose, "foot_l")[3] - place(pose, "hips")[3], 0.02)
    end)
  end
end)

describe("collar bones, toes and fingers", function()
  local function with_hand(names)
    local joints = rig.humanoid_joints()
    -- From the little finger to the thumb.
    for i, name in ipairs(names) do
      local knuckle = i == #names and { 0, -0.02, 0.04 } or { 0, -0.09, 0.02 * i - 0.05 }
      for k = 1, 3 do
        joints[#joints + 1] = {
          name = name .. k,
          parent = k == 1 and "hand_l" or #joints,
          position = k == 1 and knuckle or { 0, -0.03, 0 },
        }
      end
    end
    local skeleton = anim.skeleton(joints)
    return { skeleton:role("thumb1_l"), skeleton:role("index2_l"), skeleton:role("little3_l") }
  end

  it("are found by the words in their names, or else by shape", function()
    assert.same({ "LThumb1", "f_index.02", "Pinky3" }, with_hand({ "Pinky", "Ring", "Mid", "f_index.0", "LThumb" }))
    assert.same({ "e1", "d2", "a3" }, with_hand({ "a", "b", "c", "d", "e" }))
    assert.same({}, with_hand({ "sword" }))
    local skeleton = capture.new(capture.t_pose(94), {}).skeleton
    assert.same({ "RightShoulder", "LeftToeBase" }, { skeleton:role("collar_r"), skeleton:role("toes_l") })
  end)
end)
