/* Easings as arguments. */
#ifndef ANIM_BIND_EASE_EASE_H
#define ANIM_BIND_EASE_EASE_H

#include "bind/kit/check.h"

/* Fills `out` and gives true for a name, or a function that anim.ease made from one. Gives false
   for any other function, and raises for any other value. */
bool bind_ease(lua_State *L, int index, anim_ease *out, const char *call, const char *place);

#endif
