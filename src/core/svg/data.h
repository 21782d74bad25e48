/* SVG path data. */
#ifndef ANIM_CORE_SVG_DATA_H
#define ANIM_CORE_SVG_DATA_H

#include "anim.h"

/* Checks the data, and counts the points that anim_svg_path would make of it. Allocates nothing. */
anim_status svg_count_points(const char *data, size_t size, size_t *out, anim_error *err);

#endif
