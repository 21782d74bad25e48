#include "core/stage/follow.h"

#include "anim.h"
#include <math.h>

static const double LEAD_HALF_LIFE = 0.25, LN_2 = 0.693147180559945309;

/* How much of a move that is spread evenly over `dt` a damped value has still to make after it. */
static double share_behind(double half_life, double dt) {
  if (half_life <= 0)
    return 0;
  const double decay = LN_2 * dt / half_life;
  return decay > 0 ? -expm1(-decay) / decay : 1;
}

void anim_follow_step(anim_follow *follow, const anim_follow_opts *opts, double target, double dt) {
  const double half = opts->dead_zone / 2, travel = fabs(target - follow->target);
  const double anchor = fmin(fmax(follow->anchor, target - half), target + half);
  /* The anchor is dragged for the last part of the step, once the target has crossed the zone. */
  const double drag = anchor - follow->anchor;
  const double dragged = travel > 0 ? dt * fmin(fabs(drag) / travel, 1) : 0;
  follow->eased = anim_damp(follow->eased, follow->anchor, opts->smooth, dt) +
                  drag * (1 - share_behind(opts->smooth, dragged));
  follow->lead = anim_damp(follow->lead, 0, LEAD_HALF_LIFE, dt);
  if (dragged > 0)
    follow->lead +=
        opts->look_ahead * drag * LN_2 / LEAD_HALF_LIFE * share_behind(LEAD_HALF_LIFE, dragged);
  follow->anchor = anchor;
  follow->target = target;
}
