/* A motion in memory that its user provides, so that many can lie side by side. */
#ifndef ANIM_CORE_PATH_MOTION_H
#define ANIM_CORE_PATH_MOTION_H

#include "anim.h"

struct anim_motion {
  anim_path *path; /* in the motion's area */
  double seconds;
  anim_motion_opts opts;
};

/* As anim_motion_new. On success `out` owns its path, which anim_path_free gives up. */
anim_status anim_motion_init(anim_path *path, double seconds, const anim_motion_opts *opts,
                             anim_motion *out, anim_error *err);

#endif
