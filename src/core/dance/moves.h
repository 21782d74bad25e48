/* Giving one pose the footwork and key poses of one dance, or of several that are blended. */
#ifndef ANIM_CORE_DANCE_MOVES_H
#define ANIM_CORE_DANCE_MOVES_H

#include "core/base/dispatch.h"
#include "core/dance/score.h"
#include "core/rig/puppet.h"

typedef struct anim_puppet_state {
  float turns[ANIM_MAX_NODES][4];
  float shift[3]; /* of the hips, from the stance */
} anim_puppet_state;

void anim_moves_read(const anim_pose *pose, anim_puppet_state *out);

/* Moves a pose, which has had the waves added, by ANIM_CHANNELS values. Steps are measured from
   where the feet were `before` the waves if `share` is 1, and from where they are if it is 0. */
void anim_moves_apply(anim_pose *pose, const float *channels, const anim_puppet_state *before,
                      float share);

/* Adds a score's weighted channels to `sum`. `front` is as for anim_score_carry. */
ANIM_KERNEL(void, anim_score_kernel,
            (const anim_score *score, double beat, float weight, double front, float *sum));

/* Leaves the joints' local rotations in the state's turns. */
ANIM_KERNEL(void, anim_puppet_kernel,
            (const anim_puppet *puppet, const float *channels, const anim_puppet_state *before,
             float share, anim_puppet_state *state));

#endif
