/* What the bindings of clips and of the things that play them share. */
#ifndef ANIM_BIND_CLIP_H
#define ANIM_BIND_CLIP_H

#include "bind/rig/rig.h"
#include "core/clip/clip.h"

extern const bind_type bind_clip_type;

/* Puts a new clip in the empty box on top of the stack, and pushes its duration. */
void bind_fill_clip(lua_State *L, anim_clip *clip);

#endif
