-- The layout of the source, as docs/architecture.md gives it.
local files = require "spec.support.files"
local layers = require "spec.support.layers"
local process = require "spec.support.process"

local function paths_in(folder)
  local paths = {}
  for path in process.run("find " .. folder .. " -type f ! -name '.*'"):gmatch("[^\n]+") do
    paths[#paths + 1] = path
  end
  assert.is_true(#paths > 50)
  return paths
end

local function documented_order()
  local order = {}
  for cell in files.read("docs/architecture.md"):match("## The Lua side(.-)\n## "):gmatch("\n|([^|]*)") do
    for folder in cell:gmatch("`([%w_]+)/`") do
      order[#order + 1] = folder
    end
  end
  return order
end

describe("the source #once", function()
  local modules = {}
  setup(function()
    for _, path in ipairs(paths_in("lua/anim")) do
      local name = path:match("^lua/anim/(.*)%.lua$")
      if name and not name:find("^types/") then
        modules[name:gsub("/", ".")] = files.read(path)
      end
    end
  end)

  it("has each module in a layer, using no later one, with no cycle", function()
    local wrong, count = layers.check_uses(modules, documented_order())
    assert.equal("", table.concat(wrong, "\n"))
    assert.is_true(count > 500)
  end)

  it("keeps private fields and methods inside their folder", function()
    local wrong, count = layers.check_privacy(modules)
    assert.equal("", table.concat(wrong, "\n"))
    assert.is_true(count > 500)
  end)

  it("keeps Lua and the binding out of the core", function()
    local sources = {}
    for _, path in ipairs(paths_in("src/core src/simd src/include")) do
      sources[path] = files.read(path)
    end
    assert.same({}, layers.check_includes(sources))
  end)

  it("has no loose files at the top of the core or the specs", function()
    assert.same({}, layers.loose_files(paths_in("src/core"), "src/core"))
    assert.same({}, layers.loose_files(paths_in("spec"), "spec"))
  end)
end)

describe("the check of the layout #once", function()
  local function uses(sources)
    return (layers.check_uses(sources, { "base", "time", "cli" }))
  end

  it("finds a module in no layer", function()
    assert.same({ "loose is in no layer", "misc.a is in no layer" }, uses({ ["misc.a"] = "", loose = "" }))
  end)

  it("finds the use of a later layer, however it is written", function()
    for _, source in ipairs({
      'local b = require(root .. ".time.b")',
      'local function f() return require(root .. ".time.b").x end',
      "pcall(require, root .. '.time.b')",
      'f(require(root .. ".base.c"), require(root .. ".time.b"))',
      'local b = require(\n  root .. ".time.b"\n)',
      'require(root .. ".time." .. kind)',
      'local function part(name) return require(root .. "." .. name) end part("time.b")',
    }) do
      local wrong = uses({ ["base.a"] = source, ["base.c"] = "", ["time.b"] = "" })
      assert.same({ "base.a uses time.b, of a later layer" }, wrong, source)
    end
    assert.same({ "time.b uses init, of a later layer" }, uses({ ["time.b"] = "require(root)", init = "" }))
    assert.same({}, uses({ ["base.a"] = '-- require(root .. ".time.b")', ["time.b"] = 'require(root .. ".base.a")' }))
  end)

  it("finds a require that it cannot follow", function()
    for _, source in ipairs({ "require(name)", 'require "anim.time.b"', 'require(root .. ".time.gone")' }) do
      assert.equal(1, #uses({ ["base.a"] = source }), source)
    end
  end)

  it("finds a cycle through lazy and computed requires", function()
    local wrong = uses({
      ["time.a"] = 'require(root .. ".time.b")',
      ["time.b"] = 'return function(kind) return require(root .. ".time.kinds." .. kind) end',
      ["time.kinds.c"] = 'return function() return require(root .. ".time.a") end',
    })
    assert.same({ "a cycle: time.a > time.b > time.kinds.c > time.a" }, wrong)
  end)

  it("finds a private name that is used from another folder", function()
    local owner = "local self = { _rate = 1 }"
    for _, source in ipairs({ "f(t._rate)", "t._rate = 2", "t:_rate()", 'f(t["_rate"])', 'rawget(t, "_rate")' }) do
      assert.same({ "cli.b uses t._rate" }, (layers.check_privacy({ ["time.a"] = owner, ["cli.b"] = source })))
      assert.same({}, (layers.check_privacy({ ["time.a"] = owner, ["time.b"] = source })))
    end
    assert.equal(2, #layers.check_privacy({ ["time.a"] = owner .. " f(t._rate)", ["cli.b"] = owner .. " f(t._rate)" }))
  end)

  it("finds Lua or the binding in the core", function()
    for _, header in ipairs({ "<lua.h>", "<lua5.4/lauxlib.h>", '"bind/kit/hot.h"', '"../../bind/module.h"' }) do
      assert.equal(1, #layers.check_includes({ ["a.c"] = "#include <math.h>\n#include " .. header }))
    end
  end)

  it("finds a loose file", function()
    assert.same({ "spec/a.lua" }, layers.loose_files({ "spec/a.lua", "spec/unit/b.lua" }, "spec"))
  end)
end)
