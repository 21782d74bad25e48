/* How large a model's numbers can grow as it is posed. Each in a file fits a float, but scales
   multiply down a chain of joints, and an overflow there would come out as NaN. */
#ifndef ANIM_CORE_MESH_EXTENT_H
#define ANIM_CORE_MESH_EXTENT_H

#include "core/base/error.h"

/* Bounds, in model space, on the scale of any joint and on its distance from the origin. */
typedef struct anim_extent {
  double scale, reach;
} anim_extent;

/* Covers the rest pose and any blend of the clips, which are the skeleton's own. Fails if a joint's
   matrix could overflow. */
anim_status anim_extent_find(const anim_skeleton *skeleton, const anim_clip *const *clips,
                             size_t count, anim_extent *out, anim_error *err);

/* The greatest magnitude in a buffer; infinity if it holds a NaN. */
double anim_largest(const anim_buffer *buffer);

/* Fails if skinning could overflow. The numbers are the largest of each kind. */
anim_status anim_extent_check_mesh(anim_extent extent, double inverse_bind, double position,
                                   double normal, anim_error *err);

#endif
