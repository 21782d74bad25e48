local anim = require "anim"
local use = require "spec.robustness.fuzz.use"

local ARM = [[
HIERARCHY
ROOT Hips
{
OFFSET 0 1 0
CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation
JOINT Upper Arm { OFFSET 1 0.5 0 CHANNELS 4 Yrotation Xscale Yscale Zscale
JOINT Hand { OFFSET 2 0 0 CHANNELS 2 Xrotation Xscale
End Site { OFFSET 0 1 0 }
}
}
JOINT Tail { OFFSET 0 0 -1 CHANNELS 0 }
}
MOTION
Frames: 3
Frame Time: 0.04
0 1 0 0 0 0 0 1 1 1 0 1
1 2 3 90 45 -30 180 2 1 0.5 10 -1
2 1 0 -90 10 360 5 1 1 1 20 3
]]

-- The built-in humanoid, so that its roles are found and its clip can be retargeted.
local function humanoid()
  local skeleton, lines, row = anim.humanoid(), { "HIERARCHY" }, {}
  local pose = skeleton:pose()
  local function add(joint, word)
    local x, y, z = pose:position(joint)
    lines[#lines + 1] = ("%s %s { OFFSET %.2f %.2f %.2f CHANNELS 1 Xrotation"):format(
      word,
      skeleton:name(joint),
      x,
      y,
      z
    )
    row[#row + 1] = joint
    for child = joint + 1, skeleton:count() do
      if skeleton:parent(child) == joint then
        add(child, "JOINT")
      end
    end
    lines[#lines + 1] = "}"
  end
  add(1, "ROOT")
  lines[#lines + 1] = "MOTION Frames: 2 Frame Time: 0.5\n" .. ("0 "):rep(#row) .. "\n" .. table.concat(row, " ")
  return table.concat(lines, "\n")
end

return {
  call = "anim.parse_model",
  seeds = { ARM, humanoid(), "HIERARCHY ROOT a { OFFSET 0 0 0 CHANNELS 0 } MOTION Frames: 2 Frame Time: 1" },
  samples = "%.bvh$",
  -- The first three frames.
  adopt = function(bytes)
    local head, rest = bytes:match("^(.-Frames:%s*)%d+(%s+" .. ("[^\n]*\n"):rep(4) .. ")")
    return head and head .. "3" .. rest or bytes
  end,
  format = {
    dictionary = ARM .. "ROOT Other { OFFSET 1 1 1 }\n",
    parts = { "[^\n]*\n", "JOINT[^{]*%b{}", "End Site%s*%b{}", "[XYZ]%l+%s", "OFFSET[%s%d.-]*", "[{}]" },
    slots = { "(JOINT )[^{\n]*", "(%s)[XYZ]%l+(%s)" },
    values = { "", "Hips", "Head", "LeftArm", "RightUpLeg", "Spine", "a:b|c.L", "Xscale", "Yposition", "Zrotation" },
  },
  parse = function(bytes)
    return (anim.parse_model(bytes))
  end,
  use = use.model,
}
