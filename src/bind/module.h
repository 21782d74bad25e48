/* The parts of the module anim.core. */
#ifndef ANIM_BIND_MODULE_H
#define ANIM_BIND_MODULE_H

#include "bind/kit/hot.h"
#include "bind/kit/options.h"
#include "bind/kit/view.h"

/* Each part has bind_open_<part>, which adds it to the module on top of the stack. */
/* clang-format off */
#define BIND_PARTS(X) \
  X(errors) X(hot) X(context) X(buffer) X(image) X(text) X(disk) X(inflate) \
  X(ease) X(fade) X(path) X(svg) X(warp) X(climber) X(flipbook) X(paint) X(glare) \
  X(solid) X(clock) X(queue) X(tempo) X(song) X(batch) X(tween) \
  X(skeleton) X(dance) X(crowd) X(clip) X(bvh) X(model) X(extent) X(character)
/* clang-format on */

#define BIND_DECLARE(part) void bind_open_##part(lua_State *L);
BIND_PARTS(BIND_DECLARE)

BIND_EXPORT int luaopen_anim_core(lua_State *L);

/* This Lua state's context. */
anim_context *bind_context(lua_State *L, const char *call);

/* A string's text in UTF-8, with no byte order mark or zero at its end. For UTF-16 it pushes the
   userdata that holds the result. */
const char *bind_text(lua_State *L, int index, size_t *size);

/* Pushes an image of zeros. The size has passed anim_check_image_size. */
anim_image *bind_new_image(lua_State *L, int width, int height, const char *call);

/* An anim.Image, and never LÖVE's ImageData. */
const anim_image *bind_own_image(lua_State *L, int index, const char *call);

/* Pushes a buffer of zeros. */
anim_buffer *bind_new_buffer(lua_State *L, size_t count, const char *call);

#endif
