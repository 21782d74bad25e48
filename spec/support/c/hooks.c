/* The module spec.hooks: the calls of the core's C interface that the specs need from Lua. It links
   to the Lua module's own copy of the core. */
#include "anim.h"

#include "bind/kit/compat.h"

#include <stdatomic.h>
#include <stdlib.h>

static void *allocate(size_t size, void *count) {
  atomic_fetch_add((atomic_long *)count, 1);
  return malloc(size);
}

static void release(void *block, void *count) {
  (void)count;
  free(block);
}

/* (fn) calls it, and gives how many blocks the core asked for meanwhile. The hook takes its memory
   where the core does by default, so blocks may be made and freed on either side of the call. */
static int l_allocations(lua_State *L) {
  atomic_long count = 0;
  lua_settop(L, 1);
  anim_set_allocator(allocate, release, &count);
  const int status = lua_pcall(L, 0, 0, 0);
  anim_set_allocator(NULL, NULL, NULL);
  if (status != 0)
    return lua_error(L);
  lua_pushinteger(L, (lua_Integer)count);
  return 1;
}

/* (name) chooses an instruction set, and gives whether this CPU has it. */
static int l_set_simd(lua_State *L) {
  lua_pushboolean(L, anim_set_simd(luaL_checkstring(L, 1), NULL) == ANIM_OK);
  return 1;
}

BIND_EXPORT int luaopen_spec_hooks(lua_State *L);
int luaopen_spec_hooks(lua_State *L) {
  lua_newtable(L);
  lua_pushcfunction(L, l_allocations);
  lua_setfield(L, -2, "allocations");
  lua_pushcfunction(L, l_set_simd);
  lua_setfield(L, -2, "set_simd");
  return 1;
}
