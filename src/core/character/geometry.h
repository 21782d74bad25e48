/* Vectors and rotations in doubles, which cglm lacks. Floats are too coarse here: the angle of a
   nearly straight limb is the square root of a rounding error, and a world may be very large. */
#ifndef ANIM_CORE_CHARACTER_GEOMETRY_H
#define ANIM_CORE_CHARACTER_GEOMETRY_H

#include <math.h>
#include <stdbool.h>

typedef struct vec {
  double x, y, z;
} vec;

typedef struct quat {
  vec v;
  double w;
} quat;

#define VEC_ZERO ((vec){0, 0, 0})
#define QUAT_IDENTITY ((quat){{0, 0, 0}, 1})

static inline double clamp(double x, double low, double high) {
  return x > low ? (x < high ? x : high) : low; /* NaN gives low */
}

static inline double smoothstep(double low, double high, double x) {
  const double t = clamp((x - low) / (high - low), 0, 1);
  return t * t * (3 - 2 * t);
}

static inline vec vec_of(const double *v) { return (vec){v[0], v[1], v[2]}; }
static inline vec vec_load(const float *v) { return (vec){v[0], v[1], v[2]}; }
static inline vec vec_add(vec a, vec b) { return (vec){a.x + b.x, a.y + b.y, a.z + b.z}; }
static inline vec vec_sub(vec a, vec b) { return (vec){a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline vec vec_scale(vec a, double k) { return (vec){a.x * k, a.y * k, a.z * k}; }
static inline double vec_dot(vec a, vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline double vec_length(vec a) { return sqrt(vec_dot(a, a)); }
static inline bool vec_finite(vec a) { return isfinite(vec_dot(a, a)); }

/* a + b·k */
static inline vec vec_step(vec a, vec b, double k) { return vec_add(a, vec_scale(b, k)); }

static inline vec vec_cross(vec a, vec b) {
  return (vec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* `otherwise` when a has no direction. */
static inline vec vec_unit(vec a, vec otherwise) {
  const double length = vec_length(a);
  return length > 1e-150 && length < INFINITY ? vec_scale(a, 1 / length) : otherwise;
}

/* The part of a that is square to a unit axis. */
static inline vec vec_flatten(vec a, vec axis) { return vec_step(a, axis, -vec_dot(a, axis)); }

/* The unit vector square to a unit axis that is nearest to `hint`, or any if none is. */
static inline vec vec_across(vec axis, vec hint) {
  vec flat = vec_flatten(hint, axis);
  if (!(vec_dot(flat, flat) > 1e-20 * vec_dot(hint, hint)))
    flat = vec_flatten(fabs(axis.x) < 0.7 ? (vec){1, 0, 0} : (vec){0, 1, 0}, axis);
  return vec_unit(flat, (vec){1, 0, 0});
}

/* In 0..π. */
static inline double vec_angle(vec a, vec b) {
  return atan2(vec_length(vec_cross(a, b)), vec_dot(a, b));
}

/* The turn about a unit axis from a, which is square to it, toward b. In -π..π. */
static inline double vec_angle_about(vec axis, vec a, vec b) {
  return atan2(vec_dot(vec_cross(a, b), axis), vec_dot(a, b));
}

static inline quat quat_load(const float *q) { return (quat){vec_load(q), q[3]}; }
static inline quat quat_inverse(quat q) { return (quat){vec_scale(q.v, -1), q.w}; }
static inline double quat_dot(quat a, quat b) { return vec_dot(a.v, b.v) + a.w * b.w; }

static inline quat quat_unit(quat q) {
  const double k = 1 / sqrt(quat_dot(q, q));
  return (quat){vec_scale(q.v, k), q.w * k};
}

static inline quat quat_mul(quat a, quat b) {
  return (quat){vec_step(vec_step(vec_cross(a.v, b.v), b.v, a.w), a.v, b.w),
                a.w * b.w - vec_dot(a.v, b.v)};
}

static inline vec quat_rotate(quat q, vec a) {
  const vec twice = vec_scale(vec_cross(q.v, a), 2);
  return vec_add(vec_step(a, twice, q.w), vec_cross(q.v, twice));
}

static inline quat quat_about(vec axis, double angle) {
  return (quat){vec_scale(axis, sin(angle / 2)), cos(angle / 2)};
}

/* The shortest turn from one direction to another; between opposites, a half turn about `hint`.
   No turn if either has no direction. */
static inline quat quat_between(vec from, vec to, vec hint) {
  const double lengths = sqrt(vec_dot(from, from) * vec_dot(to, to));
  if (!(lengths > 1e-150 && lengths < INFINITY))
    return QUAT_IDENTITY;
  const double w = lengths + vec_dot(from, to);
  if (w < 1e-12 * lengths)
    return (quat){vec_across(vec_unit(from, from), hint), 0};
  return quat_unit((quat){vec_cross(from, to), w});
}

/* A share of a turn, taken the short way. */
static inline quat quat_share(quat q, double share) {
  if (share == 1)
    return q;
  const double angle = 2 * atan2(vec_length(q.v), fabs(q.w));
  return quat_about(vec_unit(q.v, VEC_ZERO), copysign(angle, q.w) * share);
}

static inline quat quat_slerp(quat a, quat b, double t) {
  return quat_mul(quat_share(quat_mul(b, quat_inverse(a)), t), a);
}

#endif
