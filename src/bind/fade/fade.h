/* What anim.fade and anim.fader share. */
#ifndef ANIM_BIND_FADE_FADE_H
#define ANIM_BIND_FADE_FADE_H

#include "bind/module.h"

/* NULL, which stands for the default bands, when the argument is nil. */
const anim_fade_bands *bind_bands(lua_State *L, int index, const char *call);

/* The same for an entry point, where nil is a NULL box. False if the bands are released. */
static inline bool bind_unbox_bands(const void *box, const anim_fade_bands **out) {
  *out = box ? bind_unbox(box) : NULL;
  return !box || *out;
}

void bind_open_fader(lua_State *L);

#endif
