/* Moves, lines and Bézier curves. */
#include "core/svg/pen.h"

/* Editors round relative coordinates, so an outline comes back only nearly to its start. A gap
   within this share of its reach is not drawn, as that line would end it with a stray heading. */
static const double CLOSED = 1e-6;

static anim_path_point place(const svg_pen *pen, svg_point p) {
  const double *m = pen->matrix;
  return (anim_path_point){
      .values = {m[0] * p.x + m[2] * p.y + m[4], m[1] * p.x + m[3] * p.y + m[5]}, .count = 2};
}

anim_status svg_pen_check(const svg_pen *pen, svg_point point, anim_error *err) {
  const anim_path_point placed = place(pen, point);
  ANIM_TRY(path_check_value(placed.values[0], "x", err));
  return path_check_value(placed.values[1], "y", err);
}

static anim_status add(svg_pen *pen, const svg_point *points, int count, bool jump,
                       anim_error *err) {
  if (pen->count == ANIM_MAX_PATH_SEGMENTS)
    return path_check_count(pen->count + 1, "segments", err);
  if (pen->builder.segments) {
    pen->builder.segments[pen->count] = (anim_path_segment){.point_count = count, .jump = jump};
    for (int i = 0; i < count; i++)
      pen->builder.points[pen->point_count + (size_t)i] = place(pen, points[i]);
  } else {
    for (int i = 0; i < count; i++)
      ANIM_TRY(svg_pen_check(pen, points[i], err));
  }
  pen->count++;
  pen->point_count += (size_t)count;
  return ANIM_OK;
}

static double from_start(const svg_pen *pen) {
  return fabs(pen->at.x - pen->start.x) + fabs(pen->at.y - pen->start.y);
}

/* A move makes a segment only once something is drawn from it. */
void svg_pen_move(svg_pen *pen, svg_point to) {
  pen->at = pen->start = to;
  pen->reach = 0;
  pen->down = false;
}

anim_status svg_pen_draw(svg_pen *pen, const svg_point *points, int count, anim_error *err) {
  if (!pen->down)
    ANIM_TRY(add(pen, &pen->start, 1, pen->count > 0, err));
  pen->down = true;
  pen->at = points[0];
  if (from_start(pen) > pen->reach)
    pen->reach = from_start(pen);
  return add(pen, points, count, false, err);
}

anim_status svg_pen_close(svg_pen *pen, anim_error *err) {
  if (!pen->down || from_start(pen) > CLOSED * pen->reach) {
    ANIM_TRY(svg_pen_draw(pen, &pen->start, 1, err));
  } else if (pen->builder.segments) {
    const size_t last =
        pen->point_count - (size_t)pen->builder.segments[pen->count - 1].point_count;
    pen->builder.points[last] = place(pen, pen->start);
  }
  pen->at = pen->start;
  pen->reach = 0;
  return ANIM_OK;
}

anim_status svg_pen_finish(svg_pen *pen, anim_error *err) {
  return pen->count > 0 ? ANIM_OK : svg_pen_draw(pen, &pen->start, 1, err);
}
