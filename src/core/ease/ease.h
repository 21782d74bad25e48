/* The easing formulas, inline so that a loop can be built around each kind. Every one takes a t
   strictly between 0 and 1: the caller gives the ends, which keeps them exact. */
#ifndef ANIM_CORE_EASE_EASE_H
#define ANIM_CORE_EASE_EASE_H

#include "anim.h"
#include "core/ease/math.h"

/* Robert Penner's families, each with the longer name that some libraries use. */
#define ANIM_EASE_FAMILIES(X)                                                                      \
  X(quad, quadratic)                                                                               \
  X(cubic, cubic)                                                                                  \
  X(quart, quartic)                                                                                \
  X(quint, quintic)                                                                                \
  X(sine, sinusoidal)                                                                              \
  X(expo, exponential)                                                                             \
  X(circ, circular)                                                                                \
  X(back, back)                                                                                    \
  X(elastic, elastic)                                                                              \
  X(bounce, bounce)

/* The values of anim_ease.kind. A family's are ANIM_EASE_quad_in and so on. */
#define ANIM_EASE_KINDS(name, alias)                                                               \
  ANIM_EASE_##name##_in, ANIM_EASE_##name##_out, ANIM_EASE_##name##_in_out,
enum {
  ANIM_EASE_LINEAR,
  ANIM_EASE_FAMILIES(ANIM_EASE_KINDS) ANIM_EASE_NAMED, /* the count of kinds with no parameters */
  ANIM_EASE_BEZIER = ANIM_EASE_NAMED,                  /* parameters: x1, y1, x2, y2 */
  ANIM_EASE_STEPS,                                     /* steps, jumps at the start, jumps in all */
  ANIM_EASE_OUT_IN,                                    /* the kind of the family's _in */
  ANIM_EASE_BACK,                                      /* form, overshoot */
  ANIM_EASE_ELASTIC, /* form, amplitude, period, shift: see anim_swing */
  ANIM_EASE_SPRING   /* bounce */
};

/* The forms of a family. The first three are in the order of its kinds. */
enum { ANIM_FORM_IN, ANIM_FORM_OUT, ANIM_FORM_IN_OUT, ANIM_FORM_OUT_IN, ANIM_FORMS };

/* Our own names: "linear", each family's forms, and "spring". Ends with NULL. */
extern const char *const anim_ease_names[];

/* Penner's constants. With these, `back` overshoots by a tenth of the whole move. */
#define ANIM_OVERSHOOT 1.70158
#define ANIM_OVERSHOOT_HALF_SCALE 1.525
#define ANIM_PERIOD 0.3
#define ANIM_PERIOD_HALF 0.45

/* Each curve below eases in. A _half is the form that in_out plays twice, where that has other
   constants. */
static inline double anim_curve_quad(double t) { return t * t; }
static inline double anim_curve_cubic(double t) { return t * t * t; }
static inline double anim_curve_quart(double t) { return (t * t) * (t * t); }
static inline double anim_curve_quint(double t) { return (t * t) * (t * t) * t; }
static inline double anim_curve_circ(double t) { return 1 - sqrt((1 - t) * (1 + t)); }

static inline double anim_curve_sine(double t) {
  const double value = anim_versine(t / 4);
  return value < 1 ? value : 1;
}

/* Penner's 2^(10t - 10) starts at 1/1024, so it is moved and stretched to start at 0. */
static inline double anim_curve_expo(double t) { return (anim_exp2(10 * t) - 1) / 1023; }

static inline double anim_overshoot(double t, double amount) {
  return t * t * ((amount + 1) * t - amount);
}

static inline double anim_curve_back(double t) { return anim_overshoot(t, ANIM_OVERSHOOT); }
static inline double anim_curve_back_half(double t) {
  return anim_overshoot(t, ANIM_OVERSHOOT * ANIM_OVERSHOOT_HALF_SCALE);
}

/* A cosine that grows as expo does, and is moved and stretched in the same way. `shift`, in turns,
   is where the wave has the value 1 / amplitude. */
static inline double anim_swing(double t, double period, double amplitude, double shift) {
  const double rate = 1 / period, first = amplitude * anim_cosine(rate + shift) / 1024;
  const double wave = amplitude * anim_cosine((t - 1) * rate - shift);
  return (anim_exp2(10 * t - 10) * wave - first) / (1 - first);
}

static inline double anim_curve_elastic(double t) { return anim_swing(t, ANIM_PERIOD, 1, 0); }
static inline double anim_curve_elastic_half(double t) {
  return anim_swing(t, ANIM_PERIOD_HALF, 1, 0);
}

/* A ball's fall and three bounces, backwards. Time runs in units of the fall, and each bounce
   lasts half as long as the one before, so it is a quarter as high. */
static inline double anim_curve_bounce(double t) {
  const double time = (1 - t) * 2.75;
  if (time < 1)
    return 1 - time * time;
  if (time < 2)
    return (time - 1) * (2 - time);
  return time < 2.5 ? (time - 2) * (2.5 - time) : (time - 2.5) * (2.75 - time);
}

/* Defines anim_ease_<name>_in, _out and _in_out. */
#define ANIM_EASE_FORMS(name, half)                                                                \
  static inline double anim_ease_##name##_in(double t) { return anim_curve_##name(t); }            \
  static inline double anim_ease_##name##_out(double t) { return 1 - anim_curve_##name(1 - t); }   \
  static inline double anim_ease_##name##_in_out(double t) {                                       \
    const double part = anim_curve_##half(t < 0.5 ? 2 * t : 2 - 2 * t) / 2;                        \
    return t < 0.5 ? part : 1 - part;                                                              \
  }

ANIM_EASE_FORMS(quad, quad)
ANIM_EASE_FORMS(cubic, cubic)
ANIM_EASE_FORMS(quart, quart)
ANIM_EASE_FORMS(quint, quint)
ANIM_EASE_FORMS(sine, sine)
ANIM_EASE_FORMS(expo, expo)
ANIM_EASE_FORMS(circ, circ)
ANIM_EASE_FORMS(back, back_half)
ANIM_EASE_FORMS(elastic, elastic_half)
ANIM_EASE_FORMS(bounce, bounce)

#endif
