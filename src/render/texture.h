/* Images in the canvas's own format, and drawing either kind flat. */
#ifndef ANIM_RENDER_TEXTURE_H
#define ANIM_RENDER_TEXTURE_H

#include "render/canvas.h"

typedef struct render_texture {
  int width, height;
  uint32_t pixels[]; /* premultiplied ARGB */
} render_texture;

typedef struct render_image_opts {
  int x, y, width, height; /* a part of the image */
  double tint[3], alpha;   /* within 0..1 */
  bool smooth;
} render_image_opts;

/* A copy of the image, for anim_free, or NULL if there is no memory. */
render_texture *render_texture_new(const anim_image *image);

/* Draws the texture, or the image if that is NULL. */
anim_status render_image(render_canvas *canvas, const render_texture *texture,
                         const anim_image *image, double x, double y, const render_image_opts *opts,
                         anim_error *err);

#endif
