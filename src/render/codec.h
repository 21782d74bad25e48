/* PNG, JPEG and WebP, to and from memory. */
#ifndef ANIM_RENDER_CODEC_H
#define ANIM_RENDER_CODEC_H

#include "core/base/error.h"

/* Each fills `into`, and fails unless that has the file's size. Levels come as they are stored:
   gamma and colour profiles are ignored, as LÖVE ignores them. */
anim_status render_png_read(const uint8_t *bytes, size_t size, const anim_image *into,
                            anim_error *err);
anim_status render_jpeg_read(const uint8_t *bytes, size_t size, const anim_image *into,
                             anim_error *err);
anim_status render_webp_read(const uint8_t *bytes, size_t size, const anim_image *into,
                             anim_error *err);

/* `out` has render_png_room bytes, of which *size are used. */
size_t render_png_room(const anim_image *image);
anim_status render_png_write(const anim_image *image, void *out, size_t *size, anim_error *err);

#endif
