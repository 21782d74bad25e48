/* The outlines of the built-in figure's rounded solids, as polygons with y up. Each function writes
   an x and a y for each corner. */
#ifndef ANIM_CORE_STAGE_OUTLINE_H
#define ANIM_CORE_STAGE_OUTLINE_H

#include <stdbool.h>

enum { ANIM_OUTLINE_CORNERS = 32, ANIM_PATCH_CORNERS = 48 };

/* An ellipsoid in view. With M the symmetric matrix of xx, xy and yy, its furthest point in a
   direction d is its middle plus M d / sqrt(d · M d). */
typedef struct anim_solid {
  double x, y, xx, xy, yy;
  double inset; /* the share by which it is shrunk toward the light */
} anim_solid;

/* The convex hull of two solids. */
void anim_outline_hull(const anim_solid *a, const anim_solid *b, double *out);

void anim_outline_ellipse(double x, double y, double rx, double ry, double *out);

/* A round patch on a sphere. */
typedef struct anim_patch {
  double x, y, radius; /* of the sphere */
  double toward[3];    /* the unit vector to its middle, with z toward the viewer */
  double angle;        /* from its middle to its edge, up to a right angle */
} anim_patch;

/* What can be seen of a patch. False if that is nothing. */
bool anim_outline_patch(const anim_patch *patch, double *out);

#endif
