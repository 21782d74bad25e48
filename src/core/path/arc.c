/* Reading a measured path by distance. */
#include "core/path/path.h"

/* Enough bisections to find a double in 0..1 exactly. */
enum { BISECTIONS = 52 };

static double stretch_parameter(const path_stretch *stretch, double s) {
  return path_mix(stretch->u[0], stretch->u[1], path_clamp(PATH_WARP(stretch->warp, s), 0, 1));
}

double path_arc_parameter(const path_arcs *arcs, size_t piece, double share) {
  const size_t first = arcs->firsts[piece], count = arcs->firsts[piece + 1] - first;
  if (count == 0)
    return share;
  const size_t span = first + path_rank(arcs->shares + first, count, share) - 1;
  const path_stretch stretch = path_arc_stretch(arcs, piece, span);
  const double width = stretch.shares[1] - stretch.shares[0];
  return stretch_parameter(&stretch, (share - stretch.shares[0]) / width);
}

double path_arc_share(const path_arcs *arcs, size_t piece, double u) {
  const size_t end = arcs->firsts[piece + 1];
  size_t span = arcs->firsts[piece];
  if (span == end || u <= 0 || u >= 1)
    return u;
  while (span + 1 < end && arcs->spans[span + 1].u <= u)
    span++;
  const path_stretch stretch = path_arc_stretch(arcs, piece, span);
  double s = 0, step = 1;
  for (int i = 0; i < BISECTIONS; i++) {
    step /= 2;
    s += stretch_parameter(&stretch, s + step) <= u ? step : 0;
  }
  return path_mix(stretch.shares[0], stretch.shares[1], s);
}

anim_status anim_path_length(anim_path *path, double *out, anim_error *err) {
  ANIM_TRY(path_measure(path, err));
  *out = path->arcs->distances[path->count - 1];
  return ANIM_OK;
}

anim_status anim_path_at_distance(anim_path *path, double distance, double *out, anim_error *err) {
  ANIM_TRY(anim_check_finite(distance, "distance", err));
  ANIM_TRY(path_measure(path, err));
  const double *distances = path->arcs->distances;
  distance = distance > 0 ? distance : 0;
  path_spot spot = {path_index_rank(&path->arcs->by_distance, distances, distance), 0};
  if (spot.piece < path->count) {
    const double from = distances[spot.piece - 1];
    spot.u = path_arc_parameter(path->arcs, spot.piece,
                                (distance - from) / (distances[spot.piece] - from));
  }
  path_point(path, spot, out);
  return ANIM_OK;
}
