#include "core/dance/wave.h"

#include "core/base/error.h"
#include <math.h>

/* sin(2πu). Folding u onto a quarter cycle first makes the zeros and the peaks exact. */
static double sine(double u) {
  const double r = remainder(u, 1);
  return isfinite(r) ? sin(2 * M_PI * fmax(fmin(r, 0.5 - r), -0.5 - r)) : 0;
}

anim_status anim_wave(double beat, double beats, double phase, double shape, double steps,
                      double *out, anim_error *err) {
  ANIM_TRY(anim_check_finite(beat, "beat", err));
  ANIM_TRY(anim_check_finite(beats, "beats", err));
  ANIM_TRY(anim_check_finite(phase, "phase", err));
  ANIM_TRY(anim_check_positive(shape, "shape", err));
  ANIM_TRY(anim_check_not_negative(steps, "steps", err));
  if (beats <= ANIM_OFF) {
    *out = 0;
    return ANIM_OK;
  }
  const double u = beat / beats + phase;
  if (steps > 0) {
    *out = sine(round(u * steps) / steps);
  } else {
    const double s = sine(u);
    *out = shape == 1 || s == 0 ? s : copysign(pow(fabs(s), 1 / shape), s);
  }
  return ANIM_OK;
}
