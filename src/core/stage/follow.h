/* A 2D camera that follows a target, along one axis. */
#ifndef ANIM_CORE_STAGE_FOLLOW_H
#define ANIM_CORE_STAGE_FOLLOW_H

typedef struct anim_follow {
  double target; /* where it was last */
  double anchor; /* the middle of the dead zone, which the target drags along */
  double eased;  /* trails the anchor */
  double lead;   /* how far ahead of that the camera looks */
} anim_follow;

typedef struct anim_follow_opts {
  double dead_zone;  /* its whole width */
  double look_ahead; /* seconds of the anchor's travel */
  double smooth;     /* the half-life of `eased`, in seconds */
} anim_follow_opts;

/* The target moves evenly to its new place over `dt`. The solution is exact, so it makes no
   difference how a straight move is cut into steps. */
void anim_follow_step(anim_follow *follow, const anim_follow_opts *opts, double target, double dt);

#endif
