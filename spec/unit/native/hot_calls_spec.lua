local core = require "anim.native.ffi.init"

if not core.ffi then
  return
end

describe("a hot call", function()
  it("replaces the function that it names, and no other does", function()
    local seen = {}
    for _, entry in ipairs(core.hot_calls()) do
      local owner, mark, key = entry.replaces:match("^([%w_]*)([.:]?)(.*)$")
      local class = core.metatables["anim." .. owner]
      local found = mark == ":" and (class[key] or class.methods[key])
        or mark == "." and core[owner][key]
        or core[owner]
      assert.equal("Lua", debug.getinfo(found, "S").what, entry.replaces)
      assert.is_nil(seen[entry.replaces], entry.replaces)
      seen[entry.replaces] = true
    end
    assert.is_true(seen["Path:at"])
  end)

  -- Gives a wrapper round a Lua stand-in for the entry. The C API's stand-in gives "checked".
  local function wrap(parameters, gives, entry)
    local ffi = require "ffi"
    local source = require "anim.native.ffi.wrapper"({ parameters = parameters, gives = gives })
    local function checked()
      return "checked"
    end
    local out, tobit = ffi.new("double[4]"), require("bit").tobit
    return assert(load(source))(entry, checked, out, core, ffi, debug.getmetatable, tobit, next, type)
  end

  local function accept()
    return 1
  end

  it("leaves arguments of another type to the C API", function()
    local null, forged = require("ffi").new("void *"), setmetatable({}, { __metatable = "anim.Buffer" })
    for parameter, values in pairs({
      ["double x"] = { good = 1.5, "1", 0 / 0, math.huge, false },
      ["hot_number x"] = { good = math.huge, "1" },
      ["hot_opt x"] = { 0 / 0, false, null },
      ["int x"] = { good = -3, 1.5, 2 ^ 32, 0 / 0, "1" },
      ["HOT_BOX(Buffer) x"] = { good = core.buffer(1), core.image(1, 1), forged, io.stdout },
      ["HOT_OPT_BOX(Buffer) x"] = { false, null, forged },
      ["HOT_JOINT(x)"] = { good = "hips", true, {} },
      ["hot_triple x"] = { good = { 1, 2, 3 }, { 1, 2 }, { 1, 2, 3, 4 }, { 1, 2, 3, w = 1 }, { 1, 2, 0 / 0 } },
      ["HOT_FIELD hot_opt x"] = { good = { x = 1 }, { y = 1 }, { x = 1, y = 1 }, { x = "1" }, false, forged },
    }) do
      local call = wrap("(" .. parameter .. ")", "'hot'", accept)
      assert.equal("hot", call(values.good), parameter)
      for _, value in ipairs(values) do
        assert.equal("checked", call(value), parameter)
      end
    end
  end)

  it("gives the result that the entry picks", function()
    local call = wrap("(int pick, double *out)", "nil|2|pick|", function(pick, out)
      out[0], out[1] = 7, 8
      return pick
    end)
    assert.same({ "checked" }, { call(0) })
    assert.equal(1, select("#", call(1)))
    assert.same({ 7, 8 }, { call(2) })
    assert.same({ 3 }, { call(3) })
    assert.equal(0, select("#", call(4)))
  end)
end)
