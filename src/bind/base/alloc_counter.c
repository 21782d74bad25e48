/* Counts the core's allocations through its allocator hook. Private: the specs use it. */
#include "bind/module.h"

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

void bind_open_tally(lua_State *L) {
  static const luaL_Reg functions[] = {{"allocations", l_allocations}, {0}};
  bind_functions(L, functions);
}
