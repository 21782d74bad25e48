-- What a sample needs around it, and what it must leave. Each recipe names a page and a text in its block.
--   before, after  shell commands
--   prints         a pattern for all that was printed
--   program        for a fragment of C: a whole program, with the fragment at %s
--   file           the name to save the block under; `after` then uses it

local WITH_COMMAND = 'ln -s "$PWD/bin/anim" "$PREFIX/bin"'
local FIRST_PROGRAM = "400[.0]*\t375[.0]*\n.*\n75[.0]*\n$"
local WITH_LIBANIM = [[cc -std=c99 -Wall -Wextra -Werror sample.c -Isrc/include -Lbuild/lib -lanim -o sample
LD_LIBRARY_PATH=build/lib ./sample]]
local RENDERS = "anim render examples/sprite.lua -o sprite.gif --frames 0-1 && head -c 6 sprite.gif"

-- The Lua files alone, under the name that `make dist` gives its zip.
local WITH_ZIP = [[
zip=$(make -s --eval='name: ; @echo $(DIST_ZIP)' name 2>/dev/null)
mkdir -p build/dist && (cd lua && zip -qr "../$zip" anim)]]

local GLARE = [[
#include <anim.h>
#include <stdio.h>
int main(void) {
  uint8_t pixels[] = {255, 255, 255, 255, 0, 0, 0, 255};
  int32_t width = 2, height = 1;
  anim_context *context;
  if (anim_context_new(&context, NULL) != ANIM_OK)
    return 1;
  {
%s
  }
  puts(pixels[4] > 0 ? "lit" : "dark");
  anim_context_free(context);
  return 0;
}]]

local HOST = [[
#include <lauxlib.h>
#include <lualib.h>
int main(void) {
  lua_State *L = luaL_newstate();
  luaL_openlibs(L);
%s
  return lua_gettop(L) != 0 || luaL_dofile(L, "try.lua");
}]]

return {
  { "README.md", "unzip", before = WITH_ZIP, after = "test -f mygame/anim/init.lua" },
  { "README.md", "make demo", after = "head -c 6 build/demo.gif", prints = "GIF89a$" },
  { "README.md", "try.lua", prints = FIRST_PROGRAM },
  { "docs/building.md", "info().simd", prints = "^%w+\n$" },
  { "docs/c.md", "int main", file = "sample.c", after = WITH_LIBANIM, prints = "^[%d.]+\n$" },
  { "docs/c.md", "cc wave.c", before = "make install", prints = "^([%d.]+\n)%1$" },
  { "docs/command.md", "hero.mp4", after = "test -s sprite.gif && test -s hero.mp4" },
  { "docs/command.md", "parallel", before = WITH_COMMAND, after = "ls out | grep -c png", prints = "%f[%d]200\n$" },
  { "docs/command.md", "anim path", before = WITH_COMMAND, after = "anim check flight.lua swoop.lua" },
  { "docs/command.md", "anim bake", before = WITH_COMMAND, after = "anim check dancing.glb walking.bvh" },
  { "docs/command.md", "anim beat", before = WITH_COMMAND, after = "anim check tempo.lua" },
  { "docs/command.md", "anim inspect", before = WITH_COMMAND },
  { "docs/command.md", "anim check", before = WITH_COMMAND },
  { "docs/command.md", "anim glare", before = WITH_COMMAND, after = "anim check shining.png" },
  { "docs/drop-in.md", "unzip", before = WITH_ZIP, after = "test -f mygame/anim/init.lua" },
  { "docs/glare.md", "anim_glare(", file = "sample.c", program = GLARE, after = WITH_LIBANIM, prints = "^lit\n$" },
  { "docs/install.md", "sudo make install", after = "head -c 6 sprite.gif", prints = "\n[%d.]+\n.*GIF89a$" },
  { "docs/install.md", "$HOME/.local", after = "pkg-config --exists anim\nlua5.4 try.lua\n" .. RENDERS },
  { "docs/install.md", "make rockspec/", after = RENDERS, prints = "GIF89a$" },
  { "docs/install.md", "make rocks\n", after = RENDERS, prints = "GIF89a$" },
  { "docs/install.md", "make rockspecs", after = RENDERS, prints = "GIF89a$" },
  {
    "docs/install.md",
    "workspace.library",
    file = ".luarc.json",
    before = "make install",
    after = [[
      folder=$(lua5.4 -e 'print(require("dkjson").decode(io.read("a"))["workspace.library"][1])' <.luarc.json)
      ls "$PREFIX${folder#/usr/local}/anim/types/base.lua"]],
  },
  {
    "docs/models.md",
    "Pelvis",
    file = "hero.rig.json",
    after = "bin/anim inspect hero.glb",
    prints = "upper_arm_l +Arm%.L.*roles not found[^\n]*%s*neck",
  },
  { "docs/platforms.md", "make static", prints = FIRST_PROGRAM },
  {
    "docs/platforms.md",
    "lua_pushcfunction",
    file = "sample.c",
    program = HOST,
    before = "make static RUNTIMES=lua5.4",
    after = [[
      cc -Werror sample.c build/lua5.4/libanim_lua.a $(pkg-config --cflags --libs lua5.4) -pthread -lm -ldl -o host
      LUA_PATH='lua/?.lua;lua/?/init.lua' ./host # runs try.lua]],
    prints = FIRST_PROGRAM,
  },
  { "docs/tutorial.md", "unzip", before = WITH_ZIP, after = "ls game/main.lua game/anim/init.lua" },
}
