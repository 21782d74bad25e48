/* A program that has anim's core linked into it, and runs a Lua file: host FILE [ARGUMENT...]
   It works with Lua 5.1, LuaJIT and Lua 5.4. See docs/platforms.md. */
#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>
#include <stdio.h>

int luaopen_anim_core(lua_State *L); /* in libanim_lua.a */

/* All that a host has to do. The Lua files then find the core without loading a library. */
static void preload_anim(lua_State *L) {
  lua_getglobal(L, "package");
  lua_getfield(L, -1, "preload");
  lua_pushcfunction(L, luaopen_anim_core);
  lua_setfield(L, -2, "anim.core");
  lua_pop(L, 2);
}

static void set_arguments(lua_State *L, int count, char **words) {
  lua_newtable(L);
  for (int i = 0; i < count; i++) {
    lua_pushstring(L, words[i]);
    lua_rawseti(L, -2, i - 1);
  }
  lua_setglobal(L, "arg");
}

int main(int count, char **words) {
  if (count < 2) {
    (void)fputs("usage: host FILE [ARGUMENT...]\n", stderr);
    return 2;
  }
  lua_State *L = luaL_newstate();
  if (!L)
    return 1;
  luaL_openlibs(L);
  preload_anim(L);
  set_arguments(L, count, words);
  const int failed = luaL_dofile(L, words[1]);
  if (failed)
    (void)fprintf(stderr, "%s\n", lua_isstring(L, -1) ? lua_tostring(L, -1) : "an error");
  lua_close(L);
  return failed;
}
