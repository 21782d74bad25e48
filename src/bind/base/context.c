/* The context of a Lua state, and what anim.info and anim.threads report. */
#include "bind/module.h"

#define CONTEXT_KEY "anim.context"

static void release(void *context) { anim_context_free(context); }
static const bind_type context_type = {"anim.Context", release};

anim_context *bind_context(lua_State *L, const char *call) {
  lua_getfield(L, LUA_REGISTRYINDEX, CONTEXT_KEY);
  anim_context *context = bind_object(L, -1, &context_type, call, "context");
  lua_pop(L, 1);
  return context;
}

static int l_threads(lua_State *L) {
  const char *call = "anim.threads";
  anim_context *context = bind_context(L, call);
  if (!lua_isnoneornil(L, 1)) {
    const int count = bind_integer(L, 1, 1, ANIM_MAX_THREADS, call, "count");
    anim_error err;
    bind_ok(L, call, anim_context_set_threads(context, count, &err), &err);
  }
  lua_pushinteger(L, anim_context_threads(context));
  return 1;
}

static int l_simd(lua_State *L) {
  lua_pushstring(L, anim_simd());
  return 1;
}

void bind_open_context(lua_State *L) {
  static const luaL_Reg functions[] = {{"threads", l_threads}, {"simd", l_simd}, {0}};
  bind_functions(L, functions);
  lua_pushstring(L, anim_version());
  lua_setfield(L, -2, "version");

  bind_define(L, &context_type, NULL, NULL);
  bind_box *box = bind_new(L, &context_type);
  anim_context *context;
  anim_error err;
  bind_ok(L, "anim", anim_context_new(&context, &err), &err);
  box->object = context;
  lua_pushvalue(L, -1);
  lua_setfield(L, LUA_REGISTRYINDEX, CONTEXT_KEY);
  lua_setfield(L, -2, "context"); /* for the FFI's entries */
}
