/* A 2D canvas on cairo. It is plain memory: each drawing wraps it in a cairo context of its own, so
   there is nothing to free, and cairo's errors, which stick to a context, last for one call. */
#ifndef ANIM_RENDER_CANVAS_H
#define ANIM_RENDER_CANVAS_H

#include "core/error.h"
#include <cairo.h>

enum {
  RENDER_MAX_DEPTH = 64,
  RENDER_MAX_TEXT = 4096,
  RENDER_MAX_REACH = 1000000 /* pixels; cairo's fixed-point numbers overflow not far beyond */
};

typedef struct render_state {
  cairo_matrix_t transform;
  double color[4];
} render_state;

typedef struct render_canvas {
  int width, height, depth;
  render_state state, saved[RENDER_MAX_DEPTH];
  uint32_t pixels[]; /* premultiplied ARGB */
} render_canvas;

typedef struct render_box {
  double left, top, right, bottom;
} render_box;

typedef struct render_image_opts {
  int x, y, width, height; /* a part of the image */
  double alpha;
  bool smooth;
} render_image_opts;

/* Sets up render_canvas_bytes of zeros. */
size_t render_canvas_bytes(int width, int height);
void render_canvas_init(render_canvas *canvas, int width, int height);

anim_status render_push(render_canvas *canvas, anim_error *err);
anim_status render_pop(render_canvas *canvas, anim_error *err);
anim_status render_transform(render_canvas *canvas, const cairo_matrix_t *change, anim_error *err);

/* Points are `count` pairs of x, y. All numbers are finite, and colours are within 0..1. */
void render_clear(render_canvas *canvas, const double color[4]);
anim_status render_line(render_canvas *canvas, const double *points, size_t count, double width,
                        anim_error *err);
anim_status render_polygon(render_canvas *canvas, const double *points, size_t count,
                           anim_error *err);
anim_status render_circle(render_canvas *canvas, double x, double y, double radius,
                          anim_error *err);
anim_status render_image(render_canvas *canvas, const anim_image *image, double x, double y,
                         const render_image_opts *opts, anim_error *err);

/* `align` is the share of each line's width that lies left of x. */
anim_status render_text(render_canvas *canvas, const char *text, double x, double y, double size,
                        double align, anim_error *err);

/* Copies the pixels out, with straight alpha. */
anim_status render_picture(const render_canvas *canvas, const anim_image *into, anim_error *err);

/* Starts a drawing that lies within `box`, before the transform. *out is NULL if none of it would
   show, and else goes to render_end. */
anim_status render_begin(render_canvas *canvas, render_box box, cairo_t **out, anim_error *err);
anim_status render_end(cairo_t *cr, anim_error *err);

#endif
