local anim = require "anim"
local files = require "spec.support.files"
local process = require "spec.support.process"

describe("anim.info", function()
  it("reports the version, and the choices that the environment made", function()
    local info, jit = anim.info(), rawget(_G, "jit")
    assert.matches("^%d+%.%d+%.%d+$", info.version)
    assert.is_true(({ scalar = true, sse2 = true, avx2 = true, avx512 = true, neon = true, simd128 = true })[info.simd])
    assert.equal(os.getenv("ANIM_SIMD") or info.simd, info.simd)
    assert.equal(anim.threads(), info.threads)
    assert.equal(jit ~= nil and jit.status() and jit.arch ~= "arm64" and os.getenv("ANIM_FFI") ~= "0", info.ffi)
  end)
end)

describe("loading anim #once", function()
  it("sets no global, with every part in use", function()
    local output = process.run_lua([[
      setmetatable(_G, { __newindex = function(_, name) error("global " .. name, 2) end })
      local anim = require "anim"
      for name in ("humanoid skeleton routines motion load_image"):gmatch("%S+") do
        assert(anim[name], name)
      end
      print(anim.no_such_name)
    ]])
    assert.equal("nil\n", output)
  end)

  it("loads a part's files only when it is used", function()
    local output = process.run_lua([[
      local anim = require "anim"
      for name in pairs(package.loaded) do
        local part = name:match("^anim%.([%w_]+)")
        assert(not part or ("core native base"):find(part), name)
      end
      print(rawget(anim, "routines"), anim.routines == package.loaded["anim.data.routines"])
    ]])
    assert.equal("nil\ttrue\n", output)
  end)

  it("works again after package.loaded is cleared", function()
    local output = process.run_lua([[
      local old = require("anim").buffer { 45.5, 0, 0.5 }
      for name in pairs(package.loaded) do
        if name:find("^anim") then package.loaded[name] = nil end
      end
      local anim = require "anim"
      print(anim.fade.distances(old, 0, 0, anim.buffer(1))[1])
    ]])
    assert.equal("0.5\n", output)
  end)

  for place, folder in pairs({ ["beside the Lua files"] = "lib/anim", ["on package.cpath"] = "bin/lib/anim" }) do
    it("works as lib.anim, with the binary " .. place, function()
      files.in_folder(function(game)
        files.write(
          game .. "/main.lua",
          [[package.path, package.cpath = "./?.lua;./?/init.lua", "./bin/?.so"
          local anim = require "lib.anim"
          print(anim.ease("quad_out")(0.5), anim.routines.groove ~= nil, package.loaded.anim)
          print(select(2, pcall(function() anim.buffer(1)[2] = 0 end)))]]
        )
        local output = process.run(table.concat({
          ("mkdir -p %s/lib %s/bin/lib/anim"):format(game, game),
          ("cp -R lua/anim %s/lib"):format(game),
          ("cp %s/anim/core.so %s/%s"):format(process.modules, game, folder),
          ("cd %s && %s main.lua; rm -r %s/lib %s/bin"):format(game, process.lua, game, game),
        }, " && "))
        assert.matches("^0%.75\ttrue\tnil\nmain%.lua:4: buffer", output)
      end)
    end)
  end

  it("says how to build a missing binary, and where it looked", function()
    local output, ok = process.run_lua([[package.cpath = "nowhere/?.so"; require "anim"]])
    assert.is_false(ok)
    assert.matches("cannot load anim%.core for Lua.*`make`.*nowhere/anim/core%.so", output)
  end)

  it("names the rock with the renderer, where that rock's Lua files are missing too", function()
    local output = process.run_lua([[
      require "anim"
      package.cpath, package.preload["anim.backend.headless.canvas"] = "", error
      require "anim.render"]])
    assert.matches("needs the renderer.*anim%-tools", output)
  end)

  it("refuses an instruction set that the CPU lacks, and lists those that it has", function()
    local output, ok = process.run_lua([[require "anim"]], "ANIM_SIMD=mmx")
    assert.is_false(ok)
    assert.matches('ANIM_SIMD: "mmx" is not an instruction set of this CPU (scalar', output, 1, true)
  end)

  it("takes an empty ANIM_SIMD as none", function()
    local code = [[io.write(require("anim").info().simd)]]
    assert.same({ process.run_lua(code, "unset ANIM_SIMD;") }, { process.run_lua(code, "ANIM_SIMD=") })
  end)
end)
