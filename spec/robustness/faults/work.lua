-- The jobs that workers share: glare, a crowd and skinning, each large enough to be shared.
local anim = require "anim"
local gltf = require "spec.support.bodies.gltf"

local SIDE, DANCERS, VERTICES = 192, 4700, 9000

local function large_mesh()
  local file, positions = gltf.new(), {}
  for i = 1, 3 * VERTICES do
    positions[i] = i % 97
  end
  file:mesh({ attributes = { POSITION = file:accessor("VEC3", positions) } })
  local glb = file:glb()
  local model = anim.parse_model(glb)
  assert(model.meshes[1], "no mesh was read from " .. glb:match("{[ -~]*}"))
  return model.meshes[1], model.skeleton:pose()
end

local work = {}

function work.glare()
  local image, into = anim.image(SIDE, SIDE, ("\100\100\100\255"):rep(SIDE * SIDE)), anim.image(SIDE, SIDE)
  local options = { into = into, strength = 1, threshold = 0, radius = 1, spread = 1 }
  return function()
    return anim.glare(image, options):bytes()
  end
end

function work.crowd()
  local crowd, routine = anim.crowd(anim.humanoid(), DANCERS), anim.routine(anim.routines.groove)
  for i = 1, DANCERS do
    crowd:set(i, routine, i / 7)
  end
  local out = crowd:matrices()
  return function()
    crowd:apply(1.5)
    return crowd:matrices(out):bytes()
  end
end

function work.skin()
  local mesh, pose = large_mesh()
  local out = anim.buffer(3 * VERTICES)
  pose:set_position(1, 1, 2, 3)
  return function()
    mesh:skin(pose, out)
    return out:bytes()
  end
end

-- Gives a function that does the named jobs, and raises unless each gives what it did on one thread.
function work.checked(...)
  local names, jobs, expected, threads = { ... }, {}, {}, anim.threads()
  anim.threads(1)
  for i, name in ipairs(names) do
    jobs[i], expected[i] = work[name](), work[name]()()
  end
  anim.threads(threads)
  return function()
    for i, job in ipairs(jobs) do
      assert(job() == expected[i], names[i] .. " differs from its result on one thread")
    end
  end
end

-- Does a job until the process has so many threads. On a busy machine, threading may have lost time of
-- late, and then the job is done alone for a while.
function work.until_threads(count, job)
  for _ = 1, 10000 do
    job()
    if require("host").threads() == count then
      return
    end
  end
  error(("expected %d threads, got %d"):format(count, require("host").threads()), 2)
end

return work
