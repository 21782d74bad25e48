#include "core/stage/outline.h"

#include <math.h>
#include <stddef.h>

typedef struct point {
  double x, y;
} point;

/* The direction of the light, and how far toward it a shrunk solid moves. */
static const point LIGHT = {-0.66, 0.75};
static const double LEAN = 0.82;

static point unit(double angle) { return (point){cos(angle), sin(angle)}; }

/* Going round by a fixed turn spares a sine and a cosine at each corner. */
static point turned(point p, point by) {
  return (point){p.x * by.x - p.y * by.y, p.x * by.y + p.y * by.x};
}

/* From a solid's middle to a share of the way to its furthest point in a direction. */
static point extreme(const anim_solid *solid, point d, double share) {
  const double x = solid->xx * d.x + solid->xy * d.y, y = solid->xy * d.x + solid->yy * d.y;
  const double scale = share / sqrt(x * d.x + y * d.y);
  return (point){x * scale, y * scale};
}

static point middle(const anim_solid *solid) {
  const point shift = extreme(solid, LIGHT, solid->inset * LEAN);
  return (point){solid->x + shift.x, solid->y + shift.y};
}

void anim_outline_hull(const anim_solid *a, const anim_solid *b, double *out) {
  const point step = unit(2 * M_PI / ANIM_OUTLINE_CORNERS), at_a = middle(a), at_b = middle(b);
  point d = {1, 0};
  for (size_t i = 0; i < ANIM_OUTLINE_CORNERS; i++) {
    d = turned(d, step);
    const point rim_a = extreme(a, d, 1 - a->inset), rim_b = extreme(b, d, 1 - b->inset);
    const point p = {at_a.x + rim_a.x, at_a.y + rim_a.y}, q = {at_b.x + rim_b.x, at_b.y + rim_b.y};
    const point further = (q.x - p.x) * d.x + (q.y - p.y) * d.y > 0 ? q : p;
    out[2 * i] = further.x;
    out[2 * i + 1] = further.y;
  }
}

void anim_outline_ellipse(double x, double y, double rx, double ry, double *out) {
  const point step = unit(2 * M_PI / ANIM_OUTLINE_CORNERS);
  point d = {1, 0};
  for (size_t i = 0; i < ANIM_OUTLINE_CORNERS; i++) {
    d = turned(d, step);
    out[2 * i] = x + rx * d.x;
    out[2 * i + 1] = y + ry * d.y;
  }
}

/* The sphere is cut into circles by planes that hold both the view and the patch's direction. On
   each, the patch is an arc around `tilt`, and what lies past a right angle is hidden. */
bool anim_outline_patch(const anim_patch *patch, double *out) {
  const double *toward = patch->toward;
  const double across = hypot(toward[0], toward[1]), tilt = acos(fmax(-1, fmin(toward[2], 1)));
  if (tilt - patch->angle >= M_PI_2)
    return false;
  const point axis = across > 1e-9 ? (point){toward[0] / across, toward[1] / across} : unit(0);
  const double depth = cos(patch->angle);
  const double half =
      tilt > M_PI_2 ? sqrt(fmax(0, 1 - depth * depth / (across * across))) : sin(patch->angle);
  for (size_t i = 0; i < ANIM_PATCH_CORNERS; i++) {
    const double v = half * cos(2 * M_PI * (double)(i + 1) / ANIM_PATCH_CORNERS);
    const double ring = sqrt(1 - v * v), arc = acos(fmin(depth / ring, 1));
    const double u = ring * sin(fmin(2 * i < ANIM_PATCH_CORNERS ? tilt + arc : tilt - arc, M_PI_2));
    const point corner = turned((point){u, v}, axis);
    out[2 * i] = patch->x + corner.x * patch->radius;
    out[2 * i + 1] = patch->y + corner.y * patch->radius;
  }
  return true;
}
