/* What the canvas's methods share in reading their arguments. */
#include "render/bind/raster.h"

#include <string.h>

int raster_option(lua_State *L, int options, const char *key) {
  if (lua_isnoneornil(L, options))
    return 0;
  lua_getfield(L, options, key);
  if (!lua_isnil(L, -1))
    return lua_gettop(L);
  lua_pop(L, 1);
  return 0;
}

int raster_choice(lua_State *L, int options, const char *key, const char *const *names,
                  const char *what, const char *call) {
  if (!raster_option(L, options, key))
    return 0;
  for (int i = 0; names[i] && lua_type(L, -1) == LUA_TSTRING; i++)
    if (strcmp(names[i], lua_tostring(L, -1)) == 0)
      return i;
  bind_expected(L, -1, call, key, what);
}

bool raster_is_smooth(lua_State *L, int options, const char *call) {
  static const char *const filters[] = {"linear", "nearest", NULL};
  return raster_choice(L, options, "filter", filters, "\"linear\" or \"nearest\"", call) == 0;
}

void raster_color(lua_State *L, int index, double out[4], const char *call) {
  out[0] = out[1] = out[2] = out[3] = 1;
  if (index)
    bind_numbers(L, index, out, lua_istable(L, index) && lua_rawlen(L, index) > 3 ? 4 : 3, call,
                 "color");
}

int raster_release(lua_State *L, const bind_type *type, const char *call) {
  bind_box *box = bind_test(L, 1, type);
  if (!box)
    bind_refuse(L, 1, type, call, "self");
  type->release(box->object);
  box->object = NULL;
  return 0;
}
