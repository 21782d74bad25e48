#ifndef ANIM_BIND_SMOOTHING_H
#define ANIM_BIND_SMOOTHING_H

#include "bind/module.h"

/* Adds damp and shake to the module on top of the stack. */
void bind_open_smoothing(lua_State *L);

#endif
