/* What the benchmarks need and Lua lacks: a wall clock, the heap's size, and memcpy. */
#include "bind/kit/compat.h"
#include <string.h>
#include <time.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

static int l_now(lua_State *L) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  lua_pushnumber(L, (double)now.tv_sec + (double)now.tv_nsec * 1e-9);
  return 1;
}

/* The bytes that malloc has given out, or 0 where the C library does not tell. */
static int l_heap(lua_State *L) {
#if defined __GLIBC__ && __GLIBC_MINOR__ >= 33
  const struct mallinfo2 heap = mallinfo2();
  lua_pushnumber(L, (double)(heap.uordblks + heap.hblkhd));
#else
  lua_pushnumber(L, 0);
#endif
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
  lua_pushcfunction(L, l_heap);
  lua_setfield(L, -2, "heap");
  lua_pushcfunction(L, l_memcpy);
  lua_setfield(L, -2, "memcpy");
  return 1;
}
