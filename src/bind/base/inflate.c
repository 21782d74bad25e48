/* For lua/anim/io/inflate.lua. */
#include "core/base/inflate.h"

#include "bind/module.h"
#include <limits.h>

static int l_can_inflate(lua_State *L) {
  lua_pushboolean(L, anim_can_inflate());
  return 1;
}

/* (stream, size, call): the bytes. */
static int l_inflate(lua_State *L) {
  const char *call = luaL_checkstring(L, 3);
  size_t stream_size;
  const char *stream = bind_bytes(L, 1, &stream_size, call, "stream");
  const size_t size = (size_t)bind_integer(L, 2, 0, INT_MAX, call, "size");
  char *out = lua_newuserdatauv(L, size, 0);
  anim_error err;
  bind_ok(L, call, anim_inflate(stream, stream_size, out, size, &err), &err);
  lua_pushlstring(L, out, size);
  return 1;
}

void bind_open_inflate(lua_State *L) {
  static const luaL_Reg functions[] = {{"can_inflate", l_can_inflate}, {"inflate", l_inflate}, {0}};
  bind_functions(L, functions);
}
