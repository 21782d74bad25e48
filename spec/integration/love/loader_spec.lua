local drop_in = require "spec.support.love.drop_in"
local love = require "spec.support.love"
local process = require "spec.support.process"

local jit = rawget(_G, "jit")

describe("the error for a missing binary #once", function()
  it("names the Lua, the system and the CPU", function()
    local output = process.run_lua([[package.cpath = ""; require "anim"]])
    local runtime = jit and ("%s on %s, %s"):format(jit.version, jit.os, jit.arch)
      or _VERSION .. " on " .. process.run("uname -sm"):gsub(" ", ", "):gsub("\n", "")
    assert.matches("cannot load anim.core for " .. runtime .. ". ", output, 1, true)
    assert.matches("\n\tlua/anim/core.so: ", output, 1, true)
  end)

  it("says only what to do on a phone, and in a page", function()
    for system, advice in pairs({ Android = "for Android. Link", iOS = "for iOS. Link", Web = "`anim web GAME" }) do
      local code = [[package.cpath, love = "", { _os = %q }; io.write((select(2, pcall(require, "anim"))))]]
      local output = process.run_lua(code:format(system))
      assert.matches("^anim: [^\n]*$", output)
      assert.matches(advice, output, 1, true)
    end
  end)
end)

love.describe(describe, "a game that holds the drop-in folder", function()
  local PLATFORM = ("%s-%s"):format(jit.os:lower():gsub("osx", "macos"), jit.arch)
  local BINARY = ("game/lib/anim/bin/%s/anim_core.so"):format(PLATFORM)
  local MAIN = [[print(require("lib.anim").ease("quad_out")(0.5)) love.event.quit()]]
  local WORKS, PACKED = { "0.75\n", true }, "love ../game.love"
  local scratch

  before_each(function()
    scratch = drop_in.new()
    for _, name in ipairs({ "init.lua", "native", "base" }) do
      scratch:copy("lua/anim/" .. name, "game/lib/anim/" .. name)
    end
    scratch:copy(process.modules .. "/anim/core.so", BINARY)
    scratch:must("strip -S " .. BINARY)
    scratch:write("game/main.lua", MAIN)
    scratch:pack()
  end)

  after_each(function()
    scratch:remove()
  end)

  it("loads the binary where it is, from a folder", function()
    assert.same(WORKS, { scratch:start("love ../game") })
    assert.same({}, scratch:copies())
  end)

  it("copies it once from a .love, and mends a copy that is cut short or changed", function()
    assert.same(WORKS, { scratch:start(PACKED) })
    local copies = scratch:copies()
    assert.equal(1, #copies)
    local copy = copies[1]
    local inode = scratch:must("ls -i " .. copy)
    assert.same(WORKS, { scratch:start(PACKED) })
    assert.equal(inode, scratch:must("ls -i " .. copy))
    for _, damage in ipairs({ "head -c 9000 %s >%s", "tr a b <%s >%s" }) do
      scratch:must(damage:format(BINARY, copy))
      assert.same(WORKS, { scratch:start(PACKED) })
      scratch:must(("cmp %s %s"):format(BINARY, copy))
    end
    assert.same(copies, scratch:copies())
  end)

  it("gives an update a copy of its own, when fused too", function()
    assert.same(WORKS, { scratch:start("../fused") })
    scratch:must("echo newer >>" .. BINARY)
    scratch:pack()
    assert.same(WORKS, { scratch:start("../fused") })
    assert.equal(2, #scratch:copies())
  end)

  it("starts in several instances and threads at once", function()
    scratch:write("game/main.lua", [[local threads = {}
      for i = 1, 4 do
        threads[i] = love.thread.newThread('assert(require("lib.anim").ease("quad_out")(0.5) == 0.75)\n')
        threads[i]:start()
      end
      for _, thread in ipairs(threads) do
        thread:wait()
        assert(not thread:getError(), thread:getError())
      end
      ]] .. MAIN)
    scratch:pack()
    assert.equal(("0.75\n"):rep(3), (scratch:start((PACKED .. " & "):rep(3) .. "wait")))
    assert.equal(1, #scratch:copies())
    scratch:must(("cmp %s %s"):format(BINARY, scratch:copies()[1]))
  end)

  it("takes a core.so beside the Lua files first, and its own files before the current folder's", function()
    scratch:must(("mv %s game/lib/anim/core.so && echo junk >%s"):format(BINARY, BINARY))
    scratch:must("mkdir -p elsewhere/lib/anim && head -c 9000 game/lib/anim/core.so >elsewhere/lib/anim/core.so")
    scratch:pack()
    assert.same(WORKS, { scratch:start(PACKED) })
    assert.matches("/core%-%d+%.so$", table.concat(scratch:copies(), " "))
  end)

  it("says in one error where it looked, when the binary is not for this system", function()
    scratch:must("echo junk >" .. BINARY)
    scratch:pack()
    local output = scratch:start(PACKED)
    assert.matches("Error: anim: cannot load anim%.core for LuaJIT %S+ on ", output) -- LÖVE may bring its own LuaJIT
    assert.matches(scratch.path .. "/" .. scratch:copies()[1] .. ": ", output, 1, true)
    assert.matches(BINARY:gsub("^game", "game.love") .. ": ", output, 1, true)
  end)

  it("says so when it cannot write to the save folder", function()
    scratch:must("mkdir -p José/love/drop-in && touch José/love/drop-in/anim-binaries")
    assert.matches("anim%-binaries/anim_core%-%d+%.so: cannot copy lib/anim/bin/", (scratch:start(PACKED)))
  end)
end)
