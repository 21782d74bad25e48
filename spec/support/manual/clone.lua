-- A built copy of the checkout in a scratch folder, for samples that build and install.
-- HOME is scratch too, and PREFIX stands for /usr/local: programs, Lua and pkg-config look there.
local files = require "spec.support.files"
local process = require "spec.support.process"

local quote = process.quote

local ENVIRONMENT = [[
export HOME="$TOP/home" PREFIX="$TOP/prefix" TMPDIR="$TOP/tmp"
export PATH="$TOP/bin:$HOME/.local/bin:$PREFIX/bin:$PATH"
export PKG_CONFIG_PATH="$PREFIX/lib/pkgconfig" LD_LIBRARY_PATH="$PREFIX/lib"
export LUA_PATH="$PREFIX/share/lua/5.4/?.lua;$PREFIX/share/lua/5.4/?/init.lua;;" LUA_CPATH="$PREFIX/lib/lua/5.4/?.so;;"
set -e
cd "$TOP/anim"
]]

-- The first build is the checkout's, brought up to date. It is then dated in the future and given the
-- names that the rocks build under, so that no sample compiles it again.
local BUILD = [[
git init -q . && git add . && git -c user.name=anim -c user.email=anim commit -q -m 'The working tree'
make -s -j2
find build -type f -exec touch -t 203701010000 {} +
for lua in lua5.4 luajit; do
  rock=rock-$(cksum <"$(pkg-config --cflags-only-I $lua | sed 's/^-I\([^ ]*\).*/\1/')/lua.h" | cut -d ' ' -f 1)
  ln -s $lua build/$rock && ln -s $lua build/obj/$rock
done
echo 'rocks_provided = { dkjson = "2.6-1", luaexpat = "1.5.1-1", argparse = "0.7.1-1", luv = "1.44.2-1" }' \
  >../luarocks.lua
]]

-- These keep a sample from changing the machine, and from fetching.
local PROGRAMS = {
  ["apt-get"] = 'echo "a sample may not run apt-get $*" >&2; exit 1',
  luarocks = [[PATH=${PATH#*:} BUILD=$TOP/anim/build LUAROCKS_CONFIG=$TOP/luarocks.lua \
    exec luarocks --tree "$PREFIX" --only-server="$TOP/tmp" "$@"]],
  sudo = 'exec "$@"',
}

local COPY = [[
set -e
mkdir "$TOP/bin" "$TOP/tmp" "$TOP/anim" "$TOP/anim/build"
cp -pR .gitignore LICENSE Makefile README.md bin docs examples lua mk rockspec scripts src "$TOP/anim"
for part in obj include lib lua5.4 luajit; do
  if [ -d build/$part ]; then cp -pR build/$part "$TOP/anim/build"; fi
done
]]

local Clone = {}
Clone.__index = Clone

-- Gives all that a shell script printed. It raises if the script fails.
function Clone:run(script)
  local output, ok = process.run(
    ('env -i PATH="$PATH" TOP=%s sh -c %s </dev/null'):format(quote(self.top), quote(ENVIRONMENT .. script))
  )
  assert(ok, output)
  return output
end

-- Takes away what the last sample made, outside build/.
function Clone:clear()
  self:run('git clean -fdq && rm -rf "$HOME" "$PREFIX" && mkdir -p "$HOME" "$PREFIX/bin"')
end

function Clone:remove()
  process.run("rm -rf " .. quote(self.top))
end

function Clone:build()
  local output, ok = process.run(("TOP=%s\n%s"):format(quote(self.top), COPY))
  assert(ok, output)
  for name, body in pairs(PROGRAMS) do
    files.write(self.top .. "/bin/" .. name, "#!/bin/sh\n" .. body .. "\n")
  end
  self:run("chmod +x ../bin/*\n" .. BUILD)
end

return function()
  local top = assert(process.run("mktemp -d"):match("^/[^\n]+"))
  return setmetatable({ top = top, folder = top .. "/anim" }, Clone)
end
