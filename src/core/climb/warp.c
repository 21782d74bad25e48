/* Each side of the face is stretched by itself, so that the face lands on the edge. */
#include "core/climb/ledge.h"

/* Measured from the nearer end, so that it is exact at both, and on the right side of each. */
static double along(double from, double to, double share) {
  return share < 0.5 ? from + (to - from) * share : to + (to - from) * (share - 1);
}

void ledge_place(const ledge_warp *warp, double x, double y, double *out) {
  const double *from = warp->from, *edge = warp->edge, *to = warp->to;
  if (x > LEDGE_FACE && y < 1) {
    /* A point just inside the ledge is moved to its surface. Only a jump, which has no ledge, goes
     * deeper. */
    if (x - LEDGE_FACE < 2 * LEDGE_GRAZE)
      x = LEDGE_FACE;
    else if (1 - y < 2 * LEDGE_GRAZE)
      y = 1;
  }
  if (x <= LEDGE_FACE) {
    const double share = x / LEDGE_FACE;
    out[0] = along(from[0], edge[0], share);
    out[1] = along(from[1], edge[1], y);
    out[2] = along(from[2], edge[2], share);
  } else {
    const double share = (x - LEDGE_FACE) / (1 - LEDGE_FACE);
    out[0] = along(edge[0], to[0], share);
    out[1] = along(edge[1], to[1], share) + (edge[1] - from[1]) * (y - 1);
    out[2] = along(edge[2], to[2], share);
  }
}
