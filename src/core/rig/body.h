/* A humanoid's measures. They are in the figure's axes and metres, as it stands in its stance, and
   come from its meshes or else from the built-in figure's proportions. */
#ifndef ANIM_CORE_RIG_BODY_H
#define ANIM_CORE_RIG_BODY_H

#include "anim.h"

enum {
  ANIM_MAIN_ROLES = ANIM_ROLE_FOOT_R + 1, /* the trunk and the limbs */
  ANIM_HULL_ROLES = ANIM_ROLE_TOES_R + 1, /* all but the fingers, which count as the hand */
  ANIM_ROLE_COUNT = ANIM_ROLE_LITTLE3_R + 1,
  ANIM_FINGERS = 5,
  ANIM_FINGER_JOINTS = 3,
  ANIM_HULL_POINTS = 26,
  ANIM_MAX_LOOSE = 4
};

/* `finger` counts from the thumb, and `joint` from the palm, both from 0. */
static inline int anim_finger_role(int finger, int joint, int right) {
  return ANIM_ROLE_THUMB1_L + (finger * ANIM_FINGER_JOINTS + joint) * 2 + right;
}

/* The outermost points of one part of the body, and the box round them, from the part's joint. */
typedef struct anim_hull {
  int count; /* 0 for a part that is missing */
  float points[ANIM_HULL_POINTS][3];
  float low[3], high[3];
} anim_hull;

/* How a finger's joint closes: multiply its local rotation in the stance, on the right, by a turn
   about `axis`. An angle of -bent makes the finger straight, and more curls it into the palm. */
typedef struct anim_curl {
  float axis[3], bent;
} anim_curl;

/* A hand or a foot that does not hang from its limb. See loose.h. */
typedef struct anim_loose {
  int32_t joint, carrier;
  float place[3]; /* in the carrier's space */
} anim_loose;

typedef struct anim_body {
  bool shapeless;  /* it was to be fitted, and no pose of it has a human shape */
  bool mirrored;   /* its left and right roles were swapped, to lie on the sides that they name */
  bool from_frame; /* its stance comes from a frame of a capture */
  bool captured;   /* its floor comes from its capture */
  bool has_soles;  /* its legs have a mesh */
  float floor;     /* the height of the soles above the model's origin */
  double height;   /* from the soles to the top of the head */
  float trunk_low[3], trunk_high[3]; /* the box round the hips and the spine, from the hips */
  anim_hull hulls[ANIM_HULL_ROLES];
  float undo[ANIM_ROLE_COUNT][4];   /* from the figure's axes to a joint's own in the stance */
  float palms[2][3];                /* the way that each palm faces */
  anim_curl curls[ANIM_ROLE_COUNT]; /* for the fingers' roles */
  int loose_count;
  anim_loose loose[ANIM_MAX_LOOSE];
} anim_body;

/* The directions in which a hull's points are outermost, of length 1. */
void anim_hull_directions(float out[ANIM_HULL_POINTS][3]);

/* Sets a hull's box from its points. */
void anim_hull_close(anim_hull *hull);

/* The height of the lower sole in the stance, or infinity if the legs have no hulls yet. */
float anim_body_stance_soles(const anim_skeleton *skeleton);

/* Brings what the meshes gave from the model's units to metres, and works out the rest. */
void anim_body_complete(anim_skeleton *skeleton);

/* The role of the first joint of the finger that is nearest to the middle of a hand, or -1. */
int anim_knuckle(const anim_skeleton *skeleton, int right);

/* Sets the palms and the curls. */
void anim_hands_measure(anim_skeleton *skeleton);

/* Fails for a skeleton with limbs that would be moved wrongly, and says what is missing. The
   message starts with `name`. */
anim_status anim_check_fitted(const anim_skeleton *skeleton, const char *name, anim_error *err);

/* Likewise, and also for one with no hips or no pair of limbs. */
anim_status anim_check_humanoid(const anim_skeleton *skeleton, const char *name, anim_error *err);

#endif
