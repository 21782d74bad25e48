/* What the benchmarks need and Lua lacks: a wall clock, and memcpy as a baseline. */
#include "bind/kit/compat.h"
#include <string.h>
#include <time.h>

static int l_now(lua_State *L) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  lua_pushnumber(L, (double)now.tv_sec + (double)now.tv_nsec * 1e-9);
  return 1;
}

static int l_memcpy(lua_State *L) {
  luaL_checktype(L, 1, LUA_TLIGHTUSERDATA);
  luaL_checktype(L, 2, LUA_TLIGHTUSERDATA);
  memcpy(lua_touserdata(L, 1), lua_touserdata(L, 2), (size_t)luaL_checknumber(L, 3));
  return 0;
}

BIND_EXPORT int luaopen_bench_native(lua_State *L);
int luaopen_bench_native(lua_State *L) {
  lua_newtable(L);
  lua_pushcfunction(L, l_now);
  lua_setfield(L, -2, "now");
  lua_pushcfunction(L, l_memcpy);
  lua_setfield(L, -2, "memcpy");
  return 1;
}
