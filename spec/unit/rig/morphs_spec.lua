local anim = require "anim"
local gltf = require "spec.support.bodies.gltf"
local support = require "spec.support"

local near, list = support.near, gltf.list

-- A triangle with a target for each name. The nth moves its first vertex by n along z.
local function face(names, nodes)
  local file, targets = gltf.new(nodes), {}
  for i = 1, #names do
    targets[i] = { POSITION = file:accessor("VEC3", { 0, 0, i, 0, 0, 0, 0, 0, 0 }) }
  end
  file:mesh({ attributes = { POSITION = file:accessor("VEC3", { 0, 0, 0, 1, 0, 0, 0, 1, 0 }) }, targets = targets })
  file.json.meshes[1].extras = { targetNames = names }
  return file
end

local function talking(nodes)
  local file = face({ "smile", "open" }, nodes)
  return file:clip("Talk", "weights", { 0, 1 }, file:accessor("SCALAR", { 0.25, 1, 0.75, 0 })):parse()
end

local function depth(model, pose)
  return model.meshes[1]:skin(pose, anim.buffer(9))[3]
end

describe("a pose's morphs", function()
  it("are set by name, on every mesh, or one by index", function()
    local skeleton = face({ "smile", "open" }, { { name = "a" }, { mesh = 0, weights = { 0, 0.5 } } }):parse().skeleton
    assert.same({ "smile", "open", "smile", "open" }, skeleton:morphs())
    local pose = skeleton:pose():set_morph("smile", 2):set_morph(2, -1)
    assert.same({ 2, -1, 2, 0.5 }, { pose:morph("smile"), pose:morph("open"), pose:morph(3), pose:morph(4) })
    assert.same({ 0, 0.5 }, { pose:reset():morph(3), pose:morph(4) })
  end)

  it("are copied and blended, by their joint's weight in a mask", function()
    local skeleton = anim.skeleton({ { name = "a" }, { name = "b" }, morphs = { "x", { name = "y", joint = "b" } } })
    local full = skeleton:pose():set_morph("x", 1):set_morph("y", 1)
    local pose = skeleton:pose():blend(full, 0.5, skeleton:mask({ b = 0.5 }))
    assert.same({ 0, 0.25, 1 }, { pose:morph("x"), pose:morph("y"), pose:copy(full):morph("x") })
  end)

  it("are left alone by the poses and clips of a like skeleton with other morphs", function()
    local model, other = talking(), face({ "frown", "pout" }):parse()
    local pose = model.clips.Talk:apply(other.skeleton:pose(), 0)
    pose:copy(model.skeleton:pose():set_morph(1, 1)):blend(model.skeleton:pose():set_morph(2, 1), 0.5)
    assert.same({ 0, 0, 0 }, { pose:morph(1), pose:morph(2), depth(model, pose:set_morph(1, 1)) })
  end)

  it("refuse what is wrong", function()
    local pose = talking().skeleton:pose()
    for cause, call in pairs({
      ['unknown morph "smil" (did you mean "smile"?)'] = { pose.morph, pose, "smil" },
      ["weight: expected a finite number"] = { pose.set_morph, pose, 1, 0 / 0 },
      ["this skeleton has none"] = { pose.morph, anim.humanoid():pose(), 1 },
      ['unknown target "y"'] = { anim.skeleton, { { name = "a" }, morphs = { { targets = { y = 1 } } } } },
      ["morph 1 is an expression"] = { anim.skeleton, { { name = "a" }, morphs = { { targets = { 1 } } } } },
    }) do
      assert.matches(cause, select(2, pcall(call[1], call[2], call[3], call[4])), 1, true)
    end
  end)
end)

describe("a clip's morphs", function()
  it("change the shape of a mesh whose target has no name", function()
    local file = face({ "" })
    local model = file:clip("Smile", "weights", { 0, 1 }, file:accessor("SCALAR", { 0, 1 })):parse()
    assert.equal(0.5, depth(model, model.clips.Smile:apply(model.skeleton:pose(), 0.5)))
    assert.same({ { false }, {} }, { model.skeleton:morphs(), model.unsupported })
  end)

  it("play, blend and add", function()
    local model = talking()
    local clip, pose = model.clips.Talk, model.skeleton:pose()
    assert.equal(0.5 + 2 * 0.5, depth(model, clip:apply(pose, 0.5)))
    assert.equal(0.375, clip:apply(pose:reset(), 1, 0.5):morph("smile"))
    assert.equal(2.5, clip:add(pose:set_morph("smile", 2), 1):morph("smile"))
  end)

  it("follow cubic keys, and a pointer to one weight", function()
    local file = face({ "smile", "open" })
    local keys = { 0, 0, 0, 1, 4, 0, 0, 0, 1, 1, 0, 0 }
    file:clip("Cubic", "weights", { 0, 1 }, file:accessor("SCALAR", keys), "CUBICSPLINE")
    file:clip("One", "pointer", { 0, 1 }, file:accessor("SCALAR", { 0, 0.5 }))
    file.json.animations[2].channels[1].target.extensions =
      { KHR_animation_pointer = { pointer = "/nodes/0/weights/1" } }
    local model = file:parse()
    local pose = model.clips.Cubic:apply(model.skeleton:pose(), 0.5)
    assert.same({ 1, 1 }, { pose:morph(1), pose:morph(2) })
    assert.same({ 1, 0.5 }, { model.clips.One:apply(pose, 1):morph(1), pose:morph(2) })
  end)

  it("are kept by name in retargeting, with or without a humanoid", function()
    local joints = { morphs = { "frown", "open" } }
    local nodes = { { name = "face" } }
    for i, joint in ipairs(require "anim.data.humanoid") do
      joints[i], nodes[i + 1] = joint, { name = joint.name, translation = joint.position, children = {} }
    end
    local skeleton = anim.skeleton(joints)
    for i = 2, #joints do
      table.insert(nodes[skeleton:parent(i) + 1].children, i)
    end
    for _, model in ipairs({ talking(), talking(nodes) }) do
      local pose = model.clips.Talk:retarget(skeleton):apply(skeleton:pose(), 0.25)
      assert.same({ 0, 0.75 }, { pose:morph("frown"), pose:morph("open") })
    end
  end)
end)

describe("mesh:skin with morphs", function()
  it("adds each target times its weight, on each instruction set", function()
    local random, count, file, targets, weights = support.random(7), 201, gltf.new(), {}, { 0.5, 0, -1.5, 1 }
    local function vectors(from, to)
      local values = {}
      for i = 1, 3 * count do
        values[i] = i > 3 * from and i <= 3 * to and random(-1, 1) or 0
      end
      return values, file:accessor("VEC3", values)
    end
    local expected, base = vectors(0, count)
    for t, range in ipairs({ { 0, count }, { 0, count }, { 60, 70 }, { 195, count } }) do
      local moves, accessor = vectors(range[1], range[2])
      targets[t] = { POSITION = accessor, NORMAL = accessor }
      for i = 1, #moves do
        expected[i] = expected[i] + weights[t] * moves[i]
      end
    end
    file:mesh({ attributes = { POSITION = base, NORMAL = base }, targets = targets }).json.meshes[1].weights =
      { 1, 0.25, 0, 0 }
    local model = file:parse()
    local mesh, pose = model.meshes[1], model.skeleton:pose()
    for t, weight in ipairs(weights) do
      pose:set_morph(mesh.morphs[t], weight)
    end
    near(expected, list(mesh:skin(pose, anim.buffer(3 * count))), 1e-5)
    local normals = mesh:skin(pose, anim.buffer(3 * count), { position = false, normal = 0 })
    for i = 1, #expected, 3 do
      assert.near(
        expected[i] / math.sqrt(expected[i] ^ 2 + expected[i + 1] ^ 2 + expected[i + 2] ^ 2),
        normals[i],
        1e-4
      )
    end
    support.same_on_each_simd(function()
      return mesh:skin(pose, anim.buffer(6 * count), { normal = 12 }):bytes()
    end)
  end)

  it("turns the normals that a file leaves out", function()
    local model, third = face({ "smile" }):parse(), math.sqrt(1 / 3)
    local out = model.meshes[1]:skin(model.skeleton:pose():set_morph(1, 1), anim.buffer(18), { normal = 12 })
    near({ third, third, third }, { out[4], out[5], out[6] }, 1e-6)
  end)
end)
