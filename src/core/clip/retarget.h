/* The steps that pose one humanoid as another is posed. Both stances are the same human pose, so a
   joint's turn from its stance, in the figure's axes, means the same on both. */
#ifndef ANIM_CORE_CLIP_RETARGET_H
#define ANIM_CORE_CLIP_RETARGET_H

#include "core/rig/figure.h"

/* A target's role turns `share` of the way from one of the source's roles to another. */
typedef struct retarget_link {
  int role, from, to;
  double share;
  quat match; /* first makes a hand or finger lie as the source's does in its stance */
} retarget_link;

/* A joint along a bone, which takes a share of the twist at the bone's end, or undoes some of that
   at its start. */
typedef struct retarget_twist {
  int joint, bone;
  int tip;     /* the hand or foot whose twist it shares; -1 to go by the bone's own */
  int next;    /* the joint below it that must not turn with it, or -1 */
  vec axis;    /* in the bone's space, as are the next two */
  quat zero;   /* the rotation that has no twist */
  quat within; /* its own, in the stance */
  double share;
  double angle; /* at the last frame, so that it does not wrap at half a turn */
} retarget_twist;

enum { RETARGET_MAX_TWISTS = 32 };

typedef struct retarget_turns {
  retarget_link links[ANIM_ROLE_COUNT]; /* parents first */
  retarget_twist twists[RETARGET_MAX_TWISTS];
  int link_count, twist_count;
} retarget_turns;

void retarget_link_roles(retarget_turns *turns, const anim_skeleton *source,
                         const anim_skeleton *target);
void retarget_turn(const retarget_turns *turns, const anim_pose *source, anim_pose *target);

void retarget_find_twists(retarget_turns *turns, const anim_skeleton *target);
void retarget_share_twists(retarget_turns *turns, anim_pose *target);

typedef struct retarget_leg {
  bool whole; /* on both bodies */
  vec aside;  /* how far the target's ankle stands from the source's, at the target's scale */
  vec offset; /* that, as it has turned with the hips, which it does only while the foot moves */
  vec last;   /* where the source's ankle was */
  double reach, length; /* of the source's leg, and of the target's */
  double tilt;          /* the share of the source's that the foot takes on the floor */
} retarget_leg;

/* Places are in each figure's axes and metres. */
typedef struct retarget_footing {
  double scale;                 /* the target's legs over the source's */
  double floor;                 /* the source's */
  vec source_home, target_home; /* the middle of the thighs, standing */
  bool settles; /* the source's soles are a guess, so one that is nearly on the floor is on it */
  bool started;
  retarget_leg legs[2];
} retarget_footing;

void retarget_measure(retarget_footing *footing, const anim_skeleton *source,
                      const anim_skeleton *target, double floor);

/* Call it for each of the source's frames in turn. */
void retarget_track_feet(retarget_footing *footing, const anim_pose *source);

/* Places the hips and the feet of a target whose joints have been turned. */
void retarget_stand(const retarget_footing *footing, const anim_pose *source, anim_pose *target);

#endif
