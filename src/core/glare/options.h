/* Checking the options of the glare pass. */
#ifndef ANIM_CORE_GLARE_OPTIONS_H
#define ANIM_CORE_GLARE_OPTIONS_H

#include "anim.h"

/* Fails unless both are whole numbers from 1 to their limits. */
anim_status anim_glare_check_star(double radius, double spread, anim_error *err);

/* Fills `out` with the defaults and whatever `opts`, which may be NULL, has; then checks it. */
anim_status anim_glare_read_opts(const anim_glare_opts *opts, anim_glare_opts *out,
                                 anim_error *err);

/* The integer threshold that is equivalent to `limit` for a sum of levels. */
int anim_glare_whole_limit(double limit);

#endif
