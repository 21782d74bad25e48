/* What a dance needs to know of a skeleton, worked out once. */
#ifndef ANIM_CORE_RIG_DANCER_H
#define ANIM_CORE_RIG_DANCER_H

#include "anim.h"

/* A dance has a lane for each role up to the shins, numbered as the roles are. The first eight
   are balls, which turn about three axes. The others are hinges, which turn about X. */
enum { ANIM_BALLS = 8, ANIM_DANCE_ROLES = ANIM_ROLE_SHIN_R + 1, ANIM_DANCE_LANES = 16 };

typedef struct anim_dancer {
  /* Where each lane's rotation is, in floats. A lane with no joint turns a spare slot. */
  int32_t offsets[ANIM_DANCE_LANES];
  /* axes[a][c]: component c, in the joint's space, of the figure's axis a. As a matrix it takes
     the vector part of q to that of B⁻¹·q·B. */
  float axes[3][3][ANIM_DANCE_LANES];
  int32_t hips;
  float moves[2][4]; /* a metre along the figure's X and Y, in the space of the hips' parent */
} anim_dancer;

/* Fills the skeleton's dancer from its roles and its reference pose. */
void anim_dancer_prepare(anim_skeleton *skeleton);

#endif
