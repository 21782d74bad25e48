/* A body and the ground: taking a clip's travel out of a pose, and standing on uneven ground. */
#ifndef ANIM_CORE_CHARACTER_GROUND_H
#define ANIM_CORE_CHARACTER_GROUND_H

#include "core/character/frame.h"

/* Turns `carrier` back by `turn` about the figure's up, and moves it until `tracked`, which is that
   joint or lies below it, is over `home`. Gives the level move which, after that turn about the
   model's origin, would put the pose back. */
vec anim_travel_remove(anim_pose *pose, int tracked, int carrier, vec home, double turn);

/* Whether it has hips, thighs and shins. */
bool anim_can_stand(const anim_skeleton *skeleton);

/* The point of the model's floor that lies under a heel, or under the toes. `probe` counts from 0:
   the left heel and toes, and then the right. */
vec anim_ground_probe(const anim_pose *pose, int probe);

/* A character's view of the ground, which is all floats, and all zeros at first. */
typedef struct anim_footing {
  /* What lies at each probe: its height above the model's floor, and its normal, in model space.
     A normal of zero stands for no ground. */
  struct {
    float rise, normal[3];
  } found[4];
  float rise[2], slope[2][2]; /* of each foot as it was last set, in the figure's metres */
  float speed;                /* at which the model last climbed */
  float started;
} anim_footing;

/* Moves the hips with the lower foot, and sets each foot on its ground. `climbed` is how far the
   model itself has risen in the last `dt` seconds. The skeleton can stand. */
void anim_ground_feet(anim_pose *pose, anim_footing *footing, double climbed, double dt,
                      double weight);

#endif
