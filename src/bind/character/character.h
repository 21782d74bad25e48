/* The bindings of cross-fades, faces, IK, mirroring and springs. */
#ifndef ANIM_BIND_CHARACTER_H
#define ANIM_BIND_CHARACTER_H

#include "bind/rig/rig.h"

void bind_open_cross_fade(lua_State *L);
void bind_open_face(lua_State *L);
void bind_open_ground(lua_State *L);
void bind_open_ik(lua_State *L);
void bind_open_mirror(lua_State *L);
void bind_open_springs(lua_State *L);

#endif
