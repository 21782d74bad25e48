/* The joints that footwork and key poses move, as a small skeleton of their own. It is in the
   figure's axes and metres, where every rotation is the identity in the stance. */
#ifndef ANIM_CORE_RIG_PUPPET_H
#define ANIM_CORE_RIG_PUPPET_H

#include "core/rig/body.h"
#include "core/rig/dancer.h"

/* Node 0 is the floor under the hips. After the bones come the fingers. */
enum {
  ANIM_MAX_BONES = 1 + ANIM_HULL_ROLES + ANIM_MAX_RULES - ANIM_DANCE_ROLES,
  ANIM_MAX_NODES = ANIM_MAX_BONES + ANIM_ROLE_COUNT - ANIM_HULL_ROLES
};

typedef struct anim_node {
  int32_t joint; /* -1 where a limb lacks one, and the node only marks a point */
  int32_t role;  /* or -1 */
  int32_t parent;
  int32_t slot; /* its rule in the dancer, or else a number after the rules */
  bool loose;
  bool in_trunk;   /* the head, the chest or a limb starts at it or below it */
  float offset[3]; /* from its parent */
  float map[4][4]; /* a turn q gives the local rotation Σ q[i]·map[i]; the rows are orthonormal */
  float curl_axis[3], straight, closed; /* a finger's, in whole turns from the stance */
} anim_node;

typedef struct anim_puppet_limb {
  int32_t upper, middle, tip; /* nodes; all 0 for a limb that is missing */
  float length;
} anim_puppet_limb;

/* A box with rounded corners, which arms keep out of. */
typedef struct anim_obstacle {
  int32_t node;
  float centre[3], inverse[3]; /* from the node; 1 over each half of its size */
} anim_obstacle;

typedef struct anim_puppet {
  int32_t bone_count, count, slot_count;
  anim_node nodes[ANIM_MAX_NODES]; /* parents first */
  int32_t roles[ANIM_HULL_ROLES];  /* nodes, or 0 */
  int32_t chest;                   /* the top of the spine */
  anim_puppet_limb arms[2], legs[2];
  float balls[2][3], heels[2][3]; /* what a foot rolls over, from its ankle */
  anim_obstacle head, trunk;
  float palms[2][3]; /* the way that each faces */
  float palm;        /* from a wrist to the palm's skin */
  float stride;      /* steps are this much of their written size, for short legs */
} anim_puppet;

/* Fills the skeleton's puppet from its dancer and its body. */
void anim_puppet_prepare(anim_skeleton *skeleton);

/* Takes a loose joint's local rotation as its turn from its limb, and puts it at that limb's end.
 */
void anim_puppet_attach(anim_pose *pose);

/* A node's turn from its parent. */
void anim_puppet_turn(const anim_pose *pose, const anim_node *node, float *out);

#endif
