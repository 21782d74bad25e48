/* Arc length. Each curved piece is cut into spans, in each of which a quintic gives the Bézier
   parameter for a distance. A look-up then needs no iteration, and always lands on the curve. */
#ifndef ANIM_CORE_PATH_ARC_H
#define ANIM_CORE_PATH_ARC_H

#include "anim.h"
#include "core/path/index.h"

enum { PATH_WARP_TERMS = 4 };

/* Maps the fraction s of a span's length to the fraction of its parameter's range. For doubles and
   for wide floats. */
#define PATH_WARP(w, s)                                                                            \
  ((s) + (s) * (1 - (s)) * ((w)[0] + (s) * ((w)[1] + (s) * ((w)[2] + (s) * (w)[3]))))

typedef struct path_span {
  double u; /* where it starts */
  float warp[PATH_WARP_TERMS];
} path_span;

typedef struct path_arcs {
  double *distances; /* at each knot */
  path_index by_distance;
  uint32_t *firsts; /* piece k has the spans from firsts[k] to before firsts[k + 1]; a line none */
  double *shares;   /* of its piece's length, at which each span starts */
  path_span *spans;
} path_arcs;

/* A span with both its ends. */
typedef struct path_stretch {
  double shares[2], u[2];
  const float *warp;
} path_stretch;

static inline path_stretch path_arc_stretch(const path_arcs *arcs, size_t piece, size_t span) {
  const bool last = span + 1 == arcs->firsts[piece + 1];
  return (path_stretch){{arcs->shares[span], last ? 1 : arcs->shares[span + 1]},
                        {arcs->spans[span].u, last ? 1 : arcs->spans[span + 1].u},
                        arcs->spans[span].warp};
}

/* Fills path->arcs, unless that is done. They are one block. */
anim_status path_measure(anim_path *path, anim_error *err);

/* The parameter at a share of a piece's length, and the reverse. */
double path_arc_parameter(const path_arcs *arcs, size_t piece, double share);
double path_arc_share(const path_arcs *arcs, size_t piece, double u);

#endif
