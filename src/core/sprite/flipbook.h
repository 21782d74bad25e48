/* The steps of a flipbook's texture track, for a player that reports each one. A step is one
   showing of a frame. Steps count from 0 at time 0, and go on through every pass. */
#ifndef ANIM_CORE_SPRITE_FLIPBOOK_H
#define ANIM_CORE_SPRITE_FLIPBOOK_H

#include "core/base/error.h"

/* Gives the step at a time, and writes its frame. */
double anim_flipbook_step(const anim_flipbook *flipbook, double seconds, int32_t *frame);

/* The time at which a step starts. It is infinite past the last. */
double anim_flipbook_start(const anim_flipbook *flipbook, double step);

/* The frame of a finite step. */
int32_t anim_flipbook_frame(const anim_flipbook *flipbook, double step);

#endif
