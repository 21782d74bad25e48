/* Lights, cameras and the placing of meshes. */
#ifndef ANIM_BIND_STAGE_STAGE_H
#define ANIM_BIND_STAGE_STAGE_H

#include "bind/module.h"
#include "core/stage/place.h"

extern const bind_type bind_lights_type, bind_transform_type, bind_view_type;

/* Each adds its functions to the module on top of the stack. */
void bind_open_gpu_skin(lua_State *L);
void bind_open_lights(lua_State *L);
void bind_open_outline(lua_State *L);
void bind_open_transform(lua_State *L);
void bind_open_view(lua_State *L);

/* Reads a list of the numbers of an anim_shadow, in order. */
anim_shadow bind_shadow(lua_State *L, int index);

/* Reads the finite numbers from `index` on, each with its name. */
static inline void bind_arguments(lua_State *L, int index, const char *const *names, int count,
                                  double *out, const char *call) {
  for (int i = 0; i < count; i++)
    out[i] = bind_number(L, index + i, call, names[i]);
}

#endif
