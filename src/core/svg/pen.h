/* A pen, which turns what path data draws into a path's segments. */
#ifndef ANIM_CORE_SVG_PEN_H
#define ANIM_CORE_SVG_PEN_H

#include "core/path/builder.h"

typedef struct svg_point {
  double x, y;
} svg_point;

/* Its points are those of the data. The matrix applies only to what goes in the builder. */
typedef struct svg_pen {
  const double *matrix;
  path_builder builder; /* with no arrays, the pen only checks and counts */
  size_t count, point_count;
  svg_point at, start; /* of the subpath */
  double reach;        /* how far the subpath has been from its start */
  bool down;           /* it has drawn since the last move */
} svg_pen;

typedef struct svg_arc {
  double rx, ry, degrees;
  bool large, sweep;
  svg_point to;
} svg_arc;

/* The messages have no place. */
void svg_pen_move(svg_pen *pen, svg_point to);
/* `points` has the destination, then up to two control points. */
anim_status svg_pen_draw(svg_pen *pen, const svg_point *points, int count, anim_error *err);
anim_status svg_pen_arc(svg_pen *pen, const svg_arc *arc, anim_error *err);
anim_status svg_pen_close(svg_pen *pen, anim_error *err);
anim_status svg_pen_finish(svg_pen *pen, anim_error *err);

/* Fails when the matrix takes the point beyond what a path can hold. */
anim_status svg_pen_check(const svg_pen *pen, svg_point point, anim_error *err);

#endif
