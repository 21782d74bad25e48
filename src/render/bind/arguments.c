/* What the canvas's methods share in reading their arguments. */
#include "render/bind/raster.h"

bool raster_is_smooth(lua_State *L, int options, const char *call) {
  static const char *const filters[] = {"linear", "nearest", NULL};
  return bind_option_choice(L, options, "filter", filters, call) == 0;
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
