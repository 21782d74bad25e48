#include "core/dance/footing.h"

#include "core/character/geometry.h"
#include "core/dance/moves.h"
#include <string.h>

/* Metres: the height of a step, a step that is half as high, and the longest. A foot that turns
   once round the body goes about a metre. */
static const double LIFT = 0.07, SHORT_STEP = 0.02, LONGEST_STEP = 0.6;

/* The channels that a foot's first three are measured from. */
static const int FROM_BODY[] = {[ANIM_FOOT_X] = ANIM_BODY_X,
                                [ANIM_FOOT_Z] = ANIM_BODY_Z,
                                [ANIM_FOOT_HEADING] = ANIM_BODY_FACING};

void anim_footing_sample(const anim_score *score, double beat, float weight, double x, double z,
                         float *out) {
  memset(out, 0, ANIM_CHANNELS * sizeof *out);
  if (score)
    ANIM_DISPATCH(anim_score_kernel)(score, beat, weight, out);
  out[ANIM_BODY_X] += (float)x;
  out[ANIM_BODY_Z] += (float)z;
}

anim_floor_place anim_footing_travelled(const anim_score *score, double beat) {
  const anim_floor_place place = anim_score_place(score, anim_score_find(score, beat));
  if (hypot(score->travel.x, score->travel.z) < 1e-6)
    return hypot(place.x, place.z) > LONGEST_STEP ? place : (anim_floor_place){0};
  const anim_floor_place start = anim_score_place(score, anim_score_find(score, 0));
  return (anim_floor_place){place.x - start.x, place.z - start.z, 0};
}

static double gap_of(const anim_dance_mix *mix, int channel) {
  return mix->footings[1][channel] - mix->footings[0][channel];
}

/* The first foot is the one that is in the air as the feet leave, or down as they arrive; or else
   the one on the side that the body goes to. Over a long way, both leap together. */
void anim_footing_plan(anim_dance_mix *mix) {
  const double right_first = gap_of(mix, anim_side_channel(0, ANIM_FOOT_Y)) -
                             gap_of(mix, anim_side_channel(1, ANIM_FOOT_Y)) -
                             0.1 * gap_of(mix, ANIM_BODY_X);
  const bool leaps = hypot(gap_of(mix, ANIM_BODY_X), gap_of(mix, ANIM_BODY_Z)) > LONGEST_STEP;
  mix->length = leaps ? 1 : 0.5F;
  mix->starts[0] = right_first > 0 ? 1 - mix->length : 0;
  mix->starts[1] = 1 - mix->length - mix->starts[0];
  mix->turn = (float)remainder(gap_of(mix, ANIM_BODY_FACING), 1);
}

/* The foot is clear of the floor before it moves along. It rises gently, since its knee may be
   straight, and would snap. */
static void step_foot(anim_dance_mix *mix, int right, double progress) {
  const double u = clamp((progress - mix->starts[right]) / mix->length, 0, 1);
  const double share = smoothstep(0.1, 0.9, u), arc = 4 * u * (1 - u);
  const float *from = mix->footings[0];
  double distance = 0;
  for (int i = 0; i <= ANIM_FOOT_PITCH; i++) {
    const int channel = anim_side_channel(right, i);
    double start = from[channel], gap = gap_of(mix, channel);
    if (i <= ANIM_FOOT_HEADING) {
      start += (double)from[FROM_BODY[i]] - mix->sum[FROM_BODY[i]];
      gap += gap_of(mix, FROM_BODY[i]);
      distance += fabs(gap);
    }
    mix->sum[channel] = (float)(start + gap * share);
  }
  mix->sum[anim_side_channel(right, ANIM_FOOT_Y)] +=
      (float)(arc * arc * LIFT * distance / (distance + SHORT_STEP));
}

void anim_footing_mix(anim_dance_mix *mix, double progress) {
  float *from = mix->footings[0], *to = mix->footings[1];
  if (progress >= 1) {
    for (int i = ANIM_BODY_X; i <= ANIM_BODY_LEAN; i++)
      mix->sum[i] = to[i];
    for (int right = 0; right < 2; right++)
      for (int i = 0; i <= ANIM_FOOT_PITCH; i++)
        mix->sum[anim_side_channel(right, i)] = to[anim_side_channel(right, i)];
    return;
  }
  to[ANIM_BODY_FACING] -= (float)rint(gap_of(mix, ANIM_BODY_FACING) - mix->turn);
  for (int i = ANIM_BODY_X; i <= ANIM_BODY_LEAN; i++)
    mix->sum[i] = (float)(from[i] + gap_of(mix, i) * smoothstep(0, 1, progress));
  step_foot(mix, 0, progress);
  step_foot(mix, 1, progress);
}
