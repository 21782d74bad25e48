/* Cubics in the power basis: c[0] + c[1] u + c[2] u² + c[3] u³, for u in 0..1. A curve is one cubic
   for each axis, side by side. */
#ifndef ANIM_CORE_PATH_CUBIC_H
#define ANIM_CORE_PATH_CUBIC_H

#include <math.h>
#include <stddef.h>

#define CUBIC_TERMS ((size_t)4)

/* For doubles, and for vectors of any kind. */
#define CUBIC_AT(c, u) ((c)[0] + (u) * ((c)[1] + (u) * ((c)[2] + (u) * (c)[3])))

static inline double cubic_at(const double *c, double u) { return CUBIC_AT(c, u); }

static inline double cubic_slope(const double *c, double u) {
  return c[1] + u * (2 * c[2] + u * (3 * c[3]));
}

static inline double cubic_bend(const double *c, double u) { return 2 * c[2] + u * (6 * c[3]); }

/* By forward differences, so that repeated points cancel exactly. */
static inline void cubic_from_bezier(const double *controls, int degree, double *out) {
  double steps[3] = {0};
  for (int i = 0; i < degree; i++)
    steps[i] = controls[i + 1] - controls[i];
  out[0] = controls[0];
  out[1] = degree * steps[0];
  out[2] = degree < 2 ? 0 : (degree == 2 ? 1 : 3) * (steps[1] - steps[0]);
  out[3] = degree < 3 ? 0 : (steps[2] - steps[1]) - (steps[1] - steps[0]);
}

/* The part from one parameter to another, as a cubic of its own. */
static inline void cubic_cut(const double *c, double from, double to, double *out) {
  const double width = to - from;
  out[0] = cubic_at(c, from);
  out[1] = cubic_slope(c, from) * width;
  out[2] = cubic_bend(c, from) / 2 * width * width;
  out[3] = c[3] * width * width * width;
}

/* A rough size of a curve, to judge what is small beside it. 0 only for a single point. */
static inline double curve_extent(const double *c, size_t dimensions) {
  double sum = 0;
  for (size_t axis = 0; axis < dimensions; axis++, c += CUBIC_TERMS)
    sum += fabs(c[1]) + fabs(c[2]) + fabs(c[3]);
  return sum;
}

static inline double path_clamp(double value, double low, double high) {
  const double raised = value > low ? value : low;
  return raised < high ? raised : high;
}

/* Exact at both ends, and never outside them. */
static inline double path_mix(double from, double to, double share) {
  const double mixed = from + (to - from) * share;
  return share >= 1 || (from < to ? mixed > to : mixed < to) ? to : mixed;
}

enum { POLYNOMIAL_MAX_DEGREE = 5 };

/* Writes, in rising order, the places in 0..1 where a polynomial changes sign, and counts them. */
int path_roots(const double *coefficients, int degree, double *out);

#endif
