/* Giving one pose the footwork and key poses of one dance, or of several that are blended, and
   keeping its feet on the floor under their waves. */
#ifndef ANIM_CORE_DANCE_MOVES_H
#define ANIM_CORE_DANCE_MOVES_H

#include "core/base/dispatch.h"
#include "core/dance/score.h"
#include "core/rig/puppet.h"

typedef struct anim_puppet_state {
  float turns[ANIM_MAX_NODES][4];
  float shift[3]; /* of the hips, from the stance */
} anim_puppet_state;

/* How the feet are kept where they were before the waves. */
typedef struct anim_foot_hold {
  float share; /* 1 holds them, and 0 lets them swing with the hips */
  float knees; /* how far the knees are turned back with them */
  float slack; /* the share of their length that the legs keep in hand */
  float lengths[2], lifts[2];
} anim_foot_hold;

/* Reads the legs of a pose that is about to be danced. */
void anim_moves_read_legs(const anim_pose *pose, anim_puppet_state *out);

/* Moves a pose, which has had the waves added, by ANIM_CHANNELS values. Steps are measured from
   where the feet were `before` the waves if `planted` is 1, and from where they are if it is 0.
   `unscored` is the share of the waves that come with no score, whose knees may lift a foot. */
void anim_moves_apply(anim_pose *pose, const float *channels, const anim_puppet_state *before,
                      double planted, double unscored);

/* Adds a score's weighted channels to `sum`. */
ANIM_KERNEL(void, anim_score_kernel,
            (const anim_score *score, double beat, float weight, float *sum));

/* Leaves the joints' local rotations in the state's turns. Unless a score has some weight in the
   channels, it uses only the nodes that are `in_legs`. */
ANIM_KERNEL(void, anim_puppet_kernel,
            (const anim_puppet *puppet, const float *channels, const anim_puppet_state *before,
             const anim_foot_hold *hold, anim_puppet_state *state));

#endif
