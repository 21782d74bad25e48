local process = require "spec.support.process"

if not rawget(_G, "jit") then
  return
end

describe("on LuaJIT #once", function()
  it("survives compiled calls of next that have most registers in use", function()
    local output, ok = process.run_lua([[
      require "anim"
      package.path = "./?.lua"
      require "spec.support.luajit.crowded_walks"(2000)
      io.write("survived")]])
    assert.is_true(ok, output)
    assert.equal("survived", output)
  end)

  it("leaves a program's own handler of trace events in place", function()
    local output = process.run_lua([[
      local events = 0
      jit.attach(function() events = events + 1 end, "trace")
      require "anim"
      events = 0
      for _ = 1, 1000 do end
      io.write(tostring(events > 0))]])
    assert.equal("true", output)
  end)
end)
