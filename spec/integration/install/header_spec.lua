local files = require "spec.support.files"
local process = require "spec.support.process"

local CC = os.getenv("CC") or "cc"
local lib = process.build .. "/lib"
local cdef = process.build .. "/include/anim_cdef.h"

-- Builds and runs a program of spec/support, and gives what it printed.
local function printed_by(name)
  local output, ok
  files.in_folder(function(folder)
    output, ok = process.run(table.concat({
      CC,
      ("-std=c99 -pedantic -Wall -Wextra -Werror -Isrc/include spec/support/c/%s.c"):format(name),
      ("-L%s -lanim -lm -o %s/client &&"):format(lib, folder),
      ("LD_LIBRARY_PATH=%s DYLD_LIBRARY_PATH=%s %s/client"):format(lib, lib, folder),
    }, " "))
  end)
  assert.is_true(ok, output)
  return output
end

describe("the public header #once", function()
  it("builds a C program, which survives each failed allocation", function()
    assert.equal(
      ("out of memory, 0 live\n"):rep(3)
        .. 'fader 0.0625\n0 live\nease 0.75\nunknown easing "quad_uot" (did you mean "quad_out"?)\n',
      printed_by("client")
    )
  end)

  it("gives a C program each kind of object, with the right values, or a clean refusal", function()
    assert.matches("^0 wrong after %d%d+ refusals", printed_by("c_api"))
  end)

  it("has no preprocessor lines in the form for ffi.cdef", function()
    assert.is_nil(files.read(cdef):match("\n%s*#[^\n]*"))
  end)

  if rawget(_G, "jit") then
    it("passes ffi.cdef, and libanim has each function that it declares", function()
      local output = process.run_lua(([[
        local ffi = require "ffi"
        local text = assert(io.open(%q)):read("*a")
        ffi.cdef(text)
        local C = ffi.load(%q .. (ffi.os == "OSX" and "/libanim.dylib" or "/libanim.so"))
        for name in text:gsub("/%%*.-%%*/", ""):gmatch("(anim_[%%w_]+)%%(") do
          assert(C[name])
        end
        local spheres, alphas = ffi.new("float[3]", 45.5, 0, 0.5), ffi.new("float[1]")
        local input, err = ffi.new("anim_buffer", spheres, 3), ffi.new("anim_error")
        print(C.anim_fade_distances(input, 0, 0, ffi.new("anim_buffer", alphas, 1), nil, err), alphas[0])
        print(C.anim_fade_distances(input, 0, 0, input, nil, err) == C.ANIM_INVALID, ffi.string(err.message))
      ]]):format(cdef, lib))
      assert.equal("0\t0.5\ntrue\tout: the buffer overlaps spheres\n", output)
    end)
  end
end)
