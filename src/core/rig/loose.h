/* Hands and feet that hang from the root or from an IK control, and not from their limbs. The
   hierarchy stays the file's, so whatever moves a limb brings these along. */
#ifndef ANIM_CORE_RIG_LOOSE_H
#define ANIM_CORE_RIG_LOOSE_H

#include "core/character/frame.h"

/* Where each loose joint is within its carrier, the forearm or shin. */
typedef struct anim_loose_hold {
  vec places[ANIM_MAX_LOOSE];
  quat rotations[ANIM_MAX_LOOSE];
} anim_loose_hold;

/* Lists the skeleton's loose joints, as they are in its stance. */
void anim_loose_find(anim_skeleton *skeleton);

/* NULL unless the joint is loose, and has this carrier. */
const anim_loose *anim_loose_of(const anim_skeleton *skeleton, int joint, int carrier);

/* Whether a joint, which may be -1, goes with `above`: it is below it, or is loose and carried. */
bool anim_joint_carried(const anim_skeleton *skeleton, int joint, int above);

/* Where a joint that goes with `middle` is, in the space of that one's parent. A loose joint counts
   as being at the end of its limb. */
vec anim_limb_end(const anim_skeleton *skeleton, const anim_locals *locals, int joint, int middle);

/* Call the first before moving the limbs, and the second after. */
anim_loose_hold anim_loose_note(const anim_skeleton *skeleton, const anim_locals *locals);
void anim_loose_follow(const anim_skeleton *skeleton, const anim_locals *locals,
                       const anim_loose_hold *hold);

/* Puts each loose joint at the end of its limb, and does not turn it. */
void anim_loose_attach(const anim_skeleton *skeleton, const anim_locals *locals);

/* Brings the loose joints, and those below them, along in the model-space matrices of `count`
   figures that have moved from the stance. */
void anim_loose_mend_matrices(const anim_skeleton *skeleton, float *matrices, size_t count);

#endif
