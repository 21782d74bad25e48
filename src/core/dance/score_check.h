/* The ranges of the numbers in a routine's footwork and key poses. */
#ifndef ANIM_CORE_DANCE_SCORE_CHECK_H
#define ANIM_CORE_DANCE_SCORE_CHECK_H

#include "anim.h"

anim_status anim_score_check(const anim_routine_opts *opts, anim_error *err);

#endif
