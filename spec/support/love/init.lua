-- Runs games in real LÖVE, in a window of a virtual X server. Put such specs inside
-- `love.describe`, which tags them #once and keeps them to one runtime.
local files = require "spec.support.files"
local lfs = require "lfs"
local process = require "spec.support.process"

local quote = process.quote

local love = {}

local CHECKOUT = lfs.currentdir()
local MODULES = (process.build:find("^/") and "" or CHECKOUT .. "/") .. process.build .. "/luajit"

-- The game's own conf.lua runs first. LÖVE's error screen would wait for ever for a key.
local CONF = [[
io.stdout:setvbuf("no")
function love.errorhandler(message)
  io.stderr:write("Error: ", debug.traceback(tostring(message), 2), "\n")
  os.exit(1)
end
if love.filesystem.getInfo("game_conf.lua") then
  love.filesystem.load("game_conf.lua")()
else
  function love.conf(t)
    t.window.width, t.window.height = 320, 180
  end
end
local own = love.conf
function love.conf(t)
  if own then
    own(t)
  end
  t.modules.audio, t.modules.joystick = false, false
  if t.window then
    t.window.vsync = 0
  end
  %s
end
%s
]]

-- Such as `t.window.depth = 24`, for each value of a nested table.
local function assignments(prefix, values)
  local lines = {}
  for key, value in pairs(values) do
    local place = prefix .. "." .. key
    lines[#lines + 1] = type(value) == "table" and assignments(place, value)
      or (type(value) == "string" and "%s = %q" or "%s = %s"):format(place, tostring(value))
  end
  return table.concat(lines, "\n")
end

local function must(command)
  local output, ok = process.run(command)
  assert(ok, output)
  return (output:gsub("\n$", ""))
end

-- `describe`, for specs that start LÖVE: `love.describe(describe, "a game", function() ... end)`.
-- LÖVE is always LuaJIT, so once is enough.
function love.describe(describe, name, body)
  if rawget(_G, "jit") then
    describe(name .. " #once", body)
  end
end

-- Runs a shell command with a screen, and with the checkout on LuaJIT's paths.
-- Gives all that it printed, and its exit status, which is 124 after `seconds` (60).
function love.shell(command, seconds)
  local output = process.run(
    ("LUA_PATH=%s LUA_CPATH=%s xvfb-run -a -s '-screen 0 1280x800x24' timeout -k 2 %d sh -c %s; echo \" $?\""):format(
      quote(("%s/lua/?.lua;%s/lua/?/init.lua;%s/?.lua;%s/?/init.lua;;"):format(CHECKOUT, CHECKOUT, CHECKOUT, CHECKOUT)),
      quote(MODULES .. "/?.so;;"),
      seconds or 60,
      quote(command)
    )
  )
  local printed, status = output:match("^(.*) (%d+)\n$")
  return printed, tonumber(status)
end

-- Runs a copy of a game, which is a folder or the text of a main.lua, from the checkout's root.
-- The game must quit by itself. Gives all that it printed, and its exit status: 1 after an error.
--   conf       values for love.conf, such as { gammacorrect = true, window = { depth = 24 } }
--   files      more files for the game: their bytes by their names
--   before     Lua that runs before main.lua, when only love.filesystem is loaded
--   after      Lua that runs after main.lua, before love.load
--   variables  for the environment, such as "A=1 B=2"
--   arguments  a list for the command line
--   packed     true zips the game into a .love
--   timeout    seconds (60)
function love.run(game, options)
  options = options or {}
  local scratch = must("mktemp -d")
  local folder = scratch .. "/game"
  local function put(name, bytes)
    if name:find("/") then
      must("mkdir -p " .. quote(folder .. "/" .. name:match("^(.*)/")))
    end
    files.write(folder .. "/" .. name, bytes)
  end
  if lfs.attributes(game, "mode") == "directory" then
    must(("cp -RL %s %s"):format(quote(game), quote(folder)))
  else
    assert(lfs.mkdir(folder))
    put("main.lua", game)
  end
  for name, bytes in pairs(options.files or {}) do
    put(name, bytes)
  end
  os.rename(folder .. "/conf.lua", folder .. "/game_conf.lua")
  put("conf.lua", CONF:format(assignments("t", options.conf or {}), options.before or ""))
  if options.after then
    assert(os.rename(folder .. "/main.lua", folder .. "/game_main.lua"))
    put("main.lua", 'love.filesystem.load("game_main.lua")()\n' .. options.after)
  end
  if options.packed then
    must(("cd %s && zip -qr ../game.love . && rm -r ../game"):format(quote(folder)))
  end
  local words = { "XDG_DATA_HOME=" .. quote(scratch), "XDG_RUNTIME_DIR=" .. quote(scratch), options.variables or "" }
  words[#words + 1] = "exec love " .. quote(folder .. (options.packed and ".love" or ""))
  for _, argument in ipairs(options.arguments or {}) do
    words[#words + 1] = quote(argument)
  end
  local output, status = love.shell(table.concat(words, " "), options.timeout)
  must("rm -r " .. quote(scratch))
  return output, status
end

return love
