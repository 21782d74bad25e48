/* A canvas is plain memory. Each flat drawing wraps it in a cairo context of its own, so cairo's
   errors, which stick to a context, last for one call. */
#ifndef ANIM_RENDER_CANVAS_H
#define ANIM_RENDER_CANVAS_H

#include "core/base/error.h"
#include "render/pixel.h"
#include <cairo.h>

enum {
  RENDER_MAX_DEPTH = 64,
  RENDER_MAX_GROUPS = 16,
  RENDER_MAX_REACH = 1000000 /* pixels; cairo's fixed-point numbers overflow not far beyond */
};

typedef struct render_state {
  cairo_matrix_t transform;
  double color[4];
} render_state;

/* Whole pixels, up to but not including `right` and `bottom`. All zeros is empty. */
typedef struct render_area {
  int left, top, right, bottom;
} render_area;

/* The canvas's own pixels, or a group's. Where a triangle's edge splits a pixel, the pixel is the
   mean of its four samples. Flat drawing knows nothing of those, and they lapse once it is not. */
typedef struct render_layer {
  uint32_t *pixels;
  four_pixels *samples;
  bool *split;
  render_area used;
} render_layer;

/* What keeps its colour on a canvas that is a mask for glare. The rest is drawn in black. */
enum { RENDER_SHOW_ALL, RENDER_SHOW_EMISSION, RENDER_SHOW_NONE };

typedef struct render_canvas {
  int shown; /* such as RENDER_SHOW_ALL */
  int width, height, depth, groups;
  bool multisampled;
  render_state state, saved[RENDER_MAX_DEPTH];
  render_layer layers[RENDER_MAX_GROUPS + 1];
  four *nearness;    /* the depth buffer, which groups share: 0 is the far plane */
  render_area deep;  /* where that may be more than 0 */
  size_t grown;      /* bytes taken since the owner last zeroed this */
  uint32_t pixels[]; /* premultiplied ARGB */
} render_canvas;

typedef struct render_box {
  double left, top, right, bottom;
} render_box;

static inline render_layer *render_top(render_canvas *canvas) {
  return &canvas->layers[canvas->groups];
}

/* The factor for a drawing's r, g and b. */
static inline double render_brightness(const render_canvas *canvas, bool emissive) {
  return canvas->shown == RENDER_SHOW_ALL || (emissive && canvas->shown == RENDER_SHOW_EMISSION);
}

static inline void render_include(render_area *area, render_area more) {
  if (area->right == 0) {
    *area = more;
  } else if (more.right != 0) {
    area->left = more.left < area->left ? more.left : area->left;
    area->top = more.top < area->top ? more.top : area->top;
    area->right = more.right > area->right ? more.right : area->right;
    area->bottom = more.bottom > area->bottom ? more.bottom : area->bottom;
  }
}

/* Sets up render_canvas_bytes of zeros. */
size_t render_canvas_bytes(int width, int height);
void render_canvas_init(render_canvas *canvas, int width, int height, bool multisampled);

/* Frees what the canvas took as it went, and leaves it with no pixels. */
void render_canvas_release(render_canvas *canvas);

/* Makes the depth buffer and the top layer's samples, if they are not there yet. */
anim_status render_need_samples(render_canvas *canvas, anim_error *err);
void render_clear_depth(render_canvas *canvas);

enum { RENDER_BLEND_ALPHA, RENDER_BLEND_ADD, RENDER_BLEND_MULTIPLY, RENDER_BLEND_SCREEN };

/* How a group is laid down. All numbers are within 0..1. */
typedef struct render_group_opts {
  double alpha;
  double flash[4]; /* the group's colours move toward r, g, b by the share a */
  int blend;       /* such as RENDER_BLEND_ADD */
} render_group_opts;

anim_status render_push_group(render_canvas *canvas, anim_error *err);
anim_status render_pop_group(render_canvas *canvas, render_group_opts opts, anim_error *err);
void render_drop_group(render_canvas *canvas); /* closes an open one, and lays nothing down */

/* Lays pixels over others, each of their channels first multiplied by that of `fade`. */
void render_lay_row(const uint32_t *from, uint32_t *to, int count, four_pixels fade);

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

/* Copies the pixels out, with straight alpha. */
anim_status render_picture(const render_canvas *canvas, const anim_image *into, anim_error *err);

/* Starts a drawing that lies within `box`, before the transform. *out is NULL if none of it would
   show, and else goes to render_end. */
anim_status render_begin(render_canvas *canvas, render_box box, cairo_t **out, anim_error *err);
anim_status render_end(cairo_t *cr, anim_error *err);

#endif
