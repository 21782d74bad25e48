/* Finds a rig's reference stance and its measures, whatever its axes, units and rest pose. */
#ifndef ANIM_CORE_RIG_FIT_H
#define ANIM_CORE_RIG_FIT_H

#include "core/rig/surface.h"

/* What is known of a rig besides its joints. Any of it may be zero. */
typedef struct anim_evidence {
  const anim_surface *surfaces;
  size_t count;
  const anim_locals *frame; /* of a capture, for when the rest pose is in no human shape */
  float up[3];              /* in that capture */
} anim_evidence;

/* Sets the skeleton's figure, stance, body and dancer afresh. The reader of a model may do so again
   once it has the meshes or the motion, before anything else sees the skeleton. */
anim_status anim_fit(anim_skeleton *skeleton, const anim_evidence *evidence, anim_error *err);

#endif
