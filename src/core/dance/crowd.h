/* What a crowd holds. */
#ifndef ANIM_CORE_DANCE_CROWD_H
#define ANIM_CORE_DANCE_CROWD_H

#include "core/dance/routine.h"
#include "core/dispatch.h"
#include "core/rig/skeleton.h"

enum { ANIM_TROUPE = ANIM_MAX_LANES };

/* Eight figures. Each field of their routines has a value for each, times its weight. */
typedef struct anim_troupe {
  double offset[ANIM_TROUPE], bpm[ANIM_TROUPE], lag[ANIM_TROUPE]; /* lag: in beats */
  double bob_beats[ANIM_TROUPE], arm_beats[ANIM_TROUPE], steps[ANIM_TROUPE];
  float exponent[ANIM_TROUPE], swing[ANIM_TROUPE], bob[ANIM_TROUPE];
  struct {
    float roll[ANIM_TROUPE], yaw[ANIM_TROUPE], pitch[ANIM_TROUPE];
    float other[ANIM_TROUPE]; /* the head's spot, or an arm's roll_base */
  } balls[ANIM_BALLS];
  struct {
    float bend[ANIM_TROUPE], base[ANIM_TROUPE];
  } hinges[ANIM_DANCE_ROLES - ANIM_BALLS];
  bool stepped, shaped;                              /* whether any of them is */
  float moves[2][ANIM_TROUPE];                       /* of the hips, in metres along X and Y */
  float rotations[ANIM_MAX_RECIPES][4][ANIM_TROUPE]; /* local, by recipe */
} anim_troupe;

struct anim_crowd {
  anim_skeleton *skeleton;
  int count, troupe_count;
  anim_troupe *troupes;
  /* By recipe: a turn q gives the local rotation Σ q[i]·maps[i], the stance's times B⁻¹·q·B. */
  float maps[ANIM_MAX_RECIPES][4][4];
  anim_locals scratch;
};

ANIM_KERNEL(void, anim_crowd_kernel, (const anim_crowd *crowd, double seconds));

#endif
