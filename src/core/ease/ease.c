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

/* How far a damped spring is from its goal, when it is let go 1 away. The swing dies down at the
   same rate whatever the bounce, to about a thousandth at t = 1. */
static double spring_offset(double bounce, double t) {
  const double decay = 9, damping_ratio = 1 - bounce;
  const double rate = decay * sqrt(1 - damping_ratio * damping_ratio) / damping_ratio;
  const double turns = rate * t / (2 * M_PI);
  const double sine_over_rate = rate > 0 ? anim_cosine(turns - 0.25) / rate : t;
  return anim_exp2(-decay * t / M_LN2) * (anim_cosine(turns) + decay * sine_over_rate);
}

static double spring(double bounce, double t) {
  return (1 - spring_offset(bounce, t)) / (1 - spring_offset(bounce, 1));
}

#define CURVE(name, alias) [ANIM_EASE_##name##_in] = anim_curve_##name,
static double (*const curves[ANIM_EASE_NAMED])(double) = {ANIM_EASE_FAMILIES(CURVE)};

/* The _in curve from which an easing's form is built. */
static double curve_in(const anim_ease *ease, double t) {
  const double *p = ease->parameters;
  if (ease->kind == ANIM_EASE_OUT_IN)
    return curves[(int)p[0]](t);
  return ease->kind == ANIM_EASE_BACK ? anim_overshoot(t, p[1]) : anim_swing(t, p[2], p[1], p[3]);
}

static double in_form(const anim_ease *ease, int form, double t) {
  switch (form) {
  case ANIM_FORM_IN:
    return curve_in(ease, t);
  case ANIM_FORM_OUT:
    return 1 - curve_in(ease, 1 - t);
  case ANIM_FORM_IN_OUT:
    return t < 0.5 ? curve_in(ease, 2 * t) / 2 : 1 - curve_in(ease, 2 - 2 * t) / 2;
  default:
    return (t < 0.5 ? 1 - curve_in(ease, 1 - 2 * t) : 1 + curve_in(ease, 2 * t - 1)) / 2;
  }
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
  case ANIM_EASE_OUT_IN:
    return in_form(ease, ANIM_FORM_OUT_IN, t);
  case ANIM_EASE_BACK:
  case ANIM_EASE_ELASTIC:
    return in_form(ease, (int)p[0], t);
  case ANIM_EASE_SPRING:
    return spring(p[0], t);
  default:
    return t;
  }
}
