/* The parts of the module anim.raster. Each adds itself to the module on top of the stack. */
#ifndef ANIM_RENDER_BIND_RASTER_H
#define ANIM_RENDER_BIND_RASTER_H

#include "bind/kit/object.h"
#include "bind/kit/options.h"
#include "bind/kit/view.h"

void raster_open_canvas(lua_State *L);
void raster_open_files(lua_State *L);

BIND_EXPORT int luaopen_anim_raster(lua_State *L);

#endif
