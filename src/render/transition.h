/* Mixing the picture before a change with the picture after it. */
#ifndef ANIM_RENDER_TRANSITION_H
#define ANIM_RENDER_TRANSITION_H

#include "render/texture.h"

/* The share of the later picture, at a pixel whose centre is dx, dy from x, y, is
   level + across dx + down dy + radial (dx² + dy²) + gain × the mask's brightness,
   clamped to 0..1. Each picture is first moved by its offset, in whole pixels. */
typedef struct render_transition_opts {
  double x, y, level, across, down, radial, gain;
  int32_t before_x, before_y, after_x, after_y;
} render_transition_opts;

/* Closes the open group, and gives its pixels, for anim_free. */
anim_status render_pop_texture(render_canvas *canvas, render_texture **out, anim_error *err);

/* Closes the groups that hold the later picture, the earlier one and, with a gain, the mask, opened
   in that order, and lays their mix down. A texture of the canvas's size stands in for a group. */
anim_status render_pop_transition(render_canvas *canvas, const render_texture *before,
                                  const render_texture *mask, const render_transition_opts *opts,
                                  anim_error *err);

#endif
