-- Arguments: [MOST]. Refuses each allocation in turn, or at most MOST of them, while a fresh state
-- opens the C modules. A second try must work, and closing the state must free everything.
local common = require "spec.robustness.faults.common"
local host = require "host"

local most = tonumber((...))

local TRIAL = [[
  local function open(name)
    return assert(package.loadlib(package.searchpath("anim." .. name, package.cpath), "luaopen_anim_" .. name))
  end
  local core, raster = open("core"), open("raster")
  local refused, ok, problem = require("host").refusing(%q, %d, -1, function()
    core()
    raster()
  end)
  assert(ok or problem:find("memory"), problem)
  local anim, render = require "anim", require "anim.render"
  assert(anim.path({ { { 0, 0 } }, { { 3, 4 } } }):length() == 5 and anim.buffer({ 7 })[1] == 7)
  assert(anim.glare(render.canvas(4, 4):clear(1, 1, 1):picture()):get(0, 0) == 1)
  return tostring(refused ~= nil)
]]

local refusals = 0
for _, source in ipairs({ "core", "lua" }) do
  for skip = 0, math.huge, source == "lua" and most and math.ceil(1000 / most) or 1 do
    local refused = host.join(host.spawn(TRIAL:format(source, skip)))
    common.equal(0, (host.memory()), ("blocks left after %s's allocation %d"):format(source, skip + 1))
    if refused == "false" then
      break
    end
    refusals = refusals + 1
  end
end
assert(refusals > 1)
print(("loaded after each of %d refusals"):format(refusals))
