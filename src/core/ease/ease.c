#include "core/ease/ease.h"

#include <float.h>

enum { MOST_ITERATIONS = 80 };

/* One coordinate of a cubic Bézier from 0 to 1, with the control values a and b. */
static double bezier(double a, double b, double s) {
  const double r = 1 - s;
  return 3 * r * r * s * a + 3 * r * s * s * b + s * s * s;
}

static double bezier_slope(double a, double b, double s) {
  const double r = 1 - s;
  return 3 * (r * r * a + 2 * r * s * (b - a) + s * s * (1 - b));
}

/* Where the curve reaches x. Newton's method, which halves the bracket instead whenever a flat
   stretch would throw it outside. */
static double bezier_solve(double a, double b, double x) {
  double low = 0, high = 1, s = x;
  for (int i = 0; i < MOST_ITERATIONS; i++) {
    const double miss = bezier(a, b, s) - x;
    if (fabs(miss) <= 2 * DBL_EPSILON * x)
      break;
    *(miss < 0 ? &low : &high) = s;
    const double slope = bezier_slope(a, b, s), next = slope > 0 ? s - miss / slope : low;
    s = next > low && next < high ? next : (low + high) / 2;
  }
  return s;
}

/* The nudge puts 0.29 on step 29 of 100, though their product rounds to just below it. */
static double steps(double count, double first, double jumps, double t) {
  const double step = floor(t * count * (1 + 2 * DBL_EPSILON)) + first;
  return step < jumps ? step / jumps : 1;
}

#define FORM(name)                                                                                 \
  case ANIM_EASE_##name:                                                                           \
    return anim_ease_##name(t);
#define FAMILY(name, alias) FORM(name##_in) FORM(name##_out) FORM(name##_in_out)

double anim_ease_at(const anim_ease *ease, double t) {
  if (!(t > 0 && t < 1))
    return t >= 1 ? 1 : 0;
  const double *p = ease->parameters;
  switch (ease->kind) {
    ANIM_EASE_FAMILIES(FAMILY)
  case ANIM_EASE_BEZIER:
    return bezier(p[1], p[3], bezier_solve(p[0], p[2], t));
  case ANIM_EASE_STEPS:
    return steps(p[0], p[1], p[2], t);
  default:
    return t;
  }
}
