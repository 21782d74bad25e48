#include "core/glare/options.h"

#include "core/base/error.h"
#include "core/base/memory.h"
#include <math.h>

void anim_glare_defaults(anim_glare_opts *out, size_t size) {
  static const anim_glare_opts defaults = {.size = sizeof defaults,
                                           .strength = 8,
                                           .threshold = 600,
                                           .min_alpha = 250,
                                           .falloff = 3,
                                           .radius = 32,
                                           .spread = 4};
  anim_opts_copy(out, size, &defaults);
}

static anim_status check_pixels(double value, int limit, const char *name, anim_error *err) {
  if (!(value >= 1 && value == floor(value)))
    return anim_fail(err, ANIM_INVALID, "%s: expected a whole number from 1 to %d, got %s", name,
                     limit, anim_show(value).text);
  if (value > limit)
    return anim_fail(err, ANIM_LIMIT, "%s: %s is past the limit of %d pixels", name,
                     anim_show(value).text, limit);
  return ANIM_OK;
}

anim_status anim_glare_check_star(double radius, double spread, anim_error *err) {
  ANIM_TRY(check_pixels(radius, ANIM_MAX_GLARE_RADIUS, "radius", err));
  return check_pixels(spread, ANIM_MAX_GLARE_SPREAD, "spread", err);
}

anim_status anim_glare_read_opts(const anim_glare_opts *opts, anim_glare_opts *out,
                                 anim_error *err) {
  anim_glare_defaults(out, sizeof *out);
  if (opts)
    anim_opts_copy(out, sizeof *out, opts);
  ANIM_TRY(anim_check_not_negative(out->strength, "strength", err));
  ANIM_TRY(anim_check_finite(out->threshold, "threshold", err));
  ANIM_TRY(anim_check_finite(out->min_alpha, "min_alpha", err));
  ANIM_TRY(anim_check_positive(out->falloff, "falloff", err));
  if (out->backend != ANIM_GLARE_CPU && out->backend != ANIM_GLARE_OPENCL)
    return anim_fail(err, ANIM_INVALID,
                     "backend: expected ANIM_GLARE_CPU or ANIM_GLARE_OPENCL, got %d", out->backend);
  return anim_glare_check_star(out->radius, out->spread, err);
}

int anim_glare_whole_limit(double limit) { return (int)floor(fmin(fmax(limit, -1), 3 * 255)); }
