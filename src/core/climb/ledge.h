/* Ledge space, and its warp onto a real ledge. The feet start at (0, 0) and stand at (1, 1); the
   ledge is where x > 0.5 and y < 1. */
#ifndef ANIM_CORE_CLIMB_LEDGE_H
#define ANIM_CORE_CLIMB_LEDGE_H

#include "core/base/error.h"

#define LEDGE_FACE 0.5

/* What rounding can add to a path that runs along the face or the top, or through the corner. */
#define LEDGE_GRAZE 1e-12

/* Where (0, 0), (0.5, 1) and (1, 1) go. Each is x, y, z, and y is vertical. */
typedef struct ledge_warp {
  double from[3], edge[3], to[3];
} ledge_warp;

/* Fails if any part of a 2D path lies inside the ledge, or jumps through it. */
anim_status ledge_check_clear(const anim_path *path, anim_error *err);

/* Writes x, y, z. The three points of the warp come out exactly, and no rounding puts a point
   of a path that is clear inside the ledge. */
void ledge_place(const ledge_warp *warp, double x, double y, double *out);

#endif
