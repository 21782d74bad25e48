/* What springs hold. Their world is model space as it was when the model was first placed. */
#ifndef ANIM_CORE_CHARACTER_LINKS_H
#define ANIM_CORE_CHARACTER_LINKS_H

#include "core/character/frame.h"
#include "core/character/springs.h"

/* An animated point in the world, known at each frame and wanted in between. */
typedef struct anim_trail {
  vec at, velocity; /* at the frame's end, and on average over it */
  vec curve;        /* half its acceleration, from the last three frames */
  vec trusted;      /* as much of that as the frame before bears out */
} anim_trail;

/* The mass at the end of a bone. */
typedef struct anim_bob {
  vec at, velocity;
  vec goal;       /* where its spring pulls it */
  vec base, bone; /* where its joint is, and the unit direction from there */
  vec posed_base, posed_bone;
  vec strain;  /* how far the bone held it back in a step */
  vec load;    /* the acceleration that the bones below give it */
  vec carried; /* how far other chains have moved the start of its own */
  vec center;  /* where its link's center is */
} anim_bob;

typedef struct anim_link {
  int joint;
  int above;              /* the nearest link above it, or -1 */
  int branches;           /* how many links of its chain hang from it */
  unsigned chain;         /* shared by links that were added together */
  vec tip;                /* in the joint's space */
  double pull, drag;      /* per second squared, and per second */
  double friction;        /* per second, against turning at its joint */
  double brace;           /* per second squared, against turning far at its joint */
  double gravity, radius; /* in model units */
  vec down;               /* in the caller's world */
  int center;             /* a joint, or -1 */
  uint64_t ignored[ANIM_MAX_COLLIDERS / 64]; /* a bit for each collider */
  double age;                                /* seconds */
  bool started;
  double length, last_length; /* of the bone, at this frame and the one before */
  anim_frame parent;          /* the space of its joint's parent, before any link has turned */
  anim_trail posed_base, posed_tip, posed_center;
  anim_bob bob;   /* at the last whole step */
  anim_bob shown; /* at the frame's end */
} anim_link;

typedef struct anim_collider {
  int joints[2];
  vec offsets[2]; /* in each joint's space */
  double radius, age;
  bool sphere; /* it uses only its first end, and has no span */
  bool started;
  anim_trail ends[2];
  vec start, span; /* at the step in hand */
} anim_collider;

typedef struct anim_placement {
  vec position;
  quat rotation;
} anim_placement;

struct anim_springs {
  anim_skeleton *skeleton;
  anim_link *links; /* parents first */
  anim_collider *colliders;
  int link_count, collider_count;
  unsigned chains;
  anim_placement first, place; /* the first in the caller's world, and the latest in ours */
  bool placed, resetting;
  double spare;   /* seconds from the last whole step to the last frame's end */
  double last_dt; /* of the last frame that took time */
};

#endif
