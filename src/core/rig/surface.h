/* What a model's meshes tell of its rig: the pose that they were bound in, and the body's shape. */
#ifndef ANIM_CORE_RIG_SURFACE_H
#define ANIM_CORE_RIG_SURFACE_H

#include "core/rig/skeleton.h"

typedef struct anim_surface {
  const anim_mesh *mesh;
  const anim_skin *skin; /* with every joint that the mesh needs */
  int joint;             /* the node that shows it */
  bool skinned;          /* otherwise it is rigid on that node */
} anim_surface;

/* Changes the stance from the rest pose to the bind pose. `found` is false if the skins have none
   that suits the skeleton, and then the stance may be half changed. */
anim_status anim_surfaces_bind(anim_skeleton *skeleton, const anim_surface *surfaces, size_t count,
                               bool *found, anim_error *err);

/* Sets the body's hulls and its height from the meshes in the stance, in the model's units. */
anim_status anim_surfaces_measure(anim_skeleton *skeleton, const anim_surface *surfaces,
                                  size_t count, anim_error *err);

#endif
