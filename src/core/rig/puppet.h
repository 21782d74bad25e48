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
  bool indirect;   /* a joint that is no node lies between it and its parent */
  bool in_legs;    /* it is part of a leg, or above one */
  bool in_trunk;   /* the head, the chest or a limb starts at it or below it */
  float offset[3]; /* from its parent */
  float map[4][4]; /* a turn q gives the local rotation Σ q[i]·map[i]; the rows are orthonormal */
  float curl_axis[3], straight, closed; /* a finger's, in whole turns from the stance */
} anim_node;

typedef struct anim_puppet_limb {
  int32_t upper, middle, tip; /* nodes; all 0 for a limb that is missing */
  float length;
  float fold; /* about X: 1 as a knee does, and -1 as an elbow */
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
  float roll;        /* likewise pivots and rolls, for feet that are long for their legs */
} anim_puppet;

/* Fills the skeleton's puppet from its dancer and its body. */
void anim_puppet_prepare(anim_skeleton *skeleton);

/* How many nodes to go through for the whole puppet, or for those that are `in_legs`. */
static inline int anim_puppet_count(const anim_puppet *puppet, bool whole) {
  return whole ? puppet->count : puppet->bone_count;
}

/* The skeleton's puppet; or `spare`, measured afresh, if the pose has moved or stretched the bones
   of the legs. */
const anim_puppet *anim_puppet_of(const anim_pose *pose, anim_puppet *spare);

/* Takes a loose joint's local rotation as its turn from its limb, and puts it at that limb's end.
   A hand is turned only with `whole`. */
void anim_puppet_attach(anim_pose *pose, bool whole);

/* A node's turn from its parent. */
void anim_puppet_turn(const anim_pose *pose, const anim_node *node, float *out);

/* Gives a node's joint the local rotation that it needs if the joints between nodes are in the
   stance, and makes up for those that are not. */
void anim_puppet_rotate(anim_pose *pose, const anim_node *node, const float *rotation);

#endif
