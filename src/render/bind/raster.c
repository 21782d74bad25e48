#include "render/bind/raster.h"

int luaopen_anim_raster(lua_State *L) {
  lua_newtable(L);
  lua_newtable(L);
  lua_setfield(L, -2, "metatables");
  raster_open_canvas(L);
  raster_open_images(L);
  raster_open_triangles(L);
  raster_open_text(L);
  raster_open_transition(L);
  raster_open_files(L);
  raster_open_process(L);
  return 1;
}
