/* What a set of lights holds. */
#ifndef ANIM_CORE_STAGE_LIGHT_H
#define ANIM_CORE_STAGE_LIGHT_H

#include "simd/light.h"

/* All zeros is an empty set. */
struct anim_lights {
  int count;
  anim_light_opts given[ANIM_MAX_LIGHTS];
  double gains[ANIM_MAX_LIGHTS]; /* 1 / sqrt(attenuation), or 1 */
  anim_lamp lamps[ANIM_MAX_LIGHTS];
};

/* As anim_lights_shade, on top of an ambient colour, and for either side of the surface. `ramp`
   may be NULL. */
anim_status anim_lights_shade_side(const anim_lights *lights, const anim_buffer *vertices,
                                   const double ambient[3], bool back, const anim_ramp *ramp,
                                   const anim_buffer *out, anim_error *err);

#endif
