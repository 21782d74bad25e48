/* An animated GIF, made in memory. */
#ifndef ANIM_RENDER_GIF_H
#define ANIM_RENDER_GIF_H

#include "core/base/error.h"

typedef struct render_gif render_gif;

anim_status render_gif_new(double fps, bool loop, render_gif **out, anim_error *err);
void render_gif_free(render_gif *gif);

/* The first frame sets the size. Translucent pixels are laid over black. */
anim_status render_gif_add(render_gif *gif, const anim_image *frame, anim_error *err);

/* Gives the file's bytes, which the GIF owns. It may be called again, but takes no more frames. */
anim_status render_gif_finish(render_gif *gif, const uint8_t **bytes, size_t *size,
                              anim_error *err);

#endif
