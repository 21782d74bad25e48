/* What a dance needs to know of a skeleton, worked out once. */
#ifndef ANIM_CORE_RIG_DANCER_H
#define ANIM_CORE_RIG_DANCER_H

#include "anim.h"

/* A dance has a lane for each role up to the shins, numbered as the roles are. The first eight
   are balls, which turn about three axes. The others are hinges, which turn about X. */
enum { ANIM_BALLS = 8, ANIM_DANCE_ROLES = ANIM_ROLE_SHIN_R + 1, ANIM_DANCE_LANES = 16 };

/* How one joint turns. Mostly that is by its own lane. On a fitted rig, it may also take the lanes
   of missing joints, or undo those that it should not inherit. */
typedef struct anim_joint_rule {
  int32_t joint;
  int32_t count;
  int8_t lanes[ANIM_DANCE_LANES]; /* multiplied in order; ~lane is that lane's inverse */
  float axes[3]
            [3]; /* axes[a]: the figure's axis a in the joint's space, which takes q to B⁻¹·q·B */
} anim_joint_rule;

/* One for each role, and one above each limb. */
enum { ANIM_MAX_RULES = ANIM_DANCE_ROLES + 4 };

typedef struct anim_dancer {
  /* The joints that turn by their own lane alone, laid out across the lanes. `offsets` has where
     each rotation is, in floats; a lane with no such joint turns a spare slot. */
  int32_t offsets[ANIM_DANCE_LANES];
  float axes[3][3][ANIM_DANCE_LANES];
  int32_t hips;
  bool misfit;       /* it was to be fitted, and anim_check_fitted refuses it */
  float moves[3][4]; /* a metre along each of the figure's axes, in the space of the hips' parent */
  int32_t rule_count;
  int32_t mixed_count; /* the first so many rules are the ones that the lanes leave out */
  anim_joint_rule rules[ANIM_MAX_RULES];
} anim_dancer;

/* Fills the skeleton's dancer and puppet from its roles, its figure, its stance and its body. */
void anim_dancer_prepare(anim_skeleton *skeleton, bool fitted);

/* A turn q in the figure's axes gives a joint the local rotation Σ q[i]·map[i]: the stance's times
   B⁻¹·q·B. */
void anim_dancer_map(const anim_skeleton *skeleton, int joint, float map[4][4]);

/* Writes the local position of hips that are `shift` metres from the stance. */
void anim_dancer_shift(const anim_skeleton *skeleton, const float *shift, float *position);

#endif
