local anim = require "anim"
local gltf = require "spec.support.bodies.gltf"
local support = require "spec.support"

local near, list, H = support.near, gltf.list, math.sqrt(0.5)

local function arm()
  local model = gltf.arm():parse()
  return model.meshes[1], model.skeleton:pose():set_rotation("lower", 0, 0, H, H)
end

describe("mesh:skin", function()
  it("bends with the joints, and ignores the node of a skinned mesh", function()
    local mesh, pose = arm()
    near({ 0, 0, 0, 0.5, 1.5, 0, -1, 1, 0 }, list(mesh:skin(pose, anim.buffer(9))), 1e-6)
  end)

  it("fills any layout, in a buffer or a Data, and leaves the rest", function()
    local mesh, pose = arm()
    local out = anim.buffer(24)
    for i = 1, #out do
      out[i] = 7
    end
    mesh:skin(pose, support.love_data(out), { stride = 32, position = 20, normal = 4 })
    near({ 7, 0, 0, 1, 7, 0, 0, 0, 7, 0, 0, 1, 7, 0.5, 1.5, 0, 7, 0, 0, 1, 7, -1, 1, 0 }, list(out), 1e-6)
    near({ 0, 0, 1, 0, 0, 1, 0, 0, 1 }, list(mesh:skin(pose, anim.buffer(9), { position = false, normal = 0 })), 1e-6)
  end)

  it("moves a mesh with no skin by its node, with normals that stay square to it", function()
    local file = gltf.new({ { translation = { 0, 0, 5 }, scale = { -2, 1, 1 } } })
    local attributes = { POSITION = file:accessor("VEC3", { 1, 2, 3 }), NORMAL = file:accessor("VEC3", { H, H, 0 }) }
    local model = file:mesh({ attributes = attributes }):parse()
    local mesh, pose, out = model.meshes[1], model.skeleton:pose(), anim.buffer(6)
    near({ -2, 2, 8, -(0.2 ^ 0.5), 0.8 ^ 0.5, 0 }, list(mesh:skin(pose, out, { normal = 12 })), 1e-6)
    near({ 0, 0, 5, 0, 0, 0 }, list(mesh:skin(pose:set_scale(1, 0, 0, 0), out, { normal = 12 })), 0)
    assert.same({ 0, { 1 } }, { mesh.influences, mesh.palette_joints })
  end)

  it("agrees with its palette, for eight weights of any sum, on each instruction set", function()
    local random, count, nodes, points = support.random(3), 21, { { skin = 0 } }, {}
    for i = 2, 6 do
      local turn = { random(-1, 1), random(-1, 1), random(-1, 1), 1 }
      nodes[i] = { translation = { random(), random(), 1 }, rotation = turn, children = { i < 6 and i or nil } }
    end
    for i = 1, 3 * count do
      points[i] = random(-1, 1)
    end
    local file = gltf.new(nodes)
    local attributes = { POSITION = file:accessor("VEC3", points), NORMAL = file:accessor("VEC3", points) }
    local sets = { { {}, {} }, { {}, {} } }
    for s, set in ipairs(sets) do
      for i = 1, 4 * count do
        local used = random() < 0.5 or s == 1 and i % 4 == 0
        set[1][i], set[2][i] = used and random.int(0, 4) or 999, used and random.int(1, 255) or 0
      end
      attributes["JOINTS_" .. s - 1] = file:accessor("VEC4", set[1], gltf.UINT16)
      attributes["WEIGHTS_" .. s - 1] = file:accessor("VEC4", set[2], gltf.UINT8, true)
    end
    file.json.skins = { { joints = { 5, 4, 3, 2, 1 } } }
    local model = file:mesh({ attributes = attributes }):parse()
    local mesh, pose, expected = model.meshes[1], model.skeleton:pose(), {}
    local m = mesh:palette(pose, anim.buffer(16 * 5))
    near({ support.unpack(list(pose:matrices(anim.buffer(96))), 81, 96) }, { support.unpack(list(m), 1, 16) }, 0)
    for v = 0, count - 1 do
      for axis = 1, 3 do
        local sum, total = 0, 0
        for k = 0, 7 do
          local set, i = sets[k < 4 and 1 or 2], 4 * v + k % 4 + 1
          local at, weight = 16 * set[1][i] + axis, set[2][i]
          if weight > 0 then
            local x, y, z = support.unpack(points, 3 * v + 1, 3 * v + 3)
            sum, total = sum + weight * (m[at] * x + m[at + 4] * y + m[at + 8] * z + m[at + 12]), total + weight
          end
        end
        expected[3 * v + axis] = sum / total
      end
    end
    assert.equal(8, mesh.influences)
    near(expected, list(mesh:skin(pose, anim.buffer(3 * count))), 1e-5)
    support.same_on_each_simd(function()
      return mesh:skin(pose, anim.buffer(6 * count), { normal = 12 }):bytes()
    end)
  end)

  it("writes the same bytes of a large mesh on any number of threads", function()
    local count, positions, expected = 9001, {}, {}
    for i = 1, 3 * count do
      positions[i], expected[i] = i % 251, i % 251 + (i % 3 == 1 and 2 or 0)
    end
    local file = gltf.new({ { translation = { 2, 0, 0 } } })
    local vectors, triangle = file:accessor("VEC3", positions), file:accessor("SCALAR", { 0, 1, 2 }, gltf.UINT8)
    local model = file:mesh({ attributes = { POSITION = vectors, NORMAL = vectors }, indices = triangle }):parse()
    local mesh, pose, threads = model.meshes[1], model.skeleton:pose(), anim.threads()
    finally(function()
      anim.threads(threads)
    end)
    local alone
    for _, each in ipairs({ 1, 2, 5 }) do
      anim.threads(each)
      assert.is_true(anim.buffer(expected):bytes() == mesh:skin(pose, anim.buffer(3 * count)):bytes())
      local bytes = mesh:skin(pose, anim.buffer(7 * count), { stride = 28, normal = 12 }):bytes()
      alone = alone or bytes
      assert.is_true(alone == bytes)
    end
  end)

  it("makes no garbage", function()
    local mesh, pose = arm()
    local out, layout = anim.buffer(32), { stride = 32, normal = 12 }
    local data = support.love_data(out)
    local garbage = support.garbage(function()
      mesh:skin(pose, out, layout)
      mesh:skin(pose, data)
      mesh:palette(pose, out)
    end)
    assert.equal(0, garbage)
  end)

  it("refuses wrong arguments, and then has written nothing", function()
    local mesh, pose = arm()
    local out = anim.buffer(17)
    for cause, arguments in pairs({
      ["self: expected an anim.Mesh"] = { pose, out },
      ["pose: expected an anim.Pose"] = { mesh, out, out },
      ["pose: "] = { mesh, anim.humanoid():pose(), out },
      ["out: expected a buffer"] = { mesh, pose, {} },
      ["out: "] = { mesh, pose, out, { normal = 12 } },
      ['did you mean "stride"'] = { mesh, pose, out, { strid = 12 } },
      ["stride: expected a whole number"] = { mesh, pose, out, { stride = 0 / 0 } },
      ["stride: 8 bytes is too few"] = { mesh, pose, out, { stride = 8 } },
      ["normal: expected a count of bytes"] = { mesh, pose, out, { normal = 3 } },
      ["overlap"] = { mesh, pose, out, { normal = 8 } },
      ["neither"] = { mesh, pose, out, { position = false } },
    }) do
      support.raises(function()
        mesh.skin(support.unpack(arguments))
      end, "mesh:skin: ", cause)
    end
    support.raises(function()
      mesh:palette(pose, out)
    end, "mesh:palette: out: ")
    assert.equal(anim.buffer(17):bytes(), out:bytes())
  end)
end)
