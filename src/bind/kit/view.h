/* Floats and pixels that a Lua value owns: ours, or a LÖVE Data's, with no copy. A view is good
   while the value is on the stack. The renderer's module uses these too. */
#ifndef ANIM_BIND_VIEW_H
#define ANIM_BIND_VIEW_H

#include "bind/kit/object.h"

#define BIND_BUFFER_NAME "anim.Buffer"
#define BIND_IMAGE_NAME "anim.Image"

extern const bind_type bind_buffer_type;

anim_buffer bind_buffer(lua_State *L, int index, const char *call, const char *place);
anim_image bind_image(lua_State *L, int index, const char *call, const char *place);

#endif
