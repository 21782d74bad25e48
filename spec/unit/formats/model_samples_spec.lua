-- Files from other programs, against the answers that come with them.
local anim = require "anim"
local support = require "spec.support"

local folder = os.getenv("ANIM_SAMPLES")

describe("sample glTF files #once", function()
  if not folder then
    pending("need ANIM_SAMPLES")
    return
  end

  local function check_joints(pose, joints, tolerance, label)
    local m = pose:matrices(anim.buffer(16 * 4096))
    for _, joint in ipairs(joints) do
      local at, tip = 16 * joint.node, {}
      for k = 1, 3 do
        tip[k] = m[at + k] + m[at + 4 + k] + m[at + 8 + k] + m[at + 12 + k]
      end
      local x, y, z = pose:world(joint.node + 1)
      support.near(joint.pos, { x, y, z }, tolerance, label .. ", position of node " .. joint.node)
      support.near(joint.tip, tip, tolerance, label .. ", tip of node " .. joint.node)
    end
  end

  for _, expected in ipairs(dofile(folder .. "/expected.lua").gltf) do
    it(expected.file, function()
      local model, tolerance = anim.load_model(folder .. "/" .. expected.file), 1e-3 * expected.size
      local pose = model.skeleton:pose()
      assert.equal(expected.node_count, model.skeleton:count())
      assert.equal(#expected.clips, #model.clips)
      check_joints(pose, expected.rest or {}, tolerance, "rest")
      for _, joint in ipairs(expected.rest or {}) do
        assert.equal(joint.name, model.skeleton:name(joint.node + 1))
      end
      for i, clip in ipairs(expected.clips) do
        assert.equal(clip.name, model.clips[i].name)
        assert.near(clip.duration, model.clips[i].duration, 1e-5)
        for _, sample in ipairs(clip.samples or {}) do
          model.clips[i]:apply(pose:reset(), sample.t)
          check_joints(pose, sample.joints, tolerance, ("clip %d at %g"):format(i, sample.t))
        end
      end
    end)
  end
end)
