-- BVH captures for the specs.
local anim = require "anim"

local capture = {}

-- Joints are { name, parent, x, y, z }. A frame gives the root's place as `at`, and { z, y, x } degrees by name.
function capture.new(joints, frames, frame_time)
  local out, order = { "HIERARCHY" }, {}
  local function write(joint)
    order[#order + 1] = joint[1]
    out[#out + 1] = ("%s %s\n{\nOFFSET %g %g %g\nCHANNELS %s Zrotation Yrotation Xrotation"):format(
      joint[2] and "JOINT" or "ROOT",
      joint[1],
      joint[3],
      joint[4],
      joint[5],
      joint[2] and "3" or "6 Xposition Yposition Zposition"
    )
    for _, child in ipairs(joints) do
      if child[2] == joint[1] then
        write(child)
      end
    end
    out[#out + 1] = "}"
  end
  write(joints[1])
  out[#out + 1] = ("MOTION\nFrames: %d\nFrame Time: %.9g"):format(#frames, frame_time or 1)
  for _, frame in ipairs(frames) do
    local row = { table.concat(frame.at, " ") }
    for _, name in ipairs(order) do
      row[#row + 1] = table.concat(frame[name] or { 0, 0, 0 }, " ")
    end
    out[#out + 1] = table.concat(row, " ")
  end
  return (anim.parse_model(table.concat(out, "\n") .. "\n"))
end

-- Each side's joints are { name, parent, x, y, z }, where `?` is Left or Right and `mirror` is the axis that flips.
local function with_sides(joints, limbs, mirror)
  for _, side in ipairs({ "Left", "Right" }) do
    for _, limb in ipairs(limbs) do
      local joint = { limb[1]:gsub("%?", side), limb[2]:gsub("%?", side), limb[3], limb[4], limb[5] }
      local axis = mirror(limb[1])
      if axis and side == "Right" then
        joint[axis + 2] = -joint[axis + 2]
      end
      joints[#joints + 1] = joint
    end
  end
  return joints
end

-- A T pose in centimetres, facing +Z, with its hips `height` up at rest and its ankles 86 below them.
function capture.t_pose(height)
  -- stylua: ignore
  return with_sides({
    { "Hips", false, 0, height, 0 }, { "Spine", "Hips", 0, 12, 0 }, { "Spine1", "Spine", 0, 13, 0 },
    { "Spine2", "Spine1", 0, 13, 0 }, { "Neck", "Spine2", 0, 18, 0 }, { "Head", "Neck", 0, 11, 0 },
  }, {
    { "?Shoulder", "Spine2", 5, 12, 0 }, { "?Arm", "?Shoulder", 13, 0, 0 }, { "?ForeArm", "?Arm", 27, 0, 0 },
    { "?Hand", "?ForeArm", 27, 0, 0 }, { "?HandIndex1", "?Hand", 9, 0, 0 }, { "?HandIndex2", "?HandIndex1", 4, 0, 0 },
    { "?UpLeg", "Hips", 9, 0, 0 }, { "?Leg", "?UpLeg", 0, -43, 0 }, { "?Foot", "?Leg", 0, -43, 0 },
    { "?ToeBase", "?Foot", 0, -6, 14 },
  }, function() return 1 end)
end

-- Every bone lies along its own X, as some tools write it, so zero rotations give no human shape.
function capture.along_x()
  -- stylua: ignore
  return with_sides({
    { "Hips", false, 0, 94, 0 }, { "Spine", "Hips", 0, 12, 0 }, { "Spine1", "Spine", 13, 0, 0 },
    { "Spine2", "Spine1", 13, 0, 0 }, { "Neck", "Spine2", 18, 0, 0 }, { "Head", "Neck", 11, 0, 0 },
  }, {
    { "?Shoulder", "Spine2", 12, -5, 0 }, { "?Arm", "?Shoulder", 13, 0, 0 }, { "?ForeArm", "?Arm", 27, 0, 0 },
    { "?Hand", "?ForeArm", 27, 0, 0 }, { "?HandIndex1", "?Hand", 9, 0, 0 }, { "?UpLeg", "Hips", 9, 0, 0 },
    { "?Leg", "?UpLeg", 43, 0, 0 }, { "?Foot", "?Leg", 43, 0, 0 }, { "?ToeBase", "?Foot", 15, 0, 0 },
  }, function(name) return ({ ["?Shoulder"] = 2, ["?UpLeg"] = 1 })[name] end)
end

-- A frame of that rig in an upright T pose, with changes.
function capture.standing(changes)
  -- stylua: ignore
  local frame = {
    at = { 0, 94, 0 }, Spine = { 90, 0, 0 }, LeftShoulder = { -90, 0, 0 }, RightShoulder = { 90, 0, 0 },
    LeftUpLeg = { -90, 0, 0 }, RightUpLeg = { -90, 0, 0 }, LeftFoot = { 0, -66.8, 0 }, RightFoot = { 0, -66.8, 0 },
  }
  for key, value in pairs(changes) do
    frame[key] = value
  end
  return frame
end

return capture
