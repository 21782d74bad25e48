/* What the files of the path binding share. */
#ifndef ANIM_BIND_PATH_PATH_H
#define ANIM_BIND_PATH_PATH_H

#include "bind/module.h"

extern const bind_type bind_path_type;

static inline anim_path *bind_path(lua_State *L, int index, const char *call, const char *place) {
  return bind_object(L, index, &bind_path_type, call, place);
}

/* Puts what a constructor of the core made in the box on top of the stack, or raises its error. */
void bind_path_adopt(lua_State *L, anim_path *path, anim_status status, const anim_error *err,
                     const char *call);

/* Tells the collector of a new path. */
void bind_path_pressure(lua_State *L, const anim_path *path);

/* Push the path that a table of tuples, or of a spline's points, describes. */
void bind_path_read(lua_State *L, int index, const char *call);
void bind_path_read_spline(lua_State *L, int index, const char *call);

/* Pushes the tuples. */
void bind_path_write(lua_State *L, const anim_path *path);

/* Adds to the module on top of the stack. */
void bind_open_motion(lua_State *L);

#endif
