/* From a joint's own space to model space. */
#ifndef ANIM_CORE_RIG_SPACE_H
#define ANIM_CORE_RIG_SPACE_H

#include "core/rig/skeleton.h"
#include <cglm/cglm.h>

/* The model-space position of a joint, and the rotation that its own turns are taken in. Either
   output may be NULL. */
void anim_space_world(const anim_skeleton *skeleton, const anim_locals *locals, int joint,
                      vec3 position, versor rotation);

/* The matrix that takes a model-space direction into a joint's space, scale included. Joint -1 is
   model space itself. It is all zeros where a scale of 0 leaves no such matrix. */
void anim_space_inverse(const anim_skeleton *skeleton, const anim_locals *locals, int joint,
                        mat3 out);

#endif
