#include "anim.h"
#include <math.h>

double anim_damp(double value, double goal, double half_life, double dt) {
  const double kept = half_life > 0 ? exp2(-dt / half_life) : 0;
  if (kept == 1)
    return value;
  const double gap = value - goal;
  return isfinite(gap) ? goal + gap * kept : value * kept + goal * (1 - kept);
}
