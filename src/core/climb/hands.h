/* How a climber's hands lie on a ledge. */
#ifndef ANIM_CORE_CLIMB_HANDS_H
#define ANIM_CORE_CLIMB_HANDS_H

#include "core/climb/body.h"

/* Sets the arm's `flat` and `thumb`, and gives how far its wrist is above what the flat hand lies
 * on. */
double climb_measure_hand(const anim_skeleton *skeleton, climb_limb *arm);

/* Lays a hand palm down by the grip, with the fingers straight and forward. */
void climb_lay_hand(anim_pose *pose, const climb_limb *arm, double grip);

#endif
