/* Routines as arguments. */
#ifndef ANIM_BIND_DANCE_DANCE_H
#define ANIM_BIND_DANCE_DANCE_H

#include "bind/rig/rig.h"

/* A routine, or a table, which it compiles and replaces on the stack. */
const anim_routine *bind_routine(lua_State *L, int index, const char *call);

/* Reads the travel, footwork and poses of the table at `index`. The lists live in values that it
   leaves on the stack. */
void bind_score(lua_State *L, int index, anim_routine_opts *opts, const char *call);

extern const bind_type bind_routine_type;

void bind_open_dance_mix(lua_State *L);

#endif
