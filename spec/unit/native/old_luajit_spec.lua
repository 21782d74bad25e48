local process = require "spec.support.process"

local jit = rawget(_G, "jit")
if not (jit and jit.version == "LuaJIT 2.1.0-beta3" and jit.arch == "x64") then
  return
end

describe("on LuaJIT 2.1.0-beta3 #once", function()
  local function walk(compile)
    local output, ok = process.run_lua(([[
      package.path = package.path .. ";./?.lua"
      local counts = require "spec.support.luajit.swaps"()
      require "spec.support.luajit.crowded_walks"(600, %s)
      print(counts.ends, counts.moved, counts.swapped)]]):format(compile))
    assert.is_true(ok, output)
    local ends, moved, swapped = output:match("^(%d+)\t(%d+)\t(%d+)\n$")
    return tonumber(ends), tonumber(moved), tonumber(swapped)
  end

  it("the library's walks never move their results, where Lua's own do", function()
    assert.is_true(select(2, walk("load")) > 0)
    local ends, moved = walk([[require "anim.native.compile"]])
    assert.is_true(ends > 600)
    assert.equal(0, moved)
  end)

  it("survives them under a program's own handler of trace events", function()
    local output = process.run_lua([[
      package.path = package.path .. ";./?.lua"
      require "anim"
      jit.attach(function() end, "trace")
      require "spec.support.luajit.crowded_walks"(2000, require "anim.native.compile")
      io.write("survived")]])
    assert.equal("survived", output)
  end)

  for _, entry in ipairs({ "anim", "anim.figure", "anim.love", "anim.render", "anim.cli.init" }) do
    it("every module that " .. entry .. " brings in has those walks", function()
      local output = process.run_lua(
        ([[
        package.path, package.cpath = package.path .. ";" .. os.getenv("P"), package.cpath .. ";" .. os.getenv("C")
        local chunks, search = {}, package.loaders[2]
        package.loaders[2] = function(name)
          chunks[name] = search(name)
          return chunks[name]
        end
        local anything = newproxy(true) -- enough of LÖVE to load on
        local class = getmetatable(anything)
        class.__index, class.__call = function() return anything end, function() return anything end
        love, package.loaded.utf8 = { graphics = anything, data = anything, image = anything, math = anything }, {}
        require %q
        love = nil
        local anim = require "anim"
        assert(anim.to and anim.scene and anim.character and anim.load_model and anim.climber)
        local count = 0
        for name, chunk in pairs(chunks) do
          if name:find("^anim") and type(chunk) == "function" and name ~= "anim.native.old_luajit" then
            assert(getfenv(chunk).next ~= next and getfenv(chunk).pairs ~= pairs, name)
            count = count + 1
          end
        end
        print(count > 50)]]):format(entry),
        ("P=%s C=%s"):format(process.quote(package.path), process.quote(package.cpath))
      )
      assert.equal("true\n", output)
    end)
  end

  it("leaves the program's compiler, globals and searchers alone", function()
    local output = process.run_lua([[
      local before = { next, pairs, require, #package.loaders }
      assert(require("anim").to)
      print(next(debug.getregistry()._VMEVENTS or {}), before[1] == next, before[2] == pairs, before[3] == require,
        before[4] == #package.loaders, getfenv(1) == _G)]])
    assert.equal("nil\ttrue\ttrue\ttrue\ttrue\ttrue\n", output)
  end)
end)
