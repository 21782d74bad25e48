/* Lua 5.1, LuaJIT, 5.4 and 5.5 behind one set of names. The binding otherwise keeps to the 5.1 API.
 */
#ifndef ANIM_BIND_COMPAT_H
#define ANIM_BIND_COMPAT_H

#include <lauxlib.h>
#include <limits.h>
#include <lua.h>

#if LUA_VERSION_NUM < 502
#define lua_rawlen lua_objlen
#define lua_getuservalue lua_getfenv
#define lua_setuservalue lua_setfenv
static inline int lua_absindex(lua_State *L, int index) {
  return index > 0 || index <= LUA_REGISTRYINDEX ? index : lua_gettop(L) + index + 1;
}
#endif

#if LUA_VERSION_NUM < 504
#define lua_newuserdatauv(L, size, values) lua_newuserdata(L, size)
#endif

/* Runs the collector as if this many bytes had been allocated. */
static inline void bind_collect_step(lua_State *L, size_t bytes) {
#if LUA_VERSION_NUM < 505
  lua_gc(L, LUA_GCSTEP, bytes / 1024 < INT_MAX ? (int)(bytes / 1024) : INT_MAX);
#else
  lua_gc(L, LUA_GCSTEP, bytes);
#endif
}

#ifdef _WIN32
#define BIND_EXPORT __declspec(dllexport)
#else
#define BIND_EXPORT __attribute__((visibility("default")))
#endif

#endif
