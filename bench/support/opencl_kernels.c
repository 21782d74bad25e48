/* Times the glare's OpenCL kernels without the transfers. It includes the pass's source to reach
   the state that the core keeps private. */
#include "core/glare/opencl.c" /* NOLINT(bugprone-suspicious-include) */

#include "bind/kit/hot.h"

/* (context): runs the last frame's kernels again, and gives the device's name. */
static int l_repeat(lua_State *L) {
  luaL_checktype(L, 1, LUA_TUSERDATA);
  const anim_context *context = bind_unbox(lua_touserdata(L, 1));
  opencl_state *state = context->caches[ANIM_CACHE_OPENCL].data;
  if (!state || run_kernels(state, NULL) != ANIM_OK ||
      state->device.api.Finish(state->device.queue) != 0)
    return luaL_error(L, "OpenCL has no frame to repeat");
  lua_pushstring(L, state->device.name);
  return 1;
}

BIND_EXPORT int luaopen_bench_opencl_kernels(lua_State *L);
int luaopen_bench_opencl_kernels(lua_State *L) {
  lua_pushcfunction(L, l_repeat);
  return 1;
}
