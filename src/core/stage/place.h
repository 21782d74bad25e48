/* Putting meshes and flat pictures where an actor is. */
#ifndef ANIM_CORE_STAGE_PLACE_H
#define ANIM_CORE_STAGE_PLACE_H

#include "core/stage/transform.h"
#include "core/stage/view.h"
#include <float.h>
#include <math.h>

/* The nearest finite float. */
static inline float anim_to_float(double value) {
  return value < FLT_MAX ? (float)(value > -FLT_MAX ? value : -FLT_MAX) : FLT_MAX;
}

/* Meshes lie in the body of a transform, where each of their units is `unit` long. */
typedef struct anim_mesh_place {
  const anim_transform *transform;
  double unit;
} anim_mesh_place;

/* Writes each of `count` matrices with the transform applied after it. Gives whether most of the
   results mirror. */
bool anim_place_matrices(anim_mesh_place where, const float *matrices, size_t count, float *out);

/* The matrix from the unit square to clip space, for a card that faces the viewer. `rectangle` is
   its left, top, width and height before the transform, with y running down.
   Gives false if none of it can show. */
bool anim_place_card(const anim_transform *transform, const anim_view *view,
                     const double rectangle[4], float out[16]);

/* Widens a box, which is its least and then its greatest corner, to hold the points that start
   every `stride` floats. */
void anim_box_widen(const anim_buffer *vertices, size_t stride, double box[6]);

/* Whether nothing in a box can show, when any blend of `count` matrices and then the transform have
   moved it. In doubt it gives false. */
bool anim_box_hidden(const float box[6], const float *matrices, size_t count, anim_mesh_place where,
                     const anim_view *view);

/* Where a shadow falls: the plane y = height + slope · (x, z), within bounds on x and z. */
typedef struct anim_shadow {
  double height, slope[2], low[2], high[2];
  double to_light[3];
} anim_shadow;

/* How far toward the light in x and z a point is from its shadow, for each unit of its height. A
   low light counts as a higher one, so that the shadow stays near what casts it. */
void anim_shadow_lean(const anim_shadow *shadow, double out[2]);

/* Lays the points that start every `stride` floats on the plane. */
void anim_shadow_flatten(const anim_shadow *shadow, const anim_buffer *vertices, size_t stride);

/* A linear level as a screen wants it (IEC 61966-2-1), from 0 to 1. */
double anim_srgb(double linear);

#endif
