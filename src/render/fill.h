/* Filling one triangle that is already on the canvas's plane. */
#ifndef ANIM_RENDER_FILL_H
#define ANIM_RENDER_FILL_H

#include "render/sampler.h"

/* Corners snap to this many steps a pixel, as on a GPU. */
enum { RENDER_SUBPIXELS = 256 };

/* What varies across a triangle: r, g, b, a, u, v. */
enum { RENDER_U = 4, RENDER_VALUES = 6 };

typedef struct render_corner {
  double x, y;     /* whole subpixels, within three canvases of the origin */
  double nearness; /* 0 at the far plane, and 2 at the near one */
  double q;        /* 1 / w */
  float values[RENDER_VALUES];
} render_corner;

typedef struct render_paint {
  const render_texture *texture; /* NULL for white */
  double source[4];              /* u0, v0, u1, v1 */
  double cutoff;
  int wrap_u, wrap_v; /* such as RENDER_REPEAT */
  bool has_source, has_cutoff, smooth, cull, write_depth;
  bool emissive; /* adds its colour to the samples that have just its depth */
} render_paint;

/* What all the triangles of one drawing share. */
typedef struct render_filler {
  render_canvas *canvas;
  const render_paint *paint;
  render_sampler sampler;
  float cutoff; /* as a level, 0..255 */
} render_filler;

/* The canvas has had render_need_samples. */
render_filler render_filler_for(render_canvas *canvas, const render_paint *paint);

void render_fill(const render_filler *filler, const render_corner *a, const render_corner *b,
                 const render_corner *c);

#endif
