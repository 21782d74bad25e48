#include "bind/module.h"

#include <stdlib.h>

#define MODULE_KEY "anim.core"

/* A state that loads the library again, or under a second name, gets the same module. */
int luaopen_anim_core(lua_State *L) {
  lua_getfield(L, LUA_REGISTRYINDEX, MODULE_KEY);
  if (lua_istable(L, -1))
    return 1;

  const char *simd = getenv("ANIM_SIMD");
  anim_error err;
  if (simd && *simd && anim_set_simd(simd, &err) != ANIM_OK)
    bind_error(L, "anim", "ANIM_SIMD: %s", err.message);

  lua_newtable(L);
  lua_newtable(L);
  lua_setfield(L, -2, "metatables");
  lua_newtable(L);
  lua_setfield(L, -2, "entries");
#define OPEN(part) bind_open_##part(L);
  BIND_PARTS(OPEN)
  lua_pushvalue(L, -1);
  lua_setfield(L, LUA_REGISTRYINDEX, MODULE_KEY);
  return 1;
}
