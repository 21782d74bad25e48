/* What anim.fade and anim.fader share. */
#ifndef ANIM_BIND_FADE_FADE_H
#define ANIM_BIND_FADE_FADE_H

#include "bind/module.h"

/* NULL, which stands for the default bands, when the argument is nil. */
const anim_fade_bands *bind_bands(lua_State *L, int index, const char *call);

void bind_open_fader(lua_State *L);

#endif
