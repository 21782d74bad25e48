local anim = require "anim"
local cases = require "spec.support.pictures.glare_cases"
local process = require "spec.support.process"
local support = require "spec.support"

local function on_opencl(bytes, width, height, options)
  local asked = { backend = "opencl" }
  for key, value in pairs(options) do
    asked[key] = value
  end
  return anim.glare(anim.image(width, height, bytes), asked):bytes()
end

-- A driver is not ours to sanitize, and takes seconds to start.
describe("glare on OpenCL #once", function()
  it("matches the vectors", function()
    cases.match_vectors(on_opencl)
  end)

  it("matches the CPU for random options and odd sizes", function()
    cases.match_cpu(on_opencl, 80)
  end)

  it("matches the CPU at the limits of the options", function()
    cases.match_at_limits(on_opencl)
  end)

  it("writes into another image, and keeps nothing of the frame before", function()
    local random, into = support.random(2), anim.image(150, 99)
    for _, share in ipairs({ 0.5, 0.0005, 0 }) do
      local bytes = cases.picture(150, 99, share, random)
      local image = anim.image(150, 99, bytes)
      assert.equal(into, anim.glare(image, { backend = "opencl", into = into }))
      assert.is_true(image:bytes() == bytes)
      cases.within_a_level(cases.on_cpu(bytes, 150, 99), into:bytes())
    end
  end)

  it("makes no garbage", function()
    local image, options = anim.image(9, 9), { backend = "opencl" }
    local function frame(i)
      options.radius = i
      anim.glare(image, options)
    end
    assert.equal(0, support.garbage(frame, 10))
  end)

  local function refusal(variables)
    local output, ok = process.run_lua(
      [[local anim = require "anim"
      local image = anim.image(1, 1, "\230\230\230\255")
      for _ = 1, 2 do print(pcall(anim.glare, image, { backend = "opencl" })) end
      assert(image:bytes() == "\230\230\230\255" and anim.glare(image):bytes() ~= "\230\230\230\255")]],
      variables
    )
    assert.is_true(ok, output)
    return output
  end

  it("says when there is no library, and the CPU still works", function()
    assert.matches("anim.glare: backend: no OpenCL library: cannot load missing.so", refusal("ANIM_OPENCL=missing.so"))
    assert.matches("lacks clGetPlatformIDs", refusal("ANIM_OPENCL=" .. process.modules .. "/anim/core.so"))
  end)

  it("says when there is no device", function()
    assert.matches("backend: no OpenCL device", refusal("OCL_ICD_FILENAMES= OCL_ICD_VENDORS=spec/support/vectors"))
  end)

  describe("with a stand-in driver", function()
    local library
    lazy_setup(function()
      library = os.tmpname()
      local compile = "%s -shared -fPIC -Isrc -Isrc/include spec/support/c/fake_opencl.c -o %s"
      local output, ok = process.run(compile:format(os.getenv("CC") or "cc", process.quote(library)))
      assert.is_true(ok, output)
    end)
    lazy_teardown(function()
      os.remove(library)
    end)

    -- Frames of the same size and smaller.
    local function frames(count, fail_at)
      local code = [[local anim = require "anim"
      for i = 1, %d do print(pcall(anim.glare, anim.image(50 - i, 50), { backend = "opencl", strength = i })) end]]
      local variables = ("ANIM_OPENCL=%s FAIL_AT=%d"):format(process.quote(library), fail_at)
      local output, ok = process.run_lua(code:format(count), variables)
      assert.is_true(ok, output)
      return output
    end

    it("prefers a graphics card, on any platform", function()
      assert.matches(" on a graphics card: ", frames(1, 1)) -- only an error names the device
    end)

    it("keeps its program and buffers between frames, and frees them at the end", function()
      assert.equal(assert(frames(1, 0):match("made %d+, left 0")), frames(9, 0):match("made .*%d"))
    end)

    it("reports each failure, leaks nothing, and works on the next call", function()
      for step = 1, 16 do
        assert.matches("^false.*OpenCL could not .* on a graphics card: .*error %-4.*\ntrue.*left 0", frames(2, step))
      end
    end)
  end)
end)
