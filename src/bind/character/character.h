/* The bindings of IK and springs. */
#ifndef ANIM_BIND_CHARACTER_H
#define ANIM_BIND_CHARACTER_H

#include "bind/rig/rig.h"

/* Reads the field `key` of the options at `index`, which may be nil, as x, y, z. False if absent.
 */
bool bind_opt_vector(lua_State *L, int index, const char *key, double *out, const char *call);

void bind_open_cross_fade(lua_State *L);
void bind_open_ik(lua_State *L);
void bind_open_springs(lua_State *L);

#endif
