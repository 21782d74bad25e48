/* A motion in memory that its user provides, so that many can lie side by side. */
#ifndef ANIM_CORE_PATH_MOTION_H
#define ANIM_CORE_PATH_MOTION_H

#include "core/path/path.h"

struct anim_motion {
  anim_path *path; /* in the motion's area */
  double seconds;
  anim_motion_opts opts;

  /* Copies from the path, since cache misses dominate when many motions have a path each. */
  path_evenness even; /* with no ticks unless the motion gives plain points of an even 2D path */
  size_t piece;       /* the one that was read last, or 0 */
  double terms[2 * CUBIC_TERMS];
};

/* As anim_motion_new. On success `out` owns its path, which anim_path_free gives up. */
anim_status anim_motion_init(anim_path *path, double seconds, const anim_motion_opts *opts,
                             anim_motion *out, anim_error *err);

/* As anim_motion_at, and it keeps the piece for the next call. Gives the point's dimensions. */
int anim_motion_read(anim_motion *motion, double seconds, double *out);

#endif
