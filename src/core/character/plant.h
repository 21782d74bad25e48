/* Keeping a dancer's feet on the floor. */
#ifndef ANIM_CORE_CHARACTER_PLANT_H
#define ANIM_CORE_CHARACTER_PLANT_H

#include "anim.h"

/* Puts each foot back where it is in `before`, the pose that a dance was added to, and lowers the
   hips as far as that takes. A foot whose knee the dance bends far more than the other rises
   straight up. The feet let go as the hips near half a turn. The weight is clamped to 0..1. */
anim_status anim_plant_feet(anim_pose *pose, const anim_pose *before, double weight,
                            anim_error *err);

#endif
