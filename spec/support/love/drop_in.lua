-- Games that carry the library inside them, in a LÖVE that can reach no other Lua package.
local files = require "spec.support.files"
local process = require "spec.support.process"

local drop_in = {}

-- LÖVE's error screen would wait for ever for a key.
local CONF = [[
package.path, package.cpath = "", ""
function love.errorhandler(message)
  print("Error: " .. tostring(message))
  os.exit(1)
end
function love.conf(t)
  local screen = os.getenv("WITH_SCREEN") ~= nil
  t.identity, t.modules.audio, t.modules.joystick = "drop-in", false, false
  t.modules.window, t.modules.graphics = screen, screen
end
]]

-- A scratch folder that holds game/, an empty elsewhere/ to start from, and the save folders.
local Scratch = {}
Scratch.__index = Scratch

function drop_in.new()
  local self = setmetatable({ path = process.run("mktemp -d"):match("[^\n]*") }, Scratch)
  self:must("mkdir game elsewhere")
  self:write("game/conf.lua", CONF)
  return self
end

function Scratch:remove()
  process.run("rm -r " .. process.quote(self.path))
end

function Scratch:write(name, bytes)
  files.write(self.path .. "/" .. name, bytes)
end

-- Runs a shell command in the folder.
function Scratch:run(command)
  return process.run(("cd %s && { %s\n}"):format(process.quote(self.path), command))
end

function Scratch:must(command)
  local output, ok = self:run(command)
  assert(ok, output)
  return output
end

-- Copies a file or a folder, whose name goes from the checkout, to a name in the scratch folder.
function Scratch:copy(name, to)
  local target = process.quote(self.path .. "/" .. to)
  local output, ok =
    process.run(('mkdir -p "$(dirname %s)" && cp -R %s %s'):format(target, process.quote(name), target))
  assert(ok, output)
end

-- Makes game.love, and the program `fused`.
function Scratch:pack()
  self:must([[rm -f game.love && (cd game && zip -qr -1 ../game.love .) &&
    cat "$(command -v love)" game.love >fused && chmod +x fused]])
end

-- Runs a command, such as "love ../game.love", from elsewhere/. `screen` gives it a window.
function Scratch:start(command, screen)
  return self:run(
    ("export XDG_DATA_HOME=$PWD/José XDG_RUNTIME_DIR=$PWD LUA_PATH= LUA_CPATH=; cd elsewhere; %s sh -c %s"):format(
      (screen and "WITH_SCREEN=1 xvfb-run -a " or "") .. "timeout -k 2 120",
      process.quote(command)
    )
  )
end

-- The names of the binaries in the save folders.
function Scratch:copies()
  local names = {}
  for name in self:run("find José -type f 2>/dev/null | sort"):gmatch("[^\n]+") do
    names[#names + 1] = name
  end
  return names
end

return drop_in
