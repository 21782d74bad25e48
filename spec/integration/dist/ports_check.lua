-- The zip's ARM64 and Windows binaries, in the LuaJIT that the command in each variable starts.
-- `make check-dist` runs this.
local zip = require "spec.integration.dist.zip"

local PLAIN = 'dofile "plain.lua"'

-- Stands in for love.filesystem in a packed game. It reaches the save folder, whose name Lua's own
-- calls cannot spell on Windows, through a link.
local PACKED = [[
local function place(name) return name:find("^anim%-binaries") and "../link/" .. name or name end
local game = { createDirectory = function() end, remove = function(name) os.remove(place(name)) end }
function game.getSaveDirectory() return "../José" end
function game.read(name)
  local file = io.open(place(name), "rb")
  if file then
    local bytes = file:read("*a")
    file:close()
    return bytes
  end
end
function game.getInfo(name) return game.read(name) and { type = "file" } end
function game.getRealDirectory(name)
  return game.read(name) and (place(name) == name and "../game.love" or "../José")
end
function game.write(name, bytes)
  local file = assert(io.open(place(name), "wb"))
  return file:write(bytes) and file:close()
end
love = { filesystem = game }
local loadlib = package.loadlib
function package.loadlib(path, entry)
  assert(not path:find("^%./anim/bin"), "the copy did not load")
  return loadlib(path, entry)
end
]]

describe("the zip", function()
  local scratch
  before_each(function()
    scratch = zip.game("game")
  end)
  after_each(function()
    scratch:remove()
  end)

  local function run(variable, code)
    scratch:write("game/run.lua", code)
    return (scratch:run(("cd game && LC_ALL=C.UTF-8 %s run.lua"):format(assert(os.getenv(variable)))))
  end

  it("works on ARM64, under qemu", function()
    assert.equal("the zip works on Linux arm64 neon\n", run("ANIM_ARM64_LUA", PLAIN))
  end)

  it("works on Windows, under wine", function()
    assert.matches("Windows x64 %w+2%s+$", run("ANIM_WINDOWS_LUA", PLAIN))
  end)

  it("loads and mends copies on Windows in a save folder whose name is not ASCII", function()
    scratch:must("mkdir -p José/anim-binaries && ln -s José link")
    assert.matches("Windows x64 %w+2%s+$", run("ANIM_WINDOWS_LUA", PACKED .. PLAIN))
    local copies = scratch:copies()
    assert.equal(2, #copies)
    scratch:must("echo junk >" .. copies[1])
    assert.matches("Windows x64 %w+2%s+$", run("ANIM_WINDOWS_LUA", PACKED .. PLAIN))
    scratch:must("cmp game/anim/bin/windows-x64/anim_core.dll " .. copies[1])
  end)
end)
