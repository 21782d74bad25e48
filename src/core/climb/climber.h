/* One skeleton on one move. */
#ifndef ANIM_CORE_CLIMB_CLIMBER_H
#define ANIM_CORE_CLIMB_CLIMBER_H

#include "core/climb/ledge.h"
#include "core/climb/scene.h"

typedef struct climb_plan {
  ledge_warp ledge;
  int dimensions;
  bool solid;           /* false for a jump, which has no ledge */
  double metre;         /* the figure's, in the move's units */
  double seconds;       /* the move's length */
  double grab, release; /* in path time; with no holds, grab is below 0 */
} climb_plan;

typedef struct climber {
  climb_body body;
  climb_plan plan;
  vec left, up, ahead; /* the figure's axes in the world */
  vec travel;          /* how far its clip goes by itself */
} climber;

/* The skeleton has hips, and is kept alive. Fails if the body is too small for the move. */
anim_status climber_new(anim_skeleton *skeleton, const climb_plan *plan, climber **out,
                        anim_error *err);
void climber_free(climber *self);

/* Where a wrist goes in the world: 0 is the left, and 1 the right. */
vec climber_hold(const climber *self, int which);

/* Takes a clip's travel from its first and last poses. Poses are of the climber's own skeleton. */
void climber_measure(climber *self, const anim_pose *first, const anim_pose *last);

/* Poses the body at a path time, with the path at `feet`. With keys, the pose comes in the stance.
   With NULL it comes as the clip has it. */
void climber_apply(const climber *self, anim_pose *pose, const climb_keys *keys, double time,
                   vec feet);

#endif
