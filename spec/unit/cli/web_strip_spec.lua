local files = require "spec.support.files"
local process = require "spec.support.process"
local strip = require "anim.cli.web.strip"

local load_text = rawget(_G, "loadstring") or load

-- The compiled code, which holds each instruction's line. LuaJIT's differs from run to run.
local function compiled(source)
  return string.dump(assert(load_text(source, "=source")))
end

describe("taking the comments out of Lua #once", function()
  it("keeps strings, lines, and the spaces that matter", function()
    local source = 'local a = 1 - -2 .. "--\\" x" -- b\n--[==[ ]]\n]==] return  a, t[ [[ -- ]] ]'
    assert.equal('local a=1 - -2 .. "--\\" x"\n\nreturn a,t[ [[ -- ]]]', strip(source))
  end)

  if not rawget(_G, "jit") then
    it("leaves the code of each file in the library as it was", function()
      local count = 0
      for name in process.run("find lua -name '*.lua'"):gmatch("[^\n]+") do
        local source = files.read(name)
        assert.is_true(compiled(source) == compiled(strip(source)), name)
        count = count + 1
      end
      assert.is_true(count > 100)
    end)
  end
end)
