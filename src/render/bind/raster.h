/* The parts of the module anim.raster. Each adds itself to the module on top of the stack. */
#ifndef ANIM_RENDER_BIND_RASTER_H
#define ANIM_RENDER_BIND_RASTER_H

#include "bind/kit/object.h"
#include "bind/kit/options.h"
#include "bind/kit/view.h"
#include "render/canvas.h"

void raster_open_canvas(lua_State *L);
void raster_open_images(lua_State *L);
void raster_open_triangles(lua_State *L);
void raster_open_text(lua_State *L);
void raster_open_transition(lua_State *L);
void raster_open_files(lua_State *L);
void raster_open_process(lua_State *L);

extern const bind_type raster_texture_type;

/* Gives the canvas more methods, once raster_open_canvas has run. */
void raster_add_methods(lua_State *L, const luaL_Reg *methods);

render_canvas *raster_self(lua_State *L, const char *call);

/* Ends a method of the canvas: raises the error, or gives the canvas back so that calls chain. */
int raster_give_self(lua_State *L, const char *call, anim_status status, const anim_error *err);

/* The method `release`, which does nothing the second time. */
int raster_release(lua_State *L, const bind_type *type, const char *call);

/* Reads the option `filter`. */
bool raster_is_smooth(lua_State *L, int options, const char *call);

/* Reads {r, g, b} or {r, g, b, a}, unclamped. An index of 0 gives white. */
void raster_color(lua_State *L, int index, double out[4], const char *call);

static inline double raster_unit(double value) { return fmin(fmax(value, 0), 1); }

BIND_EXPORT int luaopen_anim_raster(lua_State *L);

#endif
